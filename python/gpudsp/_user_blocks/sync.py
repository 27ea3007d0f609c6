"""Base classes for blocks whose `work` is Python, on CuPy or NumPy arrays."""

import importlib
import importlib.util
import math
import operator
import os
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pmt
from gnuradio import gr

from .. import _native
from .._samples import DType
from .hooks import Hooks, count_from

Signature = Sequence[Any] | None

_LONGEST_HISTORY = 1 << 28

# A flowgraph holds only a block's C++ half; this holds the Python half for as long.
_connected: dict[int, "UserBlock"] = {}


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


# Companion's Embedded Python Block takes only subclasses of gateway_block.
class UserBlock(gr.gateway.gateway_block):  # type: ignore[misc]
    gateway: _native.UserBlock

    def __init__(
        self,
        name: str,
        in_sig: Signature,
        out_sig: Signature,
        hooks: Hooks,
        frame: tuple[int, int] | None,
        device: str | None,
    ) -> None:
        """`frame` is the items in and out of a block whose rate is fixed."""
        for key, block in list(_connected.items()):
            if not block.gateway._in_use():
                _connected.pop(key, None)
        device = _device_for(name, device)
        hooks.gpu = int(device.partition(":")[2]) if device.startswith("cuda") else None
        self.xp: Any = np if hooks.gpu is None else importlib.import_module("cupy")
        self.__types = [[np.dtype(item) for item in sig or ()] for sig in (in_sig, out_sig)]
        inputs, outputs = ([item.itemsize for item in side] for side in self.__types)
        self.__hooks = hooks
        self.gateway = _native.UserBlock(name, inputs, outputs, frame, hooks.drains, hooks, device)
        self.logger = gr.logger(name)

    def __getattr__(self, name: str) -> Any:
        if "gateway" not in self.__dict__:
            raise AttributeError(f"{type(self).__name__} has not called its base's __init__")
        return getattr(self.gateway, name)

    def in_sig(self) -> list[DType]:
        return self.__types[0]

    def out_sig(self) -> list[DType]:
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
        self.__hooks.set_output_multiple(operator.index(multiple))

    def output_multiple(self) -> int:
        return self.__hooks.output_multiple

    def set_history(self, history: int) -> None:
        """Each input then begins with its last `history - 1` items, which are zeros at first."""
        if not 1 <= operator.index(history) <= _LONGEST_HISTORY:
            raise ValueError(f"the history is {history}; it must be from 1 to {_LONGEST_HISTORY}")
        self.__hooks.history.items = operator.index(history) - 1

    def history(self) -> int:
        return self.__hooks.history.items + 1

    def get_tags_in_range(self, port: int, begin: int, end: int, key: Any = None) -> Any:
        tags = self.gateway.get_tags_in_range(port, begin, end)
        return tags if key is None else [tag for tag in tags if pmt.eqv(tag.key, key)]

    def get_tags_in_window(self, port: int, begin: int, end: int, key: Any = None) -> Any:
        first = self.nitems_read(port)
        return self.get_tags_in_range(port, first + begin, first + end, key)

    def set_msg_handler(self, port: Any, handler: Callable[[Any], object]) -> None:
        """The block's own thread calls `handler` with each message, between calls of its work."""
        self.gateway.take_messages(port)
        self.__hooks.set_handler(port, handler)

    def reset(self) -> None:
        """Begins a new stream, and calls start()."""
        if self.__hooks.is_calling():
            raise RuntimeError(
                "reset() would wait for the work(), start(), stop() or handler that called it"
            )
        self.gateway.reset()


class _FixedRateHooks(Hooks):
    def __init__(self, block: UserBlock, frame_in: int, frame_out: int) -> None:
        super().__init__(block)
        self._frame_in, self._frame_out = frame_in, frame_out
        self.output_multiple = frame_out

    def _inputs_for(self, outputs: int) -> int:
        return outputs // self._frame_out * self._frame_in

    def set_output_multiple(self, multiple: int) -> None:
        whole = math.lcm(self._frame_out, multiple)
        self.block.gateway.set_frame(self._inputs_for(whole), whole)
        self.output_multiple = whole

    def work(self, inputs: list[int], outputs: list[int], taken: int, room: int) -> int:
        with self.at_work():
            result = self.block.work(
                self.input_items(inputs, [taken] * len(inputs)), self.output_items(outputs, room)
            )
            produced, multiple = count_from("work", result), self.output_multiple
            if produced != -1 and not (0 <= produced <= room and produced % multiple == 0):
                raise ValueError(
                    f"work() returned {produced}; it must return -1 to end, "
                    f"or a multiple of {multiple} from 0 to {room}"
                )
            self.history.advance([self._inputs_for(max(produced, 0))] * len(inputs))
        return produced


class _FixedRateBlock(UserBlock):
    def consume(self, *_: int) -> None:
        raise NotImplementedError(
            "this block consumes by what its work() returns; gpudsp.basic_block has consume()"
        )

    consume_each = produce = consume

    def work(self, input_items: list[Any], output_items: list[Any]) -> int:
        """Fills the outputs, and returns how many items it wrote, or -1 to end.

        A sink returns how many it read. The arrays are valid during this call only.
        """
        raise NotImplementedError(f"{type(self).__name__} has no work()")


class sync_block(_FixedRateBlock):
    """As gr.sync_block, but `work` gets arrays on the block's device, of the library `self.xp`.

    That is CuPy on a GPU, with the block's stream current, and NumPy on the CPU. A source has no
    `in_sig`, and a sink no `out_sig`.
    """

    def __init__(
        self, name: str, in_sig: Signature, out_sig: Signature, *, device: str | None = None
    ) -> None:
        super().__init__(name, in_sig, out_sig, _FixedRateHooks(self, 1, 1), (1, 1), device)


class decim_block(_FixedRateBlock):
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
        super().__init__(name, in_sig, out_sig, _FixedRateHooks(self, decim, 1), (decim, 1), device)


class interp_block(_FixedRateBlock):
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
        super().__init__(
            name, in_sig, out_sig, _FixedRateHooks(self, 1, interp), (1, interp), device
        )
