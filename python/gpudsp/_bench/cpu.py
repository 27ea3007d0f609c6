"""The CPU back end beside the stock blocks, each in a running flowgraph."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from gnuradio import blocks, fft, filter

from ... import gpudsp
from .. import _peers
from .adaptive import lattice_row
from .harness import Bench, Row, agrees, rate_row, run_to_end
from .receivers import low_pass


def _beside_stock(bench: Bench, work: str, ours: Any, stock: Any, least_ratio: float | None) -> Row:
    size = ours.input_signature().sizeof_stream_item(0)
    x, outputs, seconds = bench.noise(1 << 16), [], []
    for block in ours, stock:
        sink = blocks.vector_sink_c(size // 8)
        run_to_end(blocks.vector_source_c(x, False, size // 8), block, sink)
        outputs.append(np.array(sink.data()[:8000]))
        rate = bench.items_a_second(_peers.IdleSource(size), block, blocks.null_sink(size))
        seconds.append(block.relative_rate() * 8 / size / rate)
    return rate_row(
        f"CPU: {work}",
        1,
        seconds[0],
        agrees(outputs[0], outputs[1]),
        f"stock {type(stock).__name__}",
        seconds[1],
        least_ratio,
        unit="MS/s",
    )


def _channelizer(bench: Bench, channels: int) -> Row:
    taps, x = low_pass(8 * channels, 0.5 / channels), bench.noise(1 << 16)
    ours = gpudsp.channelizer(channels, taps, ports=True, device="cpu")
    stock = filter.pfb.channelizer_ccf(channels, taps, 1)
    outputs, seconds = [], []
    for block in ours, stock:
        others = [((block, k), blocks.null_sink(8)) for k in range(1, channels)]
        sink = blocks.vector_sink_c()
        run_to_end(blocks.vector_source_c(x), block, sink, also=others)
        outputs.append(np.array(sink.data()[:500]))
        seconds.append(
            1
            / channels
            / bench.items_a_second(_peers.IdleSource(8), block, blocks.null_sink(8), also=others)
        )
    return rate_row(
        f"CPU: channelizer {channels}, a port each",
        1,
        seconds[0],
        agrees(outputs[0], outputs[1]),
        "stock pfb.channelizer_ccf",
        seconds[1],
        2,
        unit="MS/s",
    )


def _tuner_bank(bench: Bench, channels: int, length: int, decimation: int) -> Row:
    """By the time of all cores, since each stock filter has a thread."""
    x, taps = bench.noise(1 << 16), low_pass(length, 1 / length)
    frequencies = np.linspace(-0.45, 0.45, channels)
    bank = gpudsp.tuner_bank(decimation, taps, frequencies, 1, ports=True, device="cpu")
    stock = [filter.freq_xlating_fir_filter_ccf(decimation, taps, f, 1) for f in frequencies]
    samples, outputs, seconds = (2 if bench.quick else 8) * bench.samples, [], []
    for tuners, ports in ([bank], [(bank, k) for k in range(channels)]), (stock, stock):
        head, sink = blocks.head(8, samples), blocks.vector_sink_c()
        chains = [(head, each) for each in tuners] + [(ports[0], sink)]
        chains += [(port, blocks.null_sink(8)) for port in ports[1:]]
        source, began = blocks.vector_source_c(x, True), time.process_time()
        run_to_end(source, head, also=chains)
        seconds.append(time.process_time() - began)
        outputs.append(abs(np.array(sink.data()[:300])))  # stock's phase drifts
    return rate_row(
        f"CPU: tuner_bank, {channels} channels, for each core",
        samples,
        seconds[0],
        agrees(outputs[0], outputs[1], 1e-3),
        "stock translating FIRs",
        seconds[1],
        5,
        unit="MS/s",
    )


def rows(bench: Bench) -> Iterator[Row]:
    window, taps = np.hanning(4096), low_pass(127, 1 / 16)
    yield _beside_stock(
        bench,
        "window + FFT + shift 4096",
        gpudsp.fft_vcc(4096, True, window, True, device="cpu"),
        fft.fft_vcc(4096, True, window, True),
        1,
    )
    for decimation, stock, least_ratio in (
        (1, filter.fir_filter_ccf, 1),
        (8, filter.fir_filter_ccf, 1),
        (1, filter.fft_filter_ccf, None),
    ):
        yield _beside_stock(
            bench,
            f"FIR, 127 taps, decimating by {decimation}",
            gpudsp.fir_filter_ccf(decimation, taps, device="cpu"),
            stock(decimation, taps),
            least_ratio,
        )
    yield _channelizer(bench, 8)
    yield _tuner_bank(bench, 32, 2401, 200)
    yield lattice_row(bench, 3, None)
