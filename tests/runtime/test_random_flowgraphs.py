"""Seeded graphs of our and stock blocks, against float64. $GPUDSP_RANDOM_GRAPHS counts them.

Each is put through one of five trials: it runs to its end, is stopped, is paced, is rewired, or
has a block that fails.
"""

import contextlib
import gc
import os
import threading
import time
from dataclasses import dataclass

import definitions
import numpy as np
import pytest
from gnuradio import blocks, filter, gpudsp, gr, pdu
from gnuradio.gpudsp import _native
from harness import Failing, connected, noise, tag, tags_of, wait_until

GRAPHS = int(os.environ.get("GPUDSP_RANDOM_GRAPHS", 60))


@dataclass
class Stream:
    end: object
    values: np.ndarray
    tags: list | None
    """None once the rate has changed, or two streams have met."""
    decimation: int = 1
    frames: int = 0
    """The source's samples that the blocks up to here may hold in frames and in stock buffers."""


class Graph:
    def __init__(self, seed, device, endless=False):
        self.random, self.device = np.random.default_rng(seed), device
        self.chains, self.setters, self.stores = [], [], []
        x = noise(70_001 if endless else self.choose(1, 97, 5003, 40_000, 70_001), seed=seed)
        # With tags, the stock source gives only whole passes of its data.
        tags = [] if endless else [(n, "at", n) for n in range(0, len(x), 997)]
        self.streams = [
            Stream(
                blocks.vector_source_c(x, endless, 1, [tag(*each) for each in tags]),
                x.astype(complex),
                tags,
            )
        ]
        steps = (
            self.scale,
            self.fir,
            self.regroup,
            self.transform,
            self.transpose,
            self.channel,
            self.diamond,
            self.packets,
        )
        for _ in range(self.random.integers(1, 8)):
            self.streams.append(
                self.choose(*steps)(self.choose(self.streams[-1], self.choose(*self.streams)))
            )
        self.sinks = []
        for stream in self.streams:
            # A stream that nothing read would end its writer early.
            slow = [blocks.throttle(8, 2e6)] if self.random.random() < 0.15 else []
            is_read = any(stream.end is chain[0] for chain in self.chains)
            if not is_read or self.random.random() < 0.3:
                self.sinks.append((stream, blocks.vector_sink_c()))
                self.chains.append([stream.end, *slow, self.sinks[-1][1]])

    def choose(self, *options):
        return options[self.random.integers(len(options))]

    def ours(self, make, *arguments, **keywords):
        block = make(
            *arguments, device=self.choose(*[self.device] * 6, "cpu", "fake:1"), **keywords
        )
        block.set_buffer_bytes(self.choose(0, 0, 4096, 30_000, 65536, 1 << 20, 8 << 20))
        if self.random.random() < 0.2:
            block.set_max_noutput_items(self.choose(97, 1000))
        return block

    def either(self, module, name, *arguments):
        if self.random.random() < 0.25:
            return getattr(module, name)(*arguments)
        return self.ours(getattr(gpudsp, name), *arguments)

    def after(self, stream, chain, values, keeps_tags=False, decimation=1, frame=1):
        self.chains.append([stream.end, *chain])
        # A frame is gathered, passed on and split again, and a stock buffer holds 8192 items.
        held = sum(2 * frame if isinstance(each, gpudsp.block) else 3 * 8192 for each in chain)
        return Stream(
            chain[-1],
            values,
            stream.tags if keeps_tags else None,
            stream.decimation * decimation,
            stream.frames + held * stream.decimation * decimation,
        )

    def framed(self, stream, size, inside, values):
        ends = (
            self.either(blocks, name, 8, size) for name in ("stream_to_vector", "vector_to_stream")
        )
        return self.after(stream, [next(ends), *inside, next(ends)], values.ravel(), frame=size)

    def packets(self, stream):
        """A reader that waits for whole packets, without having said how long they are."""
        length, block = self.choose(100, 3000, 20_000), self.ours(gpudsp.multiply_const_cc, 1)
        block.set_buffer_bytes(self.choose(0, 8 * length + 64))
        gather = pdu.tagged_stream_to_pdu(gr.types.complex_t, "length")
        self.stores.append((gather, blocks.message_debug(), len(stream.values) // length * length))
        tagger = blocks.stream_to_tagged_stream(8, 1, length, "length")
        self.chains.append([stream.end, tagger, block, gather])
        return self.scale(stream)

    def scale(self, stream):
        block = self.either(blocks, "multiply_const_cc", 0.5 + 1j)
        self.setters.append(lambda: block.set_k(0.5 + 1j))
        return self.after(stream, [block], stream.values * (0.5 + 1j), keeps_tags=True)

    def fir(self, stream):
        decimation, taps = self.choose(1, 1, 3), noise(self.choose(2, 31, 300), dtype="f4") / 4
        block = self.either(filter, "fir_filter_ccf", decimation, taps)
        if isinstance(block, gpudsp.block):
            self.setters.append(lambda: block.set_taps(taps))
        values = definitions.resample(np.r_[stream.values, [0] * 3], taps, 1, decimation)[
            : len(stream.values) // decimation
        ]
        keeps_tags = decimation == 1 and isinstance(block, gpudsp.block)
        return self.after(stream, [block], values, keeps_tags, decimation, len(taps))

    def regroup(self, stream):
        size = self.choose(1, 7, 512, 3000)
        return self.framed(stream, size, [], definitions.windows(stream.values, size))

    def transform(self, stream):
        size = self.choose(8, 12, 256, 1000)
        return self.framed(
            stream,
            size,
            [self.ours(gpudsp.fft, size)],
            np.fft.fft(definitions.windows(stream.values, size)),
        )

    def transpose(self, stream):
        rows, cols = self.choose(2, 33), self.choose(3, 64)
        values = (
            definitions.windows(stream.values, rows * cols)
            .reshape(-1, rows, cols)
            .transpose(0, 2, 1)
        )
        return self.framed(stream, rows * cols, [self.ours(gpudsp.transpose, rows, cols)], values)

    def channel(self, stream):
        channels, taps = self.choose(6, 16), noise(50, dtype="f4")
        values = definitions.channelize(np.r_[stream.values, [0] * 2], taps, channels, 2, [1])[
            : len(stream.values) // 2
        ]
        block = self.ours(gpudsp.channelizer, channels, taps, 2, [1])
        return self.after(stream, [block], values.ravel(), decimation=2)

    def diamond(self, stream):
        branch = self.choose(self.scale, self.transform)(stream)
        # Given inputs of unequal length, the stock block may drop its last few samples.
        equal = len(branch.values) == len(stream.values)
        join = self.either(blocks, "add_cc") if equal else self.ours(gpudsp.add_cc)
        self.chains += [[stream.end, (join, 0)], [branch.end, (join, 1)]]
        values = stream.values[: len(branch.values)] + branch.values
        held = 2 * branch.frames + (
            0 if isinstance(join, gpudsp.block) else 8192 * branch.decimation
        )
        return Stream(join, values, None, branch.decimation, held)

    def flowgraph(self, *more_chains):
        made = connected(*self.chains, *more_chains)
        for gather, store, _ in self.stores:
            made.msg_connect(gather, "pdus", store, "store")
        return made

    @contextlib.contextmanager
    def being_set(self):
        ended = threading.Event()

        def keep_setting():
            while not ended.wait(0.002):
                for setter in self.setters:
                    setter()

        setting = threading.Thread(target=keep_setting)
        setting.start()
        try:
            yield
        finally:
            ended.set()
            setting.join()

    def check(self, whole):
        for stream, sink in self.sinks:
            got = np.array(sink.data())
            assert len(got) == len(stream.values) or not whole
            # What an endless source gives after its first pass is not compared.
            got = got[: len(stream.values)]
            if len(got):
                scale = np.sqrt(np.mean(abs(stream.values) ** 2))
                assert abs(got - stream.values[: len(got)]).max() <= 1e-4 * scale
            if stream.tags and whole:
                assert tags_of(sink) == stream.tags
        for gather, _, in_packets in self.stores if whole else ():
            assert gather.nitems_read(0) == in_packets


def run_to_the_end(seed, device):
    graph = Graph(seed, device)
    with graph.being_set():
        graph.flowgraph().run()
    graph.check(whole=True)


def stop_early(seed, device):
    graph = Graph(seed, device)
    flowgraph = graph.flowgraph()
    with graph.being_set():
        flowgraph.start()
        time.sleep(graph.random.random() / 100)
        flowgraph.stop()
        flowgraph.wait()
    graph.check(whole=False)


def pace_one_stream(seed, device):
    graph = Graph(seed, device, endless=True)
    stream, source_rate = graph.choose(*graph.streams), graph.choose(1e5, 4e5)
    pace = blocks.throttle(8, source_rate / stream.decimation)
    flowgraph = graph.flowgraph([stream.end, pace, blocks.null_sink(8)])
    flowgraph.start()
    wait_until(lambda: pace.nitems_read(0) * stream.decimation > 0.3 * source_rate)
    queued = graph.streams[0].end.nitems_written(0) - pace.nitems_read(0) * stream.decimation
    flowgraph.stop()
    flowgraph.wait()
    graph.check(whole=False)
    packets = 4 * 20_000 * max(each.decimation for each in graph.streams) * len(graph.stores)
    assert (
        queued < 0.5 * source_rate + 2 * 8192 + max(each.frames for each in graph.streams) + packets
    )


def rewire(seed, device):
    """A new branch gives what a stock branch beside it gives, wherever the stream has got to."""
    graph = Graph(seed, device, endless=True)
    end = graph.choose(*graph.streams).end
    pace = [graph.streams[0].end, blocks.throttle(8, 1e6), blocks.null_sink(8)]
    flowgraph = graph.flowgraph(pace)
    flowgraph.start()
    for _ in range(2):
        ours, stock = (
            [end, block, blocks.vector_sink_c()]
            for block in (graph.ours(gpudsp.multiply_const_cc, 2j), blocks.multiply_const_cc(2j))
        )
        flowgraph.lock()
        flowgraph.connect(*ours)
        flowgraph.connect(*stock)
        flowgraph.unlock()
        wait_until(lambda a=ours[-1], b=stock[-1]: min(a.nitems_read(0), b.nitems_read(0)) > 5000)
        flowgraph.lock()
        flowgraph.disconnect(*ours)
        flowgraph.disconnect(*stock)
        flowgraph.unlock()
        assert ours[-1].data()[:5000] == stock[-1].data()[:5000]
    flowgraph.stop()
    flowgraph.wait()


def fail_somewhere(seed, device):
    graph = Graph(seed, device, endless=True)
    stream, good = graph.choose(*graph.streams), graph.choose(1, 500, 5000)
    flowgraph = graph.flowgraph(
        [stream.end, Failing(good), gpudsp.recording_sink("out", 1, 0)],
        [blocks.null_source(8), blocks.throttle(8, 1e6), blocks.null_sink(8)],
    )
    with graph.being_set(), pytest.raises(OSError, match="on purpose"):
        flowgraph.run()
    graph.check(whole=False)
    if os.listdir():  # else the flowgraph was stopped before the sink had its turn
        with pytest.warns(UserWarning, match="cut short"):
            kept = gpudsp.open_recording("out").read()
        assert len(kept) <= good
        expected = stream.values[: len(kept)]
        assert abs(kept[: len(expected)] - expected).max(initial=0) <= 1e-4 * abs(
            stream.values
        ).max(initial=0)


TRIALS = run_to_the_end, pace_one_stream, run_to_the_end, rewire, stop_early, fail_somewhere


def free_bytes_after_clearing_up(device):
    Failing()  # making a Python block lets go of those that are out of use
    gc.collect()
    return _native.open_device(device).free_bytes


@pytest.mark.parametrize("seed", range(GRAPHS))
def test_random_flowgraph(device, seed):
    free = free_bytes_after_clearing_up("fake:1")
    TRIALS[seed % len(TRIALS)](seed, device)
    assert free_bytes_after_clearing_up("fake:1") >= free
