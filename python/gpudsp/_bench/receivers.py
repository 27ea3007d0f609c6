"""The spectrometer, the filter banks, the correlator and the filters."""

import importlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import ops
from .harness import Bench, Row, agrees, rate_row

_FOLD = """
const int t = int(i) / M, p = int(i) % M;
int j = (t * D % M - p + M) % M;
complex<float> sum = 0;
for (int n = t * D + D - 1 - j; j < L && n >= 0; j += M, n -= M)
    sum += h[j] * x[n];
u = sum;
"""

_CORRELATE = """
const int window = i / 1024, channel = i % 1024;
complex<float> aa = 0, ab = 0, bb = 0;
#pragma unroll 8
for (int row = 0; row < 256; row++) {
    const int at = (window * 256 + row) * 1024 + channel;
    const complex<float> p = a[at], q = b[at];
    aa += norm(p), ab += p * conj(q), bb += norm(q);
}
complex<float>* own = &means[window * 3072 + channel];
own[0] = aa / 256.f, own[1024] = ab / 256.f, own[2048] = bb / 256.f;
"""


def low_pass(length: int, cutoff: float) -> Any:
    taps = np.sinc(2 * cutoff * (np.arange(length) - (length - 1) / 2)) * np.hamming(length)
    return (taps / taps.sum()).astype("f4")


def _spectrometer(bench: Bench) -> Iterator[Row]:
    xp, size, average = bench.xp, 4096, 256
    packed = (24 * bench.noise(bench.samples).view("f4")).astype("i1").reshape(-1, 2)
    x = (packed.astype("f4") / 128).view("c8").ravel()
    # The shift is a change of sign in every other weight.
    window = xp.asarray(np.hanning(size) / np.hanning(size).sum() * (-1) ** np.arange(size), "f4")
    mean_power = xp.ReductionKernel(
        "complex64 x", "float32 y", "norm(x)", "a + b", f"y = a / {average}", "0", "mean_power"
    )

    def spectra() -> Any:
        return xp.fft.fft(x.reshape(-1, size) * window).reshape(-1, average, size)

    def fused() -> Any:
        return mean_power(spectra(), axis=1)

    def plain() -> Any:
        return (abs(spectra()) ** 2).mean(axis=1)

    peer = min(fused, plain, key=bench.seconds)
    row = bench.against(
        "spectrometer 4096, from cf32",
        ops.spectrometer(size, average, device=bench.device),
        x,
        "CuPy",
        peer,
        4,
    )
    yield row
    seconds, result = bench.time_op(
        ops.spectrometer(size, average, dtype="ci8", device=bench.device), packed
    )
    yield rate_row(
        "spectrometer 4096, from ci8",
        len(x),
        seconds,
        agrees(result, peer()),
        "from cf32",
        len(x) / row.value / 1e9,
        1,
    )


