"""All our Python loads. .ci/oldest-python runs this with the oldest Python and NumPy."""

import ast
import functools
import importlib
import importlib.util
import pkgutil
import re
from pathlib import Path

import numpy as np
from gnuradio import gpudsp

ROOT = Path(__file__).parents[2]


def test_every_module_loads():
    names = [each.name for each in pkgutil.walk_packages(gpudsp.__path__, "gnuradio.gpudsp.")]
    assert len(names) > 100
    left_out = "__main__", "._vkfft"
    if not all(map(importlib.util.find_spec, ["PyQt5", "pyqtgraph"])):
        left_out += "_waterfall.qt", "_waterfall.menu", "_waterfall.view"
    for name in names:
        if not name.endswith(left_out):
            importlib.import_module(name)


def test_numpy_has_every_name_that_is_used():
    used = {
        ast.unparse(node)
        for folder in ("python", "examples")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute)
    }
    used.remove("np.from_dlpack")  # whose caller says that it needs NumPy 1.23
    names = [each.split(".")[1:] for each in used if re.fullmatch(r"np(\.\w+)+", each)]
    assert len(names) > 100
    for parts in names:
        functools.reduce(getattr, parts, np)
