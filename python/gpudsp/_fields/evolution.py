"""Real time, in steps whose error a second field with other steps measures."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

from .._samples import Array
from .solver import EDGE_SHARE, FieldSolver, Measures, Progress, Run

_FIRST_STEP = 0.02  # times 1 / energy
_FEWEST_STEPS_PER_RECORD = 8
_MOST_REFINEMENT, _ALWAYS_AFFORDABLE_STEPS = 16, 50_000
_MOST_STEPS = 1e13


def _rounding_error(solver: FieldSolver, first: Measures, steps: int, duration: float) -> float:
    """Each step changes the norm a little, and interaction turns that into a growing phase."""
    return steps * solver.rounding * (2 + 3 * abs(first.interaction * duration))


@dataclass
class Evolution:
    run: Run
    first: Measures
    latest: Measures
    snapshots: Array | None
    splitting_error: float = 0.0
    energy_drift: float = 0.0
    at_box_edge: float = 0.0
    at_band_edge: float = 0.0

    @property
    def rounding_error(self) -> float:
        return _rounding_error(self.run.solver, self.first, self.run.steps, self.run.time)

    @property
    def error(self) -> float:
        return self.splitting_error + self.rounding_error

    @property
    def outgrew_band(self) -> bool:
        return self.at_band_edge > max(EDGE_SHARE, 10 * self.first.at_band_edge)

    def take(self, latest: Measures, record: int) -> None:
        self.latest = latest
        left = min(1, latest.norm / self.first.norm)
        self.at_box_edge = max(self.at_box_edge, left * latest.at_box_edge)
        self.at_band_edge = max(self.at_band_edge, left * latest.at_band_edge)
        if self.run.solver.keeps_energy:
            drift = abs(latest.energy - self.first.energy) / self.first.scale
            self.energy_drift = max(self.energy_drift, drift)
        if self.snapshots is not None:
            self.run.solver.native.get_field(self.snapshots[record])


@dataclass
class Evolver:
    solver: FieldSolver
    put_start: Callable[[], None]
    duration: float
    records: int
    wants_snapshots: bool
    progress: Progress | None

    def _stable_steps(self) -> float:
        """With fewer, the shortest waves turn by π in a step, and interaction makes them grow."""
        turn = abs(self.duration) * self.solver.top_kinetic
        return turn / math.pi if self.solver.interaction.any() else 0

    def in_steps(self, steps: int, give_up_at: float = math.inf) -> Evolution:
        """Ends early once the error of splitting passes `give_up_at`."""
        solver, run = self.solver, Run(self.solver, self.progress)
        self.put_start()
        solver.native.keep()
        parts = min(self.records, steps) if self.duration else 0
        first = run.measure()
        snapshots = solver.empty_fields(parts + 1) if self.wants_snapshots else None
        result = Evolution(run, first, first, snapshots)
        result.take(first, 0)
        # The shadow takes half the steps, unless that says nothing about these.
        is_coarser = steps >= _FEWEST_STEPS_PER_RECORD * parts and not (
            steps / 2 <= self._stable_steps() < steps
        )
        ends = (steps * part // max(parts, 1) for part in range(parts + 1))
        for record, (begin, end) in enumerate(itertools.pairwise(ends), 1):
            count, dt, now = end - begin, self.duration / steps, run.time
            result.take(run.advance(dt, count), record)
            shadow_count = count // 2 if is_coarser else 2 * count
            solver.native.swap_with_kept()
            solver.advance(
                now, dt * (count / shadow_count), shadow_count, lambda _: run.cancelled()
            )
            solver.native.swap_with_kept()
            if run.stopped:
                break
            distance = solver.native.squared_distance_to_kept() / max(
                first.norm, result.latest.norm
            )
            # The error goes as the square of the step.
            error = math.sqrt(distance) / (3 if is_coarser else 0.75)
            result.splitting_error = max(result.splitting_error, error if error < 2 else 2)
            if result.splitting_error > give_up_at:
                break
        return result

    def within(self, tolerance: float) -> Evolution:
        """Begins again with finer steps, a bounded number of times, until the error is met."""
        self.put_start()
        first = self.solver.measure()
        wanted = abs(self.duration) * first.scale / _FIRST_STEP
        steps = self._rounded(max(wanted, 2.2 * self._stable_steps()))
        most = max(_MOST_REFINEMENT * steps, self._rounded(_ALWAYS_AFFORDABLE_STEPS))
        while True:
            rounding = _rounding_error(self.solver, first, steps, self.duration)
            allowed = tolerance - rounding if 2 * rounding < tolerance else max(rounding, tolerance)
            result = self.in_steps(steps, allowed if steps < most else math.inf)
            if result.splitting_error <= allowed or steps >= most or result.run.stopped:
                return result
            at_end = result.splitting_error * steps / result.run.steps
            steps = min(self._rounded(steps * min(8, 1.3 * math.sqrt(at_end / allowed))), most)

    def _rounded(self, steps: float) -> int:
        """Up, to an even number for each record."""
        if not steps <= _MOST_STEPS:
            raise ValueError(
                f"duration is {self.duration:g}, which needs {steps:.1e} steps on this grid"
            )
        pairs = math.ceil(max(steps / self.records, _FEWEST_STEPS_PER_RECORD) / 2)
        return 2 * pairs * self.records
