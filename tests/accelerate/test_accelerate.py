"""Stock flowgraphs under accelerate(): the same results, and objects that stay valid."""

import gc
import os
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pmt
import pytest
from beside_stock import Gate
from gnuradio import analog, blocks, fft, filter, gpudsp, gr
from gnuradio.fft import logpwrfft
from gnuradio.filter import pfb
from harness import (
    Sink,
    accelerated,
    assert_close,
    connected,
    moved_count,
    noise,
    run,
    running,
    source,
    tag,
    tags_of,
    tone,
    wait_until,
    without_a_twin,
)

TAPS = filter.firdes.low_pass(1, 1, 0.04, 0.02)
RAMP = np.arange(100_000, dtype="f4")


def fm(samples):
    return np.exp(1j * np.cumsum(0.3 * np.sin(0.01 * np.arange(samples)))).astype("c8")


def outputs_of(build):
    """Of the chains that `build` gives for a sink, as they are and then accelerated."""
    for is_accelerated in False, True:
        with accelerated(is_accelerated):
            sink = Sink("f4")
            flowgraph = connected(*build(sink))  # and the test has no hold on the blocks
            flowgraph.run()
        yield sink.data()


def both(build, tail=0):
    stock, ours = outputs_of(build)
    assert abs(len(ours) - len(stock)) <= tail
    common = min(len(ours), len(stock))
    assert common > 0
    assert_close(ours[:common], stock[:common], 1e-4)


def paced(*chain):
    """Ones, at a rate that leaves the test time to act."""
    return [blocks.vector_source_f([1] * 100, True), blocks.throttle(4, 2e5), *chain]


HIER_BLOCKS = {
    "wfm_rcv": lambda: [analog.wfm_rcv(400e3, 8)],
    "nbfm_rx": lambda: [analog.nbfm_rx(25_000, 50_000)],
    "am_demod_cf": lambda: [analog.am_demod_cf(48e3, 2, 5e3, 6e3)],
    "logpwrfft": lambda: [
        logpwrfft.logpwrfft_c(1e5, 256, 2, 100, 0.2, True),
        blocks.vector_to_stream(4, 256),
    ],
}


@pytest.mark.parametrize("name", HIER_BLOCKS)
def test_a_hier_block_moves_whole(device, capfd, name):
    x = fm(60_000) * (1 + 0.1 * noise(60_000))
    both(lambda sink: [[source(x), *HIER_BLOCKS[name](), sink]], tail=256)
    moved, total = moved_count(capfd)
    assert moved == total


def test_a_channelizer_moves_whole(device, capfd):
    def build(sink):
        bank = pfb.channelizer_ccf(4, TAPS, 2)
        others = [[(bank, port), blocks.null_sink(8)] for port in (0, 2, 3)]
        return [[source(noise(40_000)), bank], [(bank, 1), blocks.complex_to_real(), sink], *others]

    both(build, tail=len(TAPS))
    assert moved_count(capfd) == (8, 8)


def spectrum(transform, average=5):
    return [
        blocks.stream_to_vector(8, 100),
        transform,
        blocks.complex_to_mag_squared(100),
        blocks.integrate_ff(average, 100),
        blocks.vector_to_stream(4, 100),
    ]


@pytest.mark.parametrize(
    ("forward", "window", "shift", "is_spectrometer"),
    [
        (True, np.hanning(100), True, True),
        (True, [], True, True),
        (True, np.tile([1, -1], 50), True, True),
        (True, [], False, False),
        (False, [], True, False),
    ],
)
def test_the_spectrometer_pattern(device, capfd, forward, window, shift, is_spectrometer):
    both(lambda s: [[source(noise(9000)), *spectrum(fft.fft_vcc(100, forward, window, shift)), s]])
    assert ("in spectrometer" in capfd.readouterr().err) == is_spectrometer


