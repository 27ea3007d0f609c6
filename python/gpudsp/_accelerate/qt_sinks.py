"""GNU Radio's Qt sinks, which use their widgets as they are destroyed.

A window that is dropped frees the widgets first. Stock usually survives that, because nothing has
used their memory yet. When our blocks go in between, it may have been used.
"""

import ctypes
import sys
from collections.abc import Iterable
from typing import Any

_kept: set[int] = set()


def keep_for_good(blocks: Iterable[Any]) -> None:
    """Those that are stock's Qt sinks are never destroyed, not even at the program's end."""
    qtgui = sys.modules.get("gnuradio.qtgui")
    for block in blocks:
        if hasattr(qtgui, block.name()) and block.unique_id() not in _kept:
            _kept.add(block.unique_id())
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(block))
