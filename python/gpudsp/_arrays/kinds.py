"""The few things that an op needs of NumPy, CuPy and PyTorch arrays, behind one interface.

Any other array that speaks DLPack is seen as a NumPy or a CuPy one.
"""

import contextlib
import functools
import importlib
import importlib.util
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

Shape = tuple[int, ...]

_DLPACK_HOST, _DLPACK_CUDA = (1, 3), (2, 13)  # with pinned memory, and with managed memory


def _libraries_of(array: Any) -> set[str]:
    return {base.__module__.partition(".")[0] for base in type(array).__mro__}


def is_foreign(array: Any) -> bool:
    """Whether it speaks DLPack, and is of none of the three libraries."""
    return hasattr(array, "__dlpack__") and not _libraries_of(array) & {"numpy", "cupy", "torch"}


class NumpyKind:
    name = "NumPy"
    gpu: int | None = None

    def __init__(self) -> None:
        self.xp: Any = np

    def adopt(self, array: Any) -> Any:
        only_dlpack = not hasattr(array, "__array__") and is_foreign(array)
        return np.from_dlpack(array) if only_dlpack else np.asarray(array)

    def dtype_of(self, array: Any) -> np.dtype[Any]:
        return np.dtype(array.dtype)

    def packed(self, array: Any, dtype: np.dtype[Any]) -> Any:
        """Contiguous, aligned and of `dtype`; a copy only if it has to be."""
        result = self.xp.ascontiguousarray(array, dtype)
        return result if self.is_packed(result) else result.copy()

    def is_packed(self, array: Any) -> bool:
        return bool(array.flags.c_contiguous) and self.is_aligned(array)

    def is_aligned(self, array: Any) -> bool:
        # Complex integers are read as pairs.
        dtype = self.dtype_of(array)
        return self.address(array) % (dtype.itemsize * (2 if dtype.kind in "iu" else 1)) == 0

    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Any:
        return self.xp.empty(shape, dtype)

    def joined(self, parts: list[Any]) -> Any:
        """Always a copy."""
        return self.xp.concatenate(parts)

    def address(self, array: Any) -> int:
        return int(array.ctypes.data)

    def in_order_with(
        self, stream: int, inputs: Sequence[Any]
    ) -> contextlib.AbstractContextManager[None]:
        """Orders work on `stream`, which reads `inputs`, between the caller's before and after."""
        return contextlib.nullcontext()


def cupy_stream(handle: int, gpu: int) -> Any:
    with warnings.catch_warnings():
        # Its successor is missing from CuPy 13.
        warnings.simplefilter("ignore", DeprecationWarning)
        return importlib.import_module("cupy").cuda.ExternalStream(handle, gpu)


class CupyKind(NumpyKind):
    name = "CuPy"

    def __init__(self, gpu: int) -> None:
        self.xp = importlib.import_module("cupy")
        self.gpu = gpu
        self._stream = functools.lru_cache(256)(functools.partial(cupy_stream, gpu=gpu))

    def adopt(self, array: Any) -> Any:
        if isinstance(array, self.xp.ndarray):
            return array
        with self.xp.cuda.Device(self.gpu):
            return self.xp.from_dlpack(array)

    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Any:
        with self.xp.cuda.Device(self.gpu):
            return self.xp.empty(shape, dtype)

    def address(self, array: Any) -> int:
        return int(array.data.ptr)

    @contextlib.contextmanager
    def in_order_with(self, stream: int, inputs: Sequence[Any]) -> Iterator[None]:
        with self.xp.cuda.Device(self.gpu):
            callers, ours = self.xp.cuda.get_current_stream(), self._stream(stream)
            if callers.ptr != stream:
                ours.wait_event(callers.record())
            yield
            if callers.ptr != stream:
                callers.wait_event(ours.record())
            if any(map(is_foreign, inputs)):  # its library may reuse the memory on any stream
                ours.synchronize()


class TorchKind(NumpyKind):
    name = "PyTorch"

    def __init__(self, gpu: int | None) -> None:
        self.xp = importlib.import_module("torch")
        self.gpu = gpu
        self._place = "cpu" if gpu is None else f"cuda:{gpu}"

    def adopt(self, array: Any) -> Any:
        return array.detach()

    def dtype_of(self, array: Any) -> np.dtype[Any]:
        return np.dtype(str(array.dtype).removeprefix("torch."))

    def packed(self, array: Any, dtype: np.dtype[Any]) -> Any:
        result = array.resolve_conj().resolve_neg().to(getattr(self.xp, dtype.name)).contiguous()
        return result if self.is_packed(result) else result.clone()

    def is_packed(self, array: Any) -> bool:
        lazy = array.is_conj() or array.is_neg()
        return array.is_contiguous() and not lazy and self.is_aligned(array)

    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Any:
        return self.xp.empty(shape, dtype=getattr(self.xp, dtype.name), device=self._place)

    def joined(self, parts: list[Any]) -> Any:
        return self.xp.cat(parts)

    def address(self, array: Any) -> int:
        return int(array.data_ptr())

    @contextlib.contextmanager
    def in_order_with(self, stream: int, inputs: Sequence[Any]) -> Iterator[None]:
        callers = self.xp.cuda.current_stream(self.gpu)
        ours = self.xp.cuda.ExternalStream(stream, self.gpu)
        ours.wait_stream(callers)
        yield
        callers.wait_stream(ours)


@functools.cache
def _kind(library: str, gpu: Any) -> NumpyKind:
    return {"numpy": lambda _: NumpyKind(), "cupy": CupyKind, "torch": TorchKind}[library](gpu)


def _foreign_kind(array: Any) -> NumpyKind:
    place, number = array.__dlpack_device__()
    if place in _DLPACK_CUDA:
        if not importlib.util.find_spec("cupy"):
            raise RuntimeError(f"a {type(array).__name__} on a GPU needs CuPy; install it")
        return _kind("cupy", int(number))
    if place not in _DLPACK_HOST and not hasattr(array, "__array__"):
        raise ValueError(
            f"the array is on DLPack's device type {int(place)}; "
            "it must be on the CPU or a CUDA GPU"
        )
    return _kind("numpy", None)


def kind_of(array: Any) -> NumpyKind:
    """The same object for all arrays of one library in one place."""
    libraries = _libraries_of(array)
    if "cupy" in libraries:
        return _kind("cupy", array.device.id)
    if "torch" not in libraries:
        return _foreign_kind(array) if is_foreign(array) else _kind("numpy", None)
    if array.device.type not in ("cpu", "cuda"):
        raise ValueError(f"the tensor is on {array.device}; it must be on the CPU or a CUDA GPU")
    return _kind("torch", array.device.index if array.is_cuda else None)
