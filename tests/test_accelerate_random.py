"""Seeded random flowgraphs of stock blocks give the same samples and tags when accelerated."""

import os

import numpy as np
import pytest
from gnuradio import analog, blocks, fft, filter
from harness import Sink, accelerated, assert_close, connected, moved_count, noise, source, tags_of

GRAPHS = int(os.environ.get("GPUDSP_RANDOM_GRAPHS", "40"))
ITEMS = 40_000


def taps(random):
    return (random.standard_normal(random.choice([3, 40, 300])) / 10).tolist()


def small(random):
    return int(random.integers(1, 4))


def spectrum(random):
    size = int(random.choice([8, 15, 64]))
    return [
        blocks.stream_to_vector(8, size),
        fft.fft_vcc(size, True, random.random(size), bool(random.integers(4))),
        blocks.complex_to_mag_squared(size),
        blocks.integrate_ff(small(random), size),
        blocks.vector_to_stream(4, size),
        blocks.float_to_complex(),
    ]


# Each takes and gives complex samples. Phases turn by steps that stock's oscillators hold well.
STEPS = [
    lambda r: [blocks.multiply_const_cc(complex(*r.random(2)))],
    lambda r: [blocks.add_const_cc(0.1j), blocks.conjugate_cc()],
    lambda r: [blocks.complex_to_mag(), filter.hilbert_fc(33)],
    lambda r: [blocks.delay(8, int(r.integers(50)))],
    lambda r: [blocks.skiphead(8, int(r.integers(50)))],
    lambda r: [blocks.keep_one_in_n(8, small(r))],
    lambda r: [blocks.repeat(8, 2)],
    lambda r: [blocks.moving_average_cc(9, 0.1)],
    lambda r: [blocks.copy(8)],
    lambda r: [filter.fir_filter_ccf(small(r), taps(r))],
    lambda r: [filter.interp_fir_filter_ccf(2, taps(r))],
    lambda r: [filter.single_pole_iir_filter_cc(0.2)],
    lambda r: [filter.iir_filter_ccd([0.2, 0.3], [1, 0.5])],
    lambda r: [analog.agc_cc(1e-3, 1, 1), analog.agc2_cc(1e-3, 1e-3)],
    spectrum,
]


def build(seed):
    """Returns the flowgraph and its sinks. Nothing else keeps a hold on its blocks."""
    random, chains = np.random.default_rng(seed), []
    first = source(noise(ITEMS))
    if seed % 2:
        first = blocks.stream_to_tagged_stream(8, 1, 9001, "mark")
        chains.append([source(noise(ITEMS)), first])
    streams, ends = [first], []
    for _ in range(random.integers(1, 7)):
        parent, shape = streams[random.integers(len(streams))], random.integers(6)
        if shape == 0:  # tuners with the same chain each
            shared, step, join = taps(random), random.integers(len(STEPS)), blocks.add_cc()
            for port in range(3):
                tuner = filter.freq_xlating_fir_filter_ccf(4, shared, port / 4, 1)
                chain = STEPS[step](np.random.default_rng(seed))
                chains.append([parent, tuner, blocks.complex_to_mag(), blocks.float_to_complex()])
                chains[-1] += [*chain, (join, port)]
        elif shape == 1:  # a diamond
            join = blocks.multiply_cc()
            chains += [[parent, join], [parent, filter.fir_filter_ccf(1, taps(random)), (join, 1)]]
        else:
            *chain, join = STEPS[random.integers(len(STEPS))](random)
            chains.append([parent, *chain, join])
        streams.append(join)
        ends = [each for each in ends if each is not parent] + [join]
    sinks = [blocks.vector_sink_c() if seed % 2 else Sink() for _ in ends]
    return connected(*chains, *zip(ends, sinks, strict=True)), sinks


def results(seed):
    flowgraph, sinks = build(seed)
    flowgraph.run()
    return [(np.array(sink.data()), tags_of(sink) if seed % 2 else []) for sink in sinks]


def marks(tags, before):
    return sorted(each for each in tags if each[1] == "mark" and each[0] < before)


@pytest.mark.parametrize("seed", range(GRAPHS))
def test_the_same_samples_and_tags(device, capfd, seed):
    stock = results(seed)
    with accelerated():
        ours = results(seed)
    assert moved_count(capfd)[0] > 0
    for (got, tags), (wanted, wanted_tags) in zip(ours, stock, strict=True):
        common = min(len(got), len(wanted))
        assert max(len(got), len(wanted)) - common <= 300  # the longest filter
        assert_close(got[:common], wanted[:common], 1e-4)
        assert marks(tags, common) == marks(wanted_tags, common)
