"""The one reader of recordings, for the source block and the command."""

import os
import stat
import warnings
from collections.abc import Callable

from .._units import HERTZ, RATE, number
from . import dada, file_meta, names, npy, sdriq, sigmf, sigmf_archive, signatures, wav
from .raw import open_raw, raw_format_of
from .recording import MAX_CHANNELS, BadRecording, FilePath, Recording, warn

__all__ = [
    "FilePath",
    "Recording",
    "has_metadata",
    "names_its_format",
    "open_recording",
    "raw_format_of",
]

_CONTAINERS: dict[str, Callable[[str], Recording]] = {
    "sigmf": sigmf_archive.open_archive,
    "sigmf-meta": sigmf.open_pair,
    "sigmf-data": sigmf.open_pair,
    "wav": wav.open_wav,
    "rf64": wav.open_wav,
    "npy": npy.open_npy,
    "npy-iq": npy.open_npy_as_iq,
    "dada": dada.open_dada,
    "sdriq": sdriq.open_sdriq,
    "file-meta": file_meta.open_file_meta,
}


def _resolved(path: str) -> tuple[str, str]:
    """The file that `path` means, and its extension."""
    if path != "-" and not os.path.exists(path) and os.path.exists(sigmf.sibling(path, sigmf.META)):
        return sigmf.sibling(path, sigmf.META), "sigmf-meta"
    if path.lower().endswith(sigmf_archive.COMPRESSED):
        return path, "sigmf"
    return path, os.path.splitext(path)[1][1:].lower()


def has_metadata(path: str) -> bool:
    if sigmf.unfinished(path):
        return True
    path, extension = _resolved(path)
    if extension == "sigmf-data":
        return os.path.exists(sigmf.sibling(path, sigmf.META))
    return extension in _CONTAINERS


def names_its_format(path: str) -> bool:
    if has_metadata(path) or raw_format_of(_resolved(path)[1]):
        return True
    return os.path.isfile(path) and bool(names.hints_of(path).format or signatures.kind_of(path))


def _implied_format(path: str, extension: str, is_described: bool) -> str | None:
    """A file's format by its first bytes, or by its recorder's name for it."""
    kind = None if is_described else signatures.kind_of(path)
    if kind is None:
        return names.hints_of(path).format
    if kind.format is None:
        raise BadRecording(f"it is {kind.name}, which is not read; {kind.remedy}")
    raw = raw_format_of(extension)
    if raw and kind is signatures.FILE_META and not signatures.kind_of_start(path):
        stated = file_meta.open_file_meta(path)
        if (stated.format, stated.channels) != (raw, 1):
            warn(
                f"{path} is read as {raw}, but the header beside it says {stated.channels} of "
                f"{stated.format}; the format file-meta follows the header"
            )
            return None
    elif raw and kind is not signatures.FILE_META:
        warn(f"{path} is {kind.name}, and is read as that, whatever its extension")
    return kind.format


def _look_for_container(path: str) -> None:
    """Before a file is read as raw samples from its first byte."""
    if not (kind := signatures.kind_of_start(path)):
        return
    if kind.is_compressed:
        raise BadRecording(f"it is {kind.name}, not raw samples; {kind.remedy}")
    warn(f"{path} is {kind.name}, but its header is read as samples; {kind.remedy}")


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
    if extension == "sigmf-collection":
        raise BadRecording("it is a SigMF collection; name one of its recordings")
    is_given = format is not None
    if not is_given and not is_pipe and extension not in _CONTAINERS:
        format = _implied_format(path, extension, is_described)
    # As a format, rf64 is a sample type; as an extension, it is a kind of WAV.
    if format != "rf64" and (container := _CONTAINERS.get(format or extension)):
        if is_pipe:
            raise BadRecording("a pipe must hold a raw format; save this one to a file first")
        if header_bytes is not None or channels is not None:
            raise BadRecording(
                "a header length and a channel count are for a raw format; leave them out, since "
                "the file gives its own"
            )
        found = container(path)
        if not is_given and container is npy.open_npy and npy.may_be_iq(found):
            warn(
                f"{path} is read as two real channels; the format npy-iq reads its columns as "
                "I and Q, and npy as they are"
            )
        return found
    if format is None and (format := raw_format_of(extension)) is None:
        raise BadRecording(
            "nothing says what it holds; if that is raw samples, give the format, such as cu8, "
            "ci8, ci16 or cf32, and the length of any header"
        )
    if extension == "sigmf-meta":
        raise BadRecording("it is metadata, not samples; leave the format out")
    if not is_pipe and header_bytes is None:
        _look_for_container(path)
    size = facts.st_size if facts and not is_pipe else None
    return open_raw(path, size, format, header_bytes, channels)


def _check(found: Recording) -> None:
    if not 1 <= found.channels <= MAX_CHANNELS:
        raise BadRecording(f"it has {found.channels} channels; it must have 1 to {MAX_CHANNELS}")
    if found.rate is not None and found.rate <= 0:
        raise BadRecording(f"its rate is {found.rate}; it must be above 0")
    if found._is_pipe:
        return
    end, promised = (
        os.path.getsize(found._samples_path),
        sum(max(0, size) for _, size in found._extents),
    )
    found._extents = [
        (at, min(size, end - at)) for at, size in found._extents if size > 0 and at < end
    ]
    present = sum(size for _, size in found._extents)
    unit = "heap" if found._heap_samples > 1 else "sample"
    if present < found._unit:
        raise BadRecording(f"it holds no whole {unit}")
    if present < promised:
        warnings.warn(f"{found.path} is cut short by {promised - present} bytes", stacklevel=3)
    elif spare := present % found._unit:
        warnings.warn(
            f"{found.path} ends inside a {unit}; its last {spare} bytes are left out", stacklevel=3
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

    `format` is a container (sigmf, wav, npy, npy-iq, dada, sdriq, file-meta) or a raw sample type
    (cu8, ci16_be, cf32, ...); by default the name or the first bytes tell. `header_bytes` and
    `channels` describe a raw file. `rate` and `center` override the metadata and the name, and
    may be text such as "2.4 MHz".
    """
    name = os.fspath(path)
    try:
        found = _open(name, format, header_bytes, channels)
        if rate is not None:
            found.rate, found._later_rates = number(rate, RATE), []
        if center is not None:
            found.tunings, found._untuned = [(0, number(center, HERTZ))], []
            found._channel_offsets, found._sideband = [], 0
        if os.path.isfile(name):
            names.complete(found, name, is_format_given=bool(format))
        _check(found)
    except BadRecording as cause:
        raise ValueError(f"{'standard input' if name == '-' else name}: {cause}") from None
    return found
