"""Qt and pyqtgraph, which only the waterfall's widget needs."""

import importlib
from typing import Any

try:
    QtCore: Any = importlib.import_module("PyQt5.QtCore")  # first, so that pyqtgraph chooses it
    QtWidgets: Any = importlib.import_module("PyQt5.QtWidgets")
    pg: Any = importlib.import_module("pyqtgraph")
except ImportError as error:
    raise ImportError(f"waterfall_sink needs PyQt5 and pyqtgraph to draw: {error}") from None
if pg.Qt.QT_LIB != "PyQt5":
    raise ImportError(
        f"waterfall_sink draws with PyQt5, as GNU Radio does, but pyqtgraph has chosen "
        f"{pg.Qt.QT_LIB}; import PyQt5 before pyqtgraph"
    )
