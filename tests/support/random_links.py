"""Random fields on random optical links, and the error of the steps that the fibre chooses.

Running this file prints the errors of many links: python3 random_links.py FIRST END
"""

import sys
import warnings

import numpy as np
from gnuradio import gpudsp

SIZE = 1024


def _data(random, polarisations):
    """One to five channels of QPSK or of Gaussian noise, in at most half of the band."""
    count, spectrum = random.choice([1, 1, 2, 3, 5]), np.zeros((polarisations, SIZE), complex)
    spacing = int(SIZE * random.uniform(0.15, 0.45) / count)
    symbols, is_qpsk = int(spacing * random.uniform(0.5, 1)), random.random() < 0.7
    for channel in range(count):
        shape = polarisations, symbols
        sent = 1j ** random.integers(4, size=shape)
        sent = sent if is_qpsk else sent * np.sqrt(random.exponential(size=shape))
        first = int((channel - (count - 1) / 2) * spacing) - symbols // 2
        spectrum[:, first + np.arange(symbols)] = np.fft.fft(sent)
    field = np.fft.ifft(spectrum)
    if random.random() < 0.2:  # a burst
        field *= np.exp(-((np.linspace(-1, 1, SIZE) / random.uniform(0.2, 0.7)) ** 8))
    return field, random.uniform(10e9, 64e9) * SIZE / symbols, 10 ** random.uniform(-3.7, -1.9)


def _pulses(random, polarisations):
    """A few, or a train that is keyed on and off."""
    time, width = np.arange(SIZE), random.uniform(5, 20)
    slots = np.arange(100, SIZE - 100, width * random.uniform(4, 10))
    centres = random.choice(slots, random.integers(1, len(slots) + 1), replace=False)
    chirp = 1 + 1j * random.uniform(-1, 1)
    field = np.exp(-chirp * ((time - centres[:, None]) / width) ** 2 / 2).sum(axis=0)
    rate = width / random.uniform(5e-12, 40e-12)
    return np.outer([1, 0.5j][:polarisations], field), rate, 10 ** random.uniform(-4, -2.3)


def _tones(random, polarisations):
    spectrum, count = np.zeros((polarisations, SIZE), complex), random.integers(2, 6)
    bins = random.choice(np.arange(-SIZE // 10, SIZE // 10), count, replace=False)
    spectrum[:, bins] = np.exp(2j * np.pi * random.random((polarisations, count)))
    return np.fft.ifft(spectrum), random.uniform(100e9, 600e9), 10 ** random.uniform(-3.5, -2)


def random_link(seed):
    """A field, its sample rate, a length, and the other keywords of propagate()."""
    random = np.random.default_rng(seed)
    make = random.choice([_data, _pulses, _tones], p=[0.7, 0.2, 0.1])
    field, rate, watts = make(random, random.integers(1, 3))
    field *= np.sqrt(watts * SIZE / np.sum(abs(field) ** 2))
    span = random.uniform(20, 120)
    link = {
        "beta2": random.choice([-21.7, -21.7, -5, -1, 5, 20]) * random.uniform(0.8, 1.2),
        "beta3": random.choice([0, 0.13]),
        "loss_db_km": random.choice([0, 0.16, 0.2, 0.2, 0.35]),
        "span_km": span,
        "backward": bool(random.random() < 0.15),
    }
    length = span * random.choice([1, 1, 2, 3, 4.5, 8, 12])
    return field[0] if len(field) == 1 else field, rate, length, link


def share_of_tolerance(seed):
    """The error with the default steps, beside a run whose tolerance is 30 times as tight."""
    *arguments, link = random_link(seed)
    got = gpudsp.propagate(*arguments, **link)
    exact = gpudsp.propagate(*arguments, **link, tolerance=3e-5)
    return np.linalg.norm(got - exact) / np.linalg.norm(exact) / 1e-3


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            share = share_of_tolerance(seed)
        print(seed, f"{share:.3f}", *(str(each.message)[:50] for each in said[:1]), flush=True)
