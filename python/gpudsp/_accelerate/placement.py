"""Chooses the moves that pay for the crossings that they cause.

It sees only numbers. Times are nanoseconds, and amounts are for one unit of the graph's rates.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .walks import connected_sets, reachable

# The estimates are rough, so a group must save this share of its own time, and all groups together
# this share of the flowgraph's work, and on a GPU of its time too.
_MIN_SAVING, _MIN_TOTAL_SAVING = 0.25, 0.1


class Machine(NamedTuple):
    cores: int
    has_bus: bool
    crossing_byte: float
    """With the cache misses of the stock block at the other end, whose buffer is enlarged."""
    call_byte: float
    """Of a block or a crossing, for each byte of the widest stream, which sets a call's length."""
    round_trip: float
    """Of one short call, until its reader has made room again."""


class Block(NamedTuple):
    stock_time: float
    is_on_device: bool = False
    """Already, as one of ours."""
    is_live: bool = False
    units_under_way: float = math.inf
    """What its stock input buffers hold, if it can observe its stream."""


class Link(NamedTuple):
    """A stream. Blocks are named by their places in the list."""

    writer: int
    readers: tuple[int, ...]
    bytes: float
    port: int = 0


@dataclass(eq=False)
class Move:
    """Blocks that can move, but only together."""

    blocks: Sequence[int]
    time: float
    calls: int = 1
    """The number of our blocks that take their place."""
    has_run: bool = False
    ends_its_stream: bool = False


class Verdict(NamedTuple):
    is_moved: bool
    reason: str
    saved: float
    """By all the moves together. Where only work can be saved, it is CPU time."""


def place(
    blocks: Sequence[Block], links: Sequence[Link], moves: Sequence[Move], machine: Machine
) -> list[Verdict]:
    """One for each move. The links must join all the blocks."""
    placed = _Placement(blocks, links, moves, machine)
    return [Verdict(move in placed.moved, placed.reasons[move], placed.saved) for move in moves]


