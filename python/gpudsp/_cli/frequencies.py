"""Frequencies on the command line: absolute if the centre is known, else offsets from it."""

from .._recordings import Recording
from .._units import with_prefix


def hz_text(hz: float) -> str:
    return with_prefix(round(hz, 3), "Hz", 12)


def name_for(hz: float) -> str:
    """A file's name, without its extension."""
    return f"{hz + 0.0:.15g}Hz"


def offset_of(flag: str, hz: float, recording: Recording, center: float | None = None) -> float:
    """From `center`, by default the recording's first. Refuses what lies outside the band."""
    if not recording.rate:
        raise ValueError(f"{flag} depends on the sample rate; give --rate")
    center = (recording.center or 0) if center is None else center
    low, high = center - recording.rate / 2, center + recording.rate / 2
    if not low <= hz <= high:
        raise ValueError(
            f"{flag} has {hz_text(hz)}, outside the band from {hz_text(low)} to {hz_text(high)}"
            + ("" if center else "; for absolute frequencies, give --center")
        )
    return hz - center
