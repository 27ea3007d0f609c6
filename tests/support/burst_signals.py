"""Signals for the burst detector's tests, and a way to run it."""

import numpy as np
from gnuradio import gpudsp
from harness import noise

RATE = 2.4e6


def band(count, centre, width, snr_db, seed):
    """Flat noise, so far over noise of unit power within its width."""
    is_inside = abs(np.fft.fftfreq(count, 1 / RATE) - centre) < width / 2
    return np.fft.ifft(noise(count, seed=seed) * is_inside, norm="ortho") * 10 ** (snr_db / 20)


def fsk(count, centre, deviation, symbol):
    bits = np.repeat(np.sign(noise(count // symbol + 1, dtype="f4")), symbol)[:count]
    return np.exp(2j * np.pi * np.cumsum(centre + deviation * bits) / RATE)


def sensor_keying(rate):
    """A weather sensor's 37 pulses of 0.5 ms, with pauses of 2 or 4 ms."""
    pulse, pauses = np.ones(round(5e-4 * rate)), 2e-3 * (1 + (noise(36, dtype="f4") > 0))
    return np.concatenate([*(np.r_[pulse, np.zeros(round(s * rate))] for s in pauses), pulse])


def detected(x, *arguments, **settings):
    detect = gpudsp.ops.burst_detector(*(arguments or [RATE]), **settings)
    return detect(x) + detect.drain()


def edges(burst):
    return burst["sample_start"], burst["sample_start"] + burst["sample_count"]
