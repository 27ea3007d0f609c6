"""Ops at the sizes that users run, rather than at those that suit a GPU."""

import functools
import importlib
import importlib.util
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ... import gpudsp
from .._arrays.op import Op
from .harness import Bench, Row, agrees, rate_row
from .receivers import low_pass
from .transforms import bare_cufft

Make = functools.partial[Any]


def maker(block: Callable[..., Any], *arguments: Any, **keywords: Any) -> Make:
    return functools.partial(block, *arguments, **keywords)


def samples_to_check(op: Op) -> int:
    """Enough for a few outputs, and to fill any filter here."""
    items, vlen = op._op.step, math.prod(op._inputs[0][1])
    while op._op.outputs_for(items) < 2 or items * vlen < 1 << 17:
        items *= 2
    return items * vlen


def _timed(bench: Bench, make: Make) -> tuple[list[Any], Any, float, bool]:
    """The inputs, the output, the seconds, and whether the output begins as the CPU's does."""
    op, on_cpu = Op(make(device=bench.device)), Op(make(device="cpu"))
    step, checked = op._op.step * math.prod(op._inputs[0][1]), samples_to_check(on_cpu)
    # Each of many inputs gets as much as a call in a flowgraph does.
    wanted = bench.samples // min(len(op._inputs), 8)
    samples = max(wanted // step * step, checked)
    inputs = [bench.noise(samples) for _ in op._inputs]
    seconds, result = bench.time_op(op, *inputs)
    expected = on_cpu(*(x[:checked].get() for x in inputs))
    return inputs, result, seconds, agrees(result[: len(expected)].get(), expected)


def _row(
    bench: Bench, work: str, make: Make, rate: float | None, share: float | None = None
) -> Row:
    inputs, result, seconds, correct = _timed(bench, make)
    copy = bench.copy_seconds(result.nbytes + sum(x.nbytes for x in inputs))
    return rate_row(work, inputs[0].size, seconds, correct, "the limit", copy, share, rate)


def _vkfft_seconds(bench: Bench, x: Any) -> tuple[float, Any]:
    plan = importlib.import_module(".._vkfft", __package__).Plan(x.shape[1], len(x))
    out = bench.xp.empty_like(x)
    return bench.seconds(lambda: plan.run(x.data.ptr, out.data.ptr)), out


def _fft(bench: Bench, size: int, windowed: bool, rate: float | None) -> Iterator[Row]:
    make = maker(gpudsp.fft_vcc, size, True, np.hanning(size) if windowed else [], windowed)
    (x,), _, seconds, correct = _timed(bench, make)
    work, x = f"{'window + FFT + shift' if windowed else 'FFT'} {size}", x.reshape(-1, size)
    cufft = bare_cufft(bench, x)
    yield rate_row(
        work,
        x.size,
        seconds,
        correct,
        "bare cuFFT",
        bench.seconds(cufft),
        None if rate else 0.9,
        rate,
    )
    if importlib.util.find_spec(".._vkfft", __package__):
        peer_seconds, spectra = _vkfft_seconds(bench, x)
        correct = correct and agrees(spectra, cufft())
        yield rate_row(work, x.size, seconds, correct, "bare VkFFT", peer_seconds)


def _filters(bench: Bench) -> Iterator[Row]:
    for work, rate, make in (
        ("FIR, 8191 taps", 50, maker(gpudsp.fir_filter_ccf, 1, low_pass(8191, 0.05))),
        ("FIR, 65535 taps", 20, maker(gpudsp.fir_filter_ccf, 1, low_pass(65535, 0.05))),
        ("FIR, 63 taps, 100 lanes", 80, maker(gpudsp.fir_filter_ccf, 1, low_pass(63, 0.05), 100)),
        ("FIR, 255 taps, 200 lanes", 80, maker(gpudsp.fir_filter_ccf, 1, low_pass(255, 0.05), 200)),
        (
            "translating FIR, 9639 taps by 400",
            60,
            maker(gpudsp.freq_xlating_fir_filter_ccf, 400, low_pass(9639, 1 / 800), 1e5, 1e7),
        ),
    ):
        yield _row(bench, work, make, rate)
    for up, down, rate in (3, 4, 100), (1, 10, 100), (24, 25, 45), (160, 147, 45), (48, 625, 45):
        yield _row(
            bench, f"resampler {up}/{down}", maker(gpudsp.rational_resampler_ccf, up, down), rate
        )


_TIME_TO_READY = """
import sys, time
import numpy as np
from gnuradio.gpudsp import ops
x = np.ones(12_000, "c8")
ops.conjugate_cc(device=sys.argv[1])(x)
began = time.perf_counter()
power = ops.spectrometer(6000, 2, device=sys.argv[1])(x)
print(time.perf_counter() - began, power[0, 3000])
"""


def _times_to_ready(bench: Bench) -> Iterator[Row]:
    """Each in a new process, which has opened the GPU already."""
    with tempfile.TemporaryDirectory() as cache:
        for work, limit in ("the first time", 3), ("from the cache", 0.1):
            printed = subprocess.check_output(
                [sys.executable, "-c", _TIME_TO_READY, bench.device],
                env={**os.environ, "XDG_CACHE_HOME": cache},
            )
            seconds, at_dc = map(float, printed.split())
            yield Row(
                f"a compiled block is ready, {work}",
                seconds,
                "s",
                abs(at_dc - 1) < 1e-4,
                limit=limit,
            )


def rows(bench: Bench) -> Iterator[Row]:
    for size in 1000, 8192, 16384:
        yield from _fft(bench, size, True, 150)
    for size in 65536, 1 << 20:
        yield from _fft(bench, size, True, None)
    yield from _fft(bench, 6643, False, 60)
    yield from _fft(bench, 997, False, None)
    for size, rate in (1000, 150), (8192, 150), (16384, 150), (65536, 85):
        yield _row(bench, f"spectrometer {size}", maker(gpudsp.spectrometer, size, 256), rate)
    for taps, rate in (4, 150), (8, 110):
        make = maker(gpudsp.spectrometer, 4096, 256, taps=taps)
        yield _row(bench, f"spectrometer 4096, {taps} taps", make, rate)
    for work, make in (
        ("16384, 8 taps", maker(gpudsp.spectrometer, 16384, 256, taps=8)),
        ("2048, no average", maker(gpudsp.spectrometer, 2048, 1)),
    ):
        yield _row(bench, f"spectrometer {work}", make, None)
    yield _row(bench, "channelizer 100", maker(gpudsp.channelizer, 100), 110)
    for channels in 20, 200, 800:
        make = maker(gpudsp.channelizer, channels, None, channels // 2)
        yield _row(bench, f"channelizer {channels}, oversampled twice", make, 55)
    yield from _filters(bench)
    yield _row(bench, "correlator, 16 inputs", maker(gpudsp.correlator, 16, 1024, 1000), None, 0.5)
    yield from _times_to_ready(bench)
