"""WAV files, with the sizes that recorders get wrong, and KiwiSDR's many data chunks."""

import codecs
import os
import re
import struct
from collections.abc import Iterator
from typing import IO, NamedTuple

from .._units import HERTZ
from .recording import BadRecording, Recording, stated_number, warn
from .signatures import WAV, shows

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_COMPONENTS = {
    (_PCM, 1): "u8",
    (_PCM, 2): "i16",
    (_PCM, 3): "i24",
    **{(_PCM, width): "i32" for width in range(4, 9)},
    (_FLOAT, 4): "f32",
    (_FLOAT, 8): "f64",
}
_WRAP = 1 << 32
_MOST_STRAY_BYTES = 4096
_MOST_HEADER_BYTES = 1 << 16
_USUAL_CHUNKS = (b"data", b"kiwi", b"auxi", b"LIST", b"JUNK", b"id3 ", b"ID3 ")


class _Chunk(NamedTuple):
    name: bytes
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size + self.size % 2


def _is_placeholder(size: int) -> bool:
    """A writer that cannot seek back leaves 0, or about 2 or 4 GiB."""
    return size == 0 or min(abs(size - _WRAP // 2), abs(size - _WRAP)) <= 1 << 16


class _Riff:
    def __init__(self, file: IO[bytes], path: str) -> None:
        self._file, self._path, self._end = file, path, os.path.getsize(path)
        if not shows(start := file.read(12), WAV):
            raise BadRecording("it does not begin as a WAV file does")
        self.order = ">" if start.startswith(b"RIFX") else "<"
        self._chunks: list[_Chunk] = []
        for chunk in self._walk(12):
            if chunk.name == b"data":
                self._chunks += self._from_first_data(chunk)
                break
            self._chunks.append(chunk)

    def contents(self, name: bytes) -> bytes:
        """The start of the first chunk of that name, if there is one."""
        for chunk in self._chunks:
            if chunk.name == name:
                self._file.seek(chunk.start)
                return self._file.read(min(chunk.size, _MOST_HEADER_BYTES))
        return b""

    def extents(self) -> list[tuple[int, int]]:
        return [(chunk.start, chunk.size) for chunk in self._chunks if chunk.name == b"data"]

    def _walk(self, position: int) -> Iterator[_Chunk]:
        """Up to the first bytes that are no chunk. Samples can look like a name, but seldom fit."""
        while position + 8 <= self._end:
            self._file.seek(position)
            name, size = struct.unpack(self.order + "4sI", self._file.read(8))
            fits = position + 8 + size <= self._end
            if name not in _USUAL_CHUNKS and not (fits and re.fullmatch(rb"[ -~]{4}", name)):
                return
            yield (chunk := _Chunk(name, position + 8, size))
            position = chunk.end

    def _from_first_data(self, data: _Chunk) -> list[_Chunk]:
        """A size is believed if chunks lead from there to the end of the file."""
        if data.size == _WRAP - 1 and len(sizes := self.contents(b"ds64")) >= 16:
            data = data._replace(size=int.from_bytes(sizes[8:16], "little"))
        room = self._end - data.start
        to_the_end = [data._replace(size=room)]
        if data.size > room:
            return to_the_end if _is_placeholder(data.size) else [data]
        unwrapped = data.size + (room - data.size) // _WRAP * _WRAP
        for size in sorted({data.size, unwrapped}):
            chunks = [data._replace(size=size)]
            chunks += self._walk(chunks[0].end)
            stray = self._end - chunks[-1].end
            if stray <= 0:
                return chunks
            if any(chunk.name == b"data" for chunk in chunks[1:]):
                if stray > _MOST_STRAY_BYTES:
                    raise BadRecording(f"{stray} bytes of no known kind follow its samples")
                break
        if _is_placeholder(data.size):
            return to_the_end
        if stray > _MOST_STRAY_BYTES:
            warn(
                f"{self._path} has {room - data.size} more bytes than its header says, as if its "
                "recorder was cut short; they are read as samples"
            )
            return to_the_end
        warn(f"{self._path} ends in {stray} bytes of no known kind, which are left out")
        return chunks


def _width(bits: int, channels: int, frame_bytes: int) -> int | None:
    """The bytes that hold one number. Its bits are the most significant of them."""
    width, spare = divmod(frame_bytes, channels or 1)
    if bits % 8 == 0:  # then writers are careless of the frame's size
        return 4 if (bits, width, spare) == (24, 4, 0) else bits // 8
    return width if not spare and 8 * width >= bits else None


def _center(auxi: bytes) -> float | None:
    """SDR Console writes XML there, in UTF-16. Others write two times and then the frequency."""
    text = auxi.replace(b"\0", b"").lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16)
    if text.startswith(b"<"):
        stated = re.search(rb"""\bRadioCenterFreq=["']([^"']+)["']""", text)
        return (
            stated_number("RadioCenterFreq", stated[1].decode("latin-1"), HERTZ) if stated else None
        )
    return float(int.from_bytes(auxi[32:36], "little")) if len(auxi) >= 36 else None


def open_wav(path: str) -> Recording:
    with open(path, "rb") as file:
        riff = _Riff(file, path)
        description, center = riff.contents(b"fmt "), _center(riff.contents(b"auxi"))
        first_bytes = riff.contents(b"data")
    if len(description) < 16:
        raise BadRecording("it has no whole fmt chunk")
    encoding, channels, rate, _, frame, bits = struct.unpack_from(
        riff.order + "HHIIHH", description
    )
    if encoding == _EXTENSIBLE and len(description) >= 28:
        encoding = struct.unpack_from(riff.order + "I", description, 24)[0] & 0xFFFF
    width = _width(bits, channels, frame)
    if width is None or (encoding, width) not in _COMPONENTS:
        raise BadRecording(
            f"its samples are {bits}-bit, of encoding {encoding}, in frames of {frame} bytes; "
            "they must be floats, or PCM in 1 to 8 whole bytes"
        )
    if (bits, width) == (24, 4) and any(first_bytes[3 if riff.order == ">" else 0 :: 4]):
        warn(f"{path} does not keep its 24 bits at the top of 32, so its levels will be wrong")
    is_iq = channels % 2 == 0
    return Recording(
        path,
        ("c" if is_iq else "r") + _COMPONENTS[encoding, width],
        channels // 2 if is_iq else channels,
        rate or None,
        [] if center is None else [(0, center)],
        _big_endian=riff.order == ">",
        _extents=riff.extents(),
        _integer_bytes=width if encoding == _PCM and width > 4 else 0,
    )
