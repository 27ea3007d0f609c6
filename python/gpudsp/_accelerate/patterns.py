"""Arrangements of stock blocks that fewer of ours do better."""

import functools
import itertools
import math
from collections.abc import Container, Hashable, Iterator, Sequence
from typing import Any

import numpy as np
import pmt

from .. import _blocks, _native
from . import costs
from .graph import Node, Stream
from .records import Call
from .swaps import Swap, record_of, scheduler_settings
from .walks import reachable

_SPECTROMETER = "stream_to_vector", "fft_vcc", "complex_to_mag_squared", "integrate_ff"


def _may_read_tags(node: Node) -> bool:
    return node.twin.reads_tags if node.twin else _native.may_read_tags(node.block)


def tags_may_be_read_after(node: Node) -> bool:
    return any(map(_may_read_tags, node.downstream()))


def _makes_no_tags(node: Node) -> bool:
    return node.twin is not None and not node.twin.makes_tags(**node.values)


def _may_carry_tags_that_count(node: Node) -> bool:
    return not all(map(_makes_no_tags, node.upstream())) and tags_may_be_read_after(node)


def _only_reader(node: Node) -> Node | None:
    readers = node.readers()
    return readers[0] if len(readers) == 1 else None


def _fingerprint(call: Call) -> Hashable:
    def of(value: Any) -> Hashable:
        is_list = isinstance(value, np.ndarray)
        return np.asarray(value, complex).tobytes() if is_list else repr(value)

    return call.method, *map(of, call.arguments), *((k, of(v)) for k, v in call.keywords.items())


class _Absorbed:
    """Stands in for a block that has no stream of its own any more."""

    def __init__(self, first: Any, entry: Node, node: Node) -> None:
        self._first = first
        self._read, self._written = (
            rate / entry.input_rate for rate in (node.input_rate, node.output_rate)
        )

    def __getattr__(self, name: str) -> Any:
        """The performance counters are those of the block that does the work."""
        if name.startswith("pc_") or name in ("reset_perf_counters", "detail"):
            return getattr(self._first, name)
        raise AttributeError(name)

    def nitems_read(self, which_input: int) -> int:
        return int(round(self._first.nitems_read(0) * self._read))

    def nitems_written(self, which_output: int) -> int:
        return int(self._first.nitems_read(0) * self._written + 1e-6)


class _AbsorbedFft(_Absorbed):
    def __init__(self, spectrometer: Any, chain: Sequence[Node]) -> None:
        super().__init__(spectrometer, chain[0], chain[1])
        self.size, self.average = round(1 / chain[0].ratio), round(1 / chain[3].ratio)

    def set_window(self, window: Sequence[float]) -> None:
        if len(window) in (0, self.size):  # stock ignores any other
            weights = np.asarray(window) if len(window) else np.ones(self.size)
            # The spectrometer takes a mean where the stock blocks take a sum.
            self._first.set_window(math.sqrt(self.average) * weights, normalize=False)


class _AbsorbedDecimator(_Absorbed):
    def __init__(self, decimator: Any, chain: Sequence[Node]) -> None:
        super().__init__(decimator, *chain)
        self.set_taps, self.set_channel = decimator.set_taps, decimator.set_channel


class _Channel(_Absorbed):
    def __init__(self, bank: Any, node: Node, channel: int) -> None:
        super().__init__(bank, node, node)
        self._channel = channel

    def set_center_freq(self, center_freq: float) -> None:
        self._first.set_frequency(self._channel, center_freq)

    def center_freq(self) -> float:
        return float(self._first.frequencies()[self._channel])

    def set_taps(self, taps: Sequence[complex]) -> None:
        self._first.set_taps(taps, self._channel)

    def _post(self, which_port: Any, msg: Any) -> None:
        if str(which_port) == "freq":
            self._first._post(which_port, pmt.cons(pmt.from_long(self._channel), msg))

    post = insert_tail = _post


class Spectrometer(Swap):
    name = "spectrometer"

    def make(self, device: str) -> list[Any]:
        size, average = round(1 / self.nodes[0].ratio), round(1 / self.nodes[3].ratio)
        blocks = [_blocks.spectrometer(size, average, device=device)]
        transform, record = self.delegate(blocks, self.nodes[1]), record_of(self.nodes[1])
        transform.set_window(record.made.keywords["window"])
        record.replay(transform)
        return blocks

    def delegate(self, blocks: list[Any], node: Node) -> Any:
        if node is self.nodes[1]:
            return _AbsorbedFft(blocks[0], self.nodes)
        return _Absorbed(blocks[0], self.nodes[0], node)


