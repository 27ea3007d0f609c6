"""Makes stop() and lock() drop no more samples than they would among stock blocks."""

import contextlib
import functools
from typing import Any

from gnuradio import gr

from .. import _native
from .patching import Method, wrap

# Somebody waits for a stop, whereas after a lock the samples are still wanted.
_STOP_MILLISECONDS, _LOCK_MILLISECONDS = 1000, 10_000


def _drained(milliseconds: int, method: Method, flowgraph: Any) -> None:
    if isinstance(flowgraph, gr.top_block):
        with contextlib.suppress(RuntimeError, ValueError):  # it is locked, and being rewired
            _native.drain(flowgraph._impl, milliseconds)
    method(flowgraph)


def install() -> None:
    wrap(gr.top_block, "stop", functools.partial(_drained, _STOP_MILLISECONDS))
    wrap(gr.hier_block2, "lock", functools.partial(_drained, _LOCK_MILLISECONDS))
