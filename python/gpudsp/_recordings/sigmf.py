"""SigMF recordings: what their metadata means, and pairs of files."""

import fcntl
import functools
import os
import warnings
from typing import Any

from .recording import BadRecording, Recording, parse_format, warn
from .sigmf_metadata import (
    MAX_METADATA_BYTES,
    annotations_of,
    count,
    load,
    load_by_lines,
    real,
    starts_of,
    time_of,
)

META, DATA, ARCHIVE = ".sigmf-meta", ".sigmf-data", ".sigmf"
PARTIAL = ".partial"


def sibling(path: str, extension: str) -> str:
    """The file of the same name with another extension, in whichever letter case exists."""
    base = os.path.splitext(path)[0] if path.lower().endswith((META, DATA, ARCHIVE)) else path
    return base + (extension.upper() if os.path.exists(base + extension.upper()) else extension)


def _origin(meta: Any, path: str) -> int:
    """The index of the file's first sample. Writers differ on whether it is core:offset or 0."""
    if not (offset := count(meta["global"], "core:offset")):
        return 0
    starts = starts_of(meta)
    if min(starts, default=offset) >= offset:
        return offset
    if max(starts) >= offset:
        warn(f"{path}: some captures or annotations begin before core:offset, so before the file")
        return offset
    if max(starts) > 0:
        warn(f"{path}: all indices are below core:offset, so they count from the file's start")
    return 0


def _later(time: tuple[int, float], samples: int, rate: float | None) -> tuple[int, float] | None:
    if not rate or not 0 < samples / rate < 2**32:
        return None
    seconds, fraction = divmod(time[1] + samples / rate, 1)
    return time[0] + int(seconds), fraction


def described(meta: Any, path: str, start: int, size: int) -> Recording:
    fields, captures = meta["global"], meta.get("captures") or []
    if "core:datatype" not in fields:
        raise BadRecording("its metadata has no core:datatype")
    if not isinstance(captures, list) or not all(isinstance(each, dict) for each in captures):
        raise BadRecording('"captures" must be a list of objects')
    name, big_endian = parse_format(str(fields["core:datatype"])[:40])
    found = Recording(path, name, count(fields, "core:num_channels", 1), _big_endian=big_endian)
    found.rate = real(fields, "core:sample_rate") or None

    end, origin = start + size - count(fields, "core:trailing_bytes"), _origin(meta, path)
    position, sample, max_samples = start, 0, size // max(found._unit, 1)
    found._annotations = functools.partial(annotations_of, meta, origin, max_samples)
    for capture in sorted(captures, key=lambda each: count(each, "core:sample_start")):
        first = count(capture, "core:sample_start") - origin
        frequency, time = real(capture, "core:frequency"), time_of(capture)
        if first < 0:  # it began in an earlier file
            first, time = 0, time and _later(time, -first, found.rate)
        if first == 0 and origin:
            found.tunings.clear()
        if first < max_samples:
            if frequency is not None:
                found.tunings.append((first, frequency))
            elif found.tunings:
                found._untuned.append(first)
            if time or found._times:
                found._times[first] = time
        if header := count(capture, "core:header_bytes"):
            run = (first - sample) * found._unit
            found._extents.append((position, min(run, end - position)))
            position, sample = position + run + header, first
    found._extents.append((position, end - position))
    return found


def require_samples(meta: Any) -> None:
    if meta["global"].get("core:metadata_only"):
        raise BadRecording("it is metadata that was published without samples (core:metadata_only)")


def _load_file(path: str) -> Any:
    needs_lines = path.endswith(PARTIAL) or os.path.getsize(path) > MAX_METADATA_BYTES
    if needs_lines and (meta := load_by_lines(path)):
        return meta
    with open(path, "rb") as file:
        return load(file)


def _is_being_written(data_path: str) -> bool:
    try:
        with open(data_path, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def unfinished(path: str) -> str | None:
    """The metadata of a recording of this name that a sink did not finish, if `path` means it."""
    base, extension = os.path.splitext(path.removesuffix(PARTIAL))
    if extension not in (META, DATA):
        base = path
    if not os.path.exists(base + META + PARTIAL) or (base == path and os.path.exists(path)):
        return None
    # A recording that is being replaced stays the one of its name until the sink ends.
    is_replaced = os.path.exists(base + META) and not path.endswith(PARTIAL)
    if is_replaced and _is_being_written(base + DATA + PARTIAL):
        return None
    return base + META + PARTIAL


def open_unfinished(meta_path: str) -> Recording:
    base = meta_path.removesuffix(META + PARTIAL)
    # The sink may have died between renaming one file and the other.
    data_path = base + DATA + PARTIAL
    is_stand_in = not os.path.exists(base + META) and os.path.exists(base + DATA)
    if not os.path.exists(data_path) or (is_stand_in and not os.path.getsize(data_path)):
        data_path = base + DATA
    found = described(_load_file(meta_path), data_path, 0, os.path.getsize(data_path))
    state = "is still being written" if _is_being_written(data_path) else "was cut short"
    warnings.warn(f"{base} {state}; reading what {data_path} holds", stacklevel=4)
    return found


def open_pair(path: str) -> Recording:
    meta_path = sibling(path, META)
    if not os.path.exists(meta_path) and os.path.exists(path):
        raise BadRecording(f"its metadata, {meta_path}, is missing; restore it, or give the format")
    meta = _load_file(meta_path)
    data_path = sibling(path, DATA)
    if dataset := meta["global"].get("core:dataset"):
        data_path = os.path.join(os.path.dirname(path), os.path.basename(str(dataset)))
    if not os.path.exists(data_path):
        require_samples(meta)
    return described(meta, data_path, 0, os.path.getsize(data_path))
