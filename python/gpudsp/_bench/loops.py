"""The tracking loops beside stock's: locked, by lanes, and where they cannot lock."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from gnuradio import analog, blocks, digital
from gnuradio.filter import firdes

from .. import _blocks, ops
from .harness import Bench, Row, agrees, connected, rate_row
from .modulated import ROLLOFF, carrier, psk, shaped, with_noise

_PERIOD = 1 << 19
"""Each signal repeats after so many samples, without a seam."""
_SNR_DB, _LANES, _LANE_RATE = 10, 256, 2


class _Loop(NamedTuple):
    title: str
    module: Any
    name: str
    arguments: tuple[Any, ...]
    signal: str
    min_rate: float | None
    least_ratio_on_cpu: float
    tolerance: float = 1e-4

    def stock(self) -> Any:
        return getattr(self.module, self.name)(*self.arguments)

    def agrees(self, result: Any, expected: Any) -> bool:
        """Nothing corrects an FLL's phase, so its turn from sample to sample is compared."""
        common = min(len(result), len(expected))
        pair = [each[:common] for each in (result, expected)]
        if self.title == "FLL":
            pair = [each[1:] * each[:-1].conj() for each in pair]
        return common > len(expected) - 3 and agrees(pair[0], pair[1], self.tolerance)


def _clock(name: str, arguments: tuple[Any, ...], signal: str, rate: float | None = None) -> _Loop:
    return _Loop(name.rpartition("_")[0], digital, name, arguments, signal, rate, 3, 1e-2)


_MATCHED = firdes.root_raised_cosine(32, 32, 1 / 4, ROLLOFF, 32 * 45)
_LOOPS = [
    _Loop("PLL", analog, "pll_carriertracking_cc", (0.01, 1, -1), "carrier", 5, 2),
    _Loop("Costas loop", digital, "costas_loop_cc", (0.01, 4), "symbols", 2, 2),
    _Loop("agc2", analog, "agc2_cc", (0.1, 0.01), "pulses", 2, 2),
    _Loop("FLL", digital, "fll_band_edge_cc", (4, 0.35, 45, 0.002), "turning pulses", 1, 3),
    _clock("symbol_sync_cc", (digital.TED_GARDNER, 4, 0.01), "pulses", 2),
    _clock("clock_recovery_mm_cc", (4, 1e-4, 0.5, 0.02, 0.005), "pulses"),
    _clock("pfb_clock_sync_ccf", (4, 0.0628, _MATCHED, 32, 16), "unfiltered pulses"),
]


def _signal(kind: str) -> Any:
    tone = carrier(_PERIOD, 2 * np.pi * 100 / _PERIOD)
    if kind in ("carrier", "symbols"):
        return with_noise(tone * (psk(_PERIOD) if kind == "symbols" else 1), _SNR_DB)
    symbols = psk(_PERIOD // 4 - 13)  # the clock is 100 parts in a million slow
    pulses = shaped(
        np.concatenate([symbols, symbols[:16]]), _PERIOD / len(symbols), kind == "pulses"
    )
    return with_noise(pulses[:_PERIOD] * (tone if kind == "turning pulses" else 1), _SNR_DB)


def _from_stock(loop: _Loop, x: Any) -> Any:
    sink = blocks.vector_sink_c()
    connected([blocks.vector_source_c(x), loop.stock(), sink]).run()
    return np.array(sink.data(), "c8")


def _seconds_an_item(bench: Bench, block: Any, x: Any) -> float:
    chain = [blocks.vector_source_c(x, True), block, blocks.null_sink(8)]
    return 1 / bench.items_a_second_into([block], [chain])


def _timed_op(bench: Bench, loop: _Loop, x: Any, lanes: int) -> tuple[float, Any]:
    """The seconds for each sample, and the first lane's output from a fresh state."""
    op = getattr(ops, loop.name)(*loop.arguments, vlen=lanes, device=bench.device)
    on_device = bench.xp.asarray(x)
    if lanes == 1:
        samples = bench.xp.tile(on_device, max(bench.samples // _PERIOD, 1))
    else:
        samples = bench.xp.stack([bench.xp.roll(on_device, -997 * k) for k in range(lanes)], 1)
    result = op(samples)
    first = result[0] if isinstance(result, tuple) else result.reshape(len(result), -1)[:, 0]
    return bench.seconds(lambda: op(samples)) / samples.size, first.get() if bench.on_gpu else first


def _unlocked_rows(bench: Bench, loop: _Loop, x: Any) -> Iterator[Row]:
    noise = with_noise(np.zeros(_PERIOD), 0, seed=1)
    bursts = np.where(np.arange(_PERIOD) % 16_384 < 4096, x, 0.3 * noise).astype("c8")
    for kind, samples in ("noise", noise), ("short bursts", bursts):
        twin = getattr(_blocks, loop.name)(*loop.arguments, device=bench.device)
        ours, stock = (_seconds_an_item(bench, each, samples) for each in (twin, loop.stock()))
        work = f"{loop.title} on {kind}, in a flowgraph"
        yield rate_row(work, 1, ours, None, "the stock block", stock, 0.9, unit="MS/s")


def rows(bench: Bench) -> Iterator[Row]:
    for loop in _LOOPS:
        x = _signal(loop.signal)
        expected, stock = _from_stock(loop, x), _seconds_an_item(bench, loop.stock(), x)
        seconds, result = _timed_op(bench, loop, x, 1)
        timing = 1, seconds, loop.agrees(result, expected), "the stock block", stock
        if not bench.on_gpu:
            yield rate_row(f"CPU: {loop.title}", *timing, loop.least_ratio_on_cpu, unit="MS/s")
            continue
        yield rate_row(f"{loop.title}, locked at {_SNR_DB} dB", *timing, limit=loop.min_rate)
        seconds, result = _timed_op(bench, loop, x, _LANES)
        timing = 1, seconds, loop.agrees(result, expected), "the stock block", stock
        yield rate_row(f"{loop.title}, {_LANES} lanes", *timing, limit=_LANE_RATE)
        yield from _unlocked_rows(bench, loop, x)
