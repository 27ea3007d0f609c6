"""What a program can tell of the scheduler, beside stock: calls, queues, and state across runs."""

import math
import os
import time

import numpy as np
import pytest
from beside_stock import WAYS, Gate, Pieces, Watcher, in_way, stock_and_ours
from gnuradio import blocks, filter, gpudsp, gr
from gnuradio.gpudsp._twins import TWINS
from harness import (
    IMPORTS_TESTS,
    Sink,
    assert_close,
    connected,
    noise,
    python,
    run,
    running,
    source,
    tag,
    tags_of,
    wait_until,
    without_a_twin,
)
from loop_trials import CLOCKS
from twins import samples_for, trial_of

pytestmark = pytest.mark.usefixtures("large_buffers")

RAMP = np.arange(3_000_000, dtype="f4")
STOCK_FLOATS = 16_384  # in a stock buffer


def ramp_file(m, repeat=False):
    RAMP.tofile("ramp")
    return m.file_source(4, "ramp", repeat)


def settled(count):
    """Its value, once it has stood still for a while."""
    earlier = None
    while (now := count()) != earlier:
        earlier = now
        time.sleep(0.15)
    return now


@WAYS
@pytest.mark.parametrize("vlen", [1, 8192, 6048])
def test_a_stock_block_sees_no_more_items_or_room_than_among_its_like(way, vlen):
    def in_whole_pages(items):
        """A start leaves a stock block's max_noutput_items() at its buffer's size before this."""
        least = 4096 // math.gcd(8 * vlen, 4096)
        return math.ceil(items / least) * least

    def program(m):
        item = ("c8", (vlen,))
        between, beside, last = Watcher(item, True), Watcher(item), Watcher(item)
        writers = [m.stream_to_vector(8, vlen), between, m.multiply_const_cc(2, vlen)]
        run([source(noise(1 << 21)), *writers, last], [between, beside])
        seen = [each.max_items for each in (between, beside, last)]
        return (
            [in_whole_pages(each.max_noutput_items()) for each in writers],
            seen,
            between.max_room,
        )

    (sizes, _, _), (_, seen, room) = stock_and_ours(way, program)
    assert all(0 < items < size for items, size in zip(seen, sizes, strict=True)), (seen, sizes)
    assert 0 < room <= sizes[1] // 2


@WAYS
@pytest.mark.parametrize(("bound", "asked"), [("max", 1024), ("min", 1 << 18)])
def test_calls_follow_the_buffer_that_the_program_asks_for(way, bound, asked):
    def program(m):
        gain, last = m.multiply_const_ff(2), Gate("f4", 1, lambda: time.sleep(0.3))
        getattr(gain, f"set_{bound}_output_buffer")(asked)
        run([ramp_file(m), gain, last])
        return max(map(len, last._parts))

    assert asked // 4 < in_way(way, program) < asked


@WAYS
def test_a_stock_writer_keeps_the_maximum_that_the_program_asks_for(way):
    def program(m):
        first, writer = blocks.vector_source_f(RAMP[:100_000]), Watcher("f4", True)
        writer.set_max_output_buffer(2048)
        flowgraph = connected([first, writer, m.abs_ff(), blocks.null_sink(4)])
        for _ in range(2):
            first.rewind()
            flowgraph.run()
        return writer.max_room

    assert 0 < in_way(way, program) <= 1024


def test_calls_keep_their_size_after_a_moved_block_is_taken_out():
    def program(m):
        first, gain, last = blocks.null_source(8), m.multiply_const_cc(2), blocks.null_sink(8)
        with running([first, gain, last]) as flowgraph:
            flowgraph.lock()
            flowgraph.disconnect(first, gain, last)
            flowgraph.connect(first, watcher := Watcher("c8"))
            flowgraph.unlock()
            wait_until(lambda: watcher.nitems_read(0) > 10**6)
        return watcher.max_items

    assert 0 < in_way("moved", program) < 8192


def test_the_buffer_size_setting_counts(device):
    said = python(
        f"""
{IMPORTS_TESTS}
from beside_stock import *
from harness import run
gpudsp.accelerate(move_all=True)
mux, last = blocks.stream_mux(8, [200_000, 200_000]), Watcher("c8")
fork, head = filter.fir_filter_ccf(1, [0.1] * 10), blocks.head(8, 10**6)
run([blocks.vector_source_c([1] * 8192, True), fork, mux, head, last], [fork, (mux, 1)])
print("longest", last.max_items, "of", last.nitems_read(0))
""",
        env=os.environ | {"GR_CONF_DEFAULT_BUFFER_SIZE": str(2 << 20)},
    )
    longest, total = map(int, said.partition("longest ")[2].split()[:3:2])
    assert 8192 < longest < 1 << 19 and total == 10**6


