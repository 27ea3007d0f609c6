"""Remove what a reference recording explains of another, and print the suppression."""

import argparse
import math
import time
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from gnuradio import gr

from .. import Recording, canceller, lattice, ops, recording_source
from .._samples import Array
from .._units import decibels
from . import alignment, inputs, jobs, outputs, plots

_CHUNK = 1 << 20
_CURVE_POINTS = 400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", help="a recording of the interferer")
    parser.add_argument("desired", help="the recording to clean")
    parser.add_argument(
        "-o", "--output", required=True, metavar="OUT", help="the residual: SigMF, .npy or .cf32"
    )
    parser.add_argument(
        "--method",
        choices=("canceller", "lattice"),
        default="canceller",
        help="a least-squares fit an interval (default), or a tracking lattice",
    )
    parser.add_argument(
        "--taps", type=inputs.count, default=32, help="of the canceller (default: 32)"
    )
    parser.add_argument(
        "--interval", type=inputs.count, default=65536, help="of the canceller (default: 65536)"
    )
    parser.add_argument(
        "--stages", type=inputs.count, default=8, help="of the lattice (default: 8)"
    )
    parser.add_argument(
        "--mu-lattice", type=float, default=1e-4, metavar="MU", help="default: 1e-4"
    )
    parser.add_argument("--mu-ladder", type=float, default=1e-3, metavar="MU", help="default: 1e-3")
    parser.add_argument(
        "--offset",
        type=int,
        metavar="N",
        help="samples by which DESIRED lags REFERENCE (default: found by correlation)",
    )
    parser.add_argument("--plot", metavar="CURVE.png", help="draw the learning curve")
    parser.set_defaults(two_inputs=True)
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


@dataclass
class _Pair:
    """Sample n of `desired` is fitted with the reference's samples up to n - shift."""

    reference: Recording
    desired: Recording
    channel: int
    shift: int
    end: int
    """Outside begin to end of `desired`, there is no reference."""

    @property
    def begin(self) -> int:
        return max(0, self.shift)

    def aligned_reference(self, first: int, count: int) -> Array:
        missing = min(count, max(0, self.shift - first))
        found = self.reference.read(max(0, first - self.shift), count - missing, self.channel)
        return np.pad(found, (missing, count - missing - len(found)))


class _Residual:
    """Writes the residual in order, and keeps both signals' energy in each stretch."""

    def __init__(self, writer: outputs.SampleWriter, pair: _Pair, length: int) -> None:
        self._writer, self._pair = writer, pair
        self.stretch = math.ceil(length / _CURVE_POINTS)
        self.before, self.after = np.zeros((2, math.ceil(length / self.stretch)))
        self.to_drop = 0

    @property
    def samples(self) -> int:
        return self._writer.samples

    def add(self, residual: Array) -> None:
        residual, self.to_drop = residual[self.to_drop :], max(0, self.to_drop - len(residual))
        desired = self._pair.desired.read(self.samples, len(residual), self._pair.channel)
        stretches = np.arange(self.samples, self.samples + len(residual)) // self.stretch
        for energy, signal in (self.before, desired), (self.after, residual):
            energy += np.bincount(stretches, np.abs(signal).astype(float) ** 2, len(energy))
        self._writer.write(residual)

    def pass_unchanged(self, end: int) -> None:
        while self.samples < end:
            self.add(
                self._pair.desired.read(
                    self.samples, min(_CHUNK, end - self.samples), self._pair.channel
                )
            )

    def suppression(self, first: int = 0) -> float:
        return decibels(self.before[first:].sum()) - decibels(self.after[first:].sum())


def _stream(pair: _Pair, block: Any, residual: _Residual) -> None:
    """Adds what the flowgraph gives beyond the samples that `residual` has already."""
    first, device = pair.begin - pair.shift, block.device()
    count = min(pair.end - pair.begin, (pair.reference.samples or 0) - first)
    sources = [
        recording_source(
            recording, offset=offset, length=count, channel=pair.channel, device=device
        )
        for recording, offset in ((pair.reference, first), (pair.desired, pair.begin))
    ]
    residual.to_drop = residual.samples - pair.begin
    sink = jobs.CallbackSink(np.complex64, residual.add)
    flowgraph = gr.top_block()
    flowgraph.connect(sources[0], (block, 0))
    flowgraph.connect(sources[1], (block, 1))
    flowgraph.connect(block, sink)
    jobs.run_flowgraph(flowgraph, sources[1].position, count)
    sink.raise_any_error()
    residual.to_drop = 0


