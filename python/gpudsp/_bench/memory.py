"""What flowgraphs and the solver take of the GPU's memory, and of the host's."""

import contextlib
import functools
import mmap
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gnuradio import blocks

from ... import gpudsp
from .. import _native
from .flowgraphs import ci8_file
from .harness import Bench, Row, connected, running

_GIB = 1 << 30


def _ten_blocks(bench: Bench) -> Row:
    device, size = _native.open_device(bench.device), 4096
    before = device.free_bytes
    chain = [
        gpudsp.fft(size, bool(k % 2), scale=size**-0.5, device=bench.device) for k in range(10)
    ]
    source = gpudsp.vector_source(np.ones(size), True, size, device=bench.device)
    sink = gpudsp.null_sink(8 * size, device=bench.device)
    with running([source, *chain, sink]):
        time.sleep(0.5)
        used, items = before - device.free_bytes, sink.nitems_read(0)
    return Row("GPU memory: a source and ten blocks", used / _GIB, "GiB", items > 0, limit=1.5)


def _shared_host_bytes() -> int:
    """Our pinned buffers are shared memory, and each is mapped twice."""
    fields = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(fields["RssShmem"].split()[0]) * 1024 // 2


def _many_ports(bench: Bench) -> Iterator[Row]:
    ports, device = 80 if bench.quick else 800, bench.device
    gpu = _native.open_device(device)
    free, shared = gpu.free_bytes, _shared_host_bytes()
    bank = gpudsp.channelizer(ports, ports=True, device=device)
    sinks = [blocks.null_sink(4) for _ in range(ports)]
    chains = [
        [
            (bank, port),
            gpudsp.fir_filter_ccf(1, np.hanning(31), device=device),
            gpudsp.quadrature_demod_cf(1, device=device),
            sink,
        ]
        for port, sink in enumerate(sinks)
    ]
    flowgraph = connected([gpudsp.vector_source(np.ones(1000), True, device=device), bank], *chains)
    began = time.perf_counter()
    flowgraph.start()
    try:
        while not any(sink.nitems_read(0) for sink in sinks) and not _native.failed_blocks():
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        time.sleep(1)
        used, pinned = free - gpu.free_bytes, _shared_host_bytes() - shared
    finally:
        flowgraph.stop()
        flowgraph.wait()
    work = f"{ports} ports with two blocks each"
    yield Row(f"GPU memory: {work}", used / _GIB, "GiB", True, limit=2)
    yield Row(f"pinned memory: {work}", pinned / _GIB, "GiB", True, limit=1)
    yield Row(f"first sample: {work}", seconds, "s", True, limit=2)


def _ground_state(bench: Bench, side: int, limit: float | None) -> Row:
    device, step = _native.open_device(bench.device), 14 / side
    well = ((np.arange(side) - side // 2) * step) ** 2 / 2
    free = [device.free_bytes]
    solution = gpudsp.ground_state(
        functools.reduce(np.add.outer, [well] * 3),
        step,
        device=bench.device,
        progress=lambda _steps, _energy: free.append(device.free_bytes),
    )
    return Row(
        f"GPU memory: ground_state at {side}^3",
        (free[0] - min(free)) / _GIB,
        "GiB",
        abs(solution.energy - 1.5) < 1e-5,
        limit=limit,
    )


def _peak_host_bytes(bench: Bench, file_bytes: int) -> tuple[int, bool]:
    # Sampled, because a child's ru_maxrss starts from its parent's size.
    peak = 0
    with ci8_file(file_bytes) as path:
        command = [
            sys.executable,
            "-m",
            "gnuradio.gpudsp",
            "spectrum",
            path,
            "--device",
            bench.device,
        ]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
            while child.poll() is None:
                with contextlib.suppress(OSError, IndexError):  # it may just have ended
                    peak = max(peak, int(Path(f"/proc/{child.pid}/statm").read_text().split()[1]))
                time.sleep(0.002)
    return peak * mmap.PAGESIZE, child.returncode == 0


def rows(bench: Bench) -> Iterator[Row]:
    yield _ten_blocks(bench)
    yield from _many_ports(bench)
    yield _ground_state(bench, 64 if bench.quick else 256, 2)
    if not bench.quick and _native.open_device(bench.device).free_bytes > 10 * _GIB:
        yield _ground_state(bench, 512, None)
    (small, _), (large, ran) = (
        _peak_host_bytes(bench, times * 4 * bench.samples) for times in (1, 10)
    )
    yield Row(
        "host memory: spectrum of a file ten times larger",
        large / _GIB,
        "GiB",
        ran,
        "the smaller file",
        small / _GIB,
        0.95,
    )