def _channelizer(bench: Bench, channels: int, decimation: int, least_ratio: float) -> Row:
    xp, taps = bench.xp, low_pass(8 * channels, 0.5 / channels)
    x, on_gpu = bench.noise(bench.samples // channels * channels), xp.asarray(taps)
    sizes = f"constexpr int M = {channels}, D = {decimation}, L = {len(taps)};"
    fold = xp.ElementwiseKernel(
        "raw complex64 x, raw float32 h", "complex64 u", sizes + _FOLD, f"fold_{channels}"
    )
    folded = xp.empty((len(x) // decimation, channels), "c8")
    op = ops.channelizer(channels, taps, decimation, device=bench.device)
    work = f"channelizer {channels}" + (", oversampled twice" if decimation < channels else "")
    return bench.against(
        work,
        op,
        x,
        "a CuPy kernel + cuFFT",
        lambda: xp.fft.fft(fold(x, on_gpu, folded)),
        least_ratio,
    )


def _synthesizer(bench: Bench) -> Row:
    x = bench.noise(bench.samples // 2)
    op = ops.synthesizer(64, None, 32, device=bench.device)
    channels = ops.channelizer(64, None, 32, device=bench.device)(x)
    seconds, result = bench.time_op(op, channels)
    correct = agrees(result[op.delay() :], x[: -op.delay()], 1e-3)
    return rate_row(
        "synthesizer 64, oversampled twice",
        len(x),
        seconds,
        correct,
        "copy",
        bench.copy_seconds(channels.nbytes + x.nbytes),
    )


def _correlator(bench: Bench) -> Row:
    a, b = bench.noise(2, bench.samples // (1 << 19), 256, 1024)

    correlate = bench.xp.ElementwiseKernel(
        "raw complex64 a, raw complex64 b", "raw complex64 means", _CORRELATE, "correlate"
    )
    means = bench.xp.empty((len(a), 3, 1024), "c8")

    def peer() -> Any:
        correlate(a, b, means, size=len(a) * 1024)
        return means

    seconds, result = bench.time_op(
        ops.correlator(2, 1024, 256, device=bench.device), a.ravel(), b.ravel()
    )
    return rate_row(
        "correlator, 2 inputs, 1024 channels",
        a.size,
        seconds,
        agrees(result, peer()),
        "CuPy",
        bench.seconds(peer),
    )


def _filters(bench: Bench) -> Iterator[Row]:
    xp, device, signal = bench.xp, bench.device, importlib.import_module("cupyx.scipy.signal")
    x, taps = bench.noise(bench.samples), low_pass(127, 1 / 16)
    h, n = xp.asarray(taps), len(x)
    yield bench.against(
        "FIR, 127 taps",
        ops.fir_filter_ccf(1, taps, device=device),
        x,
        "CuPy oaconvolve",
        lambda: signal.oaconvolve(x, h)[:n],
        2,
    )
    yield bench.against(
        "FIR, 127 taps, decimating by 8",
        ops.fir_filter_ccf(8, taps, device=device),
        x,
        "CuPy upfirdn",
        lambda: signal.upfirdn(h, x, 1, 8)[: n // 8],
        2,
    )
    mixer = xp.exp(-0.25j * np.pi * ((xp.arange(n) + 63) % 8)).astype("c8")
    yield bench.against(
        "translating FIR, 127 taps, decimating by 8",
        ops.freq_xlating_fir_filter_ccf(8, taps, 1, 8, device=device),
        x,
        "CuPy upfirdn",
        lambda: signal.upfirdn(h, x * mixer, 1, 8)[: n // 8],
        None,
    )
    h = h[:123]
    yield bench.against(
        "resampler 3/4, 123 taps",
        ops.rational_resampler_ccf(3, 4, taps[:123], device=device),
        x,
        "CuPy upfirdn",
        lambda: signal.upfirdn(h, x, 3, 4)[30 : n // 4 * 3],
        None,
    )


def _tuner_bank(bench: Bench, channels: int, length: int, decimation: int, limit: float) -> Row:
    x, taps = bench.noise(bench.samples // decimation * decimation), low_pass(length, 1 / length)
    frequencies = np.linspace(-0.45, 0.45, channels)
    op = ops.tuner_bank(decimation, taps, frequencies, 1, device=bench.device)
    seconds, result = bench.time_op(op, x)
    single = ops.freq_xlating_fir_filter_ccf(decimation, taps, 0.45, 1, device=bench.device)
    single_seconds, last = bench.time_op(single, x)
    return rate_row(
        f"tuner_bank, {channels} channels, {length} taps by {decimation}",
        len(x),
        seconds,
        agrees(result[:, -1], last),
        "a translating FIR each",
        channels * single_seconds,
        limit=limit,
    )


def rows(bench: Bench) -> Iterator[Row]:
    yield from _spectrometer(bench)
    for channels in 8, 16, 32, 64, 128, 256, 512, 1024:
        yield _channelizer(bench, channels, channels, 1.5)
    yield _channelizer(bench, 200, 100, 1)
    yield _synthesizer(bench)
    yield _correlator(bench)
    yield from _filters(bench)
    yield _tuner_bank(bench, 32, 2401, 200, 25)
    yield _tuner_bank(bench, 256, 4801, 400, 12)
