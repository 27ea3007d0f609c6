"""The burst detector, on the GPU's own data and through its command."""

import contextlib
import functools
import io
import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import ops
from .harness import Bench, Row
from .listening import BURST_START, PERIOD_SECONDS, RATE, cached_band

_RATE = 400e6
_BURSTS = 16


def burst_scene(bench: Bench, samples: int) -> tuple[Any, list[int]]:
    """Noise with bursts a hundredth of the band wide and 20 dB over it, and where each begins.

    One is on for a quarter of the time.
    """
    xp, x = bench.xp, bench.noise(samples)
    length = samples // _BURSTS // 4
    starts = [k * samples // _BURSTS + length // 2 for k in range(_BURSTS)]
    for k, start in enumerate(starts):
        is_inside = abs(xp.fft.fftfreq(length) - (k * 7 % _BURSTS / _BURSTS - 0.47)) < 0.005
        x[start : start + length] += 10 * xp.fft.ifft(bench.noise(length) * is_inside, norm="ortho")
    return x, starts


def _command(bench: Bench) -> Row:
    with cached_band(bench, {}) as band, contextlib.redirect_stderr(io.StringIO()):
        speed, printed = band.time_command("bursts", "--json")
        planted = np.arange(BURST_START, band.samples / RATE, PERIOD_SECONDS)
    starts = [each["start_s"] for each in json.loads(printed)]
    correct = len(starts) == len(planted) and np.allclose(starts, planted, rtol=0, atol=1e-4)
    return Row(
        "gpudsp bursts, a burst in every 10^6 samples", speed / 1e9, "GS/s", correct, limit=5
    )


def rows(bench: Bench) -> Iterator[Row]:
    # As many samples as a call in a flowgraph has.
    x, starts = burst_scene(bench, 1 << (21 if bench.quick else 25))
    for size in (256,) if bench.quick else (1024, 4096, 16384):
        detect = ops.burst_detector(_RATE, fft_size=size, device=bench.device)
        found = [each["sample_start"] for each in detect(x) + detect.drain()]
        correct = len(found) == _BURSTS and np.allclose(found, starts, rtol=0, atol=2 * size)
        rate = x.size / bench.seconds(functools.partial(detect, x))
        yield Row(f"burst detection, FFT {size}", rate / 1e9, "GS/s", correct, limit=40)
    yield _command(bench)