def test_the_spectrometer_follows_its_stock_blocks(device, capfd):
    with accelerated():
        transform, probe = fft.fft_vcc(100, True, [], True), blocks.probe_signal_vf(100)
        chain = spectrum(transform)[:-1]
        constant = analog.sig_source_c(0, analog.GR_CONST_WAVE, 0, 1)
        with running([constant, blocks.throttle(8, 1e6), *chain, probe]):
            wait_until(lambda: probe.level()[50] == pytest.approx(5 * 100**2))
            assert transform.set_window([2] * 100) and not transform.set_window([1])
            wait_until(lambda: probe.level()[50] == pytest.approx(5 * 200**2))
    assert transform.nitems_read(0) * 100 == chain[0].nitems_read(0) > 0
    assert "in spectrometer" in capfd.readouterr().err


def test_tags_keep_the_spectrum_blocks_apart(device, capfd):
    tags = []
    for is_accelerated in False, True:
        with accelerated(is_accelerated):
            tagged = blocks.vector_source_c(noise(9000), tags=[tag(460, "mark", 1)])
            sink = blocks.vector_sink_f()
            run([tagged, *spectrum(fft.fft_vcc(100, True, [], True)), sink])
        tags.append(tags_of(sink))
    assert tags[0] == tags[1] == [(100, "mark", 1)]
    assert "in spectrometer" not in capfd.readouterr().err


def tuners(first, chain_for, ends):
    return [
        [first, filter.freq_xlating_fir_filter_ccc(8, TAPS, k / 16, 1), *chain_for(k), end]
        for k, end in enumerate(ends)
    ]


@pytest.mark.parametrize(
    ("chain_for", "join", "in_lanes"),
    [
        (lambda k: [analog.agc_cc(), blocks.complex_to_mag(1)], blocks.add_ff, 10),
        (lambda k: [blocks.complex_to_mag(), blocks.nlog10_ff(10, 1, 3)], blocks.sub_ff, 9),
        (lambda k: [blocks.complex_to_real(), blocks.multiply_const_ff(k)], blocks.add_ff, 6),
        (lambda k: [analog.pwr_squelch_cc(-90, 0.1, 5), blocks.complex_to_mag()], blocks.add_ff, 0),
    ],
)
def test_tuners_become_a_bank_and_like_chains_lanes(device, capfd, chain_for, join, in_lanes):
    def build(sink):
        joined = join()
        return [
            *tuners(source(noise(8000)), chain_for, [(joined, k) for k in range(3)]),
            [joined, sink],
        ]

    both(build)
    said = capfd.readouterr().err
    assert said.count("in tuner_bank and its lanes  ") == in_lanes
    assert said.count("in tuner_bank  ") == (0 if in_lanes else 3)


def test_each_tuner_of_a_bank_and_each_block_after_it_can_be_set(device, capfd):
    with accelerated():
        carrier = blocks.throttle(8, 1e6)
        probes = [blocks.probe_signal_f() for _ in range(3)]
        volumes = [blocks.multiply_const_ff(1) for _ in probes]
        chains = tuners(carrier, lambda k: [blocks.complex_to_mag(), volumes[k]], probes)

        def heard(*levels):
            wait_until(lambda: [p.level() for p in probes] == pytest.approx(levels, abs=0.01))

        with running([blocks.vector_source_c(tone(1 / 8, 8), True), carrier], *chains):
            heard(0, 0, 1)
            chains[0][1].set_center_freq(1 / 8)
            volumes[2].set_k(3)
            heard(1, 0, 3)
            message = pmt.cons(pmt.intern("freq"), pmt.from_double(1 / 8))
            chains[1][1].to_basic_block()._post(pmt.intern("freq"), message)
            chains[0][1].set_taps([2] + [0] * 500)
            heard(2, 1, 3)
    assert [chain[1].center_freq() for chain in chains] == [1 / 8] * 3
    assert capfd.readouterr().err.count("in tuner_bank  ") == 3


