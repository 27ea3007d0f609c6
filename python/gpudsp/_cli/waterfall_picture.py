"""A recording's mean and max-hold spectra over time, in bounded memory, and their picture."""

import functools
import math
import os
from typing import Any

import numpy as np

from .. import complex_to_real, ops, recording_source, spectrometer
from .._samples import Array
from .._units import decibels, prefix_for
from . import inputs, plots
from .callback_sink import CallbackSink
from .frequencies import center_at, side_of

_COMPLEX_BYTES = 8
_MAX_ROWS = 1024
_MAX_CELLS = 1 << 22
_MAX_SAMPLES_A_SPECTRUM = 1 << 20  # as many may be left over at the end, for the CPU
# Of the figure. A cell must cover whole pixels, or a short burst could fall between two.
_COLUMNS_A_PIXEL, _ROWS_A_PIXEL = 0.52, 0.28


class _Rows:
    """The "mean" or "max" of transforms. When the rows run out, neighbours merge."""

    def __init__(self, fft_size: int, bins: int, mode: str, samples: int | None) -> None:
        self.mode, self.transforms = mode, 0
        # Without the overlap, the window would hide a burst that falls between two transforms.
        self.overlap = fft_size // 2 if mode == "max" else 0
        self.hop = fft_size - self.overlap
        rows = max(2, min(_MAX_ROWS, _MAX_CELLS // bins) // 2 * 2)
        self.average = max(1, min((samples or 0) // rows, _MAX_SAMPLES_A_SPECTRUM) // self.hop)
        self._combine: Any = np.maximum if mode == "max" else np.add
        self._cells, self._per_row = np.zeros((rows, bins)), self.average

    def add(self, spectra: Array, transforms_each: int | None = None) -> None:
        each = transforms_each or self.average
        while len(spectra):
            row, filled = divmod(self.transforms, self._per_row)
            if row == len(self._cells):
                merged = self._combine(self._cells[0::2], self._cells[1::2])
                self._cells = np.concatenate([merged, np.zeros_like(merged)])
                self._per_row *= 2
                continue
            taken, spectra = np.split(spectra, [(self._per_row - filled) // each])
            together = self._combine.reduce(taken.reshape(len(taken), -1), dtype=float)
            weight = each if self.mode == "mean" else 1
            self._combine(self._cells[row], weight * together, out=self._cells[row])
            self.transforms += each * len(taken)

    def spectrum(self) -> Array:
        whole = self._combine.reduce(self._cells)
        return np.asarray(whole / self.transforms if self.mode == "mean" else whole)

    def cells(self, bins: slice, max_rows: int, max_columns: int) -> tuple[Array, int, int]:
        """No more cells than asked for, and the samples and the bins that each spans."""
        counts = np.minimum(self._per_row, np.arange(self.transforms, 0, -self._per_row))
        cells = self._cells[: len(counts), bins]
        tall, wide = math.ceil(len(cells) / max_rows), math.ceil(cells.shape[1] / max_columns)
        rows, columns = np.arange(0, len(cells), tall), np.arange(0, cells.shape[1], wide)
        cells = self._combine.reduceat(cells, rows)
        if self.mode == "mean":
            cells /= np.add.reduceat(counts, rows)[:, None]
        return np.maximum.reduceat(cells, columns, axis=1), tall * self._per_row * self.hop, wide


class Waterfall:
    """Joins `source` in its flowgraph. After the run, call finish(), and then draw().

    `channel` is the one that the source reads, and `offset` and `length` are as it was given them.
    A real recording has one side, whether the source gives real samples or complex ones.
    """

    def __init__(
        self,
        flowgraph: Any,
        source: recording_source,
        fft_size: int = 1024,
        channel: int = 0,
        offset: int = 0,
        length: int = 0,
    ) -> None:
        self._source, self._size, self._channel, self._offset = source, fft_size, channel, offset
        self._recording = recording = source.recording
        self.center = center_at(recording, offset) if recording.rate else 0
        """At the first sample that is read, or 0 if it is unknown."""
        self._side, device = side_of(recording), source.device()
        self._dtype = "rf32" if self._side else "cf32"
        if self._side:
            numbers = self._in_rising_order(self._side * np.arange(fft_size // 2 + 1))
        else:
            numbers = np.arange(fft_size) - fft_size // 2
        self.offsets = numbers * ((recording.rate or 1) / fft_size)
        """Of the bins from the centre, in Hz, or without a rate in cycles a sample."""
        self.is_edge = 2 * numbers % fft_size == 0
        """Whether a bin is its own mirror image."""

        stream: Any = source
        if self._side and source.output_signature().sizeof_stream_item(0) == _COMPLEX_BYTES:
            stream = complex_to_real(device=device)
            flowgraph.connect(source, stream)
        samples = recording.samples and (length or recording.samples - offset)
        self._rows, self._sinks = {}, []
        for mode in "mean", "max":
            rows = self._rows[mode] = _Rows(fft_size, len(numbers), mode, samples)
            spectra = spectrometer(
                fft_size, rows.average, None, 1, rows.overlap, self._dtype, mode, device=device
            )
            self._sinks.append(
                CallbackSink((np.float32, (len(numbers),)), functools.partial(self._add, rows))
            )
            flowgraph.connect(stream, spectra, self._sinks[-1])

    def _in_rising_order(self, bins: Array) -> Array:
        """The frequencies of a lower sideband fall from bin to bin."""
        return bins[..., ::-1] if self._side < 0 else bins

    def _add(self, rows: _Rows, spectra: Array, transforms_each: int | None = None) -> None:
        rows.add(self._in_rising_order(spectra), transforms_each)

    def finish(self) -> int:
        """Returns how many samples went into the mean. Raises if there is nothing to show."""
        for sink in self._sinks:
            sink.raise_any_error()
        read = self._source.position()
        if read < self._size:
            name = "standard input" if self._recording.path == "-" else self._recording.path
            raise ValueError(f"{name} gave {read} samples, fewer than --fft-size, {self._size}")
        for rows in self._rows.values():
            done = rows.transforms * rows.hop
            if read - done >= self._size:  # too few for an average, and they may hold a burst
                rest = self._recording.read(self._offset + done, read - done, self._channel)
                transform = ops.spectrometer(
                    self._size, 1, overlap=rows.overlap, dtype=self._dtype, device="cpu"
                )
                self._add(rows, transform(rest.real if self._side else rest), 1)
            if not np.isfinite(rows.spectrum()).all():
                raise inputs.not_finite(self._recording)
        return self._rows["mean"].transforms * self._size

    def levels(self, mode: str) -> Array:
        """The "mean" or the "max" of each bin over all the time, in dBFS."""
        return decibels(self._rows[mode].spectrum())

    def draw(self, figure: Any, bins: slice = slice(None), mode: str = "max") -> tuple[Any, float]:
        """Returns the waterfall's axes, and the factor that turns Hz into their x unit.

        x is the frequency, absolute if the centre is known, and y is seconds from the file's start.
        Without a rate, they are cycles a sample and samples.
        """
        has_rate, rate = bool(self._recording.rate), self._recording.rate or 1
        frequencies = self.center + self.offsets[bins]
        unit, letter = prefix_for(np.abs(frequencies).max())
        above, below = figure.subplots(2, sharex=True, height_ratios=(1, 2))
        for each, label, colour in ("max", "max-hold", "C1"), ("mean", "mean", "C0"):
            above.plot(frequencies / unit, self.levels(each)[bins], colour, lw=0.8, label=label)
        above.set_ylabel("power (dBFS)")
        above.grid(alpha=0.3)
        above.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderpad=0)

        width, height = figure.bbox.size
        cells, samples_a_cell, bins_a_cell = self._rows[mode].cells(
            bins, int(height * _ROWS_A_PIXEL), int(width * _COLUMNS_A_PIXEL)
        )
        cells = decibels(cells)
        faintest = max(np.quantile(cells, 0.2), cells.max() - 120)
        a_bin = rate / self._size / unit
        left, top = frequencies[0] / unit - a_bin / 2, self._offset / rate
        right = left + cells.shape[1] * bins_a_cell * a_bin
        image = below.imshow(
            cells,
            aspect="auto",
            interpolation="nearest",
            extent=(left, right, top + len(cells) * samples_a_cell / rate, top),
            vmin=faintest,
            vmax=max(cells.max(), faintest + 10),
        )
        below.set_xlim(left, left + len(frequencies) * a_bin)
        below.set_ylim(top + self._source.position() / rate, top)
        below.spines[:].set_position(("outward", 2))  # or they would cover the outermost cells
        below.ticklabel_format(useOffset=False)
        below.set_xlabel(f"frequency ({letter}Hz)" if has_rate else "frequency (cycles/sample)")
        below.set_ylabel("time (s)" if has_rate else "sample")
        figure.colorbar(image, ax=below, label=f"{mode} (dBFS)")
        name = os.path.basename(self._recording.path)
        which = inputs.channel_text(self._recording, self._channel)
        plots.set_title(figure, f"{name}, {which}" if which else name)
        return below, 1 / unit
