"""Commands on a long cached recording, and the live waterfall."""

import contextlib
import importlib.util
import io
import os
import shutil
import tempfile
import time
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ... import gpudsp
from .._samples import Array
from .harness import Bench, Row, running

RATE = 20e6
STATIONS = {(k - 16) * 500e3 + 100e3: 500.0 + 60 * k for k in range(32)}
"""The tone that each FM station plays, by its offset."""
BURST_HZ, BURST_START, BURST_SECONDS = 9e6, 0.02, 0.002
PERIOD_SECONDS = 0.05
"""After which the band repeats, with its one burst."""


def _period(stations: dict[float, float]) -> Array:
    """As ci8."""
    t = np.arange(round(PERIOD_SECONDS * RATE)) / RATE
    x = np.random.default_rng(0).standard_normal(2 * len(t)).view(complex)
    for station, tone in stations.items():
        x += 3.5 * np.exp(2j * np.pi * station * t + 50e3j / tone * np.sin(2 * np.pi * tone * t))
    is_on = (t >= BURST_START) & (t < BURST_START + BURST_SECONDS)
    x += 3.5 * is_on * np.exp(2j * np.pi * BURST_HZ * t)
    return np.asarray(x.view(float).round().clip(-128, 127).astype("i1"))


class CachedBand:
    """4 GiB of ci8 in the page cache, or 64 MiB for a quick run. cached_band() makes one."""

    def __init__(self, bench: Bench, folder: Path, stations: dict[float, float]) -> None:
        self._bench, self._long, self._short = bench, folder / "long.ci8", folder / "short.ci8"
        self.outputs = folder / "outputs"
        """For the command's files. It is emptied before each run."""
        period, size = _period(stations).tobytes(), 64 << 20 if bench.quick else 4 << 30
        self.samples, self._short_samples = size // 2, len(period) // 2
        self._short.write_bytes(period)
        with self._long.open("wb") as file:
            file.writelines([period] * (size // len(period)) + [period[: size % len(period)]])

    def _run(self, path: Path, command: str, flags: tuple[object, ...]) -> tuple[float, str]:
        shutil.rmtree(self.outputs, ignore_errors=True)
        self.outputs.mkdir()
        line = command, path, "--rate", RATE, "--device", self._bench.device, *flags
        began = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            if self._bench.command(list(map(str, line))):
                raise RuntimeError(f"gpudsp {command} failed")
        return time.perf_counter() - began, printed.getvalue()

    def time_command(self, command: str, *flags: object) -> tuple[float, str]:
        """Its samples a second without start-up, and what it printed. Its files stay in `outputs`.

        Start-up is what the same command takes on one period of the band.
        """
        tries = range(1 if self._bench.quick else 3)
        self._run(self._short, command, flags)  # loads the kernels
        start_up = min(self._run(self._short, command, flags)[0] for _ in tries)
        seconds, printed = min(self._run(self._long, command, flags) for _ in tries)
        if seconds < 1.1 * start_up:  # too close to subtract
            return self.samples / seconds, printed
        return (self.samples - self._short_samples) / (seconds - start_up), printed


@contextlib.contextmanager
def cached_band(bench: Bench, stations: dict[float, float]) -> Iterator[CachedBand]:
    with tempfile.TemporaryDirectory(prefix="gpudsp-bench-") as folder:
        yield CachedBand(bench, Path(folder), stations)


def _ends_with_tone(path: Path, seconds: float, tone: float) -> bool:
    """At over 30 dB SINAD, in a file of the right length."""
    with wave.open(str(path)) as file:
        rate, frames = file.getframerate(), file.getnframes()
        file.setpos(frames - rate)
        powers = abs(np.fft.rfft(np.frombuffer(file.readframes(rate), "i2"))) ** 2
    return abs(frames / rate - seconds) < 1e-3 and bool(powers[int(tone)] > 0.999 * powers.sum())


def _demodulate(band: CachedBand) -> Row:
    flags = "--mode", "wfm", "--frequencies", *STATIONS, "-o", band.outputs
    speed, _ = band.time_command("demodulate", *flags)
    correct = all(
        _ends_with_tone(band.outputs / f"{station:.0f}Hz.wav", band.samples / RATE, tone)
        for station, tone in STATIONS.items()
    )
    work = "gpudsp demodulate, 32 FM stations in 20 MS/s"
    return Row(work, speed / 1e9, "GS/s", correct, limit=5)


def _frames_drawn(sink: Any, seconds: float) -> int:
    """Runs Qt for so long, and counts the widget's repaints."""
    core, widget = importlib.import_module("PyQt5.QtCore"), sink.qwidget()
    frames: list[None] = []
    widget.scene().sigPrepareForPaint.connect(lambda: frames.append(None))
    loop = core.QEventLoop()
    core.QTimer.singleShot(int(1000 * seconds), loop.quit)
    loop.exec()
    return len(frames)


def _waterfall(bench: Bench) -> Iterator[Row]:
    has_qt = all(map(importlib.util.find_spec, ("PyQt5", "pyqtgraph")))
    # A full-scale tone, an eighth of the rate above the centre.
    tone = np.exp(0.25j * np.pi * np.arange(1 << 20))
    noise = 1e-3 * np.random.default_rng(0).standard_normal(2 * len(tone)).view(complex)
    source = gpudsp.vector_source(tone + noise, True, device=bench.device)
    sink = gpudsp.waterfall_sink(10e9, device=bench.device)
    if has_qt:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        sink.qwidget().resize(1280, 720)
        sink.qwidget().show()

    def wait(seconds: float) -> int:
        if has_qt:
            return _frames_drawn(sink, seconds)
        time.sleep(seconds)
        return 0

    with running([source, sink]):
        wait(0.5)
        began, before = time.perf_counter(), sink.nitems_read(0)
        frames = wait(0.5 if bench.quick else 2)
        taken, seconds = sink.nitems_read(0) - before, time.perf_counter() - began
    if has_qt:
        sink.qwidget().close()
    shown = sink._history.snapshot()
    correct = all(abs(each[640] - 1) < 1e-2 for each in (shown.mean, shown.peaks[0]))
    work = "waterfall_sink 1024, " + ("while it draws" if has_qt else "intake alone: Qt is missing")
    yield Row(work, taken / seconds / 1e9, "GS/s", correct, limit=10)
    if has_qt:
        yield Row("waterfall_sink 1024, at 1280 x 720", frames / seconds, "fps", correct, limit=30)


def rows(bench: Bench) -> Iterator[Row]:
    with cached_band(bench, STATIONS) as band:
        yield _demodulate(band)
    yield from _waterfall(bench)
