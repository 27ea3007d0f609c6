"""Ground states, from an array on the host to an array on the host."""

import functools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._fields.api import ground_state
from .._samples import Array
from .harness import Bench, Row

_INTERACTION, _TOLERANCE = 200, 1e-8


def _best_angle(linear: list[float], quartic: list[float]) -> float:
    """For cos p + sin u, whose energy has these coefficients of falling powers of the cosine."""
    # With t = tan(angle), the energy is a ratio of polynomials.
    norm: Any = np.polynomial.Polynomial([1, 0, 1])
    top: Any = np.polynomial.Polynomial(linear) * norm + np.polynomial.Polynomial(quartic)
    slope = top.deriv() * norm - 2 * top * norm.deriv()
    t = 0.0
    for _ in range(8):
        t = min(max(t - slope(t) / abs(slope.deriv()(t)), t / 4), t + 0.25)
    return math.atan(t)


def _cupy_descent(xp: Any, host_potential: Array, step: float) -> tuple[Array, float]:
    """The same method in CuPy's array operations; returns the field and its chemical potential."""
    potential = xp.asarray(host_potential)
    waves = (2 * np.pi * xp.fft.fftfreq(len(potential), step)) ** 2 / 2
    kinetic = waves[:, None, None] + waves[:, None] + waves
    g = _INTERACTION / step**3  # the field below has a unit sum of squares

    def dot(a: Any, b: Any) -> float:
        return float(xp.vdot(a, b).real)

    def linear(field: Any) -> Any:
        return xp.fft.ifftn(kinetic * xp.fft.fftn(field)) + potential * field

    field = xp.exp(-potential / 15).astype("c16")
    field /= dot(field, field) ** 0.5
    applied, direction, last, last_overlap = linear(field), 0, None, 1.0
    for _ in range(1000):
        density = abs(field) ** 2
        own, shared = dot(field, applied), g * dot(density, density)
        residual = applied + (g * density - (own + shared)) * field
        if dot(residual, residual) < _TOLERANCE**2:
            break
        weight = xp.sqrt(1 / (own + shared + potential + g * density))
        eased = weight * xp.fft.ifftn(xp.fft.fftn(weight * residual) / (own + shared + kinetic))
        overlap = dot(residual, eased)
        kept = 0 if last is None else max(0, (overlap - dot(last, eased)) / last_overlap)
        direction, last, last_overlap = kept * direction - eased, residual, overlap
        direction -= dot(field, direction) * field
        unit = direction / dot(direction, direction) ** 0.5
        unit_applied, cross, square = linear(unit), (field.conj() * unit).real, abs(unit) ** 2
        angle = _best_angle(
            [own, 2 * dot(unit, applied), dot(unit, unit_applied)],
            [
                shared / 2,
                2 * g * dot(density, cross),
                g * (dot(density, square) + 2 * dot(cross, cross)),
                2 * g * dot(cross, square),
                g / 2 * dot(square, square),
            ],
        )
        field = math.cos(angle) * field + math.sin(angle) * unit
        applied = math.cos(angle) * applied + math.sin(angle) * unit_applied
    return xp.asnumpy(field / step**1.5), own + shared


def rows(bench: Bench) -> Iterator[Row]:
    side = 64 if bench.quick else 256
    step = 16 / side
    well = ((np.arange(side) - side // 2) * step) ** 2 / 2
    potential = functools.reduce(np.add.outer, [well, 4 * well, 16 * well])
    ours = functools.partial(
        ground_state,
        potential,
        step,
        interaction=_INTERACTION,
        tolerance=_TOLERANCE,
        device=bench.device,
    )
    peer = functools.partial(_cupy_descent, bench.xp, potential, step)
    seconds, found = bench.seconds(ours), ours()
    yield Row(
        f"ground_state at {side}^3, to a residual of {_TOLERANCE:g}",
        seconds,
        "s",
        found.residual <= _TOLERANCE and abs(found.chemical_potential - peer()[1]) < 1e-7,
        "CuPy",
        bench.seconds(peer),
        2.5,
        0.3,
    )
