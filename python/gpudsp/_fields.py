"""Ground states and real-time evolution under i dψ/dt = (-∇²/2 + V + g |ψ|²) ψ."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._field_solver import Energies, FieldSolver, Spacing
from ._samples import Array

Progress = Callable[[int, float], bool | None]

_HISTORY = np.dtype([("step", "i8"), ("time", "f8"), ("energy", "f8"), ("norm", "f8")])
_FIRST_STEP = 0.3  # times 1 / energy; the non-linear term is stable up to about 0.6
_REAL_TIME_STEP = 0.02
_STEPS_PER_ROUND = 20
_MOST_STEPS_PER_ROUND = 2000


@dataclass(frozen=True)
class Solution:
    """Energies are per unit of norm."""

    field: Array
    energy: float
    chemical_potential: float
    history: Array
    """Records of "step", "time", "energy" and "norm"."""
    converged: bool
    """False if the run was stopped, or ran out of steps."""


class _Run:
    def __init__(self, solver: FieldSolver, progress: Progress | None) -> None:
        self.solver, self._progress = solver, progress
        self.stopped = False
        self._time = 0.0
        self._history: list[tuple[int, float, float, float]] = []
        self.latest = self._record()

    def advance(self, dt: float, steps: int) -> None:
        self._time += dt * self.solver.advance(dt, steps, self._cancelled)
        self.latest = self._record()

    def solution(self, converged: bool) -> Solution:
        energies, history = self.latest, np.array(self._history, _HISTORY)
        return Solution(
            self.solver.field(), energies.total, energies.chemical_potential, history, converged
        )

    def _record(self) -> Energies:
        energies = self.solver.measure()
        self._history.append((self.solver.steps, self._time, energies.total, energies.norm))
        return energies

    def _cancelled(self) -> bool:
        if self._progress and self._progress(self.solver.steps, self.latest.total):
            self.stopped = True
        return self.stopped


def _require_positive(**arguments: float | None) -> None:
    for name, value in arguments.items():
        if value is not None and not 0 < value < math.inf:
            raise ValueError(f"{name} is {value}; it must be finite and above 0")


def _first_guess(potential: Array, cell: float, interaction: float) -> Array:
    """Positive everywhere, so that it overlaps the ground state, and largest where V is low."""
    height = np.subtract(potential, potential.min(), dtype=float)
    sample = np.sort(height.ravel()[:: height.size // 65536 | 1])
    # It must cover the cloud that repulsion spreads, or the tails' ringing would grow to fill it.
    filling = np.arange(1, len(sample) + 1) * sample - sample.cumsum()
    cloud = np.interp(interaction, filling * cell * height.size / len(sample), sample)
    height /= -(max(np.quantile(sample, 0.02), cloud * (interaction > 0)) or sample[-1] or 1)
    return np.asarray(np.exp(height, out=height))


def _relax(
    run: _Run, dt: float, may_shorten: bool, tolerance: float, max_steps: int
) -> float | None:
    """Steps until what the energy has yet to lose is within `tolerance`; returns the last dt."""
    change = math.nan
    while run.solver.steps < max_steps and not run.stopped:
        before, scale = run.latest.total, run.solver.scale_of(run.latest)
        natural = _FIRST_STEP / scale
        step = min(dt, natural) if may_shorten else dt
        steps = min(round(_STEPS_PER_ROUND * max(1, natural / step)), _MOST_STEPS_PER_ROUND)
        wanted = min(steps, max_steps - run.solver.steps)
        run.solver.forget_edges()
        run.advance(step, wanted)
        earlier, change = change, abs(run.latest.total - before)
        if may_shorten and run.latest.total - before > 0.01 * scale:
            dt, change = step / 2, math.nan  # the step is too long for a steep wall
        # The changes fall geometrically, so their ratio tells how much is still to come.
        to_come = change * earlier / (earlier - change) if change < earlier else 1e3 * change
        if to_come <= tolerance * scale and not math.isnan(earlier) and wanted == steps:
            return None if run.stopped else step
    return None


def _relax_ever_finer(run: _Run, tolerance: float, max_steps: int) -> bool:
    """Halves the time step until that no longer moves the energy."""
    dt, coarser = _relax(run, math.inf, True, tolerance, max_steps), math.inf
    while dt and abs(run.latest.total - coarser) > tolerance * run.solver.scale_of(run.latest):
        coarser = run.latest.total
        dt = _relax(run, dt / 2, True, tolerance, max_steps)
    return dt is not None


def ground_state(
    potential: ArrayLike,
    spacing: Spacing,
    *,
    interaction: float = 0.0,
    start: ArrayLike | None = None,
    tolerance: float = 1e-6,
    dt: float | None = None,
    max_steps: int = 200_000,
    progress: Progress | None = None,
    dtype: str = "cf64",
    device: str | None = None,
) -> Solution:
    """The lowest state of -∇²/2 + V + g |ψ|² with ∫|ψ|² = 1, by stepping in imaginary time.

    `potential` is V on a periodic grid of one to three axes, `spacing` its step on each axis or on
    all, and `interaction` is g. The run ends when the energy has settled to `tolerance`, relative
    to its height over the lowest V. The time step shrinks as far as that needs, unless `dt` fixes
    it. `progress(steps, energy)` is called several times a second, and may return True to stop.

    Raises ArithmeticError if the field diverges, and warns if it does not converge.
    """
    _require_positive(tolerance=tolerance, dt=dt, max_steps=max_steps)
    max_steps = math.ceil(max_steps)
    values = np.asarray(potential)
    solver = FieldSolver(values.shape, spacing, interaction, True, dtype, device)
    solver.set_potential(values)
    cell = math.prod(solver.spacing)
    solver.set_field(
        "start", _first_guess(values, cell, interaction) if start is None else start, normalise=True
    )
    run = _Run(solver, progress)
    if dt is None:
        converged = _relax_ever_finer(run, tolerance, max_steps)
    else:
        converged = _relax(run, dt, False, tolerance, max_steps) is not None
        if dt * solver.scale_of(run.latest) > 2 * _FIRST_STEP:
            warnings.warn(
                f"dt, {dt:g}, is long for this state, so the energy is too high; leave it out",
                stacklevel=2,
            )
    if not converged and not run.stopped:
        warnings.warn(f"the energy did not converge within {max_steps} steps", stacklevel=2)
    solver.warn_of_edges()
    return run.solution(converged)


def evolve(
    field: ArrayLike,
    potential: ArrayLike,
    spacing: Spacing,
    duration: float,
    *,
    interaction: float = 0.0,
    steps: int | None = None,
    records: int = 20,
    progress: Progress | None = None,
    dtype: str = "cf64",
    device: str | None = None,
) -> Solution:
    """`field` after `duration` of real time, which may be negative; the rest is as ground_state.

    By default a step is a fiftieth of 1 / the state's energy. The history has `records` entries
    after the first; a drift of its energy means that more `steps` are needed.
    """
    _require_positive(steps=steps, records=records)
    if not math.isfinite(duration):
        raise ValueError(f"duration is {duration}; it must be finite")
    solver = FieldSolver(np.shape(field), spacing, interaction, False, dtype, device)
    solver.set_potential(potential)
    solver.set_field("field", field, normalise=False)
    run = _Run(solver, progress)
    first, scale = run.latest.total, solver.scale_of(run.latest)
    total = math.ceil(abs(duration) * scale / _REAL_TIME_STEP if steps is None else steps)
    parts = min(math.ceil(records), total) if duration else 0
    for part in range(1, parts + 1):
        if not run.stopped:
            run.advance(duration / total, total * part // parts - solver.steps)
    if abs(run.latest.total - first) > 0.01 * scale:
        warnings.warn(
            f"the energy went from {first:.6g} to {run.latest.total:.6g}; use more steps",
            stacklevel=2,
        )
    solver.warn_of_edges()
    return run.solution(not run.stopped)
