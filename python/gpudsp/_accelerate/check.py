"""Runs stock blocks beside the moved ones, on the program's own samples, and compares each stream.

The two sides take a setter at different samples, and lose different ones when a run is cut short.
So a stream is compared up to the first of these, and the report says so.
"""

import functools
import math
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .. import _native
from .._coders import unshared
from .._twins import stock_module
from .graph import Node, Stream
from .hier_blocks import End, wiring_of
from .patterns import tags_may_be_read_after
from .plan import Plan
from .records import Call
from .swaps import Twin, record_of, scheduler_settings
from .walks import connected_sets

TOLERANCE = 1e-4
_BYTES = "ru8"


@dataclass
class _Tap:
    """The comparison of one stream in one run."""

    name: str
    comparison: _native.StreamComparison
    ours: End
    stock: End
    sinks: tuple[Any, Any]
    readers: list[End]
    """The program's that are outside the group."""
    changed_by: set[int]
    """The blocks whose setters reach it."""
    keeps_tags: bool
    """A pattern need not, where no block can read them."""
    ended_by: str = ""

    def end(self, cause: str, is_flowing: bool) -> None:
        ends = (self.ours, self.stock) if is_flowing else ()
        self.comparison.end_at(min((block.nitems_written(port) for block, port in ends), default=0))
        self.ended_by = self.ended_by or cause

    def was_left_unread(self) -> bool:
        """Whether a reader ended first, so that the stream's length is a matter of chance."""
        writer, port = self.ours
        return any(
            writer.nitems_written(port) - reader.nitems_read(number)
            > reader.history() + reader.output_multiple() / reader.relative_rate()
            for reader, number in self.readers
        )


def _stock_copy(node: Node) -> Any:
    record = record_of(node)
    name, arguments, keywords = record.made
    copy = getattr(stock_module(name), name)(
        *map(unshared, arguments), **{key: unshared(value) for key, value in keywords.items()}
    )
    record.replay(copy)
    for method, *setting in scheduler_settings(node):
        getattr(copy, method)(*setting)
    return copy


def _tell(listener: "weakref.WeakMethod[Any]", *arguments: Any) -> None:
    """A record must not keep the check alive, which holds the program's blocks."""
    if alive := listener():
        alive(*arguments)


def _relative_error(found: _native.Findings) -> float:
    if not found.stock_energy:
        return math.inf if found.error_energy else 0
    return math.sqrt(found.error_energy / found.stock_energy)