CHAINS = {
    "a filter": lambda m: [m.fir_filter_fff(1, [1] + [0] * 99)],
    "fused gains": lambda m: [m.multiply_const_ff(1), m.add_const_ff(0), m.abs_ff()],
    "a decimation": lambda m: [m.abs_ff(), m.fir_filter_fff(20, [1]), m.abs_ff()],
    "a stock block between": lambda m: [m.abs_ff(), without_a_twin(4), m.abs_ff()],
}


@WAYS
@pytest.mark.parametrize("name", CHAINS)
def test_no_more_waits_for_a_python_block_than_stock_buffers_hold(way, name):
    def program(m):
        chain, leads = [ramp_file(m), *CHAINS[name](m)], []

        def look():
            settled(lambda: chain[0].nitems_written(0))
            leads.extend(each.nitems_written(0) for each in chain)

        run([*chain, Gate("f4", 50_000, look)])
        return np.array(leads)

    stock, ours = stock_and_ours(way, program)
    assert (ours <= stock + 100).all()  # a stock filter keeps its history in its buffer


@WAYS
@pytest.mark.parametrize("changed", range(3))
def test_a_setter_anywhere_in_a_chain_shows_as_soon_as_in_stock(way, changed):
    def program(m):
        gains = [m.multiply_const_ff(1) for _ in range(3)]
        last = Gate("f4", 500_000, lambda: (time.sleep(0.1), gains[changed].set_k(-1)))
        run([ramp_file(m), *gains, last])
        return np.argmax(last.data() < 0) - 500_000

    assert 0 <= in_way(way, program) <= (3 - changed) * STOCK_FLOATS


@WAYS
def test_a_slow_display_beside_a_branch_of_ours_is_as_current_as_in_stock(way):
    def program(m):
        first, leads = ramp_file(blocks), []
        display = Gate("f4", 10**6, lambda: leads.append(settled(lambda: first.nitems_written(0))))
        run([first, display], [first, m.fir_filter_fff(100, [1]), blocks.null_sink(4)])
        return leads[0] - 10**6

    assert in_way(way, program) < STOCK_FLOATS


@WAYS
@pytest.mark.parametrize("sink", [Sink, blocks.vector_sink_f], ids=["file", "vector"])
@pytest.mark.parametrize("head_is_first", [False, True])
def test_one_capture_after_another_skips_no_more_of_a_file(way, sink, head_is_first):
    def program(m):
        head, last = m.head(4, 200_000), sink("f4") if sink is Sink else sink()
        chain = [m.fir_filter_fff(1, [1]), m.abs_ff()]
        chain.insert(0 if head_is_first else 2, head)
        flowgraph = connected([ramp_file(m), *chain, last])
        for _ in range(8):
            head.reset()
            flowgraph.run()
        return np.array(last.data())

    got = in_way(way, program)
    assert len(got) == 8 * 200_000
    assert np.diff(got).max() <= (1 if head_is_first else 3) * STOCK_FLOATS + 1


@WAYS
def test_a_file_beside_a_shorter_stream_goes_on_near_where_that_ended(way):
    def program(m):
        short, join, last = blocks.vector_source_f([0] * 1000), m.add_ff(), Sink("f4")
        flowgraph = connected([ramp_file(m), m.abs_ff(), join, last], [short, (join, 1)])
        for _ in range(3):
            short.rewind()
            flowgraph.run()
        return last.data()

    got = in_way(way, program)
    assert len(got) == 3000 and np.diff(got).max() <= 2 * STOCK_FLOATS + 1


