"""Lets GNU Radio's constellations be pickled, so that an op which holds one can travel.

They do not tell all their arguments, so the calls that make and change each one are noted.
"""

import copy
import functools
import weakref
from types import ModuleType
from typing import Any

from ._patching import Method, when_imported, wrap

_SETTERS = "set_pre_diff_code", "gen_soft_dec_lut", "set_soft_dec_lut", "set_npwr", "normalize"

Calls = dict[str, tuple[tuple[Any, ...], dict[str, Any]]]
"""The last arguments of each method, in the order of those calls."""

_calls: "weakref.WeakKeyDictionary[Any, Calls]" = weakref.WeakKeyDictionary()


def _noted(name: str, original: Method, self: Any, *arguments: Any, **keywords: Any) -> Any:
    result = original(self, *arguments, **keywords)
    calls = _calls.setdefault(self, {})
    calls.pop(name, None)
    calls[name] = (
        tuple(map(copy.copy, arguments)),
        {key: copy.copy(value) for key, value in keywords.items()},
    )
    return result


def _remade(kind: type, calls: Calls) -> Any:
    (arguments, keywords), *_ = calls.values()
    made = kind(*arguments, **keywords)
    for name, (arguments, keywords) in list(calls.items())[1:]:
        getattr(made, name)(*arguments, **keywords)
    return made


def _reduced(self: Any) -> tuple[Any, ...]:
    if "__init__" not in _calls.get(self, {}):
        raise TypeError("a constellation can be pickled only if it is made after gpudsp's import")
    return _remade, (type(self), _calls[self])


def _watch(digital: ModuleType) -> None:
    base = digital.constellation
    base.__reduce__ = _reduced
    for name in _SETTERS:
        if hasattr(base, name):  # older versions lack some
            wrap(base, name, functools.partial(_noted, name))
    for kind in vars(digital).values():
        if isinstance(kind, type) and issubclass(kind, base):
            wrap(kind, "__init__", functools.partial(_noted, "__init__"))


def install() -> None:
    when_imported("gnuradio.digital", _watch)