class _Group:
    """Moved blocks that streams join, and their stock copies, for one run."""

    def __init__(self, plan: Plan, nodes: list[Node], copies: dict[int, Any]) -> None:
        self.ids = {node.id for node in nodes}
        self._name = nodes[0].name if len(nodes) == 1 else f"{nodes[0].name} to {nodes[-1].name}"
        self._is_cut = False
        self.edges: list[tuple[End, End]] = []
        self._taps: list[_Tap] = []
        self._dtypes: dict[int, str] = {}
        is_fed = any(each.id not in self.ids for node in nodes for each in node.writers())
        wirings = {id: wiring_of(copies[id]) for id in self.ids}
        # The sources within a hier block run ahead by chance, and their next run starts there.
        self.can_go_on = not any(each.edges for each in wirings.values())
        for node in nodes:
            self.edges += wirings[node.id].edges
            for number, stream in node.inputs.items():
                writer, port = stream.writer
                is_inner = writer.id in self.ids
                source = (
                    (wirings[writer.id].exit, port) if is_inner else plan.output_for(stream.writer)
                )
                self.edges.append((source, (wirings[node.id].entry, number)))
            for stream in node.outputs.values():
                if plan.swap_of.get(stream.readers[0].node) is not plan.swap_of[node]:
                    self._tap(plan, stream, wirings[node.id].exit, is_fed)

    def _tap(self, plan: Plan, stream: Stream, copy: Any, is_fed: bool) -> None:
        (node, port), ours = stream.writer, plan.output_for(stream.writer)
        outputs = ours[0]._op().outputs
        dtype = outputs[min(ours[1], len(outputs) - 1)][0]
        if dtype == _BYTES:  # a block that only moves items does not know their type
            earlier = (self._dtypes.get(each.id, _BYTES) for each in node.writers())
            is_lanes = len(plan.blocks[plan.swap_of[node]]) > 1
            dtype = (
                "rf32" if is_lanes else next((each for each in earlier if each != _BYTES), dtype)
            )
        self._dtypes[node.id] = dtype = (
            dtype if stream.item_bytes % (int(dtype[2:]) // 8) == 0 else _BYTES
        )

        def is_in_a_pattern(each: Node) -> bool:
            return each in plan.swap_of and not isinstance(plan.swap_of[each], Twin)

        comparison = _native.StreamComparison(stream.item_bytes, dtype, TOLERANCE, not is_fed)
        tap = _Tap(
            node.name if len(node.outputs) == 1 else f"output {port} of {node.name}",
            comparison,
            ours,
            (copy, port),
            comparison.make_sinks(),
            [(plan.block_for(n), k) for n, k in stream.readers if n.id not in self.ids],
            {each.id for each in (node, *node.upstream())},
            tags_may_be_read_after(node) or not any(map(is_in_a_pattern, (node, *node.upstream()))),
        )
        self._taps.append(tap)
        self.edges += [(tap.ours, (tap.sinks[0], 0)), (tap.stock, (tap.sinks[1], 0))]

    def note_change(self, id: int, cause: str, is_flowing: bool) -> None:
        for tap in self._taps:
            if id in tap.changed_by:
                tap.end(cause, is_flowing)

    def cut(self) -> None:
        self._is_cut = True

    def is_whole(self) -> bool:
        """Whether both sides have had the same samples and settings, once the run is over."""
        cut_short = any(tap.ended_by or tap.was_left_unread() for tap in self._taps)
        return not (self._is_cut or cut_short)

    def report(self) -> str:
        found = [(tap, tap.comparison.so_far()) for tap in self._taps]
        ends = [(tap, each) for tap, each in found if tap.readers] or found
        subject = f"gpudsp: check of {self._name}"
        if not any(each.compared for _, each in found):
            return f"{subject}: no item was compared"
        error = max(_relative_error(each) for _, each in ends)
        items = sum(each.compared for _, each in ends)
        remarks = list(self._differences(found))
        lines = [f"{subject}: relative error {error:.1e} in {items:,} items"]
        if not remarks:
            lines[0] += (
                ", with the same length and tags" if self.is_whole() else ", with the same tags"
            )
        if causes := [tap.ended_by for tap in self._taps if tap.ended_by]:
            remarks.append(f"the comparison ended at {causes[0]}")
        return "\n  ".join([*lines, *remarks])

    def _differences(self, found: list[tuple[_Tap, _native.Findings]]) -> Iterator[str]:
        """Each kind at the first block that has it, since those after it inherit it."""
        for tap, each in found:
            if each.first_error is not None:
                place = f"in {tap.name}, near item {each.first_error:,}"
                yield f"the error first grew past {TOLERANCE:.0e} {place}"
                break
        for tap, each in found:
            if each.odd_values:
                yield f"{each.odd_values:,} values of {tap.name} are finite on one side alone"
                break
        for tap, each in found:
            if each.unmatched_tags and tap.keeps_tags:
                yield (
                    f"{each.unmatched_tags:,} tags of {tap.name} are on one side alone, "
                    f"the first at item {each.first_unmatched_tag:,}"
                )
                break
        is_whole = self.is_whole()
        for tap, each in found:
            ours, stock = each.items
            if each.has_lost_step or (is_whole and ours != stock):
                yield f"{tap.name} gave {ours:,} items, and stock {stock:,}"
                break


class Check:
    """Of one flowgraph."""

    def __init__(self) -> None:
        self._copies: dict[int, Any] = {}
        """By the stock block's id, for as long as the copy is in step with the twin."""
        self._groups: list[_Group] = []
        self._is_flowing = False

    def prepare(self, plan: Plan) -> list[tuple[End, End]]:
        """Returns the edges to add for the coming run. Call it before the plan is adopted."""

        def is_comparable(node: Node) -> bool:
            # A copy would not get the messages, or would write the same file.
            twin = record_of(node).twin
            is_in_step = node.id in self._copies or not record_of(node).delegate
            return is_in_step and not (node.has_messages or twin.writes_a_file)

        checked = {
            node
            for swap in plan.blocks
            if all(map(is_comparable, swap.nodes))
            for node in swap.nodes
        }
        self._copies = {n.id: self._copies.get(n.id) or _stock_copy(n) for n in checked}
        self._groups, place = [], {node: number for number, node in enumerate(plan.graph.nodes)}
        for members in connected_sets(
            [node for node in plan.graph.nodes if node in checked],
            lambda node: [each for each in node.neighbours() if each in checked],
        ):
            self._groups.append(_Group(plan, sorted(members, key=place.__getitem__), self._copies))
        for node in checked:
            record_of(node).before_change = functools.partial(
                _tell, weakref.WeakMethod(self._change), node.id, node.name
            )
        return [edge for group in self._groups for edge in group.edges]

    def note_start(self) -> None:
        self._is_flowing = True

    def _change(self, id: int, name: str, call: Call) -> None:
        for group in self._groups:
            if id in group.ids:
                group.note_change(id, f"{name}.{call.method}()", self._is_flowing)
        if copy := self._copies.get(id):
            call.make_on(copy)

    def cut(self) -> None:
        """For a stop() or a lock()."""
        for group in self._groups:
            group.cut()

    def conclude(self) -> list[str]:
        """Returns the reports of the run that is over."""
        groups, self._groups, has_run = self._groups, [], self._is_flowing
        self._is_flowing = False
        for group in groups if has_run else ():
            if not (group.is_whole() and group.can_go_on):
                self._copies = {
                    id: each for id, each in self._copies.items() if id not in group.ids
                }
        return [group.report() for group in groups] if has_run else []
