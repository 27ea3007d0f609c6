"""Beside stock, on what a test of ordinary noise does not show: range, odd values and drift."""

import numpy as np
import pytest
import scipy.ndimage
import scipy.signal
from beside_stock import WAYS, in_way, stock_and_ours
from gnuradio import analog, blocks, filter, gpudsp
from gnuradio.gpudsp._twins import TWINS
from harness import Sink, accelerated, assert_close, moved_count, noise, run, source, through
from loop_trials import CLOCKS
from twins import INTEGERS, samples_for, trial_of


def bursts(count, lanes=1, dtype="c8"):
    """Zeros, then noise with bursts 100 dB above it. Each lane has them elsewhere."""
    x = 1e-5 * noise(count, lanes, dtype=dtype)
    x[: count // 20] = 0
    for lane in range(lanes):
        for start, length in (count // 4, count // 10), (count // 2, 1), (3 * count // 4, 40):
            x[start + 131 * lane :][:length, lane] *= 1e5
    return x


def assert_accurate_as_direct_form(got, x, taps, decimation=1):
    """Each error is measured against the largest sample under the taps."""
    wide = [each.astype(np.result_type(each, float)) for each in (x, taps)]
    exact = np.apply_along_axis(scipy.signal.fftconvolve, 0, *wide)[: len(x)]
    padded = np.concatenate([np.zeros((len(taps) - 1, *x.shape[1:])), abs(x)])
    largest = scipy.ndimage.maximum_filter1d(padded, len(taps), 0, origin=-(len(taps) // 2))
    error = abs(got - exact[::decimation][: len(got)])
    scale = np.linalg.norm(taps) * largest[::decimation][: len(got)]
    assert not got[scale == 0].any()
    assert (error <= 2e-5 * scale)[scale > 0].all()


@pytest.mark.parametrize(
    ("kind", "length", "decimation", "lanes"),
    [
        ("ccf", 17, 1, 1),
        ("ccf", 128, 1, 1),
        ("ccc", 61, 5, 1),
        ("ccf", 1201, 10, 1),
        ("ccf", 4000, 1, 1),
        ("ccf", 13_000, 4, 1),
        ("fff", 127, 1, 1),
        ("fff", 900, 3, 1),
        ("fff", 13_000, 4, 1),
        ("ccf", 63, 1, 5),
        ("fff", 300, 2, 9),
    ],
)
def test_a_filter_s_errors_follow_the_samples_under_its_taps(
    device, kind, length, decimation, lanes
):
    x = bursts(max(60_000, 6 * length), lanes, "f4" if kind == "fff" else "c8")
    taps = noise(length, dtype="c8" if kind == "ccc" else "f4")
    block = getattr(gpudsp, f"fir_filter_{kind}")(decimation, taps, lanes)
    got = through(block, x, dtypes=[x.dtype]).reshape(-1, lanes)
    assert len(got) == len(x) // decimation
    assert_accurate_as_direct_form(got, x, taps, decimation)


@pytest.mark.parametrize(("kind", "dtype"), [("ccf", "c8"), ("fff", "f4")])
def test_a_very_long_filter_is_as_accurate_beside_a_burst(device, kind, dtype):
    taps, x = noise(140_000, dtype="f4"), 1e-5 * noise(1_200_000, dtype=dtype)
    x[500_000:510_000] *= 1e7
    got = getattr(gpudsp.ops, f"fir_filter_{kind}")(2, taps)(x)
    assert_accurate_as_direct_form(got, x, taps, 2)


def test_a_bank_s_errors_follow_the_samples_under_its_taps(device):
    x, taps, frequencies = bursts(200_000)[:, 0], noise(601, dtype="f4"), [0.1, -0.27, 0.4]
    got = gpudsp.ops.tuner_bank(20, taps, frequencies, 1)(x)
    for channel, hz in enumerate(frequencies):
        moved = taps * np.exp(2j * np.pi * hz * np.arange(len(taps)))
        turns = np.exp(2j * np.pi * hz * (20 * np.arange(len(got)) + (len(taps) - 1) / 2))
        assert_accurate_as_direct_form(got[:, channel] * turns, x, moved, 20)


@WAYS
def test_blocks_fused_into_a_filter_get_the_same_accuracy(device, way):
    def program(m):
        chain = [m.freq_xlating_fir_filter_ccf(2, [1.0] * 128, 0, 1), m.complex_to_mag()]
        run([source(bursts(60_000)), *chain, m.nlog10_ff(20), sink := Sink("f4")])
        return sink.data()

    stock, ours = stock_and_ours(way, program)
    assert abs(ours - stock).max() < 0.02


@WAYS
@pytest.mark.parametrize("block", ["fir_filter_fff", "moving_average_ff"])
def test_an_average_of_power_beside_a_burst_is_the_noise_s(device, way, block):
    x = abs(bursts(60_000)[:, 0]) ** 2
    arguments = (1, [1.0] * 128) if block.startswith("fir") else (128, 1.0)
    got = in_way(way, lambda m: through(getattr(m, block)(*arguments), x, dtypes=["f4"]))
    assert got == pytest.approx(np.convolve(x.astype(float), np.ones(128))[: len(x)], 2e-5, 0)


@WAYS
def test_a_start_up_transient_is_accurate_from_its_first_sample(device, way):
    x, taps = 1 + 0.1 * noise(20_000, dtype="f4"), scipy.signal.windows.blackmanharris(1001)
    got = in_way(way, lambda m: through(m.fir_filter_fff(1, taps), x, dtypes=["f4"]))
    assert got == pytest.approx(np.convolve(x.astype(float), taps)[: len(x)], 1e-5, 0)


@WAYS
def test_a_dc_blocker_s_first_outputs_are_not_rounding_noise(device, way):
    x = np.concatenate([np.zeros(3, "f4"), noise(20_000, dtype="f4")])
    stock, ours = stock_and_ours(way, lambda m: through(m.dc_blocker_ff(160), x, dtypes=["f4"]))
    assert ours[:50] == pytest.approx(stock[:50], 1e-3, 1e-12)


ODD_VALUES = [np.nan, np.inf, -np.inf, 0, 1e-42, 1e-20, 1e30]
SEE_NO_FLOATS = (
    "file_source",
    "null_source",
    "sig_source",
    "vector_source",
    "noise_source",
    "fastnoise_source",
    "interleaved_",
    *(f"{each}_to" for each in INTEGERS),
)
# Stock's throw, or never return. test_loops.py gives these wild samples.
FAIL_IN_STOCK = (*CLOCKS, "fll_")
TAKE_FLOATS = [
    name
    for name in TWINS
    if not name.startswith(SEE_NO_FLOATS + FAIL_IN_STOCK) and trial_of(name, 0).inputs[0] in "cf"
]
# The angle between two denormals, and their quotient, are whatever their rounding makes them.
BY_ANGLE = ("quadrature_demod", "complex_to_arg", "divide")


def with_odd_values(name, trial, value, m):
    """The outputs, by port, for inputs with `value` once, and later for a stretch."""
    block, inputs = getattr(m, name)(*trial.arguments), []
    for method, arguments in trial.calls.items():
        getattr(block, method)(*arguments)
    for port, dtype in enumerate(trial.inputs.split()):
        each = block.input_signature().sizeof_stream_item(port) // np.dtype(dtype).itemsize
        x = samples_for(name, trial, dtype, 9000 * each, port).reshape(9000, each)
        x[1000 + 7 * port, 0] = x[5000 + 100 * port : 5400] = value
        inputs.append(x)
    outputs = through(block, *inputs, dtypes=trial.outputs.split())
    return outputs if isinstance(outputs, list) else [outputs]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", TAKE_FLOATS)
def test_where_stock_is_finite_so_is_its_twin(device, name, seed):
    trial = trial_of(name, seed)
    for value in ODD_VALUES:
        both = stock_and_ours("placed", lambda m, v=value: with_odd_values(name, trial, v, m))
        for stock, ours in zip(*both, strict=True):
            common = min(len(stock), len(ours))
            spoiled = np.isfinite(stock[:common]) & ~np.isfinite(ours[:common])
            assert not spoiled.any(), f"{value} spoils {np.flatnonzero(spoiled)}"
            if abs(value) < 1 and stock.dtype.kind in "fc" and not name.startswith(BY_ANGLE):
                finite = np.isfinite(stock[:common])
                assert_close(
                    ours[:common][finite], stock[:common][finite], max(trial.tolerance, 1e-5)
                )


@WAYS
@pytest.mark.parametrize("k", [-20, 0, 30])
def test_the_logarithm_of_what_has_none_is_stock_s(device, way, k):
    x = np.repeat([0, -1, 1e-42, 3e-38, 1e-20, 3e38, np.inf], 64).astype("f4")
    stock, ours = stock_and_ours(way, lambda m: through(m.nlog10_ff(10, 1, k), x, dtypes=["f4"]))
    assert ours[:-128] == pytest.approx(stock[:-128], abs=1e-3)
    assert ours[-128:] == pytest.approx(stock[-128:], abs=3.02)  # VOLK has 2^127 or 2^128


@WAYS
def test_a_nan_is_a_click_in_fm_audio(device, way):
    x = np.exp(1j * np.cumsum(np.sin(0.01 * np.arange(50_000)))).astype("c8")
    x[10_000] = np.nan

    def program(m):
        chain = [m.fir_filter_ccf(1, np.hanning(100)), m.quadrature_demod_cf(1)]
        run([source(x), *chain, m.single_pole_iir_filter_ff(0.1), sink := Sink("f4")])
        return sink.data()

    stock, ours = stock_and_ours(way, program)
    assert_close(ours, stock, 1e-4)


def test_a_complex_division_holds_over_the_whole_range(device):
    sizes = 10.0 ** np.arange(-37, 38)
    a, b = ((noise(len(sizes), seed=seed) * sizes).astype("c8") for seed in (0, 1))
    assert gpudsp.ops.divide_cc()(a, b) == pytest.approx(a.astype(complex) / b, 1e-6)


def test_an_iir_filter_without_feedback_recovers(device):
    x = np.ones(20, "f4")
    x[5] = np.nan
    assert np.isnan(gpudsp.ops.iir_filter_ffd([1, 1], [1])(x)).nonzero()[0].tolist() == [5, 6]


def constant(level=1.0):
    return analog.sig_source_c(0, analog.GR_CONST_WAVE, 0, level)


OSCILLATORS = {
    "sig_source": lambda m, hz: [m.sig_source_c(1e6, analog.GR_COS_WAVE, hz, 1, 0, 0.4)],
    "rotator": lambda m, hz: [constant(), m.rotator_cc(2 * np.pi * hz / 1e6)],
    "translating": lambda m, hz: [constant(), m.freq_xlating_fir_filter_ccf(3, [1], hz, 1e6)],
}


@WAYS
@pytest.mark.parametrize("hz", [420e3, -12_345.678, 250e3])
@pytest.mark.parametrize("name", OSCILLATORS)
def test_an_oscillator_keeps_step_with_a_stock_one(device, way, name, hz):
    count = 4_000_000

    def program(m):
        ends = [blocks.head(8, count), blocks.skiphead(8, count - 1000)]
        join, stock_zero = blocks.add_cc(), constant(0)  # an oscillator to keep step with
        run([*OSCILLATORS[name](m, hz), join, *ends, sink := Sink()], [stock_zero, (join, 1)])
        return sink.data()

    stock, ours = stock_and_ours(way, program)
    assert abs(np.angle(ours / stock)).max() < (1e-5 if name == "sig_source" else 1e-9 * count)


def test_a_bank_s_channels_keep_step_with_stock_filters(device):
    def program(m):
        first, sinks = blocks.head(8, 4_000_000), [Sink(), Sink()]
        tuners = [m.freq_xlating_fir_filter_ccf(4, [1], hz, 1e6) for hz in (420e3, -1234.5)]
        run([constant(), first], *zip([first] * 2, tuners, sinks, strict=True))
        return np.array([each.data()[-1] for each in sinks])

    stock, ours = stock_and_ours("moved", program)
    assert abs(np.angle(ours / stock)).max() < 1e-3


@WAYS
def test_an_arbitrary_resampler_keeps_step_with_a_stock_one(device, way):
    x, taps = noise(1_000_000), filter.firdes.low_pass(32, 32, 0.3, 0.2)
    stock, ours = stock_and_ours(way, lambda m: through(m.pfb_arb_resampler_ccf(0.91871, taps), x))
    assert_close(ours[900_000:910_000], stock[900_000:910_000])


def test_frequency_modulators_move_together_or_not_at_all(device, capfd):
    class Subclass(analog.frequency_modulator_fc):
        pass

    for other, moved in (analog.frequency_modulator_fc, 6), (Subclass, 3):  # with their ends
        with accelerated():
            modulators = [analog.frequency_modulator_fc(0.1), other(0.1)]
            run(*([blocks.vector_source_f([1]), each, Sink()] for each in modulators))
        assert moved_count(capfd)[0] == moved