def test_what_was_set_before_the_start_holds(device, capfd):
    def build(sink):
        taps = [1.0, 2.0]
        first, second = filter.fir_filter_fff(1, taps), blocks.multiply_const_ff(k=2)
        rows = [[3.0]]
        third = blocks.multiply_matrix_ff(rows)
        taps[0] = rows[0][0] = 99
        file = source(RAMP)
        file.seek(10, os.SEEK_SET)
        file.seek(5, os.SEEK_CUR)
        second.set_k(5)
        os.mkdir(elsewhere := f"folder-{file.unique_id()}")
        os.chdir(elsewhere)
        sink.path = f"../{sink.path}"
        return [[file, first, second, third, sink]]

    both(build)
    assert moved_count(capfd) == (5, 5)


def test_setters_getters_and_messages_while_it_runs(device, capfd):
    with accelerated():
        level, probe = analog.agc_ff(0.01, 2, 1), blocks.probe_signal_f()
        wave = analog.sig_source_f(1, analog.GR_CONST_WAVE, 0, 1)
        strobe = blocks.message_strobe(pmt.to_pmt({"ampl": 4.0}), 20)
        flowgraph = connected([wave, blocks.throttle(4, 1e5), level, probe])
        flowgraph.msg_connect(strobe, "strobe", wave, "cmd")
        flowgraph.start()
        wait_until(lambda: level.gain() == pytest.approx(0.5))
        level.set_reference(8)
        wait_until(lambda: probe.level() == pytest.approx(8))
        with pytest.raises(TypeError):
            level.set_reference("loud")
        flowgraph.stop()
        flowgraph.wait()
    assert isinstance(level, analog.agc_ff) and level.nitems_written(0) > 0
    assert (wave.amplitude(), wave.waveform()) == (4, analog.GR_CONST_WAVE)
    assert moved_count(capfd) == (3, 5)


@pytest.mark.parametrize("caller", ["the program", "a block"])
def test_a_setting_that_the_twin_cannot_follow_brings_the_stock_block_back(device, capfd, caller):
    with accelerated():
        echo, probe = filter.iir_filter_ffd([1], [1]), blocks.probe_signal_f()
        beyond_ours = [0], [1] + [0.001] * 300
        gate = Gate("f4", 1000, lambda: caller == "a block" and echo.set_taps(*beyond_ours))
        with running(paced(blocks.add_const_ff(1), echo, probe), [echo, gate]):
            gate.has_acted.wait()
            if caller == "the program":
                echo.set_taps(*beyond_ours)
            wait_until(lambda: probe.level() == 0)
    assert "goes back to stock, as its twin cannot follow set_taps()" in capfd.readouterr().err


def test_a_moved_block_takes_a_value_that_is_not_finite(device, capfd):
    with accelerated():
        gain, probe = blocks.multiply_const_ff(1), blocks.probe_signal_f()
        with running(paced(gain, probe)):
            gain.set_k(np.inf)
            wait_until(lambda: probe.level() == np.inf)
    assert "back to stock" not in capfd.readouterr().err


def test_a_setting_between_runs_is_not_dropped(device, capfd):
    with accelerated():
        first, sink = blocks.vector_source_f([0] * 50 + [1] * 7), blocks.vector_sink_f()
        squelch = analog.pwr_squelch_ff(-20, 1)
        flowgraph = connected([first, squelch, sink])
        flowgraph.run()
        squelch.set_gate(True)
        first.rewind()
        sink.reset()
        flowgraph.run()
    assert sink.data() == [1] * 7 and "back to stock" not in capfd.readouterr().err


@pytest.mark.parametrize("method", ["_post", "insert_tail"])
@pytest.mark.parametrize("has_run", [False, True])
def test_a_queued_message_reaches_the_twin(device, method, has_run):
    with accelerated():
        first, rotator = blocks.vector_source_c([1] * 100), blocks.rotator_cc(0)
        flowgraph = connected([first, rotator, sink := blocks.vector_sink_c()])
        if has_run:
            flowgraph.run()
            first.rewind()
        getattr(rotator, method)(pmt.intern("cmd"), pmt.to_pmt({"inc": 0.5}))
        assert rotator.nmsgs(pmt.intern("cmd")) == 1
        flowgraph.run()
    assert np.angle(sink.data()[-1] / sink.data()[-2]) == pytest.approx(0.5)
    assert rotator.empty_p(pmt.intern("cmd"))


