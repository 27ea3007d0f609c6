"""How long a flowgraph will run, as far as its files, vectors, heads and throttles tell."""

import functools
import math
import os
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from .. import _native
from .._patching import Method, wrap
from .graph import Node
from .records import Call, Registry

# A throttled stream may never end, so what moving it costs must be repaid within this time.
_PAYBACK_SECONDS = 5


@dataclass
class _Noted:
    """Python may drop a block's object, and with it the getters."""

    block: _native.WeakBlock
    values: dict[str, Any]


_noted = Registry[_Noted]()
_NOTED_ARGUMENTS = {
    "wavfile_source": ("filename", "repeat"),
    "throttle": ("itemsize", "samples_per_sec"),
}


def _note(
    names: tuple[str, ...], original: Method, block: Any, *arguments: Any, **keywords: Any
) -> Any:
    result = original(block, *arguments, **keywords)
    given = Call("", arguments, keywords).named(*names)
    values = {name: given[name] for name in ("repeat", "samples_per_sec") if name in given}
    if "filename" in given and os.path.isfile(given["filename"]):  # a compressed one has more
        frame_bytes = block.channels() * max(block.bits_per_sample() // 8, 1)
        values["length"] = os.path.getsize(given["filename"]) / frame_bytes
    _noted.add(_Noted(_native.WeakBlock(block), values))
    return result


def watch(blocks: ModuleType) -> None:
    for kind, names in _NOTED_ARGUMENTS.items():
        wrap(getattr(blocks, kind), "__init__", functools.partial(_note, names))


def _keeps_its_rate(node: Node) -> bool:
    if node.record:
        return not node.record.values.get("gate")
    return not node.inputs or node.block.fixed_rate() or node.ratio != 1


def _head_units(head: Node) -> float:
    """A gate or a packet detector before it may read any amount for those items."""
    earlier = head.upstream()
    if not all(map(_keeps_its_rate, earlier)):
        return math.inf
    skipped = sum(each.values.get("nitems_to_skip", 0) / each.input_rate for each in earlier)
    return float(head.values["nitems"] / head.output_rate + skipped)


def _units_until_it_ends(node: Node) -> float:
    items = math.inf
    if noted := _noted.get(node.id):
        if "samples_per_sec" in noted.values:
            items = _PAYBACK_SECONDS * noted.values["samples_per_sec"]
        elif not noted.values.get("repeat"):
            items = noted.values.get("length", items)
    elif record := node.record:
        if record.twin.ends_its_stream:
            return _head_units(node)
        if record.twin.family == "vector_source" and not record.values["repeat"]:
            items = len(record.values["data"]) / max(record.values["vlen"], 1)
        if record.file and record.file[1] and not (node.inputs or record.values["repeat"]):
            in_file = record.file[1].size / record.values["itemsize"] - record.values["offset"]
            items = min(in_file, record.values["len"] or in_file)
    return max(items, 0) / node.output_rate


def units_of(part: list[Node]) -> float:
    """Of its relative rates, or infinity. The first block to end takes the others with it."""
    return min(map(_units_until_it_ends, part))
