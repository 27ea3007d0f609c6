"""How cost grows with size, and from what size of call the GPU beats the CPU."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from gnuradio import blocks

from ... import gpudsp
from .. import _peers
from .._arrays.op import Op
from .harness import Bench, Row, agrees, rate_row
from .receivers import low_pass

Make = Callable[..., Any]


def _agrees_with_cpu(bench: Bench, make: Make, samples: int) -> bool:
    x = bench.noise(samples).get()
    on_gpu, on_cpu = Op(make(device=bench.device)), Op(make(device="cpu"))
    inputs = [x] * len(on_gpu._inputs)
    return agrees(np.asarray(on_gpu(*inputs)), np.asarray(on_cpu(*inputs)), 1e-3)


def _growth(bench: Bench, work: str, make: Make, unit: int) -> Row:
    op, x = Op(make(device=bench.device)), bench.noise(bench.samples // unit * unit)
    is_lattice = op.name() == "lattice"
    seconds, _ = bench.time_op(op, *([x, x] if is_lattice else [x]), first_output_only=is_lattice)
    return Row(
        work,
        len(x) / seconds / 1e9,
        "GS/s",
        _agrees_with_cpu(bench, make, max(1, 4096 // unit) * unit),
    )


def _crossover(bench: Bench, work: str, make: Make, samples: int) -> Row:
    rates = []
    for device in bench.device, "cpu":
        block = make(device=device)
        size = block.input_signature().sizeof_stream_item(0)
        block.set_max_noutput_items(samples * 8 // size)
        source = _peers.IdleSource(size)
        source.set_min_output_buffer(0, 4 * samples * 8 // size)  # so that its calls are no shorter
        rates.append(size / 8 * bench.items_a_second(source, block, blocks.null_sink(size)))
    return rate_row(
        f"{work}, host to host, calls of {samples}",
        1,
        1 / rates[0],
        _agrees_with_cpu(bench, make, 4096),
        "our CPU back end",
        1 / rates[1],
        unit="MS/s",
    )


def rows(bench: Bench) -> Iterator[Row]:
    for size in 64, 1000, 4096, 6643, 65536, 1 << 20:
        yield _growth(bench, f"FFT {size}", functools.partial(gpudsp.fft, size), size)
    for taps in 8, 32, 128, 1024, 8192:
        yield _growth(
            bench,
            f"FIR, {taps} taps",
            functools.partial(gpudsp.fir_filter_ccf, 1, low_pass(taps, 0.1)),
            1,
        )
    for channels in 5, 20, 200, 800, 4096:
        yield _growth(
            bench,
            f"channelizer {channels}",
            functools.partial(gpudsp.channelizer, channels),
            channels,
        )
    for stages in 8, 32, 128, 1024:
        yield _growth(
            bench, f"lattice, {stages} stages", functools.partial(gpudsp.lattice, stages), 1
        )
    for samples in 1024, 8192, 65536:
        yield _crossover(bench, "FFT 1024", functools.partial(gpudsp.fft, 1024), samples)
        yield _crossover(
            bench,
            "FIR, 127 taps",
            functools.partial(gpudsp.fir_filter_ccf, 1, low_pass(127, 0.1)),
            samples,
        )
