"""Ordinary chains of stock blocks from a cached file, as they are and under `gpudsp run`."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .harness import Bench, Row, agrees, rate_row
from .programs import gpudsp_run
from .workloads import FOLDER

_SCRIPT = FOLDER / "chains.py"
_MIN_RATE, _LOWER_MIN_RATES = 3, {"flapping squelch": 1, "packets of 64": 1}
_IMPULSE_SPACING = 100_000


def _write_inputs(folder: Path) -> None:
    samples = (0.0707 * np.random.default_rng(0).standard_normal(2 << 24, "f4")).view("c8")
    samples.tofile(folder / "noise")
    # Each turns the gain negative, from where it recovers.
    samples[_IMPULSE_SPACING::_IMPULSE_SPACING] = 160
    samples.tofile(folder / "impulses")


def _output_of(command: list[Any], mode: str, folder: Path) -> bytes:
    done = subprocess.run([*command, _SCRIPT, mode, folder], capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{_SCRIPT.name} failed: {done.stderr.decode()}")
    return done.stdout


def _bare_write_seconds(folder: Path, total_bytes: int) -> float:
    """For each byte, with the best size of write."""

    def timed(size: int) -> float:
        block, path = np.random.default_rng(0).bytes(size), folder / "written"
        with path.open("wb", buffering=0) as file:
            began = time.perf_counter()
            written = sum(file.write(block) for _ in range(total_bytes // size))
            seconds = time.perf_counter() - began
        path.unlink()
        return seconds / written

    return min(map(timed, (256 << 10, 4 << 20, 32 << 20)))


def _agrees_with_stock(chain: str, ours: Any, stock: Any) -> bool:
    common = min(len(ours), len(stock))
    if chain != "flapping squelch":
        return agrees(ours[:common], stock[:common], 1e-4)
    # Among thousands of crossings, the filter's rounding may move one or two by a sample.
    pieces = zip(*(np.array_split(each[:common], 32) for each in (ours, stock)), strict=True)
    return sum(not agrees(piece, wanted, 1e-4) for piece, wanted in pieces) <= 2


def rows(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(prefix="gpudsp-bench-") as name:
        folder, ours, stock = Path(name), gpudsp_run(bench), [sys.executable]
        _write_inputs(folder)
        our_rates, stock_rates = (
            json.loads(_output_of(command, "rates", folder).splitlines()[-1])
            for command in (ours, stock)
        )
        values = []
        for command in [*ours, "--all"], stock:  # so short a run would not move by itself
            _output_of(command, "values", folder)
            values.append({chain: np.fromfile(folder / chain, "f4") for chain in our_rates})
        write_seconds = 8 * _bare_write_seconds(folder, (64 if bench.quick else 2048) << 20)

    for chain, rate in our_rates.items():
        correct = _agrees_with_stock(chain, values[0][chain], values[1][chain])
        timing = f"gpudsp run, {chain}", 1, 1 / rate, correct
        if chain == "to a file":
            yield rate_row(*timing, "a bare write loop", write_seconds, 0.8)
        else:
            limit = _LOWER_MIN_RATES.get(chain, _MIN_RATE)
            yield rate_row(*timing, "the program alone", 1 / stock_rates[chain], limit=limit)