def _fitted(pair: _Pair, first: int, count: int, arguments: argparse.Namespace) -> Array:
    """The residual of one interval, whose delays reach back into the recording."""
    history = math.ceil(arguments.taps / count) * count
    reference = pair.aligned_reference(first - history, history + count)
    desired = np.pad(pair.desired.read(first, count, pair.channel), (history, 0))
    fit = ops.canceller(arguments.taps, count, device=arguments.device)
    return np.asarray(fit(reference, desired)[history:])


def _cancel(pair: _Pair, arguments: argparse.Namespace, residual: _Residual) -> None:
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


def _aligned(
    reference: Recording, desired: Recording, length: int, arguments: argparse.Namespace
) -> _Pair:
    offset = arguments.offset
    if offset is None:
        offset = alignment.find_offset(
            reference, desired, arguments.input_channel, arguments.device
        )
    if offset is None:
        warnings.warn("the recordings show no clear offset; taking 0", stacklevel=1)
        offset = 0
    print(f"offset: {offset:+d} samples")
    # Some taps go before the strongest path, for earlier paths and fractional delays.
    span = arguments.taps if arguments.method == "canceller" else arguments.stages
    shift = 0 if arguments.method == "lattice" and 0 <= offset <= span // 2 else offset - span // 4
    reach = (reference.samples or 0) + (offset if arguments.method == "canceller" else shift)
    pair = _Pair(reference, desired, arguments.input_channel, shift, min(length, reach))
    if pair.end - pair.begin <= 2 * span:
        raise ValueError(
            f"the recordings overlap by {max(0, pair.end - pair.begin)} samples, too "
            f"few for {span} taps"
        )
    if (uncovered := length - (pair.end - pair.begin)) > span:
        warnings.warn(f"{uncovered} samples have no reference, and pass unchanged", stacklevel=1)
    return pair


def _draw(figure: Any, residual: _Residual, rate: float | None) -> None:
    axes = figure.subplots()
    lengths = np.minimum(residual.stretch, np.arange(residual.samples, 0, -residual.stretch))
    for label, energy in ("desired", residual.before), ("residual", residual.after):
        axes.plot(
            lengths.cumsum() / (rate or 1), [decibels(p) for p in energy / lengths], label=label
        )
    axes.set(xlabel="time (s)" if rate else "sample", ylabel="power (dBFS)")
    axes.grid(alpha=0.3)
    axes.legend()


def run(arguments: argparse.Namespace) -> None:
    outputs.require_free(arguments.force, arguments.plot, *outputs.sample_paths(arguments.output))
    figure = plots.new_figure(arguments.plot, 8, 4.5) if arguments.plot else None
    began = time.monotonic()
    with (
        inputs.seekable(arguments.reference, arguments) as (reference, _),
        inputs.seekable(arguments.desired, arguments) as (desired, length),
        outputs.sample_writer(arguments.output, (length,), desired) as writer,
    ):
        if reference.rate and desired.rate and reference.rate != desired.rate:
            raise ValueError(f"the rates differ: {reference.rate:g} and {desired.rate:g}")
        pair = _aligned(reference, desired, length, arguments)
        residual = _Residual(writer, pair, length)
        residual.pass_unchanged(pair.begin)
        _cancel(pair, arguments, residual)
        residual.pass_unchanged(length)
        if not np.isfinite(residual.after).all():
            raise ValueError("a recording holds a NaN or an infinity; is its format right?")

    seconds = time.monotonic() - began
    last_half = residual.suppression(len(residual.after) // 2)
    print(
        f"suppression: {last_half:.1f} dB over the last half, "
        f"{residual.suppression():.1f} dB overall"
    )
    print(f"wrote {outputs.sample_paths(arguments.output)[-1]}")
    if figure:
        _draw(figure, residual, desired.rate)
        plots.save(figure, arguments.plot)
    print(jobs.speed_text(length, seconds, desired.rate, arguments.device))
