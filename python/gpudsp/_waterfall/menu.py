"""The menu that a right click on the waterfall opens."""

import functools
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .qt import QtWidgets
from .settings import MAX_DB

if TYPE_CHECKING:
    from .view import View

_AVERAGES = 0.1, 0.3, 1, 3, 10, 30, 100  # seconds; those that the history holds are offered


def _add(menu: Any, text: str, act: Callable[[], object], is_on: bool | None = None) -> None:
    action = menu.addAction(text)
    action.setCheckable(is_on is not None)
    action.setChecked(bool(is_on))
    action.triggered.connect(lambda _checked: act())


def _ask_for_range(view: "View") -> None:
    dialog = QtWidgets.QDialog(view.widget, windowTitle="Fixed Range")
    form = QtWidgets.QFormLayout(dialog)
    low, high = (QtWidgets.QSpinBox(minimum=-MAX_DB, maximum=MAX_DB, suffix=" dBFS") for _ in "lh")
    for label, box, db in zip(("Min", "Max"), (low, high), view.colour_range, strict=True):
        box.setValue(round(db))
        form.addRow(label, box)
    kinds = QtWidgets.QDialogButtonBox
    buttons = kinds(kinds.Ok | kinds.Cancel, accepted=dialog.accept, rejected=dialog.reject)
    form.addRow(buttons)
    for box in low, high:
        box.valueChanged.connect(
            lambda _db: buttons.button(kinds.Ok).setEnabled(low.value() < high.value())
        )
    if dialog.exec() and low.value() < high.value():
        view.settings.db_range = low.value(), high.value()
    dialog.deleteLater()


def _ask_for_picture(view: "View") -> None:
    picture = view.picture()  # as it is now, and not once a name has been chosen
    dialog = QtWidgets.QFileDialog(view.widget, "Save Picture", "", "Pictures (*.png *.jpg *.bmp)")
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptSave)
    dialog.setDefaultSuffix("png")
    dialog.selectFile(time.strftime("waterfall_%Y%m%d_%H%M%S.png"))
    if dialog.exec():
        try:
            view.save_picture(dialog.selectedFiles()[0], picture)
        except (OSError, ValueError) as error:
            QtWidgets.QMessageBox.warning(view.widget, "Save Picture", str(error))
    dialog.deleteLater()


def menu_for(view: "View") -> Any:
    """Made for each click, so that its ticks show what the setters have done too."""
    menu, settings, history = QtWidgets.QMenu(view.widget), view.settings, view.history

    def add_choice(parent: Any, text: str, name: str, value: object) -> None:
        choose = functools.partial(setattr, settings, name, value)
        _add(parent, text, choose, getattr(settings, name) == value)

    is_paused = history.is_paused()
    _add(menu, "Pause", lambda: history.set_paused(not is_paused), is_paused)
    ranges = menu.addMenu("Range")
    add_choice(ranges, "Automatic", "db_range", None)
    _add(ranges, "Fixed…", lambda: _ask_for_range(view), settings.db_range is not None)
    averages = menu.addMenu("Average")
    add_choice(averages, "Off", "average", 0)
    for seconds in sorted({*_AVERAGES, settings.average, history.seconds}):
        if 0 < seconds <= history.seconds:
            add_choice(averages, f"{seconds:g} s", "average", seconds)
    cells = menu.addMenu("Waterfall")
    add_choice(cells, "Max", "mode", "max")
    add_choice(cells, "Mean", "mode", "mean")
    menu.addSeparator()
    _add(menu, "Show Whole Band", view.show_whole_band)
    _add(menu, "Save Picture…", lambda: _ask_for_picture(view))
    return menu
