"""The whole programs in stock_programs: their inputs, their targets, and when two results agree."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gnuradio.filter import firdes

from .harness import agrees
from .modulated import ROLLOFF, carrier, with_noise

FOLDER = Path(__file__).with_name("stock_programs")
_STRETCH = 1 << 20


def _match(streams: list[Any], settled: int = 0, held_back: int = 300) -> bool:
    """From the item `settled` on. A stock FFT filter or decoder holds back its last items."""
    ours, stock = streams
    common = min(len(ours), len(stock))
    tolerance = 0 if stock.dtype.kind == "u" else 1e-4
    is_whole = 0 <= len(ours) - len(stock) <= held_back
    return is_whole and agrees(1.0 * ours[settled:common], stock[settled:common], tolerance)


def _files(ours: Path, stock: Path, dtype: str, suffix: str = "") -> list[Any]:
    return [np.fromfile(f"{each}{suffix}", dtype) for each in (ours, stock)]


def _same_floats(ours: Path, stock: Path) -> bool:
    return _match(_files(ours, stock, "f4"))


class Program(NamedTuple):
    name: str
    least_ratio: float
    min_rate: float | None
    stock_share: int
    """Stock reads one part in so many of the file, to keep the benchmark short."""
    stretch: Callable[[], Any]
    """Its input repeats this, with a row for each sample."""
    agree: Callable[[Path, Path], bool] = _same_floats
    """Given our output file, and stock's."""
    growth: int = 1
    """Its file is so many times shorter, since it makes many samples of each byte."""

    @property
    def script(self) -> Path:
        return FOLDER / f"{self.name}.py"


def _stations(rate: float, centres: list[float], deviation: float) -> Any:
    """FM stations, each with its own tone, over a little noise."""
    seconds, random = np.arange(_STRETCH) / rate, np.random.default_rng(0)
    x = 1e-3 * random.standard_normal(2 * _STRETCH).view(complex)
    for number, centre in enumerate(centres):
        tone = 500 + 60 * number
        swing = deviation / tone * np.sin(2 * np.pi * tone * seconds)
        x += np.exp(2j * np.pi * centre * seconds + 1j * swing) / 2 / len(centres)
    return x.astype("c8")


def _station_in_integers() -> Any:
    return (32767 * _stations(25e6, [3.2e6], 50e3).view("f4")).astype("i2").reshape(-1, 2)


def _same_sizes(ours: Path, stock: Path) -> bool:
    """Only the sizes, because stock's oscillator drifts."""
    return _match([abs(each) for each in _files(ours, stock, "c8")])


def _downlink() -> Any:
    """Its code, pulses and carrier wrap around, so that no loop loses its lock at a repeat."""
    bits = np.random.default_rng(0).integers(2, size=_STRETCH // 16)
    coded = [
        sum(np.roll(bits, age) for age in range(7) if polynomial >> age & 1) % 2
        for polynomial in (79, 109)
    ]
    impulses = np.zeros(_STRETCH)
    impulses[::8] = 2 * np.stack(coded, 1).ravel() - 1
    pulse = firdes.root_raised_cosine(8, 8, 1, ROLLOFF, 89)
    baseband = np.fft.irfft(np.fft.rfft(impulses) * np.fft.rfft(pulse, _STRETCH))
    turns = round(0.1251 * _STRETCH)
    return with_noise(baseband * carrier(_STRETCH, 2 * np.pi * turns / _STRETCH), 3)


def _same_decoded_bits(ours: Path, stock: Path) -> bool:
    """After the lock, in the branch that pairs the symbols rightly. The other decodes noise."""
    return any(_match(_files(ours, stock, "u1", end), 8192, 2048) for end in ("", ".other"))


def _random_bytes() -> Any:
    return np.random.default_rng(0).integers(0, 256, _STRETCH // 16, "u1")


def _stereo_station() -> Any:
    """Two seconds at 2.4 MS/s: 1 kHz on the left, 3 kHz on the right, and random RDS bits."""
    rate, chip_rate = 2.4e6, 2375
    seconds = np.arange(2 * int(rate)) / rate
    left, right = (np.sin(2 * np.pi * tone * seconds) for tone in (1e3, 3e3))
    pilot = 2 * np.pi * 19e3 * seconds
    bits = np.random.default_rng(0).choice([-1, 1], chip_rate)
    chips = bits[(seconds * chip_rate / 2).astype(int)] * np.sin(np.pi * chip_rate * seconds)
    multiplex = 0.2 * (left + right) + 0.2 * (left - right) * np.sin(2 * pilot)
    multiplex += 0.09 * np.sin(pilot) + 0.05 * chips * np.sin(3 * pilot)
    turns = 75e3 * np.cumsum(multiplex) / rate + 250e3 * seconds
    return with_noise(np.exp(2j * np.pi * turns), 31)


def _same_audio_and_data(ours: Path, stock: Path) -> bool:
    """After the loops' first half second."""
    audio, bits = _files(ours, stock, "f4"), _files(ours, stock, "u1", ".rds")
    return _match(audio, 48_000, 2048) and _match(bits, 600, 8)


_CHANNELS = [(k - 16) * 212_500.0 for k in range(32)]
PROGRAMS = [
    Program("spectrum", 12, 4, 4, partial(_stations, 1, [0.1], 0)),
    Program("broadcast_fm", 30, 3.5, 8, partial(_stations, 20e6, [1e6], 75e3)),
    Program("downconvert", 7, 3, 4, _station_in_integers, _same_sizes),
    Program("scanner", 150, 2.5, 32, partial(_stations, 10e6, _CHANNELS, 2.5e3)),
    Program("psk_modem", 25, None, 16, _downlink, _same_decoded_bits),
    Program("ber_simulation", 30, None, 32, _random_bytes, growth=64),
    Program("stereo_rds", 20, None, 8, _stereo_station, _same_audio_and_data),
]
