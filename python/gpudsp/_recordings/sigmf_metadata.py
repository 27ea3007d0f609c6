"""SigMF's JSON: loading it, and its numbers, times and annotations."""

import contextlib
import itertools
import json
import math
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

from .recording import BadRecording

MAX_METADATA_BYTES = 64 << 20
EXTENSIONS = "core:extensions"

_DATETIME = re.compile(r"(.{19})(?:[.,](\d+))? ?(?:([+-]\d\d):?(\d\d)?)?(?:[Zz]|UTC)?")
# How lib/io/sigmf/metadata_file.cc begins a file. Each capture and annotation has a line.
_OWN_LAYOUT = re.compile(rb'\{\n"global": (\{.*"core:recorder":"gr-gpudsp".*\}),\n"captures": \[\n')


def _parsed(raw: bytes) -> Any:
    try:
        try:
            return json.loads(raw)  # UTF-8, -16 or -32, with or without a byte-order mark
        except UnicodeDecodeError:
            return json.loads(raw.decode("latin-1"))
    except (ValueError, RecursionError) as error:
        raise BadRecording(f"its metadata is not JSON: {error}") from None


def load(file: IO[bytes]) -> Any:
    raw = file.read(MAX_METADATA_BYTES + 1)
    if len(raw) > MAX_METADATA_BYTES:
        raise BadRecording(f"its metadata is over the limit of {MAX_METADATA_BYTES >> 20} MiB")
    meta = _parsed(raw)
    if not isinstance(meta, dict) or not isinstance(meta.get("global"), dict):
        raise BadRecording('its metadata has no "global" object')
    return meta


def _entries(file: IO[bytes]) -> Iterator[Any]:
    """Up to the end of the list, after which a killed writer may have left half a line."""
    for line in file:
        if (entry := line.lstrip(b" ,")).startswith(b"]"):
            return
        yield _parsed(entry)
    raise BadRecording("its metadata is not JSON: it ends inside a list")


class _AnnotationLines:
    """Read when they are wanted, because there may be millions."""

    def __init__(self, path: str, position: int) -> None:
        self._path, self._position = path, position

    def __iter__(self) -> Iterator[Any]:
        with open(self._path, "rb") as file:
            file.seek(self._position)
            yield from _entries(file)


def load_by_lines(path: str) -> Any:
    """Our own sink's metadata, of any size and finished or not; None for any other."""
    with open(path, "rb") as file:
        if not (start := _OWN_LAYOUT.match(file.read(MAX_METADATA_BYTES))):
            return None
        file.seek(start.end())
        captures = list(_entries(file))
        file.readline()
        annotations = _AnnotationLines(path, file.tell())
    return {"global": _parsed(start[1]), "captures": captures, "annotations": annotations}


def real(fields: Any, key: str) -> float | None:
    value = fields.get(key)
    try:
        if value is None or (not isinstance(value, bool) and math.isfinite(float(value))):
            return None if value is None else float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadRecording(f"{key} is {value!r:.40}; it must be a number")


def count(fields: Any, key: str, default: int = 0) -> int:
    value = real(fields, key)
    if value is not None and (value < 0 or not value.is_integer()):
        raise BadRecording(f"{key} is {value}; it must be a whole number, 0 or more")
    return default if value is None else int(value)


def time_of(capture: Any) -> tuple[int, float] | None:
    """Whole seconds since 1970, and a fraction: datetime would drop the nanoseconds."""
    if (text := capture.get("core:datetime")) is None:
        return None
    try:
        if parts := _DATETIME.fullmatch(str(text).strip()):
            zone = f"{parts[3] or '+00'}:{parts[4] or '00'}"
            if (seconds := datetime.fromisoformat(parts[1] + zone).timestamp()) >= 0:
                return int(seconds), float(f"0.{parts[2] or 0}")
    except ValueError:
        pass
    warnings.warn(f"core:datetime is {text!r:.40}, which is no time; it is left out", stacklevel=1)
    return None


def _listed(meta: Any, key: str) -> Iterable[Any]:
    listed = meta.get(key) or []
    return listed if isinstance(listed, Iterable) else [listed]


def starts_of(meta: Any) -> list[int]:
    """The first sample of each capture and annotation that is well formed."""
    starts = []
    for fields in itertools.chain(_listed(meta, "captures"), _listed(meta, "annotations")):
        with contextlib.suppress(AttributeError, BadRecording):
            starts.append(count(fields, "core:sample_start"))
    return starts


def _extensions_used(meta: Any, fields: Any) -> list[Any]:
    """The declarations of the namespaces of these fields."""
    namespaces = {key.partition(":")[0] for key in fields}
    declared = (each for each in _listed(meta["global"], EXTENSIONS) if isinstance(each, dict))
    return [each for each in declared if str(each.get("name")) in namespaces]


def annotations_of(meta: Any, origin: int, samples: int) -> Iterator[tuple[int, str]]:
    """Each one's first sample, and its other fields as JSON, with the extensions that they use."""
    for fields in _listed(meta, "annotations"):
        try:
            rest = {key: value for key, value in fields.items() if key != "core:sample_start"}
            sample = count(fields, "core:sample_start") - origin
            for key in "core:freq_lower_edge", "core:freq_upper_edge":
                if isinstance(rest.get(key), str):
                    rest[key] = real(rest, key)
            if rest.get("core:sample_count") is not None:
                # One that began in an earlier file is shortened.
                rest["core:sample_count"] = count(rest, "core:sample_count") + min(sample, 0)
                if sample < 0 and rest["core:sample_count"] <= 0:
                    continue
            if extensions := _extensions_used(meta, rest):
                rest[EXTENSIONS] = extensions
            text = json.dumps(rest, separators=(",", ":"), allow_nan=False, ensure_ascii=False)
            text.encode()  # JSON can hold half a surrogate pair, and UTF-8 cannot
        except (AttributeError, ValueError, RecursionError):
            warnings.warn("an annotation is malformed, and is left out", stacklevel=1)
        else:
            if sample < samples:
                yield max(0, sample), text
