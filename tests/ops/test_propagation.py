"""Fibres with closed-form answers."""

import definitions
import numpy as np
import pytest
from gnuradio import gpudsp
from harness import assert_close, noise, power_db, through
from scipy import signal


def axis(points, step):
    return (np.arange(points) - points // 2) * step


def test_a_tiny_value_of_a_factor_is_kept(device):
    step = gpudsp.ops.split_step((2, 2), 1, [[1, 0], [0, 1e-9]], 1, 0, False, "cf32")
    assert_close(step(np.array([[[0, 0], [0, 1]]])), [0, 0, 0, 1e-9])


def test_bad_runs_say_so(device):
    with pytest.warns(UserWarning, match="one step turns the phase by 0.65 rad"):
        gpudsp.propagate(np.ones(64), 1e9, 10, step_km=0.5)


def test_a_positive_frequency_of_the_envelope_arrives_late(device):
    time = np.arange(-512, 512) / 64e9
    power = (
        abs(
            gpudsp.propagate(
                np.exp(-((time / 3e-10) ** 2) + 1e10j * np.pi * time), 64e9, 50, gamma=0
            )
        )
        ** 2
    )
    assert np.average(time, weights=power) == pytest.approx(
        21.6826e-24 * 50 * 1e10 * np.pi, rel=1e-4
    )


def test_self_phase(device):
    out = gpudsp.propagate(np.full(256, 0.1**0.5), 1e9, 10, loss_db_km=0, dispersion=0)
    assert_close(out, np.full(256, 0.1**0.5 * np.exp(1.3j)), 1e-12)


def test_loss_counts_the_last_step(device):
    x = 1e-3 * noise(1000)
    assert power_db(x) - power_db(gpudsp.propagate(x, 1e10, 80, step_km=0.3)) == pytest.approx(
        16, abs=1e-6
    )
    assert power_db(gpudsp.propagate(x, 1e10, 205, step_km=7, span_km=80)) == pytest.approx(
        power_db(x), abs=1e-6
    )


def test_dispersion_parameter_is_beta2(device):
    x = 0.01 * noise(512)
    assert_close(
        gpudsp.propagate(x, 1e11, 5, dispersion=17),
        gpudsp.propagate(x, 1e11, 5, beta2=-21.6826),
        1e-4,
    )


def test_soliton_error_is_second_order(device):
    width, beta2, gamma = 10, -20, 1.3
    pulse = np.sqrt(-beta2 / gamma) / width / np.cosh(axis(1024, 0.5) / width)
    length = 10 * np.pi / 2 * width**2 / -beta2
    errors = [
        np.linalg.norm(
            abs(
                gpudsp.propagate(
                    pulse, 2e12, length, loss_db_km=0, beta2=beta2, step_km=length / steps
                )
            )
            - pulse
        )
        for steps in (400, 800)
    ]
    assert errors[1] < 1e-3 * np.linalg.norm(pulse)
    assert errors[0] / errors[1] == pytest.approx(4, rel=0.05)


def modulated(polarisations, count, power):
    x = signal.resample_poly(
        np.sign(noise(polarisations, count // 2).view("f4")).view("c8"), 2, 1, axis=1
    )
    return (x * np.sqrt(power / 2 / polarisations)).astype("c8")


@pytest.mark.parametrize(
    ("polarisations", "beta3", "white"), [(1, 0, False), (2, 0, False), (1, 0, True), (1, 30, True)]
)
def test_frames_agree_with_one_transform(device, polarisations, beta3, white):
    block = gpudsp.fibre(128e9, 80, beta2=-21, beta3=beta3, step_km=2, polarisations=polarisations)
    count = 3 * block.hop()
    x = 0.07 * noise(1, count) if white else modulated(polarisations, count, 5e-3)
    streamed = np.atleast_2d(through(block, *x, dtypes=["c8"] * polarisations))[:, block.delay() :]
    padded = np.pad(x, ((0, 0), (0, (1 << count.bit_length()) - count)))
    whole = definitions.fibre(padded, 128e9, 80, 40, 0.2, -21, beta3)[:, : streamed.shape[1]]
    assert power_db(streamed - whole) - power_db(whole) < -50


@pytest.mark.filterwarnings("ignore:.*one step turns")
def test_back_propagation(device):
    x, link = modulated(2, 4096, 0.02), {"span_km": 60, "step_km": 3, "beta3": 0.1}
    there = gpudsp.propagate(x, 64e9, 150, **link)
    assert power_db(there - x) > power_db(x)
    assert_close(gpudsp.propagate(there, 64e9, 150, backward=True, **link), x, 1e-10)


def test_amplifier_noise(device):
    def heard(seed, **more):
        return gpudsp.ops.fibre(
            1e11,
            300,
            span_km=100,
            step_km=50,
            noise_figure_db=5,
            seed=seed,
            dispersion=0,
            polarisations=2,
            **more,
        )(*np.zeros((2, 100_000), "c8"))

    x, y = heard(1)
    photon = 6.62607015e-34 * 299792458 / 1550e-9
    assert power_db(x[300:]) == pytest.approx(
        10 * np.log10(3 * (100 * 10**0.5 - 1) / 2 * photon * 1e11), abs=0.1
    )
    for other in y, heard(2)[0], np.roll(x, 1):
        assert abs(np.vdot(x, other)) < 0.02 * abs(np.vdot(x, x))
    assert_close(heard(1, frame=2048)[0][:50_000], x[:50_000], 1e-5)
