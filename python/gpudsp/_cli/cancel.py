"""Remove what a reference recording explains of another, and print the suppression."""

import argparse
import math
import time
from typing import Any

import numpy as np
from gnuradio import gr

from .. import canceller, lattice, ops, recording_source, rls_lattice
from .._samples import Array
from .._units import decibels
from . import flags, inputs, jobs, outputs, plots
from .alignment import Pair, align
from .callback_sink import CallbackSink
from .wav_files import wav_like

_CHUNK = 1 << 20
_HUGE = 1e15
_CURVE_POINTS = 400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", help="a recording of the interferer")
    parser.add_argument("desired", help="the recording to clean")
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help="the residual: SigMF, .wav, .npy or .cf32",
    )
    parser.add_argument(
        "--method",
        type=str.lower,
        choices=("canceller", "rls", "lattice"),
        default="canceller",
        help="a least-squares fit an interval (default), recursive least squares, which tracks a "
        "changing channel, or a gradient lattice",
    )
    parser.add_argument(
        "--taps", type=flags.count, default=32, help="of the canceller (default: 32)"
    )
    parser.add_argument(
        "--interval", type=flags.count, default=65536, help="of the canceller (default: 65536)"
    )
    parser.add_argument(
        "--stages", type=flags.count, default=8, help="of rls or the lattice (default: 8)"
    )
    parser.add_argument(
        "--forgetting",
        type=flags.number,
        default=0.999,
        metavar="F",
        help="of rls, which remembers about 1 / (1 - F) samples (default: 0.999)",
    )
    parser.add_argument(
        "--mu-lattice", type=flags.number, default=1e-4, metavar="MU", help="default: 1e-4"
    )
    parser.add_argument(
        "--mu-ladder", type=flags.number, default=1e-3, metavar="MU", help="default: 1e-3"
    )
    parser.add_argument(
        "--offset",
        type=flags.integer,
        metavar="N",
        help="samples by which DESIRED lags REFERENCE (default: found by correlation)",
    )
    parser.add_argument("--plot", metavar="CURVE.png", help="draw the learning curve")
    parser.add_argument(
        "--reference-channel",
        type=int,
        metavar="K",
        help="of REFERENCE (default: as --input-channel)",
    )
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


class _Residual:
    """Writes the residual in order, and keeps both signals' energy in each stretch."""

    def __init__(self, writer: outputs.SampleWriter, pair: Pair, length: int) -> None:
        self._writer, self._pair = writer, pair
        self.stretch = math.ceil(length / _CURVE_POINTS)
        self.before, self.after = np.zeros((2, math.ceil(length / self.stretch)))
        self.to_drop = 0

    @property
    def samples(self) -> int:
        return self._writer.samples

    def add(self, residual: Array) -> None:
        residual, self.to_drop = residual[self.to_drop :], max(0, self.to_drop - len(residual))
        desired = self._pair.read_desired(self.samples, len(residual))
        stretches = np.arange(self.samples, self.samples + len(residual)) // self.stretch
        for energy, signal in (self.before, desired), (self.after, residual):
            energy += np.bincount(stretches, np.abs(signal).astype(float) ** 2, len(energy))
        self._writer.write(residual)

    def pass_unchanged(self, end: int) -> None:
        while self.samples < end:
            self.add(self._pair.read_desired(self.samples, min(_CHUNK, end - self.samples)))

    def suppression(self, first: int = 0) -> float:
        return float(decibels(self.before[first:].sum()) - decibels(self.after[first:].sum()))


def _stream(pair: Pair, block: Any, residual: _Residual) -> None:
    """Adds what the flowgraph gives beyond the samples that `residual` has already."""
    first, device = pair.begin - pair.shift, block.device()
    count = min(pair.end - pair.begin, (pair.reference.samples or 0) - first)
    sources = [
        recording_source(recording, offset=offset, length=count, channel=channel, device=device)
        for recording, offset, channel in (
            (pair.reference, first, pair.reference_channel),
            (pair.desired, pair.begin, pair.desired_channel),
        )
    ]
    residual.to_drop = residual.samples - pair.begin
    sink = CallbackSink(np.complex64, residual.add)
    flowgraph = gr.top_block()
    flowgraph.connect(sources[0], (block, 0))
    flowgraph.connect(sources[1], (block, 1))
    sink.follow(flowgraph, block)
    jobs.run_flowgraph(flowgraph, sources[1].position, count)
    sink.raise_any_error()
    residual.to_drop = 0