class _Placement:
    def __init__(
        self,
        blocks: Sequence[Block],
        links: Sequence[Link],
        moves: Sequence[Move],
        machine: Machine,
    ) -> None:
        self._blocks, self._machine = blocks, machine
        self._links_at: list[list[Link]] = [[] for _ in blocks]
        for link in links:
            for block in link.writer, *link.readers:
                self._links_at[block].append(link)
        self._move_of = {block: move for move in moves for block in move.blocks}
        self._call = machine.call_byte * max((link.bytes for link in links), default=0)
        self._does_not_pay = "its twin would gain too little"
        if machine.has_bus:
            self._does_not_pay += " for crossing the bus"
        self.moved, self.saved = set(moves), 0.0
        self.reasons: dict[Move, str] = {}
        self._trim(moves)
        self._judge_groups([move for move in moves if move in self.moved])

    def _readers(self, block: int) -> list[int]:
        return [n for link in self._links_at[block] if link.writer == block for n in link.readers]

    def _writers(self, block: int) -> list[int]:
        return [link.writer for link in self._links_at[block] if link.writer != block]

    def _links(self, moves: Iterable[Move]) -> set[Link]:
        return {link for move in moves for block in move.blocks for link in self._links_at[block]}

    def _neighbours(self, move: Move) -> list[Move]:
        """The moved ones that share a stream with it."""
        ends = (block for link in self._links([move]) for block in (link.writer, *link.readers))
        return [other for other in map(self._move_of.get, ends) if other and other in self.moved]

    def _is_on_device(self, block: int) -> bool:
        return self._blocks[block].is_on_device or self._move_of.get(block) in self.moved

    def _crossing(self, link: Link) -> float:
        side = self._is_on_device(link.writer)
        if all(self._is_on_device(each) == side for each in link.readers):
            return 0
        return self._machine.crossing_byte * link.bytes + self._call

    def _our_time(self, move: Move) -> float:
        return move.time + move.calls * self._call

    def _stock_time(self, moves: Iterable[Move]) -> float:
        return sum(self._blocks[block].stock_time for move in moves for block in move.blocks)

    def _saving(self, moves: list[Move]) -> float:
        """Of making these, with all other blocks where they are."""
        links = self._links(moves)
        moved = sum(map(self._our_time, moves)) + sum(map(self._crossing, links))
        self.moved.difference_update(moves)
        left = self._stock_time(moves) + sum(map(self._crossing, links))
        self.moved.update(moves)
        return left - moved

    def _leave(self, moves: Iterable[Move], reason: str) -> None:
        for move in moves:
            self.moved.discard(move)
            self.reasons[move] = reason

    def _trim(self, moves: Sequence[Move]) -> None:
        """Takes off each move that is better left, until none is."""
        pending = list(moves)
        while pending:
            move = pending.pop()
            if self._may_leave(move) and self._saving([move]) <= 0:
                self._leave([move], self._does_not_pay)
                pending += self._neighbours(move)

    def _may_leave(self, move: Move) -> bool:
        # Only our head tells the blocks before it how far they may run ahead.
        writers = self._writers(move.blocks[0])
        ends_ours = move.ends_its_stream and any(map(self._is_on_device, writers))
        return move in self.moved and not move.has_run and not ends_ours

    def _slowest_stage(self, group: list[Move]) -> float:
        # Towards a block that observes its stream, only a stock buffer's worth is under way.
        later = reachable((block for move in group for block in move.blocks), self._readers)
        trips = self._machine.round_trip / min(self._blocks[n].units_under_way for n in later)
        return max(*map(self._our_time, group), *map(self._crossing, self._links(group)), trips)

    def _judge_groups(self, moves: list[Move]) -> None:
        times = [block.stock_time for block in self._blocks]
        # Each stock block has a thread, so with enough cores only the slowest counts.
        total = sum(times)
        pace = max(*times, total / self._machine.cores)
        is_live = any(block.is_live for block in self._blocks)
        savings = [(self._saving(each), each) for each in connected_sets(moves, self._neighbours)]
        in_line, saved, our_pace = set[int](), 0.0, 0.0
        for saving, group in sorted(savings, key=lambda each: -each[0]):
            blocks = [block for move in group for block in move.blocks]
            if any(move.has_run for move in group):
                reason = "its group has run there"
            elif saving < _MIN_SAVING * self._stock_time(group):
                self._leave(group, self._does_not_pay)
                continue
            elif (slowest := self._slowest_stage(group)) > pace:
                self._leave(group, "it would be the slowest stage")
                continue
            elif in_line.intersection(blocks):
                self._leave(group, "a second visit to the GPU would make a live stream late")
                continue
            else:
                our_pace = max(our_pace, slowest)
                reason = f"its group should save {saving / total:.0%} of the flowgraph's work"
            saved += saving
            self.reasons |= dict.fromkeys(group, reason)
            if is_live and self._machine.has_bus:
                in_line.update(reachable(blocks, self._writers), reachable(blocks, self._readers))
        if not self.moved or any(move.has_run for move in moves):
            return
        if saved < _MIN_TOTAL_SAVING * total:
            self._leave(list(self.moved), "it is too small a part of the flowgraph's work")
        elif is_live or not self._machine.has_bus:
            # A live stream cannot go faster, and the CPU back end costs little to start.
            self.saved = saved
        else:
            self._judge_pace(pace, max(our_pace, (total - saved) / self._machine.cores))

    def _judge_pace(self, before: float, after: float) -> None:
        """`after` leaves out the blocks that stay stock."""
        left = (n for n in range(len(self._blocks)) if self._move_of.get(n) not in self.moved)
        after = max([after, *(self._blocks[block].stock_time for block in left)])
        if before - after < _MIN_TOTAL_SAVING * before:
            self._leave(list(self.moved), "a block that stays stock would still set the pace")
        else:
            self.saved = before - after
            ratio = float(f"{before / after:.2g}")
            reason = f"the flowgraph should run {ratio:g} times as fast"
            self.reasons |= dict.fromkeys(self.moved, reason)
