"""Whole running flowgraphs."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from gnuradio import blocks, fft

from ... import gpudsp
from .. import _peers
from .._arrays.op import Op
from .._samples import Array
from .harness import Bench, Row, agrees, rate_row, run_to_end


def _first_output(samples: Array, vlen: int, chain: list[Any], count: int) -> Array:
    """What the chain's blocks give in a flowgraph, well after it has begun."""
    device, sink = chain[0].device(), blocks.vector_sink_c(vlen)
    run_to_end(
        gpudsp.vector_source(samples, True, vlen, device=device),
        *chain,
        gpudsp.head(8 * vlen, count, device=device),
        sink,
    )
    return np.array(sink.data())


def _chain(bench: Bench, work: str, makers: list[Callable[..., Any]], least_ratio: float) -> Row:
    size, device = 1 << 16, bench.device
    x = bench.noise(bench.samples // size, size)
    # The source is a copy.
    own_seconds, result = bench.copy_seconds(2 * x.nbytes), x
    for make in makers:
        seconds, result = bench.time_op(Op(make(device=device)), result.ravel())
        own_seconds += seconds
    table = x[: (1 << 23) // size].get()
    chain = [make(device=device) for make in makers]
    rate = size * bench.items_a_second(
        gpudsp.vector_source(table, True, size, device=device),
        *chain,
        gpudsp.null_sink(8 * size, device=device),
    )
    correct = agrees(_first_output(table, size, chain, 4), result.ravel()[: 4 * size].get())
    return rate_row(
        work, x.size, x.size / rate, correct, "its ops' own times", own_seconds, least_ratio
    )


def _chains(bench: Bench) -> Iterator[Row]:
    three: list[Callable[..., Any]] = [
        lambda device: gpudsp.transpose(8192, 8, device=device),
        lambda device: gpudsp.twiddle(8, 8192, device=device),
        lambda device: gpudsp.fft((16, 4096), axes=1, device=device),
    ]
    yield _chain(bench, "flowgraph: transpose, twiddle, FFT", three, 0.8)
    more: list[Callable[..., Any]] = [
        lambda device: gpudsp.multiply_const_cc(0.5j, 1 << 16, device=device),
        lambda device: gpudsp.transpose(256, 256, device=device),
    ]
    yield _chain(bench, "flowgraph of five blocks", three + more, 0.9)


class _PythonMultiply(gpudsp.sync_block):
    def __init__(self, device: str) -> None:
        super().__init__("multiply", [np.complex64], [np.complex64], device=device)

    def work(self, input_items: list[Any], output_items: list[Any]) -> int:
        self.xp.multiply(input_items[0], np.complex64(2j), out=output_items[0])
        return len(output_items[0])


def _python_block(bench: Bench) -> Row:
    device, x = bench.device, bench.noise(1 << 20).get()
    ours, theirs = _PythonMultiply(device), gpudsp.multiply_const_cc(2j, device=device)
    rates = [
        bench.items_a_second(
            gpudsp.vector_source(x, True, device=device), block, gpudsp.null_sink(8, device=device)
        )
        for block in (ours, theirs)
    ]
    correct = agrees(_first_output(x, 1, [ours], 1000), 2j * x[:1000])
    return rate_row(
        "flowgraph: a multiply written in Python",
        1,
        1 / rates[0],
        correct,
        "multiply_const_cc",
        1 / rates[1],
        0.9,
    )


def _round_trip(bench: Bench, buffer_items: int) -> Row:
    """From a stock source, whose calls follow the buffer that the program asks for."""
    cuda, size = bench.xp.cuda, 4 * bench.samples
    pinned = [cuda.alloc_pinned_memory(size) for _ in range(2)]
    on_gpu, streams = (
        [cuda.alloc(size) for _ in range(2)],
        [cuda.Stream(non_blocking=True) for _ in range(2)],
    )

    def both_ways() -> None:
        on_gpu[0].copy_from_host_async(pinned[0].ptr, size, streams[0])
        on_gpu[1].copy_to_host_async(pinned[1].ptr, size, streams[1])

    block, sink = gpudsp.multiply_const_cc(2, device=bench.device), blocks.vector_sink_c()
    rates, peer_seconds = [], []
    for _ in range(1 if bench.quick else 3):  # in turns, since others may share the bus
        source = _peers.IdleSource(8)
        source.set_min_output_buffer(0, buffer_items)
        rates.append(8 * bench.items_a_second(source, block, blocks.null_sink(8)))
        peer_seconds.append(bench.seconds(both_ways))
    run_to_end(blocks.vector_source_c(range(1000)), block, sink)
    return rate_row(
        f"host to GPU to host, each way, {'long' if buffer_items else 'stock'} buffers",
        size,
        size / max(rates),
        agrees(np.array(sink.data()), 2 * np.arange(1000)),
        "pinned copies both ways",
        min(peer_seconds),
        0.8,
        unit="GB/s",
    )


@contextlib.contextmanager
def ci8_file(size: int) -> Iterator[str]:
    """One stretch of noise over and over, in the page cache."""
    stretch = np.random.default_rng(0).integers(-100, 100, 1 << 21, "i1").tobytes()
    with tempfile.NamedTemporaryFile(prefix="gpudsp-bench-", suffix=".ci8") as file:
        for _ in range(size // len(stretch)):
            file.write(stretch)
        file.flush()
        yield file.name


def _file(bench: Bench) -> Row:
    size, average, samples = 4096, 1024, 32 * bench.samples
    window = np.hanning(size) / np.hanning(size).sum() / average**0.5
    with ci8_file(2 * samples) as path:
        times = []
        for _ in range(2):  # the first run loads the kernels
            ours = blocks.vector_sink_f(size)
            times.append(
                run_to_end(
                    gpudsp.recording_source(path, device=bench.device),
                    gpudsp.spectrometer(size, average, device=bench.device),
                    ours,
                )
            )
        stock, share = blocks.vector_sink_f(size), 16
        stock_seconds = share * run_to_end(
            blocks.file_source(1, path, False, 0, 2 * samples // share),
            blocks.interleaved_char_to_complex(False, 128),
            blocks.stream_to_vector(8, size),
            fft.fft_vcc(size, True, window, True),
            blocks.complex_to_mag_squared(size),
            blocks.integrate_ff(average, size),
            stock,
        )
    correct = len(ours.data()) == samples // average and agrees(
        np.array(ours.data()[-size:]), np.array(stock.data()[:size]), 1e-4
    )
    return rate_row(
        f"a cached ci8 file of {samples >> 19} MiB to a spectrometer",
        samples,
        times[-1],
        correct,
        "the stock flowgraph",
        stock_seconds,
        40,
        10,
    )


def rows(bench: Bench) -> Iterator[Row]:
    yield from _chains(bench)
    yield _python_block(bench)
    yield _round_trip(bench, 0)
    yield _round_trip(bench, 4 << 20)
    yield _file(bench)
