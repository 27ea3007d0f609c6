"""Beams bin by bin, correlators of many inputs, and taps for each lane."""

import importlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .. import ops
from .harness import Bench, Row, agrees, rate_row

_BINS = 1024
_BEAMS = """
    const int place = i % 1024;
    const long long item = i / 1024;
    complex<float> sums[4] = {};
    for (int channel = 0; channel < 16; channel++) {
        const complex<float> sample = x[(item * 16 + channel) * 1024 + place];
        for (int beam = 0; beam < 4; beam++)
            sums[beam] += weights[(beam * 16 + channel) * 1024 + place] * sample;
    }
    for (int beam = 0; beam < 4; beam++)
        beams[(item * 4 + beam) * 1024 + place] = sums[beam];
"""


def _forms_of_beams(bench: Bench, x: Any, matrices: Any) -> dict[str, Callable[[], Any]]:
    xp = bench.xp
    by_row = xp.ascontiguousarray(matrices.transpose(1, 2, 0))

    def by_kernel() -> Any:
        beams = xp.empty((len(x), 4, _BINS), "c8")
        kernel(x, by_row, beams, size=len(x) * _BINS)
        return beams

    forms = {
        "einsum": lambda: xp.einsum("fbc,tcf->tbf", matrices, x),
        "matmul": lambda: xp.ascontiguousarray(
            (matrices @ x.transpose(2, 1, 0)).transpose(2, 1, 0)
        ),
    }
    if not bench.on_gpu:
        return forms
    kernel = xp.ElementwiseKernel(
        "raw complex64 x, raw complex64 weights", "raw complex64 beams", _BEAMS, "beams"
    )
    return {**forms, "kernel": by_kernel}


def _beams(bench: Bench) -> Iterator[Row]:
    x, matrices = bench.noise(bench.samples // (16 * _BINS), 16, _BINS), bench.noise(_BINS, 4, 16)
    op, work = (
        ops.twiddle(16, _BINS, matrices, device=bench.device),
        "16 antennas to 4 beams, 1024 bins",
    )
    forms = _forms_of_beams(bench, x, matrices)
    best = min(forms, key=lambda name: bench.seconds(forms[name]))
    yield bench.against_copy(work, op, [x], forms["einsum"](), 0.8)
    yield bench.against(f"{work}, beside CuPy", op, x, f"CuPy's {best}", forms[best], 1)


def _by_cublas(xp: Any, x: Any) -> None:
    """CuPy's matmul would also copy the conjugate, which cuBLAS can take as it reads."""
    cublas = importlib.import_module("cupy_backends.cuda.libs.cublas")
    inputs, windows, average, channels = x.shape
    by_channel = xp.ascontiguousarray(x.transpose(1, 3, 0, 2))
    products, scales = xp.empty((windows, channels, inputs, inputs), "c8"), np.array([1, 0], "c8")
    samples = by_channel.data.ptr, average, inputs * average
    cublas.cgemmStridedBatched(
        xp.cuda.device.get_cublas_handle(),
        *(cublas.CUBLAS_OP_C, cublas.CUBLAS_OP_N, inputs, inputs, average),
        *(scales.ctypes.data, *samples, *samples, scales[1:].ctypes.data),
        *(products.data.ptr, inputs, inputs * inputs, windows * channels),
    )


def _correlator(bench: Bench, inputs: int) -> Row:
    xp, average = bench.xp, min(1024, bench.samples // (inputs * _BINS))
    windows = bench.samples // (inputs * _BINS * average)
    x = bench.noise(inputs, windows, average, _BINS)

    def product(samples: Any) -> Any:
        by_channel = xp.ascontiguousarray(samples.transpose(1, 3, 0, 2))
        return by_channel @ by_channel.conj().swapaxes(2, 3)

    op = ops.correlator(inputs, _BINS, average, device=bench.device)
    seconds, result = bench.time_op(op, *x.reshape(inputs, -1, _BINS))
    first, second = (xp.asarray(each) for each in np.triu_indices(inputs))
    exact = product(x[..., :32].astype("c16"))[..., first, second].swapaxes(1, 2) / average
    return rate_row(
        f"correlator, {inputs} inputs, 1024 channels",
        x.size,
        seconds,
        agrees(result[..., :32], exact, 2e-6),
        "transpose and cuBLAS",
        bench.seconds(lambda: _by_cublas(xp, x) if bench.on_gpu else product(x)),
        1,
    )


def _lane_taps(bench: Bench, length: int, lanes: int, least_ratio: float | None) -> Row:
    x = bench.noise(bench.samples // lanes, lanes)
    taps, gains = np.hanning(length + 2)[1:-1], np.linspace(1, 2, lanes)
    own, shared = (
        ops.fir_filter_ccf(1, each, lanes, device=bench.device)
        for each in (np.outer(gains, taps), taps)
    )
    (seconds, result), (shared_seconds, alike) = bench.time_op(own, x), bench.time_op(shared, x)
    return rate_row(
        f"FIR, {length} taps for each of {lanes} lanes",
        x.size,
        seconds,
        agrees(result, alike * bench.xp.asarray(gains, "f4")),
        "shared taps",
        shared_seconds,
        least_ratio,
    )


def rows(bench: Bench) -> Iterator[Row]:
    yield from _beams(bench)
    for inputs in 32, 64:
        yield _correlator(bench, inputs)
    for length in 15, 63:
        yield _lane_taps(bench, length, 100, 0.8)
    yield _lane_taps(bench, 255, 100, None)
