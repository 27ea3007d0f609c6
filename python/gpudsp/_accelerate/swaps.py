"""Which stock blocks a twin can stand in for, and the making of that twin."""

import os
from collections.abc import Hashable
from typing import Any

from .. import _blocks, _native
from .._twins import TWINS
from . import costs
from .graph import Node, Stream
from .records import Record, file_identity

_NAMES_WITH_TWINS = {*TWINS, *(twin.family for twin in TWINS.values())}


class Swap:
    """Stock blocks that move together, and the chain of ours that would take their place."""

    name = ""
    block_count = 1

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.key: Hashable = (type(self), *sorted(node.id for node in nodes))

    def make(self, device: str) -> list[Any]:
        """Raises what a block's constructor does, if it refuses the arguments."""
        raise NotImplementedError

    def delegate(self, blocks: list[Any], node: Node) -> Any:
        """What gets the program's calls to this stock block."""
        raise NotImplementedError

    def output_port(self, node: Node, port: int) -> int:
        """Of the chain's last block."""
        return port

    def tag_makers(self, ports: int) -> list[Node]:
        """For each output of the chain's first block, the stock block that its tags would name."""
        return [self.nodes[0]] * ports

    def min_buffer(self, stream: Stream) -> int:
        """In items, for a stream that leaves the swap. A fork must hold as much as it did, or one
        branch could stall another. So must the way to it, or a head on one could end all early."""
        node = stream.writer.node
        streams = (each for later in (node, *node.downstream()) for each in later.outputs.values())
        leads_to_a_fork = any(len(each.readers) > 1 for each in streams)
        return stream.stock_items if leads_to_a_fork else 0

    def cpu_cost(self) -> float:
        return sum(costs.of_block(node).cpu for node in self.nodes)

    def gpu_cost(self) -> float:
        return sum(costs.of_block(node).gpu for node in self.nodes)

    def blocks_so_far(self) -> list[Any]:
        """Those from an earlier start, if it is the same swap."""
        replacement = record_of(self.nodes[0]).replacement
        return replacement.blocks if replacement and replacement.key == self.key else []


class Twin(Swap):
    def __init__(self, node: Node) -> None:
        super().__init__([node])
        self.node, self.name = node, record_of(node).made.method

    def make(self, device: str) -> list[Any]:
        record = record_of(self.node)
        if record.twin.writes_a_file:
            return [self._sharing_the_file(record.values, device)]
        twin = getattr(_blocks, self.name)(
            *record.made.arguments, **record.made.keywords, device=device
        )
        for ports, signature in (
            (self.node.inputs, twin.input_signature()),
            (self.node.outputs, twin.output_signature()),
        ):
            if len(ports) < signature.min_streams() or 0 <= signature.max_streams() < len(ports):
                raise ValueError("it has other ports")
        for method, argument in record.twin.first_calls.items():
            getattr(twin, method)(argument(**record.first_values))
        record.replay(twin)
        return [twin]

    def _sharing_the_file(self, values: dict[str, Any], device: str) -> Any:
        twin = _blocks.file_sink(values["itemsize"], os.devnull, values["append"], device=device)
        _native.share_file(self.node.block, twin, os.fsencode(values["filename"]))
        return twin

    def delegate(self, blocks: list[Any], node: Node) -> Any:
        return blocks[0]


def tag_source_of(node: Node) -> str:
    """The name that the stock block gives as the source of its tags."""
    is_numbered = record_of(node).twin.numbers_its_tags
    return f"{node.block.name()}{node.id}" if is_numbered else str(node.block.alias())


def record_of(node: Node) -> Record:
    assert node.record
    return node.record


def buffer_settings(node: Node, bound: str) -> list[tuple[str, int, int]]:
    """The calls that set its "min" or "max" output buffers."""
    settings = ((port, node.buffer_setting(bound, port)) for port in range(len(node.outputs)))
    return [(f"set_{bound}_output_buffer", port, items) for port, items in settings if items]


def scheduler_settings(node: Node) -> list[tuple[Any, ...]]:
    """The calls that give another block what the program asked of the scheduler for this one."""
    block = node.block
    calls: list[tuple[Any, ...]] = [*buffer_settings(node, "min"), *buffer_settings(node, "max")]
    record = record_of(node)
    if block.is_set_max_noutput_items() and block.max_noutput_items() != record.own_longest_call:
        calls.append(("set_max_noutput_items", block.max_noutput_items()))
    if block.processor_affinity():
        calls.append(("set_processor_affinity", block.processor_affinity()))
    if block.thread_priority() > 0:
        calls.append(("set_thread_priority", block.thread_priority()))
    if block.sample_delay(0) != record.sample_delay and not record.twin.delays_its_tags:
        calls.append(("declare_sample_delay", block.sample_delay(0)))
    return calls


def obstacle(node: Node, moves_noise: bool) -> str:
    """Why the block must stay as it is; empty if it need not."""
    record = node.record
    if isinstance(node.block, _native.block):
        return "it is a gpudsp block"
    if record is None:
        # A C++ template names itself, and not its types, as in fir_filter_blk<IN_T,OUT_T,TAP_T>.
        name = node.block.name().partition("<")[0].removesuffix("_blk")
        has_twin = name in _NAMES_WITH_TWINS
        unseen = "it is a subclass, or was made in C++ or before accelerate()"
        return unseen if has_twin else "it has no twin"
    if record.refusal:
        return record.refusal
    if record.has_run_as_twin:
        return ""
    if record.has_run_as_stock:
        return "it has run as a stock block, and has its state"
    if node.block.tag_propagation_policy() != record.tag_policy:
        return "the program changed how it passes tags"
    twin, values = record.twin, node.values
    if twin.delays_its_tags and node.block.sample_delay(0) != record.sample_delay:
        return "its delay was changed before the start"
    if twin.draws_noise and not (moves_noise or _native.follows_stock_noise()):
        return "its twin gives other noise"
    for reason, holds in twin.stays_stock.items():
        if holds(**values):
            return reason
    if record.file and record.file[1] is None:
        return "it does not read a regular file"
    if record.file and record.file[1] != file_identity(record.file[0]):
        return "its file has changed since it was opened"
    if not record.replacement and twin.length(**values) != twin.length(**record.first_values):
        return "its length was changed before the start"
    return ""
