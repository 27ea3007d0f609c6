"""channel_model beside stock's hier block, placed and moved."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from beside_stock import WAYS, Pieces, stock_and_ours
from gnuradio import blocks, channels, gpudsp, gr
from gnuradio.gpudsp import ops
from harness import (
    ROOT,
    accelerated,
    assert_close,
    command,
    connected,
    moved_count,
    noise,
    run,
    running,
    source,
    tag,
    tags_of,
    through,
    wait_until,
)

TOLERANCE = 1e-5  # stock's oscillator reads a table
X = noise(30_000)
IMPAIRED = 0.2, -0.013, 1.0003, [1, 0.3j, -0.1], 5


def assert_close_but_for_the_end(ours, stock):
    """Stock's blocks end at a multiple of VOLK's alignment, up to 8 samples before ours."""
    assert -2 <= len(ours) - len(stock) <= 8
    common = min(len(ours), len(stock))
    assert_close(ours[:common], np.array(stock[:common]), TOLERANCE)


@WAYS
@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"noise_voltage": 1, "noise_seed": -12.5},
        {"epsilon": 0.37, "frequency_offset": 0.4, "noise_voltage": 0.1},
        {"epsilon": 2.5, "taps": noise(300), "block_tags": True},
        {"epsilon": 0.99999, "taps": [], "noise_voltage": 1},
    ],
)
def test_samples_and_tags(device, way, keywords):
    def program(m):
        tags = [tag(offset, "mark", offset) for offset in (0, 1, 5000, 29_000)]
        sink = blocks.vector_sink_c()
        run([blocks.vector_source_c(X, tags=tags), m.channel_model(**keywords), sink])
        return np.array(sink.data()), tags_of(sink)

    (stock, stock_tags), (ours, tags) = stock_and_ours(way, program)
    assert_close_but_for_the_end(ours, stock)
    assert tags == stock_tags and len(tags) == (0 if keywords.get("block_tags") else 4)


@pytest.mark.parametrize("epsilon", [1, 0.3, 1.7])
def test_arrays_in_calls_of_any_size(device, epsilon):
    arguments = 0.1, 0.02, epsilon, noise(9), 3
    op = ops.channel_model(*arguments)
    for _ in range(2):
        ours = np.concatenate([op(part) for part in np.split(X, [1, 3, 9, 10, 11, 30, 2000])])
        assert_close_but_for_the_end(ours, through(channels.channel_model(*arguments), X))
        op.reset()


def test_the_noise_gives_the_error_rate_of_theory(device):
    received = ops.channel_model(1, noise_seed=1)(np.ones(200_000, "c8"))
    assert np.mean(received.real < 0) == pytest.approx(math.erfc(1) / 2, rel=0.08)


@WAYS
def test_setters_before_the_start(device, way):
    def program(m):
        channel, sink = m.channel_model(*IMPAIRED), blocks.vector_sink_c()
        for voltage in 0.5, 0.5, 0.1:  # each draws a new pool
            channel.set_noise_voltage(voltage)
        channel.set_timing_offset(1)
        channel.set_taps(noise(7))
        run([blocks.vector_source_c(X, tags=[tag(20_000, "mark", 0)]), channel, sink])
        got = channel.noise_voltage(), channel.frequency_offset(), channel.timing_offset()
        return np.array(sink.data()), tags_of(sink), got, channel.taps()

    stock, ours = stock_and_ours(way, program)
    assert_close_but_for_the_end(ours[0], stock[0])
    assert ours[1:] == stock[1:]


@WAYS
def test_taps_of_other_lengths_while_it_runs(device, way):
    def program(m):
        pieces, channel, sink = Pieces(X), m.channel_model(0.1, 0.01), blocks.vector_sink_c()
        with running([pieces, channel, sink]) as flowgraph:
            for items, outputs, length in (5000, 4992, 42), (9000, 8952, 58), (15_000, 14_936, 53):
                pieces.allow(items)
                wait_until(lambda outputs=outputs: len(sink.data()) == outputs)
                channel.set_taps(noise(length))
            pieces.allow(len(X))
            flowgraph.wait()
        return np.array(sink.data())

    stock, ours = stock_and_ours(way, program)
    assert_close(ours, stock, TOLERANCE)


def test_a_new_epsilon_and_frequency_go_on_from_where_it_is(device):
    slow_tone = np.exp(0.01j * np.arange(4000)).astype("c8")
    op = ops.channel_model(epsilon=1.25)
    before = op(slow_tone[:2000])
    op.set_timing_offset(0.5)
    op.set_frequency_offset(0.001)
    y = np.concatenate([before, op(slow_tone[2000:])])
    turns = np.angle(y[1:] * y[:-1].conj())
    assert turns[: len(before)] == pytest.approx(0.0125, abs=1e-4)
    assert turns[len(before) :] == pytest.approx(0.005 + 0.002 * np.pi, abs=1e-4)


@WAYS
def test_a_lock_and_a_second_run(device, way):
    def program(m):
        pieces, sink = Pieces(X), blocks.vector_sink_c()
        with running([pieces, m.channel_model(taps=noise(9)), sink]) as flowgraph:
            pieces.allow(5000)
            wait_until(lambda: len(sink.data()) == 4992)
            flowgraph.lock()
            flowgraph.unlock()
            pieces.allow(len(X))
            flowgraph.wait()
        vector = blocks.vector_source_c(X)
        flowgraph = connected([vector, m.channel_model(taps=noise(9)), sink])
        for _ in range(2):
            vector.rewind()
            flowgraph.run()
        return np.array(sink.data())

    stock, ours = stock_and_ours(way, program)
    assert_close(ours, stock, TOLERANCE)


class Link(gr.hier_block2):
    def __init__(self):
        super().__init__("link", *[gr.io_signature(1, 1, 8)] * 2)
        self.channel = channels.channel_model(*IMPAIRED)
        self.connect(self, channels.channel_model(0.1), self.channel, self)


def test_it_moves_as_one_block_and_is_checked(device, capfd):
    stock = through(Link(), X)
    with accelerated(check=True):
        assert_close_but_for_the_end(through(Link(), X), stock)
    said = capfd.readouterr().err
    assert "moved 4 of 4" in said and "grew past" not in said
    assert re.search(rf"\.channel +{device}", said)
    assert re.search(rf"channel_model\(\d+\) +{device}", said)
    assert 0 < float(re.search(r"relative error (\S+) in 29,9", said)[1]) < TOLERANCE


def test_one_that_stays_stock_runs_among_moved_blocks(device, capfd):
    def program():
        sink, gain = blocks.vector_sink_c(), blocks.multiply_const_cc(2)
        run([source(X), gain, channels.channel_model(0.1, epsilon=101), sink])
        return sink.data()

    stock = program()
    with accelerated():
        assert_close_but_for_the_end(program(), stock)
    assert moved_count(capfd) == (2, 4)


def test_a_setting_beyond_the_twin_brings_stock_back(device, capfd):
    with accelerated():
        channel, sink = channels.channel_model(), blocks.null_sink(8)
        with running([blocks.null_source(8), channel, sink]):
            channel.set_timing_offset(0.001)
            assert "goes back to stock" in capfd.readouterr().err
            since = sink.nitems_read(0)
            wait_until(lambda: sink.nitems_read(0) > since + 100_000)
            assert channel.timing_offset() == pytest.approx(0.001)


@pytest.mark.parametrize("name", ["epsilon", "noise_voltage", "noise_seed"])
def test_bad_arguments_are_named(name):
    with pytest.raises(ValueError, match=name):
        gpudsp.channel_model(**{name: math.nan})


def test_the_example_s_error_rates_follow_theory(device):
    pytest.importorskip("matplotlib")
    said = command("run", "--all", ROOT / "examples/error_rate_curve.py", "curve.png", 1e-4)
    found = re.findall(r"(\w+) at \S+ dB: (\S+), in theory (\S+)", said)
    ratios = np.array([float(rate) / float(theory) for _, rate, theory in found])
    assert len(ratios) == 12 and abs(ratios[:6] - 1).max() < 0.3
    # The bound is loose at high rates, and a decoder's errors come in bursts.
    assert ratios[6:].min() > 0.25 and ratios[6:].max() < 1.8
    assert Path("curve.png").read_bytes().startswith(b"\x89PNG")
