"""Looks for slow paths: times each twin on arguments and samples drawn at random.

The arguments are its example's, with each number and each list's length scaled at random.
"""

import functools
import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import _blocks
from .harness import Bench, Row
from .twins import is_like_a_copy, timed_call, timed_twins

_CALL_BYTES = 16 << 20
_DRAWS, _LISTED = 8, 20
_LARGEST_FACTOR = 30
_KINDS = "noise", "loud noise", "faint noise", "zeros", "impulses", "bursts", "NaNs"


def _varied(random: np.random.Generator, value: Any) -> Any:
    factor = _LARGEST_FACTOR ** random.uniform(-1, 1)
    if type(value) is float:
        return value * factor
    if type(value) is int:
        return max(round(value * factor), min(value, 1))
    if isinstance(value, list | np.ndarray) and len(value) > 1:
        scale = min(1, 1 / factor) if isinstance(value[0], float | complex) else 1
        return (scale * np.resize(value, max(round(len(value) * factor), 1))).tolist()
    return value


def _samples(bench: Bench, kind: str, count: int) -> Any:
    samples = bench.noise(count)
    samples *= {"loud noise": 1e4, "faint noise": 1e-20, "zeros": 0}.get(kind, 1)
    if kind == "bursts":
        samples[bench.xp.arange(count) % 20_000 < 2000] *= 1000
    elif kind in ("impulses", "NaNs"):
        samples[::10_007] = 1e4 if kind == "impulses" else np.nan
    return samples


def _ports(signature: Any, usual: int) -> int:
    most = signature.max_streams()
    return int(max(signature.min_streams(), usual if most < 0 else min(usual, most)))


def _drawn_rows(bench: Bench) -> Iterator[Row]:
    random = np.random.default_rng(0)
    for name, _, example in timed_twins():
        for _ in range(_DRAWS if is_like_a_copy(name, example) else 0):
            arguments = [_varied(random, each) for each in example.arguments()]
            kind = str(random.choice(_KINDS))
            try:
                block = getattr(_blocks, name)(*arguments, device=bench.device)
                samples = functools.partial(_samples, bench, kind)
                wired = example._replace(
                    inputs=_ports(block.input_signature(), example.inputs),
                    outputs=_ports(block.output_signature(), example.outputs),
                )
                seconds, moved = timed_call(bench, block, wired, _CALL_BYTES, samples)
            except (TypeError, ValueError):  # it refuses them
                continue
            shown = (
                f"{len(x)} values" if isinstance(x, list) else reprlib.repr(x) for x in arguments
            )
            yield Row(f"{name}({', '.join(shown)}) on {kind}", moved / seconds / 1e9, "GB/s", None)


def rows(bench: Bench) -> Iterator[Row]:
    one_call_each = Bench(bench.device, True, bench.command)
    yield from sorted(_drawn_rows(one_call_each), key=lambda row: row.value)[:_LISTED]
