"""Runs a block's op on arrays, without a flowgraph."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from .. import _native
from .._samples import DType, numpy_form
from .kinds import NumpyKind, Shape, kind_of

Port = tuple[DType, Shape]


def _ports(described: list[tuple[str, list[int]]]) -> list[Port]:
    forms = [(numpy_form(name), dims) for name, dims in described]
    return [(dtype, (*dims, *pair)) for (dtype, pair), dims in forms]


def _without_ones(shape: Shape) -> Shape:
    return tuple(length for length in shape if length != 1)


def _one_or_tuple(results: list[Any]) -> Any:
    return results[0] if len(results) == 1 else tuple(results)


def _end_to_end(kind: NumpyKind, parts: Sequence[Any]) -> Any:
    """A copy only if several have items."""
    filled = [x for x in parts if len(x)] or [parts[0]]
    return kind.joined(filled) if len(filled) > 1 else filled[0]


class Op:
    """Call it with one array for each input; it returns an array, or a tuple of several.

    An array is a stream of items along its first axis. Streams run on from call to call, and
    items short of a whole frame wait for the next, or for drain(). whole() does an array by itself.
    The results are of the inputs' kind and lie where they do. GPU arrays are used in place, in
    order with the caller's current stream.
    """

    _has_ended: bool

    def __init__(self, block: _native.block) -> None:
        self._block = block
        self._op = block._op()
        self._inputs, self._outputs = _ports(self._op.inputs), _ports(self._op.outputs)
        self._begin()
        # Asked once, since pybind11 3 takes over 0.1 ms to reach a method of a block's base.
        self._device, self._fewest_outputs = block.device(), block.output_signature().min_streams()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._block, name)

    def __dir__(self) -> list[str]:
        methods = (name for name in vars(type(self._block)) if not name.startswith("_"))
        return sorted({*super().__dir__(), *methods})

    def __repr__(self) -> str:
        return f"<Op of {self._block.name()} on {self._device}>"

    def __reduce__(self) -> tuple[Any, ...]:
        name = self._block.name()
        raise TypeError(f"an Op of a block cannot be pickled; make it as ops.{name}(...) instead")

    def device(self) -> str:
        """Where it runs: "cpu" or "cuda:N"."""
        return self._device

    def reset(self) -> None:
        """Starts a new stream, as after construction."""
        self._begin()
        self._block.reset()

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        """The outputs that these further items of the stream give.

        `out` is an array for the result, or one for each of the first results.
        """
        if self._has_ended:
            self.reset()
        kind = self._kind_of(inputs)
        results = self._run(kind, self._streams(kind, inputs), out)
        kind.give_back(inputs)
        return _one_or_tuple(results)

    def drain(self) -> Any:
        """Ends the stream, and returns the outputs that it still owes, as if zeros followed.

        An unfinished average gives none. The next call starts a new stream, as after reset().
        """
        if self._has_ended:
            self.reset()
        kind = self._last_kind or kind_of(())
        rest = self._rest(kind, self._delay() if self._last_kind else 0)
        self._has_ended = True
        return _one_or_tuple(rest)

    def whole(self, *inputs: Any) -> Any:
        """The outputs of whole arrays, as a stream of their own, lined up with the inputs.

        They last as long as the inputs do, and the op's own delay is taken out. The delay of a
        filter's taps stays, as in scipy.signal.lfilter().
        """
        kind = self._kind_of(inputs)
        if self._last_kind or self._has_ended:
            self.reset()
        streams, (zeros, delay) = self._streams(kind, inputs), self._alignment()
        parts = []
        if zeros:
            parts.append(self._run(kind, self._zeros(kind, zeros, len(streams)), None))
            self._items = 0
        parts += [self._run(kind, streams, None), self._rest(kind, delay)]
        kind.give_back(inputs)
        results = [_end_to_end(kind, port) for port in zip(*parts, strict=True)]
        self._has_ended = True
        return _one_or_tuple([x[delay:] for x in results])

    def _begin(self) -> None:
        self._waiting: list[Any] = []
        self._last_kind: NumpyKind | None = None
        self._last_inputs = len(self._inputs)
        self._has_ended = False
        # The counts go back to the last setter, which may have changed the rate.
        self._items, self._produced, self._owed_before = 0, 0, Fraction()

    def _before_a_setter(self) -> None:
        """Counts the items that the op has taken at the rate that it has had."""
        if self._has_ended:
            self.reset()
        waiting = len(self._waiting[0]) if self._waiting else 0
        self._owed_before += (self._items - waiting) * self._rate()
        self._items = waiting

    def _rate(self) -> Fraction:
        return Fraction(self._op.irregular_rate) or Fraction(self._op.frame_out, self._op.frame_in)

    def _delay(self) -> int:
        """In output items."""
        return self._op.delay

    def _zeros_before(self) -> int:
        """The items to put before a stream whose first output would belong to a later input."""
        return self._op.lead_in

    def _alignment(self) -> tuple[int, int]:
        """The zeros that whole() puts before its inputs, and the outputs that it then drops."""
        return self._zeros_before(), self._delay()

    def _outputs_owed(self, delay: int) -> int:
        if self._op.counts_vary:  # a gate owes nothing for what it has dropped
            return self._op.outputs_for(self._op.step) if self._waiting else 0
        # An irregular rate has been rounded.
        due = (self._owed_before + self._items * self._rate()) * (1 - Fraction(1, 1 << 50))
        return max(0, math.ceil(due) + delay - self._produced)

    def _rest(self, kind: NumpyKind, delay: int) -> list[Any]:
        """The stream's last outputs, where they come `delay` items late."""
        owed, step = self._outputs_owed(delay), self._op.step
        if not owed:
            return self._results(kind, 0, None, [])
        steps, more = math.ceil(owed / self._rate() / step), 1
        while self._op.outputs_for(steps * step) < owed:
            steps, more = steps + more, 2 * more
        missing = steps * step - (len(self._waiting[0]) if self._waiting else 0)
        zeros = self._zeros(kind, missing, self._last_inputs)
        return [x[:owed] for x in self._run(kind, zeros, None)]

    def _ports_for(self, inputs: int) -> list[Port]:
        return self._inputs + self._inputs[-1:] * (inputs - len(self._inputs))

    def _zeros(self, kind: NumpyKind, items: int, inputs: int) -> list[Any]:
        return [kind.zeros((items, *item), dtype) for dtype, item in self._ports_for(inputs)]

    def _streams(self, kind: NumpyKind, inputs: Sequence[Any]) -> list[Any]:
        ports = self._ports_for(len(inputs))
        streams = [self._stream(kind, x, port) for x, port in zip(inputs, ports, strict=True)]
        lengths = [len(stream) for stream in streams]
        if len(set(lengths)) > 1:
            raise self._refusal(f"its inputs have {lengths} items; they must have equally many")
        return streams

    def _run(self, kind: NumpyKind, streams: list[Any], out: Any) -> list[Any]:
        fresh = len(streams[0])
        if self._waiting:
            if self._last_kind is not kind or len(self._waiting) != len(streams):
                raise self._refusal("items wait from a call with other kinds of array; reset() it")
            streams = [kind.joined([*pair]) for pair in zip(self._waiting, streams, strict=True)]

        items = len(streams[0]) // self._op.step * self._op.step
        produced = self._op.outputs_for(items)
        results = self._results(kind, produced, out, streams)
        addresses = [kind.address(x) for x in streams], [kind.address(x) for x in results]
        if kind.gpu is None:
            given = self._op.run_from_host(*addresses, items, produced)
        else:
            with kind.in_order_with(self._op.stream):
                given = self._op.run_on_device(*addresses, items, produced)
        if given < produced:  # as from a gate
            pairs = zip(results, self._outputs, strict=False)
            results = [x.reshape(-1, *item)[:given] for x, (_, item) in pairs]
        self._waiting = [kind.joined([x[items:]]) for x in streams if len(x) > items]
        self._last_kind, self._last_inputs = kind, len(streams)
        self._items += fresh
        self._produced += given
        return results

    def _refusal(self, cause: str) -> ValueError:
        return ValueError(f"{self._block.name()}: {cause}")

    def _kind_of(self, inputs: Sequence[Any]) -> NumpyKind:
        wanted = len(self._inputs)
        if len(inputs) < wanted or (len(inputs) > wanted and not self._op.more_inputs):
            raise TypeError(f"{self._block.name()} takes {wanted} arrays, not {len(inputs)}")
        kind = kind_of(inputs[0])
        if any(kind_of(x) is not kind for x in inputs[1:]):
            raise self._refusal("its inputs must all be of one library, and in one place")
        if kind.gpu is not None and self._device != f"cuda:{kind.gpu}":
            raise self._refusal(f"the array is on cuda:{kind.gpu}, and the op on {self.device()}")
        return kind

    def _stream(self, kind: NumpyKind, array: Any, port: Port) -> Any:
        dtype, item = port
        array = kind.adopt(array)
        given, shape, size = kind.dtype_of(array), tuple(array.shape), math.prod(item)
        if not np.can_cast(given, dtype, "same_kind" if dtype.kind in "fc" else "equiv"):
            raise TypeError(f"{self._block.name()}: the array holds {given}; it must hold {dtype}")
        lengths = _without_ones(shape)
        is_flat = len(shape) == 1 and shape[0] % size == 0
        if not is_flat and _without_ones(item) not in (lengths, lengths[1:]):
            expected = ", ".join(["items", *map(str, item)])
            raise self._refusal(
                f"the array's shape is {shape}; it must be ({expected}), "
                f"or flat with a multiple of {size} values"
            )
        return kind.packed(array, dtype).reshape(math.prod(shape) // size, *item)

    def _results(self, kind: NumpyKind, items: int, out: Any, streams: list[Any]) -> list[Any]:
        if out is None:
            return [kind.empty((items, *item), dtype) for dtype, item in self._outputs]
        results = list(out) if isinstance(out, tuple | list) else [out]
        if not self._fewest_outputs <= len(results) <= len(self._outputs):
            raise self._refusal(f"out has {len(results)} arrays; it must have {len(self._outputs)}")
        for index, (result, (dtype, item)) in enumerate(zip(results, self._outputs, strict=False)):
            size = items * math.prod(item)
            if kind_of(result) is not kind or kind.is_foreign(result) or not kind.is_packed(result):
                raise self._refusal(f"out must be a contiguous {kind.name} array, as the input is")
            if kind.dtype_of(result) != dtype or math.prod(result.shape) != size:
                raise self._refusal(f"out must hold {size} values of {dtype}")
            if isinstance(result, np.ndarray) and not result.flags.writeable:
                raise self._refusal("out is read-only")
            start, others = kind.address(result), streams + results[:index]
            if any(-x.nbytes < kind.address(x) - start < result.nbytes for x in others):
                raise self._refusal("out overlaps an input, or another result")
        return results
