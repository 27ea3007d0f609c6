"""Pictures, drawn without a display."""

import importlib
import os
from typing import Any

from .outputs import whole_file


def new_figure(path: str, width: float, height: float) -> Any:
    """Call before the work, so that a missing Matplotlib or a bad name shows at once."""
    try:
        figure = importlib.import_module("matplotlib.figure").Figure(
            (width, height), 110, layout="constrained"
        )
    except ImportError:
        raise ImportError("drawing needs Matplotlib; install python3-matplotlib") from None
    if _kind(path) not in figure.canvas.get_supported_filetypes():
        raise ValueError(f"cannot draw {path}: its name must end in .png, .svg or .pdf")
    return figure


def _kind(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower() or "png"


def set_title(figure: Any, text: str) -> None:
    # A file's name may hold dollar signs, or bytes that are no UTF-8.
    figure.suptitle(text.encode(errors="replace").decode(), parse_math=False)


def save(figure: Any, path: str) -> None:
    with whole_file(path) as file:
        figure.savefig(file, format=_kind(path))
    print(f"wrote {path}")
