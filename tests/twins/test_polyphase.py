"""The polyphase decimator, interpolator and synthesizer beside stock, as programs use them."""

import numpy as np
import pytest
from beside_stock import WAYS, Gate, stock_and_ours
from gnuradio import blocks, filter, gpudsp
from gnuradio.filter import pfb
from harness import (
    Sink,
    accelerated,
    assert_close,
    connected,
    moved_count,
    noise,
    run,
    source,
    tag,
    tags_of,
    through,
)

BY_FFT = pytest.mark.parametrize("by_fft", [False, True])


def taps(count, seed=0):
    return noise(count, seed=seed, dtype="f4").tolist()


@BY_FFT
@pytest.mark.parametrize("decimation", [2, 20, 50])
def test_the_decimator_s_hier_block_becomes_one_block(device, capfd, decimation, by_fft):
    def program():
        block = pfb.decimator_ccf(decimation, taps(801), 0, use_fft_filters=by_fft)
        block.set_channel(1)
        run([source(noise(2000 * decimation)), block, last := Sink()])
        return last.data()

    stock = program()
    with accelerated():
        ours = program()
    assert len(ours) >= len(stock) > 500  # stock's FFT filters hold the last samples back
    assert_close(ours[: len(stock)], stock)
    assert "in pfb_decimator_ccf" in capfd.readouterr().err


def test_tags_keep_the_decimator_s_branches_and_land_where_stock_s_do(device, capfd):
    def program(m):
        first = blocks.vector_source_c(noise(3000), tags=[tag(1000, "mark", 1)])
        last = blocks.vector_sink_c()
        run([first, pfb.decimator_ccf(3, taps(30), 2, use_fft_filters=False), last])
        return np.array(last.data()), tags_of(last)

    stock, ours = stock_and_ours("moved", program)
    assert_close(ours[0], stock[0])
    assert ours[1] == stock[1] == [(111, "mark", 1)] * 3
    assert moved_count(capfd)[0] == 3


def test_the_interpolator_s_hier_block_moves(device, capfd):
    x = noise(5000)
    stock = through(pfb.interpolator_ccf(4, taps(201)), x)
    with accelerated():
        assert_close(through(pfb.interpolator_ccf(4, taps(201)), x), stock)
    assert moved_count(capfd) == (3, 3)


def decimator(m, by_fft):
    """The chain, its other connections, and the block that has the setters."""
    split, bank = blocks.stream_to_streams(8, 4), m.pfb_decimator_ccf(4, taps(64), 1, True, by_fft)
    return [split, bank], [[(split, port), (bank, port)] for port in (1, 2, 3)], bank


@WAYS
@pytest.mark.parametrize(("by_fft", "count"), [(False, 12), (False, 200), (True, 64)])
def test_a_running_decimator_follows_new_taps_and_a_new_channel(device, way, by_fft, count):
    def program(m):
        chain, others, bank = decimator(m, by_fft)
        last = Gate("c8", 1000, lambda: (bank.set_taps(taps(count, 1)), bank.set_channel(3)))
        run([source(noise(120_000)), *chain, last], *others)
        return last.data()

    stock, ours = stock_and_ours(way, program)
    assert_close(ours[25_000:29_000], stock[25_000:29_000])


@WAYS
@BY_FFT
def test_a_decimator_s_second_run_begins_as_stock_s(device, way, by_fft):
    def program(m):
        chain, others, _ = decimator(m, by_fft)
        # Stock's blocks of 17 items leave none over.
        first, last = blocks.vector_source_c(noise(4 * 17 * 40)), blocks.vector_sink_c()
        flowgraph = connected([first, *chain, last], *others)
        for _ in range(2):
            first.rewind()
            flowgraph.run()
        return np.array(last.data())

    stock, ours = stock_and_ours(way, program)
    assert_close(ours, stock)


@WAYS
def test_a_running_synthesizer_follows_new_taps_and_a_new_map(device, way):
    def program(m):
        block = m.pfb_synthesizer_ccf(4, taps(30), True)
        last = Gate("c8", 1000, lambda: (block.set_taps(taps(70)), block.set_channel_map([7, 2])))
        run([source(noise(30_000)), block, last], [source(noise(30_000, seed=1)), (block, 1)])
        return last.data()

    stock, ours = stock_and_ours(way, program)
    assert_close(ours[100_000:], stock[100_000:])


def test_a_synthesizer_refuses_what_stock_refuses():
    for module in filter, gpudsp:
        with pytest.raises(ValueError, match="even"):
            module.pfb_synthesizer_ccf(3, [1], True)
        with pytest.raises(ValueError, match="map"):
            module.pfb_synthesizer_ccf(4, [1]).set_channel_map([0, 4])
