"""A program's flowgraph with its hier blocks dissolved, and the rate of each stream."""

import functools
import graphlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .. import _native
from .._twins import Twin
from .hier_blocks import Wiring, plain_wiring, wiring_of
from .records import Record, registry
from .twinless import facts_of
from .walks import connected_sets, reachable


class Port(NamedTuple):
    node: "Node"
    number: int


@dataclass(eq=False)
class Stream:
    writer: Port
    readers: list[Port] = field(default_factory=list)
    stock_items: int = 0
    """Of its buffer, if no block moved."""

    @functools.cached_property
    def item_bytes(self) -> int:
        signature = self.writer.node.block.output_signature()
        return int(signature.sizeof_stream_item(self.writer.number))

    @property
    def bytes(self) -> float:
        return self.writer.node.output_rate * self.item_bytes


@dataclass(eq=False)
class Node:
    block: Any
    """For a C++ hier block, the last one within it."""
    id: int
    record: Record | None
    wiring: Wiring
    inputs: dict[int, Stream] = field(default_factory=dict)
    outputs: dict[int, Stream] = field(default_factory=dict)
    has_messages: bool = False
    input_rate: float = 0
    """Items on each input, relative to the other blocks that streams join it to."""
    variable: str = ""
    """The program's name for it, if a report needs that."""

    @property
    def name(self) -> str:
        """Some stock blocks' default aliases are a C++ template's, which users would not know."""
        record = self.record
        block = record.block.hier_block() if record and record.inner_ids else self.block
        alias: str = block.alias()
        if block.alias_set():
            return alias
        if self.variable:
            return self.variable
        if record:
            return f"{record.made.method}({alias.removeprefix(block.name())})"
        return alias

    @property
    def twin(self) -> Twin | None:
        return self.record.twin if self.record else None

    @property
    def values(self) -> dict[str, Any]:
        """For its twin's expressions."""
        own = {"block": self.block, "inputs": len(self.inputs), "outputs": len(self.outputs)}
        return (self.record.values if self.record else {}) | own

    @functools.cached_property
    def ratio(self) -> float:
        """Outputs for each input."""
        if self.twin and self.twin.rate:
            return float(self.twin.rate(**self.values)) or 1
        return float(facts_of(self.block.name()).rate or self.block.relative_rate()) or 1

    @property
    def output_rate(self) -> float:
        return self.input_rate * self.ratio

    def buffer_setting(self, bound: str, port: int) -> int:
        """Its own "min" or "max" for an output, or 0."""
        try:
            return max(int(getattr(self.block, f"{bound}_output_buffer")(port)), 0)
        except ValueError:  # one setting may serve any number of ports
            return 0

    def streams(self) -> list[Stream]:
        return [*self.inputs.values(), *self.outputs.values()]

    def writers(self) -> list["Node"]:
        return [stream.writer.node for stream in self.inputs.values()]

    def readers(self) -> list["Node"]:
        return [port.node for stream in self.outputs.values() for port in stream.readers]

    def neighbours(self) -> list["Node"]:
        return [*self.writers(), *self.readers()]

    def upstream(self) -> list["Node"]:
        return reachable(self.writers(), Node.writers)

    def downstream(self) -> list["Node"]:
        return reachable(self.readers(), Node.readers)


class Graph:
    def __init__(self, top_block: Any) -> None:
        """Raises RuntimeError or ValueError for a flowgraph that cannot start."""
        self._by_id: dict[int, Node] = {}
        self._hier_records = {id: each for each in [*registry.values()] for id in each.inner_ids}
        streams, messages = _native.flat_edges(top_block)
        for (writer, output), (reader, number) in streams:
            source, target = self._node(writer), self._node(reader)
            if source is target and source.wiring.edges and reader is not source.wiring.entry:
                continue  # within a hier block
            stream = source.outputs.setdefault(output, Stream(Port(source, output)))
            stream.readers.append(Port(target, number))
            target.inputs[number] = stream
        self.messages = [
            ((self._node(sender), sent), (self._node(receiver), heard))
            for (sender, sent), (receiver, heard) in messages
        ]
        for (sender, _), (receiver, _) in self.messages:
            sender.has_messages = receiver.has_messages = True
        order = graphlib.TopologicalSorter({node: node.writers() for node in self._by_id.values()})
        try:
            self.nodes = list(order.static_order())
        except graphlib.CycleError:
            self.close()
            raise RuntimeError("the flowgraph has a loop of streams") from None
        self.parts = list(connected_sets(self.nodes, Node.neighbours))
        places = {node: place for place, node in enumerate(self.nodes)}
        described = [(node.ratio, [places[each] for each in node.writers()]) for node in self.nodes]
        for node, rate in zip(self.nodes, _native.relative_rates(described), strict=True):
            node.input_rate = rate

    def size_stock_buffers(self, first_maxima: dict[tuple[int, int], int]) -> None:
        """A start replaces a running block's maximum, so `first_maxima` keeps the program's."""
        for stream in self.streams():
            node, port = stream.writer
            most = node.buffer_setting("max", port)
            if not (node.record and node.record.delegate):
                most = first_maxima.setdefault((node.id, port), most)
            readers = [each.node.wiring.entry for each in stream.readers]
            least = node.buffer_setting("min", port)
            stream.stock_items = _native.stock_buffer_items(node.block, port, least, most, readers)

    def close(self) -> None:
        """Forgets the streams. Their cycles would keep blocks until the garbage collector came by,
        in any thread, and a Qt sink that outlives its window crashes."""
        for node in self._by_id.values():
            node.inputs, node.outputs = {}, {}

    def _node(self, block: Any) -> Node:
        id = block.unique_id()
        if hier := self._hier_records.get(id):
            id = hier.block.unique_id()
        if id not in self._by_id:
            wiring = wiring_of(hier.block.hier_block()) if hier else plain_wiring(block)
            self._by_id[id] = Node(wiring.exit, id, registry.get(id), wiring)
        return self._by_id[id]

    def streams(self) -> list[Stream]:
        return [stream for node in self.nodes for stream in node.outputs.values()]
