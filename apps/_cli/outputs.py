"""Output files, which appear only when whole and replace nothing without --force."""

import argparse
import contextlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np

from .._recordings import Recording, raw_format_of
from .._recordings.sigmf import ARCHIVE, DATA, META
from .._samples import Array, npy_format


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace existing output files")


def _is_special(path: str | Path) -> bool:
    """Such as /dev/null or a pipe, which is written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _is_standard_output(path: str) -> bool:
    if path == "-":
        return True
    exists = os.path.exists(path) and path != os.devnull
    return exists and os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))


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


def sample_paths(path: str) -> list[str]:
    """The files that sample_writer() makes: the samples', then any metadata's."""
    base, suffix = os.path.splitext(path)
    raw = raw_format_of(suffix[1:].lower())
    if _is_standard_output(path):
        raise ValueError(f"cannot write {path}: standard output has the report; use a named pipe")
    if not os.path.basename(path):
        raise ValueError(f"cannot write {path}: it is a folder; give a file's name")
    if suffix.lower() == ".npy" or raw == "cf32" or _is_special(path):
        return [path]
    if raw or suffix.lower() == ".wav":
        raise ValueError(f"cannot write {path}: the output is SigMF, .npy, or raw .cf32")
    return [(base if suffix in (DATA, META, ARCHIVE) else path) + each for each in (DATA, META)]


def _sigmf_metadata(like: Recording, channels: int) -> bytes:
    fields: dict[str, object] = {
        "core:datatype": "cf32_le",
        "core:version": "1.0.0",
        "core:recorder": "gr-gpudsp",
        "core:num_channels": channels,
    }
    if like.rate:
        fields["core:sample_rate"] = like.rate
    captures = [{"core:sample_start": at, "core:frequency": hertz} for at, hertz in like.tunings]
    meta = {"global": fields, "captures": captures or [{"core:sample_start": 0}], "annotations": []}
    return json.dumps(meta, indent=2).encode() + b"\n"


class SampleWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.samples = 0

    def write(self, samples: Array) -> None:
        self._file.write(np.ascontiguousarray(samples, "<c8").data)
        self.samples += len(samples)


@contextlib.contextmanager
def sample_writer(path: str, shape: tuple[int, ...], like: Recording) -> Iterator[SampleWriter]:
    """For complex64 samples of `shape`, with the rate and the frequencies of `like`."""
    data, *meta = sample_paths(path)
    with contextlib.ExitStack() as files:
        for name in meta:
            file = files.enter_context(whole_file(name))
            file.write(_sigmf_metadata(like, (*shape, 1)[1]))
            file.flush()
        file = files.enter_context(whole_file(data))
        if data.lower().endswith(".npy"):
            npy_format.write_array_header_1_0(
                file, {"descr": "<c8", "fortran_order": False, "shape": shape}
            )
        writer = SampleWriter(file)
        yield writer
        if writer.samples != shape[0]:
            raise RuntimeError(f"{data} got {writer.samples} of its {shape[0]} samples")
