"""The twins: on a GPU beside a plain copy, and on the CPU beside their stock blocks."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from gnuradio import blocks

from .. import _blocks, _peers
from .._twins import TWINS, Example, stock_module
from .harness import Bench, Row, agrees, connected, rate_row

_CHECKED_ITEMS = 8192
_CALL_BYTES = 64 << 20  # the most that a flowgraph gives a block at once
_SPARE_ITEMS = 1024  # a resampler's calls differ in length, its first by that of its taps


class _Twin(NamedTuple):
    name: str
    title: str
    example: Example


def timed_twins() -> Iterator[_Twin]:
    for name, twin in TWINS.items():
        examples = [each for each in twin.examples if each.is_timed]
        for each in examples:
            yield _Twin(name, f"{name}{tuple(each.arguments())}" if examples[1:] else name, each)


def _ours(twin: _Twin, device: str) -> Any:
    return getattr(_blocks, twin.name)(*twin.example.arguments(), device=device)


def _stock(twin: _Twin) -> Any:
    return getattr(stock_module(twin.name), twin.name)(*twin.example.arguments())


def _sizes(signature: Any, ports: int) -> list[int]:
    return [signature.sizeof_stream_item(port) for port in range(ports)]


def _first_output(twin: _Twin, block: Any, dtype: str) -> Any:
    """Of a sink, the number of items that it took."""
    chains, sinks = [], []
    for port, size in enumerate(_sizes(block.input_signature(), twin.example.inputs)):
        floats = np.random.default_rng(port).uniform(0.5, 2, _CHECKED_ITEMS * size).astype("f4")
        chains.append([blocks.vector_source_b(floats.view("u1"), False, size), (block, port)])
    for port, size in enumerate(_sizes(block.output_signature(), twin.example.outputs)):
        sinks.append(blocks.vector_sink_b(size))
        chains.append([(block, port), blocks.head(size, _CHECKED_ITEMS // 32), sinks[-1]])
    connected(*chains).run()
    if not sinks:
        return np.array([block.nitems_read(0)])
    return np.array(sinks[0].data(), "u1").view(dtype).astype(float)


def _agrees_with_stock(twin: _Twin, timed: Any) -> bool:
    timed.reset()
    dtype = "f4" if any("f32" in name for name, _ in timed._op().outputs[:1]) else "u1"
    result, expected = (_first_output(twin, each, dtype) for each in (timed, _stock(twin)))
    if twin.name == "null_source":  # the one block whose zeros prove something
        return result.size > 0 and np.array_equal(result, expected)
    return agrees(result, expected, max(twin.example.tolerance, 1e-4))


def timed_call(
    bench: Bench, block: Any, example: Example, call_bytes: int, samples: Callable[[int], Any]
) -> tuple[float, int]:
    """Its seconds, and the bytes that it reads and writes. `samples` gives so many of cf32."""
    block.check_topology(example.inputs, example.outputs)  # some rates depend on the ports
    op = block._op()
    sizes = (
        _sizes(block.input_signature(), example.inputs),
        _sizes(block.output_signature(), example.outputs),
    )
    ratio = op.outputs_for(op.step << 16) / (op.step << 16)
    widest = max(*sizes[0], ratio * sum(sizes[1]), 1)
    items = max(int(min(call_bytes, 8 * bench.samples) / widest) // op.step, 1) * op.step
    inputs = [samples(items * size // 8 + 1) for size in sizes[0]]
    produced = op.outputs_for(items)
    outputs = [bench.xp.empty((2 * produced + _SPARE_ITEMS) * size, "u1") for size in sizes[1]]
    addresses = [[each.data.ptr for each in arrays] for arrays in (inputs, outputs)]
    bench.synchronise()
    seconds = bench.seconds(lambda: op.run_on_device(*addresses, items, op.outputs_for(items)))
    return seconds, int(example.share_read * items * sum(sizes[0])) + produced * sum(sizes[1])


def is_like_a_copy(name: str, example: Example) -> bool:
    """A sink moves no bytes, and a file is read only in a flowgraph."""
    return bool(example.outputs) and not TWINS[name].path


def _beside_copy(bench: Bench, twin: _Twin) -> Row:
    block = _ours(twin, bench.device)
    seconds, moved = timed_call(bench, block, twin.example, _CALL_BYTES, bench.noise)
    correct, copy = _agrees_with_stock(twin, block), bench.copy_seconds(moved)
    return rate_row(
        twin.title,
        moved,
        seconds,
        correct,
        "copy",
        copy,
        twin.example.min_share_of_copy,
        unit="GB/s",
    )


def _items_a_second(bench: Bench, twin: _Twin, block: Any) -> float:
    sources = map(_peers.IdleSource, _sizes(block.input_signature(), twin.example.inputs))
    sinks = list(map(blocks.null_sink, _sizes(block.output_signature(), twin.example.outputs)))
    others = [[source, (block, port)] for port, source in enumerate(sources)]
    others += [[(block, port), sink] for port, sink in enumerate(sinks)]
    return bench.items_a_second_into(sinks[:1] or [block], others)


def _beside_stock(bench: Bench, twin: _Twin) -> Row:
    block = _ours(twin, bench.device)
    ours, stock = (1 / _items_a_second(bench, twin, each) for each in (block, _stock(twin)))
    work, target = (twin.title, None) if bench.on_gpu else (f"CPU: {twin.title}", 0.9)
    correct = _agrees_with_stock(twin, block)
    return rate_row(work, 1, ours, correct, "the stock block", stock, target, unit="MS/s")


def rows(bench: Bench) -> Iterator[Row]:
    for twin in timed_twins():
        has_copy = bench.on_gpu and is_like_a_copy(twin.name, twin.example)
        yield _beside_copy(bench, twin) if has_copy else _beside_stock(bench, twin)
