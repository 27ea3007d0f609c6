"""Bad arguments, missing GPUs, and failures while running."""

import contextlib
import itertools
import os
from pathlib import Path

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import _native, ops
from harness import Sink, assert_close, connected, noise, python, run, source, through

NAN = float("nan")


@pytest.mark.parametrize(
    ("name", "arguments", "keywords", "words"),
    [
        ("fft_vcc", (0, True, []), {}, "fft_size is 0; it must be from 1 to 134217728"),
        ("fft_vcc", (8, True, [1, 2]), {}, "window is 2; it must be 0 or fft_size, 8"),
        ("fft_vfc", (2, True, [1, NAN]), {}, r"window\[1\] is nan; it must be finite"),
        ("fft", ((2, 2, 2, 2),), {}, "shape is .* 1 to 3 lengths"),
        ("fft", ((4, -1),), {}, r"shape\[1\] is -1"),
        ("fft", ((1 << 20,) * 3,), {}, "bytes in an item"),
        ("fft", (8,), {"axes": [1]}, "axes is 1; it must be from -1 to 0"),
        ("fft", ((8, 8),), {"axes": [1, -1]}, "free of repeats"),
        ("fft", (8,), {"dtype": "rf32"}, r'dtype is "rf32"; it must be one of \(cf32, cf64\)'),
        ("fft", (8,), {"scale": NAN}, "scale is nan"),
        ("fft", (8,), {"device": "tpu"}, 'device is "tpu"; it must be auto, cpu, cuda or cuda:N'),
        ("transpose", (0, 3), {}, "rows is 0"),
        ("transpose", (1, 2**29 + 1), {}, "is 4294967304; it must be from 1 to 2147483647"),
        ("transpose", (2, 2, "rf32"), {"swap_iq": True}, "swap_iq"),
        ("twiddle", (3,), {"matrix": [[1, 2]]}, r"length of matrix\[0\] is 2; it must be 3"),
        ("twiddle", (2, 0), {}, "frame is 0"),
        ("lattice", (1025,), {}, "stages is 1025; it must be from 1 to 1024"),
        (
            "lattice",
            (8, 0.01),
            {},
            r"mu_lattice is 0.01; it must be from 0 to 2 \(1 - beta\), which is 0.002",
        ),
        ("lattice", (8,), {"mu_ladder": 3}, "mu_ladder is 3"),
        ("lattice", (8,), {"beta": 1}, "beta is 1"),
        ("lattice", (8,), {"floor": 0}, "floor is 0"),
        ("rls_lattice", (0,), {}, "stages is 0"),
        ("rls_lattice", (8, 1), {}, "forgetting is 1; it must be above 0 and below 1"),
        ("rls_lattice", (8,), {"dtype": "ci16"}, 'dtype is "ci16"'),
        ("canceller", (8, 100), {"references": 0}, "references is 0"),
        ("canceller", (2049, 10), {}, "taps is 2049"),
        ("canceller", (8, 0), {}, "interval is 0"),
        ("canceller", (8, 10, -1), {}, "lead is -1"),
        ("squared_error", (0,), {}, "window is 0"),
        ("squared_error", (5, "max"), {}, r'mode is "max"; it must be one of \(sum, mse, rmse\)'),
        ("spectrometer", (8, 0), {}, "average is 0"),
        ("spectrometer", (8, 1), {"overlap": 8}, "overlap is 8; it must be from 0 to 7"),
        ("spectrometer", (8, 1, [1] * 8), {"taps": 4}, "length of window is 8; it must be 32"),
        ("spectrometer", (2, 1, [1, -1]), {}, "sum of window is 0"),
        ("channelizer", (8, None, 9), {}, "decimation is 9; it must be from 1 to 8"),
        ("channelizer", (8, None, 0), {}, "decimation is 0"),
        ("channelizer", (8,), {"select": [8]}, "select is 8"),
        ("channelizer", (5000,), {"ports": True}, "number of ports is 5000"),
        ("channelizer", (1 << 40,), {}, "channels is 1099511627776"),
        ("synthesizer", (8, [1], 4), {}, "length of taps is 1"),
        ("correlator", (65, 8, 1), {}, "inputs is 65; it must be from 2 to 64"),
        ("fir_filter_ccf", (0, [1]), {}, "decimation is 0"),
        ("fir_filter_fff", (1, []), {}, "length of taps is 0"),
        ("freq_xlating_fir_filter_ccf", (1, [1], 0, 0), {}, "sampling_freq is 0"),
        ("rational_resampler_ccf", (0, 1), {}, "interpolation is 0"),
        ("rational_resampler_ccf", (2, 1, [], 0.5), {}, "fractional_bw is 0.5"),
        ("multiply_const_cc", (NAN,), {}, "k is"),
        ("add_cc", (0,), {}, "vlen is 0"),
        ("convert", ("cs8",), {}, 'source is "cs8"'),
        ("convert", ("cf32", "rf32"), {}, "target is rf32; it must be complex"),
        ("stream_to_vector", (8, 2**29), {}, "nitems_per_block is 536870912"),
        ("vector_source", ([-1, 0.5], False, 1, "ru8"), {}, "ru8 cannot hold"),
        ("head", (8, -1), {}, "nitems is -1"),
        ("vector_source", ([1, 2, 3], False, 2), {}, "a multiple of vlen"),
        ("split_step", ((4, 6), np.ones((6, 4)), 1, 1), {}, r"shape of half_kinetic is \(6, 4\)"),
        ("split_step", (4, 1, [1, 1, NAN, 1], 1), {}, r"potential\[2\]"),
        ("split_step", (4, 1, 1, 0), {}, "steps is 0"),
        ("fibre", (0, 1), {}, "sample_rate is 0"),
        ("fibre", (1e9, 10), {"noise_figure_db": 5}, "span_km is 0"),
        ("fibre", (1e15, 1e3), {}, "dispersion's memory"),
        ("recording_sink", ("a",), {"dtype": "x"}, 'dtype is "x"'),
    ],
)
def test_bad_argument(name, arguments, keywords, words):
    with pytest.raises(ValueError, match=words):
        getattr(gpudsp, name)(*arguments, **keywords)


