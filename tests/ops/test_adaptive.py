"""The lattices, the canceller and the squared error on signals with known answers."""

import definitions
import numpy as np
import pytest
from gnuradio import gpudsp
from gnuradio.gpudsp import ops
from harness import (
    LTE,
    Sink,
    assert_close,
    command,
    noise,
    power_db,
    residual_db,
    run,
    through,
    tone,
)
from scipy import signal
from scipy.io import wavfile

both_lattices = pytest.mark.parametrize("make", [ops.lattice, ops.rls_lattice], ids=["gal", "rls"])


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


@both_lattices
def test_lattice_gives_the_same_bits_every_time(device, make):
    x = noise(700_001)
    first = make(6)(x, echo(x))[0]
    for _ in range(3):
        assert_close(make(6)(x, echo(x))[0], first, 0)


def test_lattice_over_several_launches(gpu):
    x = noise(1_200_000)
    assert_close(
        ops.lattice(1024)(x, echo(x))[0], ops.lattice(1024, device="cpu")(x, echo(x))[0], 1e-4
    )


def test_rls_over_several_launches(gpu):
    x = noise(600_000)
    desired = echo(x) + 0.1 * noise(len(x), seed=1)
    got, expected = (ops.rls_lattice(1024, 0.9999, device=on)(x, desired)[0] for on in (gpu, "cpu"))
    assert_close(got[200_000:], expected[200_000:], 1e-3)


def coloured(count, lanes):
    return signal.lfilter([1], [1, -0.9j, -0.4], noise(count, lanes), axis=0).astype("c8")


@both_lattices
def test_a_frozen_lattice_is_its_fir_filter(device, make):
    x = coloured(5000, 2)
    op = make(5, vlen=2)
    op(x, np.roll(x, 2, axis=0) * [1j, 2] + 0.1 * noise(5000, 2, seed=1))
    op.set_frozen(True)
    taps = op.fir_taps()
    _, estimate = op(x, 0 * x)
    assert op.frozen()
    assert_close(op.fir_taps(), taps, 0)
    for lane in range(2):
        assert_close(estimate[6:, lane], signal.lfilter(taps[lane], [1], x[:, lane])[6:], 1e-5)


@pytest.mark.parametrize("make", [lambda: ops.lattice(3, 2e-4), lambda: ops.rls_lattice(3, 0.9999)])
def test_the_prediction_error_filter_undoes_the_colouring(device, make):
    x, op = coloured(60_000, 1).ravel(), make()
    op(x, x)
    assert op.prediction_error_filter() == pytest.approx([1, -0.9j, -0.4, 0], abs=0.04)


def test_rls_reports_the_least_squares_fit(device):
    x = coloured(20_000, 1).ravel()
    desired = echo(x) + 0.01 * noise(len(x), seed=1)
    op = ops.rls_lattice(4)
    error, _ = op(x, desired)
    _, fit = definitions.recursive_least_squares(x, desired, 5, 0.999)
    assert_close(op.fir_taps(), fit, 1e-5)
    powers = [signal.lfilter([1e-3], [1, -0.999], abs(e) ** 2)[-1] for e in (error, desired)]
    assert op.error_power()[-1] == pytest.approx(powers[0], rel=1e-3)
    assert powers[1] > op.error_power()[0] > op.error_power()[2] > 100 * op.error_power()[3]
    assert (op.reflection().shape, op.taps().shape, op.forgetting()) == ((4,), (5,), 0.999)


def noisy(heard, floor_db, dtype="c8"):
    floor = 10 ** ((power_db(heard) + floor_db) / 20) * noise(len(heard), seed=1, dtype=dtype)
    return (heard + floor).astype(dtype)


@pytest.mark.parametrize("dtype", ["cf32", "rf64"])
def test_rls_keeps_its_depth_in_its_taps_and_when_frozen(device, dtype):
    x = coloured(12_000, 1).ravel()
    desired = noisy(signal.lfilter(noise(24, seed=2).real, [1], x), -80)
    if dtype == "rf64":
        x, desired = x.real.astype(float), desired.real.astype(float)
    op = ops.rls_lattice(31, dtype=dtype)
    op(x[:8000], desired[:8000])
    by_taps = desired - signal.lfilter(op.fir_taps(), [1], x)
    op.set_frozen(True)
    frozen, _ = op(x[8000:], desired[8000:])
    for error in by_taps, frozen:
        assert residual_db(error[-3000:], desired[-3000:]) < -79


