"""The files of GNU Radio's File Meta Sink: segments, each with a header before it or in NAME.hdr.

A header is two serialised PMT dicts. Its few numbers are picked out by their keys, because
pmt.deserialize_str() allocates whatever a damaged length asks for.
"""

import math
import os
import struct
from collections.abc import Iterator
from typing import IO, NamedTuple

from .._samples import sample_bytes
from .recording import BadRecording, Recording, warn
from .signatures import DETACHED_HEADER, FILE_META, kind_of_start, shows

_FIXED_BYTES = 149
_MAX_HEADER_BYTES = 16 << 20
_COMPONENTS = {0: "i8", 1: "i16", 2: "i32", 5: "f32", 6: "f64"}  # by gr_file_types
_NUMBERS = {b"\x03": ">xi", b"\x04": ">xd", b"\x0b": ">xQ", b"\x0d": ">xq"}  # by PMT's type byte
_TRUE = b"\x00"


class _Segment(NamedTuple):
    start: int
    size: int
    format: str
    item_bytes: int
    rate: float | None
    frequency: float | None
    time: tuple[int, float] | None


def _value(header: bytes, key: str) -> bytes:
    """The bytes from the start of a key's value."""
    return header.partition(b"\x07\x02" + struct.pack(">H", len(key)) + key.encode())[2]


def _number(value: bytes) -> float | None:
    layout = _NUMBERS.get(value[:1])
    if layout is None or len(value) < struct.calcsize(layout):
        return None
    number: float = struct.unpack_from(layout, value)[0]
    return number if math.isfinite(number) else None


def _count(header: bytes, key: str) -> int:
    if (number := _number(_value(header, key))) is None or number < 0:
        raise BadRecording(f'a File Meta Sink header has no good "{key}"')
    return int(number)


def _time(header: bytes) -> tuple[int, float] | None:
    pair = _value(header, "rx_time")[5:]  # after a tuple's type and length
    seconds, fraction = _number(pair), _number(pair[9:])
    if seconds is None or fraction is None or not (0 <= seconds < 2**40 and 0 <= fraction <= 1):
        return None
    return int(seconds), fraction


def _segments(file: IO[bytes], end: int, is_inline: bool) -> Iterator[_Segment]:
    position = 0
    while position + _FIXED_BYTES <= end:
        file.seek(position)
        if not shows(header := file.read(_FIXED_BYTES), FILE_META):
            raise BadRecording(f"it has no File Meta Sink header at byte {position}")
        length, size = _count(header, "strt"), _count(header, "bytes")
        if not _FIXED_BYTES <= length <= _MAX_HEADER_BYTES:
            raise BadRecording(f"the header at byte {position} gives its length as {length}")
        extras = file.read(length - _FIXED_BYTES)
        position += length
        if is_inline and size == 0 and not shows(file.read(_FIXED_BYTES), FILE_META):
            size = max(0, end - position)  # the sink was never closed
        if (component := _COMPONENTS.get(_count(header, "type"))) is None:
            raise BadRecording("its items must be bytes, shorts, ints, floats or doubles")
        yield _Segment(
            position,
            size,
            ("c" if _value(header, "cplx")[:1] == _TRUE else "r") + component,
            _count(header, "size"),
            _number(_value(header, "rx_rate")) or None,
            _number(_value(extras, "rx_freq")),
            _time(header),
        )
        position += size if is_inline else 0


def _is_new_time(segment: _Segment, last: _Segment | None) -> bool:
    """Without an rx_time tag, the sink starts at 0, and then counts on or repeats itself."""
    if last is None or not (segment.time and last.time and last.rate):
        return segment.time not in (None, (0, 0))
    elapsed = (segment.time[0] - last.time[0]) + (segment.time[1] - last.time[1])
    return elapsed != 0 and abs(elapsed * last.rate - last.size // last.item_bytes) > 0.5


def _described(path: str, segments: list[_Segment]) -> Recording:
    if not segments:
        raise BadRecording("it has no whole File Meta Sink header")
    first = segments[0]
    channels, spare = divmod(first.item_bytes, sample_bytes(first.format))
    if spare or not channels:
        raise BadRecording(
            f"its header gives {first.format} samples in items of {first.item_bytes} bytes"
        )
    found = Recording(path, first.format, channels, first.rate)
    sample, last = 0, None
    for each in segments:
        if (each.format, each.item_bytes) != (first.format, first.item_bytes):
            raise BadRecording("its segments have different types of sample")
        if each.frequency is not None and (not last or each.frequency != last.frequency):
            found.tunings.append((sample, each.frequency))
        if last and each.rate and each.rate != last.rate:
            found._later_rates.append((sample, each.rate))
        if _is_new_time(each, last):
            found._times[sample] = each.time
        sample, last = min(sample + each.size // each.item_bytes, 2**62), each
    if found._later_rates:
        warn(
            f"{path} changes its rate at sample {found._later_rates[0][0]}; only its tags show that"
        )
    return found


def open_file_meta(path: str) -> Recording:
    path = path.removesuffix(DETACHED_HEADER)
    is_inline = kind_of_start(path) is FILE_META
    headers = path if is_inline else path + DETACHED_HEADER
    with open(headers, "rb") as file:
        segments = list(_segments(file, os.path.getsize(headers), is_inline))
    found = _described(path, segments)
    inline = [(each.start, each.size) for each in segments]
    found._extents = inline if is_inline else [(0, os.path.getsize(path))]
    return found
