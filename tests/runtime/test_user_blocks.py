"""Blocks written in Python."""

import gc
import traceback
import weakref

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gpudsp
from harness import Sink, assert_close, connected, noise, run, source, tag, tags_of


@pytest.fixture(autouse=True)
def cupy_on_a_gpu(device, small_buffers):
    if device.startswith("cuda"):
        pytest.importorskip("cupy")


class Square(gpudsp.sync_block):
    def __init__(self):
        super().__init__("square", [np.complex64], [np.complex64])

    def work(self, input_items, output_items):
        output_items[0][:] = input_items[0] ** 2
        return len(output_items[0])


class Sum(gpudsp.decim_block):
    def work(self, input_items, output_items):
        output_items[0][:] = input_items[0].reshape(-1, 5, 2).sum(axis=1)
        return len(output_items[0])


class Repeat(gpudsp.interp_block):
    def work(self, input_items, output_items):
        count = min(len(output_items[0]), 300)
        output_items[0][:count] = self.xp.repeat(input_items[0], 3, axis=0)[:count]
        return count


class Count(gpudsp.sync_block):
    def start(self):
        self.next = 0

    def work(self, input_items, output_items):
        count = min(len(output_items[0]), 50_000 - self.next)
        output_items[0][:count] = self.xp.arange(self.next, self.next + count)
        self.next += count
        return count or -1


class Total(gpudsp.sync_block):
    total, stopped = 0, False

    def work(self, input_items, output_items):
        self.total += complex(input_items[0].sum(dtype=complex))
        return len(input_items[0])

    def stop(self):
        self.stopped = True


def test_between_two_of_ours_nothing_crosses_the_bus(device):
    x, sink, before = noise(100_000), Sink(), gpudsp.transferred()
    flowgraph = connected(
        [source(x), gpudsp.multiply_const_cc(2), Square(), gpudsp.multiply_const_cc(1j), sink]
    )
    gc.collect()
    flowgraph.run()
    assert_close(sink.data(), 4j * x**2)
    assert gpudsp.transferred().uploaded - before.uploaded == (0 if device == "cpu" else x.nbytes)


def test_rates_and_vectors():
    x, sink, pairs = noise(10_003, 2), Sink(itemsize=16), [(np.complex64, 2)]
    run([source(x, 16), Sum("sum", pairs, pairs, 5), Repeat("repeat", pairs, pairs, 3), sink])
    assert_close(sink.data(), np.repeat(x[:10_000].reshape(-1, 5, 2).sum(axis=1), 3, axis=0))


def test_output_multiple():
    class Reverse(Square):
        def work(self, input_items, output_items):
            output_items[0][:] = input_items[0].reshape(-1, 64)[:, ::-1].ravel()
            return len(output_items[0])

    x, block, sink = noise(100_000), Reverse(), Sink()
    block.set_output_multiple(64)
    run([source(x), block, sink])
    assert_close(sink.data(), x[: 1562 * 64].reshape(-1, 64)[:, ::-1], 0)


@pytest.mark.parametrize("call", [lambda self: self.reset(), lambda self: self.consume_each(1)])
def test_what_would_hang_is_refused(call):
    class Meddler(Square):
        def work(self, input_items, output_items):
            call(self)

    with pytest.raises(RuntimeError, match=r"work\(\)"):
        run([blocks.null_source(8), Meddler(), blocks.null_sink(8)])


def test_source_and_sink():
    total = Total("total", ["c8"], None)
    run([Count("count", None, ["c8"]), gpudsp.multiply_const_cc(2), total])
    assert (total.total, total.stopped) == (49_999 * 50_000, True)


def test_tags_pass_and_can_be_read_and_added():
    class Echo(Square):
        def work(self, input_items, output_items):
            for seen in self.get_tags_in_window(0, 0, len(input_items[0])):
                self.add_item_tag(0, seen.offset + 1, pmt.intern("echo"), seen.value)
            return super().work(input_items, output_items)

    sink = blocks.vector_sink_c()
    run([blocks.vector_source_c(noise(100), tags=[tag(7, "mark", 1)]), Echo(), sink])
    assert tags_of(sink) == [(7, "mark", 1), (8, "echo", 1)]


def test_an_exception_reaches_the_caller_with_its_traceback():
    class Faulty(Square):
        def work(self, input_items, output_items):
            return {}["the missing key"]

    with pytest.raises(KeyError, match="the missing key") as caught:
        run([blocks.null_source(8), Faulty(), blocks.null_sink(8)])
    assert traceback.extract_tb(caught.tb)[-1].name == "work"


@pytest.mark.parametrize("returned", [None, -2, 10**9])
def test_a_bad_count_is_refused(returned):
    block = Square()
    block.work = lambda *_: returned
    with pytest.raises((TypeError, ValueError), match=f"work.. returned {returned}"):
        run([blocks.null_source(8), block, blocks.null_sink(8)])


def test_a_block_is_freed_after_its_flowgraph():
    block = Square()
    alive = weakref.ref(block)
    run([source(noise(10)), block, Sink()])
    del block
    gc.collect()
    Square()
    assert alive() is None


def test_torch_shares_the_buffers():
    torch = pytest.importorskip("torch")

    class Negate(Square):
        def work(self, input_items, output_items):
            # NumPy exports no read-only array.
            given = torch.from_dlpack(input_items[0].copy() if self.xp is np else input_items[0])
            torch.neg(given, out=torch.from_dlpack(output_items[0]))
            return len(output_items[0])

    x, sink = noise(300_000), Sink()
    run([source(x), Negate(), gpudsp.multiply_const_cc(2), sink])
    assert_close(sink.data(), -2 * x, 0)
