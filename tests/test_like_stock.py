"""Blocks with a stock block's name give its results."""

import numpy as np
import pmt
import pytest
from gnuradio import analog, blocks, fft, filter, gpudsp
from harness import (
    Sink,
    assert_close,
    connected,
    noise,
    run,
    source,
    tags_of,
    through,
    tone,
    wait_until,
)

REAL_TAPS, COMPLEX_TAPS = list(noise(45, dtype="f4")), list(noise(44))
WINDOW = list(np.hamming(15))


@pytest.mark.parametrize(
    ("module", "name", "arguments", "types"),
    [
        *(
            (fft, "fft_vcc", (15, forward, WINDOW, shift), "cc")
            for forward in (True, False)
            for shift in (True, False)
        ),
        (fft, "fft_vcc", (16, True, []), "cc"),
        (fft, "fft_vfc", (15, True, WINDOW, True), "fc"),
        (filter, "fir_filter_ccf", (3, REAL_TAPS), "cc"),
        (filter, "fir_filter_ccc", (1, COMPLEX_TAPS), "cc"),
        (filter, "fir_filter_fff", (2, REAL_TAPS), "ff"),
        (filter, "freq_xlating_fir_filter_ccf", (4, REAL_TAPS, 1e4, 48e3), "cc"),
        (filter, "freq_xlating_fir_filter_ccc", (3, COMPLEX_TAPS, -7e3, 48e3), "cc"),
        (filter, "rational_resampler_ccf", (6, 4), "cc"),
        (filter, "rational_resampler_ccf", (2, 5, [], 0.3), "cc"),
        (filter, "rational_resampler_ccf", (4, 6, REAL_TAPS), "cc"),
        (analog, "quadrature_demod_cf", (0.5,), "cf"),
        (blocks, "multiply_const_cc", (1 - 2j, 3), "cc"),
        (blocks, "complex_to_mag_squared", (), "cf"),
        (blocks, "nlog10_ff", (20, 3, -1), "pf"),
        (blocks, "stream_to_vector", (8, 7), "cc"),
        (blocks, "vector_to_stream", (8, 6), "cc"),
        (blocks, "head", (8, 555), "cc"),
        *(
            (blocks, name, (2,), "ccc")
            for name in ("add_cc", "sub_cc", "multiply_cc", "multiply_conjugate_cc")
        ),
        (blocks, "sub_cc", (), "cc"),
    ],
)
def test_same_results(device, module, name, arguments, types):
    makers = {
        "c": lambda k: noise(720, seed=k),
        "f": lambda k: noise(720, dtype="f4"),
        "p": lambda k: abs(noise(720)),
    }
    inputs = [makers[kind](k) for k, kind in enumerate(types[:-1])]
    dtypes = ["c8" if types[-1] == "c" else "f4"]
    ours, stock = (
        through(getattr(each, name)(*arguments), *inputs, dtypes=dtypes)
        for each in (gpudsp, module)
    )
    # Stock may drop its last samples, and its oscillator and arctangent are coarser.
    assert 0.9 * len(ours) <= len(stock) <= len(ours)
    assert_close(
        ours[: len(stock)], stock, 1e-4 if name.startswith(("freq", "quad", "nlog")) else 2e-6
    )


def test_fft_by_hand(device):
    assert through(gpudsp.fft_vcc(5, True, [], True), np.ones(5, "c8")) == pytest.approx(
        [0, 0, 5, 0, 0], abs=1e-6
    )
    assert list(through(gpudsp.fft_vcc(4, False, []), np.array([4, 0, 0, 0], "c8"))) == [4] * 4


def test_set_window(device):
    op, x = gpudsp.ops.fft_vcc(16, True, []), noise(3, 16)
    assert op.set_window(np.hamming(16))
    assert not op.set_window([1, 2])
    assert_close(op(x), np.fft.fft(x * np.hamming(16)))
    assert op.set_window([])
    assert_close(op(x), np.fft.fft(x))


