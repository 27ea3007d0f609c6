"""A field on a device: checks of the user's arrays, stepping, and measures."""

import math
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._samples import Array
from .drives import Strength

Spacing = float | Sequence[float]
Drive = tuple[Callable[[float], float], ArrayLike]
Progress = Callable[[int, float], bool | None]

EDGE_SHARE = 1e-6
_SECONDS_PER_BATCH = 0.2
_MOST_STEPS_PER_BATCH = 1 << 14
_HISTORY = np.dtype([("step", "i8"), ("time", "f8"), ("energy", "f8"), ("norm", "f8")])


class Measures(NamedTuple):
    """Energies are per unit of norm, and leave rotation out."""

    norm: float
    kinetic: float
    interaction: float
    energy: float
    scale: float
    """The energy that sets the pace, whatever constant the potential holds."""
    at_box_edge: float
    at_band_edge: float
    chemical_potentials: tuple[float, ...]
    rms_sizes: Array


def _require_finite(name: str, values: Array) -> None:
    if not (finite := np.isfinite(values)).all():
        place = tuple(int(i) for i in np.unravel_index(finite.argmin(), values.shape))
        raise ValueError(f"{name} is {values[place]} at {place}; it must be finite")


def interaction_matrix(interaction: ArrayLike) -> Array:
    if np.iscomplexobj(interaction):
        raise TypeError("interaction is complex; it must be real")
    given = np.asarray(interaction, float)
    _require_finite("interaction", given)
    matrix: Array = np.atleast_2d(given)
    if given.ndim not in (0, 2) or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"interaction has the shape {given.shape}; it must be a number, or a square matrix"
            " with a row for each component"
        )
    if not np.allclose(matrix, matrix.T, rtol=1e-12, atol=0):
        raise ValueError(f"interaction is {matrix.tolist()}; it must be symmetric")
    return matrix


