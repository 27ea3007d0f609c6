"""Chains that fuse give what they give block by block, and behave as they do."""

import os

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import _native
from harness import Sink, assert_close, noise, run, running, source, tag, tags_of, wait_until

pytestmark = pytest.mark.usefixtures("device")

GRAPHS = int(os.environ.get("GPUDSP_RANDOM_GRAPHS", 60))

# By the type that they take: the block, its arguments, and the type that it gives.
MAPS = {
    "c8": [
        ("multiply_const_cc", [0.5 + 1j], "c8"),
        ("add_const_cc", [3 - 1j], "c8"),
        ("conjugate_cc", [], "c8"),
        ("rotator_cc", [0], "c8"),  # which does not fuse
        ("complex_to_mag", [], "f4"),
        ("complex_to_mag_squared", [], "f4"),
        ("complex_to_real", [], "f4"),
        ("complex_to_imag", [], "f4"),
        ("complex_to_arg", [], "f4"),
    ],
    "f4": [
        ("multiply_const_ff", [-1.5], "f4"),
        ("add_const_ff", [2], "f4"),
        ("abs_ff", [], "f4"),
        ("nlog10_ff", [10], "f4"),
        ("float_to_short", [1, 300], "i2"),
        ("float_to_char", [1, 20], "i1"),
        ("float_to_int", [1, 1000], "i4"),
    ],
    "i4": [("int_to_float", [1, 1000], "f4")],
    "i2": [("short_to_float", [1, 300], "f4")],
    "i1": [("char_to_float", [1, 20], "f4")],
}


def to_stream(block, size):
    return [block, gpudsp.vector_to_stream(8, size)]


FIRST_BLOCKS = [
    lambda: [gpudsp.multiply_const_cc(2)],
    lambda: [gpudsp.multiply_cc()],
    lambda: [gpudsp.stream_to_vector(8, 100), *to_stream(gpudsp.fft_vcc(100, True, []), 100)],
    lambda: [gpudsp.fir_filter_ccf(1, np.hanning(40))],
    lambda: [gpudsp.freq_xlating_fir_filter_ccf(4, np.hanning(40), 0.1, 1)],
    lambda: to_stream(gpudsp.channelizer(10), 10),
]


def random_chain_output(seed, is_probed):
    """A second reader of each stream keeps the chain from fusing."""
    random = np.random.default_rng(seed)
    chain, dtype = FIRST_BLOCKS[seed % len(FIRST_BLOCKS)](), "c8"
    for _ in range(random.integers(1, 12)):
        name, arguments, dtype = MAPS[dtype][random.integers(len(MAPS[dtype]))]
        chain.append(getattr(gpudsp, name)(*arguments))
    size = np.dtype(dtype).itemsize
    chain += [gpudsp.skiphead(size, 3)] * random.integers(2)
    for block in chain:
        block.set_buffer_bytes(random.choice([0, 0, 4096, 30_000]))
    first, sink = gpudsp.vector_source(noise(random.choice([400, 70_000]))), Sink(dtype)
    more = [[first, (chain[0], 1)]] if chain[0].name() == "multiply_cc" else []
    for block in chain if is_probed else []:
        more.append([block, gpudsp.null_sink(block.output_signature().sizeof_stream_item(0))])
    run([first, *chain, sink], *more)
    return sink.data()


@pytest.mark.parametrize("seed", range(GRAPHS))
def test_a_random_chain_gives_what_it_gives_unfused(seed):
    fused, unfused = (random_chain_output(seed, is_probed) for is_probed in (False, True))
    assert fused.size == unfused.size > 0
    # A rounding error may tip an integer, or turn a phase by a whole circle.
    differs = abs(fused - 1.0 * unfused) > 1e-4 * (abs(1.0 * unfused) + 1)
    assert differs.mean() < 0.01


