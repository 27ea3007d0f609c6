"""Memory over many flowgraphs and calls, and hostile numbers."""

import gc
import os
import time

import numpy as np
import pytest
from cases import CASES
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import _native
from harness import Sink, assert_close, connected, noise, resident_bytes, run, through, wait_until


def memory_used(device):
    gc.collect()
    host = resident_bytes()
    return np.array([host, 0 if device == "cpu" else -_native.open_device(device).free_bytes])


def assert_memory_is_flat(device, work, rounds):
    for _ in range(rounds // 10):
        work()
    before = memory_used(device)
    for _ in range(rounds):
        work()
    host, on_device = memory_used(device) - before
    assert host < 16 << 20
    assert on_device < 4 << 20


@pytest.mark.serial
def test_200_flowgraphs(device, monkeypatch):
    monkeypatch.setenv("GPUDSP_BUFFER_BYTES", str(1 << 20))

    def build_run_and_destroy():
        run(
            [
                blocks.null_source(8),
                blocks.head(8, 200_000),
                gpudsp.stream_to_vector(8, 100),
                gpudsp.fft(100),
                gpudsp.transpose(10, 10),
                blocks.null_sink(800),
            ]
        )

    assert_memory_is_flat(device, build_run_and_destroy, 200)


@pytest.mark.serial
def test_100_000_ffts_of_random_batch_size(device):
    if device.startswith("fake"):
        pytest.skip("it has the CPU's FFT, and sleeps in every call")
    op, random, x = gpudsp.ops.fft(12), np.random.default_rng(0), noise(300, 12)
    if device.startswith("cuda"):
        x = pytest.importorskip("cupy").asarray(x)
    assert_memory_is_flat(device, lambda: op(x[: random.integers(1, 300)]), 100_000)


ONE_OF_EACH = {
    name.partition("-")[0] + (name if "elementwise" in name else ""): name for name in CASES
}


@pytest.mark.parametrize("name", ONE_OF_EACH.values())
def test_hostile_numbers_then_reset(device, name):
    case = CASES[name]()
    op = gpudsp.ops.Op(case.block())
    for value in np.nan, np.inf, 1e-42, 0, 3e38:
        hostile = [
            np.full_like(x, value if x.dtype.kind in "fc" else np.iinfo(x.dtype).max)
            for x in case.inputs
        ]
        op.reset()
        result = np.asarray(op(*hostile))
        assert np.isfinite(result).all() or not abs(value) < 1
    op.reset()
    assert_close(op(*case.inputs), np.array(case.outputs), case.tolerance)


@pytest.mark.parametrize(
    ("make", "inputs"),
    [
        (lambda: gpudsp.fir_filter_ccf(1, np.ones(127)), 1),
        (lambda: gpudsp.channelizer(16, decimation=8), 1),
        (lambda: gpudsp.spectrometer(64, 3, taps=4, mode="max"), 1),
        (lambda: gpudsp.moving_average_cc(100, 1), 1),
        (lambda: gpudsp.canceller(8, 500), 2),
        (lambda: gpudsp.squared_error(100), 2),
        (lambda: gpudsp.fibre(1e9, 1, frame=1024), 1),
    ],
)
def test_a_nan_shows_and_then_passes(device, make, inputs):
    clean = noise(20_000)
    spoilt = np.where(np.arange(len(clean)) == 3000, np.nan, clean).astype("c8")
    got, expected = (
        gpudsp.ops.Op(make())(*[x, 1j * clean[::-1]][:inputs]) for x in (spoilt, clean)
    )
    assert np.isnan(got).any()
    assert_close(got[len(got) // 2 :], expected[len(got) // 2 :])


def test_a_lattice_tells_once_of_a_nan(device, small_buffers, capfd):
    x = noise(100_000)
    x[500] = np.nan
    assert np.isnan(through(gpudsp.lattice(4), x, x)[-1])
    assert capfd.readouterr().err.count("until reset()") == 1


@pytest.mark.serial
def test_soak(device):
    """There and back through six blocks for $GPUDSP_SOAK_SECONDS, with every sample compared."""
    seconds, size = float(os.environ.get("GPUDSP_SOAK_SECONDS", 1)), 4096
    window = 1 << (28 if device.startswith("cuda") else 16)
    first, error = gpudsp.vector_source(noise(1_000_003), True), gpudsp.squared_error(window)
    there = gpudsp.stream_to_vector(8, size), gpudsp.fft(size), gpudsp.transpose(64, 64)
    back = gpudsp.transpose(64, 64), gpudsp.fft(size, False, scale=1 / size)
    sink = Sink("f4")
    flowgraph = connected(
        [first, *there, *back, gpudsp.vector_to_stream(8, size), error, sink], [first, (error, 1)]
    )
    flowgraph.start()
    wait_until(lambda: sink.data().size > 10)
    before = memory_used(device)
    time.sleep(seconds)
    host, on_device = memory_used(device) - before
    flowgraph.stop()
    flowgraph.wait()
    errors = sink.data()
    print(f"2^{np.log2(len(errors) * window):.1f} samples, worst RMSE {errors.max():.2g}")
    print(f"memory grew by {host} bytes on the host and {on_device} on the device")
    assert 0 < errors.min() <= errors.max() < 1e-6
    assert host < 16 << 20
    assert on_device < 4 << 20
