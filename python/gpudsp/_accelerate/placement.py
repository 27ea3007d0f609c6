"""Chooses the swaps that pay for the crossings that they cause."""

import math
import os
from collections.abc import Iterable, Sequence

from .. import _native
from . import costs
from .graph import Node, Stream, connected_sets, reachable
from .swaps import Swap

# The estimates are rough, so a group must save this share of its own time, and all groups together
# this share of the flowgraph's.
_LEAST_SAVING, _LEAST_TOTAL_SAVING = 0.25, 0.1

_NEVER_WAIT = ("file_source", "fastnoise_", "noise_source", "null_source", "sig_source", "vector_")


def is_live(part: Sequence[Node]) -> bool:
    """Whether samples may come at the pace of a radio, a throttle or a pipe."""
    return any(
        node.block.name() == "throttle"
        or not (node.inputs or node.block.name().startswith(_NEVER_WAIT))
        or bool(node.record and node.record.file and node.record.file[1] is None)
        for node in part
    )


class Placement:
    """For the blocks that streams join into one part of a flowgraph."""

    def __init__(self, part: Sequence[Node], swaps: Sequence[Swap], device: str) -> None:
        self._part, self._device, self._on_cpu = part, device, device == "cpu"
        self._swap_of = {node: swap for swap in swaps for node in swap.nodes}
        self._stock = {node: costs.of_block(node).stock for node in part}
        self._bytes = {stream: stream.bytes for node in part for stream in node.outputs.values()}
        self._call = 0 if self._on_cpu else costs.GPU_CALL * max(self._bytes.values(), default=0)
        self._ours = {
            swap: swap.cpu_cost()
            if self._on_cpu
            else swap.gpu_cost() + swap.block_count * self._call
            for swap in swaps
        }
        self.moved = set(swaps)
        self.reasons: dict[Swap, str] = {}
        self._running = {swap for swap in swaps if swap.blocks_so_far()}
        self._trim()
        self._judge_groups([swap for swap in swaps if swap in self.moved])

    def _is_on_device(self, node: Node) -> bool:
        if isinstance(node.block, _native.block):
            return node.block.device() == self._device
        return self._swap_of.get(node) in self.moved

    def _crossing(self, stream: Stream) -> float:
        side = self._is_on_device(stream.writer.node)
        if all(self._is_on_device(port.node) == side for port in stream.readers):
            return 0
        each_byte = costs.CPU_HANDOVER_BYTE if self._on_cpu else costs.BUS_BYTE
        return each_byte * self._bytes[stream] + self._call

    @staticmethod
    def _streams(swaps: Iterable[Swap]) -> set[Stream]:
        return {stream for swap in swaps for node in swap.nodes for stream in node.streams()}

    def _stock_cost(self, swaps: Iterable[Swap]) -> float:
        return sum(self._stock[node] for swap in swaps for node in swap.nodes)

    def _saving(self, swaps: list[Swap]) -> float:
        """Of moving these, with all others where they are."""
        streams = self._streams(swaps)
        moved = sum(self._ours[swap] for swap in swaps) + sum(map(self._crossing, streams))
        self.moved.difference_update(swaps)
        left = self._stock_cost(swaps) + sum(map(self._crossing, streams))
        self.moved.update(swaps)
        return left - moved

    def _leave(self, swaps: Iterable[Swap], reason: str) -> None:
        for swap in swaps:
            self.moved.discard(swap)
            self.reasons[swap] = reason

    def _trim(self) -> None:
        """Takes off each block that is better left behind, until none is."""
        pending = [swap for swap in self._ours if swap not in self._running]
        while pending:
            swap = pending.pop()
            if self._may_leave(swap) and self._saving([swap]) <= 0:
                self._leave([swap], self._does_not_pay)
                pending += self._neighbours(swap)

    def _may_leave(self, swap: Swap) -> bool:
        # Only our head tells the blocks before it how far they may run ahead.
        first = swap.nodes[0]
        ends_ours = first.family == "head" and any(map(self._is_on_device, first.writers()))
        return swap in self.moved and swap not in self._running and not ends_ours

    @property
    def _does_not_pay(self) -> str:
        return "its twin would gain too little" + " for crossing the bus" * (not self._on_cpu)

    def _neighbours(self, swap: Swap) -> list[Swap]:
        """The moved ones that share a stream with it."""
        ends = (port for each in self._streams([swap]) for port in (each.writer, *each.readers))
        found = (self._swap_of.get(port.node) for port in ends)
        return [other for other in found if other in self.moved and other is not None]

    def _round_trip(self, group: list[Swap]) -> float:
        """Towards a block that observes its stream, only a stock buffer's worth is under way."""
        later = reachable((node for swap in group for node in swap.nodes), Node.readers)
        buffers = (
            stream.stock_items / node.input_rate
            for node in later
            if not (node.record or isinstance(node.block, _native.block))
            and _native.observes_its_input(node.block)
            for stream in node.inputs.values()
        )
        each_trip = costs.CPU_ROUND_TRIP if self._on_cpu else costs.GPU_ROUND_TRIP
        return each_trip / min(buffers, default=math.inf)

    def _slowest_stage(self, group: list[Swap]) -> float:
        crossings = map(self._crossing, self._streams(group))
        return max(*(self._ours[swap] for swap in group), *crossings, self._round_trip(group))

    def _judge_groups(self, swaps: list[Swap]) -> None:
        total = sum(self._stock.values())
        # Each stock block has a thread, so with enough cores only the slowest counts.
        pace = max(*self._stock.values(), total / len(os.sched_getaffinity(0)))
        savings = [(self._saving(each), each) for each in connected_sets(swaps, self._neighbours)]
        visits_once, in_line, saved = not self._on_cpu and is_live(self._part), set[Node](), 0.0
        for saving, group in sorted(savings, key=lambda each: -each[0]):
            nodes = [node for swap in group for node in swap.nodes]
            if self._running.intersection(group):
                reason = "its group has run there"
            elif saving < _LEAST_SAVING * self._stock_cost(group):
                self._leave(group, self._does_not_pay)
                continue
            elif self._slowest_stage(group) > pace:
                self._leave(group, "it would be the slowest stage")
                continue
            elif in_line.intersection(nodes):
                self._leave(group, "a second visit to the GPU would make a live stream late")
                continue
            else:
                reason = f"its group should save {saving / total:.0%} of the flowgraph's work"
            saved += saving
            self.reasons |= dict.fromkeys(group, reason)
            for node in nodes if visits_once else ():
                in_line.update(node.upstream(), node.downstream())
        if saved < _LEAST_TOTAL_SAVING * total and not self._running:
            self._leave(list(self.moved), "it is too small a part of the flowgraph's work")
