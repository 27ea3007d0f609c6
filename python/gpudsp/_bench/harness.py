"""Timing, checking and reporting, for every group."""

import contextlib
import dataclasses
import functools
import importlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from gnuradio import gr

from .. import _native
from .._arrays.kinds import cupy_stream
from .._arrays.op import Op

_RATES = {"GS/s": 1e9, "MS/s": 1e6, "GB/s": 1e9, "Gb/s": 1e9, "Mb/s": 1e6}
_MORE_IS_BETTER = (*_RATES, "share", "fps")


@dataclasses.dataclass
class Row:
    work: str
    value: float
    unit: str
    correct: bool | None
    """None where the output is not checked."""
    peer: str = ""
    peer_value: float | None = None
    least_ratio: float | None = None
    limit: float | None = None
    """The lowest rate, or the highest time or size, that meets the target."""
    gross: float | None = None
    """Where `value` leaves out a source's time, the rate with it."""

    @property
    def ratio(self) -> float | None:
        """Above 1 where gpudsp is better."""
        if not self.peer_value or not self.value:
            return None
        return self.value / self.peer_value if self.unit in _RATES else self.peer_value / self.value

    @property
    def target(self) -> str:
        parts = [f"{self.least_ratio:g} x"] if self.least_ratio else []
        return ", ".join(parts + ([f"{self.limit:g} {self.unit}"] if self.limit else []))

    @property
    def met(self) -> bool | None:
        checks = [(self.ratio or 0) >= self.least_ratio] if self.least_ratio else []
        if self.limit:
            checks.append(
                self.value >= self.limit
                if self.unit in _MORE_IS_BETTER
                else self.value <= self.limit
            )
        return all(checks) if checks else None

    def as_dict(self) -> dict[str, Any]:
        return {**dataclasses.asdict(self), "ratio": self.ratio, "met": self.met}


def rate_row(
    work: str,
    amount: float,
    seconds: float,
    correct: bool | None,
    peer: str,
    peer_seconds: float,
    least_ratio: float | None = None,
    limit: float | None = None,
    unit: str = "GS/s",
) -> Row:
    scale = amount / _RATES[unit]
    return Row(work, scale / seconds, unit, correct, peer, scale / peer_seconds, least_ratio, limit)


def agrees(result: Any, expected: Any, tolerance: float = 1e-5) -> bool:
    """Within a relative RMS error. Zeros prove nothing, so they do not agree."""
    if result.size != expected.size or not expected.any():
        return False
    error = (abs(result.ravel() - expected.ravel()) ** 2).sum(dtype="f8")
    return bool(error <= tolerance**2 * (abs(expected) ** 2).sum(dtype="f8"))


