"""From what a user of NumPy and SciPy writes, to a block's arguments."""

import difflib
import functools
import importlib
import inspect
import numbers
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .._samples import is_sample_type, name_of
from .kinds import kind_of

SampleType = DTypeLike
"""A name such as "cf32", or a NumPy dtype."""
Window = ArrayLike | str | tuple[Any, ...]
"""Weights, or a window as scipy.signal.get_window() names it."""
WindowType = int | str
"""One of GNU Radio's window.WIN_ constants, or its name in SciPy."""

# In the order of GNU Radio's constants.
_WINDOW_TYPES = [
    "hamming",
    "hann",
    "blackman",
    "boxcar",
    "kaiser",
    "blackmanharris",
    "bartlett",
    "flattop",
]
_MOST_VALUES_SHOWN = 6


def naming_wrong_keywords(method: Callable[..., Any]) -> Callable[..., Any]:
    """Before Python 3.13, the error for a mistyped keyword suggests nothing."""

    @functools.wraps(method)
    def checked(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        if wrong := [name for name in keywords if name not in method.__annotations__]:
            names = list(inspect.signature(method).parameters)[1:]
            nearest = difflib.get_close_matches(wrong[0], names, 1, 0.5)
            advice = f"did you mean {nearest[0]}?" if nearest else f"it takes ({', '.join(names)})"
            called = method.__qualname__.removesuffix(".__init__")
            raise TypeError(f"{called} has no argument {wrong[0]}; {advice}")
        return method(self, *arguments, **keywords)

    return checked


def _as_integers(value: Any) -> Any:
    """A float that is not whole stays, for the block to refuse."""
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1):
        return [_as_integers(each) for each in value]
    return int(value) if isinstance(value, float | np.floating) and value % 1 == 0 else value


def _sample_type(value: Any) -> Any:
    if value is None or (isinstance(value, str) and is_sample_type(value)):
        return value
    try:
        return name_of(np.dtype(value))
    except TypeError:  # the block's error lists what it takes
        return value


def _weights(window: Any, settings: Mapping[str, Any]) -> Any:
    if not isinstance(window[0] if isinstance(window, tuple) and window else window, str):
        return window
    size, taps = settings["fft_size"], settings.get("taps", 1)
    if not (isinstance(size, numbers.Integral) and 0 < size * taps <= 1 << 27):
        return None  # the block's error names the size
    weights = importlib.import_module("scipy.signal").get_window(window, size * taps)
    # A filter bank's window is the named one times a sinc that is one bin wide.
    return weights if taps == 1 else weights * np.sinc(np.arange(size * taps) / size - taps / 2)


def _window_type(window: Any) -> Any:
    if not isinstance(window, str):
        return window
    if window not in _WINDOW_TYPES:
        raise ValueError(f'window is "{window}"; it must be one of {", ".join(_WINDOW_TYPES)}')
    return _WINDOW_TYPES.index(window)


def converted(
    method: Callable[..., Any], given: Mapping[str, Any], settings: Mapping[str, Any]
) -> dict[str, Any]:
    """As the annotations of `method` ask. `settings` has the arguments that made the op."""
    annotations = {name: method.__annotations__[name].split(" | ") for name in given}
    arguments = dict(given)
    for name, value in given.items():
        if hasattr(value, "__dlpack__"):
            value = arguments[name] = kind_of(value).on_host(value)
        if "int" in annotations[name]:
            arguments[name] = _as_integers(value)
        elif "SampleType" in annotations[name]:
            arguments[name] = _sample_type(value)
        elif "WindowType" in annotations[name]:
            arguments[name] = _window_type(value)
    for name in given:
        if "Window" in annotations[name]:
            arguments[name] = _weights(arguments[name], {**settings, **arguments})
    return arguments


def snapshot(value: Any) -> Any:
    """A copy that the caller's later changes do not reach."""
    if isinstance(value, list | tuple):
        return [each if isinstance(each, float | int) else snapshot(each) for each in value]
    return np.array(value) if hasattr(value, "__array__") and not np.isscalar(value) else value


def shown(value: Any) -> str:
    if isinstance(value, list | np.ndarray) and np.size(value) > _MOST_VALUES_SHOWN:
        return f"<{' x '.join(map(str, np.shape(value)))} values>"
    return repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)
