"""The blocks within a C++ hier block. They never pass through Python, so such a block has a twin as
a whole, and the graph has one node for all of them."""

from typing import Any, NamedTuple

from gnuradio import gr

from .. import _native

End = tuple[Any, Any]
"""A block, and a port's number or a message port's name."""


class Wiring(NamedTuple):
    """What the scheduler runs for a stock block."""

    entry: Any
    exit: Any
    blocks: list[Any]
    edges: list[tuple[End, End]]


def is_hier(block: Any) -> bool:
    return isinstance(block, gr.gr_python.hier_block2_pb)


def plain_wiring(block: Any) -> Wiring:
    return Wiring(block, block, [block], [])


def wiring_of(block: Any) -> Wiring:
    """A hier block must have one input and one output."""
    if not is_hier(block):
        return plain_wiring(block)
    edges, _ = _native.flat_edges(block)
    writers = {writer.unique_id(): writer for (writer, _), _ in edges}
    readers = {reader.unique_id(): reader for _, (reader, _) in edges}
    unfed = (writers[id] for id in writers.keys() - readers.keys())
    (first,) = (each for each in unfed if each.input_signature().min_streams())
    (last,) = (readers[id] for id in readers.keys() - writers.keys())
    return Wiring(first, last, list((writers | readers).values()), edges)
