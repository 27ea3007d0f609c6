"""chains.py rates|values FOLDER

Ordinary chains behind the files in FOLDER. With `rates` it prints each one's samples a second, and
with `values` it saves what each makes of its file's start.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from gnuradio import analog, blocks, digital, filter, gr

mode, folder = sys.argv[1], Path(sys.argv[2])
CHECKED_SAMPLES = 1 << 17
PREAMBLE = np.exp(1j * np.arange(256) ** 2 / 80)
# A Butterworth low-pass filter of order 6, to a tenth of the sample rate.
POLES = np.exp(1j * np.pi * (np.arange(6) + 3.5) / 6) * np.tan(np.pi / 10)
FEEDBACK = np.poly((1 + POLES) / (1 - POLES)).real


def low_pass(length: int, cutoff: float) -> list[float]:
    """`cutoff` is a part of half the sample rate."""
    taps = np.sinc(cutoff * (np.arange(length) - (length - 1) / 2)) * np.hamming(length)
    return [float(tap) for tap in taps / taps.sum()]


def fir(cutoff: float) -> Any:
    return filter.fir_filter_ccf(1, low_pass(255, cutoff))


def tuner() -> Any:
    return filter.freq_xlating_fir_filter_ccf(50, low_pass(1201, 0.016), 0, 1)


def squelched_fm(*arguments: Any) -> list[Any]:
    squelch, audio = analog.pwr_squelch_cc(*arguments), filter.fir_filter_fff(8, low_pass(99, 0.1))
    return [fir(0.99), squelch, analog.quadrature_demod_cf(1), audio]


def iir() -> Any:
    forward = np.poly([-1] * 6) * FEEDBACK.sum() / 64
    return filter.iir_filter_ffd(forward.tolist(), FEEDBACK.tolist(), False)


CHAINS: dict[str, Callable[[], list[Any]]] = {
    "AGC with impulses": lambda: [fir(0.8), analog.agc_cc(1e-2, 1, 1)],
    "IIR of order 6": lambda: [fir(0.2), blocks.complex_to_real(), iir()],
    "gating squelch": lambda: squelched_fm(-30, 0.01, 0, True),
    "flapping squelch": lambda: squelched_fm(-20, 0.01, 10),
    "threshold": lambda: [fir(0.2), blocks.complex_to_mag(), blocks.threshold_ff(0.02, 0.04)],
    "open throttle": lambda: [blocks.throttle(8, 1e12), tuner()],
    "copy": lambda: [blocks.copy(8), tuner()],
    "pfb decimator": lambda: [filter.pfb.decimator_ccf(20, low_pass(801, 0.04), 3)],
    "pfb interpolator": lambda: [filter.pfb.interpolator_ccf(4, low_pass(201, 0.2))],
    "corr_est": lambda: [digital.corr_est_cc(PREAMBLE.tolist(), 4, 1, 0.9999)],
    "packets of 64": lambda: [blocks.stream_to_tagged_stream(8, 1, 64, "len"), fir(0.2)],
    "to a file": lambda: [fir(0.2)],
}


def connected(name: str, result: Path | None, length: int = 0) -> tuple[Any, Any]:
    path = folder / ("impulses" if "impulses" in name else "noise")
    source = blocks.file_source(8, str(path), not length, 0, length)
    chain, top = CHAINS[name](), gr.top_block()
    size = chain[-1].output_signature().sizeof_stream_item(0)
    top.connect(
        source, *chain, blocks.file_sink(size, str(result)) if result else blocks.null_sink(size)
    )
    return top, source


def samples_a_second(name: str) -> float:
    written = folder / "written"
    top, source = connected(name, written if name == "to a file" else None)
    top.start()
    time.sleep(0.2)
    began, before = time.perf_counter(), source.nitems_written(0)
    time.sleep(0.5)
    rate = float(source.nitems_written(0) - before) / (time.perf_counter() - began)
    top.stop()
    top.wait()
    written.unlink(missing_ok=True)
    return rate


if mode == "rates":
    print(json.dumps({name: samples_a_second(name) for name in CHAINS}))
else:
    for name in CHAINS:
        connected(name, folder / name, CHECKED_SAMPLES)[0].run()
