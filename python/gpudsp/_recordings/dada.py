"""DADA files: a header of keys and values, and then a telescope's samples."""

import os
import re

import numpy as np

from .recording import MAX_CHANNELS, BadRecording, Recording, warn

_COMPONENTS = {8: "i8", 16: "i16", 32: "f32", -32: "f32"}
_MEERKAT_HEAP = 256
_INSTRUMENTS_WITH_OTHER_ORDERS = ("MKBFRo", "MeerKAT", "CASPSR")
_NUMBER = r"[-+]?\d{1,15}\.?\d*(?:[eE][-+]?\d{1,2})?"


def _header(path: str) -> tuple[dict[str, str], dict[str, float]]:
    """Every value as text, and those that are numbers."""
    with open(path, "rb") as file:
        text = file.read(16384).partition(b"\0")[0].decode("latin-1")
    lines = re.findall(r"^(\w+)[ \t]+([^\s#]+)", text, re.MULTILINE)
    return dict(lines), {key: float(value) for key, value in lines if re.fullmatch(_NUMBER, value)}


def _require_readable(words: dict[str, str], numbers: dict[str, float]) -> None:
    if missing := [key for key in ("HDR_SIZE", "NBIT", "NDIM", "NPOL") if key not in numbers]:
        raise BadRecording(f"its DADA header lacks {', '.join(missing)}")
    for key, is_good, wanted in (
        ("HDR_SIZE", 0 <= numbers["HDR_SIZE"] < 2**31, "a length in bytes"),
        ("NBIT", numbers["NBIT"] in _COMPONENTS, "8, 16 or 32"),
        ("NDIM", numbers["NDIM"] in (1, 2), "1 or 2"),
        ("NPOL", 1 <= numbers["NPOL"] <= MAX_CHANNELS, f"from 1 to {MAX_CHANNELS}"),
        ("NCHAN", 1 <= numbers.get("NCHAN", 1) <= MAX_CHANNELS, f"from 1 to {MAX_CHANNELS}"),
        ("ENCODING", words.get("ENCODING") != "OFFSETBINARY", "TWOSCOMPLEMENT"),
    ):
        if not is_good:
            raise BadRecording(f"{key} is {words[key]:.40}; it must be {wanted}")
    if (instrument := words.get("INSTRUMENT")) in _INSTRUMENTS_WITH_OTHER_ORDERS:
        raise BadRecording(f"INSTRUMENT is {instrument}, whose order of samples is not read")


def _holds_integers(found: Recording) -> bool:
    """No key tells 32-bit integers from floats, but as floats most integers are absurd."""
    dtype = ">f4" if found._big_endian else "<f4"
    values = np.fromfile(found.path, dtype, 4096, offset=found._extents[0][0])
    with np.errstate(invalid="ignore"):
        sizes = np.abs(values[values != 0])
        return bool(np.count_nonzero((sizes > 1e-20) & (sizes < 1e20)) < 0.75 * len(sizes))


def _bands(found: Recording, order: str | None, polarisations: int, bands: int) -> list[int]:
    """Which of the NCHAN bands each channel is in."""
    sizes = {"T": 2, "F": bands, "P": polarisations}
    axes = "".join(axis for axis in order or "TFP" if sizes.get(axis, 1) > 1)
    if "T" in axes[1:]:
        raise BadRecording(f"ORDER is {order:.40}; only samples in order of time are read")
    if bands > 1 and polarisations > 1 and axes != "TPF" and order != "TFP":
        warn(
            f"{found.path} does not give its ORDER; taking each frequency's polarisations to adjoin"
        )
    return [k % bands if axes == "TPF" else k // polarisations for k in range(found.channels)]


def _tune(found: Recording, numbers: dict[str, float], bands: list[int]) -> None:
    """FREQ is the middle of all the bands, and BW their width, below 0 for a lower sideband."""
    is_real, count = found.format.startswith("r"), max(bands) + 1
    width = numbers.get("BW", 0) * 1e6 / count or (found.rate or 0) / (2 if is_real else 1)
    found._conjugate = width < 0 and not is_real
    if "FREQ" not in numbers:
        return
    # Zero frequency is at the edge of a band of real samples.
    found.tunings = [(0, numbers["FREQ"] * 1e6 - width * (count - (0 if is_real else 1)) / 2)]
    found._channel_offsets = [band * width for band in bands] if count > 1 else []
    if is_real:
        found._sideband = int(np.sign(width))
    elif numbers.get("DSB") == 0:
        warn(
            f"{found.path} has complex samples and DSB 0, so its frequencies may be half a band out"
        )


def open_dada(path: str) -> Recording:
    words, numbers = _header(path)
    _require_readable(words, numbers)
    polarisations, bands = int(numbers["NPOL"]), int(numbers.get("NCHAN", 1))
    if polarisations * bands > MAX_CHANNELS:
        raise BadRecording(f"NPOL times NCHAN is {polarisations * bands}, over {MAX_CHANNELS}")
    start = int(numbers["HDR_SIZE"])
    found = Recording(
        path,
        ("c" if numbers["NDIM"] == 2 else "r") + _COMPONENTS[int(numbers["NBIT"])],
        polarisations * bands,
        1e6 / numbers["TSAMP"] if numbers.get("TSAMP") else None,
        _big_endian=words.get("ENDIAN") == "BIG",
        _extents=[(start, os.path.getsize(path) - start)],
    )
    if numbers["NBIT"] == 32 and start < os.path.getsize(path) and _holds_integers(found):
        found.format = found.format.replace("f32", "i32")
        warn(f"{path} does not hold likely floats, so its 32-bit samples are read as integers")
    order = words.get("ORDER")
    if words.get("INSTRUMENT") == "MKBF":
        found._heap_samples, order = _MEERKAT_HEAP, "TPF"
    _tune(found, numbers, _bands(found, order, polarisations, bands))
    return found
