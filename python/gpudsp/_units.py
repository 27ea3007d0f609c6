"""Numbers as people type and read them."""

import contextlib
import math
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import NamedTuple, TypeVar, cast

import numpy as np

from ._samples import Array

Power = TypeVar("Power", float, Array)

_PREFIXES = {"k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12}


class Unit(NamedTuple):
    factors: Mapping[str, float]
    """By each suffix that a number may have, in lower case. A bare number has the factor 1."""
    examples: str


def _prefixed(*names: str) -> dict[str, float]:
    """In these units m is mega, since nobody types millihertz."""
    return {
        prefix.lower() + name: factor
        for name in ("", *names)
        for prefix, factor in {"": 1.0, **_PREFIXES}.items()
    }


def _per(factors: Mapping[str, float], name: str) -> dict[str, float]:
    """The factors where a bare number is in the unit `name`."""
    one = Decimal(str(factors[name]))
    return {key: float(Decimal(str(each)) / one) for key, each in factors.items()} | {"": 1}


_TIMES = {"ns": 1e-9, "us": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1, "sec": 1, "min": 60, "h": 3600}
_LENGTHS = {"nm": 1e-9, "um": 1e-6, "μm": 1e-6, "m": 1, "km": 1e3}

NUMBER = Unit({"": 1}, "0.25 or 2.5e-1")
COUNT = Unit(_prefixed(), "65536, 1e6 or 4k")
HERTZ = Unit(_prefixed("hz"), "2.4M, 2.4 MHz, 2.4e6 or 2400000")
MEGAHERTZ = Unit(_per(HERTZ.factors, "mhz"), "1382.5 or 1.3825 GHz")
RATE = Unit(_prefixed("hz", "s", "s/s", "sa/s", "sps"), "2.4M, 2.4 MS/s, 2.4e6 or 2400000")
SECONDS = Unit(_per(_TIMES, "s"), "0.25, 250 ms or 2 min")
MICROSECONDS = Unit(_per(_TIMES, "us"), "50 or 50 us")
KILOMETRES = Unit(_per(_LENGTHS, "km"), "80, 80 km or 500 m")
NANOMETRES = Unit(_per(_LENGTHS, "nm"), "1550 or 1.55 um")
DECIBELS = Unit({"": 1, "db": 1}, "12 or 12 dB")
DBFS = Unit({"": 1, "db": 1, "dbfs": 1}, "-40 or -40 dBFS")
DBM = Unit({"": 1, "dbm": 1}, "-3 or -3 dBm")

_QUANTITY = re.compile(r"([-+]?[\d.,][\d.,_' ]*?)(e[-+]?\d{1,4})? ?([^\d.,_' ][^\d]*)?")
_IN_THOUSANDS = r"[-+]?[1-9]\d{0,2}([,._' ])\d{3}(?:\1\d{3})*"


def _plain(text: str) -> str:
    """Word processors and web pages have their own minus signs, spaces and micro signs."""
    return " ".join(re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).lower().split())


def _with_point(digits: str, typed: object) -> str:
    """The digits without a decimal comma, or marks between their thousands."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", digits):
        raise ValueError(
            f"{typed!r} has two meanings; write {digits.replace(',', '.')} or "
            f"{digits.replace(',', '')}"
        )
    grouped = re.fullmatch(rf"{_IN_THOUSANDS}((?!\1)[.,]\d*)?", digits)
    if grouped and not re.fullmatch(r"[-+]?\d+\.\d+", digits):
        digits = digits.replace(grouped[1], "")
    return digits.replace(",", ".")


def number(value: str | float, unit: Unit) -> float:
    """Takes 2.4M, 2,4 MHz, 2.4e6 and 2400000 alike."""
    parts = _QUANTITY.fullmatch(_plain(str(value)))
    if parts and (factor := unit.factors.get((parts[3] or "").replace(" ", ""))):
        digits = _with_point(parts[1], value) + (parts[2] or "")
        with contextlib.suppress(InvalidOperation):
            # In decimal, so that 100.3M is the same float as 100.3e6.
            if math.isfinite(result := float(Decimal(digits) * Decimal(str(factor)))):
                return result
    raise ValueError(f"{value!r:.40} is no number; write it as {unit.examples}")


def is_suffix(word: str, unit: Unit) -> bool:
    return bool(word) and _plain(word) in unit.factors


def _parted_at_commas(word: str) -> list[str]:
    """For a word whose commas all stand between digits."""
    pair = re.fullmatch(r"[-+]?(\d+),(\d+)([^\d,.][^,.]*)?", word)
    is_grouped = re.fullmatch(rf"{_IN_THOUSANDS}(\.\d*)?([^\d,.][^,.]*)?", word) and "," in word
    if (pair and (pair[3] or pair[1] == "0")) or (is_grouped and re.search(r",0\d", word)):
        return [word]
    if is_grouped or (pair and min(len(pair[1]), len(pair[2])) <= 3):
        raise ValueError(
            f"{word!r} may be one number or several; use a decimal point, and put spaces between "
            "numbers"
        )
    return word.split(",")


def listed(text: str, are_whole: bool) -> list[str]:
    """The quantities in a list such as 100.3M,99.75M. A decimal comma stays in its number."""
    words = re.split(r";|,(?!0\d)" if are_whole else r";|(?<!\d),|,(?!\d)", text)
    return [each.strip() for word in words for each in _parted_at_commas(word) if each.strip()]


def likely(value: float, low: float, high: float) -> str:
    """A question to end a refusal with, if a prefix would bring `value` from `low` to `high`."""
    fitting = (letter for letter, factor in _PREFIXES.items() if low <= value * factor <= high)
    return next((f"; did you mean {value:.12g}{letter}?" for letter in fitting), "")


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
