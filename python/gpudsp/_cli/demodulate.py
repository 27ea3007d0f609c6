"""Demodulate stations in a recording, and write a WAV file for each."""

import argparse
import contextlib
import dataclasses
import os
import warnings
import wave
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from typing import Any

import numpy as np
from gnuradio import gr

from .. import (
    Recording,
    float_to_short,
    integrate_cc,
    integrate_ff,
    recording_source,
    vector_to_stream,
)
from .._samples import Array
from .._units import with_prefix
from . import inputs, jobs, outputs
from .callback_sink import CallbackSink
from .frequencies import hz_text, name_for, offset_of
from .receivers import AUDIO_RATE, MODES, Mode, Receivers

_MOST_STATIONS = 4096
_MOST_SECONDS = 12 * 3600  # a WAV file ends at 4 GiB
_MOST_MICROSECONDS = 10_000
_WRITERS = 3  # more only get in each other's way


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording, or - for standard input")
    parser.add_argument(
        "--mode", choices=MODES, required=True, help="broadcast FM, narrow FM, AM or a sideband"
    )
    parser.add_argument(
        "--frequencies",
        type=inputs.quantity,
        nargs="+",
        required=True,
        metavar="HZ",
        help="of the carriers: absolute if the centre is known, else offsets from it",
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="FOLDER", help="gets files like 100300000Hz.wav"
    )
    parser.add_argument(
        "--bandwidth",
        type=inputs.quantity,
        metavar="HZ",
        help="of a channel (default: 190k for wfm, 14k for nfm, 9k for am, 2.7k for a sideband)",
    )
    parser.add_argument(
        "--deemphasis",
        type=inputs.quantity,
        metavar="MICROSECONDS",
        help="default: 75 for wfm (Europe has 50), 750 for nfm; 0 for none",
    )
    parser.add_argument(
        "--squelch", type=inputs.quantity, metavar="DBFS", help="mute a channel below this power"
    )
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _mode_of(arguments: argparse.Namespace) -> Mode:
    mode = MODES[arguments.mode]
    if (bandwidth := arguments.bandwidth) is not None:
        least, most = mode.bandwidth / 10, mode.bandwidth * 4
        if not least <= bandwidth <= most:
            raise ValueError(
                f"--bandwidth is {hz_text(bandwidth)}; for {arguments.mode} it must be from "
                f"{hz_text(least)} to {hz_text(most)}"
            )
        mode = dataclasses.replace(mode, bandwidth=bandwidth)
    if (microseconds := arguments.deemphasis) is not None:
        if microseconds and not mode.deviation:
            raise ValueError(f"--deemphasis is for FM, not for {arguments.mode}")
        if microseconds and not 1 <= microseconds <= _MOST_MICROSECONDS:
            raise ValueError(
                f"--deemphasis is {microseconds:g}; it must be 0, or from 1 to "
                f"{_MOST_MICROSECONDS} microseconds"
            )
        mode = dataclasses.replace(mode, deemphasis=microseconds * 1e-6)
    return mode


def _checked_rate(recording: Recording, mode: Mode) -> float:
    if not (rate := recording.rate):
        raise ValueError("demodulation depends on the sample rate; give --rate")
    if rate < mode.bandwidth:
        raise ValueError(
            f"a rate of {with_prefix(rate, 'S/s')} cannot hold a channel of "
            f"{hz_text(mode.bandwidth)}; check --rate and --mode, or give --bandwidth"
        )
    if moved := [sample for sample, hz in recording.tunings if hz != recording.center]:
        raise ValueError(
            f"the recording is retuned after {moved[0] / rate:g} s, so the stations move; "
            "--center takes it as one tuning"
        )
    if (recording.samples or 0) > _MOST_SECONDS * rate:
        raise ValueError(f"the recording is over {_MOST_SECONDS // 3600} hours, too long for WAV")
    return rate


