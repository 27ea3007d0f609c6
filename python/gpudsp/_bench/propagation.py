"""The split step and the fibre. The peers merge half steps too, and take one FFT pair a step."""

import functools
import importlib
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .. import ops
from .._fields.propagate import WarningFibre
from .._samples import Array
from .harness import Bench, Row, agrees

_MULTIPLY_AND_SUM = """
#include <cupy/complex.cuh>
extern "C" __global__
void multiply_and_sum(complex<double>* x, const double* factor, double* sum, int size)
{
    double own = 0;
    #pragma unroll 4
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x)
        own += norm(x[i] *= factor[i]);
    for (int distance = 16; distance > 0; distance /= 2)
        own += __shfl_xor_sync(~0u, own, distance);
    if (threadIdx.x % 32 == 0)
        atomicAdd(sum, own);
}
"""


def _cupy_steps(xp: Any, arrays: list[Any], steps: int) -> Callable[[], Any]:
    """The norm is summed with the kinetic factor, and restored with the potential."""
    field, half, whole, potential = arrays
    fft = importlib.import_module("cupyx.scipy.fft")
    multiply_and_sum = xp.RawKernel(_MULTIPLY_AND_SUM, "multiply_and_sum")
    rescale = xp.ElementwiseKernel(
        "float64 factor, raw float64 sums, int32 step",
        "complex128 x",
        "x *= factor * sqrt(sums[0] / sums[step]) / _ind.size()",
        "rescale",
    )
    launch = (min(field.size // 1024, 2048),), (256,)

    def peer() -> Any:
        sums, x = xp.zeros(steps + 1), fft.fftn(field)
        sums[0] = xp.vdot(x, x).real
        x *= half
        for step in range(steps):
            x = rescale(potential, sums, step, fft.ifftn(x, norm="forward", overwrite_x=True))
            x = fft.fftn(x, overwrite_x=True)
            factor = whole if step < steps - 1 else half
            multiply_and_sum(*launch, (x, factor, sums[step + 1 :], np.int32(x.size)))
        return rescale(1.0, sums, steps, fft.ifftn(x, norm="forward", overwrite_x=True))

    return peer


def _outer(parts: list[Array]) -> Array:
    return functools.reduce(np.add.outer, parts)


def _split_step(bench: Bench, shape: tuple[int, ...], steps: int, least_ratio: float) -> Row:
    # Not separable, so that the whole potential is read each step.
    potential = np.exp(-0.01 * np.sqrt(_outer([np.linspace(-8, 8, n) ** 2 for n in shape])))
    half = np.exp(-0.01 * _outer([np.fft.fftfreq(n, 1 / 8) ** 2 for n in shape]))
    field = bench.noise(*shape, dtype="c16")
    seconds, result = bench.time_op(
        ops.split_step(shape, half, potential, steps, 0, True, device=bench.device), field
    )
    arrays = [field, *map(bench.xp.asarray, (half, half**2, potential))]
    peer = _cupy_steps(bench.xp, arrays, steps)
    return Row(
        f"split step {' x '.join(map(str, shape))}, cf64",
        1e3 * seconds / steps,
        "ms",
        agrees(result, peer(), 1e-10),
        "CuPy",
        1e3 * bench.seconds(peer) / steps,
        least_ratio,
    )


def _fibre(bench: Bench) -> Row:
    xp, size, steps = bench.xp, 1 << 20, 8 if bench.quick else 800
    rate, beta2, gamma, dz = 64e9, -21.0, 1.3, 0.1
    signal = 0.02 * bench.noise(size, dtype="c16")
    half = xp.exp(0.25j * beta2 * 1e-24 * dz * (2 * np.pi * rate * xp.fft.fftfreq(size)) ** 2)
    whole = half * half / size
    kerr = xp.ElementwiseKernel(
        "complex128 a",
        "complex128 b",
        f"double s, c; sincos({gamma * dz} * norm(a), &s, &c); b = a * complex<double>(c, s)",
        "kerr",
    )

    def peer() -> Any:
        spectrum = xp.fft.fft(signal) * half / size
        for step in range(steps):
            spectrum = xp.fft.fft(kerr(xp.fft.ifft(spectrum, norm="forward")))
            spectrum *= whole if step < steps - 1 else half
        return xp.fft.ifft(spectrum)

    op = ops.fibre(
        rate,
        steps * dz,
        0,
        beta2=beta2,
        gamma=gamma,
        step_km=dz,
        frame=size,
        periodic=True,
        dtype="cf64",
        device=bench.device,
    )
    seconds, result = bench.time_op(op, signal)
    return Row(
        f"fibre, 2^20 samples, {steps} steps, cf64",
        1e3 * seconds,
        "ms",
        agrees(result, peer(), 1e-9),
        "CuPy",
        1e3 * bench.seconds(peer),
        2,
    )


def _channels(bench: Bench, size: int, rate: float, count: int, watts: float) -> Any:
    """Two polarisations of Gaussian data, in channels of 32 GHz on a 37.5 GHz grid."""
    xp = bench.xp
    place = xp.fft.fftfreq(size, 37.5e9 / rate)
    inside = (abs(place) < count / 2) & (abs(place - xp.rint(place)) < 16 / 37.5)
    field = xp.fft.ifft(inside * bench.noise(2, size, dtype="c16"))
    return field * (watts * size / (abs(field) ** 2).sum()) ** 0.5


def _fibre_at_its_tolerance(
    bench: Bench, work: str, field: Any, rate: float, span_km: float, spans: int
) -> Row:
    """Against the fewest equal steps that meet it. The time to choose steps counts."""

    def made(**more: Any) -> ops.Op:
        return WarningFibre(
            rate,
            spans * span_km,
            span_km=span_km,
            polarisations=2,
            frame=field.shape[1],
            periodic=True,
            dtype="cf64",
            device=bench.device,
            **more,
        )

    def afresh(op: ops.Op) -> Any:
        op.reset()
        return bench.xp.stack(op(*field))

    def error(op: ops.Op) -> float:
        return float(bench.xp.linalg.norm(afresh(op) - exact) / bench.xp.linalg.norm(exact))

    exact, chosen = afresh(made(tolerance=3e-5)), made()
    reached = error(chosen)
    too_few, enough = 0, 4 * chosen.steps() // spans
    while enough - too_few > 1 + enough // 32:
        middle = (too_few + enough) // 2
        if error(made(step_km=span_km / middle)) <= 1e-3:
            enough = middle
        else:
            too_few = middle
    fixed = made(step_km=span_km / enough)
    return Row(
        f"fibre to an error of 0.001, {work}",
        1e3 * bench.seconds(lambda: afresh(chosen)),
        "ms",
        reached <= 1e-3,
        "the best fixed step",
        1e3 * bench.seconds(lambda: afresh(fixed)),
        0.67,
    )


def _fibres_at_their_tolerance(bench: Bench) -> Iterator[Row]:
    size, channels, spans = (
        (1 << 11, 3, 2) if bench.quick or not bench.on_gpu else (1 << 18, 11, 14)
    )
    for count, rate, span_km, length in (channels, 64e9 * channels, 50, spans), (1, 128e9, 80, 1):
        field = _channels(bench, size, rate, count, 1e-3 * max(count, 4))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of the long steps that the search tries
            row = _fibre_at_its_tolerance(
                bench, f"{count} x 32 GBd, {length} x {span_km} km", field, rate, span_km, length
            )
        yield row


def rows(bench: Bench) -> Iterator[Row]:
    side = 32 if bench.quick else 256
    yield _split_step(bench, (side, side, side), 40, 2)
    yield _split_step(bench, (side // 2, side, side), 40, 1.4)
    yield _split_step(bench, (512, 512), 200, 3)
    yield _fibre(bench)
    yield from _fibres_at_their_tolerance(bench)
