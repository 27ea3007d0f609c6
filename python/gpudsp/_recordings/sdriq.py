"""SDRangel's .sdriq files: a header of 32 bytes, and then I and Q."""

import os
import struct

from .recording import BadRecording, Recording
from .signatures import SDRIQ, shows

_HEADER = struct.Struct("<IQQI8x")
_LATEST_SECONDS = 10**11  # in the year 5138; since version 6.16.2 the time is in milliseconds


def open_sdriq(path: str) -> Recording:
    with open(path, "rb") as file:
        header = file.read(_HEADER.size)
    if not shows(header, SDRIQ):
        raise BadRecording(
            "its SDRangel header is damaged, or from before version 4.2.1; SDRangel's rescuesdriq "
            "mends it"
        )
    rate, center, start, bits = _HEADER.unpack(header)
    size = os.path.getsize(path) - _HEADER.size
    found = Recording(path, f"ci{bits}", 1, rate or None, [(0, float(center))])
    # 24 bits lie at the bottom of 4 bytes, and so at the top of the 4 that begin a byte earlier.
    found._integer_bytes = 4 if bits == 24 else 0
    found._extents = [(_HEADER.size - 1 if bits == 24 else _HEADER.size, size)]
    seconds, milliseconds = (start, 0) if start < _LATEST_SECONDS else divmod(start, 1000)
    if seconds >= _LATEST_SECONDS:
        raise BadRecording(f"its start time is {start}, which is no date")
    if start:
        found._times[0] = seconds, milliseconds / 1000
    return found
