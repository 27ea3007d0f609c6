"""DADA files: a header of keys and values, and then a telescope's samples."""

import contextlib
import math
import os
import re
from datetime import datetime, timezone
from fractions import Fraction

import numpy as np

from .._units import MEGAHERTZ, MICROSECONDS
from .dada_header import Header
from .recording import MAX_CHANNELS, BadRecording, Recording, warn

_COMPONENTS = {8: "i8", 16: "i16", 32: "f32", -32: "f32"}
# By INSTRUMENT: how many samples of one channel lie together.
_HEAP_SAMPLES = {"MKBF": 256, "UWB": 2048, "KPSR": 128}
_IN_ORDER_OF_TIME = ("ASTERIX", "EDD", "DSPSR")
_WITH_ORDERS_OF_THEIR_OWN = ("MKBFRO", "MEERKAT", "CASPSR", "MOPSR", "SKA1", "BPSR", "APSR")
_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)[-T ](\d\d):(\d\d):(\d\d)(?:[.,](\d{1,30}))?Z?")


def _instrument(header: Header) -> str:
    """In capitals. The header does not say how one that we do not know arranges its samples."""
    name = header.text("INSTRUMENT") or ""
    refusal = f"INSTRUMENT is {name:.40}, whose order of samples is not known"
    if name.upper() in _WITH_ORDERS_OF_THEIR_OWN:
        raise BadRecording(refusal)
    if name.upper() not in ("", *_HEAP_SAMPLES, *_IN_ORDER_OF_TIME) and not header.text("ORDER"):
        raise BadRecording(
            f"{refusal}; if it writes signed samples one time after another, and no blocks of "
            "them, add ORDER TFP or ORDER TPF to the header"
        )
    return name.upper()


def _format(header: Header, instrument: str) -> str:
    if (bits := header.whole("NBIT", -64, 64)) not in _COMPONENTS:
        raise header.refusal("NBIT", "8, 16 or 32")
    component = _COMPONENTS[bits]
    if instrument != "UWB":
        header.choice("ENCODING", ["TWOSCOMPLEMENT"])
    elif bits != 16:
        raise header.refusal("NBIT", "16 for INSTRUMENT UWB")
    elif header.choice("ENCODING", ["OFFSETBINARY", "TWOSCOMPLEMENT"]) != "TWOSCOMPLEMENT":
        component = "u16"
    return ("c" if header.whole("NDIM", 1, 2) == 2 else "r") + component


def _rate(header: Header) -> float | None:
    if (microseconds := header.real("TSAMP", MICROSECONDS)) is None:
        return None
    if not 1e-9 <= microseconds <= 1e12:
        raise header.refusal("TSAMP", "the microseconds between samples")
    return 1e6 / microseconds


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
    axes = "".join(axis for axis in order or "TFP" if sizes.get(axis, 2) > 1)
    if "T" in axes[1:] or not set(axes) <= set(sizes):
        raise BadRecording(f"ORDER is {order:.40}; only the orders TFP and TPF are read")
    if bands > 1 and polarisations > 1 and axes != "TPF" and order != "TFP":
        warn(
            f"{found.path} does not give its ORDER; taking each frequency's polarisations to adjoin"
        )
    return [k % bands if axes == "TPF" else k // polarisations for k in range(found.channels)]


def _tune(found: Recording, header: Header, bands: list[int]) -> None:
    """FREQ is the middle of all the bands, and BW their width, below 0 for a lower sideband."""
    is_real, count = found.format.startswith("r"), max(bands) + 1
    width = (header.real("BW", MEGAHERTZ) or 0) * 1e6 / count
    width = width or (found.rate or 0) / (2 if is_real else 1)
    found._conjugate = width < 0 and not is_real
    if (middle := header.real("FREQ", MEGAHERTZ)) is None:
        return
    # Zero frequency is at the edge of a band of real samples.
    found.tunings = [(0, middle * 1e6 - width * (count - (0 if is_real else 1)) / 2)]
    if not math.isfinite(found.tunings[0][1]):
        raise header.refusal("BW" if math.isinf(width) else "FREQ", "a frequency in MHz")
    found._channel_offsets = [band * width for band in bands] if count > 1 else []
    if is_real:
        found._sideband = int(np.sign(width))
    elif header.real("DSB") == 0:
        warn(
            f"{found.path} has complex samples and DSB 0, so its frequencies may be half a band out"
        )


def _utc_start(header: Header) -> Fraction | None:
    """In seconds since 1970."""
    if (text := header.text("UTC_START")) is None:
        return None
    with contextlib.suppress(ValueError):
        if parts := _DATE.fullmatch(text):
            year, month, day, hour, minute, second = map(int, parts.groups()[:6])
            whole = datetime(year, month, day, hour, minute, second, tzinfo=timezone.utc)
            if year >= 1970:
                return int(whole.timestamp()) + Fraction(f"0.{parts[7] or 0}")
    raise header.refusal("UTC_START", "a time such as 2024-03-05-10:15:00")


def _set_time(found: Recording, header: Header) -> None:
    """UTC_START is the observation's, of which OBS_OFFSET bytes came before this file."""
    start = _utc_start(header)
    samples = Fraction(header.whole("OBS_OFFSET", 0, 2**62, 0) * found._heap_samples, found._unit)
    if start is None or (samples and not found.rate):
        return
    start += Fraction(header.whole("PICOSECONDS", 0, 10**12, 0), 10**12)
    seconds, fraction = divmod(start + samples / Fraction(found.rate or 1), 1)
    if seconds >= 2**37:
        raise header.refusal("OBS_OFFSET", "the bytes since UTC_START")
    found._times[0] = seconds, float(fraction)


def open_dada(path: str) -> Recording:
    header = Header(path)
    start, instrument = header.whole("HDR_SIZE", 0, 2**31), _instrument(header)
    polarisations = header.whole("NPOL", 1, MAX_CHANNELS)
    bands = header.whole("NCHAN", 1, MAX_CHANNELS, default=1)
    if polarisations * bands > MAX_CHANNELS:
        raise BadRecording(f"NPOL times NCHAN is {polarisations * bands}, over {MAX_CHANNELS}")
    if instrument in ("UWB", "KPSR") and polarisations > 1 and bands > 1:
        raise BadRecording(f"INSTRUMENT is {instrument}, whose NPOL or NCHAN must be 1")
    found = Recording(
        path,
        _format(header, instrument),
        polarisations * bands,
        _rate(header),
        _big_endian=header.choice("ENDIAN", ["LITTLE", "BIG"]) == "BIG",
        _extents=[(start, os.path.getsize(path) - start)],
        _heap_samples=_HEAP_SAMPLES.get(instrument, 1),
    )
    if header.real("NBIT") == 32 and start < os.path.getsize(path) and _holds_integers(found):
        found.format = found.format.replace("f32", "i32")
        warn(f"{path} does not hold likely floats, so its 32-bit samples are read as integers")
    order = "TPF" if instrument in _HEAP_SAMPLES else (header.text("ORDER") or "").upper()
    _tune(found, header, _bands(found, order or None, polarisations, bands))
    _set_time(found, header)
    return found
