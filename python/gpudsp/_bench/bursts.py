"""The burst detector, on the GPU's own data and through its command."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import burst_detector, ops, vector_source
from .harness import Bench, Row

_RATE = 400e6
_BURSTS = 16


def _scene(bench: Bench, samples: int) -> tuple[Any, list[int]]:
    """Noise with bursts a hundredth of the band wide and 20 dB over it, and where each begins."""
    xp, x = bench.xp, bench.noise(samples)
    length = samples // _BURSTS // 2
    starts = [k * samples // _BURSTS + length // 2 for k in range(_BURSTS)]
    for k, start in enumerate(starts):
        is_inside = abs(xp.fft.fftfreq(length) - (k * 7 % _BURSTS / _BURSTS - 0.47)) < 0.005
        x[start : start + length] += 10 * xp.fft.ifft(bench.noise(length) * is_inside, norm="ortho")
    return x, starts


def rows(bench: Bench) -> Iterator[Row]:
    x, starts = _scene(bench, 1 << (21 if bench.quick else 25))
    for size in (256,) if bench.quick else (1024, 4096, 16384):
        detect = ops.burst_detector(_RATE, fft_size=size, device=bench.device)
        found = [each["sample_start"] for each in detect(x) + detect.drain()]
        correct = len(found) == _BURSTS and np.allclose(found, starts, rtol=0, atol=2 * size)
        rate = bench.items_a_second(
            vector_source(x.get(), True, device=bench.device),
            burst_detector(_RATE, fft_size=size, device=bench.device),
        )
        yield Row(f"flowgraph: burst detection, FFT {size}", rate / 1e9, "GS/s", correct, limit=40)
