"""A pytest plug-in that loads gnuradio.gpudsp from its source, with dummies for compiled code."""

import importlib.machinery
import sys
import types
from pathlib import Path

_ABSENT = "gnuradio", "pmt", "PyQt5", "pyqtgraph"
_EXTENSIONS = "gnuradio.gpudsp._native", "gnuradio.gpudsp._peers"


class _Dummy(type):
    """A class that has every attribute, so it can be subclassed, called and patched."""

    def __getattr__(cls, name):
        return _dummy(name)


def _dummy(name):
    if name.startswith("__"):
        raise AttributeError(name)
    if name == "QT_LIB":  # pyqtgraph's, which the waterfall checks
        return "PyQt5"
    return _Dummy(name, (), {"__init__": lambda *_, **__: None})


class _Finder:
    def find_spec(self, name, _path, _target=None):
        is_ours = name.startswith("gnuradio.gpudsp") and name not in _EXTENSIONS
        if name.partition(".")[0] in _ABSENT and not is_ours:
            return importlib.machinery.ModuleSpec(name, self, is_package=True)
        return None

    def create_module(self, _spec):
        return None

    def exec_module(self, module):
        module.__getattr__ = _dummy


sys.modules["gnuradio"] = types.ModuleType("gnuradio")
sys.modules["gnuradio"].__path__ = [str(Path(__file__).parents[1] / "python")]
sys.meta_path.insert(0, _Finder())
