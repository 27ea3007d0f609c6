"""Decides where each block runs, makes ours, and gives the edges of the flowgraph that results."""

import functools
import itertools
import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from .. import _native
from .._twins import TWINS
from . import costs, lengths, placement, targets
from .graph import Graph, Node, Port
from .hier_blocks import End
from .patterns import Finder
from .records import Replacement
from .swaps import (
    Swap,
    Twin,
    buffer_settings,
    obstacle,
    record_of,
    scheduler_settings,
    tag_source_of,
)
from .targets import REFUSALS, Target
from .twinless import facts_of

_TOO_SHORT = "the run is too short or light to gain"
# In nanoseconds. Less work than this stays stock, even if the user has named a device.
_MIN_WORK = 3e6


@dataclass
class Options:
    explain: bool = False
    move_all: bool = False
    move_noise: bool = False
    device: str | None = None
    check: bool = False


def _drifting_kind(node: Node) -> str:
    """Not empty if the stock block's rounding builds up in a way that its twin cannot follow."""
    twin = node.twin or TWINS.get(node.block.name())  # C++ may have made it
    return twin.family if twin and twin.drifts(**twin.defaults | node.values) else ""


def _described(node: Node, target: Target) -> placement.Block:
    is_ours = isinstance(node.block, _native.block)
    reads_a_pipe = bool(node.record and node.record.file and node.record.file[1] is None)
    # A probe observes its stream wherever it runs.
    may_observe = not node.outputs or bool(obstacle(node, moves_noise=True))
    observes = may_observe and _native.observes_its_input(node.block)
    buffers = (stream.stock_items / node.input_rate for stream in node.inputs.values())
    return placement.Block(
        costs.of_block(node).stock * target.calibration.cpu,
        is_ours and node.block.device() == target.name,
        (_native.is_live(node.block) and not facts_of(node.block.name()).can_wait) or reads_a_pipe,
        min(buffers, default=math.inf) if observes else math.inf,
    )


def _time_of(swap: Swap, target: Target) -> float:
    if target.name == "cpu":
        return swap.cpu_cost() * target.calibration.cpu
    first = swap.nodes[0]
    waits_for_the_host = not (first.inputs and first.outputs)  # as a file source does
    return swap.gpu_cost() * (
        target.calibration.cpu if waits_for_the_host else target.calibration.card
    )


def _verdicts(part: list[Node], swaps: list[Swap], target: Target) -> dict[Swap, placement.Verdict]:
    """For those swaps that lie in a connected part of the graph."""
    places = {node: place for place, node in enumerate(part)}
    swaps = [swap for swap in swaps if swap.nodes[0] in places]
    links = [
        placement.Link(places[node], tuple(places[r.node] for r in each.readers), each.bytes, port)
        for node in part
        for port, each in node.outputs.items()
    ]
    moves = [
        placement.Move(
            [places[node] for node in swap.nodes],
            _time_of(swap, target),
            swap.block_count,
            bool(swap.blocks_so_far()),
            record_of(swap.nodes[0]).twin.ends_its_stream,
        )
        for swap in swaps
    ]
    blocks = [_described(node, target) for node in part]
    verdicts = placement.place(
        blocks, links, moves, costs.machine_for(target.name, target.calibration)
    )
    return dict(zip(swaps, verdicts, strict=True))


def _lone_vector_sources(swaps: list[Swap]) -> set[Swap]:
    """Those that feed only stock arithmetic. Moving one would just change the lengths of that
    block's calls, which stock repeats from run to run and a block's own tests may rely on."""
    movable = {node for swap in swaps for node in swap.nodes}
    return {
        swap
        for swap in swaps
        if swap.name.startswith("vector_source")
        and not swap.blocks_so_far()
        and all(each.outputs and each not in movable for each in swap.nodes[0].readers())
    }


