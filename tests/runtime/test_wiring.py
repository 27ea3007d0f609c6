"""Any wiring that is legal with stock blocks."""

import itertools
import os

import definitions
import numpy as np
import pytest
from gnuradio import blocks, filter, gpudsp, gr
from harness import (
    Sink,
    assert_close,
    connected,
    noise,
    run,
    running,
    source,
    tag,
    tags_of,
    through,
    wait_until,
)


def times(k, **keywords):
    return gpudsp.multiply_const_cc(k, **keywords)


def test_ten_million_samples_into_a_stock_filter_and_vectors(device):
    x, taps = np.tile(noise(100_003), 100)[: 10**7], noise(101, dtype="f4")
    sinks = [Sink(itemsize=8000) for _ in range(2)]
    for first, sink in zip((times(2j), blocks.multiply_const_cc(2j)), sinks, strict=True):
        run(
            [
                source(x),
                first,
                filter.fir_filter_ccf(1, taps),
                blocks.stream_to_vector(8, 1000),
                sink,
            ]
        )
    assert sinks[0].data().size == 10**7
    assert_close(sinks[0].data(), sinks[1].data())


@pytest.mark.parametrize(
    "kinds", list(itertools.product(["ours", "stock"], repeat=3)), ids="-".join
)
def test_fan_out(device, small_buffers, kinds):
    x, sinks = noise(200_003), [Sink(), Sink()]
    make = {"ours": times, "stock": blocks.multiply_const_cc}
    first, left, right = (make[kind](k) for kind, k in zip(kinds, (2, 1j, -1), strict=True))
    run([source(x), first, left, sinks[0]], [first, right, sinks[1]])
    assert_close(sinks[0].data(), 2j * x, 0)
    assert_close(sinks[1].data(), -2 * x, 0)


@pytest.mark.parametrize("module", [gpudsp, blocks])
@pytest.mark.parametrize("frame", [100, 50_000])
def test_diamond_with_a_large_frame_in_one_branch(device, small_buffers, module, frame):
    x, sink, split, join = noise(400_000), Sink(), times(2), gpudsp.add_cc()
    framed = (
        module.stream_to_vector(8, frame),
        times(2, vlen=frame),
        module.vector_to_stream(8, frame),
    )
    run([source(x), split, (join, 0)], [split, *framed, (join, 1)], [join, sink])
    assert_close(sink.data(), 6 * x)


def test_one_stream_into_both_inputs(device, small_buffers):
    x, sink, first, product = noise(100_000), Sink(), source(noise(100_000)), gpudsp.multiply_cc()
    run([first, (product, 0)], [first, (product, 1)], [product, sink])
    assert_close(sink.data(), x**2)


@pytest.mark.parametrize("channels", [8, 300])
def test_many_outputs_with_one_slow_reader(device, channels):
    x, taps = noise(channels * 3000), noise(4 * channels, dtype="f4")
    bank, sinks = gpudsp.channelizer(channels, taps, ports=True), [Sink() for _ in range(channels)]
    bank.set_buffer_bytes(4096 * channels)
    slow = blocks.throttle(8, 20_000)
    slow.set_max_noutput_items(50)
    run(
        [source(x), bank],
        [(bank, 0), slow, sinks[0]],
        [(bank, 1), times(1), sinks[1]],
        *([(bank, k), sinks[k]] for k in range(2, channels)),
    )
    expected = gpudsp.ops.channelizer(channels, taps, device="cpu")(x)
    assert_close(np.array([sink.data() for sink in sinks]).T, expected)


def test_splitters_of_different_widths_run_side_by_side(device):
    x, chains, sinks = noise(35 * 3000), [], {ports: Sink() for ports in (5, 7)}
    for ports, sink in sinks.items():
        split, merge = gpudsp.stream_to_streams(8, ports), gpudsp.streams_to_stream(8, ports)
        split.set_max_noutput_items(10)  # for many launches of the kernel that they share
        chains += [[source(x), split], [merge, sink]]
        chains += [[(split, port), (merge, port)] for port in range(ports)]
    run(*chains)
    for sink in sinks.values():
        assert_close(sink.data(), x, 0)