def test_counters_and_names_are_those_of_the_program_s_blocks(device):
    found = []
    for is_accelerated in False, True:
        with accelerated(is_accelerated):
            tuner = filter.freq_xlating_fir_filter_ccf(1, TAPS, 0, 1)
            chain = [source(noise(9000)), tuner, *spectrum(fft.fft_vcc(100, True, [], True))]
            sink, side = blocks.null_sink(4), blocks.vector_sink_c()
            for number, block in enumerate([*chain, sink, side]):
                block.set_block_alias(f"{is_accelerated}{device}-block{number}")
            tuner.set_center_freq(0.1)
            flowgraph = connected([*chain, sink], [tuner, side])
            flowgraph.run()
        names = [flowgraph.edge_list(), *(str(each.srcid) for each in side.tags())]
        found.append(
            ([each.replace(str(is_accelerated), "") for each in names], tuner.max_noutput_items())
        )
    assert found[0] == found[1] and len(found[0][0]) == 2
    assert all(each.pc_work_time_total() > 0 and each.pc_nproduced_avg() > 0 for each in chain)


@pytest.mark.parametrize(
    "make", [blocks.abs_ff, lambda: blocks.keep_one_in_n(4, 2), lambda: blocks.delay(4, 3)]
)
def test_a_later_tag_policy_acts_as_in_stock(device, make):
    found = []
    for is_accelerated in False, True:
        with accelerated(is_accelerated):
            first, block = blocks.vector_source_f(RAMP[:100], tags=[tag(6, "mark", 1)]), make()
            flowgraph = connected([first, block, sink := blocks.vector_sink_f()])
            usual, tags = block.tag_propagation_policy(), []
            for policy in usual, gr.TPP_DONT, usual, gr.TPP_ONE_TO_ONE, gr.TPP_ALL_TO_ALL:
                block.set_tag_propagation_policy(policy)
                first.rewind()
                sink.reset()
                flowgraph.run()
                tags.append(tags_of(sink))
        found.append(tags)
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (lambda: filter.mmse_resampler_ff(0, 2), lambda block: block.set_resamp_ratio(1.5)),
        (lambda: filter.pfb_arb_resampler_fff(0.5, TAPS), lambda block: block.set_rate(0.75)),
        (lambda: blocks.skiphead(4, 20), lambda block: None),
    ],
)
def test_tags_land_where_stock_puts_them_in_a_later_run(device, make, change):
    found = []
    for is_accelerated in False, True:
        with accelerated(is_accelerated):
            first, block = blocks.vector_source_f(RAMP[:2000], tags=[tag(600, "mark", 1)]), make()
            flowgraph = connected([first, block, sink := blocks.vector_sink_f()])
            flowgraph.run()
            change(block)
            first.rewind()
            flowgraph.run()
        found.append(tags_of(sink))
    assert found[0] == found[1] and len(found[0]) == 2


def test_buffer_settings_and_sample_delays_carry_over(device):
    with accelerated():
        block, sink = filter.fir_filter_fff(1, [1] * 9), blocks.vector_sink_f()
        block.declare_sample_delay(4)
        block.set_min_output_buffer(1 << 22)
        run([blocks.vector_source_f(RAMP, tags=[tag(10, "mark", 1)]), block, sink])
        twin = gpudsp._accelerate.records.registry[block.unique_id()].delegate
    assert tags_of(sink) == [(14, "mark", 1)]
    assert twin.min_output_buffer(0) == 1 << 22


