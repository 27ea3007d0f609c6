"""Draws the live waterfall. Importing this imports Qt."""

import dataclasses
import html
import math
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from .._samples import Array
from .._units import decibels, prefix_for
from .history import History, Snapshot
from .menu import menu_for
from .qt import QtCore, pg
from .settings import Settings

_FRAME_MILLISECONDS = 25
_AXIS_PIXELS = 60  # the same for both plots, so that their frequencies line up
_BAR_PIXELS = 70  # with its axis
_BOX_MARGIN_PIXELS = 3  # keeps a short burst from vanishing under its own box
_MIN_RANGE_DB, _MAX_RANGE_DB = 30, 120
_STEADY_DB = 4  # the scale follows only larger changes
_HOLD_COLOUR, _MEAN_COLOUR = "#ff9f40", "#40b0ff"
_TICK_PIXELS = 18  # the closest that labels stand
_PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg", ".bmp"


def _pooled(powers: Array, step: int, combine: Any = np.maximum) -> Array:
    """Combines each `step` along the last axis. Qt would pick one, and drop the rest."""
    pooled = powers[..., ::step].copy()
    for first in range(1, step):
        part = powers[..., first::step]
        combine(pooled[..., : part.shape[-1]], part, out=pooled[..., : part.shape[-1]])
    return pooled


def _levels(powers: Array) -> Array:
    """A NaN or an infinity shows as silence."""
    return decibels(np.where(np.isfinite(powers), powers, 0))


