"""The spectrometer's density and kurtosis, and a new average while it runs."""

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import ops
from harness import assert_close, noise, running, tone, wait_until
from scipy import signal


@pytest.mark.parametrize("db", [False, True])
@pytest.mark.parametrize(("size", "dtype"), [(64, "c8"), (64, "f4"), (63, "f4")])
@pytest.mark.parametrize("average", [1, 20])
def test_the_density_is_welch_s(device, size, dtype, average, db):
    x = noise(size * average, dtype=dtype)
    got = ops.spectrometer(size, average, "hann", dtype=x.dtype, mode="density", db=db)(x)
    is_real = dtype == "f4"
    _, expected = signal.welch(x * np.ones(1), 1, "hann", size, 0, None, False, is_real)
    expected = expected if is_real else np.fft.fftshift(expected)
    assert_close(10 ** (got / 10.0) if db else got, expected)


@pytest.mark.parametrize(("window", "taps"), [(None, 1), ("boxcar", 1), ("flattop", 1), (None, 8)])
def test_noise_reads_the_same_through_any_window(device, window, taps):
    op = ops.spectrometer(64, 2000, window, taps, mode="density")
    assert op(3 * noise(64 * 2010)).mean() == pytest.approx(9, rel=0.02)


def test_the_kurtosis_tells_noise_from_carriers_and_pulses(device):
    count = 64 * 2000
    x = (
        noise(count)
        + tone(10 / 64, count)
        + 3 * tone(-20 / 64, count) * (np.arange(count) % 12800 < 640)
    )
    op = ops.spectrometer(64, 1000, "boxcar", mode="kurtosis")
    got = np.concatenate([op(x[:70_001]), op(x[70_001:])])
    powers = abs(np.fft.fftshift(np.fft.fft(x.reshape(2, 1000, 64).astype(complex)), 2)) ** 2
    assert_close(got, 1001 / 999 * (1000 * (powers**2).sum(1) / powers.sum(1) ** 2 - 1))
    assert (got[:, 42] < 0.1).all() and (got[:, 12] > 10).all()
    assert np.delete(got, [12, 42], 1).mean() == pytest.approx(1, abs=0.02)
    assert (op(np.zeros(64_000, "c8")) == 1).all()


def test_real_noise_has_a_kurtosis_of_1_in_its_end_bins_too(device):
    op = ops.spectrometer(8, 50, "boxcar", dtype="rf32", mode="kurtosis")
    assert op(noise(400_000, dtype="f4")).mean(axis=0) == pytest.approx(np.ones(5), abs=0.04)


@pytest.mark.parametrize("wrong", [{"average": 1}, {"average": 8, "db": True}])
def test_the_kurtosis_s_refusals(wrong):
    with pytest.raises(ValueError, match=f"{list(wrong)[-1]} is "):
        gpudsp.spectrometer(8, mode="kurtosis", **wrong)


@pytest.mark.parametrize("mode", ["mean", "kurtosis"])
@pytest.mark.parametrize("cut", [0, 50, 1000])
def test_a_new_average_begins_with_the_next_transform(device, cut, mode):
    x, op = noise(4000), ops.spectrometer(32, 4, taps=3, overlap=10, mode=mode)
    op(x[:cut])
    op.set_average(7)
    done = max(0, (cut - 96) // 22 + 1)
    fresh = ops.spectrometer(32, 7, taps=3, overlap=10, mode=mode)
    assert_close(op(x[cut:]), fresh(x[22 * done :]))
    assert op.average() == 7


def test_the_average_changes_in_a_running_flowgraph(device, small_buffers):
    block, sink = gpudsp.spectrometer(16, 1 << 40), blocks.vector_sink_f(16)
    source = blocks.vector_source_c(tone(0.25, 16), True)
    with running([source, blocks.throttle(8, 1e5), block, sink]):
        wait_until(lambda: block.nitems_read(0))
        assert not sink.data()
        block.set_average(3)
        wait_until(lambda: len(sink.data()) > 1600)
    assert np.reshape(sink.data(), (-1, 16))[:, 12] == pytest.approx(1, rel=1e-5)
