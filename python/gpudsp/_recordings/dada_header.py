"""A DADA file's header: lines of a key, its value, and perhaps a comment."""

import codecs
import re
from collections import defaultdict
from collections.abc import Collection

from .._units import NUMBER, Unit
from .recording import BadRecording, stated_number

_MAX_BYTES = 1 << 20
_LINE = re.compile(r"^[ \t]*(\w+)(?:[ \t]*[=:]|[ \t])([^#\r\n]*)", re.MULTILINE)
_PLACEHOLDER = "unset"  # in PSRDADA's templates


class Header:
    """A key that is absent gives None. One whose value cannot be read is an error."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            start = file.read(_MAX_BYTES).partition(b"\0")[0]
        # A full header has no NUL after it, and then samples could pass for lines.
        if size := re.search(rb"HDR_SIZE\s+(\d{4,9})\s", start):
            start = start[: int(size[1])]
        self._values: dict[str, list[str]] = defaultdict(list)
        text = start.removeprefix(codecs.BOM_UTF8).decode(errors="replace").replace("\r", "\n")
        for key, value in _LINE.findall(text):
            if value.strip() not in ("", _PLACEHOLDER):
                self._values[key.upper()].append(value.strip())

    def text(self, key: str) -> str | None:
        if key not in self._values:
            return None
        first, *others = self._values[key]
        if differing := [each for each in others if each != first]:
            raise BadRecording(f"{key} is both {first:.40} and {differing[0]:.40}")
        return first

    def refusal(self, key: str, wanted: str) -> BadRecording:
        return BadRecording(f"{key} is {self.text(key)!s:.40}; it must be {wanted}")

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        if (text := self.text(key)) and text.upper() not in choices:
            raise self.refusal(key, " or ".join(choices))
        return text and text.upper()

    def real(self, key: str, unit: Unit = NUMBER) -> float | None:
        text = self.text(key)
        return None if text is None else stated_number(key, text, unit)

    def whole(self, key: str, lowest: int, highest: int, default: int | None = None) -> int:
        """Without a `default`, the key must be there."""
        if (value := self.real(key)) is None:
            if default is None:
                raise BadRecording(f"its DADA header lacks {key}")
            return default
        if not (value.is_integer() and lowest <= value <= highest):
            raise self.refusal(key, f"a whole number from {lowest} to {highest}")
        return int(value)
