"""The ways down to a ground state: conjugate gradients, and steps in imaginary time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .solver import Measures, Run
from .starts import Start

LONGEST_STEP = 0.6  # times 1 / energy; past it, the non-linear term is unstable
_STEPS_PER_ROUND, _MOST_STEPS_PER_ROUND = 20, 2000
_TRIAL_TOLERANCE, _MOST_TRIAL_STEPS = 1e-3, 500
_FALL_BETWEEN_REFRESHES = 1e-4


class Report(NamedTuple):
    energy: float
    residual: float
    scale: float
    chemical_potentials: list[float]
    is_stuck: bool


def _checked(values: tuple[float, float, float, list[float], bool]) -> Report:
    report = Report(*values)
    if not math.isfinite(report.energy + report.residual):
        raise ArithmeticError("the field diverged: its energy is beyond the range of numbers")
    return report


def begin(run: Run, norms: Sequence[float]) -> Report:
    run.solver.native.normalise(norms)
    return _checked(run.solver.native.begin_descent())


def _descend(
    run: Run, norms: Sequence[float], tolerance: float, last_step: int
) -> tuple[Report, bool]:
    """Returns where it ended, and whether that is a minimum."""
    solver = run.solver
    report = fresh = begin(run, norms)
    run.record(report.energy, sum(norms))
    was_stuck = False
    while True:
        # Rounding limits the sums, and puts noise in the field that its short waves magnify.
        least = max(16 * solver.rounding, 1e-12) * report.scale
        wanted = max(tolerance * min(1, report.scale), least)
        noise = max(wanted, 4 * solver.rounding * solver.top_kinetic)
        ended = run.steps >= last_step or run.cancelled()
        settled = report.residual <= wanted or report.is_stuck
        drifted = (
            fresh.residual > noise and report.residual < _FALL_BETWEEN_REFRESHES * fresh.residual
        )
        if ended or settled or drifted:
            hopeless, was_stuck = report.is_stuck and was_stuck, report.is_stuck
            report = fresh = _checked(solver.native.refresh_descent())
            converged = settled and report.residual <= noise
            if converged or ended or hopeless:
                return report, converged and not run.stopped
        report = _checked(solver.native.descend())
        run.steps += 1
        run.record(report.energy, sum(norms))


def lowest_from(
    run: Run, starts: Sequence[Start], norms: Sequence[float], tolerance: float, max_steps: int
) -> tuple[Report, bool]:
    """Takes each start some way down, and the lowest of them to the end."""
    if len(starts) == 1:
        starts[0]()
    else:
        lowest, allowed = math.inf, min(_MOST_TRIAL_STEPS, max_steps // (2 * len(starts)))
        for start in starts:
            start()
            trial, _ = _descend(run, norms, max(tolerance, _TRIAL_TOLERANCE), run.steps + allowed)
            if trial.energy < lowest:
                lowest = trial.energy
                run.solver.native.keep()
            if run.stopped:
                break
        run.solver.native.swap_with_kept()
    return _descend(run, norms, tolerance, max_steps)


def relax(run: Run, dt: float, tolerance: float, max_steps: int) -> bool:
    """Steps in imaginary time until what the energy has yet to lose is within `tolerance`."""
    latest, change = run.measure(), math.nan
    while run.steps < max_steps and not run.stopped:
        before = latest
        shortness = max(1, LONGEST_STEP / 2 / (before.scale * dt))
        steps = round(min(_STEPS_PER_ROUND * shortness, _MOST_STEPS_PER_ROUND))
        wanted = min(steps, max_steps - run.steps)
        latest = run.advance(dt, wanted)
        earlier, change = change, abs(latest.energy - before.energy)
        # The changes fall geometrically, so their ratio tells how much is still to come.
        to_come = change * earlier / (earlier - change) if change < earlier else 1e3 * change
        if to_come <= tolerance * before.scale and not math.isnan(earlier) and wanted == steps:
            return not run.stopped
    return False


def has_collapsed(measures: Measures, top_kinetic: float) -> bool:
    """Whether attraction holds the state together at the size of a grid cell."""
    return -2 * measures.interaction > measures.kinetic > top_kinetic / 20
