"""Keeps what stock buffers promise at the ends of a run: their sizes, and how little is dropped."""

import contextlib
from typing import Any

from .. import _native
from .hooks import Listener, Proceed

# For what a block has held back. Somebody waits for a stop, whereas after a lock the samples are
# still wanted.
_STOP_MILLISECONDS, _LOCK_MILLISECONDS = 1000, 10_000


def _unless_being_rewired() -> contextlib.suppress:
    return contextlib.suppress(RuntimeError, ValueError)


class StockBuffers(Listener):
    def start(self, flowgraph: Any, proceed: Proceed) -> None:
        with _unless_being_rewired():
            _native.note_buffer_maxima(flowgraph._impl)
        proceed()

    unlock = start

    def stop(self, flowgraph: Any, proceed: Proceed) -> None:
        with _unless_being_rewired():
            _native.drain(flowgraph._impl, _STOP_MILLISECONDS)
        proceed()

    def lock(self, flowgraph: Any, proceed: Proceed) -> None:
        with _unless_being_rewired():
            _native.drain(flowgraph._impl, _LOCK_MILLISECONDS)
        proceed()
