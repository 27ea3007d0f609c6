"""Follows a radio's rx_rate and rx_freq tags, allowing for the blocks that they have passed."""

import math
from typing import Any

import pmt

from .. import _native
from .history import History

_RATE, _FREQUENCY, _TUNER = (pmt.intern(key) for key in ("rx_rate", "rx_freq", "freq"))
MAX_RATE, MAX_CENTER = 1e15, 1e18


def number_in(value: Any) -> float:
    """NaN if it is no real number."""
    if pmt.is_uint64(value):
        return float(pmt.to_uint64(value))
    return float(pmt.to_double(value)) if pmt.is_real(value) or pmt.is_integer(value) else math.nan


def is_about_tuning(tag: Any) -> bool:
    return any(pmt.eqv(tag.key, key) for key in (_RATE, _FREQUENCY, _TUNER))


class TuningTags:
    """For the thread of `reader`, a block whose items are the history's spectra."""

    def __init__(self, reader: _native.block, history: History) -> None:
        self._reader, self._history = reader, history
        self._waiting_rate: tuple[float, Any] | None = None
        self._radio: tuple[float, Any] | None = None
        """These two are a tag's value and its srcid."""
        self._known_hz: float | None = None
        """The radio's and the tuners' frequencies together, when they were last applied."""

    def take(self, tags: list[Any]) -> None:
        """Those of one item."""
        for tag in tags:
            value = number_in(tag.value)
            if pmt.eqv(tag.key, _RATE) and 1 / MAX_RATE < value <= MAX_RATE:
                self._waiting_rate = value, tag.srcid
            elif pmt.eqv(tag.key, _FREQUENCY) and abs(value) <= MAX_CENTER:
                self._radio = value, tag.srcid
        self._follow_rate()
        self._follow_frequency()

    def retry(self) -> None:
        """Whether a stock block keeps the rate may only show once it has run."""
        if self._follow_rate():
            self._follow_frequency()

    def _follow_rate(self) -> bool:
        if not self._waiting_rate:
            return False
        rate, source_id = self._waiting_rate
        if (ratio := _native.rate_ratio_at(self._reader, source_id)) is None:
            return False
        self._waiting_rate = None
        # The ratio's rounding must not pass for a new rate, which would clear the picture.
        self._history.retune(rate=float(f"{rate * ratio * self._history.samples_a_spectrum:.12g}"))
        return True

    def _follow_frequency(self) -> None:
        if not self._radio:
            return
        (radio, source_id), history = self._radio, self._history
        item_rate = history.sample_rate / history.samples_a_spectrum
        by_tuners, by_others = _native.band_shift_at(self._reader, source_id, item_rate)
        before, self._known_hz = self._known_hz, radio + by_tuners
        if by_others is not None:
            center = self._known_hz + by_others
        elif before is not None:  # behind a mixer the given centre holds, and moves with the radio
            center = history.center_freq + (self._known_hz - before)
        else:
            return
        history.retune(center=round(center, 6))
