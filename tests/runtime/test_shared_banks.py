"""Translating filters on one stream share a bank, and each still behaves as it does alone."""

import numpy as np
import pytest
from beside_stock import Pieces
from definitions import translated
from gnuradio import filter, gpudsp
from harness import Sink, assert_close, connected, noise, run, source, wait_until

TAPS, STEP = filter.firdes.low_pass(1, 1, 0.03, 0.02), 10
FREQUENCIES, PIECE = np.linspace(-0.4, 0.4, 7), 20_000


def tuners():
    return [gpudsp.freq_xlating_fir_filter_ccf(STEP, TAPS, each, 1) for each in FREQUENCIES]


@pytest.mark.parametrize("buffer_bytes", [0, 1 << 16])
@pytest.mark.parametrize("make_source", [source, gpudsp.vector_source])
def test_each_channel_has_its_own_samples(device, make_source, buffer_bytes):
    x, filters = noise(300_000), tuners()
    x[100_000:101_000] *= 1e5
    first, sinks = make_source(x), [Sink() for _ in filters]
    for index, each in enumerate(filters):
        each.set_buffer_bytes(buffer_bytes)
        each.set_max_noutput_items(700 * (1 + index))
    run(*([first, f, gpudsp.multiply_const_cc(2), s] for f, s in zip(filters, sinks, strict=True)))
    for frequency, sink in zip(FREQUENCIES, sinks, strict=True):
        got, wanted = sink.data(), 2 * translated(x, TAPS, STEP, frequency)
        for part in np.s_[:9990], np.s_[9990:10_120], np.s_[10_120:]:
            assert_close(got[part], wanted[part], 1e-5)


def retune(flowgraph, filters):
    filters[2].set_center_freq(0.123)


def reshape(flowgraph, filters):
    filters[3].set_taps(np.hanning(len(TAPS)))
    filters[4].set_taps(TAPS[20:-20])


def lock(flowgraph, filters):
    flowgraph.lock()
    flowgraph.unlock()


def outputs_after(change, are_apart):
    x, filters = noise(4 * PIECE), tuners()
    radios = [Pieces(x) for _ in filters] if are_apart else [Pieces(x)] * len(filters)
    sinks = [Sink() for _ in filters]
    flowgraph = connected(*zip(radios, filters, sinks, strict=True))
    flowgraph.start()
    for items in range(PIECE, len(x) + 1, PIECE):
        for radio in radios:
            radio.allow(items)
        if items <= 2 * PIECE:
            wait_until(lambda n=items: all(s.block.nitems_read(0) == n // STEP for s in sinks))
        if items == 2 * PIECE:
            change(flowgraph, filters)
    flowgraph.wait()
    return [sink.data() for sink in sinks]


@pytest.mark.parametrize("change", [retune, reshape, lock])
def test_a_change_acts_as_on_a_filter_alone(device, change):
    banked, alone = (outputs_after(change, are_apart) for are_apart in (False, True))
    for got, wanted in zip(banked, alone, strict=True):
        assert_close(got, wanted, 3e-6)
