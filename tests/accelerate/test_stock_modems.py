"""GNU Radio's own modulators and demodulators, with a channel between them."""

import numpy as np
import pytest
from gnuradio import blocks, channels, digital
from harness import accelerated, moved_count, run


def linear(constellation):
    return [
        make(constellation, samples_per_symbol=4)
        for make in (digital.generic_mod, digital.generic_demod)
    ]


MODEMS = {
    "QPSK": lambda: linear(digital.constellation_dqpsk().base()),
    "8PSK": lambda: linear(digital.psk_constellation(8)),
    "16QAM": lambda: linear(digital.qam_constellation(16)),
    "GMSK": lambda: (digital.gmsk_mod(4), digital.gmsk_demod(4)),
    "GFSK": lambda: (digital.gfsk_mod(4, 0.4), digital.gfsk_demod(4, 0.4)),
}


def received_bits(name):
    data = np.random.default_rng(0).integers(256, size=30_000).tolist()
    (modulator, demodulator), sink = MODEMS[name](), blocks.vector_sink_b()
    channel = channels.channel_model(0.03, 1e-4, 1.00005, [1], 1)
    run([blocks.vector_source_b(data), modulator, channel, demodulator, sink])
    return sink.data()


@pytest.mark.usefixtures("large_buffers")
@pytest.mark.parametrize("name", MODEMS)
def test_all_of_a_modem_moves_and_gives_stock_s_bits(device, capfd, name):
    wanted = received_bits(name)
    with accelerated():
        got = received_bits(name)
    moved, total = moved_count(capfd)
    assert moved == total - 1  # the sink
    common = min(len(got), len(wanted))
    assert common > 239_000 and got[2000:common] == wanted[2000:common]
