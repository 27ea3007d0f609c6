"""Base classes for blocks whose `work` is Python, on CuPy or NumPy arrays."""

import contextlib
import ctypes
import importlib
import importlib.util
import math
import operator
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gnuradio import gr

from . import _native
from ._array_kinds import cupy_stream

Signature = Sequence[Any] | None

# A flowgraph holds only a block's C++ half; this holds the Python half for as long.
_connected: dict[int, "_UserBlock"] = {}


def connected_ids() -> set[int]:
    return {block.gateway.unique_id() for block in list(_connected.values())}


def _device_for(name: str, device: str | None) -> str:
    chosen = _native.open_device(device).name
    if not chosen.startswith("cuda") or importlib.util.find_spec("cupy"):
        return chosen
    if (device or os.environ.get("GPUDSP_DEVICE") or "auto") != "auto":
        raise RuntimeError(f"{name}: a Python block needs CuPy to run on {chosen}; install it")
    warnings.warn(f"{name} runs on the CPU, because CuPy is not installed", stacklevel=4)
    return "cpu"


class _Hooks:
    """What the C++ half calls, from the block's own thread."""

    def __init__(self, block: "_UserBlock", gpu: int | None, frame_out: int) -> None:
        self._block: Any = weakref.proxy(block)
        self._gpu, self.frame_out = gpu, frame_out
        self.thread: int | None = None
        self._stream: Any = contextlib.nullcontext()
        self._torch_may_need_stream = False

    def start(self) -> None:
        if self._gpu is not None:
            self._stream = cupy_stream(self._block.gateway._op().stream, self._gpu)
            self._torch_may_need_stream = True
        self._call(self._block.start)

    def stop(self) -> None:
        self._call(self._block.stop)

    def _call(self, method: Callable[[], Any]) -> Any:
        self.thread = threading.get_ident()
        try:
            with self._stream:
                return method()
        finally:
            self.thread = None

    def work(self, inputs: list[int], outputs: list[int], taken: int, room: int) -> int:
        block = self._block
        if self._torch_may_need_stream:
            self._share_stream_with_torch()
        result = self._call(
            lambda: block.work(
                self._views(inputs, block.in_sig(), taken, writable=False),
                self._views(outputs, block.out_sig(), room, writable=True),
            )
        )
        if not hasattr(result, "__index__"):
            raise TypeError(f"work() returned {result!r}; it must return a number of items")
        produced = operator.index(result)
        if produced != -1 and not (0 <= produced <= room and produced % self.frame_out == 0):
            raise ValueError(
                f"work() returned {produced}; it must return -1 to end, "
                f"or a multiple of {self.frame_out} from 0 to {room}"
            )
        return produced

    def _share_stream_with_torch(self) -> None:
        # The thread is the block's own, so this holds until the run ends.
        if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
            torch.cuda.set_stream(torch.cuda.ExternalStream(self._stream.ptr, self._gpu))
            self._torch_may_need_stream = False

    def _views(
        self, addresses: list[int], types: list[np.dtype[Any]], items: int, writable: bool
    ) -> list[Any]:
        views = []
        for address, item in zip(addresses, types, strict=True):
            shape, size = (items, *item.shape), items * item.itemsize
            if self._gpu is None:
                memory: Any = (ctypes.c_char * size).from_address(address)
                view: Any = np.ndarray(shape, item.base, memory)
                view.flags.writeable = writable
            else:
                cuda = self._block.xp.cuda
                memory = cuda.MemoryPointer(cuda.UnownedMemory(address, size, None, self._gpu), 0)
                view = self._block.xp.ndarray(shape, item.base, memory)
            views.append(view)
        return views


