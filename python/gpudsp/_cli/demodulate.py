"""Demodulate stations in a recording, and write a WAV file for each."""

import argparse
import dataclasses
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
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
from .._units import likely, with_prefix
from . import flags, frequencies, inputs, jobs, outputs
from .callback_sink import CallbackSink
from .frequencies import hz_text, name_for, offset_of
from .receivers import AUDIO_RATE, MODES, Mode, Receivers
from .wav_files import wav_files

_MAX_STATIONS = 4096
_MAX_SECONDS = 12 * 3600  # a WAV file ends at 4 GiB
_MAX_MICROSECONDS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording, or - for standard input")
    parser.add_argument(
        "--mode",
        type=str.lower,
        choices=MODES,
        required=True,
        help="broadcast FM, narrow FM, AM or a sideband",
    )
    parser.add_argument(
        "--frequencies",
        type=flags.hertz,
        nargs="+",
        action="extend",
        required=True,
        metavar="HZ",
        help="of the carriers: absolute if the centre is known, else offsets from it",
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="FOLDER",
        help="gets files like 100300000Hz.wav; - or a pipe gets the WAV of one station",
    )
    parser.add_argument(
        "--bandwidth",
        type=flags.hertz,
        metavar="HZ",
        help="of a channel (default: 190k for wfm, 14k for nfm, 9k for am, 2.7k for a sideband)",
    )
    parser.add_argument(
        "--deemphasis",
        type=flags.microseconds,
        metavar="MICROSECONDS",
        help="default: 75 for wfm (Europe has 50), 750 for nfm; 0 for none, which also keeps "
        "squelch tones",
    )
    parser.add_argument(
        "--squelch", type=flags.dbfs, metavar="DBFS", help="mute a channel below this power"
    )
    inputs.add_span_flags(parser)
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _mode_of(arguments: argparse.Namespace) -> Mode:
    mode = MODES[arguments.mode]
    if (bandwidth := arguments.bandwidth) is not None:
        least, most = mode.bandwidth / 10, mode.bandwidth * 4
        if not least <= bandwidth <= most:
            raise ValueError(
                f"--bandwidth is {hz_text(bandwidth)}; for {arguments.mode} it must be from "
                f"{hz_text(least)} to {hz_text(most)}{likely(bandwidth, least, most)}"
            )
        mode = dataclasses.replace(mode, bandwidth=bandwidth)
    if (microseconds := arguments.deemphasis) is not None:
        if microseconds and not mode.deviation:
            raise ValueError(f"--deemphasis is for FM, not for {arguments.mode}")
        if microseconds and not 1 <= microseconds <= _MAX_MICROSECONDS:
            raise ValueError(
                f"--deemphasis is {microseconds:g}; it must be 0, or from 1 to "
                f"{_MAX_MICROSECONDS} microseconds"
            )
        mode = dataclasses.replace(mode, deemphasis=microseconds * 1e-6)
    if (arguments.squelch or 0) > 0:
        warnings.warn(
            f"--squelch is above full scale; did you mean {-arguments.squelch:g}?", stacklevel=1
        )
    return mode


def _checked_rate(recording: Recording, mode: Mode) -> float:
    if not (rate := recording.rate):
        raise ValueError("demodulation depends on the sample rate; give --rate")
    if rate < mode.bandwidth:
        raise ValueError(
            f"a rate of {with_prefix(rate, 'S/s')} cannot hold a channel of "
            f"{hz_text(mode.bandwidth)}; check --rate and --mode, or give --bandwidth"
        )
    return rate


def _check_span(recording: Recording, rate: float, offset: int, length: int) -> None:
    if moved := frequencies.retunings(recording, offset, length):
        raise ValueError(
            f"the recording is retuned after {moved[0] / rate:g} s, so the stations move; "
            "--start and --duration choose one tuning, and --center takes all as one"
        )
    if recording.samples and (length or recording.samples - offset) > _MAX_SECONDS * rate:
        raise ValueError(
            f"the recording is over {_MAX_SECONDS // 3600} hours, too long for WAV; give --duration"
        )


def _offsets_of(
    stations: Sequence[float], recording: Recording, center: float, mode: Mode
) -> list[float]:
    if len(stations) > _MAX_STATIONS:
        raise ValueError(f"--frequencies has {len(stations)}; the most is {_MAX_STATIONS}")
    for hz in stations:
        if not center and 0 < abs(hz) < frequencies.LOWEST_OFFSET and mode.is_broadcast:
            raise ValueError(f"--frequencies has {frequencies.lacks_prefix(hz, recording)}")
    offsets = [offset_of("--frequencies", hz, recording, center) for hz in stations]
    low, high = frequencies.band_of(recording)
    for hz, offset in zip(stations, offsets, strict=True):
        if not low + mode.bandwidth / 2 <= offset + mode.shift <= high - mode.bandwidth / 2:
            warnings.warn(f"the band's edge cuts the channel at {hz_text(hz)}", stacklevel=1)
    return offsets


def _paths_for(stations: Sequence[float], output: str, force: bool) -> list[str]:
    if outputs.is_stream(output):
        if len(stations) > 1:
            raise ValueError(
                f"{outputs.name_of(output)} takes one station, and --frequencies has "
                f"{len(stations)}; give a folder"
            )
        if outputs.is_standard_output(output) and sys.stdout.isatty():
            raise ValueError(
                "standard output is a terminal; pipe it into a player, or give a folder"
            )
        return [output]
    os.makedirs(output, exist_ok=True)
    paths = [os.path.join(output, f"{name_for(hz)}.wav") for hz in stations]
    outputs.require_free(force, *paths)
    return paths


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
    offset, length = inputs.span_of(recording, arguments.start, arguments.duration)
    _check_span(recording, rate, offset, length)
    offsets = _offsets_of(stations, recording, frequencies.center_at(recording, offset), mode)
    lanes, max_samples = len(stations), int(min(_MAX_SECONDS * rate, 1 << 49))
    source = recording_source(
        recording,
        offset=offset,
        length=length if recording.samples else min(length or max_samples, max_samples),
        channel=arguments.input_channel,
        device=arguments.device,
    )
    flowgraph = gr.top_block()
    gain = frequencies.REAL_GAIN if frequencies.side_of(recording) else 1
    receivers = Receivers(flowgraph, source, rate, offsets, mode, arguments.squelch, gain)
    checks = list(_finite_checks(flowgraph, receivers, lanes, recording))
    to_integers = float_to_short(lanes, 32767, device=arguments.device)

    paths = _paths_for(stations, arguments.output, arguments.force)
    outputs.allow_many_files()
    with wav_files(paths, AUDIO_RATE) as write:
        sink = CallbackSink((np.int16, (lanes,)), write)
        flowgraph.connect(receivers.audio, to_integers)
        sink.follow(flowgraph, to_integers)
        seconds = jobs.run_on_recording(flowgraph, source)
        for each in *checks, sink:
            each.raise_any_error()
        if not sink.items:
            raise ValueError(f"{source.position()} samples are too few for any audio")
    if not recording.samples and source.position() == max_samples:
        warnings.warn("the WAV files are full; the rest of the input is left out", stacklevel=1)
    report = sys.stderr if outputs.is_standard_output(arguments.output) else sys.stdout
    files = f"{lanes} WAV files" if lanes > 1 else "1 WAV file"
    duration = f"{'each ' if lanes > 1 else ''}of {sink.items / AUDIO_RATE:.2f} s"
    print(f"wrote {files} to {outputs.name_of(arguments.output)}, {duration}", file=report)
    print(jobs.speed_text(source.position(), seconds, rate, source.device()), file=report)
