"""Split a recording into one SigMF recording a channel."""

import argparse
import os
import resource
import warnings
from pathlib import Path

from gnuradio import gr

from .. import Recording, channel_of, channelizer, recording_sink, recording_source
from .._units import with_prefix
from . import inputs, jobs, outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording, or - for standard input")
    parser.add_argument(
        "-n",
        "--channels",
        type=inputs.count,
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
        "--decimation", type=inputs.count, metavar="D", help="default: N; N/2 oversamples twice"
    )
    parser.add_argument(
        "--select",
        type=int,
        nargs="+",
        default=[],
        metavar="K",
        help="keep these channels; 0 is the centre",
    )
    parser.add_argument(
        "--frequencies",
        type=inputs.quantity,
        nargs="+",
        default=[],
        metavar="HZ",
        help="keep the channels nearest to these",
    )
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _chosen(recording: Recording, arguments: argparse.Namespace) -> list[int]:
    count = arguments.channels
    if (arguments.frequencies or recording.tunings) and not recording.rate:
        raise ValueError("the channels' frequencies depend on the sample rate; give --rate")
    for channel in arguments.select:
        if not -count <= channel < count:
            raise ValueError(f"--select is {channel}; it must be from {-count} to {count - 1}")
    nearest = [
        channel_of(f, count, recording.rate or 1, recording.center or 0)
        for f in arguments.frequencies
    ]
    return sorted({channel % count for channel in arguments.select + nearest})


def run(arguments: argparse.Namespace) -> None:
    recording, count = inputs.opened(arguments.file, arguments), arguments.channels
    decimation, rate = arguments.decimation or count, recording.rate or 0
    chosen = _chosen(recording, arguments)
    bank = channelizer(count, None, decimation, chosen, ports=True, device=arguments.device)
    source = recording_source(recording, channel=arguments.input_channel, device=arguments.device)
    if recording.samples is not None and recording.samples < decimation:
        raise ValueError(
            f"{arguments.file} has {recording.samples} samples, fewer than the decimation"
        )

    os.makedirs(arguments.output, exist_ok=True)
    paths = {
        k: os.path.join(arguments.output, f"channel_{k:0{len(str(count - 1))}d}")
        for k in chosen or range(count)
    }
    names = [name for path in paths.values() for name in outputs.replaced_paths(path)]
    outputs.require_free(arguments.force, *names)
    if others := set(Path(arguments.output).glob("channel_*.sigmf-*")) - set(map(Path, names)):
        warnings.warn(
            f"the folder also holds another run's files, such as {min(others)}", stacklevel=1
        )
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    flowgraph = gr.top_block()
    flowgraph.connect(source, bank)
    sinks = []
    for port, (channel, path) in enumerate(paths.items()):
        cycles = (channel if 2 * channel < count else channel - count) / count
        center = (recording.center or 0) + cycles * rate if rate else None
        description = f"Channel {channel} of {count}, at {cycles:+g} cycles a sample"
        sinks.append(
            recording_sink(path, rate / decimation, center, overwrite=True, description=description)
        )
        flowgraph.connect((bank, port), sinks[-1])
    seconds = jobs.run_on_recording(flowgraph, source, sinks)
    each = f"{source.position() // decimation:,} samples" + (
        f" at {with_prefix(rate / decimation, 'S/s')}" if rate else ""
    )
    print(f"wrote {len(paths)} channels to {arguments.output}, each of {each}")
    print(jobs.speed_text(source.position(), seconds, recording.rate, bank.device()))
