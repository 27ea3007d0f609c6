"""What the burst detector takes for one transmission, for two, and for none."""

import numpy as np
import pytest
from burst_signals import RATE, band, detected, edges, fsk, sensor_keying
from gnuradio import gpudsp
from harness import noise, power_db, tone
from scipy import signal


def clipped(x, level):
    return np.clip(x.view("f4"), -level, level).view("c8")


@pytest.mark.parametrize("rate", [48e3, 250e3, 2.4e6])
@pytest.mark.parametrize(("amplitude", "clip"), [(3, np.inf), (200, np.inf), (40, 12)])
def test_a_sensors_packet_is_one_burst(device, rate, amplitude, clip):
    key, first = sensor_keying(rate), round(0.03 * rate)
    x = noise(round(0.2 * rate))
    x[first : first + len(key)] += amplitude * key * tone(-0.379, len(key))
    (found,) = detected(clipped(x, clip), rate)
    row = 2 * gpudsp.ops.burst_detector(rate).fft_size()
    assert edges(found) == pytest.approx((first, first + len(key)), abs=1.25 * row)
    assert abs(found["offset_hz"] + 0.379 * rate) < found["bandwidth_hz"] / 2 < 10e3


def test_a_cut_holds_every_pulse_of_its_packet(device):
    key, x = sensor_keying(250e3), noise(60_000)
    x[10_030 : 10_030 + len(key)] += 30 * key * tone(0.2, len(key))
    _, cut = detected(x, 250e3, cut=True)
    is_on = np.r_[False, abs(cut["samples"]) > 15, False]
    ours = np.flatnonzero(np.diff(is_on)) * 250e3 / cut["sample_rate"] + cut["sample_start"]
    assert ours == pytest.approx(10_030 + np.flatnonzero(np.diff(np.r_[0, key, 0])), abs=30)


@pytest.mark.parametrize(
    ("pause", "gap", "count"), [(5e-3, 0, 1), (30e-3, 0, 2), (5e-3, 4e-3, 2), (30e-3, 40e-3, 1)]
)
def test_the_gap(device, pause, gap, count):
    """By default, it is 21 ms for a tone in bins of 4.7 kHz."""
    x = noise(500_000)
    for first in 300_000, 324_000 + round(pause * RATE):
        x[first : first + 24_000] += tone(0.1, 24_000)
    assert len(detected(x, gap=gap)) == count


def assert_each_pulse_is_listed(pulses, rate, step):
    x = 0.01 * 2**0.5 * noise(300_000 + step * (len(pulses) + 5))
    starts = 300_000 + step * np.arange(len(pulses))
    for first, pulse in zip(starts, pulses, strict=True):
        x[first : first + len(pulse)] += pulse
    found = detected(x, rate)
    assert len(found) == pytest.approx(len(pulses), abs=2)
    return starts, found


@pytest.mark.parametrize(("rate", "step"), [(2e6, 2000), (2e6, 20_000), (8e6, 1700)])
def test_short_wide_pulses_stay_apart(device, rate, step):
    chips = noise(20, 120, dtype="f4") > 0
    pulses = 0.3 * np.stack([chips, ~chips], axis=2).reshape(20, 240)
    starts, found = assert_each_pulse_is_listed(pulses * tone(0.03, 240), rate, step)
    assert [edges(each) for each in found] == [
        pytest.approx((first, first + 240), abs=130) for first in starts
    ]


@pytest.mark.parametrize("step", [2000, 20_000])
def test_real_ads_b_replies_stay_apart(device, recordings, step):
    real = gpudsp.open_recording(recordings / "modes1.bin", format="cu8").read()
    windows = np.lib.stride_tricks.sliding_window_view(abs(real), 240)
    marks, spaces = windows[:, [0, 2, 7, 9]], windows[:, [4, 5, 11, 12, 13, 14]]
    starts = np.flatnonzero((marks.min(1) > 1.5 * spaces.max(1)) & (windows[:, 0] > 0.2))
    starts = [at for at in starts if windows[at, 200:].mean() > 0.3 * marks[at].mean()]
    assert_each_pulse_is_listed([real[at : at + 240] for at in starts[:40]], 2e6, step)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("delay", [0, 6000])
