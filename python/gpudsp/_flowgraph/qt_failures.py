"""A block's failure in a flowgraph that is a Qt window, as Companion's are."""

import sys
from typing import Any

_SHOWN_SECONDS = 10


def is_window(flowgraph: Any) -> bool:
    widgets = sys.modules.get("PyQt5.QtWidgets")
    return widgets is not None and isinstance(flowgraph, widgets.QWidget)


def would_abort(flowgraph: Any) -> bool:
    """Whether this is one of Qt's callbacks, from which PyQt takes an exception as fatal."""
    if not is_window(flowgraph):
        return False
    return bool(sys.modules["PyQt5.QtCore"].QThread.currentThread().loopLevel())


def show(flowgraph: Any, message: str) -> None:
    """Shows the message over the window, and then closes both. Any thread may call it."""
    if not is_window(flowgraph):
        return
    core, widgets = sys.modules["PyQt5.QtCore"], sys.modules["PyQt5.QtWidgets"]

    class Messenger(core.QObject):  # type: ignore[name-defined, misc]
        def customEvent(self, _event: Any) -> None:
            box = widgets.QMessageBox(flowgraph)
            box.setIcon(widgets.QMessageBox.Critical)
            box.setWindowTitle("The flowgraph has failed")
            box.setTextFormat(core.Qt.PlainText)
            box.setText(f"{message}\n\nThe window closes in {_SHOWN_SECONDS} seconds.")
            box.finished.connect(lambda _button: flowgraph.close())
            core.QTimer.singleShot(1000 * _SHOWN_SECONDS, box.accept)
            box.show()

    # Widgets may only be touched in their own thread, which delivers this event.
    messenger = flowgraph._gpudsp_messenger = Messenger()
    messenger.moveToThread(flowgraph.thread())
    core.QCoreApplication.postEvent(messenger, core.QEvent(core.QEvent.User))
