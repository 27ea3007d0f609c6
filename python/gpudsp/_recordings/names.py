"""The format, rate and centre frequency that recorders put in a file's name, or beside it."""

import os
import re
from typing import NamedTuple

from .._units import number, with_prefix
from .recording import Recording, warn


class Hints(NamedTuple):
    source: str = ""
    format: str | None = None
    rate: float | None = None
    center: float | None = None


_NUMBER = r"\d{1,12}(?:\.\d+)?(?:e\+\d\d|[kM])?"
_RATE, _CENTER = f"(?P<rate>{_NUMBER})", f"(?P<center>{_NUMBER})"
_SATDUMP_FORMATS = {".f32": "cf32", ".s32": "ci32", ".s16": "ci16", ".s8": "ci8", ".u8": "cu8"}
# A recorder, its names, and the extensions to which it gives a meaning of its own.
_RECORDERS: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("gqrx", rf"\d{{8}}_\d{{6}}_{_CENTER}_{_RATE}_fc\.\w+$", {".raw": "cf32"}),
    ("rtl_433", rf"_{_CENTER}(?<=M)_{_RATE}(?<=k)\.\w+$", {}),
    ("SatDump", rf"_{_RATE}SPS_{_CENTER}Hz\.\w+$", _SATDUMP_FORMATS),
    ("osmocom", rf"-f{_CENTER}-s{_RATE}-t\d{{14}}\.\w+$", {}),
    ("SDR++", rf"baseband_{_CENTER}Hz_\d\d-\d\d-\d\d_", {}),
    ("SDR#", rf"_\d{{8}}_\d{{6}}Z?_{_CENTER}Hz_IQ", {}),
    ("KiwiSDR", r"^\d{8}T\d{6}Z_(?P<center>\d{4,12})_.*\.(?i:wav)$", {}),
)
_PORTAPACK_FORMATS = {".c16": "ci16", ".c8": "ci8"}


def _hints(source: str, format: str | None, rate: str | None, center: str | None) -> Hints:
    return Hints(source, format, number(rate or 0) or None, number(center) if center else None)


def _portapack_hints(stem: str, format: str) -> Hints:
    for notes in filter(os.path.isfile, (stem + ".TXT", stem + ".txt")):
        with open(notes, encoding="latin-1") as file:
            fields = dict(re.findall(r"^(\w+)=(\d{1,12})\s*$", file.read(4096), re.MULTILINE))
        source = f"its name and {os.path.basename(notes)}, as PortaPack writes them"
        return _hints(source, format, fields.get("sample_rate"), fields.get("center_frequency"))
    return Hints("its name, as PortaPack writes it", format)


def hints_of(path: str) -> Hints:
    stem, extension = os.path.splitext(path)
    if format := _PORTAPACK_FORMATS.get(extension.lower()):
        return _portapack_hints(stem, format)
    for recorder, pattern, formats in _RECORDERS:
        if parts := re.search(pattern, os.path.basename(path)):
            source, format = f"its name, as {recorder} writes it", formats.get(extension.lower())
            return _hints(source, format, parts.groupdict().get("rate"), parts["center"])
    return Hints()


def complete(found: Recording, path: str, is_format_given: bool) -> None:
    """Fills in what neither the caller nor the file has said, and says so."""
    hints, taken = hints_of(path), []
    if not is_format_given and hints.format == found.format:
        taken.append(f"the format {found.format}")
    if found.rate is None and hints.rate:
        found.rate = hints.rate
        taken.append(f"the rate {with_prefix(hints.rate, 'S/s', 12)}")
    # Real samples under such a name are audio, and no longer at that frequency.
    if not found.tunings and hints.center is not None and found.format.startswith("c"):
        found.tunings = [(0, hints.center)]
        taken.append(f"the centre {with_prefix(hints.center, 'Hz', 12)}")
    if taken:
        warn(f"{path}: taking {' and '.join(taken)} from {hints.source}")
