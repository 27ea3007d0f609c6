"""Mono 16-bit WAV files, written side by side, to disk or into pipes."""

import contextlib
import fcntl
import os
import struct
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from typing import IO

import numpy as np

from .._samples import Array
from . import outputs

_WRITERS = 3  # more only get in each other's way
_UNKNOWN_SIZE = 0xFFFF_FFFF  # with which readers go on to the end of the stream
_PCM, _SAMPLE_BYTES = 1, 2


def _header(rate: int, data_bytes: int) -> bytes:
    """Python's wave module seeks back to its header, which a pipe refuses."""
    form = struct.pack("<HHIIHH", _PCM, 1, rate, _SAMPLE_BYTES * rate, _SAMPLE_BYTES, 16)
    chunks = b"WAVEfmt " + struct.pack("<I", len(form)) + form + b"data"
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
