"""Draw a recording's spectrum and waterfall, and print its strongest peaks."""

import argparse
import os
import warnings
from typing import Any

import numpy as np
from gnuradio import gr

from .. import Recording, recording_source, spectrometer
from .._samples import Array
from .._units import decibels, prefix_for
from . import inputs, jobs, outputs, plots
from .callback_sink import CallbackSink

_MOST_ROWS = 1024
_MOST_CELLS = 1 << 22


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording, or - for standard input")
    parser.add_argument("-o", "--output", metavar="OUT.png", help="the picture to write")
    parser.add_argument(
        "--fft-size", type=inputs.count, default=1024, metavar="N", help="default: 1024"
    )
    parser.add_argument(
        "--peaks", type=inputs.count, default=5, metavar="N", help="how many to print (default: 5)"
    )
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _rows_for(bins: int) -> int:
    return max(1, min(_MOST_ROWS, _MOST_CELLS // bins))


class _Waterfall:
    """Spectra in bounded memory: when the rows run out, neighbours merge."""

    def __init__(self, bins: int) -> None:
        self._sums = np.zeros((max(2, _rows_for(bins) // 2 * 2), bins))
        self._per_row = 1
        self.spectra = 0

    def add(self, spectra: Array) -> None:
        while len(spectra):
            row, filled = divmod(self.spectra, self._per_row)
            if row == len(self._sums):
                merged = self._sums[0::2] + self._sums[1::2]
                self._sums = np.concatenate([merged, np.zeros_like(merged)])
                self._per_row *= 2
                continue
            taken, spectra = np.split(spectra, [self._per_row - filled])
            self._sums[row] += taken.reshape(len(taken), -1).sum(axis=0, dtype=float)
            self.spectra += len(taken)

    def mean(self) -> Array:
        return np.asarray(self._sums.sum(axis=0) / self.spectra)

    def rows(self) -> Array:
        counts = np.minimum(self._per_row, np.arange(self.spectra, 0, -self._per_row))
        return np.asarray(self._sums[: len(counts)] / counts[:, None])


def _print_peaks(levels: Array, offsets: Array, recording: Recording, count: int) -> None:
    reach = 3  # a window's main lobe and its ripple are one peak
    padded = np.pad(levels, reach, mode="wrap")
    highest = np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1).max(axis=1)
    peaks = np.flatnonzero((levels == highest) & (levels > np.roll(levels, 1)))
    peaks = peaks[offsets[peaks] * recording._sideband >= 0]  # the others are mirror images
    factor, letter = prefix_for(min(offsets[-1], 1e3))
    unit = f"{letter}Hz" if recording.rate else "cycles/sample"
    digits = (
        max(1, -int(np.floor(np.log10((offsets[1] - offsets[0]) / factor))) + 1)
        if len(offsets) > 1
        else 1
    )
    median = np.median(levels)
    print("strongest peaks:" if len(peaks) else "no peaks: the spectrum is flat")
    for peak in peaks[np.argsort(-levels[peaks], kind="stable")][:count]:
        where = f"{offsets[peak] / factor:+.{digits}f} {unit}"
        if recording.rate and recording.center:
            where = f"{where:>14}  at {(recording.center + offsets[peak]) / 1e6:.6f} MHz"
        print(
            f"  {where:>14}  {levels[peak]:7.1f} dBFS  {levels[peak] - median:5.1f} "
            "dB over the median"
        )


def _draw(
    figure: Any, waterfall: _Waterfall, offsets: Array, recording: Recording, samples: int
) -> None:
    frequencies = offsets + ((recording.center or 0) if recording.rate else 0)
    factor, letter = prefix_for(np.abs(frequencies).max())
    half_bin = (recording.rate or 1) / len(offsets) / 2
    left, right = (frequencies[0] - half_bin) / factor, (frequencies[-1] + half_bin) / factor
    above, below = figure.subplots(2, sharex=True, height_ratios=(1, 2))
    above.plot(frequencies / factor, decibels(waterfall.mean()), linewidth=0.8)
    above.set_ylabel("mean power (dBFS)")
    above.grid(alpha=0.3)
    rows = decibels(waterfall.rows())
    faintest = max(np.quantile(rows, 0.2), rows.max() - 120)
    extent = left, right, samples / (recording.rate or 1), 0
    image = below.imshow(rows, aspect="auto", extent=extent, vmin=faintest)
    below.ticklabel_format(useOffset=False)
    below.set_xlabel(f"frequency ({letter}Hz)" if recording.rate else "frequency (cycles/sample)")
    below.set_ylabel("time (s)" if recording.rate else "sample")
    figure.colorbar(image, ax=below, label="dBFS")
    plots.set_title(figure, os.path.basename(recording.path))


def run(arguments: argparse.Namespace) -> None:
    recording, size = inputs.opened(arguments.file, arguments), arguments.fft_size
    outputs.require_free(arguments.force, arguments.output)
    figure = plots.new_figure(arguments.output, 9, 7) if arguments.output else None
    if len({frequency for _, frequency in recording.tunings}) > 1:
        warnings.warn(
            "the recording is retuned; frequencies are given for its first tuning", stacklevel=1
        )

    average = max(1, (recording.samples or 0) // size // _rows_for(size))
    source = recording_source(recording, channel=arguments.input_channel, device=arguments.device)
    spectra = spectrometer(size, average, device=arguments.device)
    waterfall = _Waterfall(size)
    sink = CallbackSink((np.float32, (size,)), waterfall.add)
    flowgraph = gr.top_block()
    flowgraph.connect(source, spectra, sink)
    seconds = jobs.run_on_recording(flowgraph, source)
    sink.raise_any_error()
    if not waterfall.spectra:
        raise ValueError(
            f"{arguments.file} has {source.position()} samples, fewer than --fft-size, {size}"
        )
    if not np.isfinite(waterfall.mean()).all():
        raise inputs.not_finite(recording)
    used = waterfall.spectra * average * size
    if (left := source.position() - used) > used // 100:
        warnings.warn(f"the last {left} samples fill no transform, and are left out", stacklevel=1)

    offsets = np.fft.fftshift(np.fft.fftfreq(size, 1 / (recording.rate or 1)))
    _print_peaks(decibels(waterfall.mean()), offsets, recording, arguments.peaks)
    if figure:
        _draw(figure, waterfall, offsets, recording, used)
        plots.save(figure, arguments.output)
    print(jobs.speed_text(source.position(), seconds, recording.rate, source.device()))
