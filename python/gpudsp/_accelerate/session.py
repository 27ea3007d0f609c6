"""Runs a top_block's plan.

The program's own wiring is never changed. A second C++ top block takes the first one's place for
starting, stopping and locking, and is wired from the plan at each start() and unlock().
"""

import contextlib
import functools
import itertools
import threading
import weakref
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from gnuradio import gr

from .. import _native
from .._flowgraph.qt_failures import is_window
from . import names, qt_sinks, records, report, targets
from .check import Check
from .enlarged import EnlargedBuffers
from .graph import Graph
from .hier_blocks import End
from .notices import say
from .plan import Options, Plan
from .swaps import record_of
from .targets import REFUSALS, Target

_WIRING_METHODS = (
    "primitive_connect",
    "primitive_disconnect",
    "primitive_msg_connect",
    "primitive_msg_disconnect",
    "disconnect_all",
)


def _first_target(graph: Graph, asked: str | None) -> Target:
    ours = (node.block for node in graph.nodes if isinstance(node.block, _native.block))
    uses_a_gpu = any(block.device() != "cpu" for block in ours)
    return targets.opened(asked) if uses_a_gpu else targets.presumed(asked)


def _plan_again(session: "weakref.ref[Session]") -> None:
    if alive := session():
        alive.plan_again()


def _edge_list(wired: Any, of_messages: bool) -> str:
    """As GNU Radio writes it."""
    edges = _native.flat_edges(wired)[of_messages]
    return "".join(f"{a.alias()}:{p}->{b.alias()}:{q}\n" for (a, p), (b, q) in edges)


class _Edges:
    """The edges of one kind that the running top block has."""

    def __init__(self, connect: Callable[..., None], disconnect: Callable[..., None]) -> None:
        self._connect, self._disconnect = connect, disconnect
        self._present: dict[Hashable, tuple[Any, ...]] = {}

    def become(self, edges: Iterable[tuple[End, End]]) -> None:
        wanted: dict[Hashable, tuple[Any, ...]] = {
            (a.unique_id(), str(p), b.unique_id(), str(q)): (a, p, b, q) for (a, p), (b, q) in edges
        }
        for key in self._present.keys() - wanted.keys():
            self._disconnect(*self._present.pop(key))
        for key in [key for key in wanted if key not in self._present]:
            self._connect(*wanted[key])
            self._present[key] = wanted[key]


