"""Calls gpudsp.accelerate() once the program has imported GNU Radio by itself.

`gpudsp run` puts this folder on PYTHONPATH, so Python imports this file as it starts, in the
program and in its children. It imports nothing new, and leaves no trace in sys.path or os.environ.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType


def _names_in(folders: "list[str]") -> "set[str]":
    entries = (each for folder in folders if os.path.isdir(folder) for each in os.listdir(folder))
    return {each.removesuffix(".py") for each in entries}


class _Hook:
    def __init__(self, options: str, gnuradio_folder: str) -> None:
        flags, _, self._device = options.partition(";")
        self._flags = dict.fromkeys(filter(None, flags.split(",")), True)
        self._gnuradio_folder = gnuradio_folder
        self._system_path = list(sys.path)  # the program's own folder comes later
        self._imports_under_way = 0

    def find_spec(
        self, name: str, path: "Sequence[str] | None", target: "ModuleType | None" = None
    ) -> "ModuleSpec | None":
        if name.rpartition(".")[0] != "gnuradio":
            return None
        folders = sys.modules["gnuradio"].__path__
        if self._gnuradio_folder not in folders:  # gpudsp may lie in a prefix of its own
            folders.append(self._gnuradio_folder)
        others = (each for each in sys.meta_path if each is not self and hasattr(each, "find_spec"))
        spec = next(filter(None, (each.find_spec(name, folders, target) for each in others)), None)
        if spec and spec.loader and spec.origin and spec.origin.endswith(".py"):
            execute = spec.loader.exec_module
            vars(spec.loader)["exec_module"] = lambda module: self._watch(execute, module)
        return spec

    def _watch(self, execute: "Callable[[ModuleType], None]", module: "ModuleType") -> None:
        """GNU Radio's packages import each other, and must be whole before they are patched."""
        self._imports_under_way += 1
        try:
            execute(module)
        finally:
            self._imports_under_way -= 1
        if not self._imports_under_way and "gnuradio.gr" in sys.modules and self in sys.meta_path:
            sys.meta_path.remove(self)
            setattr(sys.modules["gnuradio"], module.__name__.rpartition(".")[2], module)
            self._accelerate()

    def _accelerate(self) -> None:
        """The program may have a wave.py of its own. It keeps that, and gpudsp gets Python's."""
        own_folders = [each or "." for each in sys.path if each not in self._system_path]
        shadowed = _names_in(own_folders) & sys.stdlib_module_names

        def take_shadowed() -> "dict[str, ModuleType]":
            names = [each for each in sys.modules if each.partition(".")[0] in shadowed]
            return {each: sys.modules.pop(each) for each in names}

        path, programs = sys.path, take_shadowed()
        sys.path = self._system_path + path
        try:
            from gnuradio import gpudsp

            gpudsp.accelerate(**self._flags, device=self._device or None)
        except ImportError as error:  # as in a child that is another Python
            print(f"gpudsp: this process runs as it is: {error}", file=sys.stderr)
        finally:
            sys.path = path
            take_shadowed()
            sys.modules.update(programs)


def _install() -> None:
    folder = os.path.dirname(__file__)
    sys.path[:] = [each for each in sys.path if each != folder]
    inherited = {name: os.environ.pop(name, "") for name in ("GPUDSP_RUN", "PYTHONPATH")}
    if others := [each for each in inherited["PYTHONPATH"].split(os.pathsep) if each != folder]:
        os.environ["PYTHONPATH"] = os.pathsep.join(others)
    for name, value in inherited.items():
        os.putenv(name, value)  # children get it, though os.environ does not show it
    sys.meta_path.insert(0, _Hook(inherited["GPUDSP_RUN"], os.path.normpath(f"{folder}/../../..")))


if __name__ == "sitecustomize":
    if hasattr(sys, "stdlib_module_names"):  # a child may be a Python too old for gpudsp
        _install()
    else:
        sys.path.remove(os.path.dirname(__file__))
    # This file has hidden the system's. If there is none, Python ignores the ImportError.
    del sys.modules[__name__]
    __import__(__name__)
