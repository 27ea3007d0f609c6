"""The one reader of recordings, for the source block and the command."""

import os
import stat
import warnings
from collections.abc import Callable

from .._units import number
from . import headers, sigmf, wav
from .raw import open_raw, raw_format_of
from .recording import MAX_CHANNELS, BadRecording, FilePath, Recording

__all__ = [
    "FilePath",
    "Recording",
    "has_metadata",
    "names_its_format",
    "open_recording",
    "raw_format_of",
]

_CONTAINERS: dict[str, Callable[[str], Recording]] = {
    "sigmf": sigmf.open_archive,
    "sigmf-meta": sigmf.open_pair,
    "sigmf-data": sigmf.open_pair,
    "wav": wav.open_wav,
    "rf64": wav.open_wav,
    "npy": headers.open_npy,
    "dada": headers.open_dada,
}


def _resolved(path: str) -> tuple[str, str]:
    """The file that `path` means, and its extension."""
    if path != "-" and not os.path.exists(path) and os.path.exists(sigmf.sibling(path, sigmf.META)):
        return sigmf.sibling(path, sigmf.META), "sigmf-meta"
    return path, os.path.splitext(path)[1][1:].lower()


def has_metadata(path: str) -> bool:
    if sigmf.unfinished(path):
        return True
    path, extension = _resolved(path)
    if extension == "sigmf-data":
        return os.path.exists(sigmf.sibling(path, sigmf.META))
    return extension in _CONTAINERS


def names_its_format(path: str) -> bool:
    return has_metadata(path) or raw_format_of(_resolved(path)[1]) is not None


def _open(
    path: str, format: str | None, header_bytes: int | None, channels: int | None
) -> Recording:
    format = format.lower() if format else None
    is_described = format not in (None, "sigmf") or (header_bytes, channels) != (None, None)
    if not is_described and (metadata := sigmf.unfinished(path)):
        return sigmf.open_unfinished(metadata)
    path, extension = _resolved(path)
    facts = None if path == "-" else os.stat(path)
    is_pipe = facts is None or not stat.S_ISREG(facts.st_mode)
    if facts and (stat.S_ISDIR(facts.st_mode) or (not is_pipe and facts.st_size == 0)):
        raise BadRecording("it is a folder" if is_pipe else "it is empty")

    if format == "sigmf" and extension.startswith("sigmf"):
        format = None
    # As a format, rf64 is a sample type; as an extension, it is a kind of WAV.
    if format != "rf64" and (container := _CONTAINERS.get(format or extension)):
        if is_pipe or header_bytes is not None or channels is not None:
            raise BadRecording(
                "a pipe, a header length or a channel count needs a raw format, such as ci16"
            )
        return container(path)
    if format is None and (format := raw_format_of(extension)) is None:
        raise BadRecording(
            "nothing says what its samples are; give the format, such as cu8, ci8, ci16 or cf32"
        )
    if extension == "sigmf-meta":
        raise BadRecording("it is metadata, not samples; leave the format out")
    size = facts.st_size if facts and not is_pipe else None
    return open_raw(path, size, format, header_bytes, channels)


def _check(found: Recording) -> None:
    if not 1 <= found.channels <= MAX_CHANNELS:
        raise BadRecording(f"it has {found.channels} channels; it must have 1 to {MAX_CHANNELS}")
    if found.rate is not None and found.rate <= 0:
        raise BadRecording(f"its rate is {found.rate}; it must be above 0")
    if found._is_pipe:
        return
    end, promised = os.path.getsize(found.path), sum(max(0, size) for _, size in found._extents)
    found._extents = [
        (at, min(size, end - at)) for at, size in found._extents if size > 0 and at < end
    ]
    present = sum(size for _, size in found._extents)
    if present < found._unit:
        raise BadRecording("it holds no whole sample")
    if present < promised:
        warnings.warn(f"{found.path} is cut short by {promised - present} bytes", stacklevel=3)
    elif spare := present % found._unit:
        warnings.warn(
            f"{found.path} ends inside a sample; its last {spare} bytes are left out", stacklevel=3
        )


def open_recording(
    path: FilePath,
    format: str | None = None,
    *,
    rate: float | str | None = None,
    center: float | str | None = None,
    header_bytes: int | None = None,
    channels: int | None = None,
) -> Recording:
    """Finds where a recording's samples lie and what they are, without reading them.

    `format` is a container (sigmf, wav, npy, dada) or a raw sample type (cu8, ci16_be, cf32, ...);
    by default the extension tells. `header_bytes` and `channels` describe a raw file. `rate` and
    `center` override the metadata, and may be text such as "2.4M".
    """
    name = os.fspath(path)
    try:
        found = _open(name, format, header_bytes, channels)
        if rate is not None:
            found.rate = number(rate)
        if center is not None:
            found.tunings, found._untuned = [(0, number(center))], []
        _check(found)
    except BadRecording as cause:
        raise ValueError(f"{'standard input' if name == '-' else name}: {cause}") from None
    return found