def test_a_second_run_after_seek_and_reset(device, capfd):
    with accelerated():
        file, head, sink = source(RAMP), blocks.head(4, 50), blocks.vector_sink_f()
        flowgraph = connected([file, head, blocks.add_const_ff(1), sink])
        flowgraph.run()
        assert file.seek(1000, os.SEEK_SET) and not file.seek(len(RAMP), os.SEEK_SET)
        head.reset()
        flowgraph.run()
        (-RAMP).tofile("other")
        file.open("other", False, 7, 3)
        head.reset()
        flowgraph.run()
    assert sink.data() == [*range(1, 51), *range(1001, 1051), -6, -7, -8]
    assert moved_count(capfd) == (3, 4)


class Switch(gr.hier_block2):
    def __init__(self):
        super().__init__("switch", gr.io_signature(1, 1, 4), gr.io_signature(1, 1, 4))
        self.connect(self, blocks.multiply_const_ff(2), self)

    def become(self, block):
        self.lock()
        self.disconnect_all()
        self.connect(self, block, self)
        self.unlock()


def test_rewiring_under_lock_at_the_top_and_within_a_hier_block(device, capfd):
    with accelerated():
        switch, add, probe = Switch(), blocks.add_const_ff(1), blocks.probe_signal_f()
        bystander = blocks.null_sink(4)
        with running(paced(switch, add, probe)) as flowgraph, running(paced(bystander)):
            wait_until(lambda: probe.level() == 3 and bystander.nitems_read(0) > 20_000)
            switch.become(blocks.multiply_const_ff(5))
            assert bystander.nitems_read(0) > 20_000  # a lock would have cleared the count
            wait_until(lambda: probe.level() == 6)
            flowgraph.lock()
            flowgraph.disconnect(add, probe)
            flowgraph.lock()
            flowgraph.unlock()  # with an output dangling
            flowgraph.connect(add, blocks.multiply_const_ff(10), probe)
            flowgraph.unlock()
            add.set_k(2)
            wait_until(lambda: probe.level() == 70)
    assert "moved 4 of 6" in capfd.readouterr().err


def test_a_new_reader_within_a_pattern_dissolves_it(device, capfd):
    with accelerated():
        chain = spectrum(fft.fft_vcc(100, True, [], True))[:-1]
        last, inner = blocks.probe_signal_vf(100), blocks.probe_signal_vf(100)
        ones = blocks.vector_source_c([1] * 100, True)
        with running([ones, blocks.throttle(8, 1e6), *chain, last]) as flowgraph:
            chain[1].set_window([3] * 100)
            flowgraph.lock()
            flowgraph.connect(chain[2], inner)
            flowgraph.unlock()
            wait_until(lambda: inner.level()[50] == pytest.approx(300**2))
            wait_until(lambda: last.level()[50] == pytest.approx(5 * 300**2))
    assert capfd.readouterr().err.count("in spectrometer") in (4, 5)


class Subclass(blocks.multiply_const_ff):
    pass


def without_tags():
    block = blocks.abs_ff()
    block.set_tag_propagation_policy(gr.TPP_DONT)
    return block


def lengthened(block):
    block.set_taps(TAPS) if hasattr(block, "set_taps") else block.set_length(100)
    return block


def from_a_deleted_file():
    RAMP.tofile("brief")
    block = blocks.file_source(4, "brief")
    os.remove("brief")
    return block


@pytest.mark.parametrize(
    ("chain", "reason"),
    [
        (lambda: [source(RAMP), Subclass(2)], "it is a subclass"),
        (lambda: [source(RAMP), without_tags()], "how it passes tags"),
        (lambda: [source(RAMP), filter.iir_filter_ffd([1], [1] + [0.001] * 300)], "twin refuses"),
        (lambda: [blocks.file_source(4, "/dev/zero"), blocks.add_const_ff(1)], "a regular file"),
        (
            lambda: [
                source(RAMP, 8),
                blocks.moving_average_ff(1, 1, 99, 2),
                blocks.vector_to_stream(4, 2),
                blocks.multiply_const_ff(0),  # the result depends on where the calls begin
            ],
            "the defined result",
        ),
        (lambda: [from_a_deleted_file()], "its file has changed"),
        (lambda: [source(RAMP), lengthened(filter.fir_filter_fff(1, [1]))], "length was changed"),
        (lambda: [source(RAMP), lengthened(blocks.moving_average_ff(2, 1))], "length was changed"),
    ],
)
def test_what_cannot_be_reproduced_stays_stock(device, capfd, chain, reason):
    both(lambda sink: [[*chain(), blocks.head(4, 9000), sink]])
    assert reason in capfd.readouterr().err


