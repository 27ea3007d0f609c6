"""The one set of patches on a flowgraph's methods. All else that must know of them listens here."""

import functools
import weakref
from collections.abc import Callable
from typing import Any

from gnuradio import gr

from .._patching import Method, wrap

Proceed = Callable[[], None]


class Listener:
    """Each method that gets `proceed` calls it, to go on towards GNU Radio's own."""

    def made(self, flowgraph: Any, catch_exceptions: bool) -> None:
        pass

    def start(self, flowgraph: Any, proceed: Proceed) -> None:
        proceed()

    def stop(self, flowgraph: Any, proceed: Proceed) -> None:
        proceed()

    def wait(self, flowgraph: Any, proceed: Proceed) -> None:
        proceed()

    def lock(self, flowgraph: Any, proceed: Proceed) -> None:
        """Also for the lock of a hier block within it. Likewise unlock()."""
        proceed()

    def unlock(self, flowgraph: Any, proceed: Proceed) -> None:
        proceed()


listeners: list[Listener] = []
"""The last is told first."""

# By unique_id(). A hier block does not tell which flowgraph it is in.
_parents: dict[int, int] = {}
_flowgraphs: "weakref.WeakValueDictionary[int, Any]" = weakref.WeakValueDictionary()


def _construct(
    method: Method, flowgraph: Any, name: str = "top_block", catch_exceptions: bool = True
) -> None:
    method(flowgraph, name, catch_exceptions)
    _flowgraphs[flowgraph._impl.unique_id()] = flowgraph
    for each in listeners:
        each.made(flowgraph, catch_exceptions)


def _tell(name: str, method: Method, flowgraph: Any, *arguments: Any, **keywords: Any) -> None:
    proceed = functools.partial(method, flowgraph, *arguments, **keywords)
    for each in listeners:
        proceed = functools.partial(getattr(each, name), flowgraph, proceed)
    proceed()


def _connect(method: Method, parent: Any, *ends: Any, **named: Any) -> None:
    method(parent, *ends, **named)
    for end in *ends, *named.values():
        if isinstance(end, gr.gr_python.hier_block2_pb) and end is not parent:
            _parents[end.unique_id()] = parent.unique_id()


def _pass_up(name: str, method: Method, inner: Any) -> None:
    id = inner.unique_id()
    while id in _parents:
        id = _parents[id]
    flowgraph = _flowgraphs.get(id)
    method(inner) if flowgraph is None else getattr(gr.top_block, name)(flowgraph)


def install() -> None:
    def lock(flowgraph: Any) -> None:
        flowgraph._impl.lock()

    gr.top_block.lock = lock  # it has only had the C++ object's
    wrap(gr.top_block, "__init__", _construct)
    for name in "start", "stop", "wait", "lock", "unlock":
        wrap(gr.top_block, name, functools.partial(_tell, name))
    for name in "primitive_connect", "primitive_msg_connect":
        wrap(gr.gr_python.hier_block2_pb, name, _connect)
    for name in "lock", "unlock":
        wrap(gr.gr_python.hier_block2_pb, name, functools.partial(_pass_up, name))
