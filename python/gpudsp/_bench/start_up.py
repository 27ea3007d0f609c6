"""What `gpudsp run` costs a program that has nothing to gain, and one that opens the GPU."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._launch import command as launcher
from .harness import Bench, Row
from .workloads import FOLDER

_PEER = "the program alone"
_MAX_ADDED_SECONDS = 0.15
_OPEN_CUDA = """
cuda, context = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
assert not cuda.cuInit(0) and not cuda.cuDevicePrimaryCtxRetain(ctypes.byref(context), {})
"""


class _Run(NamedTuple):
    seconds: float
    printed: list[float]


def _fastest(bench: Bench, *commands: list[Any]) -> list[_Run]:
    """Of each command. They take turns, and the first turn warms the caches."""

    def once(command: list[Any]) -> _Run:
        # With --device, the length of a run would not count.
        environment = os.environ | {"GPUDSP_DEVICE": bench.device}
        words, began = [sys.executable, *map(str, command)], time.perf_counter()
        done = subprocess.run(words, capture_output=True, text=True, env=environment)
        if done.returncode:
            raise RuntimeError(f"{' '.join(words)} failed: {done.stderr}")
        return _Run(time.perf_counter() - began, list(map(float, done.stdout.split())))

    turns = [list(map(once, commands)) for _ in range(2 if bench.quick else 4)]
    return [min(each) for each in zip(*turns, strict=True)]


def _both(bench: Bench, *arguments: Any, flags: tuple[str, ...] = ()) -> tuple[_Run, _Run, bool]:
    """Ours, stock's, and whether their results agree."""
    program = [FOLDER / "short_runs.py", *arguments]
    ours, stock = _fastest(bench, [launcher.__file__, "run", *flags, *program], program)
    return ours, stock, math.isclose(ours.printed[1], stock.printed[1], rel_tol=1e-4)


def rows(bench: Bench) -> Iterator[Row]:
    work = f"{'' if bench.on_gpu else 'CPU: '}gpudsp run"
    for samples in 4000, 1_000_000:
        ours, stock, correct = _both(bench, samples, 1)
        limit = round(stock.seconds + _MAX_ADDED_SECONDS, 3)
        name = f"{work}, {samples:,} samples"
        yield Row(name, ours.seconds, "s", correct, _PEER, stock.seconds, limit=limit)

    ours, stock, correct = _both(bench, 4000, 100)
    our_ms, stock_ms = 1e3 * ours.printed[0], 1e3 * stock.printed[0]
    yield Row(f"{work}, CPU time of each further run", our_ms, "ms", correct, _PEER, stock_ms, 0.5)

    ours, stock, correct = _both(bench, 1_000_000 if bench.quick else 20_000_000, 1, "held")
    yield Row(
        f"{work}, held by an equalizer", ours.seconds, "s", correct, _PEER, stock.seconds, 0.9
    )

    if bench.on_gpu:
        ours, stock, correct = _both(bench, 4000, 1, flags=("--all",))
        opening = "import ctypes" + _OPEN_CUDA.format(bench.device.partition(":")[2])
        cuda, python = _fastest(bench, ["-c", opening], ["-c", "import ctypes"])
        alone = stock.seconds + cuda.seconds - python.seconds
        limit = round(alone + _MAX_ADDED_SECONDS, 3)
        peer = "the program and CUDA's start"
        yield Row(f"{work}, opening the GPU", ours.seconds, "s", correct, peer, alone, limit=limit)
