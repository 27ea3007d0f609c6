"""SigMF pairs and archives. An archive is read where it lies, and never extracted."""

import json
import math
import os
import tarfile
from typing import IO, Any

from .recording import BadRecording, Recording, parse_format

META, DATA, ARCHIVE = ".sigmf-meta", ".sigmf-data", ".sigmf"
MAX_METADATA_BYTES = 64 << 20


def sibling(path: str, extension: str) -> str:
    """The file of the same name with another extension, in whichever letter case exists."""
    base = os.path.splitext(path)[0] if path.lower().endswith((META, DATA, ARCHIVE)) else path
    return base + (extension.upper() if os.path.exists(base + extension.upper()) else extension)


def _load(file: IO[bytes]) -> Any:
    raw = file.read(MAX_METADATA_BYTES + 1)
    if len(raw) > MAX_METADATA_BYTES:
        raise BadRecording(f"its metadata is over the limit of {MAX_METADATA_BYTES >> 20} MiB")
    try:
        try:
            meta = json.loads(raw)  # UTF-8, -16 or -32, with or without a byte-order mark
        except UnicodeDecodeError:
            meta = json.loads(raw.decode("latin-1"))
    except (ValueError, RecursionError) as error:
        raise BadRecording(f"its metadata is not JSON: {error}") from None
    if not isinstance(meta, dict) or not isinstance(meta.get("global"), dict):
        raise BadRecording('its metadata has no "global" object')
    return meta


def _real(fields: Any, key: str) -> float | None:
    value = fields.get(key)
    try:
        if value is None or (not isinstance(value, bool) and math.isfinite(float(value))):
            return None if value is None else float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadRecording(f"{key} is {value!r:.40}; it must be a number")


def _count(fields: Any, key: str, default: int = 0) -> int:
    value = _real(fields, key)
    if value is not None and (value < 0 or not value.is_integer()):
        raise BadRecording(f"{key} is {value}; it must be a whole number, 0 or more")
    return default if value is None else int(value)


def _described(meta: Any, path: str, start: int, size: int) -> Recording:
    fields, captures = meta["global"], meta.get("captures") or []
    if "core:datatype" not in fields:
        raise BadRecording("its metadata has no core:datatype")
    if not isinstance(captures, list) or not all(isinstance(each, dict) for each in captures):
        raise BadRecording('"captures" must be a list of objects')
    name, big_endian = parse_format(str(fields["core:datatype"])[:40])
    found = Recording(path, name, _count(fields, "core:num_channels", 1), _big_endian=big_endian)
    found.rate = _real(fields, "core:sample_rate") or None

    end, origin = (
        start + size - _count(fields, "core:trailing_bytes"),
        _count(fields, "core:offset"),
    )
    position, sample = start, 0
    for capture in sorted(captures, key=lambda each: _count(each, "core:sample_start")):
        first = max(0, _count(capture, "core:sample_start") - origin)
        if (frequency := _real(capture, "core:frequency")) is not None and first < size:
            found.tunings.append((first, frequency))
        if header := _count(capture, "core:header_bytes"):
            run = (first - sample) * found._unit
            found._extents.append((position, min(run, end - position)))
            position, sample = position + run + header, first
    found._extents.append((position, end - position))
    return found


def open_pair(path: str) -> Recording:
    meta_path = sibling(path, META)
    if not os.path.exists(meta_path) and os.path.exists(path):
        raise BadRecording(f"its metadata, {meta_path}, is missing; restore it, or give the format")
    with open(meta_path, "rb") as file:
        meta = _load(file)
    data_path = sibling(path, DATA)
    if dataset := meta["global"].get("core:dataset"):
        data_path = os.path.join(os.path.dirname(path), os.path.basename(str(dataset)))
    return _described(meta, data_path, 0, os.path.getsize(data_path))


def open_archive(path: str) -> Recording:
    try:
        with tarfile.open(path, "r:") as archive:
            members = {m.name.lower(): m for m in archive if m.isfile() and not m.issparse()}
            names = [n for n in members if n.endswith(META) and "/._" not in f"/{n}"]
            if len(names) != 1:
                raise BadRecording(
                    f"it holds {len(names)} recordings, not one; extract it with tar"
                )
            data = members.get(names[0].removesuffix(META) + DATA)
            contents = archive.extractfile(members[names[0]])
            if data is None or contents is None:
                raise BadRecording(f"it holds no {DATA} file for its metadata")
            return _described(_load(contents), path, data.offset_data, data.size)
    except tarfile.TarError as error:
        raise BadRecording(f"it is no whole, uncompressed tar archive ({error})") from None
