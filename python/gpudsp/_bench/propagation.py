"""The split step and the fibre. The peers merge half steps too, and take one FFT pair a step."""

import functools
import importlib
import importlib.util
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import ops
from .._samples import Array
from .harness import Bench, Row, agrees


def _steps(xp: Any, arrays: list[Any], steps: int) -> Any:
    """With CuPy or PyTorch as `xp`."""
    field, half, whole, potential = arrays
    norm = xp.linalg.norm(field.ravel())
    spectrum = xp.fft.fftn(field) * half
    for step in range(steps):
        field = xp.fft.ifftn(spectrum)
        field *= potential
        spectrum = xp.fft.fftn(field)
        spectrum *= whole if step < steps - 1 else half
        flat = spectrum.ravel()
        spectrum *= norm * (len(flat) / xp.vdot(flat, flat).real) ** 0.5
    return xp.fft.ifftn(spectrum)


def _outer(parts: list[Array]) -> Array:
    return functools.reduce(np.add.outer, parts)


def _split_step(
    bench: Bench, shape: tuple[int, ...], steps: int, least_ratio: float
) -> Iterator[Row]:
    # Not separable, so that the whole potential is read each step.
    potential = np.exp(-0.01 * np.sqrt(_outer([np.linspace(-8, 8, n) ** 2 for n in shape])))
    half = np.exp(-0.01 * _outer([np.fft.fftfreq(n, 1 / 8) ** 2 for n in shape]))
    field = bench.noise(*shape, dtype="c16")
    seconds, result = bench.time_op(
        ops.split_step(shape, half, potential, steps, 0, True, device=bench.device), field
    )
    arrays = [field, *map(bench.xp.asarray, (half, half**2, potential))]
    correct = agrees(result, _steps(bench.xp, arrays, steps), 1e-10)
    peers = {"CuPy": functools.partial(_steps, bench.xp, arrays, steps)}
    if importlib.util.find_spec("torch"):
        torch = importlib.import_module("torch")
        peers["PyTorch"] = functools.partial(
            _steps, torch, [torch.from_dlpack(x) for x in arrays], steps
        )
    for name, peer in peers.items():
        yield Row(
            f"split step {' x '.join(map(str, shape))}, cf64",
            1e3 * seconds / steps,
            "ms",
            correct,
            name,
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


def rows(bench: Bench) -> Iterator[Row]:
    side = 32 if bench.quick else 256
    yield from _split_step(bench, (side, side, side), 40, 2)
    yield from _split_step(bench, (side // 2, side, side), 40, 1.4)
    yield from _split_step(bench, (512, 512), 200, 3)
    yield _fibre(bench)
