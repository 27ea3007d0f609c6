"""The tracking loops beside stock's, on long streams, where a device solves them in parallel."""

import functools

import numpy as np
import pmt
import pytest
from beside_stock import STOCK, WAYS, stock_and_ours
from gnuradio import blocks, digital, gpudsp, gr
from gnuradio.gpudsp import ops
from gnuradio.gpudsp._bench.modulated import carrier, psk, with_noise
from harness import (
    Sink,
    assert_close,
    noise,
    run,
    running,
    source,
    tag,
    tags_of,
    through,
    wait_until,
)
from loop_trials import MATCHED, pulses, qpsk, symbols_on_a_carrier

COUNT = 200_000
BPSK = digital.constellation_bpsk().base()
MATCHING = (digital.IR_PFB_MF, 32, MATCHED)


def relative_error(got, wanted):
    common = min(len(got), len(wanted))
    assert max(len(got), len(wanted)) - common <= 1
    return np.linalg.norm(got[:common] - 1.0 * wanted[:common]) / np.linalg.norm(wanted[:common])


def from_stock(name, arguments, x, dtype):
    return through(getattr(STOCK, name)(*arguments), x, dtypes=(dtype,))


def msk(count, period=4.001):
    bits = 2 * np.random.default_rng(0).integers(2, size=count) - 1
    phase = np.interp(np.arange(count) / period, np.arange(count), np.cumsum(bits) * np.pi / 2)
    return with_noise(np.exp(1j * phase), 25)


def sync(detector, *more, bandwidth=0.01, **signal):
    arguments = detector, 4, bandwidth, 1, 0.5, 0.5, *(more or (1, qpsk()))
    name = "symbol_sync_ff" if signal.get("is_real") else "symbol_sync_cc"
    return name, arguments, lambda: pulses(COUNT, **{"snr_db": 10, **signal})


def costas(order, snr_db, bandwidth, **signal):
    return (
        "costas_loop_cc",
        (bandwidth, order),
        lambda: symbols_on_a_carrier(COUNT, order, snr_db, **signal),
    )


def keyed(x):
    return x * np.where(np.arange(len(x)) % 20_000 < 5000, 8, 0.3).astype("f4")


# Each is a block, its arguments and its input.
CARRIERS = {
    "PLL": ("pll_carriertracking_cc", (0.03, 1, -1), lambda: with_noise(carrier(COUNT), 10)),
    "PLL in a Doppler ramp": (
        "pll_freqdet_cf",
        (0.01, 1, -1),
        lambda: with_noise(carrier(COUNT, -0.05, 0.1), 10),
    ),
    "PLL on a clean pilot, where stock's frequency stalls": (
        "pll_refout_cc",
        (0.001, 0.5026, 0.492),
        lambda: with_noise(carrier(COUNT, 0.4974), 60),
    ),
    "PLL held at its limit": (
        "pll_refout_cc",
        (0.02, 0.01, -0.01),
        lambda: with_noise(carrier(COUNT, 0.02), 15),
    ),
    "BPSK at 3 dB": costas(2, 3, 0.003),
    "QPSK at 10 dB": costas(4, 10, 0.01),
    "QPSK that slips": costas(4, 6, 0.03),
    "QPSK from a large offset": costas(4, 15, 0.03, frequency=0.08),
    "QPSK in a Doppler ramp": costas(4, 12, 0.01, frequency=0, ramp=0.05),
    "8PSK": costas(8, 18, 0.003, frequency=5e-4),
    "receiver": (
        "constellation_receiver_cb",
        (qpsk(), 0.01, -0.25, 0.25),
        lambda: symbols_on_a_carrier(COUNT),
    ),
    "slow gain": ("agc2_cc", (1e-3, 1e-3, 1, 1), lambda: keyed(noise(COUNT))),
    "gain with two rates": ("agc2_ff", (0.05, 0.01, 1, 1), lambda: keyed(noise(COUNT, dtype="f4"))),
}
CLOCKS = {
    "Mueller and Müller": sync(digital.TED_MUELLER_AND_MULLER),
    "Mueller and Müller, real": sync(digital.TED_MUELLER_AND_MULLER, 1, BPSK, is_real=True),
    "modified Mueller and Müller": sync(digital.TED_MOD_MUELLER_AND_MULLER),
    "zero crossing": sync(digital.TED_ZERO_CROSSING),
    "Gardner": sync(digital.TED_GARDNER),
    "Gardner, wide": sync(digital.TED_GARDNER, bandwidth=0.045, snr_db=15),
    "Gardner, 3 outputs": sync(digital.TED_GARDNER, 3, None, digital.IR_PFB_NO_MF, 64),
    "early and late": sync(digital.TED_EARLY_LATE, bandwidth=0.005),
    "signal times slope": sync(
        digital.TED_SIGNAL_TIMES_SLOPE_ML, 1, None, *MATCHING, is_matched=False
    ),
    "sign times slope": sync(digital.TED_SIGNUM_TIMES_SLOPE_ML, bandwidth=0.005, snr_db=20),
    "MSK": (
        "symbol_sync_cc",
        (digital.TED_DANDREA_AND_MENGALI_GEN_MSK, 4, 0.005),
        lambda: msk(COUNT),
    ),
    "GMSK": (
        "symbol_sync_cc",
        (digital.TED_MENGALI_AND_DANDREA_GMSK, 4, 0.005),
        lambda: msk(COUNT),
    ),
    "clock recovery": ("clock_recovery_mm_cc", (4, 1e-3, 0.5, 0.06, 0.005), lambda: pulses(COUNT)),
    "clock recovery, real": (
        "clock_recovery_mm_ff",
        (4, 1e-4, 0.5, 0.02, 0.005),
        lambda: pulses(COUNT, is_real=True),
    ),
    "polyphase": (
        "pfb_clock_sync_ccf",
        (4, 0.0628, MATCHED, 32, 16, 1.5, 2),
        lambda: pulses(COUNT, 4.001, 4, False),
    ),
    "polyphase, real": (
        "pfb_clock_sync_fff",
        (4, 0.0628, MATCHED),
        lambda: pulses(COUNT, 4.001, 4, False, True),
    ),
}
CASES = CARRIERS | CLOCKS
SOME = ["PLL", "QPSK at 10 dB", "receiver", "slow gain", "Gardner", "polyphase"]