@pytest.mark.parametrize("taps", [np.array([1j]), [1j], "12", [[1], [1, 2]]])
def test_real_taps_must_be_real_numbers(taps):
    with pytest.raises(TypeError, match="fir_filter_ccf: taps must be an array of real numbers"):
        gpudsp.fir_filter_ccf(1, taps)


def test_a_refused_setter_changes_nothing(device):
    block, x = gpudsp.fir_filter_ccf(1, [2]), noise(100)
    with pytest.raises(ValueError, match="taps"):
        block.set_taps([1, NAN])
    assert_close(through(block, x), 2 * x, 0)


@pytest.mark.parametrize(
    ("make", "setter", "value"),
    [
        (lambda: ops.fir_filter_ccf(1, [1, 2]), "set_taps", np.ones(300)),
        (lambda: ops.fir_filter_ccf(1, np.ones(300)), "set_taps", np.arange(301)),
        (lambda: ops.freq_xlating_fir_filter_ccf(1, np.ones(100), 1, 9), "set_center_freq", 2),
        (lambda: ops.channelizer(4), "set_taps", np.ones(400)),
        (lambda: ops.fft_vcc(64, True, []), "set_window", np.arange(64)),
        (lambda: ops.twiddle(64), "set_matrix", np.eye(64)),
    ],
)
def test_a_setter_that_fails_changes_nothing(fake, make, setter, value):
    x = noise(6400)
    expected = make()(x)
    for nth in itertools.count(1):
        op = make()
        _native.fail_fake_operation(nth)
        try:
            getattr(op, setter)(value)
        except RuntimeError:
            assert_close(op(x), expected, 0)
        else:
            break
    assert nth > 1


