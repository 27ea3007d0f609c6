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
from .harness import Bench, Row, rate_row
from .workloads import FOLDER, PROGRAMS, Program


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
    stretch, script, source = program.stretch(), program.script, folder / "in"
    file_bytes = (8 << 30 if bench.on_gpu else 512 << 20) // (16 if bench.quick else 1)
    repeats = max(file_bytes // program.growth // stretch.nbytes, 4)
    with source.open("wb") as file:
        file.writelines([stretch.tobytes()] * repeats)

    def measured(command: list[Any], result: Path, stretches: int) -> _Time:
        """The file only gets shorter, so that it is written once."""
        with source.open("r+b") as file:
            file.truncate(stretches * stretch.nbytes)
        result.unlink(missing_ok=True)  # or the run would pay for emptying the last one's
        return _timed([*command, script, source, result])

    commands, results = [gpudsp_run(bench), [sys.executable]], [folder / "ours", folder / "stock"]
    lengths = [repeats, max(repeats // program.stock_share, 4) if bench.on_gpu else repeats]
    measured(commands[0], results[0], repeats)  # warms the caches
    totals = list(map(measured, commands, results, lengths))
    starts = [
        min(measured(command, result, 1) for _ in range(2))
        for command, result in zip(commands, results, strict=True)
    ]
    # For each sample, without start-up.
    our_time, stock_time = (
        _Time(*np.subtract(total, start) / ((length - 1) * len(stretch)))
        for total, start, length in zip(totals, starts, lengths, strict=True)
    )
    correct = program.agree(*results)

    work = f"{'' if bench.on_gpu else 'CPU: '}gpudsp run {script.name}"
    timing = work, 1, our_time.wall, correct, "the program alone", stock_time.wall
    unit = "GS/s" if bench.on_gpu and program.min_rate else "MS/s"
    targets = (program.least_ratio, program.min_rate) if bench.on_gpu else (0.9, None)
    yield rate_row(*timing, *targets, unit=unit)
    # Stock may have read only part of the file, so its time is scaled to the whole.
    stock_total = starts[1].wall + stock_time.wall * (repeats - 1) * len(stretch)
    whole = f"{work}, with start-up", repeats * len(stretch), totals[0].wall, correct
    yield rate_row(*whole, "the program alone", stock_total, unit=unit)
    if not bench.on_gpu and program.name == "scanner":
        for_each_core = f"{work}, for each core", 1, our_time.cpu, correct
        yield rate_row(*for_each_core, "the program alone", stock_time.cpu, 4, unit="MS/s")
    yield Row(f"{work}, added start-up", starts[0].wall - starts[1].wall, "s", correct, limit=1.5)


def rows(bench: Bench) -> Iterator[Row]:
    for program in PROGRAMS:
        with tempfile.TemporaryDirectory(prefix="gpudsp-bench-") as folder:
            yield from _rows_of(bench, program, Path(folder))
    yield from _light_work(bench)
