"""Numbers as people type and read them."""

import math
from typing import TypeVar, cast

import numpy as np

from ._samples import Array

Power = TypeVar("Power", float, Array)

_PREFIXES = {"k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12}


def number(value: str | float) -> float:
    """Takes 2.4M, 2.4e6 and 2400000 alike, with or without a trailing Hz."""
    text = str(value).strip().removesuffix("Hz").strip()
    factor = _PREFIXES.get(text[-1:], 1.0)
    try:
        result = float(text if factor == 1 else f"{text[:-1].strip()}e{math.log10(factor):.0f}")
    except ValueError:
        result = math.nan
    if not math.isfinite(result):
        raise ValueError(f"{value!r} is no number; write it as 2.4M, 2.4e6 or 2400000")
    return result


def prefix_for(value: float) -> tuple[float, str]:
    """The power of a thousand in which to show `value`, and its letter."""
    for letter in "TGMk":
        if abs(value) >= _PREFIXES[letter]:
            return _PREFIXES[letter], letter
    return 1.0, ""


def with_prefix(value: float, unit: str, digits: int = 4) -> str:
    factor, letter = prefix_for(value)
    return f"{value / factor:.{digits}g} {letter}{unit}"


def decibels(power: Power) -> Power:
    """Silence reads -300 dB."""
    return cast(Power, 10 * np.log10(np.maximum(power, 1e-30)))