class FieldSolver:
    """With a matrix of interactions, a field has a first axis for its components."""

    def __init__(
        self,
        grid: Sequence[int],
        spacing: Spacing,
        interaction: ArrayLike,
        method: str,
        dtype: str,
        device: str | None,
        rotation: float = 0.0,
        drives: Sequence[Drive] = (),
    ) -> None:
        self.grid, self.rotation = tuple(grid), rotation
        self.interaction = interaction_matrix(interaction)
        self.components = len(self.interaction)
        self.shape = (self.components, *grid) if np.ndim(interaction) else self.grid
        steps = [float(step) for step in np.ravel(spacing)]
        self.spacing = steps * len(grid) if len(steps) == 1 else steps
        self.native = _native.FieldSolver(
            self.grid,
            self.spacing,
            self.interaction.tolist(),
            rotation,
            method,
            len(drives),
            dtype,
            device or "",
        )
        self.is_single_precision = dtype == "cf32"
        self._real, self._complex = ("f4", "c8") if self.is_single_precision else ("f8", "c16")
        self.rounding = float(np.finfo(self._real).eps)
        self.top_kinetic = sum(
            (2 * math.pi * (n // 2) / (n * step)) ** 2 / 2
            for n, step in zip(grid, self.spacing, strict=True)
        )
        self.lowest: list[float] = []
        self.keeps_energy = not drives
        self._strengths: list[Strength] = []
        for number, drive in enumerate(drives):
            self._add_drive(f"drives[{number}]", drive)
        self._batch = 1
        self._result: Future[Array] | None = None

    def _term(self, name: str, term: ArrayLike) -> tuple[Array, bool]:
        """The values on the whole grid, and whether each component has its own."""
        if np.iscomplexobj(term):
            raise TypeError(f"{name} is complex; it must be real")
        per_component = np.ndim(term) > len(self.grid)
        try:
            values = np.broadcast_to(term, self.shape if per_component else self.grid)
        except ValueError:
            raise ValueError(
                f"{name} has the shape {np.shape(term)}, and the field {self.shape}"
            ) from None
        return np.ascontiguousarray(values, self._real), per_component

    def _add_drive(self, name: str, drive: Drive) -> None:
        given: object = drive
        if not (isinstance(given, Sequence) and len(given) == 2 and callable(given[0])):
            raise TypeError(f"{name} must be a pair: a function of time, and a potential")
        values, per_component = self._term(name, drive[1])
        _require_finite(name, values)
        self.native.add_drive(values, per_component)
        self._strengths.append(Strength(name, drive[0]))

    def set_potential(self, potential: ArrayLike) -> Array:
        """Returns the values as the device has them."""
        values, per_component = self._term("potential", potential)
        self.lowest = self.native.set_potential(values, per_component)
        if not math.isfinite(sum(self.lowest)):
            _require_finite("potential", values)
        return values

    def set_gain(self, gain: ArrayLike) -> None:
        values, per_component = self._term("potential", gain)
        _require_finite("the potential's imaginary part", values)
        self.native.set_gain(values, per_component)
        self.keeps_energy = False

    def set_field(self, name: str, field: ArrayLike, may_lack_components: bool = False) -> None:
        values = np.ascontiguousarray(field, self._complex)
        if values.shape != self.shape:
            raise ValueError(f"{name} has the shape {values.shape}; it must be {self.shape}")
        self.native.set_field(values)
        norms = self._measured(0.0)[:, 0].tolist()
        if not math.isfinite(sum(norms)):
            _require_finite(name, values)
        for norm in [sum(norms)] if may_lack_components else norms:
            if not 0 < norm < math.inf:
                raise ValueError(
                    f"{name} has the norm {norm}; it must not be zero everywhere, nor overflow"
                )

    def prepare_result(self) -> None:
        """Touching a large new array's pages takes a while, so it overlaps the device's work."""
        worker = ThreadPoolExecutor(1)
        self._result = worker.submit(lambda: np.full(self.shape, 0, self._complex))
        worker.shutdown(wait=False)

    def empty_fields(self, *count: int) -> Array:
        return np.empty((*count, *self.shape), self._complex)

    def field(self) -> Array:
        values = self._result.result() if self._result else self.empty_fields()
        self._result = None
        self.native.get_field(values)
        return values

    def _measured(self, now: float) -> Array:
        return np.array(self.native.measure([each.at(now) for each in self._strengths]))

    def advance(self, now: float, dt: float, steps: int, cancelled: Callable[[int], bool]) -> int:
        """Returns the steps taken. Batches are short, so that Ctrl-C and `cancelled` get a turn."""
        done = 0
        while done < steps and not cancelled(done):
            count, began = min(self._batch, steps - done), time.monotonic()
            driven = [s.through_steps(now, dt, range(done, done + count)) for s in self._strengths]
            self.native.advance(dt, count, np.ravel(driven, "F").tolist())
            if count == self._batch and time.monotonic() - began < _SECONDS_PER_BATCH / 4:
                self._batch = min(4 * count, _MOST_STEPS_PER_BATCH)
            done += count
        return done

    def measure(self, now: float = 0.0) -> Measures:
        rows = self._measured(now)
        norm = float(rows[:, 0].sum())
        if not (norm > 0 and np.isfinite(rows).all()):
            raise ArithmeticError(
                "the field diverged; try a smaller time step"
                if self.keeps_energy or norm != 0
                else "the field was absorbed, to below the smallest number"
            )
        _, kinetic, height, interaction, at_box, at_band = (rows[:, :6].sum(0) / norm).tolist()
        longest = max(n * step for n, step in zip(self.grid, self.spacing, strict=True))
        with np.errstate(invalid="ignore"):  # a component may be empty
            each = rows / rows[:, :1]
        sizes = np.sqrt(np.maximum(each[:, 9:] - each[:, 6:9] ** 2, 0))[:, : len(self.grid)]
        return Measures(
            norm,
            kinetic,
            interaction,
            kinetic + height + interaction + float(rows[:, 0] / norm @ self.lowest),
            max(kinetic + abs(height) + abs(interaction), (math.pi / longest) ** 2),
            at_box,
            at_band,
            tuple((each[:, 1:4] @ [1, 1, 2] + self.lowest).tolist()),
            sizes[0] if self.shape == self.grid else sizes,
        )


class Run:
    """A solver's count of steps, its history, and the caller's wish to stop."""

    def __init__(self, solver: FieldSolver, progress: Progress | None) -> None:
        self.solver, self._progress = solver, progress
        self.stopped = False
        self.steps, self.time = 0, 0.0
        self._records: list[tuple[int, float, float, float]] = []

    def record(self, energy: float, norm: float) -> None:
        self._records.append((self.steps, self.time, energy, norm))

    def history(self) -> Array:
        return np.array(self._records, _HISTORY)

    def cancelled(self, more_steps: int = 0) -> bool:
        if self._progress and not self.stopped:
            self.stopped = bool(self._progress(self.steps + more_steps, self._records[-1][2]))
        return self.stopped

    def measure(self) -> Measures:
        measures = self.solver.measure(self.time)
        self.record(measures.energy, measures.norm)
        return measures

    def advance(self, dt: float, steps: int) -> Measures:
        done = self.solver.advance(self.time, dt, steps, self.cancelled)
        self.steps += done
        self.time += dt * done
        return self.measure()


def warn_of_edges(at_box: float, at_band: float) -> None:
    remedies = (
        "box; make the box larger, unless it is meant to be periodic",
        "band; make the spacing finer",
    )
    for share, remedy in zip((at_box, at_band), remedies, strict=True):
        if share > EDGE_SHARE:
            warnings.warn(
                f"{share:.1e} of the state lies at the edge of its {remedy}", stacklevel=3
            )
