"""The flags that describe a recording, and opening one by them."""

import argparse
import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator

from .._recordings import Recording, open_recording
from .._units import number


def count(text: str) -> int:
    """A whole number above 0, which may be written as 65536, 1e6 or 4k."""
    value = number(text)
    if not (1 <= value < 2**62 and value.is_integer()):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(value)


def add_recording_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what the input's name or metadata does not say")
    group.add_argument(
        "--format", help="cu8, ci8, ci16, cf32, ... (_be: big-endian), sigmf, wav, npy or dada"
    )
    group.add_argument("--rate", type=number, help="samples a second: 2.4M, 2.4e6 or 2400000")
    group.add_argument("--center", type=number, metavar="HZ", help="centre frequency")
    group.add_argument(
        "--header-bytes", type=int, metavar="N", help="bytes before a raw file's samples"
    )
    group.add_argument(
        "--input-channels", type=count, metavar="N", help="channels interleaved in a raw file"
    )
    group.add_argument(
        "--input-channel", type=int, default=0, metavar="K", help="which one to read (default: 0)"
    )


def opened(path: str, arguments: argparse.Namespace) -> Recording:
    # With two inputs, --format is for whichever has no word of its own.
    described = path.lower().endswith((".sigmf-meta", ".sigmf", ".wav", ".npy"))
    overridden = not (described and getattr(arguments, "two_inputs", False))
    return open_recording(
        path,
        arguments.format if overridden else None,
        rate=arguments.rate,
        center=arguments.center,
        header_bytes=arguments.header_bytes if overridden else None,
        channels=arguments.input_channels if overridden else None,
    )


@contextlib.contextmanager
def seekable(path: str, arguments: argparse.Namespace) -> Iterator[tuple[Recording, int]]:
    """The recording and its length in samples. A pipe is first copied to a temporary file."""
    recording = opened(path, arguments)
    if recording.samples is not None:
        yield recording, recording.samples
        return
    with tempfile.NamedTemporaryFile(prefix="gpudsp-input-") as copy:
        with open(sys.stdin.fileno() if path == "-" else path, "rb") as pipe:
            shutil.copyfileobj(pipe, copy)
        if copy.tell() == 0:
            raise ValueError(f"{'standard input' if path == '-' else path}: it is empty")
        copy.flush()
        stored = opened(
            copy.name,
            argparse.Namespace(
                **{**vars(arguments), "format": arguments.format or recording.format}
            ),
        )
        yield stored, stored.samples or 0
