"""Paced flowgraphs, with delays counted in samples. cpp/pacing.cc tests the controller itself."""

import collections
import os
import time

import numpy as np
import pytest
from gnuradio import blocks, gpudsp, gr, pdu
from gnuradio.gpudsp import _native
from harness import Sink, assert_close, noise, resident_bytes, run, running, source, wait_until

pytestmark = pytest.mark.usefixtures("large_buffers")

STOCK_CALL = 4096
MOST_SECONDS = 0.5
RACE_SECONDS = 0.2  # a throttle that gains this much on the clock is catching up
CPU = {"device": "cpu"}


def times(k=1):
    return gpudsp.multiply_const_cc(k)


def max_queued(writer, pace, rate, decimation=1):
    """In seconds, while `pace` plays one at its rate.

    At its start, and after the machine has stalled, a throttle races to catch up and sets no pace.
    The measured second begins when what was queued for such a race has been played.
    """
    begin, played, queued = 1.0, 0.0, []
    recent_lags = collections.deque(maxlen=200)

    def has_played_a_second():
        nonlocal begin, played
        written = writer.nitems_written(0) / decimation / rate
        earlier, played, now = played, pace.nitems_read(0) / rate, time.monotonic()
        recent_lags.append(now - earlier)  # a whole race may fall between two looks
        if max(recent_lags) - (now - played) > RACE_SECONDS:
            begin = max(begin, written)
            queued.clear()
        elif played >= begin:
            queued.append(written - played)
        return queued and played >= begin + 1

    wait_until(has_played_a_second)
    return max(queued)


class CallSizes(gr.sync_block):
    """Stands for a stock block that sleeps for as long as its call is."""

    def __init__(self, rate):
        super().__init__("call sizes", [np.complex64], [np.complex64])
        self.rate, self.sizes = rate, []

    def work(self, input_items, output_items):
        self.sizes.append(len(output_items[0]))
        time.sleep(self.sizes[-1] / self.rate)
        return self.sizes[-1]


@pytest.mark.parametrize("rate", [8e3, 48e3, 2.4e6])
@pytest.mark.parametrize("ours_before", [False, True])
def test_a_blocking_block_before_ours_makes_calls_of_stock_size(rate, ours_before):
    first = gpudsp.vector_source([1], True) if ours_before else blocks.null_source(8)
    pace, sink = CallSizes(rate), blocks.null_sink(8)
    with running([first, pace, times(), sink]):
        wait_until(lambda: sink.nitems_read(0) >= rate)
    assert max(pace.sizes) <= STOCK_CALL


def test_a_stock_source_on_a_pipe_passes_on_what_has_come():
    os.mkfifo("pipe")
    pipe, sink = os.open("pipe", os.O_RDWR), Sink()
    x = noise(5, STOCK_CALL)
    with running([blocks.file_source(8, "pipe"), times(2), sink]):
        for count, part in enumerate(x, 1):
            os.write(pipe, part.tobytes())
            wait_until(lambda count=count: sink.data().size > (count - 1) * STOCK_CALL)
        os.close(pipe)
    assert_close(sink.data(), 2 * x.ravel()[: sink.data().size], 0)


@pytest.mark.parametrize(("rate", "length"), [(8e3, 8), (2.4e6, 1)])
@pytest.mark.serial
def test_little_is_queued_ahead_of_a_paced_sink(rate, length):
    first, pace = gpudsp.vector_source([1], True), blocks.throttle(8, rate)
    with running([first, *(times() for _ in range(length)), pace, blocks.null_sink(8)]):
        assert max_queued(first, pace, rate) < MOST_SECONDS


@pytest.mark.serial
def test_a_retuning_is_heard_soon():
    tuner, pace = gpudsp.freq_xlating_fir_filter_ccf(10, [1], 3e5, 2.4e6), blocks.throttle(4, 48e3)
    audio = gpudsp.quadrature_demod_cf(1), gpudsp.fir_filter_fff(5, [1])
    with running([blocks.null_source(8), tuner, *audio, pace, blocks.null_sink(4)]):
        assert max_queued(tuner, pace, 48e3, 5) < MOST_SECONDS


@pytest.mark.serial
def test_a_python_sink_may_set_the_pace():
    class Speaker(gpudsp.sync_block):
        def work(self, input_items, output_items):
            time.sleep(len(input_items[0]) / 48e3)
            return len(input_items[0])

    first, pace = gpudsp.vector_source([1], True), Speaker("speaker", ["c8"], None, device="cpu")
    with running([first, times(), pace]):
        assert max_queued(first, pace, 48e3) < MOST_SECONDS


