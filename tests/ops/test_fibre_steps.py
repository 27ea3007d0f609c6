"""The steps that a fibre chooses, and its warnings."""

import definitions
import numpy as np
import pytest
from gnuradio import gpudsp
from harness import assert_close, noise, power_db, through
from random_links import share_of_tolerance

pytestmark = pytest.mark.filterwarnings("error")

SOLITON_LINK = {"beta2": -20, "loss_db_km": 0}
SOLITON_PERIOD = np.pi / 2 * 25 / 20


def soliton(order):
    return order * np.sqrt(20 / 1.3 / 25) / np.cosh(np.arange(-512, 512) * 0.2 / 5)


def channel_bins(size, rate, channel):
    symbols = round(size * 32e9 / rate)
    return np.arange(symbols) - symbols // 2 + round(channel * 37.5e9 / rate * size)


def channels(size, rate, count, watts, polarisations=1):
    """QPSK at 32 GBd on a 37.5 GHz grid, with `watts` in each channel."""
    random, spectrum = np.random.default_rng(1), np.zeros((polarisations, size), complex)
    for channel in range(-(count // 2), count // 2 + 1):
        bins = channel_bins(size, rate, channel)
        spectrum[:, bins] = np.fft.fft(1j ** random.integers(4, size=(polarisations, len(bins))))
    field = np.fft.ifft(spectrum)
    field *= np.sqrt(count * watts * size / np.sum(abs(field) ** 2))
    return field if polarisations == 2 else field[0]


def error(got, exact):
    return np.linalg.norm(got - exact) / np.linalg.norm(exact)


def by_definition(field, rate, span, spans, steps, loss=0.2, beta2=-21, beta3=0):
    """Two runs of equal steps, extrapolated to a step of 0."""

    def run(count):
        x = np.atleast_2d(field)
        for _ in range(spans):
            x = definitions.fibre(x, rate, span, count, loss, beta2, beta3)
            x = x * 10 ** (loss * span / 20)
        return x.reshape(field.shape)

    return (4 * run(2 * steps) - run(steps)) / 3


def test_a_second_order_soliton_narrows_and_returns(device):
    pulse = soliton(2)
    half = gpudsp.propagate(pulse, 5e12, SOLITON_PERIOD / 2, **SOLITON_LINK)
    assert abs(half).max() ** 2 == pytest.approx(4 * pulse.max() ** 2, rel=3e-3)
    whole = gpudsp.propagate(pulse, 5e12, SOLITON_PERIOD, **SOLITON_LINK)
    assert error(whole, pulse * np.exp(0.25j * np.pi)) < 1e-3


@pytest.mark.parametrize(("order", "tolerance"), [(1, 1e-2), (1, 1e-5), (3, 1e-3)])
def test_a_soliton_meets_the_tolerance_without_waste(device, order, tolerance):
    pulse = soliton(order)
    got = gpudsp.propagate(pulse, 5e12, SOLITON_PERIOD, tolerance=tolerance, **SOLITON_LINK)
    assert tolerance / 10 < error(got, pulse * np.exp(0.25j * np.pi)) < tolerance


@pytest.mark.parametrize(
    ("count", "watts", "polarisations", "span", "spans", "steps", "fibre"),
    [
        (1, 2e-3, 1, 80, 5, 50, {}),
        (1, 2e-2, 2, 80, 4, 100, {}),
        (3, 1e-3, 2, 60, 2, 300, {}),
        (1, 1e-3, 1, 300, 1, 200, {"loss": 0}),
        (3, 1e-3, 1, 50, 3, 50, {"beta2": 0.2, "beta3": 1}),
    ],
)
def test_data_meets_the_tolerance(device, count, watts, polarisations, span, spans, steps, fibre):
    x, fibre = channels(2048, 256e9, count, watts, polarisations), {"beta2": -21, **fibre}
    exact = by_definition(x, 256e9, span, spans, steps, **fibre)
    link = {"span_km": span, "loss_db_km": fibre.pop("loss", 0.2), **fibre}
    assert 1e-4 < error(gpudsp.propagate(x, 256e9, span * spans, **link), exact) < 1e-3
    assert error(gpudsp.propagate(exact, 256e9, span * spans, backward=True, **link), x) < 1e-3


@pytest.mark.parametrize("seed", [*range(20), 37, 194, 204, 647, 664, 774, 1038, 1113, 1944, 1962])
@pytest.mark.filterwarnings("ignore:the field reaches the edge")
def test_random_links_meet_the_tolerance(seed):
    """The later ones are hard: few steps, two tones, a short burst, or much distortion."""
    assert share_of_tolerance(seed) < 1


def test_backward_without_amplifiers_counts_the_launch_power(device):
    x = channels(1024, 128e9, 1, 1e-2)
    far = by_definition(x, 128e9, 100, 1, 200) / 10
    assert error(gpudsp.propagate(far, 128e9, 100, beta2=-21, backward=True), x) < 1e-3


def test_a_soliton_that_breaks_up_is_not_taken_for_chaos():
    pulse = 100 / np.cosh(np.arange(-256, 256) * 0.05)
    link = {"gamma": 10, "beta2": -12, "beta3": 0.08, "loss_db_km": 0, "device": "cpu"}
    got = gpudsp.propagate(pulse, 400e12, 3e-4, tolerance=0.03, **link)
    assert error(got, gpudsp.propagate(pulse, 400e12, 3e-4, step_km=1e-8, **link)) < 0.03


def test_a_weak_ripple_grows_by_modulation_instability(device):
    x = np.sqrt(0.5) * (1 + 1e-5 * np.cos(2 * np.pi * np.arange(64) / 32))
    exact = by_definition(x + 0j, 1.28e12, 15, 1, 1000, loss=0)
    assert np.ptp(abs(exact)) > 0.05
    assert error(gpudsp.propagate(x, 1.28e12, 15, loss_db_km=0, beta2=-21), exact) < 1e-3


def test_the_snr_of_eleven_channels(device):
    size, rate, link = 1024, 512e9 * 4 / 3, {"span_km": 50, "beta2": -21.7}
    x, bins = channels(size, rate, 11, 10**-3.05, 2), channel_bins(size, rate, 0)

    def snr(**steps):
        far = gpudsp.propagate(x, rate, 700, **link, **steps)
        undone = np.exp(-0.5j * -21.7e-24 * 700 * (2 * np.pi * rate * bins / size) ** 2)
        sent, got = np.fft.fft(x)[:, bins], np.fft.fft(far)[:, bins] * undone
        got *= np.vdot(sent, sent) / np.vdot(sent, got)
        return power_db(sent) - power_db(got - sent)

    right = snr(step_km=0.05)
    assert snr() == pytest.approx(right, abs=0.1)
    with pytest.warns(UserWarning, match="too long for the dispersion"):
        assert snr(step_km=0.5) < right - 0.1


def test_a_long_step_is_kept_and_warns_only_going_forward(device):
    pulse, link = soliton(2), {"step_km": SOLITON_PERIOD / 40, **SOLITON_LINK}
    with pytest.warns(UserWarning, match="at 2.46 W, one step turns the phase by 0.16 rad"):
        got = gpudsp.propagate(pulse, 5e12, SOLITON_PERIOD, **link)
    assert_close(got, definitions.fibre(pulse[None] + 0j, 5e12, SOLITON_PERIOD, 40, 0, -20), 1e-10)
    assert_close(gpudsp.propagate(got, 5e12, SOLITON_PERIOD, backward=True, **link), pulse, 1e-10)


@pytest.mark.parametrize("step_km", [0, 0.005])
def test_a_spectrum_that_outgrows_its_band_warns(device, step_km):
    def run(oversampling):
        pulse = np.sqrt(5) * np.exp(-(np.arange(-64, 64, 1 / oversampling) ** 2) / 50)
        link = {"beta2": 0.1, "loss_db_km": 0, "step_km": step_km}
        return gpudsp.propagate(pulse, oversampling * 1e12, 5, **link)[::oversampling]

    with pytest.warns(UserWarning, match="edge of its band"):
        aliased = run(1)
    assert error(aliased, run(8)) > 0.01


def test_amplifier_noise_is_neither_error_nor_aliasing(device):
    x, link = channels(2048, 128e9, 1, 1e-3), {"span_km": 100, "noise_figure_db": 6}
    got = gpudsp.propagate(x, 128e9, 1000, **link)
    assert error(got, gpudsp.propagate(x, 128e9, 1000, step_km=0.25, **link)) < 1e-3
    assert error(got, gpudsp.propagate(x, 128e9, 1000, span_km=100)) > 0.1


@pytest.mark.parametrize(
    ("scale", "cause"), [(30_000, "the link turns the phase by"), (1, "still disagree")]
)
def test_an_unscaled_input_warns_and_ends(device, scale, cause):
    x = scale * noise(64, dtype="c16")
    with pytest.warns(UserWarning, match="sqrt|band") as said:
        got = gpudsp.propagate(x, 64e9, 60, loss_db_km=0)
    assert cause in str(said[0].message)
    assert power_db(got) == pytest.approx(power_db(x), abs=1e-6)


def test_single_precision_says_when_it_cannot_meet_the_tolerance(device):
    with pytest.warns(UserWarning, match="use cf64"):
        gpudsp.propagate(soliton(1), 5e12, 2, tolerance=1e-7, dtype="cf32", **SOLITON_LINK)


def test_steps_follow_a_stream_however_it_is_cut(device):
    def made():
        return gpudsp.ops.fibre(128e9, 80, beta2=-21, frame=1024, periodic=True, dtype="cf64")

    frame = channels(1024, 128e9, 1, 1e-2)
    x = np.outer([0, 0.1, 0.1, 1, np.nan, 1, *[0.1] * 260], frame)
    whole, op, steps = made()(x.ravel()).reshape(x.shape), made(), []
    for row, expected in zip(x, whole, strict=True):
        np.testing.assert_allclose(op(row), expected, atol=1e-12)
        steps.append(op.steps())
    assert steps[0] == 1
    assert steps[1] == steps[-1] < steps[3] == steps[100]
    assert error(whole[5], by_definition(frame, 128e9, 80, 1, 200) / 10**0.8) < 1e-3


def test_the_block_meets_the_tolerance(device, capfd):
    block = gpudsp.fibre(128e9, 80, beta2=-21, span_km=80, tolerance=3e-3)
    x = channels(1 << 15, 128e9, 1, 1e-2).astype("c8")
    x[3 * block.hop() :] = 0
    got = through(block, x)[block.delay() :]
    assert error(got, by_definition(x, 128e9, 80, 1, 20)[: len(got)]) < 3e-3
    assert "fibre" not in capfd.readouterr().err


def test_the_block_warns_once(device, capfd):
    block = gpudsp.fibre(64e9, 2, step_km=1)
    through(block, np.linspace(1, 3, 5 * block.hop()).astype("c8"))
    assert capfd.readouterr().err.count("one step turns the phase") == 1


@pytest.mark.parametrize("wrong", [{"tolerance": 0}, {"tolerance": np.nan}, {"step_km": -1}])
def test_refusals(wrong):
    with pytest.raises(ValueError, match=f"{next(iter(wrong))} is "):
        gpudsp.fibre(1e9, 1, **wrong)
