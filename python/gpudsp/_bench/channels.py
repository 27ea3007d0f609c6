"""The channel models as ops, beside their stock blocks in a flowgraph."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gnuradio import blocks

from .. import _peers, ops
from .._twins import stock_module
from .harness import Bench, Row, agrees, rate_row, run_to_end

_CHECKED_SAMPLES = 200_000
_PATHS = [0, 0.1, 1.3], [1, 0.99, 0.97], 8


def _beside_stock(bench: Bench, name: str, case: str, limit: float | None, *arguments: Any) -> Row:
    make_stock = getattr(stock_module(name), name)
    x, sink = bench.noise(bench.samples), blocks.vector_sink_c()
    seconds, result = bench.time_op(getattr(ops, name)(*arguments, device=bench.device), x)
    start = x[:_CHECKED_SAMPLES]
    run_to_end(
        blocks.vector_source_c(start.get() if bench.on_gpu else start), make_stock(*arguments), sink
    )
    expected = bench.xp.asarray(np.array(sink.data(), "c8"))
    stock = bench.items_a_second(_peers.IdleSource(8), make_stock(*arguments), blocks.null_sink(8))
    correct = agrees(result[: len(expected)], expected, 1e-4)
    return rate_row(
        f"{name}, {case}", x.size, seconds, correct, "the stock block", x.size / stock, limit=limit
    )


def rows(bench: Bench) -> Iterator[Row]:
    yield _beside_stock(bench, "channel_model", "noise alone", 10, 0.1)
    impairments = 0.1, 0.01, 1.0001, [1, 0.2j, -0.1]
    yield _beside_stock(bench, "channel_model", "all impairments", 10, *impairments)
    yield _beside_stock(bench, "fading_model", "Doppler 1e-4", None, 8, 1e-4)
    for doppler, limit in (1e-4, 1), (1e-2, None):
        case, arguments = f"3 paths, Doppler {doppler:.0e}", (8, doppler, True, 4, 0, *_PATHS)
        yield _beside_stock(bench, "selective_fading_model", case, limit, *arguments)
