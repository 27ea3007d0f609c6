"""The flags that describe a recording, and opening one by them."""

import argparse
import contextlib
import math
import os
import select
import sys
import tempfile
import warnings
from collections.abc import Iterator
from typing import IO

from .._recordings import Recording, has_metadata, names_its_format, open_recording
from .._units import likely
from . import flags, interrupts
from .frequencies import band_of, hz_text

_PIPE_BYTES = 1 << 20
_LOWEST_CENTER, _LOWEST_RATE = 10_000, 100  # that a radio is likely to have


def add_recording_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what the input's name or metadata does not say")
    group.add_argument(
        "--format",
        help="cu8, ci8, ci16, cf32, ... (_be: big-endian), sigmf, wav, npy, npy-iq, dada, "
        "sdriq or file-meta",
    )
    group.add_argument("--rate", type=flags.rate, help="samples a second: 2.4M, 2.4e6 or 2400000")
    group.add_argument("--center", type=flags.hertz, metavar="HZ", help="centre frequency")
    group.add_argument(
        "--header-bytes", type=int, metavar="N", help="bytes before a raw file's samples"
    )
    group.add_argument(
        "--interleaved", type=flags.count, metavar="N", help="channels interleaved in a raw file"
    )
    group.add_argument(
        "--input-channel", type=int, default=0, metavar="K", help="which one to read (default: 0)"
    )


def add_span_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--start", type=flags.seconds, default=0, metavar="SECONDS", help="skip this much"
    )
    parser.add_argument(
        "--duration", type=flags.seconds, metavar="SECONDS", help="default: to the end"
    )


def span_of(recording: Recording, start: float, duration: float | None) -> tuple[int, int]:
    """The source's offset and length, for --start and --duration."""
    if not start and duration is None:
        return 0, 0
    if not recording.rate:
        raise ValueError("--start and --duration depend on the sample rate; give --rate")
    total = recording.samples or 1 << 50  # a pipe's end shows later
    offset = round(min(start * recording.rate, total)) if start >= 0 else total
    if offset >= total:
        raise ValueError(
            f"--start is {start:g}; it must be from 0 to under {total / recording.rate:g} seconds"
        )
    if duration is None:
        return offset, 0
    if duration * recording.rate < 1:
        raise ValueError(f"--duration is {duration:g}; it must be at least one sample long")
    return offset, round(min(duration * recording.rate, total - offset))


def _check_prefixes(recording: Recording, arguments: argparse.Namespace) -> None:
    """For a rate or a centre that was typed without its k or M."""
    center, rate = arguments.center or 0, recording.rate or 0
    if 0 < center < min(_LOWEST_CENTER, rate / 100):
        raise ValueError(
            f"--center is {hz_text(center)}, in a band of {hz_text(rate)}; did you mean "
            f"{center:.12g}M?"
        )
    if arguments.rate and 1 < rate < _LOWEST_RATE:
        warnings.warn(f"--rate is {rate:g} samples a second{likely(rate, 1e6, 1e8)}", stacklevel=1)


def _described(path: str, arguments: argparse.Namespace, as_flags_say: bool) -> Recording:
    layout = arguments.format, arguments.header_bytes, arguments.interleaved
    format, header_bytes, channels = layout if as_flags_say else (None, None, None)
    recording = open_recording(
        path,
        format,
        rate=arguments.rate,
        center=arguments.center,
        header_bytes=header_bytes,
        channels=channels,
    )
    _check_prefixes(recording, arguments)
    recording._center_on(arguments.input_channel)
    return recording


def channel_text(recording: Recording, *channels: int) -> str:
    """Such as "channel 0 of 2"; empty if the recording has only one."""
    if recording.channels == 1:
        return ""
    numbers = " and ".join(map(str, channels))
    return f"channel{'s' if len(channels) > 1 else ''} {numbers} of {recording.channels}"


def say_what_is_read(recording: Recording, *channels: int) -> None:
    """On standard error, since standard output may carry JSON or audio."""
    for channel in channels:
        recording._require_channel(channel)
    name = "standard input" if recording.path == "-" else recording.path
    if which := channel_text(recording, *channels):
        print(f"reading {which} in {name}", file=sys.stderr)
    if recording._sideband and recording.center is not None and recording.rate:
        low, high = (hz_text(recording.center + edge) for edge in band_of(recording))
        print(f"{name} has real samples of the band from {low} to {high}", file=sys.stderr)


def opened(path: str, arguments: argparse.Namespace, as_flags_say: bool = True) -> Recording:
    """For a command that reads the one channel of --input-channel."""
    recording = _described(path, arguments, as_flags_say)
    say_what_is_read(recording, arguments.input_channel)
    return recording


def _copy_until_interrupted(pipe: IO[bytes], copy: IO[bytes]) -> None:
    with interrupts.ending_input():
        while True:
            is_last = interrupts.input_ended_by() is not None  # one more read empties the pipe
            if select.select([pipe], [], [], 0.05)[0] and not copy.write(pipe.read(_PIPE_BYTES)):
                return
            if is_last:
                return


@contextlib.contextmanager
def seekable(
    path: str, arguments: argparse.Namespace, as_flags_say: bool = True
) -> Iterator[Recording]:
    """A pipe is first copied to a temporary file. The caller says which channels it reads."""
    recording = _described(path, arguments, as_flags_say)
    if recording.samples is not None:
        yield recording
        return
    with tempfile.NamedTemporaryFile(
        prefix="gpudsp-input-", suffix=os.path.splitext(path)[1]
    ) as copy:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", 0) as pipe:
            _copy_until_interrupted(pipe, copy)
        copy.flush()
        try:
            stored = _described(copy.name, arguments, as_flags_say)
        except ValueError as error:
            name = "standard input" if path == "-" else path
            raise ValueError(str(error).replace(copy.name, name)) from None
        yield stored


@contextlib.contextmanager
def seekable_pair(
    first: str, second: str, arguments: argparse.Namespace
) -> Iterator[tuple[Recording, Recording]]:
    """The flags are for whichever of the two needs them."""
    if first == second == "-":
        raise ValueError("only one input can be standard input")

    def one(path: str, other: str) -> contextlib.AbstractContextManager[Recording]:
        if arguments.format == "npy-iq":
            return seekable(path, arguments, path.lower().endswith(".npy"))
        is_for_other = names_its_format(path) and not names_its_format(other)
        return seekable(path, arguments, not (has_metadata(path) or is_for_other))

    with one(first, second) as a, one(second, first) as b:
        if a.rate and b.rate and not math.isclose(a.rate, b.rate):
            raise ValueError(f"the rates differ: {a.rate:.10g} and {b.rate:.10g}; --rate sets both")
        yield a, b


def not_finite(*recordings: Recording) -> ValueError:
    suspects = " or ".join(f"{each.path} (read as {each.format})" for each in recordings)
    return ValueError(f"{suspects} holds a NaN, an infinity or huge values; is the format right?")
