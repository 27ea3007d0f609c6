"""List the bursts in a recording; also mark, draw or cut them out."""

import argparse
import contextlib
import dataclasses
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pmt
from gnuradio import gr

from .. import Recording, burst_detector, recording_sink, recording_source
from . import inputs, jobs, outputs, plots
from .burst_list import BurstList, MessageSink, entry
from .waterfall_picture import Waterfall

_FFT_SIZE_WITHOUT_RATE = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument(
        "--annotate", metavar="OUT", help="copy the recording as SigMF, with each burst marked"
    )
    parser.add_argument("--plot", metavar="OUT.png", help="draw a waterfall with the bursts boxed")
    parser.add_argument(
        "--cut", metavar="FOLDER", help="write each burst, tuned and decimated, as SigMF"
    )
    parser.add_argument(
        "--threshold", type=float, default=11, metavar="DB", help="over the floor (default: 11)"
    )
    parser.add_argument(
        "--fft-size", type=inputs.count, metavar="N", help="default: suits the sample rate"
    )
    parser.add_argument(
        "--max-duration",
        type=inputs.quantity,
        default=0,
        metavar="SECONDS",
        help="a longer signal becomes part of the floor (default: 2^26 samples)",
    )
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _require_free(arguments: argparse.Namespace, recording: Recording) -> None:
    annotated = outputs.replaced_paths(arguments.annotate) if arguments.annotate else []
    if len(annotated) == 1:
        raise ValueError(f"cannot write {arguments.annotate}: annotations need SigMF")
    if any(os.path.realpath(path) == os.path.realpath(recording.path) for path in annotated):
        raise ValueError(f"cannot write {arguments.annotate}: it would replace the input")
    outputs.require_free(arguments.force, arguments.plot, *annotated)
    if arguments.cut:
        os.makedirs(arguments.cut, exist_ok=True)
        if earlier := next(Path(arguments.cut).glob("burst_*.sigmf-*"), None):
            outputs.require_free(arguments.force, earlier)
            warnings.warn(f"{arguments.cut} also holds another run's bursts", stacklevel=1)


def _write_cut(folder: str, pdu: Any, found: BurstList, recording: Recording) -> None:
    fields = pmt.car(pdu)
    if found.is_mirror_image(fields):
        return
    samples = np.array(pmt.c32vector_elements(pmt.cdr(pdu)), np.complex64)
    frequency = found.described(fields).frequency_hz
    where = f"{frequency:.0f}Hz" if recording.rate else f"{frequency * 1e6:.0f}ppm"
    path = os.path.join(folder, f"burst_{entry(fields, 'sample_start'):013.0f}_{where}")
    like = Recording(recording.path, "cf32")
    if recording.rate:
        like = dataclasses.replace(
            like, rate=entry(fields, "sample_rate"), tunings=[(0, frequency)]
        )
    with outputs.sample_writer(path, samples.shape, like) as writer:
        writer.write(samples)


def _find(arguments: argparse.Namespace, recording: Recording, found: BurstList) -> list[str]:
    """Returns what it has to say of its outputs and its speed."""
    figure = plots.new_figure(arguments.plot, 9, 7) if arguments.plot else None
    source = recording_source(recording, channel=arguments.input_channel, device=arguments.device)
    detector = burst_detector(
        recording.rate or 1,
        threshold_db=arguments.threshold,
        fft_size=arguments.fft_size or (0 if recording.rate else _FFT_SIZE_WITHOUT_RATE),
        max_duration=arguments.max_duration,
        cut=bool(arguments.cut),
        device=arguments.device,
    )
    flowgraph = gr.top_block()
    flowgraph.connect(source, detector)
    listeners = {"bursts": MessageSink(found.add)}
    if arguments.cut:
        listeners["pdus"] = MessageSink(
            lambda pdu: _write_cut(arguments.cut, pdu, found, recording)
        )
    for port, listener in listeners.items():
        flowgraph.msg_connect(detector, port, listener, "in")
    copies = [recording_sink(arguments.annotate, overwrite=True)] if arguments.annotate else []
    for copy in copies:
        flowgraph.connect(detector, copy)
    waterfall = Waterfall(flowgraph, source, channel=arguments.input_channel) if figure else None

    seconds = jobs.run_on_recording(flowgraph, source, copies)
    for listener in listeners.values():
        listener.finish()
    if source.position() < 3 * detector.fft_size():
        raise ValueError(f"{source.position()} samples are too few to search; lower --fft-size")
    if waterfall:
        waterfall.finish()
        found.draw_boxes(*waterfall.draw(figure))
        with contextlib.redirect_stdout(sys.stderr if arguments.json else sys.stdout):
            plots.save(figure, arguments.plot)
    return [
        *(f"wrote {each}" for each in (arguments.annotate, arguments.cut) if each),
        f"{found.count} burst" + "s" * (found.count != 1),
        jobs.speed_text(source.position(), seconds, recording.rate, source.device()),
    ]


def run(arguments: argparse.Namespace) -> None:
    recording = inputs.opened(arguments.file, arguments)
    _require_free(arguments, recording)
    if not recording.rate:
        warnings.warn(
            "the sample rate is unknown, so times are in samples and frequencies in cycles a "
            "sample; give --rate",
            stacklevel=1,
        )
    with contextlib.closing(BurstList(recording)) as found:
        remarks = _find(arguments, recording, found)
        if arguments.json:
            found.print_json()
        elif found.count:
            found.print_table()
    print(*remarks, sep="\n", file=sys.stderr if arguments.json else sys.stdout)
