"""The states from which ground_state searches."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._samples import Array
from .solver import FieldSolver

Start = Callable[[], None]
"""Puts a state on the device."""

_SAMPLE_POINTS = 1 << 14
_MOST_VORTICES = 2000
_RIPPLE_ON_GUESS, _RIPPLE_ON_GIVEN = 0.1, 0.01


class _Cloud(NamedTuple):
    """A component in the Thomas-Fermi approximation."""

    base: float
    """The lowest potential, with the centrifugal one."""
    filling: float
    """The chemical potential over the base."""
    height: float
    """Over the base, where the guess has fallen to 1/e."""


def _places(solver: FieldSolver, indices: Sequence[Array]) -> Array:
    x, y = ((indices[k] - solver.grid[k] // 2) * solver.spacing[k] for k in (0, 1))
    return np.asarray(x + 1j * y)


def _cloud(solver: FieldSolver, potential: Array, lowest: float, repulsion: float) -> _Cloud:
    points = np.arange(0, potential.size, potential.size // _SAMPLE_POINTS | 1)
    sample = potential.ravel()[points].astype(float)
    if solver.rotation:
        sample -= (
            abs(solver.rotation * _places(solver, np.unravel_index(points, solver.grid))) ** 2 / 2
        )
        lowest = min(lowest, float(sample.min()))
    sample = np.sort(sample - lowest)
    held = np.arange(1, len(sample) + 1) * sample - sample.cumsum()
    volume = math.prod(solver.spacing) * potential.size / len(sample)
    filling = float(np.interp(repulsion, held * volume, sample)) if repulsion > 0 else 0.0
    # It must cover the cloud that repulsion spreads, or the tails' ringing would grow to fill it.
    return _Cloud(
        lowest, filling, float(max(sample[len(sample) // 50], filling) or sample[-1] or 1)
    )


def _lattices(solver: FieldSolver, potential: Array, cloud: _Cloud) -> list[list[complex]]:
    """No vortex, and pieces of the triangular lattice that turns like a rigid body."""
    side = math.sqrt(2 * math.pi / (3**0.5 * abs(solver.rotation)))
    second = complex(0.5, 3**0.5 / 2)
    floor = potential.min(axis=2) if potential.ndim == 3 else potential
    reach = max(n * step for n, step in zip(floor.shape, solver.spacing, strict=False)) / side
    whole = np.arange(-(count := math.ceil(min(reach, _MOST_VORTICES**0.5))), count + 1)
    lattices: list[list[complex]] = [[]]
    for fewest, centre in enumerate([0, 0.5, (1 + second) / 3], 1):
        sites = side * (whole[:, None] + second * whole - centre).ravel()
        sites = sites[np.argsort(abs(sites), kind="stable")]
        cells = [
            np.rint(np.clip(along / step + n // 2, -1, n)).astype(int)
            for along, step, n in zip(
                (sites.real, sites.imag), solver.spacing, floor.shape, strict=False
            )
        ]
        padded = np.pad(floor.astype(float), (0, 1), constant_values=np.inf)
        heights = padded[cells[0], cells[1]] - abs(solver.rotation * sites) ** 2 / 2 - cloud.base
        for share in 0.45, 0.8:
            chosen = heights < share * cloud.filling
            chosen[:fewest] = True
            if (lattice := sites[chosen][:_MOST_VORTICES].tolist()) not in lattices:
                lattices.append(lattice)
    return lattices


def _perturb(solver: FieldSolver, amplitude: complex, phase: float) -> None:
    """One period across each axis, and weaker short ones, so that no symmetry is left.

    Near phase 0 the first component gains in the middle; near π/2, on one side.
    """
    random, axes = np.random.default_rng(0), len(solver.grid)
    ripples: list[tuple[int, Sequence[int], complex, float]] = []
    for component in range(solver.components):
        own = phase + 2 * math.pi * component / solver.components
        for axis in range(axes):
            periods = [int(axis == k) for k in range(3)]
            ripples.append((component, periods, amplitude, own + random.uniform(0.05, 0.15)))
        for _ in range(3):
            periods = [*random.integers(1, 5, axes).tolist(), 0, 0][:3]
            ripples.append((component, periods, amplitude / 20, random.uniform(0, 2 * math.pi)))
    solver.native.perturb(ripples)


def given_start(solver: FieldSolver, start: ArrayLike) -> Start:
    def put() -> None:
        solver.set_field("start", start)
        _perturb(solver, _RIPPLE_ON_GIVEN * (0.8 + 0.6j), math.pi / 4)

    return put


def guessed_starts(solver: FieldSolver, potential: Array, norms: Sequence[float]) -> list[Start]:
    potentials = np.broadcast_to(potential, (solver.components, *solver.grid))
    repulsions = np.maximum(solver.interaction, 0) @ norms
    clouds = [
        _cloud(solver, *each) for each in zip(potentials, solver.lowest, repulsions, strict=True)
    ]

    def put(vortices: Sequence[complex], phase: float | None) -> None:
        solver.native.guess([c.base for c in clouds], [c.height for c in clouds], vortices)
        if phase is not None:
            _perturb(solver, _RIPPLE_ON_GUESS, phase)

    if solver.components > 1:
        phases: list[float | None] = [0, math.pi / 2]
    elif solver.rotation or solver.interaction[0, 0] < 0:
        phases = [0]
    else:
        phases = [None]  # the energy is convex in the density, so a positive state finds the lowest
    main = int(np.argmax(norms))
    lattices = _lattices(solver, potentials[main], clouds[main]) if solver.rotation else [[]]
    return [functools.partial(put, lattice, phase) for lattice in lattices for phase in phases]