def test_a_short_interval_is_warned_of(capfd):
    gpudsp.canceller(64, 128)
    assert "50 % of the wanted signal" in capfd.readouterr().err


def test_a_short_memory_is_warned_of(capfd):
    gpudsp.rls_lattice(64, 0.99)
    assert "memory of 100 samples is short for 65 taps" in capfd.readouterr().err


def test_without_a_gpu_auto_says_so_once_and_cuda_refuses():
    script = """
from gnuradio import gpudsp
print([gpudsp.add_cc().device() for _ in range(3)])
gpudsp.add_cc(device="cuda")
"""
    said = python(
        script, 1, env={**os.environ, "CUDA_VISIBLE_DEVICES": "", "GPUDSP_DEVICE": "auto"}
    )
    assert "['cpu', 'cpu', 'cpu']" in said
    assert said.count("using the CPU") == 1
    assert 'RuntimeError: cannot use device "cuda": ' in said


def test_too_little_memory_for_a_buffer(device):
    block = gpudsp.multiply_const_cc(1, 1024)
    block.set_min_output_buffer(1 << 29)
    with pytest.raises(
        RuntimeError, match=r"multiply_const_cc.* 4398046511104 bytes needed, \d+ bytes free"
    ):
        run([blocks.null_source(8192), block, gpudsp.null_sink(8192)])


def take_all_but(spare_bytes, cupy):
    """It goes on until CUDA refuses, since more may be had than CUDA calls free."""
    spare = cupy.cuda.Memory(spare_bytes)
    hoard = [cupy.cuda.Memory(cupy.cuda.runtime.memGetInfo()[0] - (64 << 20))]
    with contextlib.suppress(cupy.cuda.runtime.CUDARuntimeError):
        while True:
            hoard.append(cupy.cuda.Memory(2 << 20))
    del spare
    return hoard


@pytest.mark.serial
def test_a_full_gpu(gpu):
    cupy = pytest.importorskip("cupy")
    x, sink = noise(1000), Sink()
    flowgraph = connected(
        [source(x), gpudsp.multiply_const_cc(2), gpudsp.multiply_const_cc(2), sink]
    )
    hoard = take_all_but(24 << 20, cupy)  # less than a small card's buffers
    names_the_bytes = r"\d+ bytes needed, \d+ bytes free"
    with pytest.raises(RuntimeError, match=names_the_bytes):
        flowgraph.run()
    with pytest.raises(RuntimeError, match=names_the_bytes):
        gpudsp.canceller(8, 1 << 24)
    del hoard
    assert_close(through(gpudsp.multiply_const_cc(2), x), 2 * x, 0)


def test_every_allocation_copy_and_launch_may_fail(fake):
    x = noise(3000)
    x.tofile("in.cf32")

    def attempt():
        first, join = gpudsp.recording_source("in.cf32"), gpudsp.lattice(2)
        run(
            [first, gpudsp.fir_filter_ccf(1, np.ones(40)), (join, 0)],
            [source(x), (join, 1)],
            [
                join,
                gpudsp.stream_to_vector(8, 10),
                gpudsp.fft(10),
                gpudsp.recording_sink("out", vlen=10),
            ],
            [(join, 1), gpudsp.spectrometer(16, 4), blocks.null_sink(64)],
        )

    for nth in range(1, 1000):
        _native.fail_fake_operation(nth)
        try:
            attempt()
        except RuntimeError as error:
            assert "injected fault" in str(error)
            # A sink that had finished before a later branch failed has the whole stream.
            if os.path.exists("out.sigmf-data"):
                assert os.path.getsize("out.sigmf-data") == x.nbytes
            for path in Path().glob("out.*"):
                path.unlink()
        else:
            assert _native.fail_fake_operation(0) > 0, "a fault passed in silence"
            break
    assert 20 < nth < 999
