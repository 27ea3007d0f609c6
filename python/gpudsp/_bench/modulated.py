"""Signals for tracking loops to lock to."""

from typing import Any

import numpy as np
from gnuradio.filter import firdes

ROLLOFF = 0.35


def with_noise(x: Any, snr_db: float, seed: int = 0) -> Any:
    """The ratio is that of a signal of power 1, over the whole band."""
    noise = np.random.default_rng([seed, 1]).standard_normal(2 * len(x)).view(complex)
    return (x + noise * 10 ** (-snr_db / 20) / 2**0.5).astype("c8")


def carrier(count: int, frequency: float = 1e-3, ramp: float = 0, phase: float = 0.3) -> Any:
    """In radians a sample. `ramp` is the frequency's change from the first sample to the last."""
    time = np.arange(count)
    return np.exp(1j * (phase + frequency * time + ramp * time**2 / (2 * count)))


def psk(count: int, order: int = 4, seed: int = 0) -> Any:
    """Where a Costas loop of that order holds it."""
    symbols = np.random.default_rng(seed).integers(order, size=count)
    return np.exp(2j * np.pi * (symbols + (0 if order == 2 else 0.5)) / order)


def shaped(symbols: Any, period: float, is_matched: bool = True) -> Any:
    """Pulses `period` samples apart: a root raised cosine, or after its matched filter too."""
    steps, span = 256, 6
    pulse = np.array(firdes.root_raised_cosine(1, steps, 1, ROLLOFF, 2 * span * steps + 1))
    pulse /= np.sqrt(np.sum(pulse**2) / steps)
    if is_matched:
        pulse = np.convolve(pulse, pulse, "same") / steps
    time = np.arange(int((len(symbols) - 2 * span) * period)) / period + span
    whole, step = np.divmod(np.rint(time * steps).astype(int), steps)
    whole = np.minimum(whole, len(symbols) - span - 1)
    return sum(
        symbols[whole - age] * pulse[(span + age) * steps + step] for age in range(-span, span)
    )