def test_long_history_where_the_ring_wraps(device, small_buffers):
    x, taps, sink = noise(20 * 16384), noise(4097, dtype="f4"), Sink()
    run([source(x), times(1), filter.fir_filter_ccf(16, taps), sink])
    assert_close(sink.data(), definitions.resample(x, taps, 1, 16), 1e-5)


def test_items_that_do_not_divide_the_ring(device, small_buffers):
    x, sink = noise(3000, 1001), Sink()
    run(
        [
            source(x),
            gpudsp.stream_to_vector(8, 1001),
            times(2, vlen=1001),
            times(1j, vlen=1001),
            gpudsp.vector_to_stream(8, 1001),
            times(1),
            sink,
        ]
    )
    assert_close(sink.data(), 2j * x, 0)


@pytest.mark.parametrize("count", [0, 1, 63, 64, 10007])
def test_every_whole_frame_comes_out(device, count):
    x, sink = noise(count), Sink(itemsize=512)
    run([source(x), times(1), gpudsp.stream_to_vector(8, 64), gpudsp.fft(64), sink])
    assert_close(sink.data(), np.fft.fft(definitions.windows(x, 64)))


def test_calls_of_one_item(device):
    x, taps = noise(301), noise(40, dtype="f4")
    block = gpudsp.fir_filter_ccf(3, taps)
    block.set_max_noutput_items(1)
    assert_close(through(block, x), definitions.resample(x, taps, 1, 3))


