"""The few things that an op needs of NumPy, CuPy and PyTorch arrays, behind one interface.

DLPack tells where an array lies. Unless it follows PyTorch's protocol, it is then seen as a NumPy
or a CuPy one.
"""

import contextlib
import functools
import importlib
import importlib.util
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .._samples import DType

Shape = tuple[int, ...]

_DLPACK_HOST, _DLPACK_CUDA = (1, 3), (2, 13)  # with pinned memory, and with managed memory


class NumpyKind:
    name = "NumPy"
    gpu: int | None = None

    def __init__(self) -> None:
        self.xp: Any = np

    def adopt(self, array: Any) -> Any:
        # NumPy 1 cannot take a read-only array by DLPack.
        only_dlpack = hasattr(array, "__dlpack__") and not hasattr(array, "__array__")
        if only_dlpack and not hasattr(np, "from_dlpack"):
            raise TypeError(f"a {type(array).__name__} needs NumPy 1.23, which reads DLPack")
        return np.from_dlpack(array) if only_dlpack else np.asarray(array)

    def is_foreign(self, array: Any) -> bool:
        return not isinstance(array, self.xp.ndarray)

    def on_host(self, array: Any) -> Any:
        return self.adopt(array)

    def dtype_of(self, array: Any) -> DType:
        return np.dtype(array.dtype)

    def packed(self, array: Any, dtype: DType) -> Any:
        """Contiguous, aligned and of `dtype`; a copy only if it has to be."""
        result = self.xp.ascontiguousarray(array, dtype)
        return result if self.is_packed(result) else result.copy()

    def is_packed(self, array: Any) -> bool:
        return bool(array.flags.c_contiguous) and self.is_aligned(array)

    def is_aligned(self, array: Any) -> bool:
        # Complex integers are read as pairs.
        dtype = self.dtype_of(array)
        return self.address(array) % (dtype.itemsize * (2 if dtype.kind in "iu" else 1)) == 0

    def empty(self, shape: Shape, dtype: DType) -> Any:
        return self.xp.empty(shape, dtype)

    def zeros(self, shape: Shape, dtype: DType) -> Any:
        return self.xp.zeros(shape, dtype)

    def joined(self, parts: list[Any]) -> Any:
        """Always a copy."""
        return self.xp.concatenate(parts)

    def address(self, array: Any) -> int:
        return int(array.ctypes.data)

    def in_order_with(self, stream: int) -> contextlib.AbstractContextManager[None]:
        """Orders work on `stream` between the caller's before and after."""
        return contextlib.nullcontext()

    def give_back(self, inputs: Sequence[Any]) -> None:
        """Ends a call. After it, the inputs' library may reuse their memory."""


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

    def on_host(self, array: Any) -> Any:
        return self.adopt(array).get()

    def empty(self, shape: Shape, dtype: DType) -> Any:
        with self.xp.cuda.Device(self.gpu):
            return self.xp.empty(shape, dtype)

    def zeros(self, shape: Shape, dtype: DType) -> Any:
        with self.xp.cuda.Device(self.gpu):
            return self.xp.zeros(shape, dtype)

    def address(self, array: Any) -> int:
        return int(array.data.ptr)

    @contextlib.contextmanager
    def in_order_with(self, stream: int) -> Iterator[None]:
        with self.xp.cuda.Device(self.gpu):
            callers, ours = self.xp.cuda.get_current_stream(), self._stream(stream)
            if callers.ptr != stream:
                ours.wait_event(callers.record())
            yield
            if callers.ptr != stream:
                callers.wait_event(ours.record())

    def give_back(self, inputs: Sequence[Any]) -> None:
        if any(map(self.is_foreign, inputs)):  # its library may reuse the memory on any stream
            with self.xp.cuda.Device(self.gpu):
                self.xp.cuda.get_current_stream().synchronize()


class TorchKind(NumpyKind):
    name = "PyTorch"

    def __init__(self, gpu: int | None) -> None:
        self.xp = importlib.import_module("torch")
        self.gpu = gpu
        self._place = "cpu" if gpu is None else f"cuda:{gpu}"

    def adopt(self, array: Any) -> Any:
        return array.detach()

    def is_foreign(self, array: Any) -> bool:
        return not isinstance(array, self.xp.Tensor)

    def on_host(self, array: Any) -> Any:
        return array.detach().cpu().resolve_conj().resolve_neg().numpy()

    def dtype_of(self, array: Any) -> DType:
        return np.dtype(str(array.dtype).removeprefix("torch."))

    def packed(self, array: Any, dtype: DType) -> Any:
        result = array.resolve_conj().resolve_neg().to(getattr(self.xp, dtype.name)).contiguous()
        return result if self.is_packed(result) else result.clone()

    def is_packed(self, array: Any) -> bool:
        lazy = array.is_conj() or array.is_neg()
        return array.is_contiguous() and not lazy and self.is_aligned(array)

    def empty(self, shape: Shape, dtype: DType) -> Any:
        return self.xp.empty(shape, dtype=getattr(self.xp, dtype.name), device=self._place)

    def zeros(self, shape: Shape, dtype: DType) -> Any:
        return self.empty(shape, dtype).zero_()

    def joined(self, parts: list[Any]) -> Any:
        return self.xp.cat(parts)

    def address(self, array: Any) -> int:
        return int(array.data_ptr())

    @contextlib.contextmanager
    def in_order_with(self, stream: int) -> Iterator[None]:
        callers = self.xp.cuda.current_stream(self.gpu)
        ours = self.xp.cuda.ExternalStream(stream, self.gpu)
        ours.wait_stream(callers)
        yield
        callers.wait_stream(ours)


@functools.cache
def _kind(gpu: int | None, is_tensor: bool) -> NumpyKind:
    if is_tensor:
        return TorchKind(gpu)
    if gpu is None:
        return NumpyKind()
    if not importlib.util.find_spec("cupy"):
        raise RuntimeError("an array on a GPU needs CuPy, unless it is PyTorch's; install it")
    return CupyKind(gpu)


def kind_of(array: Any) -> NumpyKind:
    """The same object for all arrays of one library in one place."""
    if not hasattr(array, "__dlpack_device__"):  # a list, or an array of NumPy 1.21
        return _kind(None, False)
    place, number = array.__dlpack_device__()
    is_tensor = hasattr(array, "__torch_function__")
    if place in _DLPACK_CUDA:
        return _kind(int(number), is_tensor)
    if place not in _DLPACK_HOST and (is_tensor or not hasattr(array, "__array__")):
        raise ValueError(
            f"the array is on DLPack's device type {int(place)}; "
            "it must be on the CPU or a CUDA GPU"
        )
    return _kind(None, is_tensor)
