"""The last seconds of a stream's spectra and bursts, in bounded memory. Any thread may use it."""

import collections
import copy
import math
import threading
from typing import NamedTuple

import numpy as np

from .._samples import Array

_MAX_ROWS = 300
_MAX_CELLS = 1 << 22
_MAX_BURSTS = 1000  # the newest; more boxes would only hide the picture


class Burst(NamedTuple):
    """Its start is in seconds of the run, as a burst detector counts them."""

    start_s: float
    duration_s: float
    offset_hz: float
    bandwidth_hz: float


class Snapshot(NamedTuple):
    """Powers, in which a full-scale tone is 1."""

    center_freq: float
    sample_rate: float
    row_seconds: float
    mean: Array
    """Of the newest rows."""
    peaks: Array
    """The highest in each row and bin, newest first, and 0 before the stream began."""
    means: Array | None
    """As `peaks`, if they were asked for."""
    boxes: Array
    """A row for each burst: its lowest and highest frequency, and the ages of its end and start."""


class _Rows:
    """What has been seen at one tuning."""

    def __init__(self, bins: int, spectrum_seconds: float, seconds: float, start_s: float) -> None:
        spectra = max(1, seconds / spectrum_seconds)
        self._per_row = math.ceil(spectra / min(_MAX_ROWS, _MAX_CELLS // bins))
        self._spectrum_seconds, self._spectra = spectrum_seconds, 0
        # The mean needs two rows, since the newest may have only just begun.
        self._shown = math.ceil(spectra / self._per_row)
        self._peaks, self._sums = np.zeros((2, max(2, self._shown), bins), np.float32)
        self.start_s = start_s
        self.bursts: collections.deque[Burst] = collections.deque(maxlen=_MAX_BURSTS)

    @property
    def end_s(self) -> float:
        return self.start_s + self._spectra * self._spectrum_seconds

    def add(self, means: Array, peaks: Array) -> None:
        while len(means):
            row, filled = divmod(self._spectra, self._per_row)
            place, taken = -row % len(self._peaks), self._per_row - filled
            if not filled:
                self._peaks[place] = self._sums[place] = 0
            np.maximum(self._peaks[place], peaks[:taken].max(axis=0), out=self._peaks[place])
            self._sums[place] += means[:taken].sum(axis=0, dtype=float)
            self._spectra += min(taken, len(means))
            means, peaks = means[taken:], peaks[taken:]

    def _boxes(self, center: float, top_s: float, row_seconds: float) -> Array:
        start, duration, offset, width = np.array(self.bursts, float).reshape(-1, 4).T
        low, age = center + offset - width / 2, top_s - start - duration
        boxes = np.column_stack([low, low + width, age, age + duration])
        return np.asarray(
            boxes[(start + duration > self.start_s) & (age < self._shown * row_seconds)]
        )

    def snapshot(self, center: float, rate: float, average: float, with_means: bool) -> Snapshot:
        row_seconds = self._per_row * self._spectrum_seconds
        newest = max(0, self._spectra - 1) // self._per_row
        ages = np.arange(len(self._peaks))
        places = (ages - newest) % len(ages)
        counts = (self._spectra - (newest - ages) * self._per_row).clip(0, self._per_row)
        counts[ages > newest] = 0
        recent, shown = slice(max(2, round(average / row_seconds))), slice(self._shown)
        divisors = counts[shown, None].clip(1).astype(np.float32)
        return Snapshot(
            center,
            rate,
            row_seconds,
            self._sums[places[recent]].sum(axis=0, dtype=float) / max(1, counts[recent].sum()),
            self._peaks[places[shown]],
            self._sums[places[shown]] / divisors if with_means else None,
            self._boxes(center, self.start_s + (newest + 1) * row_seconds, row_seconds),
        )


class History:
    def __init__(
        self, bins: int, samples_a_spectrum: int, seconds: float, rate: float, center: float
    ) -> None:
        self._bins, self.samples_a_spectrum, self.seconds = bins, samples_a_spectrum, seconds
        self._lock = threading.Lock()
        self.changes = 0
        """Counts up whenever a snapshot would differ."""
        self.sample_rate, self.center_freq = rate, center
        self._rows = self._new_rows(0)
        self._paused: tuple[_Rows, float, float] | None = None

    def _new_rows(self, start_s: float) -> _Rows:
        return _Rows(self._bins, self.samples_a_spectrum / self.sample_rate, self.seconds, start_s)

    def _note_change(self) -> None:
        if not self._paused:
            self.changes += 1

    def begin_run(self) -> None:
        """A burst detector counts its seconds afresh in each run."""
        with self._lock:
            rows, ended = self._rows, self._rows.end_s
            earlier = [each._replace(start_s=each.start_s - ended) for each in rows.bursts]
            rows.bursts.clear()
            rows.bursts.extend(earlier)
            rows.start_s -= ended

    def retune(self, rate: float | None = None, center: float | None = None) -> None:
        """Forgets the rows so far, for which the new axes would be false."""
        with self._lock:
            tuning = rate or self.sample_rate, self.center_freq if center is None else center
            if tuning != (self.sample_rate, self.center_freq):
                self.sample_rate, self.center_freq = tuning
                earlier, self._rows = self._rows, self._new_rows(self._rows.end_s)
                self._rows.bursts = earlier.bursts  # a detector may be ahead of the spectra
                self._note_change()

    def skip_first_spectrum(self) -> None:
        """After a retuning, lets its time pass without showing it."""
        with self._lock:
            self._rows.start_s += self.samples_a_spectrum / self.sample_rate

    def add(self, means: Array, peaks: Array) -> None:
        with self._lock:
            self._rows.add(means, peaks)
            self._note_change()

    def add_burst(self, burst: Burst) -> None:
        with self._lock:
            self._rows.bursts.append(burst)
            self._note_change()

    def is_paused(self) -> bool:
        return self._paused is not None

    def set_paused(self, paused: bool) -> None:
        """Snapshots stay as they are, while the stream is still taken in."""
        with self._lock:
            if paused != self.is_paused():
                tuning = self.center_freq, self.sample_rate
                self._paused = (copy.deepcopy(self._rows), *tuning) if paused else None
                self.changes += 1

    def snapshot(self, average: float = 0, with_means: bool = False) -> Snapshot:
        """Its mean is over `average` seconds, and at least over the newest two rows."""
        with self._lock:
            rows, center, rate = self._paused or (self._rows, self.center_freq, self.sample_rate)
            return rows.snapshot(center, rate, average, with_means)
