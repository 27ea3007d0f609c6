"""The format, rate and centre frequency that recorders put in a file's name, or beside it."""

import os
import re
from typing import NamedTuple

from .._units import HERTZ, RATE, number, with_prefix
from .recording import Recording, stated_number, warn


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
    ("URH", r"-(?P<center>\d+(_\d+)?[KMG]?)Hz-(?P<rate>\d+(_\d+)?[KMG]?)Sps\b", {}),
    ("KiwiSDR", r"^\d{8}T\d{6}Z_(?P<center>\d{4,12})_.*\.(?i:wav)$", {}),
)
_PORTAPACK_FORMATS = {".c16": "ci16", ".c8": "ci8"}
# What browsers and file managers add to the name of a second copy.
_COPY = re.compile(r"( ?\((\d+|(another )?copy)\)|( -)? copy( \d+)?)+$", re.IGNORECASE)
_TYPED = re.compile(
    r"(?:^|[-_ @(])(?P<before>\d{1,4}_)?"
    r"(?P<all>(?P<digits>\d{1,12}(?:[.,]\d+)?) ?(?P<unit>[kmg]?(?:hz|sps)|[kmg]))(?=$|[-_ @)])",
    re.IGNORECASE,
)


def _hints(source: str, format: str | None, rate: str | None, center: str | None) -> Hints:
    try:
        return Hints(
            source,
            format,
            number((rate or "0").replace("_", "."), RATE) or None,
            number(center.replace("_", "."), HERTZ) if center else None,
        )
    except ValueError:  # such as 1,024M, which has two meanings
        return Hints(source, format)


def _portapack_hints(stem: str, format: str) -> Hints:
    for notes in filter(os.path.isfile, (stem + ".TXT", stem + ".txt")):
        with open(notes, encoding="utf-8-sig", errors="replace") as file:
            lines = (line.partition("=") for line in file.read(4096).splitlines())
        name = os.path.basename(notes)
        fields = {key.strip().lower(): value.strip() for key, _, value in lines}
        rate, center = (
            stated_number(f"{key} in {name}", fields[key], unit) if key in fields else None
            for key, unit in (("sample_rate", RATE), ("center_frequency", HERTZ))
        )
        return Hints(f"its name and {name}, as PortaPack writes them", format, rate or None, center)
    return Hints("its name, as PortaPack writes it", format)


def _typed_hints(stem: str) -> Hints:
    """Of a name that a person chose. A frequency without a rate could be a bandwidth."""
    found = list(_TYPED.finditer(stem))
    rates = [each for each in found if each["unit"].lower().endswith("sps")]
    centers = [each for each in found if each["unit"].lower().endswith("hz")]
    # As in rtl_433's names, a bare k is the rate and a bare M the centre, if they end the name.
    bare = found[-2:] if len(found) > 1 and found[-1].end() == len(stem) else []
    rates = rates or [each for each in bare if each["unit"].lower() == "k"]
    centers = centers or [each for each in bare if each["unit"] in "MG"]
    # In 433_92MHz, the underscore may stand for a point.
    if len(rates) != 1 or any(each["before"] and each["digits"].isdigit() for each in rates):
        return Hints()
    is_clear = len(centers) == 1 and not (centers[0]["before"] and centers[0]["digits"].isdigit())
    hints = _hints("its name", None, rates[0]["all"], centers[0]["all"] if is_clear else None)
    if rates[0]["unit"].lower() == "k" and (hints.center or 0) <= (hints.rate or 0):
        return Hints()  # 7100k_2M is as likely the other way round
    return hints


def hints_of(path: str) -> Hints:
    stem, extension = os.path.splitext(path)
    if format := _PORTAPACK_FORMATS.get(extension.lower()):
        return _portapack_hints(stem, format)
    stem = _COPY.sub("", os.path.basename(stem))
    for recorder, pattern, formats in _RECORDERS:
        if parts := re.search(pattern, stem + extension):
            source, format = f"its name, as {recorder} writes it", formats.get(extension.lower())
            return _hints(source, format, parts.groupdict().get("rate"), parts["center"])
    return _typed_hints(stem)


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
