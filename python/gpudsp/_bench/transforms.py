"""FFTs, transposes, twiddles and element-wise blocks."""

import importlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .. import ops
from .harness import Bench, Row


def bare_cufft(bench: Bench, rows: Any) -> Callable[[], Any]:
    cufft = importlib.import_module("cupy.cuda.cufft")
    kind = cufft.CUFFT_C2C if rows.dtype == "c8" else cufft.CUFFT_Z2Z
    plan, out = cufft.Plan1d(rows.shape[1], kind, len(rows)), bench.xp.empty_like(rows)

    def transform() -> Any:
        plan.fft(rows, out, cufft.CUFFT_FORWARD)
        return out

    return transform


def _fft(bench: Bench, size: int) -> Row:
    x, op = bench.noise(bench.samples // size, size), ops.fft(size, device=bench.device)
    return bench.against(f"FFT {size}", op, x, "cuFFT", bare_cufft(bench, x), 0.97)


def _windowed_fft(bench: Bench, size: int) -> Row:
    xp, window = bench.xp, np.hanning(size).astype("f4")
    x = bench.noise(bench.samples // size, size)
    # The shift is a change of sign in every other weight.
    weights, weighted = xp.asarray(window * (-1) ** np.arange(size), "f4"), xp.empty_like(x)
    op, transform = (
        ops.fft_vcc(size, True, window, True, device=bench.device),
        bare_cufft(bench, weighted),
    )

    def peer() -> Any:
        xp.multiply(x, weights, out=weighted)
        return transform()

    return bench.against(f"window + FFT + shift {size}", op, x, "CuPy", peer, 1.6)


def _transpose(bench: Bench, rows: int, cols: int) -> Row:
    x = bench.noise(bench.samples // (rows * cols), rows, cols)
    work, op = f"transpose {rows} x {cols}", ops.transpose(rows, cols, device=bench.device)

    def peer() -> Any:
        return bench.xp.ascontiguousarray(x.transpose(0, 2, 1))

    if rows == cols:
        return bench.against_copy(work, op, [x], peer(), 0.92)
    return bench.against(work, op, x, "CuPy", peer, 1)


def _twiddle(bench: Bench, channels: int, frame: int, dtype: str, given: bool = False) -> Row:
    numpy_type = "c8" if dtype == "cf32" else "c16"
    x = bench.noise(bench.samples // (channels * frame), channels, frame, dtype=numpy_type)
    matrix = np.fft.fft(np.eye(channels))
    on_gpu = bench.xp.asarray(matrix, numpy_type)
    op = ops.twiddle(channels, frame, matrix if given else None, dtype, device=bench.device)
    work = f"twiddle {channels} x {channels}, frame {frame}, {dtype}" + (
        ", any matrix" if given else ""
    )
    if given:
        return bench.against(work, op, x, "cuBLAS", lambda: x[:, :, 0] @ on_gpu.T, 1)
    if frame == 1:
        return bench.against(work, op, x, "cuFFT", bare_cufft(bench, x[:, :, 0]), 0.92)
    return bench.against_copy(work, op, [x], bench.xp.fft.fft(x, axis=1), 0.92)


def _elementwise(bench: Bench) -> Iterator[Row]:
    xp, device = bench.xp, bench.device
    a, b = bench.noise(bench.samples), bench.noise(bench.samples)
    power, packed = abs(a) ** 2, (32 * a.view("f4")).astype("i1").reshape(-1, 2)
    error = (abs(a - b) ** 2).reshape(-1, 1 << 20).sum(axis=1, dtype="f8")
    yield bench.against_copy(
        "squared error", ops.squared_error(1 << 20, "sum", device=device), [a, b], error, 0.92
    )
    for op, inputs, expected in (
        (ops.add_cc(device=device), [a, b], a + b),
        (ops.sub_cc(device=device), [a, b], a - b),
        (ops.multiply_cc(device=device), [a, b], a * b),
        (ops.multiply_conjugate_cc(device=device), [a, b], a * b.conj()),
        (ops.multiply_const_cc(2j, device=device), [a], 2j * a),
        (ops.complex_to_mag_squared(device=device), [a], power),
        (ops.nlog10_ff(10, device=device), [power], 10 * xp.log10(power)),
        (ops.convert("ci8", device=device), [packed], (packed / 128).view("c16")),
    ):
        yield bench.against_copy(op.name(), op, inputs, expected, 0.85)
    # Small steps, so that rounding cannot wrap a phase the other way.
    steps = a.real / 4
    carrier = xp.exp(1j * xp.cumsum(steps, dtype="f8")).astype("c8")
    steps[0] = 0
    yield bench.against_copy(
        "quadrature_demod_cf", ops.quadrature_demod_cf(1, device=device), [carrier], steps, 0.85
    )


def rows(bench: Bench) -> Iterator[Row]:
    for size in 1024, 4096, 1 << 20:
        yield _fft(bench, size)
    for size in 256, 1024, 4096:
        yield _windowed_fft(bench, size)
    for shape in (512, 512), (1024, 1024), (8, 65536), (411, 301):
        yield _transpose(bench, *shape)
    for dtype in "cf32", "cf64":
        for frame in 1, 4096:
            yield _twiddle(bench, 8, frame, dtype)
    yield _twiddle(bench, 64, 1, "cf32")
    yield _twiddle(bench, 64, 1, "cf32", given=True)
    yield from _elementwise(bench)
