"""Seeded random flowgraphs of stock blocks behave the same when accelerated.

The first kind has any shape, and runs once. The second is a chain that a program steers.
"""

import math
import os
import time

import numpy as np
import pytest
from beside_stock import Gate, Watcher
from gnuradio import analog, blocks, fft, filter
from harness import (
    Sink,
    accelerated,
    assert_close,
    connected,
    moved_count,
    noise,
    source,
    tags_of,
    without_a_twin,
)

GRAPHS = int(os.environ.get("GPUDSP_RANDOM_GRAPHS", "40"))
ITEMS = 40_000


def taps(random):
    return (random.standard_normal(random.choice([3, 40, 300])) / 10).tolist()


def small(random):
    return int(random.integers(1, 4))


def spectrum(random):
    size = int(random.choice([8, 15, 64]))
    return [
        blocks.stream_to_vector(8, size),
        fft.fft_vcc(size, True, random.random(size), bool(random.integers(4))),
        blocks.complex_to_mag_squared(size),
        blocks.integrate_ff(small(random), size),
        blocks.vector_to_stream(4, size),
        blocks.float_to_complex(),
    ]


# Each takes and gives complex samples. Phases turn by steps that stock's oscillators hold well.
STEPS = [
    lambda r: [blocks.multiply_const_cc(complex(*r.random(2)))],
    lambda r: [blocks.add_const_cc(0.1j), blocks.conjugate_cc()],
    lambda r: [blocks.complex_to_mag(), filter.hilbert_fc(33)],
    lambda r: [blocks.delay(8, int(r.integers(50)))],
    lambda r: [blocks.skiphead(8, int(r.integers(50)))],
    lambda r: [blocks.keep_one_in_n(8, small(r))],
    lambda r: [blocks.repeat(8, 2)],
    lambda r: [blocks.moving_average_cc(9, 0.1)],
    lambda r: [without_a_twin(8)],
    lambda r: [blocks.copy(8), blocks.throttle(8, 1e12), blocks.tag_gate(8, True)],
    lambda r: [filter.fir_filter_ccf(small(r), taps(r))],
    lambda r: [filter.interp_fir_filter_ccf(2, taps(r))],
    lambda r: [filter.single_pole_iir_filter_cc(0.2)],
    lambda r: [filter.iir_filter_ccd([0.2, 0.3], [1, 0.5])],
    lambda r: [analog.agc_cc(1e-3, 1, 1), analog.agc2_cc(1e-3, 1e-3)],
    spectrum,
]


def build(seed):
    """Returns the flowgraph and its sinks. Nothing else keeps a hold on its blocks."""
    random, chains = np.random.default_rng(seed), []
    first = source(noise(ITEMS))
    if seed % 2:
        first = blocks.stream_to_tagged_stream(8, 1, 9001, "mark")
        chains.append([source(noise(ITEMS)), first])
    streams, ends = [first], []
    for _ in range(random.integers(1, 7)):
        parent, shape = streams[random.integers(len(streams))], random.integers(6)
        if shape == 0:  # tuners with the same chain each
            shared, step, join = taps(random), random.integers(len(STEPS)), blocks.add_cc()
            for port in range(3):
                tuner = filter.freq_xlating_fir_filter_ccf(4, shared, port / 4, 1)
                chain = STEPS[step](np.random.default_rng(seed))
                chains.append([parent, tuner, blocks.complex_to_mag(), blocks.float_to_complex()])
                chains[-1] += [*chain, (join, port)]
        elif shape == 1:  # a diamond
            join = blocks.multiply_cc()
            chains += [[parent, join], [parent, filter.fir_filter_ccf(1, taps(random)), (join, 1)]]
        else:
            *chain, join = STEPS[random.integers(len(STEPS))](random)
            chains.append([parent, *chain, join])
        streams.append(join)
        ends = [each for each in ends if each is not parent] + [join]
    sinks = [blocks.vector_sink_c() if seed % 2 else Sink() for _ in ends]
    return connected(*chains, *zip(ends, sinks, strict=True)), sinks


def results(seed):
    flowgraph, sinks = build(seed)
    flowgraph.run()
    return [(np.array(sink.data()), tags_of(sink) if seed % 2 else []) for sink in sinks]


def marks(tags, before):
    return sorted(each for each in tags if each[1] == "mark" and each[0] < before)


@pytest.mark.parametrize("seed", range(GRAPHS))
def test_the_same_samples_and_tags(device, capfd, seed):
    stock = results(seed)
    with accelerated():
        ours = results(seed)
    assert moved_count(capfd)[0] > 0
    for (got, tags), (wanted, wanted_tags) in zip(ours, stock, strict=True):
        common = min(len(got), len(wanted))
        assert max(len(got), len(wanted)) - common <= 300  # the longest filter
        assert_close(got[:common], wanted[:common], 1e-4)
        assert marks(tags, common) == marks(wanted_tags, common)


