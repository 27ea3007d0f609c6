"""Frequencies on the command line: absolute if the centre is known, else offsets from it."""

import math
import warnings

from .._recordings import Recording
from .._units import likely, with_prefix

REAL_GAIN = 2
"""A real tone has half its amplitude on each side, so this restores its level in one of them."""
LOWEST_OFFSET = 1000
"""In Hz. A smaller number may be a frequency in MHz."""


def hz_text(hz: float) -> str:
    return with_prefix(round(hz, 3), "Hz", 12)


def name_for(hz: float) -> str:
    """A file's name, without its extension."""
    return f"{hz + 0.0:.15g}Hz"


def side_of(recording: Recording) -> int:
    """1 or -1 if the band lies only above or below the centre, as with real samples; else 0."""
    return (recording._sideband or 1) if recording.format.startswith("r") else 0


def band_of(recording: Recording) -> tuple[float, float]:
    """Its edges as offsets from the centre: in Hz, or without a rate in cycles a sample."""
    half, side = (recording.rate or 1) / 2, side_of(recording)
    return 0 if side > 0 else -half, 0 if side < 0 else half


def center_at(recording: Recording, sample: int) -> float:
    """0 if it is unknown."""
    earlier = [hz for first, hz in recording.tunings if first <= sample]
    return earlier[-1] if earlier else recording.center or 0


def retunings(recording: Recording, offset: int, length: int) -> list[int]:
    """The samples of a span at which it leaves its first tuning. A `length` of 0 has no end."""
    center, end = center_at(recording, offset), offset + (length or math.inf)
    return [first for first, hz in recording.tunings if offset < first < end and hz != center]


def offset_of(flag: str, hz: float, recording: Recording, center: float | None = None) -> float:
    """From `center`, by default the recording's first. Refuses what lies outside the band."""
    if not recording.rate:
        raise ValueError(f"{flag} depends on the sample rate; give --rate")
    center = (recording.center or 0) if center is None else center
    low, high = (center + edge for edge in band_of(recording))
    if not low <= hz <= high:
        raise ValueError(
            f"{flag} has {hz_text(hz)}, outside the band from {hz_text(low)} to {hz_text(high)}"
            + (", as the samples are real" if side_of(recording) else "")
            + (likely(hz, low, high) if center else "; for absolute frequencies, give --center")
        )
    # Nobody tunes to a fraction of a hertz in a wide band.
    if not center and hz % 1 and abs(hz) < min(LOWEST_OFFSET, recording.rate / 1000):
        warnings.warn(f"{flag} has {lacks_prefix(hz, recording)}", stacklevel=1)
    return hz - center


def lacks_prefix(hz: float, recording: Recording) -> str:
    """Says that an offset of a few hertz was probably typed in MHz."""
    is_offset = abs(hz) * 1e6 <= (recording.rate or 0) / 2
    meant = (
        f"{hz:.12g}M" if is_offset else f"{hz:.12g}M, with --center" if hz > 0 else f"{hz:.12g}k"
    )
    return f"{hz_text(hz)}, next to the centre; did you mean {meant}?"