# Companion's Embedded Python Block takes only subclasses of gateway_block.
class _UserBlock(gr.gateway.gateway_block):  # type: ignore[misc]
    gateway: _native.UserBlock

    def __init__(
        self,
        name: str,
        in_sig: Signature,
        out_sig: Signature,
        rate: tuple[int, int],
        device: str | None,
    ) -> None:
        for key, block in list(_connected.items()):
            if not block.gateway._in_use():
                _connected.pop(key, None)
        device = _device_for(name, device)
        gpu = int(device.partition(":")[2]) if device.startswith("cuda") else None
        self.xp: Any = np if gpu is None else importlib.import_module("cupy")
        self.__types = [[np.dtype(item) for item in sig or ()] for sig in (in_sig, out_sig)]
        inputs, outputs = ([item.itemsize for item in side] for side in self.__types)
        self.__frame, self.__hooks = rate, _Hooks(self, gpu, rate[1])
        self.gateway = _native.UserBlock(name, inputs, outputs, *rate, self.__hooks, device)
        self.logger = gr.logger(name)

    def __getattr__(self, name: str) -> Any:
        if "gateway" not in self.__dict__:
            raise AttributeError(f"{type(self).__name__} has not called its base's __init__")
        return getattr(self.gateway, name)

    def in_sig(self) -> list[np.dtype[Any]]:
        return self.__types[0]

    def out_sig(self) -> list[np.dtype[Any]]:
        return self.__types[1]

    def to_basic_block(self) -> Any:
        _connected[id(self)] = self
        return self.gateway.to_basic_block()

    def set_output_multiple(self, multiple: int) -> None:
        """Call it before the block is connected."""
        if multiple < 1 or self.gateway._in_use():
            raise ValueError(
                f"the output multiple is {multiple}; set one above 0, before connecting"
            )
        frame_in, frame_out = self.__frame
        whole = math.lcm(frame_out, multiple)
        self.gateway.set_frame(whole // frame_out * frame_in, whole)
        self.__hooks.frame_out = whole

    def output_multiple(self) -> int:
        return self.__hooks.frame_out

    def get_tags_in_window(self, port: int, begin: int, end: int) -> Any:
        first = self.nitems_read(port)
        return self.get_tags_in_range(port, first + begin, first + end)

    def reset(self) -> None:
        """Begins a new stream, and calls start()."""
        if self.__hooks.thread == threading.get_ident():
            raise RuntimeError(
                "reset() would wait for the work(), start() or stop() that called it"
            )
        self.gateway.reset()

    def consume(self, *_: int) -> None:
        raise NotImplementedError("a gpudsp Python block consumes by what its work() returns")

    consume_each = produce = consume

    def set_msg_handler(self, port: Any, handler: Any) -> None:
        raise NotImplementedError("a gpudsp Python block cannot take messages; call a setter")

    def set_history(self, history: int) -> None:
        raise NotImplementedError("a gpudsp Python block keeps its own history, in an attribute")

    def work(self, input_items: list[Any], output_items: list[Any]) -> int:
        """Fills the outputs, and returns how many items it wrote, or -1 to end.

        A sink returns how many it read. The arrays are valid during this call only.
        """
        raise NotImplementedError(f"{type(self).__name__} has no work()")


class sync_block(_UserBlock):
    """As gr.sync_block, but `work` gets arrays on the block's device, of the library `self.xp`.

    That is CuPy on a GPU, with the block's stream current, and NumPy on the CPU. A source has no
    `in_sig`, and a sink no `out_sig`.
    """

    def __init__(
        self, name: str, in_sig: Signature, out_sig: Signature, *, device: str | None = None
    ) -> None:
        super().__init__(name, in_sig, out_sig, (1, 1), device)


class decim_block(_UserBlock):
    """A sync_block that gives one item for every `decim`."""

    def __init__(
        self,
        name: str,
        in_sig: Signature,
        out_sig: Signature,
        decim: int,
        *,
        device: str | None = None,
    ) -> None:
        super().__init__(name, in_sig, out_sig, (decim, 1), device)


class interp_block(_UserBlock):
    """A sync_block that gives `interp` items for every one."""

    def __init__(
        self,
        name: str,
        in_sig: Signature,
        out_sig: Signature,
        interp: int,
        *,
        device: str | None = None,
    ) -> None:
        super().__init__(name, in_sig, out_sig, (1, interp), device)
