"""Maps that ride in the loads of an FFT or a filter, and demodulators that ride in their stores."""

import numpy as np
import pytest
from gnuradio import gpudsp
from harness import Sink, assert_close, noise, run, running, wait_until

pytestmark = pytest.mark.usefixtures("device")

LENGTH = 400_000


def with_a_burst():
    x = noise(LENGTH) + 3
    x[200_000:200_300] *= 1e4
    return x


def shorts():
    return np.rint(3000 * noise(LENGTH).view("f4")).astype("i2").reshape(-1, 2)


MAPS = {
    "a gain": lambda: (with_a_burst(), "cf32", [gpudsp.multiply_const_cc(2j)]),
    "from integers": lambda: (
        shorts(),
        "ci16",
        [gpudsp.interleaved_short_to_complex(True), gpudsp.add_const_cc(9000)],
    ),
    "to floats": lambda: (
        with_a_burst(),
        "cf32",
        [gpudsp.conjugate_cc(), gpudsp.complex_to_imag()],
    ),
}


def fir(is_real, step, length):
    make = gpudsp.fir_filter_fff if is_real else gpudsp.fir_filter_ccf
    return [make(step, np.hanning(length))]


def fft(is_real, size):
    make = gpudsp.fft_vfc if is_real else gpudsp.fft_vcc
    return [gpudsp.stream_to_vector(4 if is_real else 8, size), make(size, True, np.hanning(size))]


def output_of(x, dtype, chain, is_fused):
    """A second reader of each stream keeps the chain from fusing."""
    sizes = [block.output_signature().sizeof_stream_item(0) for block in chain]
    probes = [[block, gpudsp.null_sink(size)] for block, size in zip(chain, sizes, strict=True)]
    first, sink = gpudsp.vector_source(x, dtype=dtype), Sink("f4", sizes[-1])
    first.set_max_noutput_items(150_001)
    run([first, *chain, sink], *([] if is_fused else probes))
    return sink.data()


@pytest.mark.parametrize("maps", MAPS)
@pytest.mark.parametrize(
    ("reader", "arguments"),
    [
        *((fir, each) for each in [(1, 5), (1, 63), (5, 700), (1, 5000), (1, 20_000)]),
        *((fft, [size]) for size in (16, 997, 1000, 65536)),
    ],
)
def test_maps_before_an_fft_or_a_filter(maps, reader, arguments):
    def output(is_fused):
        x, dtype, chain = MAPS[maps]()
        return output_of(x, dtype, chain + reader(maps == "to floats", *arguments), is_fused)

    for fused, unfused in zip(
        *(np.array_split(output(each), 40) for each in (True, False)), strict=True
    ):
        assert_close(fused, unfused, 2e-5)


@pytest.mark.parametrize(
    ("make", "lanes"),
    [
        (lambda: gpudsp.fir_filter_ccf(1, np.hanning(5)), 1),
        (lambda: gpudsp.fir_filter_ccf(1, np.hanning(63)), 1),
        (lambda: gpudsp.fir_filter_ccf(1, np.hanning(20_000)), 1),
        (lambda: gpudsp.freq_xlating_fir_filter_ccf(10, np.hanning(241), 0.002, 1), 1),
        (lambda: gpudsp.channelizer(100, select=[0, 0]), 2),
        (lambda: gpudsp.channelizer(10, np.hanning(6)), 10),
    ],
)
def test_a_demodulator_after_a_filter(make, lanes):
    def output(is_fused):
        later = gpudsp.quadrature_demod_cf(0.5, lanes), gpudsp.multiply_const_ff(2, lanes)
        chain = [gpudsp.multiply_const_cc(1j), make(), *later]
        return output_of(with_a_burst(), "cf32", chain, is_fused)

    fused, unfused = output(True), output(False)
    assert fused.size == unfused.size > 0
    assert abs(np.exp(1j * fused) - np.exp(1j * unfused)).max() < 1e-3


def test_a_sample_keeps_the_setting_that_it_met_while_its_frame_is_unfinished():
    size, gain, sink = 1000, gpudsp.multiply_const_cc(1), Sink("c8", 8000)
    first = gpudsp.vector_source(np.ones(777, "c8"), True)
    first.set_max_noutput_items(777)
    chain = [first, gain, gpudsp.stream_to_vector(8, size), gpudsp.fft_vcc(size, True, [])]
    passed = []
    with running([*chain, sink]):
        for k in range(2, 12):
            passed.append(gain.nitems_written(0))
            gain.set_k(k)
            frames = gain.nitems_written(0) // size + 20
            wait_until(lambda frames=frames: sink.block.nitems_read(0) > frames)
    samples = np.fft.ifft(sink.data().reshape(-1, size)).real.ravel().round()
    changes = 1 + np.flatnonzero(np.diff(samples))
    assert (np.diff(samples) >= 0).all()
    assert all((samples[:count] < k).all() for k, count in enumerate(passed, 2))
    assert (changes % size).any()
