"""The tuner bank's setters, messages, tags and limits. cases.py has its plain results."""

import numpy as np
import pmt
import pytest
from definitions import translated
from gnuradio import blocks, filter, gpudsp
from harness import assert_close, noise, run, running, tag, tags_of, wait_until

TAPS, FREQUENCIES, RATE = filter.firdes.low_pass(1, 1e6, 3e4, 2e4), [-2e5, 0, 123_456.789], 1e6


def bank(**more):
    return gpudsp.tuner_bank(10, TAPS, FREQUENCIES, RATE, **more)


def test_each_port_equals_a_stock_filter_with_its_tags(device):
    ours = bank(ports=True)
    source = blocks.vector_source_c(noise(5000), tags=[tag(at, "mark", at) for at in (4, 5, 777)])
    stock = [filter.freq_xlating_fir_filter_ccf(10, TAPS, each, RATE) for each in FREQUENCIES]
    got, wanted = ([blocks.vector_sink_c() for _ in stock] for _ in range(2))
    run(
        [source, ours],
        *([(ours, port), sink] for port, sink in enumerate(got)),
        *([source, tuner, sink] for tuner, sink in zip(stock, wanted, strict=True)),
    )
    for frequency, sink, stock_sink in zip(FREQUENCIES, got, wanted, strict=True):
        assert_close(np.array(sink.data()), np.array(stock_sink.data()), 2e-4)  # stock drifts
        assert set(tags_of(sink)) == {(0, "freq", frequency), *tags_of(stock_sink)}


def test_setters_act_as_on_single_filters_and_spare_the_other_channels(device):
    x, longer = noise(4, 3000), noise(700, dtype="f4")
    ours = gpudsp.ops.Op(bank())
    singles = [gpudsp.ops.freq_xlating_fir_filter_ccf(10, TAPS, f, RATE) for f in FREQUENCIES]

    def compare(part, settled=0):
        for lane, single in zip(ours(part).T, singles, strict=True):
            assert_close(lane[settled:], single(part)[settled:], 3e-6)

    compare(x[0])
    ours.set_frequency(1, 5e4)
    singles[1].set_center_freq(5e4)
    compare(x[1])
    ours.set_taps(longer, 2)
    singles[2].set_taps(longer)
    compare(x[2], settled=70)  # the two had kept different lengths of history
    ours.set_frequencies([-1e5, 5e4, FREQUENCIES[2]])
    singles[0].set_center_freq(-1e5)
    compare(x[3])
    assert ours.frequencies() == [-1e5, 5e4, FREQUENCIES[2]]


def test_a_message_retunes_one_channel_and_tags_only_its_port(device, capfd):
    ours, sinks = bank(ports=True), [blocks.vector_sink_c() for _ in FREQUENCIES]
    source = [blocks.null_source(8), blocks.throttle(8, 1e5), ours]
    with running(source, *([(ours, port), sink] for port, sink in enumerate(sinks))):
        wait_until(lambda: sinks[2].nitems_read(0))
        for message in pmt.PMT_T, pmt.cons(pmt.from_long(3), pmt.from_double(1)):
            ours._post(pmt.intern("freq"), message)
        ours._post(pmt.intern("freq"), pmt.cons(pmt.from_long(2), pmt.from_double(7e3)))
        wait_until(lambda: len(tags_of(sinks[2])) == 2)
    assert ours.frequencies() == [*FREQUENCIES[:2], 7e3]
    assert [len(tags_of(sink)) for sink in sinks] == [1, 1, 2]
    assert "channel is 3; it must be from 0 to 2" in capfd.readouterr().err


def test_the_most_channels(device):
    x, frequencies = noise(2000), np.linspace(-0.5, 0.5, 4096)
    lanes = gpudsp.ops.tuner_bank(20, TAPS, frequencies, 1)(x)
    for channel in 0, 1234, 4095:
        assert_close(lanes[:, channel], translated(x, TAPS, 20, frequencies[channel]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, [1], [0], 1), "decimation is 0"),
        ((1, [], [0], 1), "length of taps is 0"),
        ((1, [1], [], 1), "length of frequencies is 0"),
        ((1, [1], [0] * 4097, 1), "length of frequencies is 4097"),
        ((1, [1], [0, np.nan], 1), r"frequencies\[1\] is nan"),
        ((1, [1], [0], 0), "sample_rate is 0"),
        ((1, np.ones(16385), [0] * 4096, 1), "length of taps is 16385; it must be from 1 to 16384"),
        ((4097, [1], [0] * 4096, 1), "decimation is 4097; it must be from 1 to 4096"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        gpudsp.tuner_bank(*arguments, device="cpu")
