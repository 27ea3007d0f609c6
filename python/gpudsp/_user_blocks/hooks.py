"""What a Python block's C++ half calls, and the arrays and streams that the block then sees."""

import abc
import contextlib
import ctypes
import operator
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any

from .._arrays.kinds import cupy_stream
from .._samples import DType


def count_from(method: str, result: Any) -> int:
    if not hasattr(result, "__index__"):
        raise TypeError(f"{method}() returned {result!r}; it must return a number of items")
    return operator.index(result)


class History:
    """The last `items` that were consumed on each input."""

    def __init__(self) -> None:
        self.items = 0
        self.clear()

    def clear(self) -> None:
        self._past: list[Any] = []
        self._joined: list[Any] = []
        self._items_joined = 0

    def before(self, xp: Any, inputs: list[Any]) -> list[Any]:
        """The inputs, each behind its past."""
        items = self._items_joined = self.items
        self._joined = []
        if not items:
            return inputs
        for past, now in zip(self._past or [x[:0] for x in inputs], inputs, strict=True):
            missing = items - len(past)
            zeros = [xp.zeros((missing, *now.shape[1:]), now.dtype)] if missing > 0 else []
            self._joined.append(xp.concatenate([*zeros, past[-items:], now]))
        return list(self._joined)

    def advance(self, taken: list[int]) -> None:
        pairs = zip(self._joined, taken, strict=False)
        self._past = [x[first : first + self._items_joined].copy() for x, first in pairs]
        self._joined = []


class Hooks(abc.ABC):
    """All but start() is called from the block's own thread."""

    drains = False
    output_multiple = 1
    gpu: int | None = None

    def __init__(self, block: Any) -> None:
        self.block: Any = weakref.proxy(block)
        self.history = History()
        self._thread: int | None = None
        self._stream: Any = contextlib.nullcontext()
        self._torch_may_need_stream = False

    @abc.abstractmethod
    def set_output_multiple(self, multiple: int) -> None: ...

    def start(self) -> None:
        if self.gpu is not None:
            self._stream = cupy_stream(self.block.gateway._op().stream, self.gpu)
            self._torch_may_need_stream = True
        self.history.clear()
        with self._calling():
            self.block.start()

    def stop(self) -> None:
        with self._calling():
            self.block.stop()

    def set_handler(self, port: Any, handler: Callable[[Any], object]) -> None:
        # The garbage collector cannot see C++ hold the hooks, so the block holds what may hold it.
        self.block.__dict__.setdefault("msg_handlers", {})[str(port)] = handler

    def handle(self, port: Any, message: Any) -> None:
        with self.at_work():
            self.block.msg_handlers[str(port)](message)

    def is_calling(self) -> bool:
        """Whether this thread is inside one of the block's methods."""
        return self._thread == threading.get_ident()

    @contextlib.contextmanager
    def _calling(self) -> Iterator[None]:
        self._thread = threading.get_ident()
        try:
            with self._stream:
                yield
        finally:
            self._thread = None

    @contextlib.contextmanager
    def at_work(self) -> Iterator[None]:
        self._share_stream_with_torch()
        with self._calling():
            yield
        self._share_stream_with_torch()  # the call may have imported it

    def _share_stream_with_torch(self) -> None:
        torch = sys.modules.get("torch") if self._torch_may_need_stream else None
        if torch is None or getattr(torch.__spec__, "_initializing", False):
            return
        # The thread is the block's own, so this holds until the run ends.
        self._torch_may_need_stream = False
        if torch.cuda.is_available():
            ours = torch.cuda.ExternalStream(self._stream.ptr, self.gpu)
            ours.wait_stream(torch.cuda.current_stream(self.gpu))
            torch.cuda.set_stream(ours)

    def input_items(self, addresses: list[int], items: list[int]) -> list[Any]:
        ports = zip(addresses, self.block.in_sig(), items, strict=True)
        views = [self._view(*port, writable=False) for port in ports]
        return self.history.before(self.block.xp, views)

    def output_items(self, addresses: list[int], items: int) -> list[Any]:
        ports = zip(addresses, self.block.out_sig(), strict=True)
        return [self._view(address, item, items, writable=True) for address, item in ports]

    def _view(self, address: int, item: DType, items: int, writable: bool) -> Any:
        xp, shape, size = self.block.xp, (items, *item.shape), items * item.itemsize
        if not items:
            return xp.empty(shape, item.base)
        if self.gpu is not None:
            memory = xp.cuda.MemoryPointer(xp.cuda.UnownedMemory(address, size, None, self.gpu), 0)
            return xp.ndarray(shape, item.base, memory)
        view = xp.ndarray(shape, item.base, (ctypes.c_char * size).from_address(address))
        view.flags.writeable = writable
        return view