def _offsets_of(stations: Sequence[float], recording: Recording, mode: Mode) -> list[float]:
    if len(stations) > _MOST_STATIONS:
        raise ValueError(f"--frequencies has {len(stations)}; the most is {_MOST_STATIONS}")
    offsets = [offset_of("--frequencies", hz, recording) for hz in stations]
    for hz, offset in zip(stations, offsets, strict=True):
        if 2 * abs(offset + mode.shift) + mode.bandwidth > (recording.rate or 0):
            warnings.warn(f"the band's edge cuts the channel at {hz_text(hz)}", stacklevel=1)
    return offsets


@contextlib.contextmanager
def _wav_files(paths: Sequence[str]) -> Iterator[Callable[[Array], None]]:
    """Gives a function that takes 16-bit audio, with a column for each file."""
    with contextlib.ExitStack() as stack:
        files = []
        for path in paths:
            whole = stack.enter_context(outputs.whole_file(path))
            files.append(stack.enter_context(wave.open(whole, "wb")))
            files[-1].setparams((1, 2, AUDIO_RATE, 0, "NONE", ""))
        # One thread would not keep up with a GPU.
        count = min(_WRITERS, len(files))
        writers = stack.enter_context(futures.ThreadPoolExecutor(count))

        def write_share(audio: Array, first: int) -> None:
            for column in range(first, len(files), count):
                files[column].writeframesraw(np.ascontiguousarray(audio[:, column]).data)

        def write(audio: Array) -> None:
            shares = [writers.submit(write_share, audio, first) for first in range(count)]
            futures.wait(shares)  # all of them, before an error frees the audio
            for share in shares:
                share.result()

        yield lambda audio: write(audio.reshape(len(audio), -1))


def _finite_checks(
    flowgraph: Any, receivers: Receivers, lanes: int, recording: Recording
) -> Iterator[CallbackSink]:
    """A NaN would pass for silence: in an FM detector, and as an integer."""

    def check(sums: Array) -> None:
        if not np.isfinite(sums).all():
            raise inputs.not_finite(recording)

    device = receivers.audio.device()
    for block, dtype, total in (
        (receivers.channels, np.complex64, integrate_cc(64 * lanes, device=device)),
        (receivers.audio, np.float32, integrate_ff(lanes, device=device)),
    ):
        flowgraph.connect(
            block, vector_to_stream(np.dtype(dtype).itemsize, lanes, device=device), total
        )
        sink = CallbackSink(dtype, check)
        sink.follow(flowgraph, total)
        yield sink


def run(arguments: argparse.Namespace) -> None:
    recording, mode = inputs.opened(arguments.file, arguments), _mode_of(arguments)
    rate, stations = _checked_rate(recording, mode), sorted(set(arguments.frequencies))
    offsets, lanes = _offsets_of(stations, recording, mode), len(stations)
    most_samples = int(min(_MOST_SECONDS * rate, 1 << 50))
    source = recording_source(
        recording,
        length=0 if recording.samples else most_samples,
        channel=arguments.input_channel,
        device=arguments.device,
    )
    flowgraph = gr.top_block()
    receivers = Receivers(flowgraph, source, rate, offsets, mode, arguments.squelch)
    checks = list(_finite_checks(flowgraph, receivers, lanes, recording))
    to_integers = float_to_short(lanes, 32767, device=arguments.device)

    os.makedirs(arguments.output, exist_ok=True)
    paths = [os.path.join(arguments.output, f"{name_for(hz)}.wav") for hz in stations]
    outputs.require_free(arguments.force, *paths)
    outputs.allow_many_files()
    with _wav_files(paths) as write:
        sink = CallbackSink((np.int16, (lanes,)), write)
        flowgraph.connect(receivers.audio, to_integers)
        sink.follow(flowgraph, to_integers)
        seconds = jobs.run_on_recording(flowgraph, source)
        for each in *checks, sink:
            each.raise_any_error()
        if not sink.items:
            raise ValueError(f"{source.position()} samples are too few for any audio")
    if not recording.samples and source.position() == most_samples:
        warnings.warn("the WAV files are full; the rest of the input is left out", stacklevel=1)
    print(f"wrote {lanes} WAV files to {arguments.output}, each of {sink.items / AUDIO_RATE:.2f} s")
    print(jobs.speed_text(source.position(), seconds, rate, source.device()))
