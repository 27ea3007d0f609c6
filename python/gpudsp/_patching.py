"""Wrapping the methods of GNU Radio's classes."""

import functools
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

Method = Callable[..., Any]


def wrap(owner: Any, name: str, wrapper: Method) -> None:
    """From now on `wrapper` is called instead, with the original method as its first argument."""
    method = getattr(owner, name)

    @functools.wraps(method)
    def wrapped(*arguments: Any, **keywords: Any) -> Any:
        return wrapper(method, *arguments, **keywords)

    setattr(owner, name, wrapped)


class _ImportWatcher:
    def __init__(self) -> None:
        self.patches: dict[str, list[Callable[[ModuleType], None]]] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self.patches else None
        if spec and spec.loader:
            wrap(spec.loader, "exec_module", self._execute)
        return spec

    def _execute(self, execute: Method, module: ModuleType) -> None:
        execute(module)
        for patch in self.patches.pop(module.__name__, ()):  # once, even if the program reloads it
            patch(module)


_watcher = _ImportWatcher()


def when_imported(name: str, patch: Callable[[ModuleType], None]) -> None:
    """At once if it has been. A program should not wait for modules that it does not use."""
    if name in sys.modules:
        patch(sys.modules[name])
        return
    _watcher.patches.setdefault(name, []).append(patch)
    if _watcher not in sys.meta_path:
        sys.meta_path.insert(0, _watcher)
