"""Kernels that avoid float64, against what float64 gives."""

import numpy as np
import pytest
import scipy.signal
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import ops
from harness import assert_close, noise, run

SAMPLES = 1 << 17


@pytest.mark.parametrize("bits", [8, 16])
def test_unsigned_samples_round_rightly_beside_each_boundary(device, bits):
    scale = 2 ** (bits - 1) - 0.5
    boundaries = (np.arange(1, scale) / scale).astype("f4")
    near = np.r_[np.nextafter(boundaries, 0), boundaries, np.nextafter(boundaries, 2)]
    x = np.r_[near, -near]
    got = ops.convert("rf32", f"ru{bits}")(x)
    assert np.array_equal(got, np.rint(x.astype(float) * scale + scale))


@pytest.mark.parametrize(
    ("name", "kind", "scale"),
    [
        ("ci8", "i1", 2**7),
        ("ci16_be", ">i2", 2**15),
        ("ci32_be", ">i4", 2**31),
        ("cf32_be", ">f4", 1),
    ],
)
def test_big_endian_samples(device, tmp_path, name, kind, scale):
    values = (np.linspace(-0.99, 0.99, 10_000) * scale).astype(kind)
    values.tofile(tmp_path / "a.bin")
    sink = blocks.vector_sink_c()
    run([gpudsp.recording_source(str(tmp_path / "a.bin"), format=name), sink])
    assert np.array_equal(sink.data(), (values.astype(float) / scale).astype("f4").view("c8"))


@pytest.mark.parametrize("alpha", [1, 0.9, 0.01, 1e-5, 1e-9])
def test_a_running_mean(device, alpha):
    x = 1 + noise(SAMPLES)
    exact = scipy.signal.lfilter([alpha], [1, alpha - 1], x.astype(complex))
    assert_close(ops.single_pole_iir_filter_cc(alpha)(x), exact, 3e-7)


@pytest.mark.parametrize(("rate", "ceiling"), [(2**-23, 0), (2**-13, 1.25), (0.125, 65536)])
def test_a_gain_control(device, rate, ceiling):
    x, gain, exact = noise(SAMPLES, dtype="f4"), 1.0, []
    for sample in x.tolist():
        exact.append(gain * sample)
        gain = min(gain + rate * (1 - abs(exact[-1])), ceiling or np.inf)
    assert_close(ops.agc_ff(rate, 1, 1, ceiling)(x), exact, 5e-7)


@pytest.mark.parametrize("sensitivity", [2**-10, 3, 1000])
def test_a_modulator_keeps_its_phase(device, sensitivity):
    x = 0.5 + noise(SAMPLES, dtype="f4")
    exact = np.exp(1j * sensitivity * np.cumsum(x, dtype=float))
    assert_close(ops.frequency_modulator_fc(sensitivity)(x), exact, 3e-7)