@both_lattices
def test_double_precision_takes_tiny_samples(device, make):
    x, desired = noise(3000, dtype="c16"), noise(3000, dtype="c16") + noise(3000, seed=1)
    tiny, _ = make(3, dtype="cf64")(1e-21 * x, 1e-21 * desired)
    assert_close(1e21 * tiny[100:], make(3, dtype="cf64")(x, desired)[0][100:], 1e-6)


def rls_depth(x, desired, *settings, **more):
    error, _ = ops.rls_lattice(*settings, **more)(x, desired)
    assert np.isfinite(error).all()
    return residual_db(error, desired)


def speech(recordings, *files):
    paths = [recordings / f"cmu_arctic_us_aew_a000{each}.wav" for each in files]
    return np.concatenate([wavfile.read(path)[1] for path in paths]).astype("f4") / 32768


def test_rls_cancels_the_echo_of_speech(device, recordings):
    x = speech(recordings, 1, 2, 3)
    room = noise(256, dtype="f8") * np.exp(-np.arange(256) / 50)
    desired = noisy(signal.lfilter(room, [1], x), -40, "f4")
    assert rls_depth(x, desired, 255, 0.9999, dtype="rf32") == pytest.approx(-39.8, abs=1.5)


@pytest.mark.parametrize("kind", ["fm", "low-pass"])
def test_rls_on_a_narrow_band(device, kind):
    x = reference_of(kind, 200_000)
    desired = noisy(signal.lfilter(noise(32) * np.exp(-np.arange(32) / 8), [1], x), -70)
    assert rls_depth(x, desired, 31, 0.9999) == pytest.approx(-70, abs=1.5)


@pytest.mark.parametrize("scale", [1e-6, 1, 3e4])
def test_rls_tracks_a_turning_tap(device, scale):
    x = scale * noise(40_000)
    desired = noisy(x * tone(1e-6, len(x)), -80)
    assert rls_depth(x, desired, 8, 0.99) == pytest.approx(-63.6, abs=1.5)


@pytest.mark.parametrize("middle", [np.zeros(10**6, "c8"), tone(0.1, 200_000)], ids=["gap", "tone"])
def test_rls_returns_to_the_floor(device, capfd, middle):
    x = np.r_[noise(5000), middle, noise(40_000, seed=2)].astype("c8")
    floor = 1e-4 * noise(len(x), seed=1)
    error, _ = ops.rls_lattice(8)(x, echo(x) + floor)
    assert np.isfinite(error).all()
    for part in slice(-60_000, -40_000), slice(-20_000, None):
        assert power_db(error[part]) == pytest.approx(-80, abs=1.5)
    assert not capfd.readouterr().err


@pytest.mark.parametrize("dtype", ["cf32", "cf64"])
def test_a_diverging_lattice_names_its_step(device, recordings, capfd, dtype):
    x = speech(recordings, 1).astype({"cf32": "c8", "cf64": "c16"}[dtype])
    op = ops.lattice(255, mu_lattice=2e-3, dtype=dtype)
    for _ in range(2):
        op(x, np.roll(x, 3))
    said = capfd.readouterr().err
    assert said.count("diverged; lower mu_lattice, which is 0.002") == 1
    assert "its input" not in said

    op.set_mu_lattice(1e-4)
    op.reset()
    assert power_db(op(x, np.roll(x, 3))[0]) < power_db(x)
    assert not capfd.readouterr().err


def test_the_command_tells_divergence_from_a_bad_input(recordings):
    x = speech(recordings, 1).astype("c8")
    x.tofile("reference.cf32")
    np.roll(x, 3).tofile("desired.cf32")
    words = "cancel", "reference.cf32", "desired.cf32", "-o", "out.cf32", "--method", "lattice"
    said = command(*words, "--stages", 255, "--mu-lattice", 2e-3, status=1)
    assert "lower --mu-lattice" in said
    assert "NaN" not in said


@both_lattices
@pytest.mark.parametrize("port", [0, 1])
def test_a_lattice_blames_a_bad_input(device, capfd, make, port):
    inputs, op = [noise(5000), noise(5000, seed=1)], make(4)
    inputs[port][700] = np.inf
    assert np.isnan(op(*inputs)[0][-1])
    said = capfd.readouterr().err
    assert "its input held" in said
    assert "diverged" not in said
    op.reset()
    assert np.isfinite(op(noise(5000), noise(5000))[0]).all()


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


