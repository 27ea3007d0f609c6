"""What placement is told of a flowgraph: its true rates, its costs and its length."""

import math
import wave

import numpy as np
import pytest
from gnuradio import analog, blocks, channels, digital, dtv, filter, gpudsp, gr
from gnuradio.fft import logpwrfft
from gnuradio.gpudsp._accelerate import lengths, twinless
from gnuradio.gpudsp._accelerate.graph import Graph
from harness import accelerated, connected, moved_count, noise, run, source


def graph_of(*chain):
    last = chain[-1].output_signature().sizeof_stream_item(0)
    return Graph(connected([*chain, blocks.null_sink(last)])._impl)


def changed(block, method, *arguments):
    getattr(block, method)(*arguments)
    return block


@pytest.mark.parametrize(
    "make",
    [
        lambda: blocks.keep_one_in_n(4, 50),
        lambda: changed(blocks.keep_one_in_n(4, 1), "set_n", 50),
        lambda: blocks.repeat(4, 3),
        lambda: digital.symbol_sync_ff(digital.TED_GARDNER, 4, 0.001),
        lambda: dtv.atsc_sync(1.5 * 4.5e6 / 286 * 684),
    ],
)
def test_a_block_s_rate_is_what_it_gives(make):
    segments = np.random.default_rng(0).choice([-3, -1, 1, 3], (400, 832))
    segments[:, :4] = 5, -5, -5, 5  # ATSC's, which the other blocks do not mind
    symbols = segments.ravel()
    x = np.interp(np.arange(0, len(symbols), 1 / 1.5), range(len(symbols)), symbols).astype("f4")
    with accelerated(move_all=False):
        _, node, _ = graph_of(source(x), make()).nodes
    block = make()
    run([source(x), block, blocks.null_sink(block.output_signature().sizeof_stream_item(0))])
    assert node.ratio == pytest.approx(block.nitems_written(0) / len(x), rel=0.1)


def test_a_stream_is_not_uploaded_for_one_frame_in_a_thousand(fake):
    before = gpudsp.transferred().uploaded
    with accelerated(move_all=False):
        spectra, sink = (
            logpwrfft.logpwrfft_c(20e6, 2048, 2, 10, 0.5, True),
            blocks.vector_sink_f(2048),
        )
        run([blocks.vector_source_c([1] * 8192, True), blocks.head(8, 5_000_000), spectra, sink])
    assert len(sink.data()) == 2 * 2048
    assert gpudsp.transferred().uploaded - before < 5_000_000


def test_a_television_receiver_s_resampler_moves(fake, capfd):
    with accelerated(move_all=False):
        run([source(noise(20_000)), dtv.atsc_rx(6.25e6, 1.5), blocks.vector_sink_b()])
    lines = capfd.readouterr().err.splitlines()
    assert next(each for each in lines if "pfb_arb_resampler" in each).split()[1] == fake


def equalizer():
    rule = digital.adaptive_algorithm_cma(digital.constellation_qpsk(), 1e-3, 1)
    return digital.linear_equalizer(15, 1, rule)


@pytest.mark.parametrize(
    ("make", "moved"),
    [
        (lambda: digital.diff_phasor_cc(), True),
        (equalizer, False),
        (
            lambda: channels.selective_fading_model2(8, 1e-4, False, 4, 0, [0], [0], [0], [1], 8),
            False,
        ),
    ],
)
def test_a_filter_stays_if_a_block_with_no_twin_sets_the_pace(fake, capfd, make, moved):
    with accelerated(move_all=False):
        chain = [filter.fir_filter_ccf(1, [0.01] * 128), make(), blocks.null_sink(8)]
        run([source(noise(1000)), *chain])
    assert (moved_count(capfd)[0] > 0) == moved


def test_a_source_of_random_bits_is_not_live(fake, capfd):
    with accelerated(move_all=False):
        bits = analog.random_uniform_source_b(0, 2, 1), blocks.head(1, 1000)
        pulses = digital.chunks_to_symbols_bc([-1, 1]), filter.fir_filter_ccf(1, [0.01] * 128)
        run([*bits, *pulses, equalizer(), blocks.null_sink(8)])
    assert "would still set the pace" in capfd.readouterr().err


def test_the_costs_name_blocks_as_gnu_radio_does():
    for block in (
        analog.cpfsk_bc(1, 1, 2),
        blocks.vector_sink_c(),
        digital.hdlc_deframer_bp(8, 100),
        equalizer(),
        dtv.atsc_fpll(16e6),
        dtv.atsc_viterbi_decoder(),
        filter.fir_filter_fsf(1, [1]),
    ):
        assert twinless.facts_of(block.name()) != twinless.Facts(), block.name()


def stored(*arguments):
    np.zeros(1000, "f4").tofile("stored")
    return blocks.file_source(4, "stored", *arguments)


def sound():
    with wave.open("sound.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(20_000))
    return blocks.wavfile_source("sound.wav")


def endless():
    return analog.sig_source_f(1, analog.GR_COS_WAVE, 0.1, 1)


@pytest.mark.parametrize(
    ("chain", "items"),
    [
        (lambda: [stored()], 1000),
        (lambda: [stored(True)], math.inf),
        (lambda: [stored(False, 100)], 900),
        (lambda: [stored(False, 100, 50)], 50),
        (lambda: [changed(stored(), "open", "stored", True)], math.inf),
        (lambda: [sound()], 10_000),
        (lambda: [blocks.vector_source_f([0] * 60, vlen=3)], 20),
        (lambda: [blocks.vector_source_f([0] * 60, True)], math.inf),
        (lambda: [changed(blocks.vector_source_f([]), "set_data", [0] * 70)], 70),
        (lambda: [changed(blocks.vector_source_f([0]), "set_repeat", True)], math.inf),
        (lambda: [endless(), blocks.keep_one_in_n(4, 10), blocks.head(4, 30)], 300),
        (lambda: [endless(), changed(blocks.head(4, 30), "set_length", 90)], 90),
        (lambda: [endless(), blocks.skiphead(4, 500), blocks.head(4, 30)], 530),
        (lambda: [endless(), analog.pwr_squelch_ff(0, 0.1, 0, True), blocks.head(4, 3)], math.inf),
        (lambda: [stored(), blocks.head(4, 1 << 40)], 1000),
        (lambda: [endless(), blocks.throttle(4, 32_000)], 5 * 32_000),
    ],
)
def test_a_run_s_length_is_known_before_it_starts(chain, items):
    with accelerated():
        graph = graph_of(*chain())
    at_the_source = lengths.units_of(graph.nodes) * graph.nodes[0].output_rate
    assert at_the_source == pytest.approx(items, rel=0.01)


def test_a_python_block_may_read_any_amount_for_a_head():
    with accelerated():
        detector = gr.basic_block("detector", [np.float32], [np.float32])
        graph = graph_of(endless(), detector, blocks.head(4, 3))
    assert lengths.units_of(graph.nodes) == math.inf
