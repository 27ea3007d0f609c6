"""Ops whose streams do not simply end in zeros, or whose shape does not tell their delay."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _blocks
from .declared import DeclaredOp
from .kinds import NumpyKind
from .op import Op


class ReportingOp(DeclaredOp):
    """A call returns what the block would send as messages, as a list of dicts.

    What the array leaves undecided comes with a later call, or from drain().
    """

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        """Returns the reports that this array decides, as a list of dicts."""
        if out is not None:
            raise self._refusal("it returns reports, and takes no out")
        kind = self._kind_of(inputs)
        stream = self._stream(kind, inputs[0], self._inputs[0])
        self._last_kind = kind
        if kind.gpu is None:
            return self._served(kind.address(stream), len(stream), True, False)
        with kind.in_order_with(self._op.stream):
            reports = self._served(kind.address(stream), len(stream), False, False)
        kind.give_back(inputs)
        return reports

    def drain(self) -> list[dict[str, Any]]:
        """Ends the stream, and returns its last reports."""
        return self._served(0, 0, True, True)

    def whole(self, *inputs: Any) -> Any:
        """All the reports of one array, as a stream of its own."""
        if self._last_kind:
            self.reset()
        return self(*inputs) + self.drain()

    def _served(
        self, address: int, items: int, on_host: bool, is_last: bool
    ) -> list[dict[str, Any]]:
        return [
            dict(each.fields) | ({} if (cut := each.samples) is None else {"samples": cut})
            for each in self._op.serve_array(address, items, on_host, is_last)
        ]


class AveragingOp(DeclaredOp):
    """An unfinished average is left out, since zeros would bias it."""

    def _zeros_before(self) -> int:
        return 0

    def _outputs_owed(self, delay: int) -> int:
        return 0


class GroupDelayOp(DeclaredOp):
    """A filter that is meant to pass its input, and tells how late."""

    def _delay(self) -> int:
        return int(self.group_delay())


class HilbertOp(DeclaredOp):
    """Its real part is its input, half of its taps late."""

    def _delay(self) -> int:
        return int(self.history()) // 2


class LookAheadOp(DeclaredOp):
    """It delays its input by all of its window but one item."""

    def _delay(self) -> int:
        return int(self._arguments["nsamples"]) - 1


class InterpolatorOp(DeclaredOp):
    """Its first output lies on the fourth of the eight samples that it is made from."""

    def _zeros_before(self) -> int:
        return 3


class ViterbiOp(DeclaredOp):
    """Its frames begin with the stream, and the symbols after its end are erased."""

    def _zeros_before(self) -> int:
        return 0

    def _zeros(self, kind: NumpyKind, items: int, inputs: int) -> list[Any]:
        return [zeros + 128 for zeros in super()._zeros(kind, items, inputs)]


class CcsdsDecoderOp(DeclaredOp):
    """It decides each byte four bytes later."""

    def _delay(self) -> int:
        return 4


class RationalResamplerOp(DeclaredOp):
    """whole() centres the taps on each output, as scipy.signal.resample_poly() does."""

    def _alignment(self) -> tuple[int, int]:
        up, down = self._op.frame_out, self._op.frame_in
        # The taps end in the zeros that fill their last phases.
        rows = self._arguments["vlen"] if self._has_lane_taps() else 1
        used = np.reshape(self.taps(), (rows, -1)).any(axis=0)
        centre = (max(len(np.trim_zeros(used, "b")), 1) - 1) // 2
        centre = round(centre * up / self.interpolation())
        # With these zeros more, the centre falls on an output.
        zeros = -centre * pow(up, -1, down) % down
        return self._op.lead_in + zeros, (centre + zeros * up) // down

    def _has_lane_taps(self) -> bool:
        return np.ndim([self._arguments, *self._setters.values()][-1]["taps"]) == 2


class CancellerOp(DeclaredOp):
    """A last, short interval is fitted with the samples before it. Zeros would spoil its fit."""

    _recent: list[Any]
    _last_fit: Op

    def _run(self, kind: NumpyKind, streams: list[Any], out: Any) -> list[Any]:
        kept = sum(self._arguments[name] for name in ("interval", "taps", "lead"))
        before = (
            self._recent if self._items and self._last_kind is kind else [x[:0] for x in streams]
        )
        results = super()._run(kind, streams, out)
        self._recent = [
            kind.joined([old[max(0, len(old) + len(new) - kept) :], new[-kept:]])
            for old, new in zip(before, streams, strict=True)
        ]
        return results

    def _rest(self, kind: NumpyKind, delay: int) -> list[Any]:
        taps, interval, lead = (self._arguments[name] for name in ("taps", "interval", "lead"))
        self._last_fit = Op(self._block)
        if not self._items:
            return super()._rest(kind, 0)
        *references, desired = self._recent
        dtype, parts = kind.dtype_of(desired), [desired[:0]]
        if left := self._items - self._produced:
            count = min(interval, self._items)
            zeros = kind.zeros((math.ceil(len(desired) / count) * count - len(desired),), dtype)
            fit = _blocks.canceller(taps, count, lead, len(references), device=self._device)
            self._last_fit = Op(fit)
            parts.append(self._last_fit(*(kind.joined([zeros, x]) for x in self._recent))[-left:])
        if lead:  # these samples' references lie partly beyond the end, and so join no fit
            zeros = kind.zeros((lead,), dtype)
            residual = kind.joined([zeros, desired])[-lead:]
            weights = np.reshape(self._last_fit.taps(), (len(references), taps))
            for row, x in zip(weights, references, strict=True):
                estimate = Op(_blocks.fir_filter_ccc(1, row, device=self._device))
                residual = residual - estimate(kind.joined([x, zeros]))[-lead:]
            parts.append(residual)
        return [kind.joined(parts)]

    def _call(self, name: str, variables: Any) -> Any:
        if name == "taps" and self._has_ended:
            return self._last_fit.taps()
        return super()._call(name, variables)


class DelayOp(DeclaredOp):
    """Its items are of any type. drain() gives the lanes' ends, and whole() leaves them late."""

    def _make(self, variables: Any) -> None:
        super()._make({**variables, "delay": _by_lane(variables["delay"])})

    def _call(self, name: str, variables: Any) -> Any:
        by_lane = {"d": _by_lane(variables["d"])} if name == "set_dly" else {}
        return super()._call(name, {**variables, **by_lane})

    def _streams(self, kind: NumpyKind, inputs: Sequence[Any]) -> list[Any]:
        if len(inputs) != 1:
            raise TypeError(f"delay takes 1 array, not {len(inputs)}")
        array, size = kind.adopt(inputs[0]), self._arguments["itemsize"]
        dtype, item = kind.dtype_of(array), tuple(array.shape[1:])
        if dtype.hasobject or dtype.itemsize * math.prod(item) != size:
            raise self._refusal(
                f"the array's items are {item} of {dtype}; each must have {size} bytes"
            )
        self._inputs = self._outputs = [(dtype, item)]
        return super()._streams(kind, [array])

    def _delay(self) -> int:
        return int(self.dly())

    def _alignment(self) -> tuple[int, int]:
        return 0, 0


def _by_lane(delay: Any) -> Any:
    """On arrays, no buffer holds a stream back, and so one delay is that of a single lane."""
    return delay if np.ndim(delay) else [delay]
