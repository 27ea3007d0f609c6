"""Finds a wide-band source beside a stronger interferer with 16 antennas, and forms its beam.

    python3 antenna_array.py [PICTURE.png]

The array is simulated. Its band is a fifth of its frequency, so one set of phases cannot steer all
of it. Each antenna's stream is split into bins, and each bin gets weights of its own.
"""

import sys
from typing import Any

import numpy as np
from gnuradio import gpudsp
from gnuradio.gpudsp import ops
from matplotlib.figure import Figure

ANTENNAS, BINS, SAMPLES = 16, 64, 1 << 17
CENTER, RATE = 1e9, 200e6
SPACING = 0.45 / CENTER  # in seconds of a wave's travel
SOURCE, INTERFERER = 20, -35  # degrees off broadside
FREQUENCIES = CENTER + np.fft.fftfreq(BINS, 1 / RATE)  # in the channelizer's order

random = np.random.default_rng(0)


def delays(degrees: Any) -> Any:
    return np.multiply.outer(np.sin(np.radians(degrees)), SPACING * np.arange(ANTENNAS))


def noise(db: float, *shape: int) -> Any:
    return random.standard_normal((*shape, 2)).view(complex)[..., 0] * (10 ** (db / 10) / 2) ** 0.5


def wave(db: float, degrees: float) -> Any:
    """Noise over nine tenths of the band, as each antenna hears it."""
    offsets = np.fft.fftfreq(SAMPLES, 1 / RATE)
    spectrum = np.fft.fft(noise(db, SAMPLES)) * (abs(offsets) < 0.45 * RATE)
    return np.fft.ifft(spectrum * np.exp(-2j * np.pi * np.outer(delays(degrees), CENTER + offsets)))


def in_bins(streams: Any) -> Any:
    """Of the shape (items, antennas, bins)."""
    split = ops.channelizer(BINS)
    return np.stack([split.whole(stream) for stream in streams], axis=1)


def decibels(power: Any) -> Any:
    return 10 * np.log10(power)


source, interferer = in_bins(wave(0, SOURCE)), in_bins(wave(30, INTERFERER))
heard = source + interferer + in_bins(noise(-10, ANTENNAS, SAMPLES))
correlations = ops.correlator(ANTENNAS, BINS, len(heard))(*heard.transpose(1, 0, 2))

angles = np.linspace(-90, 90, 361)
steered = gpudsp.steering_weights(delays(angles), FREQUENCIES)
adapted = gpudsp.minimum_variance_weights(correlations, steered)
plain_scan, scan = (gpudsp.beam_powers(correlations, w).sum(axis=0) for w in (steered, adapted))
crests = 1 + np.flatnonzero((scan[1:-1] > scan[:-2]) & (scan[1:-1] > scan[2:]))
weaker, stronger = crests[np.argsort(scan[crests])[-2:]]
print(f"source at {angles[weaker]:g} degrees, interferer at {angles[stronger]:g} degrees")

# A simulation can send each wave through the beam alone.
beam = ops.twiddle(ANTENNAS, BINS, adapted[:, [weaker]])
before, left, kept, sent = (
    np.mean(abs(x[:, 0]) ** 2, axis=0) for x in (interferer, beam(interferer), beam(source), source)
)
print(f"the interferer is {decibels(before.sum() / left.sum()):.1f} dB down")
print(f"the source changes by {decibels(kept.sum() / sent.sum()):.1f} dB")

figure = Figure((10, 4), tight_layout=True)
directions, spectra = figure.subplots(1, 2)
directions.plot(angles, decibels(plain_scan), label="delay and sum")
directions.plot(angles, decibels(scan), label="minimum variance")
directions.set(xlabel="direction (degrees)", ylabel="power (dB)")
for label, powers in (
    ("interferer at an antenna", before),
    ("source in the beam", kept),
    ("interferer in the beam", left),
):
    spectra.plot(np.fft.fftshift(FREQUENCIES) / 1e6, decibels(np.fft.fftshift(powers)), label=label)
spectra.set(xlabel="frequency (MHz)", ylabel="power in a bin (dB)", ylim=(-70, 20))
for axes in directions, spectra:
    axes.grid(alpha=0.3)
directions.legend()
spectra.legend(loc=(0.25, 0.64))
path = sys.argv[1] if len(sys.argv) > 1 else "antenna_array.png"
figure.savefig(path)
print(f"wrote {path}")
