"""NumPy's .npy files."""

import math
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


def may_be_iq(found: Recording) -> bool:
    return found.channels == 2 and found.format.startswith("r")


def open_npy_as_iq(path: str) -> Recording:
    found = open_npy(path)
    if may_be_iq(found):
        found.format, found.channels = "c" + found.format[1:], 1
    elif found.format.startswith("r"):
        raise BadRecording(f"I and Q need two columns, and it has {found.channels}")
    return found
