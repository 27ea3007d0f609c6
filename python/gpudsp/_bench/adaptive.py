"""The lattices and the canceller."""

import importlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from gnuradio import blocks

from .. import _peers, lattice, ops
from .._samples import Array
from .harness import Bench, Row, agrees, rate_row

_STAGES = 32
_CHECKED = 1 << 17


def _scene(bench: Bench, samples: int) -> tuple[Any, Any]:
    x = bench.noise(samples)
    desired = 1e-3 * bench.noise(samples)
    desired[3:] += (0.5 + 0.5j) * x[:-3]
    return x, desired


def _on_host(array: Any) -> Array:
    return np.asarray(array.get() if hasattr(array, "get") else array)


def lattice_row(bench: Bench, least_ratio: float | None, limit: float | None) -> Row:
    x, desired = _scene(bench, bench.samples)
    seconds, error = bench.time_op(
        ops.lattice(_STAGES, device=bench.device), x, desired, first_output_only=True
    )
    first = _on_host(x[:_CHECKED]), _on_host(desired[:_CHECKED]), _STAGES
    on_cpu = ops.lattice(_STAGES, device="cpu")
    peer = (lambda: on_cpu(*first[:2])) if bench.on_gpu else lambda: _peers.scalar_lattice(*first)
    correct = agrees(_on_host(error[:_CHECKED]), _peers.scalar_lattice(*first), 1e-3)
    return rate_row(
        f"lattice, {_STAGES} stages, on {bench.device}",
        len(x),
        seconds,
        correct,
        "our CPU back end" if bench.on_gpu else "a scalar CPU loop",
        bench.seconds(peer) * len(x) / _CHECKED,
        least_ratio,
        limit,
        "MS/s",
    )


def _least_squares(bench: Bench) -> Row:
    x, desired = _scene(bench, bench.samples)
    seconds, error = bench.time_op(
        ops.rls_lattice(_STAGES, device=bench.device), x, desired, first_output_only=True
    )
    first = _on_host(x[:_CHECKED]), _on_host(desired[:_CHECKED])
    on_cpu = ops.rls_lattice(_STAGES, device="cpu")
    # An exact fit leaves the noise, and a little more for its short memory.
    noise = desired[-_CHECKED:] - (0.5 + 0.5j) * x[-_CHECKED - 3 : -3]
    return rate_row(
        f"rls_lattice, {_STAGES} stages",
        len(x),
        seconds,
        agrees(error[-_CHECKED:], noise, 0.15),
        "our CPU back end",
        bench.seconds(lambda: on_cpu(*first)) * len(x) / _CHECKED,
        200,
        2500,
        "MS/s",
    )


def _small_calls(bench: Bench) -> Row:
    x, desired = (_on_host(each) for each in _scene(bench, 1 << 16))
    rates, correct = [], True
    for device in bench.device, "cpu":
        block = lattice(_STAGES, device=device)
        block.set_max_noutput_items(8192)
        reference, wanted = blocks.vector_source_c(x, True), blocks.vector_source_c(desired, True)
        rates.append(
            bench.items_a_second(reference, block, blocks.null_sink(8), also=[(wanted, (block, 1))])
        )
        correct = correct and block.error_power()[-1] < 0.1
    return rate_row(
        "lattice, calls of 8192, stock to stock",
        1,
        1 / rates[0],
        bool(correct),
        "our CPU back end",
        1 / rates[1],
        5,
        unit="MS/s",
    )


def _wiener(x: Array, desired: Array, taps: int) -> Array:
    signal, linalg = (
        importlib.import_module("scipy.signal"),
        importlib.import_module("scipy.linalg"),
    )
    lags = slice(len(x) - 1, len(x) - 1 + taps)
    weights = linalg.solve_toeplitz(
        signal.correlate(x, x)[lags], signal.correlate(desired, x)[lags]
    )
    return np.asarray(desired - signal.oaconvolve(x, weights.astype(x.dtype))[: len(x)])


def _canceller(bench: Bench, taps: int, limit: float) -> Row:
    interval = 1 << 20
    x, desired = _scene(bench, max(interval, bench.samples // 4))
    seconds, residual = bench.time_op(
        ops.canceller(taps, interval, device=bench.device), x, desired
    )
    first = _on_host(x[:interval]), _on_host(desired[:interval]), taps
    peer = bench.seconds(lambda: _wiener(*first)) * len(x) / interval
    correct = agrees(_on_host(residual[:interval]), _wiener(*first), 0.05)
    return rate_row(
        f"canceller, {taps} taps, interval 2^20",
        len(x),
        seconds,
        correct,
        "a SciPy Wiener solve",
        peer,
        100,
        limit,
        "MS/s",
    )


def rows(bench: Bench) -> Iterator[Row]:
    yield lattice_row(bench, None, 7000)
    yield _small_calls(bench)
    yield _least_squares(bench)
    yield _canceller(bench, 128, 5000)
    yield _canceller(bench, 410, 2000)
