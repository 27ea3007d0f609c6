"""The names that a program has for its blocks. Companion's are the ids on its canvas."""

import inspect
import sys
from collections.abc import Iterator, Mapping
from types import FrameType
from typing import Any

from gnuradio import gr

_MAX_SEARCHED_ITEMS = 4096  # a longer list holds samples
_Named = tuple[str, Any]


def _is_a(value: Any, *kinds: type) -> bool:
    """isinstance() could run the program's code, as a proxy's `__class__` does."""
    return issubclass(type(value), kinds)


def _attributes(owner: Any, prefix: str = "") -> list[_Named]:
    attributes = list(getattr(owner, "__dict__", {}).items())
    return [(prefix + name, value) for name, value in attributes if name != "_impl"]


def _variables(frame: FrameType | None) -> Iterator[_Named]:
    """Of the program's functions that are under way, from the innermost on."""
    while frame:
        if not str(frame.f_globals.get("__name__")).startswith("gnuradio."):
            snapshot = frame.f_locals
            found: Mapping[str, Any] = dict(snapshot)
            # Before Python 3.13 the frame keeps that copy, and so a block that the program deletes.
            if frame.f_code.co_flags & inspect.CO_OPTIMIZED and isinstance(snapshot, dict):
                snapshot.clear()
            yield from (*found.items(), *_attributes(found.get("self")))
            yield from list(frame.f_globals.items())
        frame = frame.f_back


def _id_of(value: Any) -> int | None:
    """A Python block has its C++ half as `gateway`."""
    is_python = _is_a(value, gr.gateway.gateway_block)
    block = vars(value).get("gateway") if is_python else value
    return int(block.unique_id()) if _is_a(block, gr.gr_python.basic_block) else None


def names_in(flowgraph: Any) -> dict[int, str]:
    """By unique_id(). It searches breadth first, so each block gets its plainest name."""
    pending = [*_attributes(flowgraph), *_variables(sys._getframe())]
    seen, ids = {id(flowgraph)}, dict[str, int]()
    for name, value in pending:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if _is_a(value, gr.hier_block2):
            pending += _attributes(value, f"{name}.")
        elif type(value) in (list, tuple, dict) and len(value) <= _MAX_SEARCHED_ITEMS:
            items = list(value.items() if isinstance(value, dict) else enumerate(value))
            pending += [
                (f"{name}[{key!r}]", each)
                for key, each in items
                if type(key) in (int, str) and not _is_a(each, int, float, complex, str)
            ]
        elif (found := _id_of(value)) is not None:
            ids.setdefault(name, found)
    return {found: name for name, found in ids.items()}
