"""The ops of tracking loops."""

from typing import Any

from .declared import DeclaredOp
from .kinds import NumpyKind


class Loop(DeclaredOp):
    """A call gives the first output alone, which is the quickest. traced() gives all."""

    _is_traced = False

    def traced(self, x: Any) -> Any:
        """As a call, but a tuple of all the outputs that the block can have."""
        self._is_traced = True
        try:
            return self(x)
        finally:
            self._is_traced = False

    def _results(self, kind: NumpyKind, items: int, out: Any, streams: list[Any]) -> list[Any]:
        if out is not None or self._is_traced:
            return super()._results(kind, items, out, streams)
        wanted = self._outputs[: self._fewest_outputs]
        return [kind.empty((items, *item), dtype) for dtype, item in wanted]


class BandEdgeLoop(Loop):
    """Its output is as late as its filters are long."""

    def _delay(self) -> int:
        return int(self.filter_size())


class SymbolClock(Loop):
    """With lanes, a call gives a tuple of an array for each, since their lengths differ."""

    def _results(self, kind: NumpyKind, items: int, out: Any, streams: list[Any]) -> list[Any]:
        self._room = super()._results(kind, items, out, streams)
        return self._room

    def _run(self, kind: NumpyKind, streams: list[Any], out: Any) -> list[Any]:
        results = super()._run(kind, streams, out)
        room, self._room = self._room, []
        if self._fewest_outputs == 1:
            return results
        return [x[:count] for x, count in zip(room, self._block._symbols_by_lane(), strict=True)]

    def _rest(self, kind: NumpyKind, delay: int) -> list[Any]:
        items = self._block._items_held_back() if self._last_kind else 0
        return self._run(kind, self._zeros(kind, items, 1), None)
