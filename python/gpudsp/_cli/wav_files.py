"""WAV files: mono 16-bit ones side by side, to disk or into pipes, and one like a recording."""

import contextlib
import fcntl
import os
import struct
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from typing import IO

import numpy as np

from .._recordings import Recording
from .._samples import Array
from . import outputs

_WRITERS = 3  # more only get in each other's way
_UNKNOWN_SIZE = 0xFFFF_FFFF  # with which readers go on to the end of the stream
_PCM, _FLOAT = 1, 3
_FULL_SCALE = 1 << 15


def _header(
    rate: int, data_bytes: int, channels: int = 1, is_float: bool = False, more: bytes = b""
) -> bytes:
    """Python's wave module seeks back to its header, which a pipe refuses."""
    encoding, width = (_FLOAT, 4) if is_float else (_PCM, 2)
    frame = channels * width
    byte_rate = min(frame * rate, _UNKNOWN_SIZE)
    form = struct.pack("<HHIIHH", encoding, channels, rate, byte_rate, frame, 8 * width)
    chunks = b"WAVEfmt " + struct.pack("<I", len(form)) + form + more + b"data"
    chunks += struct.pack("<I", data_bytes)
    return b"RIFF" + struct.pack("<I", min(len(chunks) + data_bytes, _UNKNOWN_SIZE)) + chunks


@contextlib.contextmanager
def _named_in_errors(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = error.filename or outputs.name_of(path)
        raise


@contextlib.contextmanager
def _wav_file(path: str, rate: int) -> Iterator[Callable[[Array], None]]:
    file: IO[bytes]
    with _named_in_errors(path), outputs.whole_file_or_standard_output(path) as file:
        is_stream = not file.seekable() or fcntl.fcntl(file, fcntl.F_GETFL) & os.O_APPEND
        start, data_bytes = 0 if is_stream else file.tell(), 0
        file.write(_header(rate, _UNKNOWN_SIZE))

        def write(audio: Array) -> None:
            nonlocal data_bytes
            with _named_in_errors(path):  # or the last file to be opened would get the blame
                data_bytes += file.write(audio.data)
                if is_stream:  # a player is waiting
                    file.flush()

        yield write
        if not is_stream:
            end = file.tell()
            file.seek(start)
            file.write(_header(rate, data_bytes))
            file.seek(end)


def _transposed(audio: Array) -> Array:
    """In pieces that stay in the cache, which is four times as fast as a column at a time."""
    columns, rows = np.empty(audio.shape[::-1], "<i2"), max((16 << 10) // audio.shape[1], 32)
    for first in range(0, len(audio), rows):
        columns[:, first : first + rows] = audio[first : first + rows].T
    return columns


@contextlib.contextmanager
def wav_files(paths: Sequence[str], rate: int) -> Iterator[Callable[[Array], None]]:
    """Gives a function that takes 16-bit audio, with a column for each file."""
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context(_wav_file(path, rate)) for path in paths]
        # One thread would not keep up with a GPU.
        count = min(_WRITERS, len(files))
        writers = stack.enter_context(futures.ThreadPoolExecutor(count))

        def write_share(columns: Array, first: int) -> None:
            for column in range(first, len(files), count):
                files[column](columns[column])

        def write(audio: Array) -> None:
            columns = _transposed(audio)
            shares = [writers.submit(write_share, columns, first) for first in range(count)]
            futures.wait(shares)  # all of them, before an error closes the files
            for share in shares:
                share.result()

        yield lambda audio: write(audio.reshape(len(audio), -1))


def _center_chunk(center: float | None) -> bytes:
    """As SDR programs write it: two times, which are left empty, and then the frequency."""
    if center is None or not 0 < center < _UNKNOWN_SIZE:
        return b""
    return b"auxi" + struct.pack("<I32xI", 36, round(center))


@contextlib.contextmanager
def wav_like(path: str, like: Recording) -> Iterator[outputs.SampleWriter]:
    """As long as `like`: mono if that is real, else I and Q. Up to 16 bits give 16, more floats."""
    if not like.rate or like.rate % 1 or like.rate > _UNKNOWN_SIZE:
        raise ValueError(f"cannot write {path}: a WAV file needs a whole rate; give --rate")
    channels, is_float = 2 if like.format[0] == "c" else 1, int(like.format[2:]) > 16
    size = min((like.samples or 0) * channels * (4 if is_float else 2), _UNKNOWN_SIZE)
    clipped = 0

    def write(samples: Array) -> None:
        nonlocal clipped
        values = samples.view("<f4").reshape(-1, 2)[:, :channels]
        if not is_float:
            values = np.rint(np.nan_to_num(values) * _FULL_SCALE)
            clipped += np.count_nonzero(abs(values) > _FULL_SCALE)
            values = values.clip(-_FULL_SCALE, _FULL_SCALE - 1).astype("<i2")
        file.write(values.tobytes())

    with outputs.whole_file(path) as file:
        file.write(_header(int(like.rate), size, channels, is_float, _center_chunk(like.center)))
        yield outputs.SampleWriter(write)
    if clipped:
        warnings.warn(
            f"{clipped} values of {path} are clipped; SigMF would hold them", stacklevel=1
        )