class Session:
    def __init__(self, flowgraph: Any, catch_exceptions: bool = True) -> None:
        self.flowgraph = weakref.ref(flowgraph)
        self._locking = threading.RLock()  # so that one thread's rewiring is whole when planned
        self._locks, self._starts, self._is_started = 0, 0, False
        self._wired, self._catch_exceptions = flowgraph._impl, catch_exceptions
        self._running: Any = None
        self._target = Target()
        self._plan: Plan | None = None
        self._said, self._owes_limit = ("", ""), False
        self._first_maxima: dict[tuple[int, int], int] = {}
        self._check, self._enlarged = Check(), EnlargedBuffers()

    @property
    def is_diverted(self) -> bool:
        return self._running is not None

    def start(self, start: Callable[[], None], options: Options) -> None:
        is_first = not self.is_diverted
        if is_first and (self._locks or self._is_started):  # too late to change top blocks
            start()
            return self._note_start()
        try:
            graph = Graph(self._wired)
        except REFUSALS:
            if is_first:
                return start()  # for GNU Radio's own error
            raise
        with contextlib.closing(graph):
            return self._start_with(graph, start, options)

    def _start_with(self, graph: Graph, start: Callable[[], None], options: Options) -> None:
        is_first = not self.is_diverted
        if options.explain:
            report.time_blocks()
        self._enlarged = EnlargedBuffers()  # a start allocates all buffers afresh
        plan, remark = self._arrange(graph, options)
        try:
            start()
        except REFUSALS as error:
            if not (is_first and self.is_diverted):
                raise
            # Either a block refuses our buffers, or the program is about to get its own error.
            remark = f"it could not start with ours: {error}"
            self._undivert()
            self._check = Check()
            plan.abandon(remark)
            start()
        self._note_start()
        self._owes_limit = options.explain
        self._tell(plan, remark, options)

    def lock(self, lock: Callable[[], None]) -> None:
        with self._locking:
            self._locks += 1
            self._check.cut()
            lock()

    def note_stop(self) -> None:
        self._check.cut()

    def plan_again(self) -> None:
        """At once if it is running, else at the next start."""

        def rewire() -> None:
            if self._is_started and (flowgraph := self.flowgraph()):
                gr.top_block.lock(flowgraph)
                gr.top_block.unlock(flowgraph)

        # unlock() waits for the blocks' threads, which Python knows only as dummies.
        if isinstance(threading.current_thread(), threading._DummyThread):
            threading.Thread(target=rewire, name="gpudsp rewiring").start()
        else:
            rewire()

    def unlock(self, unlock: Callable[[], None], options: Options | None) -> None:
        with self._locking:
            is_last, self._locks = self._locks == 1, max(self._locks - 1, 0)
            try:
                if is_last and self._is_started and options:
                    self._rewire(options)
            finally:
                unlock()
            if is_last and self._is_started:
                self._check.note_start()

    def _rewire(self, options: Options) -> None:
        with contextlib.closing(Graph(self._wired)) as graph:
            if self.is_diverted:
                self._tell(*self._arrange(graph, options), options)
            else:
                with records.lock:
                    Plan(graph, Target(), options).abandon(
                        "it joined a flowgraph that runs as it is"
                    )

    def _note_start(self) -> None:
        self._is_started, self._starts = True, self._starts + 1
        self._check.note_start()

    def wait(self, wait: Callable[[], None]) -> None:
        starts = self._starts
        wait()
        if self._starts == starts:  # else another thread has started it again
            self._is_started = False
            self.tell_results()

    def tell_results(self) -> None:
        for each in self._check.conclude():
            say(each)
        if self._owes_limit and self._plan:
            say(report.times(self._plan))
        self._owes_limit = False

    def _arrange(self, graph: Graph, options: Options) -> tuple[Plan, str]:
        for each in self._check.conclude():
            say(each)
        if options.explain or options.check:
            variables = names.names_in(self.flowgraph())
            for node in graph.nodes:
                node.variable = variables.get(node.id, "")
        graph.size_stock_buffers(self._first_maxima)
        with records.lock:
            records.registry.prune()
            if not self.is_diverted and any(node.record for node in graph.nodes):
                self._target = _first_target(graph, options.device)
            plan = self._plan = Plan(graph, self._target, options)
            self._target = plan.target
            beside = self._check.prepare(plan) if options.check else []
            plan.adopt()
        for node in plan.swap_of:
            record_of(node).plan_again = functools.partial(_plan_again, weakref.ref(self))
        if plan.blocks and not self.is_diverted:
            self._divert()
        if self.is_diverted:
            if is_window(self.flowgraph()):
                qt_sinks.keep_for_good(node.block for node in graph.nodes)
            self._streams.become(
                itertools.chain(plan.streams(), beside, self._enlarged.edges_for(plan))
            )
            self._messages.become(plan.messages())
        return plan, plan.remark

    def _divert(self) -> None:
        running = gr.gr_python.top_block_pb(self._wired.name(), self._catch_exceptions)
        self._streams = _Edges(running.primitive_connect, running.primitive_disconnect)
        self._messages = _Edges(running.primitive_msg_connect, running.primitive_msg_disconnect)
        self._running = running
        wiring = {name: getattr(self._wired, name) for name in _WIRING_METHODS}
        for name, of_messages in ("edge_list", False), ("msg_edge_list", True):
            wiring[name] = functools.partial(_edge_list, self._wired, of_messages)
        own = {
            name: each for name, each in wiring.items() if not hasattr(type(self.flowgraph()), name)
        }
        vars(self.flowgraph()).update(own, _impl=running)

    def _undivert(self) -> None:
        vars(self.flowgraph())["_impl"] = self._wired
        del self._streams, self._messages
        self._running = None

    def _tell(self, plan: Plan, remark: str, options: Options) -> None:
        """Without `explain`, only the first time."""
        text = report.summary(plan, remark), report.explanation(plan) if options.explain else ""
        if text != self._said and (options.explain or not self._said[0]):
            say("\n".join(filter(None, text)))
            self._said = text
