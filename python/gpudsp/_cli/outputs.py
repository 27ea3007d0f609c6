"""Output files, which appear only when whole and replace nothing without --force."""

import argparse
import contextlib
import io
import os
import resource
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

import numpy as np

from .. import _native
from .._recordings import Recording, raw_format_of
from .._recordings.sigmf import ARCHIVE, DATA, META, PARTIAL
from .._samples import Array, npy_format


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace existing output files")


def allow_many_files() -> int:
    """Returns how many may be open."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    return most


def _is_special(path: str | Path) -> bool:
    """Such as /dev/null or a pipe, which is written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def is_standard_output(path: str) -> bool:
    if path == "-":
        return True
    if not os.path.exists(path) or path == os.devnull:
        return False
    try:
        return os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    except io.UnsupportedOperation:  # a caller has put text in memory in its place
        return False


def is_stream(path: str) -> bool:
    """Standard output, a pipe or a device."""
    return _is_special(path) or is_standard_output(path)


def name_of(path: str) -> str:
    return "standard output" if path == "-" else path


def require_free(force: bool, *paths: str | Path | None) -> None:
    """Refuses before the work, not after it."""
    wanted = [Path(each) for each in paths if each]
    if len({path.resolve() for path in wanted}) < len(wanted):
        raise ValueError(f"two outputs would be one file: {', '.join(map(str, wanted))}")
    for path in wanted:
        if path.is_dir() or not path.parent.is_dir():
            raise ValueError(f"cannot write {path}: it is a folder, or its folder is missing")
        if _is_special(path):
            continue
        if path.exists() and not force:
            raise ValueError(f"{path} exists; give --force to replace it")
        if not os.access(path.parent, os.W_OK):
            raise ValueError(f"cannot write {path}: its folder is read-only")


@contextlib.contextmanager
def whole_file(path: str | Path) -> Iterator[IO[bytes]]:
    if _is_special(path):
        with open(path, "wb") as special:
            yield special
        return
    partial = Path(f"{path}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        error.filename = error.filename or str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def whole_file_or_standard_output(path: str) -> contextlib.AbstractContextManager[IO[bytes]]:
    if path == "-" or (not _is_special(path) and is_standard_output(path)):
        return open(sys.stdout.fileno(), "wb", closefd=False)
    return whole_file(path)


def sample_paths(path: str) -> list[str]:
    """The files that sample_writer() makes: the samples', then any metadata's."""
    base, suffix = os.path.splitext(path)
    raw = raw_format_of(suffix[1:].lower())
    if is_standard_output(path):
        raise ValueError(f"cannot write {path}: standard output has the report; use a named pipe")
    if not os.path.basename(path):
        raise ValueError(f"cannot write {path}: it is a folder; give a file's name")
    if suffix.lower() == ".npy" or raw == "cf32" or _is_special(path):
        return [path]
    if raw or suffix.lower() == ".wav":
        raise ValueError(f"cannot write {path}: the output is SigMF, .npy, or raw .cf32")
    return [(base if suffix in (DATA, META, ARCHIVE) else path) + each for each in (DATA, META)]


def replaced_paths(path: str) -> list[str]:
    """As sample_paths(), with the files of a SigMF recording that was cut short."""
    paths = sample_paths(path)
    return paths + [each + PARTIAL for each in paths if len(paths) > 1]


class SampleWriter:
    def __init__(self, write: Callable[[Array], object]) -> None:
        self._write = write
        self.samples = 0

    def write(self, samples: Array) -> None:
        self._write(np.ascontiguousarray(samples, "<c8"))
        self.samples += len(samples)


@contextlib.contextmanager
def _sigmf_pair(data: str, channels: int, like: Recording) -> Iterator[Callable[[Array], object]]:
    if os.path.exists(data + PARTIAL) and os.path.samefile(data + PARTIAL, like.path):
        raise ValueError(f"cannot write {data}: it would destroy the input, {like.path}")
    writer = _native.SigmfWriter(os.fsencode(data.removesuffix(DATA)), "cf32", channels)
    writer.open()
    try:
        writer.set_rate(like.rate or 0)
        tunings = like._centres(None)
        frequency = None
        for sample in sorted({*tunings, *like._times}):
            frequency = tunings.get(sample, frequency)
            writer.add_capture(sample, frequency, like._times.get(sample))
        for sample, fields in sorted(like._annotations(), key=lambda each: each[0]):
            writer.add_annotation(sample, fields)
        yield writer.write
        writer.finish()
    except BaseException:
        writer.discard()
        raise


@contextlib.contextmanager
def _plain_file(path: str, shape: tuple[int, ...]) -> Iterator[Callable[[Array], object]]:
    with whole_file(path) as file:
        if path.lower().endswith(".npy"):
            npy_format.write_array_header_1_0(
                file, {"descr": "<c8", "fortran_order": False, "shape": shape}
            )
        yield lambda samples: file.write(samples.data)


@contextlib.contextmanager
def sample_writer(path: str, shape: tuple[int, ...], like: Recording) -> Iterator[SampleWriter]:
    """For complex64 samples of `shape`. SigMF gets the metadata of `like`."""
    data, *meta = sample_paths(path)
    with _sigmf_pair(data, (*shape, 1)[1], like) if meta else _plain_file(data, shape) as write:
        writer = SampleWriter(write)
        yield writer
        if writer.samples != shape[0]:
            raise RuntimeError(f"{data} got {writer.samples} of its {shape[0]} samples")