class View:
    def __init__(
        self,
        history: History,
        settings: Settings,
        title: str,
        bin_cycles: Array,
        tune: Callable[[float], None],
    ) -> None:
        """`bin_cycles` has each bin's offset from the centre, in cycles a sample."""
        self.history, self.settings = history, settings
        self._bin_cycles, self._tune = bin_cycles, tune
        self._drawn: object = None
        self._axes: tuple[float, ...] = ()
        self._band = 0.0, 1.0
        self._scale = np.full(3, np.inf)
        self.colour_range = -100.0, 0.0
        self._tick_db = 0
        self._cursor: Any = None
        self._cells, self._cells_place = np.zeros((0, 0)), QtCore.QRectF()

        self.widget = pg.GraphicsLayoutWidget()
        self.widget.setMinimumSize(400, 300)
        self.widget._gpudsp_view = self  # the widget may outlive the block
        colours = pg.colormap.get("viridis").getLookupTable(nPts=256)
        self._add_spectrum(title)
        self._add_waterfall(colours)
        self._add_colour_bar(colours)
        for plot in self.spectrum, self.waterfall, self.colour_bar:
            plot.setMouseEnabled(x=plot is not self.colour_bar, y=False)
            plot.setMenuEnabled(False)
            plot.disableAutoRange()
            plot.hideButtons()
        self.widget.scene().sigMouseClicked.connect(self._clicked)
        self.widget.scene().sigMouseMoved.connect(self._moved)
        self._timer = QtCore.QTimer(self.widget)
        self._timer.setTimerType(QtCore.Qt.PreciseTimer)
        self._timer.timeout.connect(self._draw_if_changed)
        self._timer.start(_FRAME_MILLISECONDS)

    def _add_spectrum(self, title: str) -> None:
        self.spectrum = self.widget.addPlot(0, 0, title=html.escape(title) or None)
        self.spectrum.setLabel("left", "dBFS")
        self.spectrum.getAxis("left").setWidth(_AXIS_PIXELS)
        self.spectrum.getAxis("left").enableAutoSIPrefix(False)
        self.spectrum.hideAxis("bottom")
        self.hold = pg.PlotCurveItem(pen=_HOLD_COLOUR)
        self.mean = pg.PlotCurveItem(pen=_MEAN_COLOUR)
        # Beside the plot, where the legend hides no signal.
        names = ("max-hold", _HOLD_COLOUR), ("mean", _MEAN_COLOUR)
        legend = "<br>".join(f'<font color="{colour}">{name}</font>' for name, colour in names)
        self.widget.addLabel(legend, 0, 1, justify="left", size="9pt")
        self._marker = pg.InfiniteLine(pen="#ffffff80")
        self._marker.hide()
        for item in self.hold, self.mean, self._marker:
            self.spectrum.addItem(item)

    def _add_waterfall(self, colours: Array) -> None:
        self.waterfall = self.widget.addPlot(1, 0)
        for row, share in enumerate((2, 3)):
            self.widget.ci.layout.setRowStretchFactor(row, share)
        self.waterfall.setLabel("left", "age", units="s")
        self.waterfall.setLabel("bottom", "frequency", units="Hz")
        self.waterfall.getAxis("left").setWidth(_AXIS_PIXELS)
        self.waterfall.invertY()
        self.waterfall.setXLink(self.spectrum)
        self.image = pg.ImageItem(axisOrder="row-major")
        self.image.setLookupTable(colours)
        self.boxes = pg.PlotCurveItem(pen="#ff3030")
        self.waterfall.addItem(self.image)
        self.waterfall.addItem(self.boxes)
        # As the plot's child it is placed in pixels, and a new text does not move the layout.
        self.readout = pg.TextItem(color="w", fill="#000000b0", anchor=(0, 1))
        self.readout.setParentItem(self.waterfall.vb)
        self.readout.setZValue(1)
        self.readout.hide()

    def _add_colour_bar(self, colours: Array) -> None:
        self.colour_bar = self.widget.addPlot(1, 1)
        self.widget.ci.layout.setColumnFixedWidth(1, _BAR_PIXELS)
        self.colour_bar.hideAxis("left")
        self.colour_bar.setLabel("right", "dBFS")
        self.colour_bar.getAxis("right").enableAutoSIPrefix(False)
        # A blank axis as high as the waterfall's makes the bar as high as the waterfall.
        below = self.colour_bar.getAxis("bottom")
        below.setTicks([])
        below.setPen(None)
        below.setHeight(self.waterfall.getAxis("bottom").maximumHeight())
        self.colour_bar.getAxis("right").setStyle(tickLength=3)  # outwards, off the colours
        self._shades = pg.ImageItem(colours[:, None], axisOrder="row-major")
        self.colour_bar.addItem(self._shades)
        self.colour_bar.setXRange(0, 1, padding=0)

    def show_whole_band(self) -> None:
        self.spectrum.setXRange(*self._band, padding=0)

    def picture(self) -> Any:
        """Of the present state, even if the widget has never been shown."""
        is_hidden = not self.widget.isVisible()
        if is_hidden:
            self.widget.grab()  # which gives it its size
        for _ in range(3 if is_hidden else 1):  # each round settles more of the layout
            QtCore.QCoreApplication.sendPostedEvents(None, QtCore.QEvent.LayoutRequest)
            self._draw_now()
            picture = self.widget.grab()
        return picture

    def save_picture(self, path: str, picture: Any = None) -> None:
        if not path.lower().endswith(_PICTURE_SUFFIXES):
            raise ValueError(f"cannot save {path}: its name must end in .png, .jpg or .bmp")
        if not (picture or self.picture()).save(path):
            has_folder = os.path.isdir(os.path.dirname(path) or ".")
            cause = "it cannot be written" if has_folder else "its folder is missing"
            raise OSError(f"cannot save {path}: {cause}")

    def _plot_at(self, place: Any) -> tuple[Any, Any]:
        """The plot under a point of the scene and the point in its units, or two Nones."""
        for plot in self.spectrum, self.waterfall:
            if self._axes and place is not None and plot.vb.sceneBoundingRect().contains(place):
                return plot, plot.vb.mapSceneToView(place)
        return None, None

    def _clicked(self, click: Any) -> None:
        plot, point = self._plot_at(click.scenePos())
        if click.button() == QtCore.Qt.RightButton:
            self.menu = menu_for(self)
            self.menu.popup(click.screenPos().toQPoint())
        elif click.button() == QtCore.Qt.LeftButton and plot is not None:
            self._marker.setValue(point.x())
            self._marker.show()
            # While paused, the axis may be that of an earlier tuning.
            self._tune(point.x() - self.history.center_freq)

    def _moved(self, place: Any) -> None:
        self._cursor = place
        self._show_readout()

    def _cursor_text(self) -> str:
        plot, point = self._plot_at(self._cursor)
        if plot is None:
            return ""
        factor, letter = prefix_for(max(-self._band[0], self._band[1]))
        a_bin = (self._band[1] - self._band[0]) / len(self._bin_cycles)
        digits = max(0, 1 - math.floor(math.log10(max(a_bin / factor, 1e-15))))
        frequency = f"{point.x() / factor:.{digits}f} {letter}Hz"
        (rows, columns), place = self._cells.shape, self._cells_place
        column = int(np.clip((point.x() - place.left()) / place.width() * columns, 0, columns - 1))
        if plot is self.spectrum:
            mean, hold = (curve.getData()[1][column] for curve in (self.mean, self.hold))
            return f"{frequency}, mean {mean:.1f} dBFS, max-hold {hold:.1f} dBFS"
        level = self._cells[int(np.clip(point.y() / place.height() * rows, 0, rows - 1)), column]
        return f"{frequency}, {point.y():.3g} s ago, {level:.1f} dBFS"

    def _show_readout(self) -> None:
        parts = "paused" if self.history.is_paused() else "", self._cursor_text()
        text = ": ".join(filter(None, parts))
        if text != self.readout.toPlainText():
            self.readout.setText(text)
        self.readout.setVisible(bool(text))
        self.readout.setPos(0, self.waterfall.vb.height())

    def _draw_if_changed(self) -> None:
        if not self.widget.isVisible():  # once it is closed, its plots are gone
            return
        if self._cursor is not None and not self.widget.underMouse():
            self._moved(None)
        box, settings = self.waterfall.vb, dataclasses.astuple(self.settings)
        state = self.history.changes, box.viewRect(), box.size(), settings
        if state != self._drawn:
            self._drawn = state
            self._draw_now()

    def _set_axes(self, now: Snapshot, left: float, right: float) -> None:
        axes = now.center_freq, now.sample_rate, len(now.peaks) * now.row_seconds
        if axes == self._axes:
            return
        self._axes, self._band = axes, (left, right)
        self._marker.hide()
        for plot in self.spectrum, self.waterfall:
            plot.setLimits(xMin=left, xMax=right)
        self.show_whole_band()
        self.waterfall.setYRange(0, axes[2], padding=0)

    def _set_scale(self, mean: Array, newest_cells: Array, hold: Array) -> None:
        """The scale is the spectrum's floor, the waterfall's floor, and the top of both."""
        if fixed := self.settings.db_range:
            scale, tolerance, margin = np.array([fixed[0], *fixed], float), 0, 0
        else:
            top = hold.max()
            floors = [max(np.quantile(x, 0.2), top - _MAX_RANGE_DB) for x in (mean, newest_cells)]
            scale = np.array([*floors, max(top, floors[1] + _MIN_RANGE_DB)], float)
            tolerance = margin = _STEADY_DB
        if np.abs(scale - self._scale).max() > tolerance:
            self._scale = scale
            low, high = self.colour_range = float(scale[1]), float(scale[2])
            self.spectrum.setYRange(scale[0] - 2 * margin, high + 3 * margin, padding=0)
            self._shades.setRect(QtCore.QRectF(0, low, 1, high - low))
            self.colour_bar.setYRange(low, high, padding=0)

    def _space_level_ticks(self) -> None:
        """On a low plot, pyqtgraph's own choice can leave the axis without any number."""
        low, high = self.spectrum.viewRange()[1]
        closest = (high - low) * _TICK_PIXELS / max(1, self.spectrum.vb.height())
        step = next((db for db in (1, 2, 5, 10, 20, 50) if db >= closest), 100)
        if step != self._tick_db:
            self._tick_db = step
            self.spectrum.getAxis("left").setTickSpacing(levels=[(step, 0)])

    def _draw_boxes(self, boxes: Array) -> None:
        across, down = _BOX_MARGIN_PIXELS * np.abs(self.waterfall.vb.viewPixelSize())
        outer = boxes + np.array([-across, across, -down, down])
        frequencies, ages = outer[:, [0, 1, 1, 0, 0]], outer[:, [2, 2, 3, 3, 2]]
        is_joined_to_next = np.tile([1, 1, 1, 1, 0], len(boxes))
        self.boxes.setData(frequencies.ravel(), ages.ravel(), connect=is_joined_to_next)

    def _draw_now(self) -> None:
        now = self.history.snapshot(self.settings.average, self.settings.mode == "mean")
        bins, box = len(now.mean), self.waterfall.vb
        a_bin = now.sample_rate * float(self._bin_cycles[1] - self._bin_cycles[0])
        left = now.center_freq + now.sample_rate * float(self._bin_cycles[0]) - a_bin / 2
        self._set_axes(now, left, left + bins * a_bin)
        low, high = ((hz - left) / a_bin for hz in box.viewRange()[0])
        first = min(max(0, math.floor(low)), bins - 1)
        shown = slice(first, min(bins, max(first + 1, math.ceil(high))))
        wide = math.ceil((shown.stop - first) / max(1, box.width()))
        tall = math.ceil(len(now.peaks) / max(1, box.height()))
        cells = _levels(_pooled(_pooled(now.peaks[:, shown].T, tall).T, wide))
        mean, hold = _levels(_pooled(now.mean[shown], wide)), cells.max(axis=0)
        if now.means is not None:
            rows = _pooled(np.ones(len(now.means), np.float32), tall, np.add)
            cells = _levels(_pooled((_pooled(now.means[:, shown].T, tall, np.add) / rows).T, wide))
        self._set_scale(mean, cells[:2].max(axis=0), hold)
        self._space_level_ticks()

        left, a_cell = left + first * a_bin, wide * a_bin
        frequencies = left + (np.arange(len(mean)) + 0.5) * a_cell
        self.mean.setData(frequencies, mean)
        self.hold.setData(frequencies, hold)
        faintest, brightest = self.colour_range
        shades = (cells - faintest) * (255 / (brightest - faintest))
        self.image.setImage(shades.clip(0, 255).astype(np.uint8, order="C"), autoLevels=False)
        height = len(cells) * tall * now.row_seconds
        self._cells, self._cells_place = cells, QtCore.QRectF(left, 0, len(mean) * a_cell, height)
        self.image.setRect(self._cells_place)
        self.boxes.setVisible(len(now.boxes) > 0)
        if len(now.boxes):
            self._draw_boxes(now.boxes)
        self._show_readout()