@pytest.mark.parametrize("channels", [1, 3])
def test_the_silence_between_bursts_stays_silent_through_a_demodulator(device, capfd, channels):
    x = np.tile(np.concatenate([tone(0.001, 3000), np.zeros(3000, "c8")]), 3)

    def build(sink):
        first, total = source(x), blocks.add_ff()
        return [[total, sink]] + [
            [
                first,
                filter.freq_xlating_fir_filter_ccf(2, np.ones(200), 0, 1),
                filter.fir_filter_ccf(1, np.ones(150)),
                analog.quadrature_demod_cf(1),
                (total, k),
            ]
            for k in range(channels)
        ]

    stock, ours = outputs_of(build)
    assert np.count_nonzero(stock == 0) > 3000
    assert not ours[stock == 0].any()
    assert np.median(ours[stock != 0]) == pytest.approx(np.median(stock[stock != 0]), rel=1e-3)
    assert moved_count(capfd) == (3 + 3 * channels, 3 + 3 * channels)


@pytest.mark.parametrize(("skipped", "asked"), [(8500, 0), (30_000, 300_000)])
def test_channels_of_a_bank_may_drift_as_far_apart_as_they_could(device, capfd, skipped, asked):
    def build(sink):
        first, join = source(noise(400_000)), blocks.add_cc()
        first.set_min_output_buffer(asked)
        ends = [join, blocks.skiphead(8, skipped), *(blocks.null_sink(8) for _ in range(14))]
        return [
            *tuners(first, lambda k: [], ends),
            [ends[1], without_a_twin(8), (join, 1)],
            [join, blocks.complex_to_mag(), blocks.head(4, 100), blocks.null_sink(4)],
            [ends[1], blocks.complex_to_mag(), blocks.head(4, 100), sink],
        ]

    both(build)
    assert capfd.readouterr().err.count("in tuner_bank") >= 16


def test_a_head_on_one_branch_spares_a_short_stream_s_other_branch(device):
    with accelerated():
        for _ in range(20):
            fork, sink = filter.fir_filter_fff(1, TAPS), Sink("f4")
            peek = [fork, blocks.head(4, 100), blocks.vector_sink_f()]
            run([source(RAMP[:4000]), fork, sink], peek)
            assert len(sink.data()) == 4000


def test_threads_may_each_lock_and_rewire(device):
    def rewire(_):
        for _ in range(8):
            branch = [first, blocks.abs_ff(), blocks.null_sink(4)]
            for change in flowgraph.connect, flowgraph.disconnect:
                flowgraph.lock()
                change(*branch)
                flowgraph.unlock()

    with accelerated(explain=False):
        first, probe = blocks.multiply_const_ff(1), blocks.probe_signal_f()
        with running(paced(first, probe)) as flowgraph, ThreadPoolExecutor(3) as pool:
            list(pool.map(rewire, range(3)))
            first.set_k(2)
            wait_until(lambda: probe.level() == 2)


def test_a_moved_block_can_join_a_flowgraph_that_ran_as_it_was(device):
    with accelerated():
        sink, first, file = blocks.vector_sink_f(), blocks.vector_source_f([-1]), source(RAMP)
        flowgraph = connected([first, sink])
        flowgraph.run()
        run([file, blocks.null_sink(4)])
        flowgraph.disconnect_all()
        flowgraph.connect(file, sink)
        file.seek(2, os.SEEK_END)
        flowgraph.run()
    assert sink.data() == [-1, *RAMP[-2:]]