@functools.cache
def stock_case(title):
    name, arguments, make = CASES[title]
    x = make()
    dtype = getattr(ops, name)(*arguments, device="cpu")(x[:0]).dtype
    return x, from_stock(name, arguments, x, dtype)


def op_for(title, **keywords):
    name, arguments, _ = CASES[title]
    return getattr(ops, name)(*arguments, **keywords)


def tolerance_for(title):
    return 1e-2 if title in CLOCKS else 1e-4


@pytest.mark.parametrize("title", CASES)
def test_a_locked_loop_matches_stock_and_is_solved_in_parallel(device, title):
    (x, wanted), loop = stock_case(title), op_for(title)
    assert relative_error(loop(x), wanted) < tolerance_for(title)
    assert loop.parallel_items() > 0.8 * len(x) if device != "cpu" else not loop.parallel_items()


@pytest.mark.parametrize("title", SOME)
def test_calls_may_have_any_size(device, title):
    (x, wanted), loop = stock_case(title), op_for(title)
    cuts = [0, 1, 2, 9, 100, 101, 33_000, 33_003, 195_000]
    got = np.concatenate([loop(piece) for piece in np.split(x, cuts)])
    assert relative_error(got, wanted) < tolerance_for(title)


@pytest.mark.usefixtures("large_buffers")
@WAYS
@pytest.mark.parametrize("title", ["QPSK at 10 dB", "Gardner"])
def test_a_flowgraph_with_long_calls(device, title, way):
    """Its calls vary, and so does its rounding. At 20 dB that tips no decision."""
    name, arguments, _ = CASES[title]
    x = pulses(3 * COUNT) if title in CLOCKS else symbols_on_a_carrier(3 * COUNT, snr_db=20)
    wanted, got = stock_and_ours(way, lambda m: through(getattr(m, name)(*arguments), x))
    assert relative_error(got, wanted) < tolerance_for(title)


