"""Draws the live waterfall. Importing this imports Qt."""

import html
import importlib
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._samples import Array
from .._units import decibels
from .history import History, Snapshot

try:
    QtCore: Any = importlib.import_module("PyQt5.QtCore")  # first, so that pyqtgraph chooses it
    pg: Any = importlib.import_module("pyqtgraph")
except ImportError as error:
    raise ImportError(f"waterfall_sink needs PyQt5 and pyqtgraph to draw: {error}") from None

_FRAME_MILLISECONDS = 25
_AXIS_PIXELS = 60  # the same for both plots, so that their frequencies line up
_LEAST_RANGE_DB, _MOST_RANGE_DB = 30, 120
_STEADY_DB = 4  # the scale follows only larger changes


def _pooled(powers: Array, step: int) -> Array:
    """The highest of each `step` along the last axis. Qt would pick one, and drop the rest."""
    highest = powers[..., ::step].copy()
    for first in range(1, step):
        part = powers[..., first::step]
        np.maximum(highest[..., : part.shape[-1]], part, out=highest[..., : part.shape[-1]])
    return highest


def _levels(powers: Array) -> Array:
    """A NaN or an infinity shows as silence."""
    return decibels(np.where(np.isfinite(powers), powers, 0))


class View:
    def __init__(self, history: History, title: str, tune: Callable[[float], None]) -> None:
        self._history, self._tune = history, tune
        self._drawn: object = None
        self._axes: tuple[float, ...] = ()
        self._scale = np.full(3, np.inf)
        self.widget = pg.GraphicsLayoutWidget()
        self.widget.setMinimumSize(400, 300)
        self.widget._gpudsp_view = self  # the widget may outlive the block
        self.spectrum = self.widget.addPlot(0, 0, title=html.escape(title) or None)
        self.waterfall = self.widget.addPlot(1, 0)
        self.widget.ci.layout.setRowStretchFactor(1, 2)
        self.spectrum.setLabel("left", "power (dBFS)")
        self.spectrum.addLegend(offset=(-1, 1), colCount=2)
        self.hold = pg.PlotCurveItem(pen="#ff9f40", name="max-hold")
        self.mean = pg.PlotCurveItem(pen="#40b0ff", name="mean")
        self.spectrum.addItem(self.hold)
        self.spectrum.addItem(self.mean)
        self.waterfall.setLabel("left", "age", units="s")
        self.waterfall.setLabel("bottom", "frequency", units="Hz")
        self.waterfall.invertY()
        self.waterfall.setXLink(self.spectrum)
        self.image = pg.ImageItem(axisOrder="row-major")
        self.image.setLookupTable(pg.colormap.get("viridis").getLookupTable(nPts=256))
        self.waterfall.addItem(self.image)
        self._marker = pg.InfiniteLine(pen="#ffffff80")
        self._marker.hide()
        self.spectrum.addItem(self._marker)
        self.spectrum.hideAxis("bottom")
        for plot in self.spectrum, self.waterfall:
            plot.getAxis("left").setWidth(_AXIS_PIXELS)
            plot.setMouseEnabled(x=True, y=False)
            plot.setMenuEnabled(False)
            plot.disableAutoRange()
            plot.hideButtons()
        self.widget.scene().sigMouseClicked.connect(self._clicked)
        self._timer = QtCore.QTimer(self.widget)
        self._timer.setTimerType(QtCore.Qt.PreciseTimer)
        self._timer.timeout.connect(self._draw_if_changed)
        self._timer.start(_FRAME_MILLISECONDS)

    def _clicked(self, click: Any) -> None:
        if click.button() != QtCore.Qt.LeftButton or not self._axes:
            return
        for box in self.spectrum.vb, self.waterfall.vb:
            if box.sceneBoundingRect().contains(click.scenePos()):
                hz = box.mapSceneToView(click.scenePos()).x()
                self._marker.setValue(hz)
                self._marker.show()
                self._tune(hz - self._axes[0])

    def _draw_if_changed(self) -> None:
        if not self.widget.isVisible():  # once it is closed, its plots are gone
            return
        box = self.waterfall.vb
        state = self._history.changes, box.viewRect(), box.size()
        if state != self._drawn:
            self._drawn = state
            self._draw(self._history.snapshot())

    def _set_axes(self, now: Snapshot, left: float) -> None:
        axes = now.center_freq, now.sample_rate, len(now.peaks) * now.row_seconds
        if axes == self._axes:
            return
        self._axes = axes
        self._marker.hide()
        for plot in self.spectrum, self.waterfall:
            plot.setLimits(xMin=left, xMax=left + now.sample_rate)
        self.spectrum.setXRange(left, left + now.sample_rate, padding=0)
        self.waterfall.setYRange(0, axes[2], padding=0)

    def _follow_levels(self, mean: Array, peaks: Array, hold: Array) -> None:
        top = hold.max()
        floors = [max(np.quantile(each, 0.2), top - _MOST_RANGE_DB) for each in (mean, peaks)]
        scale = np.array([*floors, max(top, floors[1] + _LEAST_RANGE_DB)], float)
        if np.abs(scale - self._scale).max() > _STEADY_DB:
            self._scale = scale
            self.spectrum.setYRange(scale[0] - 2 * _STEADY_DB, scale[2] + 3 * _STEADY_DB, padding=0)

    def _draw(self, now: Snapshot) -> None:
        bins, box = len(now.mean), self.waterfall.vb
        a_bin = now.sample_rate / bins
        left = now.center_freq - (bins // 2 + 0.5) * a_bin
        self._set_axes(now, left)
        low, high = ((hz - left) / a_bin for hz in box.viewRange()[0])
        first = min(max(0, math.floor(low)), bins - 1)
        shown = slice(first, min(bins, max(first + 1, math.ceil(high))))
        wide = math.ceil((shown.stop - first) / max(1, box.width()))
        tall = math.ceil(len(now.peaks) / max(1, box.height()))
        cells = _levels(_pooled(_pooled(now.peaks[:, shown].T, tall).T, wide))
        mean, hold = _levels(_pooled(now.mean[shown], wide)), cells.max(axis=0)
        self._follow_levels(mean, cells[:2].max(axis=0), hold)

        left, a_cell = left + first * a_bin, wide * a_bin
        frequencies = left + (np.arange(len(mean)) + 0.5) * a_cell
        self.mean.setData(frequencies, mean)
        self.hold.setData(frequencies, hold)
        shades = (cells - float(self._scale[1])) * float(255 / (self._scale[2] - self._scale[1]))
        self.image.setImage(shades.clip(0, 255).astype(np.uint8, order="C"), autoLevels=False)
        height = len(cells) * tall * now.row_seconds
        self.image.setRect(QtCore.QRectF(left, 0, len(mean) * a_cell, height))