def packets(random):
    """Tagged packets through a stock block that takes one in each call."""
    length = int(random.choice([50, 1000]))
    return [
        blocks.stream_to_tagged_stream(8, 1, length, "mark"),
        blocks.tagged_stream_mux(8, "mark"),
    ]


# Each is linear or a magnitude, and forgets, so that its error must follow the signal's level.
LEVEL_STEPS = [
    lambda r: [blocks.multiply_const_cc(complex(*r.random(2)))],
    lambda r: [blocks.complex_to_mag(), blocks.float_to_complex()],
    lambda r: [blocks.delay(8, int(r.integers(50)))],
    lambda r: [blocks.keep_one_in_n(8, small(r))],
    lambda r: [blocks.repeat(8, 2)],
    lambda r: [blocks.rotator_cc(r.random())],
    lambda r: [filter.fir_filter_ccf(small(r), taps(r))],
    lambda r: [filter.interp_fir_filter_ccf(2, taps(r))],
    lambda r: [filter.freq_xlating_fir_filter_ccf(small(r), taps(r), r.random() / 50, 1)],
    lambda r: [Watcher("c8", has_output=True)],
]


class Steered:
    """A chain with a gain in it, between blocks that have no twin, on a signal of 100 dB range."""

    def __init__(self, seed):
        random = self._random = np.random.default_rng(seed)
        levels = np.repeat(10.0 ** random.choice([0, -2.5, -5], 24), 9000)
        self.source = blocks.vector_source_c(noise(len(levels)) * levels)
        self.gain = blocks.multiply_const_cc(1)
        self.chain = [self.source, *(packets(random) if seed % 3 == 0 else []), self.gain]
        for _ in range(random.integers(1, 5)):
            self.chain += self.step()
        self.last, self.sink = Watcher("c8", has_output=True), blocks.vector_sink_c()
        self.flowgraph = connected([*self.chain, self.last, self.sink])

    def step(self):
        return LEVEL_STEPS[self._random.integers(len(LEVEL_STEPS))](self._random)

    def run(self):
        self.source.rewind()
        self.sink.reset()
        self.flowgraph.run()
        return np.array(self.sink.data()), marks(tags_of(self.sink), math.inf)

    def insert(self, added):
        self.flowgraph.disconnect(self.chain[-1], self.last)
        self.flowgraph.connect(self.chain[-1], *added, self.last)
        self.chain += added

    def watched(self):
        """For each block that has no twin: the most items in a call, and its writer's buffer."""
        pairs = zip(self.chain, [*self.chain[1:], self.last], strict=True)
        return [(b.max_items, a.max_noutput_items()) for a, b in pairs if isinstance(b, Watcher)]

    def lag_of_setter(self):
        """The items that still come after a Python block has muted the gain."""

        def mute():
            earlier = None
            while earlier != (
                earlier := self.source.nitems_written(0)
            ):  # until the queues are full
                time.sleep(0.05)
            self.gain.set_k(0)

        gate = Gate("c8", 100, mute)
        self.flowgraph.disconnect(self.chain[-1], self.last, self.sink)
        self.flowgraph.connect(self.chain[-1], gate)
        self.source.rewind()
        self.flowgraph.run()
        return np.flatnonzero(gate.data()).max(initial=0)


def steered_results(seed):
    program = Steered(seed)
    runs = [program.run(), program.run()]
    program.gain.set_k(0.5j)
    program.insert(program.step())
    runs.append(program.run())
    return runs, program.watched(), program.lag_of_setter()


def assert_close_at_each_level(got, wanted):
    """Within 1e-4 of the largest sample nearby, which a filter's taps may have reached."""
    count = len(wanted) // 700 * 700
    peaks, errors = (abs(x[:count]).reshape(-1, 700).max(axis=1) for x in (wanted, got - wanted))
    nearby = np.max([peaks, np.roll(peaks, 1), np.roll(peaks, -1)], axis=0)
    assert (errors <= (1e-4 + 1e-9 * 3 * len(got)) * nearby).all()  # with the rotators' drift


@pytest.mark.parametrize("seed", range(GRAPHS // 2))
def test_the_same_runs_calls_and_lag_when_a_program_steers(device, capfd, seed):
    stock_runs, stock_calls, stock_lag = steered_results(seed)
    with accelerated():
        runs, calls, lag = steered_results(seed)
    assert moved_count(capfd)[0] > 0
    for (got, tags), (wanted, wanted_tags) in zip(runs, stock_runs, strict=True):
        assert_close_at_each_level(got, wanted)
        assert tags == wanted_tags
    for (items, _), (_, stock_buffer) in zip(calls, stock_calls, strict=True):
        assert items < stock_buffer
    assert lag <= stock_lag