def _fitted(pair: Pair, first: int, count: int, arguments: argparse.Namespace) -> Array:
    """The residual of one interval, whose delays reach back into the recording."""
    history = math.ceil(arguments.taps / count) * count
    reference = pair.aligned_reference(first - history, history + count)
    desired = np.pad(pair.read_desired(first, count), (history, 0))
    fit = ops.canceller(arguments.taps, count, device=arguments.device)
    return np.asarray(fit(reference, desired)[history:])


def _cancel(pair: Pair, arguments: argparse.Namespace, residual: _Residual) -> None:
    if arguments.method == "rls":
        block = rls_lattice(arguments.stages, arguments.forgetting, device=arguments.device)
        _stream(pair, block, residual)
        return
    if arguments.method == "lattice":
        steps = arguments.mu_lattice, arguments.mu_ladder
        _stream(pair, lattice(arguments.stages, *steps, device=arguments.device), residual)
        return
    # In a flowgraph, the first interval would have zeros for history, and a last, short one no fit.
    interval = min(arguments.interval, pair.end - pair.begin)
    residual.add(_fitted(pair, pair.begin, interval, arguments))
    _stream(pair, canceller(arguments.taps, interval, device=arguments.device), residual)
    if rest := pair.end - residual.samples:
        count = max(rest, interval)  # so few samples alone would be overfitted
        residual.add(_fitted(pair, pair.end - count, count, arguments)[-rest:])


def _cause_of_overflow(pair: Pair, arguments: argparse.Namespace) -> ValueError:
    chunks = (
        recording.read(first, _CHUNK, channel)
        for recording, channel in (
            (pair.reference, pair.reference_channel),
            (pair.desired, pair.desired_channel),
        )
        for first in range(0, recording.samples or 0, _CHUNK)
    )
    if arguments.method == "canceller" or not all((abs(x) < _HUGE).all() for x in chunks):
        return inputs.not_finite(pair.reference, pair.desired)
    if arguments.method == "rls":
        return ValueError("the filter diverged; bring --forgetting nearer to 1")
    return ValueError("the lattice diverged; lower --mu-lattice, or use --method rls")


def _draw(figure: Any, residual: _Residual, rate: float | None) -> None:
    axes = figure.subplots()
    lengths = np.minimum(residual.stretch, np.arange(residual.samples, 0, -residual.stretch))
    for label, energy in ("desired", residual.before), ("residual", residual.after):
        axes.plot(lengths.cumsum() / (rate or 1), decibels(energy / lengths), label=label)
    axes.set(xlabel="time (s)" if rate else "sample", ylabel="power (dBFS)")
    axes.grid(alpha=0.3)
    axes.legend()


def run(arguments: argparse.Namespace) -> None:
    if arguments.method == "canceller" and arguments.interval <= 2 * arguments.taps:
        raise ValueError(
            f"--interval is {arguments.interval}; it must be far above --taps, {arguments.taps}, "
            "or the fit removes the wanted signal too"
        )
    path = arguments.output
    is_wav = path.lower().endswith(".wav")
    replaced = [path] if is_wav else outputs.replaced_paths(path)
    outputs.require_free(arguments.force, arguments.plot, *replaced)
    figure = plots.new_figure(arguments.plot, 8, 4.5) if arguments.plot else None
    began = time.monotonic()
    with (
        inputs.seekable_pair(arguments.reference, arguments.desired, arguments) as (
            reference,
            desired,
        ),
        wav_like(path, desired)
        if is_wav
        else outputs.sample_writer(path, (desired.samples or 0,), desired) as writer,
    ):
        pair, length = align(reference, desired, arguments), desired.samples or 0
        residual = _Residual(writer, pair, length)
        residual.pass_unchanged(pair.begin)
        _cancel(pair, arguments, residual)
        residual.pass_unchanged(length)
        if not np.isfinite(residual.after).all():
            raise _cause_of_overflow(pair, arguments)

    seconds = time.monotonic() - began
    last_half = residual.suppression(len(residual.after) // 2)
    print(
        f"suppression: {last_half:.1f} dB over the last half, "
        f"{residual.suppression():.1f} dB overall"
    )
    print(f"wrote {path if is_wav else outputs.sample_paths(path)[-1]}")
    if figure:
        _draw(figure, residual, desired.rate)
        plots.save(figure, arguments.plot)
    print(jobs.speed_text(length, seconds, desired.rate, arguments.device))
