"""Runs a block's op on arrays, without a flowgraph."""

import math
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec

import numpy as np

from .. import _native
from .._samples import numpy_form
from .kinds import NumpyKind, Shape, is_foreign, kind_of

Arguments = ParamSpec("Arguments")
Port = tuple[np.dtype[Any], Shape]


def _ports(described: list[tuple[str, list[int]]]) -> list[Port]:
    forms = [(numpy_form(name), dims) for name, dims in described]
    return [(dtype, (*dims, *pair)) for (dtype, pair), dims in forms]


def _without_ones(shape: Shape) -> Shape:
    return tuple(length for length in shape if length != 1)


class Op:
    """Call it with one array for each input; it returns an array, or a tuple of several.

    An array is a stream of items along its first axis. Streams run on from call to call, and
    items short of a whole frame wait for the next. The results are of the inputs' kind and lie
    where they do. GPU arrays are used in place, in order with the caller's current stream.
    """

    def __init__(self, block: _native.block) -> None:
        self._block = block
        self._op = block._op()
        self._inputs, self._outputs = _ports(self._op.inputs), _ports(self._op.outputs)
        self._waiting: list[Any] = []
        # Asked once, since pybind11 3 takes over 0.1 ms to reach a method of a block's base.
        self._device, self._fewest_outputs = block.device(), block.output_signature().min_streams()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._block, name)

    def reset(self) -> None:
        """Starts a new stream, as after construction."""
        self._waiting = []
        self._block.reset()

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        """`out` is an array for the result, or one for each of the first results."""
        kind = self._kind_of(inputs)
        ports = self._inputs + self._inputs[-1:] * (len(inputs) - len(self._inputs))
        streams = [self._stream(kind, x, port) for x, port in zip(inputs, ports, strict=True)]
        lengths = [len(stream) for stream in streams]
        if len(set(lengths)) > 1:
            raise self._refusal(f"its inputs have {lengths} items; they must have equally many")
        if self._waiting:
            if kind_of(self._waiting[0]) is not kind or len(self._waiting) != len(streams):
                raise self._refusal("items wait from a call with other kinds of array; reset() it")
            streams = [kind.joined([*pair]) for pair in zip(self._waiting, streams, strict=True)]

        items = len(streams[0]) // self._op.step * self._op.step
        produced = self._op.outputs_for(items)
        results = self._results(kind, produced, out, streams)
        addresses = [kind.address(x) for x in streams], [kind.address(x) for x in results]
        if kind.gpu is None:
            given = self._op.run_from_host(*addresses, items, produced)
        else:
            with kind.in_order_with(self._op.stream, inputs):
                given = self._op.run_on_device(*addresses, items, produced)
        if given < produced:  # as from a gate
            pairs = zip(results, self._outputs, strict=False)
            results = [x.reshape(-1, *item)[:given] for x, (_, item) in pairs]
        self._waiting = [kind.joined([x[items:]]) for x in streams if len(x) > items]
        return results[0] if len(results) == 1 else tuple(results)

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
            if kind_of(result) is not kind or is_foreign(result) or not kind.is_packed(result):
                raise self._refusal(f"out must be a contiguous {kind.name} array, as the input is")
            if kind.dtype_of(result) != dtype or math.prod(result.shape) != size:
                raise self._refusal(f"out must hold {size} values of {dtype}")
            if isinstance(result, np.ndarray) and not result.flags.writeable:
                raise self._refusal("out is read-only")
            start, others = kind.address(result), streams + results[:index]
            if any(-x.nbytes < kind.address(x) - start < result.nbytes for x in others):
                raise self._refusal("out overlaps an input, or another result")
        return results


class ReportingOp(Op):
    """A call returns what the block would send as messages, as a list of dicts.

    What the array leaves undecided comes with a later call, or from drain().
    """

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        if out is not None:
            raise self._refusal("it returns reports, and takes no out")
        kind = self._kind_of(inputs)
        stream = self._stream(kind, inputs[0], self._inputs[0])
        if kind.gpu is None:
            return self._served(kind.address(stream), len(stream), True, False)
        with kind.in_order_with(self._op.stream, inputs):
            return self._served(kind.address(stream), len(stream), False, False)

    def drain(self) -> list[dict[str, Any]]:
        """Ends the stream, and returns its last reports."""
        return self._served(0, 0, True, True)

    def _served(
        self, address: int, items: int, on_host: bool, is_last: bool
    ) -> list[dict[str, Any]]:
        return [
            dict(each.fields) | ({} if (cut := each.samples) is None else {"samples": cut})
            for each in self._op.serve_array(address, items, on_host, is_last)
        ]


def op_of(block: Callable[Arguments, _native.block]) -> Callable[Arguments, Op]:
    def make(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Op:
        made = block(*arguments, **keywords)
        return ReportingOp(made) if made._op().reports else Op(made)

    make.__name__ = make.__qualname__ = block.__name__
    make.__doc__ = block.__doc__
    return make
