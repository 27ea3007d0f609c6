"""The tags of corr_est_cc, beside stock's."""

import numpy as np
import pmt
import pytest
from beside_stock import WAYS, Gate, in_way, stock_and_ours
from gnuradio import blocks, digital, gpudsp
from harness import accelerated, assert_close, noise, run, source, tag

PREAMBLE = np.repeat(np.exp(0.5j * np.pi * np.random.default_rng(1).integers(4, size=16)), 4)
BLOCK = 65  # of stock's FFT filter, for 64 taps
METHODS = {"absolute": digital.THRESHOLD_ABSOLUTE, "dynamic": digital.THRESHOLD_DYNAMIC}


def packets(count, spacing):
    """Each peak lies in the middle of a block, where no call of stock's can end."""
    x = 0.05 * noise(count * spacing * BLOCK)
    for packet in range(count):
        start = (packet * spacing + spacing // 2) * BLOCK + 30
        x[start : start + len(PREAMBLE)] += np.exp(1j * packet) * PREAMBLE
    return x


def estimates(block, x, ports=1):
    """Each port's samples, and its tags as (offset, key, has its block's name) and as values."""
    sinks = [blocks.vector_sink_c() for _ in range(ports)]
    first = blocks.vector_source_c(x, tags=[tag(100, "mark", 1.0)])
    run([first, block], *([(block, port), sink] for port, sink in enumerate(sinks)))
    for sink in sinks:
        tags = sorted(
            (
                each.offset,
                str(each.key),
                str(each.srcid) == block.alias(),
                pmt.to_double(each.value),
            )
            for each in sink.tags()
        )
        yield np.array(sink.data()), [each[:3] for each in tags], [each[3] for each in tags]


def is_far_from_a_call_s_end(offset):
    return 0 < offset % BLOCK < BLOCK - 1


@WAYS
@pytest.mark.parametrize(("sps", "threshold"), [(4, 0.9), (1, 0.3), (2.5, 0.3), (30, 0.3)])
def test_an_absolute_threshold_gives_stock_s_tags(device, way, sps, threshold):
    x = packets(200, 5)
    x[::40] = 3  # so that every call has the same largest sample

    def program(m):
        return list(estimates(m.corr_est_cc(PREAMBLE, sps, 7, threshold), x, 2))

    for stock, ours in zip(*stock_and_ours(way, program), strict=True):
        assert_close(ours[0], stock[0])
        assert ours[1] == stock[1] and len(stock[1]) > 400
        assert ours[2] == pytest.approx(stock[2], rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("method", METHODS)
def test_in_calls_of_one_length_noise_gives_stock_s_tags(device, method):
    def program(m):
        block = m.corr_est_cc(
            PREAMBLE, 1, 0, 0.03 if method == "absolute" else 0.7, METHODS[method]
        )
        block.set_max_noutput_items(BLOCK)
        ((_, tags, values),) = estimates(block, noise(300 * BLOCK))
        # At a call's ends, stock reads powers that are left over from other calls.
        kept = [is_far_from_a_call_s_end(offset) for offset, *_ in tags]
        return np.array(tags)[kept].tolist(), np.array(values)[kept], block.threshold()

    stock, ours = stock_and_ours("placed", program)
    assert ours[0] == stock[0] and len(stock[0]) > 1000
    assert ours[1] == pytest.approx(stock[1], rel=1e-4, abs=1e-4)
    assert ours[2] == pytest.approx(stock[2], rel=1e-5)


def test_a_long_call_takes_its_levels_from_each_stretch(device, large_buffers):
    sizes, spacing = [1, 100, 0.01, 1], 21 * BLOCK
    x = np.concatenate([size * packets(15, 21) for size in sizes])
    block = gpudsp.corr_est_cc(PREAMBLE, 1, 0, 0.9999, digital.THRESHOLD_DYNAMIC)
    run([gpudsp.vector_source(x), block, sink := blocks.vector_sink_c()])
    scales = {t.offset: pmt.to_double(t.value) for t in sink.tags() if str(t.key) == "amp_est"}
    for part, size in enumerate(sizes):
        for packet in range(15 * part + 4, 15 * part + 11):  # a stretch away from other sizes
            peak = packet * spacing + 10 * BLOCK + 30 + len(PREAMBLE) - 1
            assert scales[peak] == pytest.approx(1 / size, rel=0.15)


@WAYS
@pytest.mark.parametrize("length", [20, 200])
def test_new_symbols_leave_a_running_stream_whole(device, way, length):
    """Stock's own set_symbols() raises once it has run."""
    symbols, x = np.exp(1j * np.arange(length) ** 2 * np.pi / length), 0.01 * noise(120_000)
    x[100_000 : 100_000 + length] += symbols

    def program(m):
        block, sink = m.corr_est_cc(PREAMBLE, 4, 0), blocks.vector_sink_c()
        gate = Gate("c8", 1000, lambda: block.set_symbols(symbols[::-1].conj()))
        run([blocks.vector_source_c(x), block, gate], [block, sink])
        return gate.data()[:110_000], sorted((each.offset, str(each.key)) for each in sink.tags())

    samples, tags = in_way(way, program)
    assert_close(samples[len(PREAMBLE) :], x[: 110_000 - len(PREAMBLE)], 0)
    assert [offset for offset, _ in tags] == [100_000 + len(PREAMBLE) - 1] * 5


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(([], 4, 0), "symbols"), (([1] * 20_000, 4, 0), "symbols"), (([1], 0.4, 0), "sps")],
)
def test_what_would_break_stock_is_refused(arguments, named):
    with pytest.raises(ValueError, match=named):
        gpudsp.corr_est_cc(*arguments)


def test_stock_s_limit_on_its_own_calls_does_not_bind_the_twin(device):
    with accelerated():
        block = digital.corr_est_cc([1, 1j] * 8, 4, 1)
        run([source(noise(1000)), block, blocks.null_sink(8)])
    (twin,) = gpudsp._accelerate.records.registry.get(block.unique_id()).replacement.blocks
    assert twin.max_noutput_items() > 1 << 20