class Bench:
    def __init__(self, device: str, quick: bool, command: Callable[[list[str]], int]) -> None:
        """`command` runs gpudsp in this process, and returns its status."""
        self.device, self.quick, self.command = device, quick, command
        self.on_gpu = device.startswith("cuda")
        self.xp: Any = importlib.import_module("cupy") if self.on_gpu else np
        self.samples = 1 << (21 if quick or not self.on_gpu else 26)
        if self.on_gpu:
            self.xp.cuda.Device(int(device.partition(":")[2])).use()
        self._random = self.xp.random.default_rng(0)

    def noise(self, *shape: int, dtype: str = "c8") -> Any:
        real = "f4" if dtype == "c8" else "f8"
        return (
            self._random.standard_normal(2 * math.prod(shape), dtype=real)
            .view(dtype)
            .reshape(shape)
        )

    def release_memory(self) -> None:
        if self.on_gpu:
            self.xp.fft.config.get_plan_cache().clear()
            self.xp.get_default_memory_pool().free_all_blocks()

    def synchronise(self) -> None:
        if self.on_gpu:
            self.xp.cuda.runtime.deviceSynchronize()

    def seconds(self, work: Callable[[], object]) -> float:
        """Of one warm call: the best of three batches, each of about 30 ms."""

        def batch(calls: int) -> float:
            began = time.perf_counter()
            for _ in range(calls):
                work()
            self.synchronise()
            return (time.perf_counter() - began) / calls

        batch(1)
        once = batch(1)
        if self.quick or once > 0.5:
            return once
        return min(batch(math.ceil(0.03 / once)) for _ in range(3))

    def time_op(self, op: Op, *inputs: Any, first_output_only: bool = False) -> tuple[float, Any]:
        """The seconds of a call, and what the last one wrote, from a fresh state."""
        result = op(*inputs)
        out = result[0] if first_output_only else result
        items = inputs[0].size // math.prod(op._inputs[0][1])
        stream = cupy_stream(op._op.stream, self.xp.cuda.Device().id) if self.on_gpu else None
        self.synchronise()

        @functools.cache
        def room_for(produced: int) -> Any:
            """Later calls of a stream may give an item more or less than its first."""
            return self.xp.empty((produced, *out.shape[1:]), out.dtype)

        with stream or contextlib.nullcontext():
            seconds = self.seconds(lambda: op(*inputs, out=room_for(op._op.outputs_for(items))))
            op.reset()
            out.fill(0)
            op(*inputs, out=out)
        self.synchronise()
        return seconds, out

    def copy_seconds(self, bytes_moved: int) -> float:
        """What a plain copy takes to read and write this many bytes in all."""
        size = 8 * self.samples
        source, target = self.xp.zeros(size, "u1"), self.xp.zeros(size, "u1")
        copy = self.seconds(lambda: target.data.copy_from_device_async(source.data, size))
        return copy * bytes_moved / (2 * size)

    def against_copy(
        self, work: str, op: Op, inputs: Sequence[Any], expected: Any, least_ratio: float | None
    ) -> Row:
        seconds, result = self.time_op(op, *inputs)
        moved = result.nbytes + sum(x.nbytes for x in inputs)
        return rate_row(
            work,
            moved,
            seconds,
            agrees(result, expected),
            "copy",
            self.copy_seconds(moved),
            least_ratio,
            unit="GB/s",
        )

    def against(
        self,
        work: str,
        op: Op,
        x: Any,
        peer: str,
        theirs: Callable[[], Any],
        least_ratio: float | None,
    ) -> Row:
        """The peer's result is the check too."""
        seconds, result = self.time_op(op, x)
        return rate_row(
            work, x.size, seconds, agrees(result, theirs()), peer, self.seconds(theirs), least_ratio
        )

    def items_a_second(self, *chain: Any, also: Sequence[Sequence[Any]] = ()) -> float:
        """Into the chain's last block, once the flowgraph is warm. `also` are further chains."""
        return self.items_a_second_into([chain[-1]], [chain, *also])

    def items_a_second_into(self, readers: Sequence[Any], chains: Sequence[Sequence[Any]]) -> float:
        """Into all the `readers` together, once the flowgraph of `chains` is warm."""

        def items_read() -> list[int]:
            return [reader.nitems_read(0) for reader in readers]

        with running(*chains):
            while not all(items_read()) and not _native.failed_blocks():
                time.sleep(0.01)
            time.sleep(0.05 if self.quick else 0.2)
            began, before = time.perf_counter(), sum(items_read())
            time.sleep(0.1 if self.quick else 0.6)
            return (sum(items_read()) - before) / (time.perf_counter() - began)


def connected(*chains: Sequence[Any]) -> Any:
    flowgraph = gr.top_block()
    for chain in chains:
        flowgraph.connect(*chain)
    return flowgraph


@contextlib.contextmanager
def running(*chains: Sequence[Any]) -> Iterator[None]:
    flowgraph = connected(*chains)
    flowgraph.start()
    try:
        yield
    finally:
        flowgraph.stop()
        flowgraph.wait()


def run_to_end(*chain: Any, also: Sequence[Sequence[Any]] = ()) -> float:
    """The seconds taken, start-up included."""
    flowgraph = connected(chain, *also)
    flowgraph.handle_sigint = False
    began = time.perf_counter()
    flowgraph.run()
    return time.perf_counter() - began
