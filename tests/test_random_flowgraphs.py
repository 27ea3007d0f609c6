"""Seeded graphs of our and stock blocks, against float64. $GPUDSP_RANDOM_GRAPHS counts them."""

import os
import threading
import time
from dataclasses import dataclass

import definitions
import numpy as np
import pytest
from gnuradio import blocks, filter, gpudsp
from harness import connected, noise, tag, tags_of


@dataclass
class Stream:
    end: object
    values: np.ndarray
    tags: list | None
    """None once the rate has changed, or two streams have met."""


class Graph:
    def __init__(self, seed, device):
        self.random, self.device = np.random.default_rng(seed), device
        self.chains, self.setters = [], []
        x = noise(self.choose(1, 97, 5003, 40_000, 70_001), seed=seed)
        tags = [(n, "at", n) for n in range(0, len(x), 997)]
        self.streams = [
            Stream(
                blocks.vector_source_c(x, tags=[tag(*each) for each in tags]),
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
        block.set_buffer_bytes(self.choose(4096, 30_000, 65536, 1 << 20))
        if self.random.random() < 0.2:
            block.set_max_noutput_items(self.choose(97, 1000))
        return block

    def either(self, module, name, *arguments):
        if self.random.random() < 0.25:
            return getattr(module, name)(*arguments)
        return self.ours(getattr(gpudsp, name), *arguments)

    def after(self, stream, chain, values, keeps_tags=False):
        self.chains.append([stream.end, *chain])
        return Stream(chain[-1], values, stream.tags if keeps_tags else None)

    def framed(self, stream, size, inside, values):
        ends = (
            self.either(blocks, name, 8, size) for name in ("stream_to_vector", "vector_to_stream")
        )
        return self.after(stream, [next(ends), *inside, next(ends)], values.ravel())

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
        return self.after(
            stream, [block], values, keeps_tags=decimation == 1 and isinstance(block, gpudsp.block)
        )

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
        return self.after(
            stream, [self.ours(gpudsp.channelizer, channels, taps, 2, [1])], values.ravel()
        )

    def diamond(self, stream):
        branch = self.choose(self.scale, self.transform)(stream)
        # Given inputs of unequal length, the stock block may drop its last few samples.
        equal = len(branch.values) == len(stream.values)
        join = self.either(blocks, "add_cc") if equal else self.ours(gpudsp.add_cc)
        self.chains += [[stream.end, (join, 0)], [branch.end, (join, 1)]]
        return Stream(join, stream.values[: len(branch.values)] + branch.values, None)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GPUDSP_RANDOM_GRAPHS", 60))))
def test_random_flowgraph(device, seed):
    graph = Graph(seed, device)
    flowgraph, stopped, ended = connected(*graph.chains), seed % 5 == 4, threading.Event()

    def keep_setting():
        while not ended.wait(0.002):
            for setter in graph.setters:
                setter()

    setting = threading.Thread(target=keep_setting)
    setting.start()
    try:
        flowgraph.start()
        if stopped:
            time.sleep(graph.random.random() / 100)
            flowgraph.stop()
        flowgraph.wait()
    finally:
        ended.set()
        setting.join()
    for stream, sink in graph.sinks:
        got = np.array(sink.data())
        assert len(got) <= len(stream.values) if stopped else len(got) == len(stream.values)
        if len(got):
            scale = np.sqrt(np.mean(abs(stream.values) ** 2))
            assert abs(got - stream.values[: len(got)]).max() <= 1e-4 * scale
        if stream.tags and not stopped:
            assert tags_of(sink) == stream.tags