@pytest.mark.parametrize(("bandwidth", "size"), [(5e-4, 45), (0.006, 45), (0.02, 300)])
def test_a_frequency_locked_loop_matches_stock_but_for_a_slow_turn(device, bandwidth, size):
    x = (pulses(COUNT, snr_db=4, is_matched=False) * carrier(COUNT, 0.01)).astype("c8")
    stock = digital.fll_band_edge_cc(4, 0.35, size, bandwidth)
    wanted, loop = through(stock, x), ops.fll_band_edge_cc(4, 0.35, size, bandwidth)
    got = loop(x)
    turns = np.angle((wanted * got.conj()).reshape(-1, 500).sum(1))
    assert relative_error(got * np.exp(1j * turns.repeat(500)), wanted) < 1e-4
    assert loop.get_frequency() == pytest.approx(stock.get_frequency(), abs=1e-6)
    assert device == "cpu" or loop.parallel_items() > 0.8 * COUNT
    assert_close(abs(loop.whole(x[:1000])), abs(x[:1000]))


def test_a_squelch_opens_and_closes_where_stock_s_does(device):
    x = with_noise(carrier(COUNT) * (1 + 0.8 * np.sin(np.arange(COUNT) / 3000)), 25)
    stock, loop = (m.pll_carriertracking_cc(0.002, 1, -1) for m in (STOCK, ops))
    for each in stock, loop:
        each.set_lock_threshold(1)
        each.squelch_enable(True)
    wanted, got = through(stock, x), loop(x)
    assert 0.3 < np.mean(wanted == 0) < 0.7 and np.sum((wanted == 0) != (got == 0)) <= 2
    assert loop.lock_detector() == stock.lock_detector()
    assert device == "cpu" or loop.parallel_items() > 0.8 * COUNT


@pytest.mark.parametrize("bandwidth", [0.002, 0.01, 0.2, 0.3])
@pytest.mark.parametrize("lead", [0, 100_000])
@pytest.mark.parametrize("threshold", [0, 1e-6])
def test_a_lock_fades_in_silence_as_stock_s_does(device, bandwidth, lead, threshold):
    x = np.pad(carrier(50_000), (lead, COUNT)).astype("c8")
    stock, loop = (m.pll_carriertracking_cc(bandwidth, 1, -1) for m in (STOCK, ops))
    for each in stock, loop:
        each.set_lock_threshold(threshold)
    assert relative_error(loop(x), through(stock, x)) < 1e-4
    assert loop.lock_detector() == stock.lock_detector()


@pytest.mark.parametrize("title", ["QPSK at 10 dB", "Gardner, wide"])
def test_a_path_that_has_not_settled_is_not_published(device, title):
    """In noise, each output must still follow from the one before by the loop's own equations."""
    x = stock_case(title)[0]
    x = np.concatenate([x, noise(COUNT), x[:30_000], np.zeros(30_000, "c8"), x, x])
    loop = op_for(title)
    if title in CARRIERS:
        y, frequency = loop(x, out=(np.empty_like(x), np.empty(len(x), "f4")))
        error = np.clip(
            np.where(y.real > 0, y.imag, -y.imag) - np.where(y.imag > 0, y.real, -y.real), -1, 1
        )
        turn = y * x.conj()
        step = np.angle(turn[:-1] * turn[1:].conj()) - (frequency + loop.get_alpha() * error)[:-1]
        is_clear = (np.minimum(abs(y.real), abs(y.imag))[:-1] > 1e-5) & (x[1:] != 0)
        assert abs(step[is_clear]).max() < 1e-4
    else:
        _, error, period, mean_period = loop.traced(x)
        assert (
            abs(
                np.clip(mean_period[:-1] + loop.beta() * error[1:], 3.5, 4.5) - mean_period[1:]
            ).max()
            < 1e-3
        )
        assert period.sum(dtype=float) == pytest.approx(len(x), abs=40)
    assert device == "cpu" or 0.5 * COUNT < loop.parallel_items() < len(x) - 0.8 * COUNT


def test_on_noise_a_clock_wanders_as_stock_s_does(device):
    """The paths part at once, so their statistics are compared, within their standard errors."""
    arguments, dtypes = (digital.TED_GARDNER, 4, 0.045, 1, 1, 0.1), ("c8", "f4", "f4", "f4")
    ours, stock = [], []
    for x in np.split(noise(20 * 40_000), 20):
        for found, outputs in (
            (ours, ops.symbol_sync_cc(*arguments).traced(x)),
            (stock, through(digital.symbol_sync_cc(*arguments), x, dtypes=dtypes)),
        ):
            found.append([len(outputs[0]), *(each.std() for each in outputs)])
    standard_error = np.sqrt((np.var(ours, 0) + np.var(stock, 0)) / len(stock))
    assert (abs(np.mean(ours, 0) - np.mean(stock, 0)) < 4 * standard_error).all()
    assert (standard_error < 0.1 * np.mean(stock, 0)).all()


