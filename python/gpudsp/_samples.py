"""Sample types, named as in SigMF, and their NumPy forms."""

import re
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
if TYPE_CHECKING:
    DType = np.dtype[Any]
else:
    DType = np.dtype  # which takes no subscript in NumPy 1.21

npy_format: Any = np.lib.format  # NumPy gives it no types

_NAME = re.compile(r"[cr](f32|f64|[iu](8|16|32))")


def is_sample_type(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def numpy_form(name: str) -> tuple[DType, tuple[int, ...]]:
    """The dtype and shape of one sample: NumPy has no complex integers, so those are pairs."""
    if not is_sample_type(name):
        raise ValueError(f'dtype is "{name}"; it must be a sample type, such as cf32 or ci16')
    kind, size = name[1], int(name[2:]) // 8
    if name.startswith("cf"):
        return np.dtype(f"c{2 * size}"), ()
    return np.dtype(f"{kind}{size}"), (2,) if name[0] == "c" else ()


def sample_bytes(name: str) -> int:
    return int(name[2:]) // 8 * (2 if name[0] == "c" else 1)


def name_of(dtype: DType) -> str:
    """Not a sample type's name if the dtype has none."""
    if dtype.kind == "c":
        return f"cf{4 * dtype.itemsize}"
    return f"r{dtype.kind}{8 * dtype.itemsize}"
