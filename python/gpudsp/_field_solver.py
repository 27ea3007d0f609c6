"""A field on a device: checks of the user's arrays, stepping, and energies."""

import math
import time
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._samples import Array

Spacing = float | Sequence[float]

_EDGE_SHARE = 1e-6
_SECONDS_PER_BATCH = 0.2


class Energies(NamedTuple):
    """Per unit of norm."""

    kinetic: float
    potential: float
    interaction: float
    norm: float

    @property
    def total(self) -> float:
        return self.kinetic + self.potential + self.interaction

    @property
    def chemical_potential(self) -> float:
        return self.total + self.interaction


def _require_finite(name: str, values: Array) -> None:
    if not (finite := np.isfinite(values)).all():
        place = tuple(int(i) for i in np.unravel_index(finite.argmin(), values.shape))
        raise ValueError(f"{name} is {values[place]} at {place}; it must be finite")


class FieldSolver:
    def __init__(
        self,
        shape: Sequence[int],
        spacing: Spacing,
        interaction: float,
        imaginary_time: bool,
        dtype: str,
        device: str | None,
    ) -> None:
        self.shape = tuple(shape)
        steps = [float(step) for step in np.ravel(spacing)]
        self.spacing = steps * len(shape) if len(steps) == 1 else steps
        self._native = _native.FieldSolver(
            self.shape, self.spacing, interaction, imaginary_time, dtype, device or ""
        )
        self._real, self._complex = ("f4", "c8") if dtype == "cf32" else ("f8", "c16")
        self._lowest = 0.0
        self._batch = 1
        self._edges = 0.0, 0.0
        self.steps = 0

    def set_potential(self, potential: ArrayLike) -> None:
        if np.iscomplexobj(potential):
            raise TypeError("potential is complex; it must be real")
        values = np.ascontiguousarray(np.broadcast_to(potential, self.shape), self._real)
        _require_finite("potential", values)
        self._lowest = float(values.min())
        self._native.set_potential(values)

    def set_field(self, name: str, field: ArrayLike, normalise: bool) -> None:
        values = np.ascontiguousarray(field, self._complex)
        if values.shape != self.shape:
            raise ValueError(f"{name} has the shape {values.shape}, and potential {self.shape}")
        _require_finite(name, values)
        self._native.set_field(values)
        norm = self._native.measure()[0]
        if not 0 < norm < math.inf:
            raise ValueError(
                f"{name} has the norm {norm}; it must not be zero everywhere, nor overflow"
            )
        if normalise:
            self._native.set_field(values * norm**-0.5)

    def field(self) -> Array:
        values = np.empty(self.shape, self._complex)
        self._native.get_field(values)
        return values

    def advance(self, dt: float, steps: int, cancelled: Callable[[], bool]) -> int:
        """Returns the steps taken. Batches are short, so that Ctrl-C and `cancelled` get a turn."""
        done = 0
        while done < steps and not cancelled():
            count, began = min(self._batch, steps - done), time.monotonic()
            self._native.advance(dt, count)
            if count == self._batch and time.monotonic() - began < _SECONDS_PER_BATCH / 4:
                self._batch *= 4
            done += count
        self.steps += done
        return done

    def measure(self) -> Energies:
        norm, kinetic, potential, interaction, at_box, at_band = self._native.measure()
        if not (norm > 0 and math.isfinite(norm + kinetic + potential + interaction)):
            raise ArithmeticError(
                f"the field diverged within {self.steps} steps; try a smaller time step"
            )
        self._edges = max(self._edges[0], at_box), max(self._edges[1], at_band)
        return Energies(kinetic / norm, potential / norm, interaction / norm, norm)

    def scale_of(self, energies: Energies) -> float:
        """The energy that sets the pace, whatever constant the potential holds."""
        longest = max(n * step for n, step in zip(self.shape, self.spacing, strict=True))
        own = energies.kinetic + abs(energies.potential - self._lowest) + abs(energies.interaction)
        return max(own, (math.pi / longest) ** 2)

    def forget_edges(self) -> None:
        self._edges = 0.0, 0.0

    def warn_of_edges(self) -> None:
        remedies = (
            "box; make the box larger, unless it is meant to be periodic",
            "band; make the spacing finer",
        )
        for share, remedy in zip(self._edges, remedies, strict=True):
            if share > _EDGE_SHARE:
                warnings.warn(
                    f"{share:.1e} of the state lies at the edge of its {remedy}", stacklevel=3
                )