@pytest.mark.parametrize("title", CASES)
def test_lanes_match_stock_with_every_detector(device, title):
    (x, wanted), loop = stock_case(title), op_for(title, vlen=2)
    got = loop(np.stack([x[::-1], x], 1))
    got = got[1] if title in CLOCKS else got[:, 1]
    assert relative_error(got, wanted) < tolerance_for(title)


@pytest.mark.parametrize("size", [2, 9, 33, 45, 300])
def test_the_lanes_of_a_frequency_locked_loop_trace_its_state(device, size):
    x = (pulses(3000, is_matched=False) * carrier(3000, 0.01)).astype("c8")
    arguments, dtypes = (4, 0.35, size, 0.006), ("c8", "f4", "f4", "f4")
    wanted = through(digital.fll_band_edge_cc(*arguments), x, dtypes=dtypes)
    lanes, loop = np.stack([x[::-1], x], 1), ops.fll_band_edge_cc(*arguments, vlen=2)
    pieces = [loop.traced(piece) for piece in np.split(lanes, [5, 777])]
    for port, stock in zip(zip(*pieces, strict=True), wanted, strict=True):
        assert abs(np.concatenate(port)[:, 1] - stock).max() < 1e-4 * max(abs(stock).max(), 1)


@pytest.mark.parametrize("title", [*SOME, "FLL"])
def test_each_lane_is_a_loop_of_its_own(device, title):
    name, arguments, _ = CASES.get(title, ("fll_band_edge_cc", (4, 0.35, 45, 0.01), None))
    if title in CLOCKS:
        lanes = [pulses(5000, period, 25, title == "Gardner") for period in (3.99, 4, 4.01)]
    else:
        lanes = [symbols_on_a_carrier(5000, frequency=each) for each in (-2e-3, 0, 3e-3)]
    x, make = np.stack(lanes, 1), getattr(ops, name)
    loop = make(*arguments, vlen=3)
    pieces = [loop(x[:777]), loop(x[777:])]
    if title in CLOCKS:
        got = [np.concatenate(lane) for lane in zip(*pieces, strict=True)]
        in_flowgraph = through(getattr(gpudsp, name)(*arguments, vlen=3), x, dtypes=["c8"] * 3)
        assert len({len(lane) for lane in got}) == 3
        for lane, alone in zip(in_flowgraph, got, strict=True):
            assert np.array_equal(lane, alone)
    else:
        got = np.concatenate(pieces).T
    for lane, samples in zip(got, lanes, strict=True):
        assert relative_error(lane, from_stock(name, arguments, samples, lane.dtype)) < max(
            tolerance_for(title), 1e-4
        )


def tagged_run(block, x, tags, dtype="c8"):
    sink = blocks.vector_sink_c() if dtype == "c8" else blocks.vector_sink_b()
    run([blocks.vector_source_c(x, False, 1, tags), block, sink])
    return np.array(sink.data(), dtype), tags_of(sink)


@WAYS
def test_a_phase_estimate_sets_a_costas_loop(device, way):
    jumps = np.random.default_rng(0).uniform(-3, 3, 40)
    x = with_noise(psk(40_000) * np.exp(1j * jumps.repeat(1000)), 15)
    tags = [tag(1000 * packet, "phase_est", each) for packet, each in enumerate(jumps.tolist())]
    wanted, got = stock_and_ours(way, lambda m: tagged_run(m.costas_loop_cc(0.01, 4), x, tags))
    assert_close(got[0], wanted[0], 1e-4)
    assert got[1] == wanted[1] and relative_error(got[0], psk(40_000)) < 0.2