@pytest.mark.parametrize(
    ("make", "offset_of"),
    [
        (lambda: times(2), lambda n: n),
        (lambda: gpudsp.fir_filter_ccf(4, [1, 1]), lambda n: (n + 2) // 4),
        (lambda: gpudsp.rational_resampler_ccf(3, 2), lambda n: (3 * n + 1) // 2),
        (lambda: gpudsp.stream_to_vector(8, 10), lambda n: (n + 5) // 10),
        (lambda: gpudsp.channelizer(8, decimation=4), lambda n: n // 4),
        (lambda: gpudsp.spectrometer(16, 5), lambda n: n // 80),
    ],
)
def test_each_tag_arrives_once(device, make, offset_of):
    marked, block = range(0, 19_900, 25), make()
    block.set_max_noutput_items(7)
    sink = blocks.vector_sink_b(block.output_signature().sizeof_stream_item(0))
    run(
        [
            blocks.vector_source_c(noise(20_000), tags=[tag(n, "at", n) for n in marked]),
            times(1),
            block,
            sink,
        ]
    )
    assert tags_of(sink) == [(offset_of(n), "at", n) for n in marked]


def test_run_again(device):
    x, taps, sink = noise(30_000), noise(50, dtype="f4"), Sink()
    first = blocks.vector_source_c(x)
    flowgraph = connected([first, times(1), gpudsp.fir_filter_ccf(1, taps), sink])
    for _ in range(3):
        first.rewind()
        flowgraph.run()
    assert_close(sink.data(), np.tile(definitions.resample(x, taps, 1, 1), 3))


def test_stop_then_run(device, small_buffers):
    x, sink = noise(50_000), Sink()
    first, limit = gpudsp.vector_source(x, True), gpudsp.head(8, 10**6)
    flowgraph = connected([first, limit, times(2), blocks.throttle(8, 2e6), sink])
    flowgraph.start()
    wait_until(lambda: sink.data().size)
    flowgraph.stop()
    flowgraph.wait()
    before = sink.data().size
    first.reset()
    limit.reset()
    flowgraph.run()
    assert_close(sink.data(), 2 * np.r_[np.tile(x, 20)[:before], np.tile(x, 20)], 0)


def test_lock_rewire_unlock(device, small_buffers):
    """The ring gains a mirror for a stock reader, and then a reader on the device again."""
    ramp = np.arange(1000).astype("c8")
    first, branch = times(2), [times(1), gpudsp.null_sink(8)]
    flowgraph = connected(
        [blocks.vector_source_c(ramp, True), blocks.throttle(8, 1e6), first, *branch]
    )
    flowgraph.start()
    for gain, block in (6, blocks.multiply_const_cc(3)), (10, times(5)):
        wait_until(lambda: first.nitems_written(0) > 5000)
        flowgraph.lock()
        flowgraph.disconnect(first, *branch)
        branch = [block, sink := Sink()]
        flowgraph.connect(first, *branch)
        flowgraph.unlock()
        wait_until(lambda: sink.data().size > 60_000)  # noqa: B023
        # Stock buffers hand out stale items just after unlock(); ours must be right from there on.
        got = sink.data()[40_000:]
        assert_close(got, gain * ((got[0].real / gain + np.arange(len(got))) % 1000), 0)
    flowgraph.stop()
    flowgraph.wait()


def test_an_optional_output_may_be_dropped_under_lock(device):
    x, block = blocks.vector_source_c(noise(1000), True), gpudsp.lattice(4)
    error, estimate = blocks.null_sink(8), blocks.null_sink(8)
    with running([x, block, error], [x, (block, 1)], [(block, 1), estimate]) as flowgraph:
        flowgraph.lock()
        flowgraph.disconnect((block, 1), estimate)
        flowgraph.unlock()
        wait_until(lambda: error.nitems_read(0) > 10**6)


def test_a_stock_block_that_many_of_ours_read_is_uploaded_once(device):
    x, taps, sinks = noise(200_000), noise(40, dtype="f4"), [Sink() for _ in range(8)]
    radio = source(x)
    chains = [[radio, gpudsp.fir_filter_ccf(k + 1, taps), sink] for k, sink in enumerate(sinks)]
    before = gpudsp.transferred().uploaded
    run(*chains)
    assert gpudsp.transferred().uploaded - before == (0 if device == "cpu" else x.nbytes)
    for k, sink in enumerate(sinks):
        assert_close(sink.data(), definitions.resample(x, taps, 1, k + 1)[: len(x) // (k + 1)])


def test_inside_a_hierarchical_block(device):
    inner = gr.hier_block2("inner", gr.io_signature(1, 1, 8), gr.io_signature(1, 1, 8))
    inner.connect(inner, times(2), times(1j), inner)
    x, sink = noise(10_000), Sink()
    run([source(x), inner, times(2), sink])
    assert_close(sink.data(), 4j * x, 0)


def test_only_the_ends_cross_the_bus(device):
    x, sink = noise(1024, 64), Sink(itemsize=512)
    chain = (
        gpudsp.stream_to_vector(8, 64),
        gpudsp.transpose(8, 8),
        gpudsp.twiddle(8, 8),
        gpudsp.fft(64),
    )
    before = gpudsp.transferred()
    run([source(x), *chain, sink])
    moved = np.subtract(gpudsp.transferred(), before)
    assert list(moved) == ([0, 0] if device == "cpu" else [x.nbytes, x.nbytes])
    assert_close(
        sink.data(),
        np.fft.fft(np.fft.fft(x.reshape(-1, 8, 8).transpose(0, 2, 1), axis=1).reshape(-1, 64)),
    )


def test_blocks_on_different_devices(device, small_buffers):
    x, sinks = noise(100_003), [Sink(), Sink()]
    chain = [
        times(1j, device=name)
        for name in (device, "fake:1", "cpu", device, "fake:1", "fake:2", device, device)
    ]
    run([source(x), *chain, sinks[0]], [chain[3], times(2, device=device), sinks[1]])
    assert_close(sinks[0].data(), x, 0)
    assert_close(sinks[1].data(), 2 * x, 0)


def test_a_head_after_regrouping_ends_an_endless_source(device, small_buffers):
    x, sinks = noise(777), [Sink(itemsize=80), Sink(itemsize=80)]
    grouped = gpudsp.stream_to_vector(8, 10)
    run(
        [
            gpudsp.vector_source(x, True),
            grouped,
            gpudsp.head(80, 7770),
            times(1, vlen=10),
            sinks[0],
        ],
        [grouped, times(1, vlen=10), blocks.head(80, 7770), sinks[1]],
    )
    # As with stock blocks, the first branch to end may cut the other short.
    assert max(sink.data().size for sink in sinks) == 77_700
    for sink in sinks:
        assert_close(sink.data(), np.tile(x, 100)[: sink.data().size], 0)


def test_regrouping_makes_no_copy(fake, small_buffers):
    from gnuradio.gpudsp import _native

    def operations(*middle):
        first, last = gpudsp.vector_source(noise(1000)), gpudsp.null_sink(8)
        _native.fail_fake_operation(10**6)
        run([first, *middle, last])
        return 10**6 - _native.fail_fake_operation(0)

    assert (
        operations(gpudsp.stream_to_vector(8, 10), gpudsp.vector_to_stream(8, 10)) == operations()
    )


def test_buffer_limits_hold_on_every_run(device):
    block, sink = times(1), gpudsp.null_sink(8)
    block.set_max_output_buffer(4096)
    sizes = []

    class Probe(gpudsp.sync_block):
        def work(self, input_items, output_items):
            sizes.append(len(input_items[0]))
            return len(input_items[0])

    first = gpudsp.vector_source(noise(100_000))
    flowgraph = connected([first, block, sink], [block, Probe("probe", ["c8"], None, device="cpu")])
    for _ in range(2):
        first.reset()
        flowgraph.run()
    assert sum(sizes) == 200_000
    assert max(sizes) <= 4096


def test_a_reader_with_history_may_run_before_anything_is_written(device):
    x, sink = noise(20), Sink()
    late = blocks.throttle(8, 100)
    run([source(x), late, gpudsp.head(8, 20), blocks.delay(8, 10), sink])
    assert_close(sink.data(), np.pad(x, (10, 0)), 0)


@pytest.mark.parametrize("module", [gpudsp, blocks])
def test_a_diamond_whose_large_frame_is_further_down_a_branch(device, small_buffers, module):
    x, first, join, sink = noise(1 << 19), times(1), gpudsp.sub_cc(), Sink()
    frames = module.stream_to_vector(8, 1 << 17), module.vector_to_stream(8, 1 << 17)
    run([source(x), first, times(3), *frames, (join, 0)], [first, (join, 1)], [join, sink])
    assert_close(sink.data(), 2 * x)


def test_a_diamond_that_scales_a_stream_by_its_own_average(device, small_buffers):
    size = 1 << 17
    x, first, join, sink = noise(4, size), times(1), gpudsp.multiply_cc(), Sink()
    level = gpudsp.squared_error(size)
    run(
        [source(x), first, (level, 0)],
        [blocks.null_source(8), (level, 1)],
        [level, blocks.float_to_complex(), blocks.repeat(8, size), (join, 0)],
        [first, (join, 1)],
        [join, sink],
    )
    assert_close(sink.data(), x * np.sqrt(np.mean(abs(x) ** 2, 1, float, keepdims=True)))


def test_tags_stay_with_their_samples_after_a_reset(device):
    x = np.zeros(1000, "c8")
    x[750] = 1
    error, sink = gpudsp.squared_error(100), blocks.vector_sink_f()
    os.mkfifo("pipe")
    marked = blocks.vector_source_c(np.zeros(1000), tags=[tag(750, "pulse", 1)])
    flowgraph = connected(
        [gpudsp.recording_source("pipe", "cf32"), (error, 0)], [marked, (error, 1)], [error, sink]
    )
    flowgraph.start()
    with open("pipe", "wb", 0) as pipe:
        for sent in range(90, 451, 90):
            pipe.write(x[sent - 90 : sent].tobytes())
            wait_until(lambda sent=sent: error.nitems_read(0) == sent)
            error.reset()
        pipe.write(x[450:].tobytes())
    flowgraph.wait()
    assert (np.argmax(sink.data()), tags_of(sink)) == (3, [(3, "pulse", 1)])


def test_slow_items_go_one_at_a_time_so_that_a_stop_gets_its_turn():
    block = gpudsp.split_step(1024, 1, 1, 20_000, device="cpu")
    flowgraph = connected([blocks.null_source(1 << 14), block, blocks.null_sink(1 << 14)])
    flowgraph.start()
    wait_until(lambda: block.nitems_written(0))
    assert block.nitems_written(0) < 8  # its buffers hold 32
    flowgraph.stop()
    flowgraph.wait()