@pytest.mark.parametrize("forward", [True, False])
@pytest.mark.parametrize("transposes", [False, True])
@pytest.mark.parametrize("shape", [(64, 1024), (7, 1000), (301, 411), (1, 64), (5, 2), (3, 8192)])
def test_an_fft_of_rows_with_a_transpose_and_a_gain(shape, transposes, forward):
    x, size = noise(3, *shape), np.prod(shape)
    rows = gpudsp.fft(shape, forward, axes=[1], scale=0.5)
    later = [gpudsp.transpose(*shape)] * transposes + [gpudsp.multiply_const_cc(2, size)]
    run([gpudsp.vector_source(x.ravel(), False, size), rows, *later, sink := Sink("c8", 8 * size)])
    wanted = np.fft.fft(x) if forward else shape[1] * np.fft.ifft(x)
    assert_close(sink.data(), wanted.swapaxes(1, 2) if transposes else wanted)


def test_a_chain_is_one_kernel(fake):
    def operations(length):
        chain = [gpudsp.multiply_const_cc(2) for _ in range(length)]
        first, sink = gpudsp.vector_source(noise(10)), Sink()
        _native.fail_fake_operation(10**6)
        run([first, *chain, sink])
        left = _native.fail_fake_operation(0)
        assert_close(sink.data(), 2**length * noise(10), 0)
        return 10**6 - left

    assert operations(8) <= operations(1)


@pytest.mark.parametrize("size", [1000, 4096, 65536])
def test_a_spectrum_in_db(size):
    x, window, sink = noise(5, size), np.hanning(size), Sink("f4", 4 * size)
    in_db = gpudsp.complex_to_mag_squared(size), gpudsp.nlog10_ff(10, size, 3)
    run(
        [
            gpudsp.vector_source(x, False, size),
            gpudsp.fft_vcc(size, True, window, True),
            *in_db,
            sink,
        ]
    )
    expected = abs(np.fft.fftshift(np.fft.fft(x * window), axes=1)) ** 2
    assert_close(10 ** ((sink.data().astype(float) - 3) / 10), expected)


def test_tags_counters_and_a_probe_on_an_inner_edge():
    x, tags = noise(50_000), [(n, "at", n) for n in range(0, 50_000, 997)]
    chain = [gpudsp.multiply_const_cc(2), gpudsp.conjugate_cc(), gpudsp.add_const_cc(1)]
    last, probe, sink = gpudsp.complex_to_real(), blocks.vector_sink_c(), blocks.vector_sink_f()
    first = blocks.vector_source_c(x, False, 1, [tag(*each) for each in tags])
    run([first, *chain, last, sink], [chain[1], probe])
    assert_close(np.array(probe.data()), 2 * x.conj(), 0)
    assert_close(np.array(sink.data()), 2 * x.real + 1, 0)
    assert tags_of(sink) == tags_of(probe) == tags
    assert [each.nitems_written(0) for each in (*chain, last)] == [len(x)] * 4


class Gate(gpudsp.sync_block):
    """A source of ones, as many as have been allowed."""

    def __init__(self):
        super().__init__("gate", None, ["c8"], device="cpu")
        self.allowed = 0

    def work(self, input_items, output_items):
        count = min(len(output_items[0]), self.allowed - self.nitems_written(0))
        output_items[0][:count] = 1
        return count

    def let_through(self, count, sink):
        self.allowed += count
        wait_until(lambda: sink.data().size == self.allowed)


@pytest.mark.parametrize("filters", [False, True])
def test_setters_act_on_the_samples_that_follow_them(filters):
    gate, sink, impulse = Gate(), Sink(), np.eye(40)[0]
    first = gpudsp.fir_filter_ccf(1, impulse) if filters else gpudsp.multiply_const_cc(1)
    gain, offset = gpudsp.multiply_const_cc(2), gpudsp.add_const_cc(0)
    with running([gate, first, gain, offset, sink]):
        gate.let_through(1001, sink)
        gain.set_k(3)
        gate.let_through(1001, sink)
        offset.set_k(1j)
        first.set_taps([2]) if filters else first.set_k(2)
        gate.let_through(1001, sink)
    assert_close(sink.data(), np.repeat([2, 3, 6 + 1j], 1001))


