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
from . import flags, inputs, jobs, outputs, plots
from .burst_list import BurstList, BurstPrinter, MessageSink, entry
from .waterfall_picture import Waterfall

_FFT_SIZE_WITHOUT_RATE = 256
_MIN_FFT_SIZE = 64
_MIN_FFT_LENGTHS = 128  # in a recording, so that some of them can show the noise alone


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
        "--threshold",
        type=flags.decibels,
        default=11,
        metavar="DB",
        help="over the floor (default: 11)",
    )
    parser.add_argument(
        "--fft-size", type=flags.count, metavar="N", help="default: suits the sample rate"
    )
    parser.add_argument(
        "--max-duration",
        type=flags.seconds,
        default=0,
        metavar="SECONDS",
        help="a longer signal becomes part of the floor (default: 2^26 samples)",
    )
    parser.add_argument(
        "--gap",
        type=flags.seconds,
        metavar="SECONDS",
        help="the longest pause within a burst (default: suits its width, up to 0.1)",
    )
    inputs.add_span_flags(parser)
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _detector(arguments: argparse.Namespace, recording: Recording, samples: int | None) -> Any:
    def with_fft_size(size: int) -> Any:
        return burst_detector(
            recording.rate or 1,
            threshold_db=arguments.threshold,
            fft_size=size,
            max_duration=arguments.max_duration,
            cut=bool(arguments.cut),
            gap=gap,
            lower_sideband=recording._sideband < 0,
            device=arguments.device,
        )

    # To the block, a gap of 0 means its default.
    gap = 0 if arguments.gap is None else arguments.gap or sys.float_info.min
    if arguments.gap is not None and not recording.rate:
        raise ValueError("--gap depends on the sample rate; give --rate")
    detector = with_fft_size(
        arguments.fft_size or (0 if recording.rate else _FFT_SIZE_WITHOUT_RATE)
    )
    if arguments.fft_size or samples is None:
        return detector
    size = detector.fft_size()
    while size > _MIN_FFT_SIZE and samples < _MIN_FFT_LENGTHS * size:
        size //= 2
    return detector if size == detector.fft_size() else with_fft_size(size)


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
    samples = np.array(pmt.c32vector_elements(pmt.cdr(pdu)), np.complex64)
    frequency = found.described(fields).frequency_hz
    where = f"{frequency:.0f}Hz" if recording.rate else f"{frequency * 1e6:.0f}ppm"
    path = os.path.join(folder, f"burst_{found.first_sample(fields):013d}_{where}")
    like = Recording(recording.path, "cf32")
    if recording.rate:
        like = dataclasses.replace(
            like, rate=entry(fields, "sample_rate"), tunings=[(0, frequency)]
        )
    with outputs.sample_writer(path, samples.shape, like) as writer:
        writer.write(samples)


def _find(
    arguments: argparse.Namespace, recording: Recording, span: tuple[int, int], found: BurstList
) -> list[str]:
    """Returns what it has to say of its outputs and its speed."""
    figure = plots.new_figure(arguments.plot, 9, 7) if arguments.plot else None
    (offset, length), channel = span, arguments.input_channel
    source = recording_source(
        recording, offset=offset, length=length, channel=channel, device=arguments.device
    )
    samples = length or (recording.samples and recording.samples - offset)
    detector = _detector(arguments, recording, samples)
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
    waterfall = None
    if figure:
        waterfall = Waterfall(flowgraph, source, channel=channel, offset=offset, length=length)

    seconds = jobs.run_on_recording(flowgraph, source, copies)
    for listener in listeners.values():
        listener.finish()
    if source.position() < 3 * detector.fft_size():
        advice = "; lower --fft-size" if detector.fft_size() > _MIN_FFT_SIZE else ""
        raise ValueError(f"{source.position()} samples are too few to search{advice}")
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
    span = inputs.span_of(recording, arguments.start, arguments.duration)
    printer = BurstPrinter(arguments.json, bool(recording.rate))
    # A pipe may never end, so its bursts cannot wait to be sorted.
    is_live = recording.samples is None
    found = BurstList(recording, span[0], printer.print_now if is_live else None)
    with contextlib.closing(found):
        remarks = _find(arguments, recording, span, found)
        if not is_live:
            for burst in found:
                printer.print(burst)
    printer.finish()
    print(*remarks, sep="\n", file=sys.stderr if arguments.json else sys.stdout)
