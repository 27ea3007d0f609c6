"""The burst detector's noise floor under what receivers do, and its rates of error."""

import numpy as np
import pytest
from burst_signals import RATE, band, detected, edges
from gnuradio import gpudsp
from harness import noise, tone

STARTS = [20_000, 200_000, 330_000]
FFT_SIZE = 128


def three_tones():
    """1600 rows. Each tone is 24 rows long, and 22 dB over the noise of its bin."""
    x = noise(410_000)
    for start in STARTS:
        x[start : start + 6000] += 1.3 * tone(0.2, 6000)
    return x


def assert_three_tones(x, starts=STARTS):
    found = detected(x, fft_size=FFT_SIZE)
    assert [edges(each) for each in found] == [
        pytest.approx((start, start + 6000), abs=150) for start in starts
    ]
    assert [each["offset_hz"] for each in found] == pytest.approx([480e3] * len(starts), abs=5e3)
    return found


@pytest.mark.parametrize("db", [-30, -6, 3, 6, 10, 40])
@pytest.mark.parametrize(("first", "ramp"), [(8000, 1), (40_000, 1), (150_100, 1), (120_000, 6e4)])
def test_a_change_of_gain_is_no_burst_and_hides_none(device, db, first, ramp):
    x = three_tones()
    gain = 10 ** (db / 20 * np.clip((np.arange(len(x)) - first) / ramp, 0, 1))
    assert_three_tones(x * gain)


@pytest.mark.parametrize("db", [-7, -30])
@pytest.mark.parametrize(
    ("first", "count"), [(40_000, 1300), (30_000, 60_000), (150_000, 8500), (100_000, 95_000)]
)
def test_a_dip_in_gain_hides_nothing(device, db, first, count):
    x = three_tones()
    x[first : first + count] *= 10 ** (db / 20)
    assert_three_tones(x)


def test_a_burst_outlives_a_rise_of_the_gain(device):
    x = noise(1_000_000)
    x[300_000:800_000] += band(500_000, 240e3, 50e3, 25, 1)
    x[600_000:] *= 3
    (found,) = detected(x)
    assert edges(found) == pytest.approx((300_000, 800_000), abs=700)


def test_changes_of_gain_give_the_same_bursts_in_uneven_calls(device):
    x, detect = three_tones(), gpudsp.ops.burst_detector(RATE, fft_size=FFT_SIZE)
    x[:3000] = 0
    x[100_000:180_000] *= 0.1
    x[300_000:] *= 5
    found = [each for part in np.array_split(x, 131) for each in detect(part)] + detect.drain()
    assert found == [pytest.approx(each, rel=1e-4, abs=1) for each in assert_three_tones(x)]


@pytest.mark.parametrize(("width", "count"), [(0.9, 300_000), (1.01, 20_000)])
def test_a_wide_burst_is_not_taken_for_gain(device, width, count):
    x = noise(800_000)
    x[400_000 : 400_000 + count] += band(count, 0, width * RATE, 20, 1)
    (found,) = detected(x)
    assert edges(found) == pytest.approx((400_000, 400_000 + count), abs=700)
    assert found["snr_db"] == pytest.approx(20, abs=1)


@pytest.mark.parametrize("value", [0, -1 - 1j])
@pytest.mark.parametrize("count", [15_360, 190_464])
def test_silence_at_the_start_is_passed_over(device, value, count):
    x = three_tones()
    x[:count] = value
    found = assert_three_tones(x, [start for start in STARTS if start > count])
    width = found[0]["bandwidth_hz"]
    assert found[0]["snr_db"] == pytest.approx(10 * np.log10(1.3**2 * RATE / width), abs=2)


def test_noise_that_begins_after_a_glitch_and_zeros_becomes_the_floor(device):
    x = three_tones()
    x[30:100_000] = 0
    found = [each for each in detected(x, fft_size=FFT_SIZE) if each["bandwidth_hz"] < 100e3]
    assert [each["sample_start"] for each in found[-2:]] == pytest.approx(STARTS[1:], abs=150)


@pytest.mark.parametrize("count", [24_000, 400_000])
@pytest.mark.parametrize("cycles", [0, 0.1234])
def test_a_burst_without_any_noise(device, count, cycles):
    x = np.zeros(800_000, "c8")
    x[300_000 : 300_000 + count] = tone(cycles, count)
    (found,) = detected(x)
    assert edges(found) == pytest.approx((300_000, 300_000 + count), abs=700)


@pytest.mark.parametrize(
    ("count", "first", "end"),
    [(20_000, 4500, 19_000), (250_000, 0, 230_000), (1_000_000, 30_000, 990_000)],
)
def test_a_signal_may_last_for_most_of_a_recording(device, count, first, end):
    x = noise(count)
    x[first:end] += band(end - first, 240e3, 70e3, 20, 1)
    (found,) = detected(x)
    assert edges(found) == pytest.approx((first, end), abs=700)


@pytest.mark.parametrize("rate", [8e3, 48e3, 250e3, 2.4e6])
def test_noise_of_any_length_gives_no_burst(device, rate):
    """Each rate has 100 recordings of 1 to 330 rows, of which a third are real."""
    detect = gpudsp.ops.burst_detector(rate)
    row = 2 * detect.fft_size()
    x, found = noise(430 * row, seed=round(rate)), []
    for index, rows in enumerate(np.geomspace(1.3, 330, 100)):
        part = x[index * row :][: round(rows * row)]
        found += detect(part.real.astype("c8") if index % 3 == 0 else part) + detect.drain()
    assert found == []


@pytest.mark.parametrize("rate", [48e3, 250e3, 2.4e6])
@pytest.mark.parametrize(("bins", "rows", "snr_db"), [(1, 2, 16), (1, 20, 14), (12, 20, 8)])
def test_the_rate_of_misses(device, rate, bins, rows, snr_db):
    """The manual's figures: at these SNRs, at least 49 of 50 bursts are listed, each once."""
    size = gpudsp.ops.burst_detector(rate).fft_size()
    random, count, step = np.random.default_rng(size), 2 * size * rows, 2 * size * (rows + 20)
    x, planted = noise(51 * step), []
    for index in range(50):
        first = (index + 1) * step - count // 2 + random.integers(size)
        # Neighbours in time lie far apart in frequency, or they would be one transmission.
        centre = (index * 0.31 + random.random() / size) % 0.8 - 0.4
        wave = tone(0, count) * (10 ** (snr_db / 10) / size) ** 0.5
        if bins > 1:
            wave = band(count, 0, bins / size * RATE, snr_db, index)
        x[first : first + count] += wave * tone(centre, count)
        planted.append((first + count / 2, centre))
    found = detected(x, rate)
    listings = [
        sum(
            abs(np.mean(edges(each)) - middle) < step / 2
            and abs(each["offset_hz"] / rate - centre) < bins / size
            for each in found
        )
        for middle, centre in planted
    ]
    assert listings.count(1) >= 49
    assert len(found) <= 51
