"""Keeps a stock buffer that was enlarged for one of our blocks under control after that has gone.

GNU Radio keeps buffers across a lock. The runtime holds a stream's calls and queues to stock's
sizes only where one of our blocks reads it, so a null sink of ours takes the place of the last.
"""

from collections.abc import Iterator
from typing import Any

from .. import _blocks, _native
from .hier_blocks import End
from .plan import Plan


class EnlargedBuffers:
    """Of one flowgraph, from a start on."""

    def __init__(self) -> None:
        self._sinks: dict[tuple[int, int], Any] = {}
        """By the writer's id and port; None while another of our blocks reads the stream."""

    def edges_for(self, plan: Plan) -> Iterator[tuple[End, End]]:
        for stream in plan.graph.streams():
            writer, port = stream.writer
            if plan.device_of(writer):
                continue
            key = writer.id, port
            if any(plan.device_of(each.node) for each in stream.readers):
                self._sinks[key] = None
            elif key in self._sinks:
                sink = self._sinks[key] or _blocks.null_sink(stream.item_bytes, device="cpu")
                _native.set_stock_role(sink, [stream.stock_items], [], [])
                self._sinks[key] = sink
                yield (writer.block, port), (sink, 0)