@WAYS
@pytest.mark.parametrize("kind", ["time_est", "clock_est", "polyphase", "two outputs"])
def test_a_time_estimate_sets_a_clock(device, way, kind):
    def estimate(item, fraction):
        if kind != "clock_est":
            return tag(item, "time_est", fraction)
        pair = pmt.make_tuple(pmt.from_double(fraction), pmt.from_double(4.001))
        return gr.tag_utils.python_to_tag((item, pmt.intern(kind), pair, pmt.PMT_F))

    def program(m):
        if kind == "polyphase":
            return tagged_run(m.pfb_clock_sync_ccf(4, 0.01, MATCHED, 32, 16), x, tags)
        outputs = 2 if kind == "two outputs" else 1
        return tagged_run(
            m.symbol_sync_cc(digital.TED_GARDNER, 4, 0.002, 1, 1, 1, outputs), x, tags
        )

    x = pulses(20_000, is_matched=kind != "polyphase")
    fractions = np.random.default_rng(0).uniform(-0.9, 0.9, 12).tolist()
    # As from a correlation estimator, another tag follows on the same item.
    tags = [
        each
        for number, fraction in enumerate(fractions, 1)
        for each in (estimate(1501 * number, fraction), tag(1501 * number, "mark", number))
    ]
    (wanted, wanted_tags), (got, got_tags) = stock_and_ours(way, program)
    assert relative_error(got[: len(wanted)], wanted[: len(got)]) < 1e-2
    assert sorted(got_tags, key=str) == sorted(wanted_tags, key=str)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("symbol_sync_cc", (digital.TED_GARDNER, 4, 0.002)),
        ("pfb_clock_sync_ccf", (4, 0.01, MATCHED, 32, 16)),
        ("pfb_clock_sync_ccf", (4, 0.01, MATCHED, 32, 16, 1.5, 2)),
    ],
    ids=["Gardner", "polyphase", "polyphase, 2 outputs"],
)
def test_each_lane_of_a_clock_follows_estimates_and_has_the_tags(device, name, arguments):
    lanes = [pulses(9000, period, 25, name == "symbol_sync_cc") for period in (3.999, 4.002)]
    tags = [tag(1501 * n, key, n / 8) for n in range(1, 5) for key in ("time_est", "mark")]
    first = blocks.vector_source_c(np.stack(lanes, 1).ravel(), False, 2, tags)
    clock, sinks = (
        getattr(gpudsp, name)(*arguments, vlen=2),
        [blocks.vector_sink_c() for _ in lanes],
    )
    run([first, clock, sinks[0]], [(clock, 1), sinks[1]])
    for x, sink in zip(lanes, sinks, strict=True):
        wanted, wanted_tags = tagged_run(getattr(digital, name)(*arguments), x, tags)
        got = np.array(sink.data(), "c8")
        assert len(got) > 2200 and relative_error(got[: len(wanted)], wanted[: len(got)]) < 1e-2
        assert sorted(tags_of(sink), key=str) == sorted(wanted_tags, key=str)


@pytest.mark.parametrize("longest_call", [0, 5])
def test_a_clock_puts_dense_tags_where_stock_does(device, longest_call):
    x, tags = pulses(9000), [tag(item, "mark", item) for item in range(0, 8900, 7)]
    ours, stock = (m.symbol_sync_cc(digital.TED_GARDNER, 4, 0.002) for m in (gpudsp, digital))
    if longest_call:
        ours.set_max_noutput_items(longest_call)
    got, wanted = (tagged_run(each, x, tags)[1] for each in (ours, stock))
    # Stock repeats a tag that lies where its call ends.
    wanted = sorted({each[2]: each for each in reversed(wanted)}.values())
    assert [each[1:] for each in got] == [each[1:] for each in wanted]
    # A tag within rounding of halfway between two symbols may go to either.
    assert sum(a != b for a, b in zip(got, wanted, strict=True)) <= 2


@WAYS
def test_tags_turn_a_receiver_and_change_its_constellation(device, way):
    x = with_noise(np.concatenate([psk(3000, 2), psk(3000) * np.exp(0.6j)]), 20)
    changed = gr.tag_utils.python_to_tag(
        (3000, pmt.intern("set_constellation"), qpsk().as_pmt(), pmt.PMT_F)
    )

    def program(m):
        sink, tags = Sink("u1"), [changed, tag(3000, "rotate_phase", -0.6)]
        run(
            [
                blocks.vector_source_c(x, False, 1, tags),
                m.constellation_receiver_cb(BPSK, 0.002, -1, 1),
                sink,
            ]
        )
        return sink.data()

    wanted, got = stock_and_ours(way, program)
    assert np.array_equal(got, wanted) and got[:3000].max() == 1 and got[3000:].max() == 3