def test_channels_with_a_deep_valley_between_them_are_two(device, seed, delay):
    x = noise(350_000, seed=seed)
    for index, hz in enumerate([100e3, 141_667]):
        symbols = 1j ** np.random.default_rng([seed, index]).integers(0, 4, 200)
        burst = 6 * signal.resample_poly(np.pad(symbols, 12), 80, 1)
        x[300_000 + index * delay :][: len(burst)] += burst * tone(hz / 2e6, len(burst))
    found = sorted(each["offset_hz"] for each in detected(x, 2e6))
    assert found == pytest.approx([100e3, 141_667], abs=4e3)


@pytest.mark.parametrize("amplitude", [0.6, 30])
@pytest.mark.parametrize(("deviation", "symbol"), [(40e3, 1500), (150e3, 1500), (150e3, 6000)])
def test_slow_fsk_with_a_wide_shift_is_one_burst(device, amplitude, deviation, symbol):
    x = noise(450_000)
    x[300_000:420_000] += amplitude * fsk(120_000, -200e3, deviation, symbol)
    (found,) = detected(x)
    assert edges(found) == pytest.approx((300_000, 420_000), abs=1300)


def test_a_box_holds_the_strongest_frequency(device):
    """A carrier lies beside the band that holds most of the power."""
    x = noise(400_000)
    x[300_000:360_000] += band(60_000, 0, 600e3, 20, 1) + 1.5 * tone(305e3 / RATE, 60_000)
    (found,) = detected(x)
    assert abs(found["offset_hz"] - 305e3) < found["bandwidth_hz"] / 2


@pytest.mark.parametrize("hz", [-985e3, -426e3, 755e3, 1180e3])
@pytest.mark.parametrize("deviation", [0, 10e3])
def test_clipping_adds_no_burst_and_leaves_the_floor_as_it_was(device, hz, deviation):
    x = noise(500_000)
    x[300_000:340_000] += 60 * fsk(40_000, hz, deviation, 200)
    x[400_000:424_000] += 0.5 * tone(0.05, 24_000)
    found = detected(clipped(x, 15))
    assert [each["offset_hz"] for each in found] == pytest.approx([hz, 120e3], abs=5e3)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("hz", [300, 5000, 23_500])
def test_real_samples_have_one_side(device, side, hz):
    x = 0.003 * noise(100_000, dtype="f4")
    x[60_000:74_000] += tone(hz / 48e3, 14_000).real
    found, cut = detected(x.astype("c8"), 48e3, 1e6, cut=True, lower_sideband=side < 0)
    assert found["frequency_hz"] == pytest.approx(1e6 + side * hz, abs=375)
    assert (
        found["bandwidth_hz"] / 2 <= side * found["offset_hz"] <= 24e3 - found["bandwidth_hz"] / 2
    )
    if hz == 5000:  # the others' mirror images lie within their cuts
        assert power_db(cut["samples"][10:-10]) == pytest.approx(0, abs=0.1)


def test_a_complex_signal_in_real_noise_keeps_its_side(device):
    x = noise(400_000, dtype="f4").astype("c8")
    x[300_000:330_000] += tone(-0.2, 30_000)
    assert [each["offset_hz"] for each in detected(x)] == [pytest.approx(-480e3, abs=2e3)]


def test_the_stations_in_a_slot_of_ft8(device, recordings):
    """The frequencies are those of peaks in the mean spectrum."""
    x = gpudsp.open_recording(recordings / "ft8_20m_busy_12k.sigmf-meta").read()
    found = detected(x, 12e3)
    assert len({round(each["offset_hz"], -2) for each in found}) >= 8
    assert all(each["offset_hz"] > 0 and each["bandwidth_hz"] < 200 for each in found)
    for hz in 938, 1219, 1828, 2203, 2672:
        assert any(abs(each["offset_hz"] - hz) < each["bandwidth_hz"] / 2 for each in found)