@WAYS
@pytest.mark.parametrize("paced", [False, True])
@pytest.mark.parametrize("interruption", ["lock", "inner lock", "stop"])
def test_an_interruption_loses_no_more_than_stock_buffers_hold(way, paced, interruption):
    def program(m):
        RAMP.tofile("ramp")
        first, last = m.file_source(4, "ramp", True), Sink("f4")
        pace = [blocks.throttle(4, 5e6)] if paced else []
        inner = gr.hier_block2("inner", *[gr.io_signature(1, 1, 4)] * 2)
        inner.connect(inner, m.abs_ff(), inner)
        flowgraph = connected([first, m.fir_filter_fff(1, [1]), inner, *pace, last])
        flowgraph.start()
        wait_until(lambda: last.block.nitems_read(0) > 10**6)
        if interruption != "stop":
            locked = flowgraph if interruption == "lock" else inner
            locked.lock()
            locked.unlock()
        else:
            flowgraph.stop()
            flowgraph.wait()
            flowgraph.start()
        wait_until(lambda: last.block.nitems_read(0) > 0)
        flowgraph.stop()
        flowgraph.wait()
        return (np.diff(last.data()) % len(RAMP)).max()

    assert in_way(way, program) <= (3 + paced) * STOCK_FLOATS


def test_a_hier_block_may_be_locked_beside_a_python_block(device):
    inner = gr.hier_block2("inner", *[gr.io_signature(1, 1, 8)] * 2)
    inner.connect(inner, gpudsp.conjugate_cc(), inner)
    with running([blocks.null_source(8), inner, last := Watcher("c8")]):
        for _ in range(3):
            wait_until(lambda: last.nitems_read(0) > 0)
            inner.lock()
            inner.unlock()


def test_calls_stay_long_where_nobody_can_tell(device):
    RAMP.tofile("ramp")
    first, head = gpudsp.file_source(4, "ramp", True), gpudsp.head(4, 1 << 40)
    longest, last = 0, blocks.null_sink(4)

    def has_a_long_queue():
        nonlocal longest
        longest = max(longest, first.nitems_written(0) - last.nitems_read(0))
        return longest > 20 * STOCK_FLOATS

    with running([first, head, gpudsp.fir_filter_fff(1, [1] * 20), last]):
        wait_until(has_a_long_queue)