def test_rls_on_lte(device, recordings):
    x, desired = lte_scene(recordings)
    assert rls_depth(x, desired, 8, 0.999) == pytest.approx(-79.3, abs=1.5)
    np.save("x.npy", x)
    np.save("d.npy", desired)
    command("cancel", "x.npy", "d.npy", "-o", "out.npy", "--method", "rls")
    assert residual_db(np.load("out.npy"), desired) == pytest.approx(-79.3, abs=1.5)


def reference_of(kind, count):
    if kind == "white":
        return noise(count)
    if kind == "low-pass":
        return signal.sosfilt(signal.butter(12, 0.1, output="sos"), noise(count)).astype("c8")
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


def test_canceller_is_as_deep_in_narrow_intervals_as_in_wide_ones(device):
    x = np.r_[noise(8192), reference_of("fm", 16384), noise(8192, seed=2)]
    desired = noisy(signal.lfilter(noise(32), [1], x), -105)
    for part in ops.canceller(32, 8192)(x, desired).reshape(4, -1):
        assert power_db(part) - power_db(desired) == pytest.approx(-105, abs=0.5)


@pytest.mark.parametrize("reference_floor", [-35, -65, -80])
@pytest.mark.parametrize("floor", [-45, -100])
def test_canceller_s_rounding_stays_under_the_noise(device, reference_floor, floor):
    x = noisy(reference_of("fm", 32768), reference_floor)
    heard = signal.lfilter(noise(32), [1], x)
    desired = noisy(heard[::-1], floor)[::-1].copy()  # so that the two noises differ
    residual = ops.canceller(32, 8192)(x, desired)
    assert residual_db(residual, desired - heard) == pytest.approx(0, abs=0.2)


@pytest.mark.parametrize("cycles", [0, 0.1, 0.25])
@pytest.mark.parametrize("taps", [16, 200])
def test_canceller_removes_a_tone(device, cycles, taps):
    x = tone(cycles, 60_000).astype("c8")
    desired = noisy(echo(x), -90)
    assert residual_db(ops.canceller(taps, 20_000)(x, desired), desired) == pytest.approx(
        -90, abs=1
    )


@pytest.mark.parametrize("kind", ["white", "fm"])
def test_two_antennas_cancel_two_interferers(device, kind):
    interferers = reference_of(kind, 40_000), noise(40_000, seed=3)
    paths = 0.2 * noise(3, 2, 2, seed=4)
    paths[..., 0] += [[1, 0.3], [-0.4j, 1], [1, 1j]]
    first, second, heard = (
        sum(signal.lfilter(path, [1], x) for path, x in zip(antenna, interferers, strict=True))
        for antenna in paths
    )
    references, desired = [first.astype("c8"), (1e-4 * second).astype("c8")], noisy(heard, -70)
    joint = through(gpudsp.canceller(32, 20_000, references=2), *references, desired)
    assert residual_db(joint, desired) == pytest.approx(-70, abs=0.5)
    assert residual_db(ops.canceller(32, 20_000)(references[0], desired), desired) > -20


def test_canceller_gives_the_last_taps(device):
    x, y = noise(2, 3000)
    desired = np.r_[x[:2000], (echo(x) - 2 * y)[2000:]]
    op = ops.canceller(4, 1000, references=2)
    op(x, y, desired)
    assert op.taps() == pytest.approx([0, 0, 0, 0.5 + 0.5j, -2, 0, 0, 0], abs=1e-5)
    op.reset()
    assert not op.taps().any()


@pytest.mark.parametrize(("taps", "references"), [(2048, 1), (256, 8)])
def test_canceller_with_the_most_taps(gpu, taps, references):
    x = noise(references, 1 << 20)
    desired = noisy(np.roll(x.sum(0), taps - 1), -80)
    residual = ops.canceller(taps, 1 << 19, references=references)(*x, desired)
    assert residual_db(residual, desired) == pytest.approx(-80, abs=0.1)


def test_rmse_of_a_window_far_longer_than_a_buffer(device):
    error, sink = gpudsp.squared_error(1 << 25), Sink("f4")
    chains = [
        [gpudsp.vector_source([value], True), gpudsp.head(8, 1 << 25), (error, port)]
        for port, value in enumerate((3j, 2j))
    ]
    run(*chains, [error, sink])
    assert sink.data() == pytest.approx([1], abs=1e-6)