class Plan:
    def __init__(self, graph: Graph, target: Target, options: Options) -> None:
        """If the `target` has no name, only what has moved before does."""
        self.graph, self.target, self._options = graph, target, options
        self.reasons: dict[Node, str] = {}
        self.blocks: dict[Swap, list[Any]] = {}
        self._refused: dict[Hashable, str] = {}
        self._has_run = any(node.record and node.record.replacement for node in graph.nodes)
        swaps = self._choose()
        if swaps and not target.is_open:
            self.target = targets.opened(options.device)
            if (self.target.name, self.target.calibration) != (target.name, target.calibration):
                swaps = self._choose()
        while not self._make(swaps):
            swaps = self._choose()
        self.swap_of = {node: swap for swap in self.blocks for node in swap.nodes}

    @property
    def remark(self) -> str:
        is_short = _TOO_SHORT in self.reasons.values()
        return "; ".join(filter(None, [self.target.remark, _TOO_SHORT if is_short else ""]))

    @functools.cached_property
    def _units(self) -> list[float]:
        return list(map(lengths.units_of, self.graph.parts))

    def _for_the_run(self, times: Iterable[float]) -> float:
        """From each part's time for one unit."""
        return sum(time * units for time, units in zip(times, self._units, strict=True) if time)

    def _has_no_work_to_speak_of(self) -> bool:
        times = (sum(costs.of_block(node).stock for node in part) for part in self.graph.parts)
        calibration = self.target.calibration
        return self._for_the_run(times) * calibration.cpu < _MIN_WORK * calibration.start

    def _candidates(self) -> list[Swap]:
        self.reasons = {n: obstacle(n, self._options.move_noise) for n in self.graph.nodes}
        movable = [node for node in self.graph.nodes if not self.reasons[node]]
        swaps = list(Finder(movable, self._refused).patterns())
        taken = {node for swap in swaps for node in swap.nodes}
        for twin in (Twin(node) for node in movable if node not in taken):
            if twin.key in self._refused:
                self.reasons[twin.node] = f"its twin refuses: {self._refused[twin.key]}"
            else:
                swaps.append(twin)
        return swaps

    def _that_pay(self, swaps: list[Swap]) -> tuple[set[Swap], dict[Swap, str]]:
        """With the reason for each of `swaps`."""
        parts = [_verdicts(part, swaps, self.target) for part in self.graph.parts]
        reasons = {swap: each.reason for part in parts for swap, each in part.items()}
        moved = {swap for part in parts for swap, each in part.items() if each.is_moved}
        if not moved or self._has_run or self._options.device:
            return moved, reasons
        saved = (max((each.saved for each in part.values()), default=0) for part in parts)
        if self.target.repays(self._for_the_run(saved)):
            return moved, reasons
        return set(), reasons | dict.fromkeys(moved, _TOO_SHORT)

    def _choose(self) -> list[Swap]:
        if not (self._has_run or self._options.move_all) and self._has_no_work_to_speak_of():
            noise = self._options.move_noise
            self.reasons = {node: obstacle(node, noise) or _TOO_SHORT for node in self.graph.nodes}
            return []
        swaps = self._candidates()
        if not self.target.name:
            reasons = dict.fromkeys(swaps, "there is no device to move it to")
            moved = {swap for swap in swaps if swap.blocks_so_far()}
        elif self._options.move_all:
            reasons, moved = dict.fromkeys(swaps, "all that can move was asked to"), set(swaps)
            reasons |= dict.fromkeys(lone := _lone_vector_sources(swaps), "no block after it moves")
            moved -= lone
        else:
            moved, reasons = self._that_pay(swaps)
        self._keep_in_step(swaps, moved, reasons)
        self.reasons |= {node: reasons[swap] for swap in swaps for node in swap.nodes}
        return [swap for swap in swaps if swap in moved]

    def _keep_in_step(self, swaps: list[Swap], moved: set[Swap], reasons: dict[Swap, str]) -> None:
        """Blocks that drift alike stay coherent only if all of them move, or none."""
        swap_of = {node: swap for swap in swaps for node in swap.nodes}
        kinds: dict[str, list[Swap | None]] = {}
        for node in self.graph.nodes:
            if not isinstance(node.block, _native.block) and (kind := _drifting_kind(node)):
                kinds.setdefault(kind, []).append(swap_of.get(node))
        for kin in kinds.values():
            movable = {swap for swap in kin if swap}
            if None in kin or not self.target.name:
                leaving = {swap for swap in movable & moved if not swap.blocks_so_far()}
                moved -= leaving
                reasons |= dict.fromkeys(leaving, "it must drift as its like that stay stock do")
            elif movable & moved:
                reasons |= dict.fromkeys(movable - moved, "it must keep step with its like")
                moved |= movable

    def _make(self, swaps: list[Swap]) -> bool:
        """Returns false if one was refused, which changes what the others are worth."""
        made = {swap.key: blocks for swap, blocks in self.blocks.items()}
        self.blocks = {}
        for swap in swaps:
            try:
                self.blocks[swap] = (
                    swap.blocks_so_far() or made.get(swap.key) or swap.make(self.target.name)
                )
            except REFUSALS as error:
                self._refused[swap.key] = str(error)
        return len(self.blocks) == len(swaps)

    def adopt(self) -> None:
        """From here on, the program's calls reach the blocks that run."""
        for chosen, blocks in self.blocks.items():
            self._prepare(chosen, blocks)
        for node in (node for node in self.graph.nodes if node.record):
            record, swap = record_of(node), self.swap_of.get(node)
            record.has_run_as_stock, record.has_run_as_twin = not swap, isinstance(swap, Twin)
            record.replacement = Replacement(swap.key, self.blocks[swap]) if swap else None
            record.buffer_items = node.outputs[0].stock_items if 0 in node.outputs else 0
            record.delegate = swap and swap.delegate(self.blocks[swap], node)
            if record.has_run_as_twin:
                record.place_tags_as(node.block)
                if record.twin.counts_its_ports:
                    node.block.check_topology(len(node.inputs), len(node.outputs))
                for method, *arguments in scheduler_settings(node):
                    getattr(record.delegate, method)(*arguments)

    def _prepare(self, swap: Swap, blocks: list[Any]) -> None:
        streams = [stream for node in swap.nodes for stream in node.outputs.values()]
        leaving = [s for s in streams if self.swap_of.get(s.readers[0].node) is not swap]
        leaving.sort(key=lambda stream: swap.output_port(*stream.writer))
        inputs = [stream.stock_items for _, stream in sorted(swap.nodes[0].inputs.items())]
        outputs = [stream.stock_items for stream in leaving]
        makers = list(map(tag_source_of, swap.tag_makers(len(leaving))))
        for block in blocks:
            is_first, is_last = block is blocks[0], block is blocks[-1]
            _native.set_stock_role(
                block,
                inputs if is_first else [],
                outputs if is_last else [],
                makers if is_first else [],
            )
        is_capped = any(buffer_settings(node, "max") for node in swap.nodes)
        if not is_capped and (items := max(map(swap.min_buffer, leaving), default=0)):
            for port in range(len(leaving)):
                blocks[-1].set_min_output_buffer(port, items)

    def abandon(self, reason: str) -> None:
        """Leaves every block stock."""
        self.reasons |= dict.fromkeys(self.swap_of, reason)
        self.blocks, self.swap_of = {}, {}
        self.adopt()

    def block_for(self, node: Node, end: int = 0) -> Any:
        """The first of the blocks that do its work, or with `end` -1 the last."""
        if node in self.swap_of:
            return self.blocks[self.swap_of[node]][end]
        return node.wiring.exit if end else node.wiring.entry

    def device_of(self, node: Node) -> str:
        """Empty for a stock block."""
        block = self.block_for(node)
        return block.device() if isinstance(block, _native.block) else ""

    def output_for(self, port: Port) -> End:
        swap = self.swap_of.get(port.node)
        return self.block_for(port.node, -1), swap.output_port(*port) if swap else port.number

    def streams(self) -> Iterator[tuple[End, End]]:
        """Some come several times."""
        for blocks in self.blocks.values():
            yield from (((a, 0), (b, 0)) for a, b in itertools.pairwise(blocks))
        for node in self.graph.nodes:
            yield from () if node in self.swap_of else node.wiring.edges
        for stream in self.graph.streams():
            swap = self.swap_of.get(stream.writer.node)
            for reader in stream.readers:
                if swap is None or swap is not self.swap_of.get(reader.node):
                    target = self.block_for(reader.node), reader.number
                    yield self.output_for(stream.writer), target

    def messages(self) -> Iterator[tuple[End, End]]:
        for (sender, sent), (receiver, heard) in self.graph.messages:
            yield (self.block_for(sender), sent), (self.block_for(receiver), heard)
