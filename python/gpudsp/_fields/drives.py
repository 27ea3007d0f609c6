"""The strength of a time-dependent potential, at a moment and through steps."""

import math
import numbers
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._samples import Array

_HALVINGS = 30


class Strength(NamedTuple):
    name: str
    function: Callable[[float], float]

    def at(self, now: float) -> float:
        value: object = self.function(now)
        if not isinstance(value, float):
            value = np.asarray(value)[()]
        if not (isinstance(value, float | numbers.Real | np.bool_) and math.isfinite(value)):
            raise ValueError(
                f"{self.name} is {value} at time {now:g}; it must be a finite real number"
            )
        return float(value)

    def through_steps(self, start: float, dt: float, steps: range) -> Array:
        """The value in each step's middle, or the mean of a step in which it jumps.

        A run and its shadow can move a jump to the same moment, and so agree on a wrong field.
        """
        places = np.arange(2 * steps.start, 2 * steps.stop + 1) / 2
        # The function may not be defined at the run's very ends.
        places[[0, -1]] += 1e-6, -1e-6
        times: list[float] = (start + dt * places).tolist()
        values = np.array([self.at(now) for now in times])
        early, late = abs(np.diff(values)).reshape(-1, 2).T
        middles = values[1::2]
        for step in np.flatnonzero((early > 4 * late) | (late > 4 * early)).tolist():
            begin, middle, end = times[2 * step : 2 * step + 3]
            half = (begin, middle) if early[step] > late[step] else (middle, end)
            if (jump := self._jump_between(*half)) is not None:
                before, after = self.at((begin + jump) / 2), self.at((jump + end) / 2)
                middles[step] = before + (after - before) * (end - jump) / (end - begin)
        return middles

    def _jump_between(self, begin: float, end: float) -> float | None:
        """A smooth change shrinks with its interval, and a jump does not."""
        first, last = self.at(begin), self.at(end)
        whole = abs(last - first)
        for _ in range(_HALVINGS):
            value = self.at(middle := (begin + end) / 2)
            if abs(value - first) > abs(last - value):
                end, last = middle, value
            else:
                begin, first = middle, value
            if not abs(last - first) > whole / 2:
                return None
        return begin
