"""Gives each flowgraph a session, from the first accelerate() on."""

import atexit
import functools
import weakref
from typing import Any

from .._flowgraph import hooks
from .._flowgraph.hooks import Proceed
from . import forwarding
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


class _Accelerator(hooks.Listener):
    def made(self, flowgraph: Any, catch_exceptions: bool) -> None:
        vars(flowgraph).pop("_gpudsp_session", None)
        _session_of(flowgraph, catch_exceptions)

    def start(self, flowgraph: Any, proceed: Proceed) -> None:
        _session_of(flowgraph).start(proceed, options) if options else proceed()

    def stop(self, flowgraph: Any, proceed: Proceed) -> None:
        _session_of(flowgraph).note_stop()
        proceed()

    def wait(self, flowgraph: Any, proceed: Proceed) -> None:
        _session_of(flowgraph).wait(proceed)

    def lock(self, flowgraph: Any, proceed: Proceed) -> None:
        _session_of(flowgraph).lock(proceed)

    def unlock(self, flowgraph: Any, proceed: Proceed) -> None:
        _session_of(flowgraph).unlock(proceed, options)


def _tell_results() -> None:
    for session in list(_sessions):
        session.tell_results()


@functools.cache
def _install() -> None:
    forwarding.install()
    hooks.listeners.append(_Accelerator())
    atexit.register(_tell_results)


def enable(asked: Options) -> None:
    """The options add to earlier ones, so that a program's own call keeps the command's."""
    global options
    _install()
    earlier = vars(options or Options())
    options = Options(**{name: earlier[name] or value for name, value in vars(asked).items()})