@pytest.mark.serial
def test_a_paced_stock_branch_keeps_a_file_close_to_ours():
    first, pace = blocks.null_source(8), blocks.throttle(8, 48e3)
    with running([first, pace, blocks.null_sink(8)], [first, gpudsp.null_sink(8)]):
        assert max_queued(first, pace, 48e3) < MOST_SECONDS


@pytest.mark.parametrize("rate", [8e3, 1e5])
@pytest.mark.parametrize("paced", ["output", "one input"])
@pytest.mark.serial
def test_a_lock_drops_little_and_two_inputs_slip_little(rate, paced):
    np.arange(10**6).astype("c8").tofile("ramp.cf32")
    inputs = [
        [gpudsp.recording_source("ramp.cf32")],
        [blocks.file_source(8, "ramp.cf32"), times(1j)],
    ]
    join, pace, sink = gpudsp.add_cc(), blocks.throttle(8, rate), Sink()
    output = [join, sink]
    (output if paced == "output" else inputs[0]).insert(1, pace)
    with running([*inputs[0], (join, 0)], [*inputs[1], (join, 1)], output) as flowgraph:
        assert max_queued(inputs[0][0], pace, rate) < MOST_SECONDS
        flowgraph.lock()
        flowgraph.unlock()
        before = sink.data().size
        wait_until(lambda: sink.data().size > before + 0.5 * rate)
    last, played = sink.data()[-1], sink.data().size - 1
    assert min(last.real, last.imag) - played >= 0
    assert max(last.real, last.imag) - played < MOST_SECONDS * rate


@pytest.mark.serial
def test_a_silent_source_does_not_fill_the_queue_beside_it():
    class Silent(gr.sync_block):
        def work(self, input_items, output_items):
            return 0

    first, join = gpudsp.vector_source([1], True), gpudsp.add_cc()
    with running(
        [first, join, blocks.null_sink(8)], [Silent("s", None, [np.complex64]), (join, 1)]
    ):
        time.sleep(3)
        assert first.nitems_written(0) <= 4 * STOCK_CALL


@pytest.mark.serial
def test_calls_grow_when_nothing_else_sets_the_pace():
    class Largest(gpudsp.sync_block):
        items = 0

        def work(self, input_items, output_items):
            self.items = max(self.items, len(input_items[0]))
            return len(input_items[0])

    sink = Largest("largest", [np.complex64], None, **CPU)
    with running([gpudsp.vector_source([1], True), *(times() for _ in range(4)), sink]):
        wait_until(lambda: sink.items > 500_000)


@pytest.mark.parametrize("module", [blocks, gpudsp])
def test_branches_may_hold_back_more_than_they_declare(module):
    x, lag, join, sink = noise(600_000), 300_000, gpudsp.sub_cc(), Sink()
    fork = module.multiply_const_cc(1)
    run([source(x), fork, times(), blocks.skiphead(8, lag), join, sink], [fork, (join, 1)])
    assert_close(sink.data(), x[lag:] - x[:-lag], 0)


@pytest.mark.parametrize("base", [gr.sync_block, gpudsp.sync_block])
def test_a_reader_may_decline_until_it_has_enough(base):
    class Frames(base):
        def work(self, input_items, output_items):
            return len(input_items[0]) // 20_000 * 20_000

    sink = Frames("frames", [np.complex64], None, **({} if base is gr.sync_block else CPU))
    with running([blocks.null_source(8), times(), sink]):
        wait_until(lambda: sink.nitems_read(0) >= 100_000)


@pytest.mark.parametrize("base", [gr.sync_block, gpudsp.sync_block])
def test_a_source_may_decline_until_it_has_room(base):
    class Packets(base):
        def work(self, input_items, output_items):
            return 4000 if len(output_items[0]) >= 4000 else 0

    first = Packets("packets", None, [np.complex64], **({} if base is gr.sync_block else CPU))
    pace = blocks.throttle(8, 16e3)
    with running([first, times(), pace, blocks.null_sink(8)]):
        wait_until(lambda: pace.nitems_read(0) >= 24_000)


@pytest.mark.parametrize("make", [times, lambda: gpudsp.head(8, 10**9)])
def test_a_minimum_buffer_is_honoured_in_full(monkeypatch, make):
    monkeypatch.setenv("GPUDSP_BUFFER_BYTES", "65536")
    x, lag, fork, join, sink = noise(800_000), 499_000, make(), gpudsp.sub_cc(), Sink()
    fork.set_min_output_buffer(500_000)
    run([source(x), times(), fork, times(), blocks.skiphead(8, lag), join, sink], [fork, (join, 1)])
    assert_close(sink.data(), x[lag:] - x[:-lag], 0)


