"""The search for known waveforms."""

import importlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .. import ops
from .harness import Bench, Row, rate_row

_RATE, _LENGTH, _CODES = 4e6, 16_000, 32
_DOPPLERS = np.arange(-12e3, 12e3 + 1, 125)


def _cupy_search(bench: Bench, x: Any, codes: Any, together: int) -> Callable[[], Any]:
    """Returns each code's shift, delay and level. The maps of `together` codes are made at once."""
    xp, cufft = bench.xp, importlib.import_module("cupy.cuda.cufft")
    carriers = np.exp(-2j * np.pi * np.outer(_DOPPLERS / _RATE, np.arange(_LENGTH)))
    carriers, weights = xp.asarray(carriers, "c8"), xp.fft.fft(codes).conj()[:, None] / _LENGTH
    weights_power = abs(weights[:, 0]) ** 2 / len(_DOPPLERS)
    maps = xp.empty((together, *carriers.shape), "c8")
    peaks = xp.empty((_CODES, len(_DOPPLERS)), "f4")
    plan = cufft.Plan1d(_LENGTH, cufft.CUFFT_C2C, together * len(_DOPPLERS))
    largest, total = (
        xp.ReductionKernel("complex64 x", "float32 y", "norm(x)", step, "y = a", "0", name)
        for step, name in [("max(a, b)", "largest_power"), ("a + b", "total_power")]
    )

    def search() -> Any:
        spectra = xp.fft.fft(carriers * x)
        for first in range(0, _CODES, together):
            xp.multiply(weights[first : first + together], spectra, out=maps)
            plan.fft(maps, maps, cufft.CUFFT_INVERSE)
            largest(maps, peaks[first : first + together], axis=2)
        shifts = peaks.argmax(axis=1)
        delays = abs(xp.fft.ifft(weights[:, 0] * spectra[shifts])).argmax(axis=1)
        levels = peaks.max(axis=1) / (weights_power @ total(spectra, axis=0))
        return xp.stack([shifts, delays, levels]).get()

    return search


def _gps(bench: Bench) -> Row:
    """Five of the codes are in the noise, as in a recording of the sky."""
    xp, codes = bench.xp, bench.xp.sign(bench.noise(_CODES, _LENGTH).real).astype("c8")
    x, cycles = bench.noise(_LENGTH), xp.arange(_LENGTH) / _RATE
    for code in range(5):
        carrier = xp.exp(2j * np.pi * float(_DOPPLERS[40 * code + 3]) * cycles)
        x += 0.2 * xp.roll(codes[code], 3001 * code) * carrier
    op = ops.template_search(codes, _RATE, _DOPPLERS, periodic=True, device=bench.device)
    peers = [_cupy_search(bench, x, codes, together) for together in (1, 4, _CODES)]
    found, (shifts, delays, levels) = op(x), peers[-1]()
    is_correct = [each["template"] for each in found] == [*range(5)] and all(
        (each["sample"], each["doppler_hz"]) == (delays[code], _DOPPLERS[int(shifts[code])])
        and abs(each["level_db"] - 10 * np.log10(levels[code])) < 0.01
        for code, each in enumerate(found)
    )
    return rate_row(
        "template search, 32 GPS codes x 193 shifts x 4 ms",
        _LENGTH,
        bench.seconds(lambda: op(x)),
        is_correct,
        "CuPy",
        min(map(bench.seconds, peers)),
        2,
        unit="MS/s",
    )


def _preamble(bench: Bench) -> Row:
    x, preamble = bench.noise(bench.samples), bench.noise(256)
    starts = [*range(1000, bench.samples - 10_000, 500_009)]
    for start in starts:
        x[start : start + len(preamble)] += 2 * preamble
    op = ops.template_search(preamble, _RATE, device=bench.device)
    is_correct = [each["sample"] for each in op(x) + op.drain()] == starts
    seconds = bench.seconds(lambda: op(x))
    return Row("template search, a preamble of 256", x.size / seconds / 1e9, "GS/s", is_correct)


def rows(bench: Bench) -> Iterator[Row]:
    yield _gps(bench)
    yield _preamble(bench)
