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
    def __init__(self, name: str, patch: Callable[[ModuleType], None]) -> None:
        self._name, self._patch = name, patch

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self._name else None
        if spec and spec.loader:
            wrap(spec.loader, "exec_module", self._execute)
        return spec

    def _execute(self, execute: Method, module: ModuleType) -> None:
        execute(module)
        if self._name == module.__name__:  # once, even if the program reloads it
            self._name = ""
            self._patch(module)


def when_imported(name: str, patch: Callable[[ModuleType], None]) -> None:
    """At once if it has been. A program should not wait for modules that it does not use."""
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        sys.meta_path.insert(0, _ImportWatcher(name, patch))
