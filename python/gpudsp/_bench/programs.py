"""Whole programs of stock blocks, as they are and under `gpudsp run`, from a cached file."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .._launch import command as launcher
from .harness import Bench, Row, agrees, rate_row

FOLDER = Path(__file__).with_name("stock_programs")
_STRETCH = 1 << 20


class Program(NamedTuple):
    name: str
    least_ratio: float
    min_rate: float
    stock_share: int
    """Stock reads one part in so many of the file, to keep the benchmark short."""
    rate: float = 1
    stations: tuple[float, ...] = (0.1,)
    deviation: float = 0
    is_ci16: bool = False

    def input(self, samples: int) -> Any:
        """FM stations, each with its own tone, over a little noise."""
        seconds, random = np.arange(samples) / self.rate, np.random.default_rng(0)
        x = 1e-3 * random.standard_normal(2 * samples).view(complex)
        for number, station in enumerate(self.stations):
            tone = 500 + 60 * number
            swing = self.deviation / tone * np.sin(2 * np.pi * tone * seconds)
            x += np.exp(2j * np.pi * station * seconds + 1j * swing) / 2 / len(self.stations)
        return (32767 * x.view(float)).astype("i2") if self.is_ci16 else x.astype("c8")

    def output(self, path: Path) -> Any:
        """Of the down-converter only the size, because stock's oscillator drifts."""
        return abs(np.fromfile(path, "c8")) if self.is_ci16 else np.fromfile(path, "f4")


PROGRAMS = [
    Program("spectrum", 12, 4, 4),
    Program("broadcast_fm", 30, 3.5, 8, 20e6, (1e6,), 75e3),
    Program("downconvert", 7, 3, 4, 25e6, (3.2e6,), 50e3, is_ci16=True),
    Program("scanner", 150, 2.5, 32, 10e6, tuple((k - 16) * 212_500 for k in range(32)), 2.5e3),
]


class _Time(NamedTuple):
    wall: float
    cpu: float


def _timed(command: list[Any]) -> _Time:
    def now() -> _Time:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return _Time(time.perf_counter(), used.ru_utime + used.ru_stime)

    began = now()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[-3]} failed: {done.stderr}")
    return _Time(*np.subtract(now(), began))


def gpudsp_run(bench: Bench) -> list[str]:
    return [sys.executable, launcher.__file__, "run", "--device", bench.device]


def _light_work(bench: Bench) -> Iterator[Row]:
    ours, stock = (
        json.loads(subprocess.check_output([*command, FOLDER / "light_work.py"]))
        for command in (gpudsp_run(bench), [sys.executable])
    )
    for name, rate in ours.items():
        work = f"{'' if bench.on_gpu else 'CPU: '}gpudsp run, {name}"
        timing = work, 1, 1 / rate, None, "the program alone", 1 / stock[name]
        yield rate_row(*timing, 0.9, unit="MS/s")


def _rows_of(bench: Bench, program: Program, folder: Path) -> Iterator[Row]:
    stretch, script = program.input(_STRETCH).tobytes(), FOLDER / f"{program.name}.py"
    source, result = folder / "in", folder / "out"
    repeats = (8 << 30 if bench.on_gpu else 512 << 20) // len(stretch) // (16 if bench.quick else 1)
    with source.open("wb") as file:
        file.writelines([stretch] * repeats)

    def measured(command: list[Any], stretches: int) -> _Time:
        """The file only gets shorter, so that it is written once."""
        with source.open("r+b") as file:
            file.truncate(stretches * len(stretch))
        result.unlink(missing_ok=True)  # or the run would pay for emptying the last one's
        return _timed([*command, script, source, result])

    ours = gpudsp_run(bench)
    commands, outputs, starts = [ours, [sys.executable]], [], []
    lengths = [repeats, max(repeats // program.stock_share, 4) if bench.on_gpu else repeats]
    measured(ours, repeats)  # warms the caches
    totals = list(map(measured, commands, lengths))
    for command in commands:
        starts.append(min(measured(command, 1) for _ in range(2)))
        outputs.append(program.output(result))
    # For each sample, without start-up.
    our_time, stock_time = (
        _Time(*np.subtract(total, start) / ((length - 1) * _STRETCH))
        for total, start, length in zip(totals, starts, lengths, strict=True)
    )
    common = min(map(len, outputs))
    correct = agrees(outputs[0][:common], outputs[1][:common], 1e-4)

    work = f"{'' if bench.on_gpu else 'CPU: '}gpudsp run {script.name}"
    timing = work, 1, our_time.wall, correct, "the program alone", stock_time.wall
    if bench.on_gpu:
        yield rate_row(*timing, program.least_ratio, program.min_rate)
    else:
        yield rate_row(*timing, 0.9, unit="MS/s")
    # Stock may have read only part of the file, so its time is scaled to the whole.
    stock_total = starts[1].wall + stock_time.wall * (repeats - 1) * _STRETCH
    whole = f"{work}, with start-up", repeats * _STRETCH, totals[0].wall, correct
    yield rate_row(
        *whole, "the program alone", stock_total, unit="GS/s" if bench.on_gpu else "MS/s"
    )
    if not bench.on_gpu and program.name == "scanner":
        for_each_core = f"{work}, for each core", 1, our_time.cpu, correct
        yield rate_row(*for_each_core, "the program alone", stock_time.cpu, 4, unit="MS/s")
    yield Row(f"{work}, added start-up", starts[0].wall - starts[1].wall, "s", correct, limit=1.5)


def rows(bench: Bench) -> Iterator[Row]:
    for program in PROGRAMS:
        with tempfile.TemporaryDirectory(prefix="gpudsp-bench-") as folder:
            yield from _rows_of(bench, program, Path(folder))
    yield from _light_work(bench)