def test_no_sample_meets_a_setting_older_than_one_that_it_has_passed():
    first, second, sink = gpudsp.add_const_cc(0), gpudsp.add_const_cc(0), Sink()
    chain = [first, second, gpudsp.conjugate_cc(), gpudsp.conjugate_cc()]
    for block in chain:  # for many calls
        block.set_buffer_bytes(512)
    with running([gpudsp.vector_source([0j] * 64, True), *chain, sink]):
        for step in range(3000):
            second.set_k(1j * step)
            first.set_k(step)
    assert sink.data().size and (sink.data().imag >= sink.data().real).all()


def test_a_setter_acts_on_what_waits_in_a_buffer_that_was_asked_for():
    reserve, volume, sink = gpudsp.multiply_const_cc(1), gpudsp.multiply_const_cc(1), Sink()
    reserve.set_min_output_buffer(200_000)
    first, throttle = gpudsp.vector_source([1j] * 64, True), blocks.throttle(8, 48e3)
    with running([first, reserve, volume, throttle, sink]):
        wait_until(lambda: sink.data().size > 24_000)
        heard = sink.data().size
        volume.set_k(0)
        wait_until(lambda: sink.data()[-1] == 0)
    assert np.count_nonzero(sink.data()) - heard < 48_000


def test_a_fused_branch_holds_as_much_as_an_unfused_one():
    frame, skipped = 20_000, 350_000
    x, join, sink = noise(skipped + 5 * frame), blocks.add_cc(), Sink()
    fork, gains = source(x), [gpudsp.multiply_const_cc(2), gpudsp.multiply_const_cc(0.5)]
    framed = [gpudsp.stream_to_vector(8, frame), *to_stream(gpudsp.conjugate_cc(vlen=frame), frame)]
    with running(
        [fork, *gains, *framed, join, sink], [fork, blocks.skiphead(8, skipped), (join, 1)]
    ):
        wait_until(lambda: sink.data().size >= frame)
    assert_close(sink.data()[:frame], x[:frame].conj() + x[skipped : skipped + frame])


def test_among_many_rings_a_chain_is_right_as_its_memory_wraps():
    chains, samples = 33, 2_500_000
    x, gains = noise(1009), np.arange(1, chains + 1)
    first = gpudsp.vector_source(x, True), gpudsp.head(8, chains * samples)
    dealer, sinks = gpudsp.stream_to_streams(8, chains), [Sink("f4") for _ in gains]
    branches = [
        [(dealer, port), gpudsp.multiply_const_cc(gain), gpudsp.complex_to_real(), sinks[port]]
        for port, gain in enumerate(gains)
    ]
    run([*first, dealer], *branches)
    for port in 0, chains - 1:
        dealt = x.real[np.arange(port, chains * samples, chains) % len(x)]
        assert_close(sinks[port].data(), gains[port] * dealt.astype(float))


def test_rewiring_takes_a_chain_apart_and_joins_it_again():
    first, inner = gpudsp.vector_source([1j], True), gpudsp.multiply_const_cc(3)
    last, sink, probe = gpudsp.complex_to_mag_squared(), Sink("f4"), Sink()
    with running([first, inner, last, blocks.throttle(4, 1e5), sink]) as flowgraph:
        for rewire in flowgraph.connect, flowgraph.disconnect:
            flowgraph.lock()
            rewire(inner, probe)
            flowgraph.unlock()
            before = sink.data().size
            wait_until(lambda before=before: sink.data().size > before + 20_000)
    assert set(sink.data()) == {9}
    assert set(probe.data()) == {3j}


def test_a_block_works_alone_after_it_was_fused():
    x, last, sinks = noise(100), gpudsp.multiply_const_cc(3), [Sink(), Sink()]
    run([source(x), gpudsp.multiply_const_cc(2), last, sinks[0]])
    run([source(x), last, sinks[1]])
    assert_close(sinks[0].data(), 6 * x)
    assert_close(sinks[1].data(), 3 * x)


def test_samples_that_are_read_as_another_type_are_not_fused():
    x, sink = noise(1000), Sink("f4", 8)
    run([source(x), gpudsp.multiply_const_cc(2), gpudsp.abs_ff(2), sink])
    assert_close(sink.data(), abs(2 * x.view("f4")), 0)
