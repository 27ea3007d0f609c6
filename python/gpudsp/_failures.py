"""Brings a running block's error to the caller, which GNU Radio itself never does.

`top_block.wait()` and `run()` raise it. A flowgraph with a failed block is stopped, so that
parts which no stream joins to that block end too.
"""

import atexit
import functools
import threading
import time
import weakref
from collections.abc import Callable
from typing import Any

from gnuradio import gr

from . import _native, _user_block

_POLL_SECONDS = 0.1
_lock = threading.Lock()
_aliases: "weakref.WeakKeyDictionary[Any, set[str]]" = weakref.WeakKeyDictionary()
_watching = False


def _stop_failed() -> bool:
    """Returns whether any flowgraph is left to watch."""
    global _watching
    failed = set(_native.failed_blocks())
    with _lock:
        _watching = bool(_aliases)
        for flowgraph, aliases in _aliases.items() if failed else ():
            if aliases & failed:
                flowgraph.stop()
        return _watching


def _watch() -> None:
    while _stop_failed():
        time.sleep(_POLL_SECONDS)


def _noting_blocks(method: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(method)
    def start(flowgraph: Any, *arguments: Any, **keywords: Any) -> None:
        global _watching
        method(flowgraph, *arguments, **keywords)
        ends = flowgraph._impl.edge_list().replace("->", "\n").splitlines()
        with _lock:
            _aliases.setdefault(flowgraph, set()).update(end.rpartition(":")[0] for end in ends)
            if not _watching:
                _watching = True
                threading.Thread(target=_watch, name="gpudsp failures", daemon=True).start()

    return start


def _raising(method: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(method)
    def wait(flowgraph: Any, *arguments: Any, **keywords: Any) -> None:
        method(flowgraph, *arguments, **keywords)
        with _lock:
            aliases = _aliases.pop(flowgraph, set())
        _native.throw_failure_of(list(aliases))

    return wait


def _end_python_blocks(wait: Callable[[Any], None]) -> None:
    """One that is still at work when Python ends would crash the process."""
    running = _user_block.connected_aliases()
    with _lock:
        flowgraphs = [each for each, aliases in _aliases.items() if aliases & running]
    for flowgraph in flowgraphs:
        flowgraph.stop()
        wait(flowgraph)


def install() -> None:
    atexit.register(_end_python_blocks, gr.top_block.wait)
    gr.top_block.start = _noting_blocks(gr.top_block.start)
    gr.top_block.unlock = _noting_blocks(gr.top_block.unlock)
    gr.top_block.wait = _raising(gr.top_block.wait)
