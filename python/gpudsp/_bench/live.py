"""Flowgraphs that a radio, a throttle or a sound card paces."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from gnuradio import analog, blocks, filter, gr

from ... import gpudsp
from .._samples import Array
from .._units import with_prefix
from .harness import Bench, Row, running

_RATES = 8e3, 48e3, 2.4e6, 200e6


class _Stamps(gr.sync_block):  # type: ignore[misc]
    """A sink that notes when each count of items had arrived."""

    def __init__(self) -> None:
        super().__init__("stamps", [np.complex64], None)
        self.counts, self.times = [0], [0.0]

    def work(self, input_items: list[Array], _output_items: list[Array]) -> int:
        self.times.append(time.perf_counter())
        self.counts.append(self.counts[-1] + len(input_items[0]))
        return len(input_items[0])

    def arrival_of(self, items: Array) -> Array:
        return np.asarray(np.array(self.times)[np.searchsorted(self.counts, items, "right")])


def _added_delays(rate: float, seconds: float, *chain: Any) -> tuple[Array, bool]:
    """How much later than at its input each stretch of a paced stream leaves the chain."""
    samples = int(rate * seconds)
    throttle, direct, through = blocks.throttle(8, rate), _Stamps(), _Stamps()
    flowgraph = gr.top_block()
    flowgraph.connect(blocks.null_source(8), blocks.head(8, samples), throttle, direct)
    flowgraph.connect(throttle, *chain, through)
    flowgraph.run()
    probes = np.linspace(0, min(samples, through.counts[-1]) - 1, 10_000).astype(int)
    return through.arrival_of(probes) - direct.arrival_of(probes), through.counts[-1] == samples


def _latency(bench: Bench, rate: float) -> Row:
    device = bench.device
    delays, whole = _added_delays(
        rate,
        0.5 if bench.quick else 2,
        gpudsp.multiply_const_cc(2, device=device),
        gpudsp.freq_xlating_fir_filter_ccf(1, np.hanning(127), rate / 24, rate, device=device),
        gpudsp.fir_filter_ccf(1, np.hanning(31), device=device),
    )
    work = f"added latency at {with_prefix(rate, 'S/s')}, 99th percentile"
    return Row(work, 1e3 * float(np.quantile(delays, 0.99)), "ms", whole, limit=20)


def _first_second(bench: Bench) -> Row:
    """Sizes that take cuFFT and scratch memory."""
    device, size = bench.device, 1000
    delays, whole = _added_delays(
        2.4e6,
        1,
        gpudsp.fir_filter_ccf(1, np.hanning(5001), device=device),
        gpudsp.stream_to_vector(8, size, device=device),
        gpudsp.fft(size, device=device),
        gpudsp.vector_to_stream(8, size, device=device),
        gpudsp.channelizer(20, decimation=10, device=device),
        gpudsp.synthesizer(20, decimation=10, device=device),
    )
    return Row("longest delay in a first second", 1e3 * delays.max(), "ms", whole, limit=20)


def _queued(bench: Bench, rate: float) -> Row:
    """What waits ahead of a paced sink: a setter is heard that late, and lock() drops that much."""
    source = gpudsp.vector_source(np.ones(1000), True, device=bench.device)
    chain = [gpudsp.multiply_const_cc(1, device=bench.device) for _ in range(3)]
    pace, queued = blocks.throttle(8, rate), []
    with running([source, *chain, pace, blocks.null_sink(8)]):
        for _ in range(10 if bench.quick else 40):
            time.sleep(0.05)
            queued.append((source.nitems_written(0) - pace.nitems_read(0)) / rate)
        played = pace.nitems_read(0) / rate
    return Row(
        f"queued ahead of a sink paced at {with_prefix(rate, 'S/s')}",
        max(queued),
        "s",
        played > 0.02 * len(queued),
        limit=0.5,
    )


def _receiver_cores(bench: Bench, is_stock: bool, paced_by_radio: bool) -> tuple[float, bool]:
    rate, seconds = 2.4e6, 0.5 if bench.quick else 2
    where = {} if is_stock else {"device": bench.device}
    filters, demodulators = (filter, analog) if is_stock else (gpudsp, gpudsp)
    channel = filter.firdes.low_pass(1, rate, 100e3, 60e3)
    audio = filter.firdes.low_pass(1, rate / 10, 15e3, 8e3)
    chain = [
        filters.freq_xlating_fir_filter_ccf(10, channel, 300e3, rate, **where),
        demodulators.quadrature_demod_cf(1, **where),
        filters.fir_filter_fff(5, audio, **where),
    ]
    if paced_by_radio:
        chain.insert(0, blocks.throttle(8, rate))
    else:
        chain.append(blocks.throttle(4, rate / 50))
    sink = blocks.null_sink(4)
    with running([blocks.vector_source_c(np.exp(1j * np.arange(24_000)), True), *chain, sink]):
        time.sleep(0.5)
        used, before = time.process_time(), sink.nitems_read(0)
        time.sleep(seconds)
        used, heard = time.process_time() - used, sink.nitems_read(0) - before
    return used / seconds, heard > 0.6 * seconds * rate / 50


def _receiver(bench: Bench, paced_by_radio: bool) -> Row:
    (ours, kept_up), (stock, _) = (
        _receiver_cores(bench, is_stock, paced_by_radio) for is_stock in (False, True)
    )
    pace = "its source" if paced_by_radio else "its sink"
    work = f"host CPU: an FM receiver, paced by {pace}"
    return Row(work, ours, "cores", kept_up, "stock blocks", stock, 1)


def rows(bench: Bench) -> Iterator[Row]:
    yield _first_second(bench)  # before any other row has loaded its kernels
    yield from (_latency(bench, rate) for rate in _RATES)
    yield from (_queued(bench, rate) for rate in _RATES)
    yield from (_receiver(bench, paced_by_radio) for paced_by_radio in (True, False))
