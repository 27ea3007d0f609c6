"""The last seconds of a stream's spectra, in bounded memory. Any thread may use it."""

import math
import threading
from typing import NamedTuple

import numpy as np

from .._samples import Array

_MOST_ROWS = 300
_MOST_CELLS = 1 << 22


class Snapshot(NamedTuple):
    """Powers, in which a full-scale tone is 1."""

    center_freq: float
    sample_rate: float
    row_seconds: float
    mean: Array
    """Of the last row or two."""
    peaks: Array
    """The highest in each row and bin, newest first, and 0 before the stream began."""


class History:
    def __init__(
        self, bins: int, samples_a_spectrum: int, seconds: float, rate: float, center: float
    ) -> None:
        self._bins, self._samples_a_spectrum, self._seconds = bins, samples_a_spectrum, seconds
        self._lock = threading.Lock()
        self.changes = 0
        self.sample_rate, self.center_freq = rate, center
        self._clear()

    def retune(self, rate: float | None = None, center: float | None = None) -> None:
        """Forgets the rows so far, for which the new axes would be false."""
        with self._lock:
            tuning = rate or self.sample_rate, self.center_freq if center is None else center
            if tuning != (self.sample_rate, self.center_freq):
                self.sample_rate, self.center_freq = tuning
                self._clear()

    def _clear(self) -> None:
        spectra = max(1, self._seconds * self.sample_rate / self._samples_a_spectrum)
        self._per_row = math.ceil(spectra / min(_MOST_ROWS, _MOST_CELLS // self._bins))
        self._peaks = np.zeros((math.ceil(spectra / self._per_row), self._bins), np.float32)
        self._sums = np.zeros((2, self._bins))  # of the two newest rows, in turn
        self._spectra = 0
        self.changes += 1

    def add(self, means: Array, peaks: Array) -> None:
        with self._lock:
            while len(means):
                row, filled = divmod(self._spectra, self._per_row)
                newest, taken = self._peaks[-row % len(self._peaks)], self._per_row - filled
                if not filled:
                    newest[:] = self._sums[row % 2] = 0
                np.maximum(newest, peaks[:taken].max(axis=0), out=newest)
                self._sums[row % 2] += means[:taken].sum(axis=0, dtype=float)
                self._spectra += min(taken, len(means))
                means, peaks = means[taken:], peaks[taken:]
            self.changes += 1

    def snapshot(self) -> Snapshot:
        with self._lock:
            row = max(0, self._spectra - 1) // self._per_row
            summed = self._spectra - max(0, row - 1) * self._per_row
            return Snapshot(
                self.center_freq,
                self.sample_rate,
                self._per_row * self._samples_a_spectrum / self.sample_rate,
                self._sums.sum(axis=0) / max(1, summed),
                np.roll(self._peaks, row, axis=0),
            )