@pytest.mark.parametrize("asked", [0, 100_000])
def test_packets_that_nearly_fill_a_buffer(monkeypatch, asked):
    if asked:
        monkeypatch.setenv("GPUDSP_BUFFER_BYTES", "65536")
    length, block, store = 98_000, times(), blocks.message_debug()
    block.set_min_output_buffer(asked)
    packets, gather = (
        blocks.stream_to_tagged_stream(8, 1, length, "len"),
        pdu.tagged_stream_to_pdu(gr.types.complex_t, "len"),
    )
    flowgraph = gr.top_block()
    flowgraph.connect(blocks.null_source(8), blocks.head(8, 5 * length), packets, block, gather)
    flowgraph.msg_connect(gather, "pdus", store, "store")
    flowgraph.run()
    assert store.num_messages() == 5


@pytest.mark.parametrize("inputs", [None, ["c8"]])
def test_an_idle_python_block_is_seldom_asked(inputs):
    class Idle(gpudsp.sync_block):
        calls = 0

        def work(self, input_items, output_items):
            self.calls += 1
            return 0

    block, began = Idle("idle", inputs, ["c8"], **CPU), time.monotonic()
    before = [blocks.null_source(8)] if inputs else []
    with running([*before, block, blocks.null_sink(8)]):
        wait_until(lambda: block.calls > 50)
        time.sleep(0.5)
    assert block.calls < 100 + 200 * (time.monotonic() - began)


def test_memory_levels_off_however_many_tags_pass():
    packets, sink = blocks.stream_to_tagged_stream(8, 1, 10, "t"), blocks.null_sink(8)
    sizes = []
    with running([blocks.null_source(8), packets, gpudsp.fir_filter_ccf(10, [1]), times(), sink]):
        for count in 10**6, 2 * 10**6:
            wait_until(lambda count=count: sink.nitems_read(0) >= count)
            sizes.append(resident_bytes())
    assert sizes[1] - sizes[0] < 64 << 20


@pytest.mark.serial
def test_thin_streams_take_little_memory(device):
    if device == "cpu":
        pytest.skip("others share that memory")
    ports, memory = 200, _native.open_device(device)
    x, sinks, free = noise(ports * 2000), [Sink() for _ in range(ports)], memory.free_bytes
    bank = gpudsp.channelizer(ports, ports=True)
    chains = [[(bank, k), times(2), times(1j), sink] for k, sink in enumerate(sinks)]
    run([gpudsp.vector_source(x), bank], *chains)
    assert free - memory.free_bytes < 1 << 30
    expected = 2j * gpudsp.ops.channelizer(ports, device="cpu")(x)
    assert_close(np.array([sink.data() for sink in sinks]).T, expected)


def test_fused_blocks_add_little_memory_to_many_streams(fake, monkeypatch):
    monkeypatch.setenv("GPUDSP_BUFFER_BYTES", str(32 << 20))

    def bytes_for(length):
        ports, memory = 70, _native.open_device(fake)
        free, bank = memory.free_bytes, gpudsp.channelizer(ports, ports=True)
        chains = [[(bank, k), *map(times, [2] * length), Sink()] for k in range(ports)]
        run([gpudsp.vector_source(noise(7000)), bank], *chains)
        return free - memory.free_bytes

    assert bytes_for(2) < 1.25 * bytes_for(1)


def test_nothing_is_allocated_after_the_first_sample(fake):
    memory, sink = _native.open_device(fake), blocks.null_sink(4 * 1000)
    gate = blocks.copy(8)
    gate.set_enabled(False)
    chain = gpudsp.fir_filter_ccf(1, np.ones(300)), gpudsp.channelizer(20, select=[3])
    with running([blocks.null_source(8), gate, *chain, gpudsp.spectrometer(1000, 2), sink]):
        free = memory.free_bytes
        gate.set_enabled(True)
        wait_until(lambda: sink.nitems_read(0) > 200)
        assert memory.free_bytes == free


def test_buffers_take_their_pages_before_the_first_sample():
    gate, sink = blocks.copy(8), blocks.null_sink(8)
    gate.set_enabled(False)
    with running([blocks.null_source(8), gate, *(times() for _ in range(8)), sink]):
        before = resident_bytes()
        gate.set_enabled(True)
        wait_until(lambda: sink.nitems_read(0) > 10**7)
        assert resident_bytes() - before < 96 << 20  # the stock writer's 32 MiB, mapped twice
