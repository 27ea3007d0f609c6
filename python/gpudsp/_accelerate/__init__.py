"""Moves an unmodified program's stock blocks to the GPU. docs/design.md tells how."""

import atexit
import contextlib
import functools
import weakref
from collections.abc import Iterator
from typing import Any

from gnuradio import gr

from .._flowgraph.patching import Method, wrap
from . import forwarding, records
from .plan import Options
from .session import Session

options: Options | None = None
_sessions: "weakref.WeakSet[Session]" = weakref.WeakSet()


def _session_of(flowgraph: Any, catch_exceptions: bool = True) -> Session:
    if "_gpudsp_session" not in vars(flowgraph):
        flowgraph._gpudsp_session = Session(flowgraph, catch_exceptions)
        _sessions.add(flowgraph._gpudsp_session)
    session: Session = flowgraph._gpudsp_session
    return session


def _construct(method: Method, flowgraph: Any, *arguments: Any, **keywords: Any) -> None:
    method(flowgraph, *arguments, **keywords)
    given = records.Call("", arguments, keywords).named("name", "catch_exceptions")
    vars(flowgraph).pop("_gpudsp_session", None)
    _session_of(flowgraph, given.get("catch_exceptions", True))


def _start(method: Method, flowgraph: Any, *arguments: Any, **keywords: Any) -> None:
    start = functools.partial(method, flowgraph, *arguments, **keywords)
    _session_of(flowgraph).start(start, options) if options else start()


def _stop(method: Method, flowgraph: Any) -> None:
    _session_of(flowgraph).note_stop()
    method(flowgraph)


def _wait(method: Method, flowgraph: Any, *arguments: Any, **keywords: Any) -> None:
    _session_of(flowgraph).wait(functools.partial(method, flowgraph, *arguments, **keywords))


@contextlib.contextmanager
def _diverted_flowgraph_around(inner: Any) -> Iterator[Any]:
    """A hier block does not tell its flowgraph, but a lock on it ends up there."""
    diverted = [session for session in _sessions if session.is_diverted]
    if diverted:
        inner._impl.lock()
    found = next((session for session in diverted if session.take_back_lock()), None)
    try:
        yield found and found.flowgraph()
    finally:
        if diverted and not found:
            inner._impl.unlock()


def _lock(method: Method, locked: Any) -> None:
    if isinstance(locked, gr.top_block):
        _session_of(locked).lock(functools.partial(method, locked))
        return
    with _diverted_flowgraph_around(locked) as flowgraph:
        method(locked) if flowgraph is None else gr.top_block.lock(flowgraph)


def _unlock_inner(method: Method, inner: Any) -> None:
    with _diverted_flowgraph_around(inner) as flowgraph:
        method(inner) if flowgraph is None else gr.top_block.unlock(flowgraph)


def _unlock(method: Method, flowgraph: Any) -> None:
    _session_of(flowgraph).unlock(functools.partial(method, flowgraph), options)


def _tell_results() -> None:
    for session in list(_sessions):
        session.tell_results()


@functools.cache
def _install() -> None:
    forwarding.install()
    wrap(gr.top_block, "__init__", _construct)
    wrap(gr.top_block, "start", _start)
    wrap(gr.top_block, "stop", _stop)
    wrap(gr.top_block, "wait", _wait)
    wrap(gr.top_block, "unlock", _unlock)
    wrap(gr.hier_block2, "lock", _lock)  # top_block is one too
    wrap(gr.hier_block2, "unlock", _unlock_inner)
    atexit.register(_tell_results)


def enable(asked: Options) -> None:
    """The options add to earlier ones, so that a program's own call keeps the command's."""
    global options
    _install()
    earlier = vars(options or Options())
    options = Options(**{name: earlier[name] or value for name, value in vars(asked).items()})