@pytest.mark.parametrize("order", [2, 4, 8])
def test_soft_decisions_follow_a_message_of_the_noise(device, order):
    def program(m):
        loop, sink = m.costas_loop_cc(0.02, order, True), Sink()
        loop._post(pmt.intern("noise"), pmt.from_double(-7))
        run([source(symbols_on_a_carrier(10_000, order, 20)), loop, sink])
        return sink.data()

    wanted, got = stock_and_ours("placed", program)
    assert relative_error(got, wanted) < 1e-4


@pytest.mark.parametrize("name", ["costas_loop_cc", "constellation_receiver_cb"])
def test_silence_and_ties_send_a_loop_where_they_send_stock(device, name):
    x = np.concatenate([np.zeros(50), np.tile([1, 1j, -1, -1j, 1j], 400)]).astype("c8")
    arguments, dtype = ((0.05, 4), "c8") if "costas" in name else ((qpsk(), 0.05, -1, 1), "u1")
    assert_close(getattr(ops, name)(*arguments)(x), from_stock(name, arguments, x, dtype), 1e-4)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e30, 1e6])
@pytest.mark.parametrize(
    "title", ["Gardner", "signal times slope", "clock recovery, real", "polyphase"]
)
def test_a_wild_sample_does_not_stop_a_clock(device, title, value):
    """Stock throws, reads beyond its buffer or never returns."""
    x = stock_case(title)[0][:40_000].copy()
    x[5000] = x[9000:9100] = value
    name, arguments, _ = CASES[title]
    block = getattr(gpudsp, name)(*arguments)
    got = through(block, x, dtypes=(x.dtype,))
    assert_close(got[:1000], stock_case(title)[1][:1000], 1e-2)
    assert block.nitems_read(0) == len(x)
    assert np.isfinite(value) or np.isfinite(got[-5000:]).all()


@pytest.mark.parametrize("size", [30, 1e4, 1e12])
def test_a_loud_sample_leaves_a_frequency_locked_loop_a_turn(device, size):
    """Its phase leaps by many turns, and the output must still be the input, only turned."""
    x = np.stack([pulses(3000, is_matched=False)] * 2, 1)
    x[1000, 1] = size
    delayed = ops.fll_band_edge_cc(4, 0.35, 45, 0.01, vlen=2)(x)[45:]
    assert np.allclose(abs(delayed), abs(x[:-45]), rtol=1e-5, atol=0)


@WAYS
def test_a_setter_reaches_a_running_loop(device, way):
    def program(m):
        loop, probe = m.pll_freqdet_cf(0.05, 1, -1), blocks.probe_signal_f()
        with running([blocks.vector_source_c(carrier(1000, 0.1 * np.pi), True), loop, probe]):
            wait_until(lambda: abs(probe.level() - 0.1 * np.pi) < 1e-4)
            loop.set_max_freq(0.25)
            wait_until(lambda: probe.level() == 0.25)
        # Only now, because stock's frequency passes its limit for a moment in each step.
        return loop.get_frequency(), loop.get_max_freq()

    assert stock_and_ours(way, program) == ((0.25, 0.25),) * 2


def test_a_clock_gives_its_last_symbols_when_drained(device):
    x, clock = pulses(4000, 4), ops.symbol_sync_cc(digital.TED_GARDNER, 4, 0.01)
    assert len(clock(x)) < 996 and len(clock.whole(x)) in (999, 1000)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: gpudsp.costas_loop_cc(0.01, 3), "order is 3; it must be 2, 4 or 8"),
        (lambda: gpudsp.symbol_sync_cc(digital.TED_ZERO_CROSSING, 4, 0.01), "slicer is None"),
        (lambda: gpudsp.symbol_sync_cc(digital.TED_NONE, 4, 0.01), "detector_type is -1"),
        (lambda: gpudsp.symbol_sync_cc(4, 4, 0.01, interp_type=2), "the length of taps is 0"),
        (lambda: gpudsp.pfb_clock_sync_ccf(4, 0.01, [0] * 64), "differences between taps"),
        (lambda: gpudsp.constellation_decoder_cb([1, -1]), "must be a constellation"),
    ],
)
def test_bad_arguments_are_named(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()