class Decimator(Swap):
    """stream_to_streams and pfb_decimator_ccf, without a stream for each branch between them."""

    name = "pfb_decimator_ccf"

    def make(self, device: str) -> list[Any]:
        record = record_of(self.nodes[1])
        twin = _blocks.pfb_decimator_ccf(
            *record.made.arguments, **record.made.keywords, single_input=True, device=device
        )
        record.replay(twin)
        return [twin]

    def delegate(self, blocks: list[Any], node: Node) -> Any:
        if node is self.nodes[1]:
            return _AbsorbedDecimator(blocks[0], self.nodes)
        return _Absorbed(blocks[0], node, node)


class TunerBank(Swap):
    """Translating filters on one stream. Each of `stages` is the next block of every channel, and
    `total` may add up the last."""

    def __init__(
        self, filters: list[Node], stages: Sequence[list[Node]] = (), total: Node | None = None
    ) -> None:
        super().__init__([*filters, *itertools.chain(*stages), *([total] if total else [])])
        self.filters, self.stages, self.total = filters, stages, total
        self.has_lanes = bool(stages or total)
        self.name = "tuner_bank and its lanes" if self.has_lanes else "tuner_bank"
        self.block_count = 1 + len(stages) + self.has_lanes + bool(total)
        self._last = stages[-1] if stages else filters

    def make(self, device: str) -> list[Any]:
        made = [record_of(node).first_values for node in self.filters]
        bank = _blocks.tuner_bank(
            made[0]["decimation"],
            made[0]["taps"],
            [each["center_freq"] for each in made],
            made[0]["sampling_freq"],
            ports=not self.has_lanes,
            device=device,
        )
        for node in self.filters:
            record_of(node).replay(self.delegate([bank], node))
        blocks = [bank, *(self._in_lanes(stage[0], device) for stage in self.stages)]
        size, count = self._last[0].outputs[0].item_bytes, len(self.filters)
        if self.total:
            integrate = _blocks.integrate_ff if size == 4 else _blocks.integrate_cc
            blocks.append(_blocks.vector_to_stream(size, count, device=device))
            blocks.append(integrate(count, device=device))
        elif self.has_lanes:
            blocks.append(_blocks.vector_to_streams(size, count, device=device))
        return blocks

    def _in_lanes(self, node: Node, device: str) -> Any:
        record = record_of(node)
        arguments, keywords = list(record.made.arguments), dict(record.made.keywords)
        if "vlen" in record.twin.parameters[: len(arguments)]:
            arguments[record.twin.parameters.index("vlen")] = len(self.filters)
        else:
            keywords["vlen"] = len(self.filters)
        twin = getattr(_blocks, record.made.method)(*arguments, **keywords, device=device)
        record.replay(twin)
        return twin

    def delegate(self, blocks: list[Any], node: Node) -> Any:
        if node in self.filters:
            return _Channel(blocks[0], node, self.filters.index(node))
        return _Absorbed(blocks[0], self.filters[0], node)

    def output_port(self, node: Node, port: int) -> int:
        return 0 if self.total else self._last.index(node)

    def tag_makers(self, ports: int) -> list[Node]:
        return self.filters

    def min_buffer(self, stream: Stream) -> int:
        """The fork is now here, so this buffer stands for all from the filters' source on."""
        if self.total or not self._channels_meet:
            return super().min_buffer(stream)
        first, channel = self.filters[0], self._last.index(stream.writer.node)
        held = first.inputs[0].stock_items / first.input_rate + sum(
            stage[channel].outputs[0].stock_items / stage[channel].output_rate
            for stage in (self.filters, *self.stages)
        )
        return math.ceil(float(held) * stream.writer.node.output_rate)

    @functools.cached_property
    def _channels_meet(self) -> bool:
        return any(len(node.inputs) > 1 for node in reachable(self._last, Node.readers))

    def cpu_cost(self) -> float:
        others = self.nodes[len(self.filters) :]
        return costs.tuner_bank_on_cpu(self.filters) + sum(costs.of_block(n).cpu for n in others)

    def gpu_cost(self) -> float:
        """The channels share one reading of their input."""
        shared = costs.GPU_BYTE * self.filters[0].inputs[0].bytes * (len(self.filters) - 1)
        saved_share = 0.9  # the rest is each further channel's product
        return super().gpu_cost() - saved_share * shared


