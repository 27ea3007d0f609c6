"""Flags' values as people type them: with units, in lists, and more than once."""

import argparse
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .. import _units


@dataclass(frozen=True, eq=False)
class Quantity:
    """A flag's `type`."""

    unit: _units.Unit

    def __call__(self, text: str) -> float:
        try:
            return _units.number(text, self.unit)
        except ValueError as error:  # argparse would drop its words
            raise argparse.ArgumentTypeError(str(error)) from None


@dataclass(frozen=True, eq=False)
class Whole(Quantity):
    is_positive: bool

    def __call__(self, text: str) -> int:
        is_in_thousands = re.fullmatch(
            r"-?[1-9]\d{0,2},\d{3}", text
        )  # its other meaning is no count
        value = super().__call__(text.replace(",", "") if is_in_thousands else text)
        if not (abs(value) < 2**62 and value.is_integer() and (value > 0 or not self.is_positive)):
            bound = " above 0" if self.is_positive else ""
            raise argparse.ArgumentTypeError(f"{text} is not a whole number{bound}")
        return int(value)


count, integer = Whole(_units.COUNT, True), Whole(_units.COUNT, False)
number = Quantity(_units.NUMBER)
hertz, rate = Quantity(_units.HERTZ), Quantity(_units.RATE)
seconds, microseconds = Quantity(_units.SECONDS), Quantity(_units.MICROSECONDS)
kilometres, nanometres = Quantity(_units.KILOMETRES), Quantity(_units.NANOMETRES)
decibels, dbfs, dbm = Quantity(_units.DECIBELS), Quantity(_units.DBFS), Quantity(_units.DBM)

_NEGATIVE = re.compile(r"-[.,]?\d")


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-" and not _NEGATIVE.match(word)


def _with_units_joined(words: list[str], unit: _units.Unit) -> list[str]:
    """The shell parts 2.4 MHz into two words. A file named like a unit stays a file."""
    joined: list[str] = []
    for word in words:
        follows_number = bool(joined) and joined[-1][-1:].isdigit()
        if (
            follows_number
            and _units.is_suffix(word.rstrip(",;"), unit)
            and not os.path.isfile(word)
        ):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


class Parser(argparse.ArgumentParser):
    """Gives each quantity one word, before argparse reads them."""

    def __init__(self, **options: Any) -> None:
        # Abbreviations would break whenever a flag is added.
        super().__init__(allow_abbrev=False, **options)
        self._negative_number_matcher = _NEGATIVE  # else -300k and -1e3 are taken for flags

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        words = sys.argv[1:] if args is None else args
        return super().parse_known_args(list(self._tidied(words)), namespace)

    def _tidied(self, words: Sequence[str]) -> Iterator[str]:
        end = words.index("--") if "--" in words else len(words)
        starts = [0, *(k for k in range(1, end) if _is_flag(words[k])), end]
        given = set()
        for first, last in zip(starts, starts[1:], strict=False):
            group = list(words[first:last])
            flag, has_value, value = group[0].partition("=") if group else ("", "", "")
            action = self._option_string_actions.get(flag)
            if action in given and isinstance(action, argparse._StoreAction):
                print(f"gpudsp: warning: {flag} is repeated; the last counts", file=sys.stderr)
            given.add(action)
            if not action or not isinstance(action.type, Quantity):
                yield from group
            elif not has_value:
                yield from (flag, *self._values(action, action.type, group[1:]))
            elif action.nargs == "+":
                yield from (f"{flag}={each}" for each in self._values(action, action.type, [value]))
                yield from group[1:]
            else:
                yield from (flag, *self._values(action, action.type, [value, *group[1:]]))
        yield from words[end:]

    def _values(self, action: argparse.Action, kind: Quantity, words: list[str]) -> list[str]:
        """`words` are all up to the next flag, so they may end in the command's files."""
        words = _with_units_joined(words, kind.unit)
        values: list[str] = []
        wanted = 0 if action.nargs is None else action.nargs
        while words and (isinstance(wanted, str) or len(values) < wanted):
            try:
                values += _units.listed(words.pop(0), isinstance(kind, Whole))
            except ValueError as error:
                self.error(str(argparse.ArgumentError(action, str(error))))
        return values + words