def runs_of(name, trial, m):
    """The outputs of two runs on inputs of awkward lengths, as a list for each port."""
    block, chains, sinks, sources = getattr(m, name)(*trial.arguments), [], [], []
    for method, arguments in trial.calls.items():
        getattr(block, method)(*arguments)
    for port, dtype in enumerate(trial.inputs.split()):
        size = block.input_signature().sizeof_stream_item(port)
        x = samples_for(name, trial, dtype, 3001 * size // np.dtype(dtype).itemsize, port)
        sources.append(blocks.vector_source_b(x.view("u1"), False, size, [tag(700, "mark", 1)]))
        chains.append([sources[-1], (block, port)])
    for port, _ in enumerate(trial.outputs.split()):
        sinks.append(blocks.vector_sink_b(block.output_signature().sizeof_stream_item(port)))
        chains.append([(block, port), sinks[-1]])
    flowgraph = connected(*chains)
    flowgraph.run()
    for each in sources:
        each.rewind()
    for each in sinks:
        each.reset()
    flowgraph.run()
    dtypes = trial.outputs.split()
    return [
        (np.array(s.data(), "u1").view(t), tags_of(s)) for s, t in zip(sinks, dtypes, strict=True)
    ]


# These end a stream a few items apart, and so begin the next from another state.
END_APART = (
    *CLOCKS,
    "agc3",
    "channel_model",
    "fft_filter",
    "mmse_resampler",
    "pfb_arb_resampler",
    "pfb_decimator",
    "rational_resampler",
)
SOURCES = ("fastnoise", "file_source", "noise_source", "null_source", "sig_source", "vector_source")


@pytest.mark.parametrize("name", [n for n in TWINS if not n.startswith(END_APART + SOURCES)])
def test_a_second_run_begins_as_stock_s_does(name):
    trial = trial_of(name, 1)
    stock, ours = stock_and_ours("placed", lambda m: runs_of(name, trial, m))
    for (got, tags), (wanted, wanted_tags) in zip(ours, stock, strict=True):
        common = min(len(got), len(wanted))
        assert max(len(got), len(wanted)) - common <= trial.held_back
        assert_close(got[:common], wanted[:common], trial.tolerance)
        # Stock's deinterleave loses tags, and its skiphead moves them into the past.
        assert (
            tags == wanted_tags or not trial.has_same_tags or name in ("deinterleave", "skiphead")
        )


@WAYS
def test_an_fft_filter_keeps_its_history_for_a_second_run(way):
    def program(m):
        # Stock's blocks of 157 items leave none over.
        first, last = blocks.vector_source_f(noise(157 * 40, dtype="f4")), blocks.vector_sink_f()
        flowgraph = connected([first, m.fft_filter_fff(1, noise(100, dtype="f4")), last])
        for _ in range(2):
            first.rewind()
            flowgraph.run()
        return np.array(last.data())

    stock, ours = stock_and_ours(way, program)
    assert_close(ours, stock)


def taps(count, seed=0):
    return noise(count, seed=seed, dtype="f4").tolist()


def low_pass(width):
    return filter.firdes.low_pass(32, 32, 0.3, width)


def channel_of_four(m, count):
    split, bank = blocks.stream_to_streams(8, 4), m.pfb_channelizer_ccf(4, taps(count), 1)
    return [split, bank], [[(split, port), (bank, port), blocks.null_sink(8)] for port in (1, 2, 3)]


# A block with history, and a setter that makes it shorter or longer.
WINDOWED = {
    "fir": (lambda m: m.fir_filter_ccf(1, taps(200)), "set_taps", [taps(30)], [taps(500)]),
    "decimating": (lambda m: m.fir_filter_ccf(6, taps(90)), "set_taps", [taps(7)], [taps(701)]),
    "interpolating": (
        lambda m: m.interp_fir_filter_ccf(3, taps(60)),
        "set_taps",
        [taps(9)],
        [taps(99)],
    ),
    "polyphase": (lambda m: m.pfb_interpolator_ccf(3, taps(60)), "set_taps", [taps(9)], [taps(99)]),
    "translating": (
        lambda m: m.freq_xlating_fir_filter_ccf(4, taps(101), 0.011, 1),
        "set_taps",
        [taps(20)],
        [taps(303)],
    ),
    "average": (lambda m: m.moving_average_cc(50, 1), "set_length", [7], [333]),
    "delay": (lambda m: m.delay(8, 70), "set_dly", [20], [70]),
}
OF_FIXED_LENGTH = {
    "agc3": lambda m: m.agc3_cc(1e-2, 1e-3),
    "corr_est": lambda m: m.corr_est_cc(taps(25), 4, 0),
    "feedforward": lambda m: m.feedforward_agc_cc(50, 1),
    "one branch": lambda m: m.pfb_decimator_ccf(1, taps(60), 0, True, False),
    "synthesizer": lambda m: m.pfb_synthesizer_ccf(4, taps(60), True),
}


def in_two_halves(m, make, between):
    """What comes out after `between` has acted on the flowgraph and the block, at item 6000."""
    first, block, last = Pieces(noise(12_000)), make(m), blocks.vector_sink_c()
    flowgraph = connected([first, block, last])
    flowgraph.start()
    first.allow(6000)
    wait_until(lambda: block.nitems_read(0) >= 6000)
    before = settled(lambda: len(last.data()))
    between(flowgraph, block)
    first.allow(12_000)
    flowgraph.wait()
    return np.array(last.data())[before:]


def assert_same_but_for_the_end(ours, stock, held_back=1):
    assert len(ours) > 500 and 0 <= len(stock) - len(ours) <= held_back
    assert_close(ours, stock[: len(ours)], 1e-4)


@WAYS
@pytest.mark.parametrize("longer", [False, True])
@pytest.mark.parametrize("name", WINDOWED)
def test_a_new_length_shifts_the_stream_as_in_stock(way, name, longer):
    make, setter, *arguments = WINDOWED[name]

    def change(_, block):
        getattr(block, setter)(*arguments[longer])

    stock, ours = stock_and_ours(way, lambda m: in_two_halves(m, make, change))
    assert_same_but_for_the_end(ours, stock, 1 if longer else 170)  # the taps that it has lost


@WAYS
@pytest.mark.parametrize("name", [*WINDOWED, *OF_FIXED_LENGTH])
def test_after_a_lock_a_filter_has_no_transient_and_is_aligned_as_stock_s(way, name):
    def relock(flowgraph, _):
        flowgraph.lock()
        flowgraph.unlock()

    make = OF_FIXED_LENGTH.get(name) or WINDOWED[name][0]
    stock, ours = stock_and_ours(way, lambda m: in_two_halves(m, make, relock))
    assert_same_but_for_the_end(ours, stock)


@pytest.mark.parametrize("change", ["lock", 20, 303])
def test_each_channel_of_a_bank_shifts_as_its_stock_filter_does(change):
    def program(m):
        first, sinks = Pieces(noise(12_000)), [blocks.vector_sink_c() for _ in range(2)]
        tuners = [m.freq_xlating_fir_filter_ccf(4, taps(101), hz, 1) for hz in (0.11, -0.3)]
        flowgraph = connected(*zip([first] * 2, tuners, sinks, strict=True))
        flowgraph.start()
        first.allow(6000)
        wait_until(lambda: [len(each.data()) for each in sinks] == [1500] * 2)
        if change == "lock":
            flowgraph.lock()
            flowgraph.unlock()
        else:
            tuners[0].set_taps(taps(change))
        first.allow(12_000)
        flowgraph.wait()
        return [np.array(each.data()) for each in sinks]

    for stock, ours in zip(*stock_and_ours("moved", program), strict=True):
        assert len(stock) - 51 <= len(ours) <= len(stock)  # all channels end with the shortest
        assert_close(ours, stock[: len(ours)], 1e-4)


RESAMPLERS = {
    "rational": (lambda m: m.rational_resampler_ccf(3, 2, taps(90)), taps(30), taps(300)),
    "arbitrary": (
        lambda m: m.pfb_arb_resampler_ccf(0.5, low_pass(0.2), 32),
        low_pass(0.4),
        low_pass(0.1),
    ),
}


@WAYS
@pytest.mark.parametrize("longer", [False, True])
@pytest.mark.parametrize("name", RESAMPLERS)
def test_a_resampler_with_new_taps_ends_up_aligned_as_stock_s(way, name, longer):
    make, *new_taps = RESAMPLERS[name]

    def program(m):
        block = make(m)
        last = Gate("c8", 1000, lambda: block.set_taps(new_taps[longer]))
        run([source(noise(60_000)), block, last])
        return last.data()

    # Stock's rational resampler can read one item past its input, which spoils a stray sample.
    stock = np.median([in_way("stock", program)[25_000:29_000] for _ in range(3)], axis=0)
    assert_close(in_way(way, program)[25_000:29_000], stock, 1e-4)


@WAYS
@pytest.mark.parametrize("count", [12, 200])
def test_a_channelizer_with_new_taps_ends_up_aligned_as_stock_s(way, count):
    def program(m):
        (split, bank), others = channel_of_four(m, 64)
        last = Gate("c8", 1000, lambda: bank.set_taps(taps(count)))
        run([source(noise(120_000)), split, bank, last], *others)
        return last.data()

    stock, ours = stock_and_ours(way, program)
    assert_close(ours[25_000:29_000], stock[25_000:29_000], 1e-5)


@WAYS
@pytest.mark.parametrize("name", WINDOWED)
def test_a_new_length_between_runs_acts_as_in_stock(way, name):
    make, setter, shorter, _ = WINDOWED[name]

    def program(m):
        first, block, last = blocks.vector_source_c(noise(6000)), make(m), blocks.vector_sink_c()
        flowgraph = connected([first, block, last])
        flowgraph.run()
        first.rewind()
        last.reset()
        getattr(block, setter)(*shorter)
        flowgraph.run()
        return np.array(last.data())

    stock, ours = stock_and_ours(way, program)
    assert_close(ours[:1000], stock[:1000], 1e-4)


@WAYS
def test_a_file_that_changed_between_runs_plays_its_new_samples(way):
    def program(m):
        np.full(50_000, 1, "f4").tofile("level")
        head, last = m.head(4, 5000), blocks.vector_sink_f()
        flowgraph = connected([m.file_source(4, "level", True), head, last])
        flowgraph.run()
        np.full(50_000, 2, "f4").tofile("level")
        head.reset()
        flowgraph.run()
        return last.data()

    assert in_way(way, program) == [1] * 5000 + [2] * 5000


@WAYS
def test_a_repeating_file_that_changes_while_it_plays_is_soon_heard(way):
    def change():
        time.sleep(0.2)
        with open("level", "r+b") as file:
            np.full(1000, 2, "f4").tofile(file)

    def program(m):
        np.full(1000, 1, "f4").tofile("level")
        last = Gate("f4", 100_000, change)
        run([m.file_source(4, "level", True), m.head(4, 200_000), last])
        return np.argmax(last.data() == 2) - 100_000

    assert 0 <= in_way(way, program) <= 2 * STOCK_FLOATS