class Finder:
    def __init__(self, movable: Sequence[Node], refused: Container[Hashable]) -> None:
        self._refused = refused
        self._free = {
            node: None
            for node in movable
            if not (node.has_messages or record_of(node).has_run_as_twin)
            and not scheduler_settings(node)
        }

    def patterns(self) -> Iterator[Swap]:
        finders = self._spectrometer, self._decimator
        chains = ([found] for node in self._free for find in finders if (found := find(node)))
        for choices in *chains, *map(self._banks, self._tuners_by_kind()):
            yield from [each for each in choices if each.key not in self._refused][:1]

    def _spectrometer(self, first: Node) -> Swap | None:
        chain: list[Node] = []
        node: Node | None = first
        for name in _SPECTROMETER:
            if node is None or node not in self._free or record_of(node).made.method != name:
                return None
            chain.append(node)
            node = _only_reader(node)
        given = record_of(chain[1]).made.keywords
        fits = 0 in first.inputs and first.inputs[0].item_bytes == 8
        # The spectrometer rounds a tag's place down, where the stock blocks round to the nearest.
        keeps_tags = not _may_carry_tags_that_count(first)
        is_centred = given["forward"] and given.get("shift")
        return Spectrometer(chain) if fits and is_centred and keeps_tags else None

    def _decimator(self, bank: Node) -> Swap | None:
        if record_of(bank).made.method != "pfb_decimator_ccf" or 0 not in bank.inputs:
            return None
        split = bank.inputs[0].writer.node
        if split not in self._free or record_of(split).made.method != "stream_to_streams":
            return None
        is_in_order = len(split.outputs) == len(bank.inputs) and all(
            stream.readers == [(bank, port)] for port, stream in split.outputs.items()
        )
        # The stock blocks give a copy of each tag for every branch.
        keeps_tags = not _may_carry_tags_that_count(split)
        return Decimator([split, bank]) if is_in_order and keeps_tags else None

    def _tuners_by_kind(self) -> list[list[Node]]:
        kinds: dict[Hashable, list[Node]] = {}
        for node in sorted(self._free, key=lambda node: node.id):
            record = record_of(node)
            is_tuner = record.made.method.startswith("freq_xlating_fir_filter_cc") and node.inputs
            # A bank has no double-precision form for longer ones.
            if is_tuner and node.block.history() <= _native.longest_redone_filter:
                given = record.first_values
                shared = Call("", (given["decimation"], given["taps"], given["sampling_freq"]), {})
                # A running bank has its channels' phases, so a filter that joins later stays out.
                bank = record.replacement and record.replacement.key
                kinds.setdefault((node.inputs[0], _fingerprint(shared), bank), []).append(node)
        return [each for each in kinds.values() if len(each) > 1 and all(n.outputs for n in each)]

    def _banks(self, filters: list[Node]) -> list[Swap]:
        """The best first."""
        if any(map(tags_may_be_read_after, filters)):  # lanes cannot have tags of their own
            return [TunerBank(filters)]
        stages, last = list[list[Node]](), filters
        while stage := self._next_stage(last):
            stages.append(last := stage)
        shorter = (TunerBank(filters, stages[:count]) for count in reversed(range(len(stages))))
        return [TunerBank(filters, stages, self._sum_of(last)), *shorter]

    def _sum_of(self, last: list[Node]) -> Node | None:
        total = _only_reader(last[0])
        if total is None or total not in self._free or record_of(total).twin.family != "add":
            return None
        is_whole = len(total.inputs) == len(last) and all(_only_reader(n) is total for n in last)
        return total if is_whole else None

    def _next_stage(self, last: list[Node]) -> list[Node]:
        """The block after each of `last`, if all are alike and will stay so."""
        stage = [node for node in map(_only_reader, last) if node and self._suits_a_lane(node)]
        kinds = {
            tuple(map(_fingerprint, (record.made, *record.calls.values())))
            for record in map(record_of, stage)
        }
        return stage if len(stage) == len(last) and len(kinds) == 1 else []

    def _suits_a_lane(self, node: Node) -> bool:
        # Lanes share their settings, so the program must have no way to change one.
        return (
            node in self._free
            and record_of(node).twin.has_lanes
            and record_of(node).python_object() is None
            and bool(node.outputs)
        )
