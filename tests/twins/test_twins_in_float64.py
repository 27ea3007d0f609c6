"""What stock cannot vouch for: long streams, lanes, changes in mid-stream, and exact phases."""

import numpy as np
import pmt
import pytest
import scipy.signal
from gnuradio import analog, blocks, gpudsp
from gnuradio.gpudsp import ops
from harness import Sink, assert_close, noise, run, running, source, tags_of, through, wait_until

LONG = 1_000_003


def in_calls(op, x):
    return np.concatenate([op(part) for part in np.split(x, [1, 4098, len(x) // 3])])


def smoothed(x, alpha):
    return scipy.signal.lfilter([alpha], [1, alpha - 1], x, axis=0)


def gain_controlled(x, rate, ceiling):
    gain, out = np.ones(x.shape[1:]), np.empty(x.shape, complex)
    for n, sample in enumerate(x):
        out[n] = sample * gain
        gain = np.minimum(gain + rate * (1 - abs(out[n])), ceiling)
    return out


def turning(radians, x):
    return np.exp(1j * radians * np.arange(len(x))).reshape(-1, *[1] * (x.ndim - 1))


BIQUAD, SIXTH_ORDER = scipy.signal.butter(2, 0.01), scipy.signal.butter(6, 0.3)
DEFINITIONS = {
    "rotator_cc": ((0.7,), lambda x: x * turning(0.7, x)),
    "single_pole_iir_filter_cc": ((1e-4,), lambda x: smoothed(x, 1e-4)),
    "rms_cf": ((1e-3,), lambda x: np.sqrt(smoothed(abs(x) ** 2, 1e-3))),
    "iir_filter_ccd": ((*BIQUAD, False), lambda x: scipy.signal.lfilter(*BIQUAD, x, axis=0)),
    "iir_filter_ffd": (
        (*SIXTH_ORDER, False),
        lambda x: scipy.signal.lfilter(*SIXTH_ORDER, x, axis=0),
    ),
    "moving_average_cc": (
        (5000, 0.5),
        lambda x: np.cumsum(x - np.r_[0 * x[:5000], x[:-5000]], 0) / 2,
    ),
    "integrate_ff": (
        (1000,),
        lambda x: x[: len(x) // 1000 * 1000].reshape(-1, 1000, *x.shape[1:]).sum(1),
    ),
    "frequency_modulator_fc": ((0.5,), lambda x: np.exp(0.5j * np.cumsum(x, 0))),
    "complex_to_arg": ((), np.angle),
    "simple_squelch_cc": ((0, 0.5), lambda x: x * (smoothed(abs(x.astype("c8")) ** 2, 0.5) >= 1)),
}


@pytest.mark.parametrize("lanes", [1, 5])
@pytest.mark.parametrize("name", DEFINITIONS)
def test_a_long_stream_does_not_drift(device, name, lanes):
    arguments, definition = DEFINITIONS[name]
    is_real = name.rpartition("_")[2][0] == "f"
    x = noise(LONG // lanes, *[lanes] * (lanes > 1), dtype="f4" if is_real else "c8")
    got = in_calls(getattr(ops, name)(*arguments, vlen=lanes), x)
    assert_close(got, definition(x.astype(float if is_real else complex)))


@pytest.mark.parametrize("lanes", [1, 3])
@pytest.mark.parametrize(("rate", "ceiling"), [(1e-3, 65536), (0.05, 1.125), (0.45, 65536)])
def test_agc_at_its_ceiling_and_when_it_overshoots(device, lanes, rate, ceiling):
    x = noise(30_000, lanes)
    got = in_calls(ops.agc_cc(rate, 1, 1, ceiling, vlen=lanes), x)
    assert_close(got, gain_controlled(x.astype(complex), float(np.float32(rate)), ceiling))


@pytest.mark.parametrize("lanes", [1, 3])
def test_agc_around_a_few_impulses(device, lanes):
    x = noise(60_000, lanes)
    x[[5000, 20_480, 20_481, 59_999]] = 105
    got = ops.agc_cc(0.01, 1, 1, 65536, vlen=lanes)(x)
    assert_close(got, gain_controlled(x.astype(complex), float(np.float32(0.01)), 65536))


@pytest.mark.parametrize("lanes", [1, 3])
@pytest.mark.parametrize("impulse", [16_600, 19_000])
def test_agc_whose_gain_stays_below_zero_for_long(device, lanes, impulse):
    x = noise(40_000, lanes)
    x[17_000] = impulse
    got = ops.agc_cc(1e-4, 1, 1, 65536, vlen=lanes)(x).reshape(x.shape)
    assert (got[17_001:23_000] / x[17_001:23_000]).real.max() < 0
    assert_close(got, gain_controlled(x.astype(complex), float(np.float32(1e-4)), 65536))


@pytest.mark.parametrize("lanes", [1, 3])
def test_agc_that_diverges_is_right_until_it_overflows(device, lanes):
    x = noise(50_000, lanes)
    x[9000] = 1e4
    got = ops.agc_cc(0.01, 1, 1, 65536, vlen=lanes)(x).reshape(x.shape)
    wanted = gain_controlled(x[:12_000].astype(complex), float(np.float32(0.01)), 65536)
    assert got[:12_000] == pytest.approx(wanted, rel=1e-4)
    assert not np.isfinite(got[20_000:]).any()


def comb(delay):
    return [1], np.r_[1, np.zeros(delay - 1), -0.99]


@pytest.mark.parametrize("lanes", [1, 3])
@pytest.mark.parametrize(
    "taps",
    [
        scipy.signal.butter(3, 1e-3),
        scipy.signal.butter(6, 0.01),
        scipy.signal.butter(10, 0.05),
        scipy.signal.ellip(6, 0.1, 80, [0.2, 0.3], "bandpass"),
        scipy.signal.cheby1(20, 1, 0.6),
        ([1], np.poly([1, 1, 1])),
        comb(40),
        comb(256),
    ],
)
def test_an_iir_filter_of_any_order_is_as_accurate_as_a_serial_one(device, taps, lanes):
    x = np.rint(100 * noise(200_000 // lanes, lanes, dtype="f4"))  # which integrators sum exactly
    exact, serial = (
        scipy.signal.lfilter(*(np.asarray(each, dtype) for each in (*taps, x)), axis=0)
        for dtype in (np.longdouble, float)
    )
    got = in_calls(ops.iir_filter_ffd(*taps, False, vlen=lanes), x)
    assert_close(got, exact, 1e-7 + 4 * np.linalg.norm(serial - exact) / np.linalg.norm(exact))


def test_an_unstable_iir_filter_keeps_silence(device):
    x = np.r_[np.zeros(100_000, "f4"), 1, np.zeros(20, "f4")].astype("f4")
    taps = [1], np.poly([3, 0.5, 0.25])
    assert_close(ops.iir_filter_ffd(*taps, False)(x), scipy.signal.lfilter(*taps, x))


def test_a_tone_keeps_its_phase(device):
    sink = blocks.vector_sink_c()
    run([gpudsp.sig_source_c(1e6, analog.GR_COS_WAVE, 123_456.7, 1), blocks.head(8, LONG), sink])
    assert_close(sink.data(), np.exp(2j * np.pi * 0.1234567 * np.arange(LONG)))


@pytest.mark.parametrize("ratio", [0.375, 1.625])
def test_an_arbitrary_resampler_keeps_time(device, ratio):
    taps = 32 * scipy.signal.firwin(32 * 16 + 1, 0.25 / 32, window=("kaiser", 12))
    x = np.exp(2j * np.pi * 0.002 * np.arange(LONG)).astype("c8")
    got = in_calls(ops.pfb_arb_resampler_ccf(ratio, taps), x)[100:]
    inputs_an_output = float(np.float32(32) / np.float32(ratio)) / 32
    turned_back = got * np.exp(-2j * np.pi * 0.002 * inputs_an_output * np.arange(len(got)))
    assert abs(turned_back - turned_back[0]).max() < 1e-4
    assert len(got) + 100 == pytest.approx(LONG * ratio, abs=1)


@pytest.mark.parametrize("ports", [2, 4, 6, 260])
@pytest.mark.parametrize("dtype", ["u1", "u2", "u4", "u8"])
def test_merging_and_splitting_any_number_of_ports(device, ports, dtype):
    x, size = (
        np.random.default_rng(0).integers(256, size=(1001, ports)).astype(dtype),
        int(dtype[1]),
    )
    split, merge = gpudsp.stream_to_streams(size, ports), gpudsp.streams_to_stream(size, ports)
    sink = Sink(dtype)
    run(
        [source(x), split],
        [merge, sink],
        *([(split, k), (merge, ports - 1 - k)] for k in range(ports)),
    )
    assert_close(sink.data(), x[:, ::-1], 0)


def test_conversions_saturate_and_drop_nan(device):
    x = np.array([np.nan, np.inf, -np.inf, 3e9, 2.5, -1.5], "f4")
    assert ops.float_to_int()(x).tolist() == [0, 2**31 - 1, -(2**31), 2**31 - 1, 2, -2]
    assert ops.float_to_uchar()(x).tolist() == [0, 255, 0, 255, 2, 0]


def test_a_delay_far_longer_than_a_buffer(device):
    x = noise(1000)
    assert_close(through(gpudsp.delay(8, 3_000_000), x), np.r_[np.zeros(3_000_000), x], 0)


@pytest.mark.parametrize(
    ("make", "setter", "steps"),
    [
        (lambda: gpudsp.keep_one_in_n(4, 2), lambda block: block.set_n(5), {2, 5}),
        (lambda: gpudsp.repeat(4, 1), lambda block: block.set_interpolation(300), {0, 1}),
        (lambda: gpudsp.delay(4, 10), lambda block: block.set_dly(3), {1, 8}),
    ],
)
def test_a_rate_or_a_delay_changes_in_mid_stream(device, make, setter, steps):
    block, sink = make(), blocks.vector_sink_f()
    with running([blocks.vector_source_f(np.arange(1, 1e6)), blocks.throttle(4, 1e5), block, sink]):
        wait_until(lambda: sink.nitems_read(0) > 1000)
        setter(block)
        taken = block.nitems_read(0)
        wait_until(lambda: block.nitems_read(0) > taken + 30_000)
    found, counts = np.unique(np.diff(sink.data()[10:]), return_counts=True)
    assert steps <= set(found)
    assert counts[~np.isin(found, list(steps))].sum() <= 1  # where the change fell


def pair(key, value):
    return pmt.cons(pmt.intern(key), pmt.to_pmt(value))


@pytest.mark.parametrize(
    ("make", "port", "message", "getter", "expected"),
    [
        (lambda: gpudsp.delay(4, 1), "dly", pair("dly", 7), "dly", 7),
        (
            lambda: gpudsp.repeat(4, 1),
            "interpolation",
            pair("interpolation", 3),
            "interpolation",
            3,
        ),
        (
            lambda: gpudsp.mmse_resampler_ff(0, 1),
            "msg_in",
            pmt.to_pmt({"resamp_ratio": 2.0}),
            "resamp_ratio",
            2,
        ),
        (lambda: gpudsp.multiply_matrix_ff([[1]]), "set_A", pmt.to_pmt(((2.0,),)), "get_A", [[2]]),
        (
            lambda: gpudsp.sig_source_f(8, analog.GR_SIN_WAVE, 1, 1),
            "cmd",
            pair("freq", 2.0),
            "frequency",
            2,
        ),
    ],
)
def test_messages(device, make, port, message, getter, expected):
    block = make()
    source = [blocks.null_source(4)] * block.input_signature().min_streams()
    with running([*source, block, blocks.throttle(4, 1e5), blocks.null_sink(4)]):
        block._post(pmt.intern(port), pmt.intern("nonsense"))
        block._post(pmt.intern(port), message)
        wait_until(lambda: getattr(block, getter)() == expected)


def test_a_rotator_changes_at_the_sample_that_a_message_names(device):
    block, sink = gpudsp.rotator_cc(0.0, True), blocks.vector_sink_c()
    command = pmt.dict_add(pmt.to_pmt({"inc": 0.5}), pmt.intern("offset"), pmt.from_uint64(20_000))
    block._post(pmt.intern("cmd"), command)
    run([blocks.vector_source_c(np.ones(30_000)), blocks.throttle(8, 1e6), block, sink])
    assert_close(sink.data(), np.exp(0.5j * np.maximum(np.arange(30_000) - 20_000, 0)))
    assert tags_of(sink) == [(20_000, "rot_phase_inc", 0.5)]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: gpudsp.spectrometer(1024, 10, overlap=0.5), "spectrometer: overlap is 0.5"),
        (lambda: gpudsp.pwr_squelch_cc(-20, gate=True, vlen=2), "gate is true"),
        (lambda: gpudsp.fir_filter_ccf(2, [1]).set_decimation(3), "decimation is 3"),
        (lambda: gpudsp.short_to_float(1, 0), "scale is 0"),
        (lambda: gpudsp.iir_filter_ffd([1], [0] * 258), "the length of fbtaps is 258"),
    ],
)
def test_refusals_name_the_argument(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()
