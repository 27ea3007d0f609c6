"""Split a recording into one SigMF recording a channel."""

import argparse
import contextlib
import math
import os
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gnuradio import gr

from .. import (
    Recording,
    channel_of,
    channelizer,
    recording_sink,
    recording_source,
    tuner_bank,
    vector_to_streams,
)
from .._units import with_prefix
from . import flags, inputs, jobs, outputs
from .frequencies import REAL_GAIN, hz_text, name_for, offset_of, side_of

_PASSBAND = 1 / 3  # of the spacing, to each side; the default filter loses 0.1 dB there
_OTHER_OPEN_FILES = 128
_MAX_CHANNELS = 4096  # a block's ports


class _Channel(NamedTuple):
    name: str
    cycles: float
    description: str
    number: int = 0
    """On the grid."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording, or - for standard input")
    parser.add_argument(
        "-n",
        "--channels",
        type=flags.count,
        required=True,
        metavar="N",
        help="how many divide the band",
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="FOLDER",
        help="gets channel_K.sigmf-data and -meta",
    )
    parser.add_argument(
        "--decimation", type=flags.count, metavar="D", help="default: N; N/2 oversamples twice"
    )
    parser.add_argument(
        "--select",
        type=flags.integer,
        nargs="+",
        action="extend",
        default=[],
        metavar="K",
        help="keep these channels; 0 is the centre",
    )
    parser.add_argument(
        "--frequencies",
        type=flags.hertz,
        nargs="+",
        action="extend",
        default=[],
        metavar="HZ",
        help="keep the channels nearest to these",
    )
    parser.add_argument(
        "--exact",
        action="store_true",
        help="centre a channel on each of --frequencies, and name it by its frequency",
    )
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _on_the_grid(channel: int, count: int, side: int) -> _Channel:
    is_above = 2 * channel < count or (2 * channel == count and side > 0)
    cycles = (channel if is_above else channel - count) / count
    return _Channel(
        f"channel_{channel:0{len(str(count - 1))}d}",
        cycles,
        f"Channel {channel} of {count}, at {cycles:+g} cycles a sample",
        channel,
    )


def _nearest(hz: float, count: int, recording: Recording) -> int:
    """Says how far from its channel's centre the frequency lies."""
    rate, center = recording.rate or 1, recording.center or 0
    offset = offset_of("--frequencies", hz, recording)
    channel = channel_of(hz, count, rate, center)
    if side := side_of(recording):
        steps = abs(offset) / rate * count
        channel = side * min(round(steps), count // 2) % count
    middle = center + _on_the_grid(channel, count, side).cycles * rate
    away = math.remainder(hz - middle, rate)  # the outermost channel wraps round
    where = f"{hz_text(abs(away))} {'above' if away > 0 else 'below'}" if round(away, 3) else "at"
    print(f"{hz_text(hz)} is {where} the centre of channel {channel}, {hz_text(middle)}")
    if abs(away) > (reach := _PASSBAND * rate / count):
        warnings.warn(
            f"{hz_text(hz)} is outside its channel's passband, {with_prefix(reach, 'Hz')} to each "
            "side; --exact centres a channel on it",
            stacklevel=1,
        )
    return channel


def _chosen(recording: Recording, arguments: argparse.Namespace) -> list[_Channel]:
    count, side = arguments.channels, side_of(recording)
    if (arguments.frequencies or recording.tunings) and not recording.rate:
        raise ValueError("the channels' frequencies depend on the sample rate; give --rate")
    if arguments.exact and not arguments.frequencies:
        raise ValueError("--exact needs --frequencies")
    for channel in arguments.select:
        if not -count <= channel < count:
            raise ValueError(f"--select is {channel}; it must be from {-count} to {count - 1}")
        if side * _on_the_grid(channel % count, count, side).cycles < 0:
            raise ValueError(
                f"--select is {channel}, the mirror image of channel {-channel % count}, as the "
                "samples are real"
            )
    numbers = {channel % count for channel in arguments.select}
    if not arguments.exact:
        numbers |= {_nearest(hz, count, recording) for hz in arguments.frequencies}
    channels = [_on_the_grid(k, count, side) for k in sorted(numbers)]
    for hz in sorted(set(arguments.frequencies)) if arguments.exact else ():
        cycles = offset_of("--frequencies", hz, recording) / (recording.rate or 1)
        channels.append(_Channel(f"channel_{name_for(hz)}", cycles, f"Tuned to {hz_text(hz)}"))
    every = range(0, side * (count // 2 + 1), side) if side else range(count)
    if (wanted := len(channels) or len(every)) > _MAX_CHANNELS:
        raise ValueError(f"{wanted} channels are too many; choose up to {_MAX_CHANNELS} of them")
    return channels or [_on_the_grid(k % count, count, side) for k in every]


def _bank(
    channels: list[_Channel], decimation: int, is_real: bool, arguments: argparse.Namespace
) -> list[Any]:
    """A chain of blocks, whose last has a port for each channel."""
    count, device = arguments.channels, arguments.device
    taps = np.array(channelizer(count, None, decimation, device="cpu").taps())
    taps *= REAL_GAIN if is_real else 1
    if not arguments.exact:
        numbers = [each.number for each in channels] if len(channels) < count else []
        return [channelizer(count, taps, decimation, numbers, ports=True, device=device)]
    tuners = tuner_bank(decimation, taps, [each.cycles for each in channels], 1, device=device)
    # The bank's own ports would bring freq tags, which the sinks would keep as annotations.
    return [tuners, vector_to_streams(8, len(channels), device=device)]


def _write(
    recording: Recording,
    channels: list[_Channel],
    arguments: argparse.Namespace,
    sinks: list[recording_sink],
) -> tuple[int, float]:
    """One pass over the input, which adds to `sinks`. Returns its samples and seconds."""
    decimation, rate = arguments.decimation or arguments.channels, recording.rate or 0
    chain = _bank(channels, decimation, bool(side_of(recording)), arguments)
    source = recording_source(recording, channel=arguments.input_channel, device=arguments.device)
    if recording.samples is not None and recording.samples < decimation:
        raise ValueError(
            f"{arguments.file} has {recording.samples} samples, fewer than the decimation"
        )
    flowgraph = gr.top_block()
    flowgraph.connect(source, *chain)
    which = inputs.channel_text(recording, arguments.input_channel)
    for port, (name, cycles, place, _) in enumerate(channels):
        description = f"{place}, from the input's {which}" if which else place
        path = os.path.join(arguments.output, name)
        center = (recording.center or 0) + cycles * rate if rate else None
        sinks.append(
            recording_sink(path, rate / decimation, center, overwrite=True, description=description)
        )
        flowgraph.connect((chain[-1], port), sinks[-1])
    seconds = jobs.run_on_recording(flowgraph, source, sinks)
    return source.position(), seconds


def run(arguments: argparse.Namespace) -> None:
    recording = inputs.opened(arguments.file, arguments)
    decimation, rate = arguments.decimation or arguments.channels, recording.rate or 0
    channels = _chosen(recording, arguments)
    os.makedirs(arguments.output, exist_ok=True)
    paths = [os.path.join(arguments.output, channel.name) for channel in channels]
    names = [name for path in paths for name in outputs.replaced_paths(path)]
    outputs.require_free(arguments.force, *names)
    if others := set(Path(arguments.output).glob("channel_*.sigmf-*")) - set(map(Path, names)):
        warnings.warn(
            f"the folder also holds another run's files, such as {min(others)}", stacklevel=1
        )

    # A sink keeps its samples' file open, and at times that of its metadata.
    at_once = max(1, (outputs.allow_many_files() - _OTHER_OPEN_FILES) // 2)
    groups = [channels[first : first + at_once] for first in range(0, len(channels), at_once)]
    sinks: list[recording_sink] = []
    with contextlib.ExitStack() as stack:
        if len(groups) > 1:
            warnings.warn(
                f"the limit on open files (ulimit -n) makes this take {len(groups)} passes",
                stacklevel=1,
            )
            recording = stack.enter_context(inputs.seekable(arguments.file, arguments))
        passes = [_write(recording, group, arguments, sinks) for group in groups]
    samples, seconds = passes[0][0], sum(seconds for _, seconds in passes)
    each = f"{samples // decimation:,} samples" + (
        f" at {with_prefix(rate / decimation, 'S/s')}" if rate else ""
    )
    print(f"wrote {len(paths)} channels to {arguments.output}, each of {each}")
    print(jobs.speed_text(samples, seconds, recording.rate, arguments.device))
