"""The lattice, the canceller and the squared error on signals with known answers."""

import definitions
import numpy as np
import pytest
from gnuradio import gpudsp
from gnuradio.gpudsp import ops
from harness import LTE, Sink, assert_close, noise, power_db, residual_db, run, through, tone
from scipy import signal


def echo(x):
    return signal.lfilter([0, 0, 0, 0.5 + 0.5j], [1], x).astype("c8")


def lattice_residual(x, **settings):
    error, _ = ops.lattice(8, **settings)(x, echo(x))
    assert np.isfinite(error).all()
    return residual_db(error[-40_000:], echo(x)[-40_000:])


@pytest.mark.parametrize("scale", [1e-4, 250])
def test_lattice_converges_at_any_scale(device, scale):
    x = noise(40_000)
    assert -29 < lattice_residual(x) < -24
    assert lattice_residual(scale * x) == pytest.approx(lattice_residual(x), abs=0.01)


def test_lattice_after_long_silence(device):
    x = noise(40_000)
    after = lattice_residual(np.r_[noise(2000, seed=1), np.zeros(10**6, "c8"), x])
    assert after == pytest.approx(lattice_residual(x), abs=1)


@pytest.mark.parametrize("make", [lambda: gpudsp.lattice(8), lambda: gpudsp.canceller(32, 5000)])
def test_degenerate_references(device, make):
    desired = noise(20_000)
    assert_close(through(make(), np.zeros(20_000, "c8"), desired), desired, 0)
    assert power_db(through(make(), tone(0.1, 20_000), desired)) < 0.5


def test_lattice_state_and_freezing(device):
    x = noise(6000)
    op = ops.lattice(4, 1e-3, 1e-2)
    op(x, echo(x))
    _, *state = definitions.lattice(x, echo(x), 4, 1e-3, 1e-2)
    for got, expected in zip((op.reflection(), op.taps(), op.error_power()), state, strict=True):
        assert_close(got, expected, 1e-4)

    op.set_frozen(True)
    taps, reflection = op.taps(), op.reflection()
    op(x, -x)
    assert_close(np.r_[op.taps(), op.reflection()], np.r_[taps, reflection], 0)
    op.set_frozen(False)
    op.set_mu_lattice(0)
    op(x, -x)
    assert op.taps()[0] == pytest.approx(-1, abs=0.05)
    assert_close(op.reflection(), reflection, 0)
    assert ops.lattice(4, vlen=3).taps().shape == (3, 5)


def test_lattice_gives_the_same_bits_every_time(device):
    x = noise(700_001)
    first = ops.lattice(6)(x, echo(x))[0]
    for _ in range(3):
        assert_close(ops.lattice(6)(x, echo(x))[0], first, 0)


def test_lattice_over_several_launches(gpu):
    x = noise(1_200_000)
    assert_close(
        ops.lattice(1024)(x, echo(x))[0], ops.lattice(1024, device="cpu")(x, echo(x))[0], 1e-4
    )


def lte_scene(recordings):
    x = gpudsp.open_recording(recordings / LTE, "ci8").read(0, 131_072)
    heard = signal.lfilter([1, 0, 0.5j, 0, 0, -0.25], [1], x)
    return x, (heard + 10 ** (power_db(heard) / 20 - 4) * noise(len(x))).astype("c8")


def test_lte(device, recordings):
    x, desired = lte_scene(recordings)
    assert residual_db(through(gpudsp.lattice(8), x, desired), desired) == pytest.approx(-22, abs=1)
    assert residual_db(through(gpudsp.canceller(32, 65536), x, desired), desired) == pytest.approx(
        -79, abs=1
    )


def reference_of(kind, count):
    if kind == "white":
        return noise(count)
    if kind == "fm":
        audio = signal.lfilter(*signal.butter(4, 0.004), noise(count, dtype="f8"))
        return np.exp(0.05j * np.cumsum(audio / audio.std())).astype("c8")
    carriers = np.sign(noise(count // 256, 256).view("f4")).view("c8") * (
        abs(np.fft.fftfreq(256)) < 0.3
    )
    symbols = np.fft.ifft(carriers, norm="ortho")
    return np.c_[symbols[:, -32:], symbols].ravel()[:count].astype("c8")


def deep_scene(kind, taps, count):
    x = reference_of(kind, count)
    heard = signal.fftconvolve(
        x.astype(complex), noise(taps) * np.exp(-4 * np.arange(taps) / taps)
    )[:count]
    floor = 10 ** ((power_db(heard) - 75) / 20) * noise(count, seed=1)
    return x, (heard + floor).astype("c8"), floor


@pytest.mark.parametrize("kind", ["white", "ofdm", "fm"])
@pytest.mark.parametrize("taps", [32, 512])
def test_canceller_reaches_least_squares(device, kind, taps):
    x, desired, _ = deep_scene(kind, taps, 8192)
    best = definitions.cancel(x, desired, taps, 4096)
    assert residual_db(ops.canceller(taps, 4096)(x, desired), desired) == pytest.approx(
        residual_db(best, desired), abs=1
    )


@pytest.mark.parametrize("kind", ["white", "ofdm", "fm"])
def test_canceller_reaches_the_noise_floor_at_its_largest(gpu, kind):
    x, desired, floor = deep_scene(kind, 512, 1 << 22)
    assert residual_db(ops.canceller(512, 1 << 21)(x, desired), floor) == pytest.approx(0, abs=0.1)


def test_rmse_of_a_window_far_longer_than_a_buffer(device):
    error, sink = gpudsp.squared_error(1 << 25), Sink("f4")
    chains = [
        [gpudsp.vector_source([value], True), gpudsp.head(8, 1 << 25), (error, port)]
        for port, value in enumerate((3j, 2j))
    ]
    run(*chains, [error, sink])
    assert sink.data() == pytest.approx([1], abs=1e-6)
