"""What is declared of each twin. tools/generator/model.py describes the fields."""

import importlib
from typing import Any

from .facts import DotProducts, Example, Twin
from .table import TWINS

__all__ = ["TWINS", "DotProducts", "Example", "Twin", "stock_module"]


def stock_module(name: str) -> Any:
    return importlib.import_module(f"gnuradio.{TWINS[name].module}")