@pytest.mark.parametrize("lengths", [(5, 900), (900, 5), (200, 5000)])
def test_set_taps_between_calls(device, lengths):
    x, (old, new) = noise(30_000), (noise(n, dtype="f4") for n in lengths)
    op = gpudsp.ops.fir_filter_ccf(1, old)
    op(x[:10_000])
    op.set_taps(new)
    settled = max(0, len(new) - len(old))
    assert_close(
        op(x[10_000:])[settled:], np.convolve(x.astype(complex), new)[10_000 + settled : len(x)]
    )
    assert op.taps() == list(new)


def test_retuning_keeps_the_phase_running(device):
    op = gpudsp.ops.freq_xlating_fir_filter_ccf(2, np.hanning(41) / 20, 100, 10_000)
    before = op(tone(0.01, 2000))
    op.set_center_freq(110)
    after = op(tone(0.01, 2000))
    assert np.angle(after[0] / before[-1]) == pytest.approx(0, abs=1e-4)
    assert np.angle(after[1:] / after[:-1]) == pytest.approx(-2 * np.pi * 0.002, abs=1e-5)


@pytest.mark.parametrize(
    "message", [pmt.to_pmt({"freq": 250.0}), pmt.cons(pmt.intern("freq"), pmt.from_double(250))]
)
def test_retuning_by_message(device, small_buffers, message):
    block, sink = gpudsp.freq_xlating_fir_filter_ccf(1, [1], 0, 1000), blocks.vector_sink_c()
    flowgraph = connected(
        [blocks.vector_source_c(tone(0.25, 4), True), blocks.throttle(8, 2e5), block, sink]
    )
    flowgraph.start()
    wait_until(lambda: block.nitems_written(0))
    for each in pmt.intern("nonsense"), pmt.cons(pmt.PMT_NIL, pmt.PMT_T), message:
        block.to_basic_block()._post(pmt.intern("freq"), each)
    wait_until(lambda: len(sink.tags()) == 2)
    flowgraph.stop()
    flowgraph.wait()
    offset, key, value = tags_of(sink)[1]
    assert (key, value, block.center_freq()) == ("freq", 250, 250)
    assert np.abs(np.diff(sink.data()[offset:])).max() < 1e-5


def test_set_matrix_while_running(device, small_buffers):
    block, sink = gpudsp.twiddle(2, matrix=[[1, 0]]), Sink()
    flowgraph = connected(
        [blocks.vector_source_c([3, 5], True, 2), blocks.throttle(16, 1e6), block, sink]
    )
    flowgraph.start()
    wait_until(lambda: sink.data().size)
    block.set_matrix([[0, 1]])
    wait_until(lambda: sink.data()[-1] == 5)
    flowgraph.stop()
    flowgraph.wait()
    assert list(np.diff(sink.data().real)[np.diff(sink.data().real) != 0]) == [2]


@pytest.mark.parametrize("oversampling", [1, 2])
def test_channelizer_is_the_stock_one(device, oversampling):
    x, taps = noise(4000), list(noise(64, dtype="f4"))
    stock, sinks = filter.pfb.channelizer_ccf(8, taps, oversampling), [Sink() for _ in range(8)]
    run([source(x), stock], *([(stock, k), sink] for k, sink in enumerate(sinks)))
    expected = np.array([sink.data()[:400] for sink in sinks]).T
    assert_close(gpudsp.ops.channelizer(8, taps, 8 // oversampling)(x)[:400], expected)


def test_reset_gives_a_new_translating_filter_s_phase(device):
    x, changed = noise(100), gpudsp.ops.freq_xlating_fir_filter_ccf(1, [1], 100, 1000)
    changed.set_taps(REAL_TAPS)
    changed.reset()
    assert_close(changed(x), gpudsp.ops.freq_xlating_fir_filter_ccf(1, REAL_TAPS, 100, 1000)(x), 0)
