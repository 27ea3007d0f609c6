"""Blocks with a stock block's name give its results."""

from pathlib import Path
from types import SimpleNamespace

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
    running,
    source,
    tags_of,
    through,
    tone,
    wait_until,
)

REAL_TAPS, COMPLEX_TAPS = list(noise(45, dtype="f4")), list(noise(44))
WINDOW = list(np.hamming(15))
STOCK = SimpleNamespace(**vars(analog) | vars(blocks) | vars(filter))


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
    wait_until(lambda: len(sink.tags()) == 1)
    flowgraph.stop()
    flowgraph.wait()
    offset, key, value = tags_of(sink)[0]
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


def beside_stock(make, x, runs=1):
    """What `make` gives for a module, as stock and as ours, over that many runs on `x`."""
    results = []
    for module in STOCK, gpudsp:
        first = (blocks.vector_source_c if np.iscomplexobj(x) else blocks.vector_source_f)(x)
        flowgraph = connected([first, make(module), sink := blocks.vector_sink_f()])
        for _ in range(runs):
            first.rewind()
            flowgraph.run()
        results.append(np.array(sink.data()))
    return results


@pytest.mark.parametrize(("count", "oversampling"), [(4, 4), (6, 3), (6, 1.5), (5, 2.5)])
def test_a_channel_s_phase_at_any_oversampling(device, count, oversampling):
    x, taps, results = noise(600 * count), noise(8 * count, dtype="f4"), []
    for module in filter, gpudsp:
        split = blocks.stream_to_streams(8, count)
        bank = module.pfb_channelizer_ccf(count, taps, oversampling)
        sinks = [blocks.vector_sink_c() for _ in range(count)]
        ports = ([(split, k), (bank, k), sinks[k]] for k in range(count))
        run([blocks.vector_source_c(x), split], *ports)
        results.append(np.array([sink.data()[:500] for sink in sinks]))
    assert_close(results[1], results[0])


def test_companion_s_constant_source_has_no_sample_rate(device):
    constant, sink = gpudsp.sig_source_f(0, analog.GR_CONST_WAVE, 0, 0, 3), blocks.vector_sink_f()
    run([constant, blocks.head(4, 5), sink])
    assert sink.data() == [3] * 5
    with pytest.raises(ValueError, match="sampling_freq is 0"):
        gpudsp.sig_source_f(0, analog.GR_COS_WAVE, 1, 1)


@pytest.mark.parametrize("period", [10, 48, 1000])
def test_a_sample_on_an_edge_comes_after_it(device, period):
    place = (np.arange(200_000) + period // 2) % period
    for form, expected in (
        (analog.GR_SQR_WAVE, place < period // 2),
        (analog.GR_SAW_WAVE, place / period),
    ):
        sink = blocks.vector_sink_f()
        run([gpudsp.sig_source_f(100 * period, form, 100, 1), blocks.head(4, len(place)), sink])
        assert_close(np.array(sink.data()), expected.astype(float))


def test_an_iir_filter_keeps_its_state_for_a_second_run(device):
    stock, ours = beside_stock(lambda m: m.iir_filter_ffd([0.1, 0.2], [1, 0.9]), [1] * 8, runs=2)
    assert_close(ours, stock)


@pytest.mark.parametrize(
    ("name", "arguments", "setter", "value"),
    [
        ("mmse_resampler_ff", (0, 1), "set_mu", 0.5),
        ("pfb_arb_resampler_fff", (1, filter.firdes.low_pass(32, 32, 0.3, 0.2)), "set_phase", 3.2),
    ],
)
def test_a_resampler_s_phase_can_be_set_before_the_start(device, name, arguments, setter, value):
    def make(module):
        block = getattr(module, name)(*arguments)
        getattr(block, setter)(value)
        return block

    stock, ours = beside_stock(make, noise(300, dtype="f4"))
    assert_close(ours[:200], stock[:200], 1e-5)


def test_half_a_turn_is_plus_pi(device):
    for make in lambda m: m.quadrature_demod_cf(1), lambda m: m.complex_to_arg():
        stock, ours = beside_stock(make, np.conj(np.array([1, -1] * 9, "c8")))
        assert_close(ours, stock)


@pytest.mark.parametrize("vlen", [16, 1000])
def test_a_nan_hides_no_other_sample_from_a_search(device, vlen):
    x = noise(vlen, vlen, dtype="f4")
    np.fill_diagonal(x, np.nan)
    expected = np.concatenate([[np.nan], np.nanmax(x[1:], axis=1)])  # stock keeps a first NaN
    assert np.array_equal(gpudsp.ops.max_ff(vlen)(x).ravel(), expected, equal_nan=True)


def test_given_taps_leave_the_bandwidth_unused(device):
    stock, ours = beside_stock(lambda m: m.rational_resampler_fff(2, 1, [1, 1], 0.5), range(50))
    assert_close(ours[:90], stock[:90])


def test_a_file_source_waits_while_closed_and_keeps_its_file_after_a_failed_open(device):
    np.arange(10, dtype="f4").tofile("ten")
    np.full(10, -1, "f4").tofile("-")
    file, probe = gpudsp.file_source(4, Path("ten"), True, 7, 1), blocks.probe_signal_f()
    with running([file, blocks.throttle(4, 1e5), probe]):
        wait_until(lambda: probe.level() == 7)
        with pytest.raises(RuntimeError, match="ten is too small"):
            file.open("ten", True, 10)
        with pytest.raises(RuntimeError, match="absent: No such file"):
            file.open("absent", True)
        assert file.seek(0, 0)
        file.close()
        assert not file.seek(0, 0)
        file.open("-", True)
        wait_until(lambda: probe.level() == -1)
