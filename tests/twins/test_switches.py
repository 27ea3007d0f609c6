"""The twins that pace, switch, merge and replay streams, beside stock."""

import time

import numpy as np
import pmt
import pytest
from beside_stock import WAYS, Gate, Pieces, in_way, stock_and_ours
from gnuradio import blocks, filter, gpudsp
from gnuradio.gpudsp import _native
from harness import (
    Sink,
    accelerated,
    connected,
    moved_count,
    noise,
    run,
    running,
    source,
    tag,
    tags_of,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("device")

RAMP = np.arange(3_000_000, dtype="f4")
TAPS = filter.firdes.low_pass(1, 1, 0.008, 0.002)


def post(block, port, message):
    block.to_basic_block()._post(pmt.intern(port), message)


def pass_through(flow, block, items, port=0):
    flow.allow(items)
    wait_until(lambda: block.nitems_read(port) == items)


@pytest.mark.parametrize(
    "link",
    [
        lambda: blocks.copy(8),
        lambda: blocks.throttle(8, 1e12),
        lambda: blocks.mute_cc(),
        lambda: blocks.tag_gate(8),
        lambda: blocks.selector(8, 0, 0),
        lambda: blocks.stream_mux(8, [1000]),
    ],
    ids=["copy", "throttle", "mute", "tag_gate", "selector", "stream_mux"],
)
def test_a_chain_moves_whole_and_keeps_its_long_calls(device, large_buffers, capfd, link):
    with accelerated(move_all=device == "cpu"):
        first, linked, sink = source(noise(2_000_000)), link(), Sink()
        run([first, linked, filter.freq_xlating_fir_filter_ccf(50, TAPS, 0.1, 1), sink])
    assert moved_count(capfd) == (4, 4)
    assert len(sink.data()) == 40_000
    assert linked.pc_nproduced_avg() > 2 * 8192 or isinstance(linked, blocks.selector)


@WAYS
def test_a_copy_drops_items_while_it_is_shut(way):
    def program(m):
        flow, valve, sink = Pieces(RAMP[:3000]), m.copy(4), blocks.vector_sink_f()
        tagger = blocks.stream_to_tagged_stream(4, 1, 700, "length")
        flowgraph = connected([flow, tagger, valve, sink])
        flowgraph.start()
        pass_through(flow, valve, 1000)
        post(valve, "en", pmt.from_long(0))  # which is no truth value
        post(valve, "en", pmt.PMT_F)
        wait_until(lambda: not valve.enabled())
        pass_through(flow, valve, 1500)
        valve.set_enabled(True)
        flow.allow(3000)
        flowgraph.wait()
        return sink.data(), tags_of(sink)

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and len(ours[0]) == 2500 and len(ours[1]) == 4


@WAYS
def test_a_mute_follows_messages_and_setters(way):
    def program(m):
        flow, mute, sink = Pieces(RAMP[1:3001]), m.mute_ff(), blocks.vector_sink_f()
        flowgraph = connected([flow, mute, sink])
        flowgraph.start()
        pass_through(flow, mute, 1000)
        post(mute, "set_mute", pmt.PMT_T)
        wait_until(mute.mute)
        pass_through(flow, mute, 1500)
        mute.set_mute()
        flow.allow(3000)
        flowgraph.wait()
        return sink.data()

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and ours.count(0) == 500


@WAYS
@pytest.mark.parametrize(
    ("propagates", "key", "passed"),
    [(False, "", ""), (False, "a", "b"), (True, "a", "ab"), (True, "", "ab")],
)
def test_a_tag_gate(way, propagates, key, passed):
    def program(m):
        first = m.vector_source_f(RAMP[:100], tags=[tag(3, "a", 1), tag(5, "b", 2)])
        gate, sink = m.tag_gate(4, not propagates), blocks.vector_sink_f()
        flowgraph = connected([first, gate, sink])
        flowgraph.run()
        gate.set_single_key(key)
        gate.set_propagation(propagates)
        first.rewind()
        sink.reset()
        flowgraph.run()
        return gate.single_key(), tags_of(sink)

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and "".join(key for _, key, _ in ours[1]) == passed


@WAYS
def test_a_selector_switches_samples_and_tags(way):
    def program(m):
        flow, selector = Pieces(RAMP[:4000]), m.selector(4, 0, 1)
        tagger = blocks.stream_to_tagged_stream(4, 1, 300, "length")
        sinks = blocks.vector_sink_f(), blocks.vector_sink_f()
        flowgraph = connected(
            [flow, tagger, (selector, 0)],
            [tagger, (selector, 1)],
            *([(selector, port), sink] for port, sink in enumerate(sinks)),
        )
        flowgraph.start()
        pass_through(flow, selector, 1000)
        with pytest.raises(IndexError):
            selector.set_input_index(2)
        selector.set_input_index(1)
        post(selector, "oindex", pmt.cons(pmt.PMT_NIL, pmt.from_long(0)))
        wait_until(lambda: selector.output_index() == 0)
        pass_through(flow, selector, 2000, port=1)
        post(selector, "en", pmt.PMT_F)
        wait_until(lambda: not selector.enabled())
        pass_through(flow, selector, 3000, port=1)
        selector.set_enabled(True)
        flow.allow(4000)
        flowgraph.wait()
        return selector.input_index(), [(sink.data(), tags_of(sink)) for sink in sinks]

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and [len(data) for data, _ in ours[1]] == [2000, 1000]


@WAYS
def test_a_selector_does_not_wait_for_its_other_inputs(way):
    def program(m):
        selector, sink = m.selector(4, 1, 0), Sink("f4")
        idle = Pieces(RAMP[:1])
        with running([idle, selector, sink], [source(RAMP[:100_000]), (selector, 1)]):
            wait_until(lambda: len(sink.data()) == 100_000)
        return sink.data()

    assert np.array_equal(in_way(way, program), RAMP[:100_000])


def test_a_selector_refuses_a_port_that_it_lacks():
    with pytest.raises(ValueError, match="input_index is 1; it must be 0"):
        run([source(RAMP[:10]), gpudsp.selector(4, 1, 0), Sink("f4")])


@WAYS
@pytest.mark.parametrize("lengths", [(1, 1, 1), (3, 0, 70_001), (0, 5, 2)])
def test_a_long_multiplex_goes_on_in_a_second_run(way, large_buffers, lengths):
    def program(m):
        sources = [m.vector_source_f(RAMP[:100_000] + port / 4) for port in range(3)]
        mux, sink = m.stream_mux(4, lengths), Sink("f4")
        chains = [[each, (mux, port)] for port, each in enumerate(sources)]
        flowgraph = connected(*chains, [mux, sink])
        flowgraph.run()
        for each in sources:
            each.set_data(RAMP[:33_333])
        flowgraph.run()
        return sink.data()

    stock, ours = stock_and_ours(way, program)
    assert len(stock) > 130_000 and np.array_equal(ours, stock)


@pytest.mark.parametrize("lengths", [[], [0, 0], [1, -1]])
def test_a_multiplexer_refuses_lengths_that_give_nothing(lengths):
    with pytest.raises(ValueError, match=r"stream_mux: .*lengths"):
        gpudsp.stream_mux(4, lengths)


@WAYS
def test_a_vector_source_is_rewound_and_refilled(way):
    def program(m):
        mark = tag(2, "mark", 1)
        first, sink = m.vector_source_s([1, 2, 3], tags=[mark]), blocks.vector_sink_s()
        mark.offset = 0  # the source has its own copy
        head = m.head(2, 8)
        flowgraph, runs = connected([first, head, sink]), []
        for change in (
            lambda: None,
            lambda: None,
            first.rewind,
            lambda: first.set_data([]),
            lambda: first.set_data([-7, 8]),
            lambda: (first.rewind(), first.set_repeat(True)),
        ):
            change()
            head.reset()
            sink.reset()
            flowgraph.run()
            runs.append((sink.data(), tags_of(sink)))
        return runs

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and [len(data) for data, _ in ours] == [3, 0, 3, 0, 2, 8]


@WAYS
def test_a_tagged_vector_is_never_cut(way):
    def program(m):
        first = m.vector_source_f(RAMP[:1001], True, 1, [tag(0, "length", 1001)])
        head, sink = m.head(4, 100_000), blocks.vector_sink_f()
        flowgraph = connected([first, head, sink])
        flowgraph.run()
        head.reset()
        sink.reset()
        flowgraph.run()
        return sink.data(), tags_of(sink)

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and len(ours[1]) == 100


def test_a_vector_source_refuses_what_it_cannot_hold():
    with pytest.raises(ValueError, match="from 0 to 255"):
        gpudsp.vector_source_b([1, 256])
    with pytest.raises(ValueError, match="a multiple of vlen"):
        gpudsp.vector_source_f([1, 2, 3], False, 2)
    with pytest.raises(TypeError, match="tags must be"):
        gpudsp.vector_source_f([1], tags=["mark"])


@pytest.mark.parametrize("tags", [[], [tag(0, "rx_rate", 2e4)]])
def test_a_throttle_is_never_ahead_of_its_clock(tags):
    throttle = gpudsp.throttle(4, 1e12 if tags else 2e4, ignore_tags=not tags)
    assert _native.is_live(throttle) and not _native.is_live(gpudsp.throttle(4, 1e12))
    first, sink = blocks.vector_source_f(RAMP[:100_000], tags=tags), blocks.vector_sink_f()
    began = time.monotonic()
    with running([first, throttle, sink]):
        wait_until(lambda: len(sink.data()) > 4000)
    assert len(sink.data()) <= 2e4 * (time.monotonic() - began)
    assert sink.data() == RAMP[: len(sink.data())].tolist() and throttle.sample_rate() == 2e4


def test_no_more_waits_for_a_slow_throttle_than_in_stock(large_buffers):
    first, throttle = gpudsp.null_source(4), gpudsp.throttle(4, 5e7)
    with running([first, throttle, gpudsp.null_sink(4)]):
        wait_until(lambda: throttle.nitems_read(0) > 2_000_000)
        assert first.nitems_written(0) - throttle.nitems_read(0) < 16_384


@WAYS
def test_an_open_throttle_that_is_slowed_has_short_queues(way, large_buffers):
    def program(m):
        first, throttle = m.null_source(4), m.throttle(4, 1e12)
        with running([first, m.multiply_const_ff(2), throttle, m.null_sink(4)]):
            wait_until(lambda: throttle.nitems_read(0) > 30_000_000)
            throttle.set_sample_rate(1e5)
            passed = throttle.nitems_read(0)
            wait_until(lambda: throttle.nitems_read(0) > passed + 10_000)
            return first.nitems_written(0) - throttle.nitems_read(0)

    assert in_way(way, program) < 2 * 16_384


def test_a_slow_throttle_stays_stock(capfd):
    with accelerated():
        run([source(RAMP[:1000]), blocks.throttle(4, 1e6), Sink("f4")])
    assert "a stock throttle keeps up" in capfd.readouterr().err


@WAYS
def test_a_setter_shows_through_an_open_throttle_as_soon_as_in_stock(way, large_buffers):
    def program(m):
        mute = m.mute_ff()
        gate = Gate("f4", 500_000, lambda: mute.set_mute(True))
        chain = m.vector_source_f([1], True), mute, m.throttle(4, 1e12), m.head(4, 1_000_000)
        run([*chain, gate])
        return np.count_nonzero(gate.data())

    assert 500_000 <= in_way(way, program) <= 500_000 + 3 * 16_384
