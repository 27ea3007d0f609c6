"""Files that are one header and then samples: .npy and DADA."""

import math
import os
import re
import tokenize

from .._samples import is_sample_type, name_of, npy_format
from .recording import BadRecording, Recording


def open_npy(path: str) -> Recording:
    with open(path, "rb") as file:
        try:
            is_first_version = npy_format.read_magic(file) == (1, 0)
            if is_first_version:
                shape, by_column, dtype = npy_format.read_array_header_1_0(file)
            else:
                shape, by_column, dtype = npy_format.read_array_header_2_0(file)
        except (ValueError, TypeError, SyntaxError, tokenize.TokenError) as error:
            raise BadRecording(f"it is no NumPy file ({error})") from None
        extent = file.tell(), math.prod(shape) * dtype.itemsize
    if not is_sample_type(name_of(dtype)):
        raise BadRecording(f"it holds {dtype}, which is no sample type")
    channels = shape[1] if len(shape) == 2 else 1
    if len(shape) not in (1, 2) or (channels > 1 and (by_column or channels > shape[0])):
        raise BadRecording(
            f"its shape is {shape}; it must be (samples,) or (samples, channels), in C order"
        )
    return Recording(
        path, name_of(dtype), channels, _big_endian=dtype.byteorder == ">", _extents=[extent]
    )


def open_dada(path: str) -> Recording:
    with open(path, "rb") as file:
        text = file.read(16384).partition(b"\0")[0].decode("latin-1")
    lines = re.findall(
        r"^(\w+)[ \t]+([-+]?\d{1,15}\.?\d*(?:[eE][-+]?\d{1,2})?)(?!\S)", text, re.MULTILINE
    )
    header = {key: float(value) for key, value in lines}
    if missing := [key for key in ("HDR_SIZE", "NBIT", "NDIM", "NPOL") if key not in header]:
        raise BadRecording(f"its DADA header lacks {', '.join(missing)}")
    name = f"{'c' if header['NDIM'] == 2 else 'r'}i{header['NBIT']:.0f}"
    if not is_sample_type(name) or header["HDR_SIZE"] < 0:
        raise BadRecording(
            f"NBIT is {header['NBIT']:.0f}; it must be 8, 16 or 32, after a valid HDR_SIZE"
        )
    start = int(header["HDR_SIZE"])
    return Recording(
        path,
        name,
        int(header["NPOL"] * header.get("NCHAN", 1)),
        1e6 / header["TSAMP"] if header.get("TSAMP") else None,
        [(0, header["FREQ"] * 1e6)] if "FREQ" in header else [],
        _extents=[(start, os.path.getsize(path) - start)],
    )
