"""Brings a running block's error to its flowgraph's caller, which GNU Radio itself never does.

`top_block.wait()` and `run()` raise it. A flowgraph with a failed block is stopped, so that
parts which no stream joins to that block end too. A flowgraph that has none of our blocks is
only remembered, in case it gets one later.
"""

import atexit
import contextlib
import os
import threading
import time
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gnuradio import gr

from .. import _native
from .._patching import Method, wrap
from .._user_blocks.sync import connected_ids
from . import qt_failures
from .hooks import Listener, Proceed

_POLL_SECONDS = 0.1
_STOP_SECONDS = 2.0  # twice what a flowgraph may take to stop


@dataclass(eq=False)
class _Run:
    """A flowgraph, from start() until wait() returns."""

    flowgraph: "weakref.ref[Any]"
    blocks: set[int] = field(default_factory=set)
    """The unique_id() of each block that it has or had."""
    failures: list[_native.Failure] = field(default_factory=list)
    acted_on: int = 0
    """How many of the failures have stopped it, or are from before its last start."""
    locks: int = 0
    waits: int = 0
    is_stopped: bool = False
    """By a failure. If lock() and wait() overlap after that, GNU Radio never ends the wait."""


class _Runs:
    def __init__(self) -> None:
        self.lock = threading.Condition()  # notified when a lock or a wait ends
        self.all: list[_Run] = []  # the latest start or unlock() is last
        self.is_watched = False

    def of(self, flowgraph: Any) -> _Run | None:
        return next((run for run in self.all if run.flowgraph() is flowgraph), None)

    def note_blocks(self, run: _Run) -> None:
        """Takes its blocks from any run that had them before."""
        if (flowgraph := run.flowgraph()) is None:
            return
        with contextlib.suppress(RuntimeError, ValueError):  # it is being rewired
            blocks = set(_native.block_ids(flowgraph._impl))
            for other in self.all:
                other.blocks -= blocks
            run.blocks |= blocks

    def assign_failures(self) -> None:
        assigned = {failure.serial for run in self.all for failure in run.failures}
        fresh = [each for each in _native.failed_blocks() if each.serial not in assigned]
        for run in self.all if fresh else ():
            self.note_blocks(run)  # C++ can rewire it without our knowing
        for run in self.all:
            run.failures += [each for each in fresh if each.block in run.blocks]

    def forget_dropped(self) -> None:
        """Their failures were printed, and nobody is left to raise them to."""
        for run in [run for run in self.all if run.flowgraph() is None]:
            _native.forget_failures([failure.serial for failure in run.failures])
            self.all.remove(run)

    def stop_failed(self) -> bool:
        """Returns whether any flowgraph is left to watch."""
        with self.lock:
            self.assign_failures()
            for run in list(self.all):
                # Stopping a locked flowgraph would leave wait() waiting for ever.
                if len(run.failures) > run.acted_on and not run.locks:
                    run.acted_on, run.is_stopped = len(run.failures), True
                    _stop(run)
            self.is_watched = any(run.flowgraph() is not None for run in self.all)
            return self.is_watched

    def watch(self) -> None:
        def poll() -> None:
            while self.stop_failed():
                time.sleep(_POLL_SECONDS)

        with self.lock:
            if self.all and not self.is_watched:
                self.is_watched = True
                threading.Thread(target=poll, name="gpudsp failures", daemon=True).start()


_runs = _Runs()


def _stop(run: _Run) -> None:
    if (flowgraph := run.flowgraph()) is None:
        return
    with contextlib.suppress(RuntimeError, ValueError):  # it is being rewired
        _native.cut_recordings_short(flowgraph._impl)
    flowgraph.stop()
    qt_failures.show(flowgraph, run.failures[-1].message.decode(errors="replace"))


def _start_blocks(run: _Run, call: Proceed) -> None:
    before = _native.blocks_started()
    call()
    if _native.blocks_started() != before:
        with _runs.lock:
            _runs.note_blocks(run)
        _runs.watch()


def _note_unlock(run: _Run | None) -> None:
    with _runs.lock:
        if run and run.locks:
            run.locks -= 1
        _runs.lock.notify_all()


@contextlib.contextmanager
def _waiting(flowgraph: Any) -> Iterator[None]:
    """Takes turns with lock() once a failure has stopped the flowgraph."""
    with _runs.lock:
        run = _runs.of(flowgraph) or _Run(weakref.ref(flowgraph))
        _runs.lock.wait_for(lambda: not (run.is_stopped and run.locks))
        run.waits += 1
    try:
        yield
    finally:
        with _runs.lock:
            run.waits -= 1
            _runs.lock.notify_all()


class Failures(Listener):
    def start(self, flowgraph: Any, proceed: Proceed) -> None:
        with _runs.lock:
            _runs.assign_failures()
            _runs.forget_dropped()
            run = _runs.of(flowgraph) or _Run(weakref.ref(flowgraph))
            run.acted_on, run.is_stopped = len(run.failures), False
            _runs.all = [*(each for each in _runs.all if each is not run), run]
        _start_blocks(run, proceed)

    def lock(self, flowgraph: Any, proceed: Proceed) -> None:
        with _runs.lock:
            _runs.lock.wait_for(
                lambda: not any(run.is_stopped and run.waits for run in _runs.all), _STOP_SECONDS
            )
            if run := _runs.of(flowgraph):
                run.locks += 1
        try:
            proceed()
        except Exception:
            _note_unlock(run)
            raise

    def unlock(self, flowgraph: Any, proceed: Proceed) -> None:
        with _runs.lock:
            run = _runs.of(flowgraph)
        try:
            _start_blocks(run, proceed) if run else proceed()
        finally:
            _note_unlock(run)

    def wait(self, flowgraph: Any, proceed: Proceed) -> None:
        with _waiting(flowgraph):
            proceed()
        with _runs.lock:
            _runs.assign_failures()
            run = _runs.of(flowgraph)
            if run is None or (run.failures and qt_failures.would_abort(flowgraph)):
                return  # in the second case the process ends with status 1
            _runs.all.remove(run)
        _native.raise_failures([failure.serial for failure in run.failures])


def _to_basic_block(method: Method, block: Any) -> Any:
    _runs.watch()  # it may be joining a running flowgraph
    return method(block)


def _end_python_blocks(wait: Method) -> None:
    """One that is still at work when Python ends would crash the process."""
    if not (running := connected_ids()):
        return
    with _runs.lock:
        for run in _runs.all:
            _runs.note_blocks(run)
        flowgraphs = [run.flowgraph() for run in _runs.all if run.blocks & running]
    for flowgraph in flowgraphs:
        if flowgraph is not None:
            flowgraph.stop()
            wait(flowgraph)


def _forget_the_parent_process() -> None:
    global _runs
    _runs = _Runs()
    _native.forget_failures([failure.serial for failure in _native.failed_blocks()])


def install() -> None:
    """Before the hooks, so that it gets GNU Radio's own wait()."""
    atexit.register(_end_python_blocks, gr.top_block.wait)
    os.register_at_fork(after_in_child=_forget_the_parent_process)
    for kind in _native.block, _native.recording_sink:
        wrap(kind, "to_basic_block", _to_basic_block)
