"""WAV files, with RF64 and KiwiSDR's many data chunks, which the usual readers stop short in."""

import os
import re
import struct
from typing import IO

from .recording import BadRecording, Recording

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_COMPONENTS = {
    (_PCM, 8): "u8",
    (_PCM, 16): "i16",
    (_PCM, 24): "i24",
    (_PCM, 32): "i32",
    (_FLOAT, 32): "f32",
    (_FLOAT, 64): "f64",
}
_UNKNOWN_SIZE = 0xFFFFFFFF


def _chunks(file: IO[bytes], end: int) -> tuple[dict[bytes, bytes], list[tuple[int, int]]]:
    """The start of each kind of header chunk, and where the data chunks lie."""
    headers: dict[bytes, bytes] = {}
    extents: list[tuple[int, int]] = []
    position = 12
    while position + 8 <= end:
        file.seek(position)
        name, size = struct.unpack("<4sI", file.read(8))
        position += 8
        if name == b"data":
            if size == _UNKNOWN_SIZE and len(headers.get(b"ds64", b"")) >= 16:
                size = int.from_bytes(headers[b"ds64"][8:16], "little")
            if size in (0, _UNKNOWN_SIZE) and not extents:  # its writer never finished the header
                size = end - position
            extents.append((position, size))
        elif name in (b"fmt ", b"ds64", b"auxi", b"kiwi"):
            headers.setdefault(name, file.read(min(size, 64)))
        elif not re.fullmatch(rb"[ -~]{4}", name):
            if extents and end - position > 4096:
                raise BadRecording(f"{end - position} bytes of no known kind follow its samples")
            break
        position += size + size % 2
    return headers, extents


def open_wav(path: str) -> Recording:
    with open(path, "rb") as file:
        if not re.fullmatch(rb"(RIFF|RF64|BW64)....WAVE", file.read(12), re.DOTALL):
            raise BadRecording("it does not begin as a WAV file does")
        headers, extents = _chunks(file, os.path.getsize(path))
    description = headers.get(b"fmt ", b"")
    if len(description) < 16:
        raise BadRecording("it has no whole fmt chunk")
    encoding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", description)
    if encoding == _EXTENSIBLE:
        encoding = int.from_bytes(description[24:26], "little")
    if (encoding, bits) not in _COMPONENTS:
        raise BadRecording(
            f"its samples are {bits}-bit, of encoding {encoding}; "
            "they must be 8-, 16-, 24- or 32-bit PCM, or floats"
        )
    is_iq = channels % 2 == 0
    name = ("c" if is_iq else "r") + _COMPONENTS[encoding, bits]
    found = Recording(path, name, channels // 2 if is_iq else channels, rate or None)
    found._extents = extents

    auxi = headers.get(b"auxi", b"")
    stamp = re.match(r"\d{8}T\d{6}Z_(\d+)_", os.path.basename(path))
    if len(auxi) >= 36 and b"<" not in auxi[:3]:  # some programs put XML there instead
        found.tunings = [(0, float(int.from_bytes(auxi[32:36], "little")))]
    elif b"kiwi" in headers and stamp:
        found.tunings = [(0, float(stamp[1]))]
    return found