def test_a_flowgraph_that_cannot_start_raises_as_it_did(device):
    errors = []
    for is_accelerated in False, True:
        with accelerated(is_accelerated), pytest.raises(RuntimeError) as raised:
            run([source(RAMP), blocks.abs_ff(), (blocks.add_ff(), 1)])
        errors.append(str(raised.value).translate(str.maketrans("", "", "0123456789")))
    assert errors[0] == errors[1]


def test_without_a_usable_gpu_it_runs_as_it_is(capfd):
    with accelerated(device="cuda:99"):
        sink = Sink("f4")
        run([source(RAMP), blocks.multiply_const_ff(2), sink])
    assert np.array_equal(sink.data(), 2 * RAMP)
    assert "moved 0 of 3 blocks (the GPU cannot be used" in capfd.readouterr().err


def long_filter():
    return filter.fir_filter_fff(1, [1] * 2000)


@pytest.mark.parametrize(
    ("chain", "moved"),
    [
        (lambda: [blocks.multiply_const_ff(2)], 0),
        (lambda: [long_filter()], 2),
        (lambda: [long_filter(), blocks.multiply_const_ff(2), long_filter()], 4),
        (lambda: [long_filter(), filter.iir_filter_ffd([1], [1, 0.1, 0.1, 0.1])], 3),
        (lambda: [long_filter(), analog.agc_ff(-1e-9)], 2),
        (lambda: [long_filter(), without_a_twin(4), long_filter()], 3),
        (lambda: [blocks.throttle(4, 1e7), long_filter(), without_a_twin(4), long_filter()], 1),
    ],
)
def test_on_a_gpu_only_what_pays_for_the_bus_moves(fake, capfd, chain, moved):
    with accelerated(move_all=False):
        run([blocks.vector_source_f(RAMP[:5000]), *chain(), blocks.vector_sink_f()])
    assert moved_count(capfd)[0] == moved


@pytest.mark.parametrize(
    ("make", "moved"), [(lambda: blocks.multiply_const_ff(2), 0), (long_filter, 3)]
)
def test_on_the_cpu_light_work_before_a_probe_stays_stock(capfd, make, moved):
    with accelerated(move_all=False, device="cpu"):
        run([blocks.vector_source_f(RAMP[:5000]), make(), blocks.probe_signal_f()])
    assert moved_count(capfd)[0] == moved


def test_the_explanation_has_the_crossings_and_ends_with_the_limit(fake, capfd):
    with accelerated():
        slow, square = blocks.throttle(4, 2e5), blocks.multiply_ff()
        slow.set_block_alias("pace")
        run([source(RAMP), slow, square, blocks.vector_sink_f()], [slow, (square, 1)])
    lines = capfd.readouterr().err.splitlines()
    assert [line.split()[0] for line in lines if "output 0 of" in line] == [
        "upload:",
        "download:",
        "upload:",
        "download:",
    ]
    assert "limited by pace (stock)" in lines[-1]


def test_by_default_it_says_one_line(device, capfd):
    with accelerated(explain=False):
        flowgraph = connected([source(RAMP), blocks.abs_ff(), Sink("f4")])
        flowgraph.run()
        flowgraph.run()
    assert len(capfd.readouterr().err.splitlines()) == 1


def test_blocks_go_when_their_flowgraph_does_without_the_garbage_collector(device):
    gc.disable()
    try:
        with accelerated():
            sink = blocks.vector_sink_f()
            kept = gpudsp._native.WeakBlock(sink)
            run([source(RAMP), blocks.abs_ff(), sink])
            del sink
        wait_until(kept.expired)
    finally:
        gc.enable()


def test_a_finished_flowgraph_s_twins_are_released(device):
    def open_files():
        gc.collect()
        time.sleep(0.05)
        return len(os.listdir("/proc/self/fd"))

    with accelerated():
        counts = []
        for _ in range(12):
            run([source(RAMP), blocks.abs_ff(), blocks.null_sink(4)])
            counts.append(open_files())
    assert counts[-1] - counts[0] < len(counts) / 2  # the last few are released at a later start
