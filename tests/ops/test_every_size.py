"""Each kind of kernel that a size may choose, against float64, with the stream cut into calls."""

import definitions
import numpy as np
import pytest
from gnuradio.gpudsp import ops
from harness import assert_close, noise
from scipy import signal

pytestmark = pytest.mark.usefixtures("device")


def in_calls(op, unit, *inputs):
    """Calls of about a seventh, one unit, and the rest."""
    first = len(inputs[0]) // unit // 7 * unit
    parts = zip(*(np.split(x, [first, first + unit]) for x in inputs), strict=True)
    return np.concatenate([op(*part) for part in parts])


ONE_PASS = [2, 3, 6, 20, 31, 48, 100, 243, 625, 1000, 1331, 2032, 3000, 6643, 8192, 16384, 20000]
LARGE_PRIMES = [37, 74, 127, 131, 411, 509, 997, 37 * 41, 2053, 4099, 8191, 8209]
TWO_PASSES = [32768, 50000, 65536, 3**10, 1 << 20]


@pytest.mark.parametrize("size", ONE_PASS + LARGE_PRIMES + TWO_PASSES)
def test_a_windowed_fft(size):
    x, window = noise(max(30_000 // size, 3), size), noise(size, dtype="f4")
    expected = np.fft.fftshift(np.fft.fft(x * window.astype(float)), axes=1)
    assert_close(ops.fft_vcc(size, True, window, True)(x), expected)


@pytest.mark.parametrize("size", [15, 997, 1000, 65536])
def test_an_inverse_fft_and_a_real_one(size):
    x = noise(3, size)
    expected = size * np.fft.ifft(np.fft.ifftshift(x.astype(complex), axes=1))
    assert_close(ops.fft_vcc(size, False, [], True)(x), expected)
    assert_close(ops.fft_vfc(size, True, [])(x.real.copy()), np.fft.fft(x.real.astype(float)))


@pytest.mark.parametrize("dtype", ["c8", "f4"])
@pytest.mark.parametrize(
    ("size", "average", "taps", "overlap"),
    [
        (12, 301, 1, 0),
        (1000, 131, 1, 0),
        (1000, 3, 2, 300),
        (1000, 37, 4, 0),
        (4096, 11, 8, 0),
        (6643, 3, 1, 0),
        (16384, 5, 1, 0),
        (50000, 3, 1, 0),
        (32768, 3, 4, 0),
        (74, 5, 1, 0),
        (127, 5, 1, 0),
        (997, 5, 1, 0),
        (1000, 1, 1, 0),
        (1125, 1, 4, 0),
        (8192, 1, 8, 0),
        (10000, 13, 4, 0),
        (16384, 11, 8, 0),
        (32768, 1, 1, 0),
        (32768, 21, 1, 0),
        (32768, 12, 8, 0),
    ],
)
def test_a_spectrometer(size, average, taps, overlap, dtype):
    x, window = noise((3 * average + taps) * size, dtype=dtype), np.hanning(size * taps)
    op = ops.spectrometer(size, average, window, taps, overlap, "cf32" if dtype == "c8" else "rf32")
    assert_close(in_calls(op, size, x), definitions.spectra(x, size, average, window, overlap))


@pytest.mark.parametrize(
    ("channels", "decimation", "depth"),
    [
        (5, 4, 12),
        (20, 10, 12),
        (100, 100, 3),
        (74, 37, 5),
        (48, 2, 40),
        (800, 400, 12),
        (4096, 4096, 8),
    ],
)
def test_a_channelizer(channels, decimation, depth):
    x, taps = noise(70 * 7 * decimation), noise(depth * channels - 3, dtype="f4")
    select = [0, 1, channels - 2]
    expected = definitions.channelize(x, taps, channels, decimation, select)
    assert_close(
        in_calls(ops.channelizer(channels, taps, decimation), decimation, x)[:, select], expected
    )
    assert_close(
        in_calls(ops.channelizer(channels, taps, decimation, select), decimation, x), expected
    )


@pytest.mark.parametrize("kind", ["ccf", "ccc", "fff"])
@pytest.mark.parametrize(
    ("length", "decimation", "lanes"),
    [
        (9, 1, 1),
        (127, 1, 1),
        (1201, 50, 1),
        (8191, 1, 1),
        (9639, 400, 1),
        (20_000, 3, 1),
        (13_000, 1, 1),
        (65_535, 1, 1),
        (63, 1, 100),
        (121, 5, 3),
        (63, 1, 2),
        (255, 1, 50),
        (1001, 3, 7),
        (2500, 1, 16),
        (3500, 1, 4),
    ],
)
def test_a_filter(length, decimation, lanes, kind):
    x = noise(
        120_000 // lanes // decimation * decimation, lanes, dtype="f4" if kind == "fff" else "c8"
    )
    taps = noise(length, dtype="c8" if kind == "ccc" else "f4")
    op = getattr(ops, f"fir_filter_{kind}")(decimation, taps, lanes)
    expected = signal.fftconvolve(x + np.zeros(lanes), (taps + np.zeros(length))[:, None], axes=0)
    assert_close(in_calls(op, decimation, x.squeeze()), expected[: len(x) : decimation])


def test_a_long_translating_filter_over_many_blocks():
    x, taps = noise(1_400_000), noise(14_001, dtype="f4")
    mixed = x * np.exp(-2j * np.pi * np.arange(len(x)) / 8)
    expected = signal.fftconvolve(mixed, taps.astype(float))[: len(x) : 7]
    assert_close(in_calls(ops.freq_xlating_fir_filter_ccf(7, taps, 1, 8), 7, x), expected)


@pytest.mark.parametrize("kind", ["ccf", "ccc", "fff"])
@pytest.mark.parametrize(("up", "down"), [(3, 4), (6, 4), (1, 10), (4, 1), (160, 147), (48, 625)])
def test_a_resampler(up, down, kind):
    depth = 33 * max(up, down) // up
    x = noise(300 * down + 20_000, dtype="f4" if kind == "fff" else "c8")
    taps = noise(depth * up, dtype="c8" if kind == "ccc" else "f4")
    result = in_calls(getattr(ops, f"rational_resampler_{kind}")(up, down, taps), 1, x)
    # As in stock, the first output comes when the taps are full.
    expected = signal.upfirdn(
        taps + np.zeros(len(taps)), np.r_[np.zeros(-(depth - 1) % down), x], up, down
    )
    assert len(result) == -(-(len(x) - depth + 1) * up // down)
    assert_close(result, expected[-(-(depth - 1) // down) * up :][: len(result)])


@pytest.mark.parametrize(("length", "lanes"), [(9, 1), (13, 4)])
def test_a_nan_lasts_only_as_long_as_a_short_filter(length, lanes):
    x = noise(5000, lanes)
    x[2500, 0] = np.nan
    result = ops.fir_filter_ccf(1, np.ones(length), lanes)(x.squeeze()).reshape(-1, lanes)
    assert np.argwhere(np.isnan(result)).tolist() == [[2500 + age, 0] for age in range(length)]


@pytest.mark.parametrize(
    ("inputs", "channels", "average"),
    [(2, 33, 70), (3, 40, 64), (4, 32, 32), (7, 50, 100), (16, 64, 333)],
)
def test_a_correlator(inputs, channels, average):
    x = noise(inputs, 3 * average, channels)
    pairs = [(a, b) for a in range(inputs) for b in range(a, inputs)]
    products = np.stack([x[a].astype(complex) * x[b].conj() for a, b in pairs], axis=1)
    expected = definitions.windows(products, average).mean(axis=1)
    assert_close(in_calls(ops.correlator(inputs, channels, average), 1, *x), expected)
