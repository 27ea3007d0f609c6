"""Notes the arguments of GNU Radio's convolutional coders, whose objects do not tell them."""

import copy
import copyreg
import functools
import importlib
import weakref
from types import ModuleType
from typing import Any

from . import _native
from ._patching import Method, when_imported, wrap

_CODE = ("frame_size", "k", "rate", "polys", "start_state")
_PARAMETERS = {
    "encoder": (*_CODE, "mode", "padded"),
    "decoder": (*_CODE, "end_state", "mode", "padded"),
}
_STREAMING = 0
_DEFAULTS: dict[str, Any] = {"start_state": 0, "end_state": -1, "mode": _STREAMING, "padded": False}

_arguments: "weakref.WeakKeyDictionary[Any, dict[str, Any]]" = weakref.WeakKeyDictionary()


def _make(role: str, original: Method, *arguments: Any, **keywords: Any) -> Any:
    coder = original(*arguments, **keywords)
    given = _DEFAULTS | dict(zip(_PARAMETERS[role], arguments, strict=False)) | keywords
    polys = [int(each) for each in given.pop("polys")]
    if role == "decoder" and int(given["mode"]) == _STREAMING:
        coder = _native.watched_decoder(coder, polys)
    _arguments[coder] = {name: int(value) for name, value in given.items()} | {"polys": polys}
    return coder


def code_of(role: str, coder: Any) -> dict[str, Any]:
    """The fields of a convolutional_code, for the block named `role`."""
    if type(coder).__name__ != f"generic_{role}" or coder not in _arguments:
        raise TypeError(
            f"{role}: my_{role} must come from fec.cc_{role}.make(), called after gpudsp's import"
        )
    # set_frame_size() may have changed it.
    frame_size = coder.get_input_size() if role == "encoder" else coder.get_output_size()
    return _arguments[coder] | {"frame_size": frame_size, "tag_key": coder.alias()}


def _remade(role: str, arguments: dict[str, Any]) -> Any:
    fec = importlib.import_module("gnuradio.fec")
    mode = type(fec.CC_STREAMING)(arguments["mode"])
    return getattr(fec, f"cc_{role}").make(**arguments | {"mode": mode})


def _reduced(role: str, coder: Any) -> tuple[Method, tuple[Any, ...]]:
    """For pickle, so that an op which holds the coder can go to another process."""
    code = code_of(role, coder)
    return _remade, (role, {name: code[name] for name in _PARAMETERS[role]})


def unshared(value: Any) -> Any:
    """A copy of a convolutional coder, with its state and alias. Anything else stays itself."""
    role = type(value).__name__.removeprefix("generic_")
    if role not in _PARAMETERS or value not in _arguments:
        return value
    _native.copy_coder(role, value, other := copy.copy(value))
    return other


def _watch(fec: ModuleType) -> None:
    for role in _PARAMETERS:
        wrap(getattr(fec, f"cc_{role}"), "make", functools.partial(_make, role))
        wrap(fec, f"cc_{role}_make", functools.partial(_make, role))
        copyreg.pickle(getattr(fec, f"generic_{role}"), functools.partial(_reduced, role))


def install() -> None:
    when_imported("gnuradio.fec", _watch)
