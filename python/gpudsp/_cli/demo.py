"""Make up a wide band, list and draw its bursts, and demodulate its stations."""

import argparse
import contextlib
import io
import os
import tempfile
import wave
from types import ModuleType

import numpy as np

from .. import Recording
from .._samples import Array
from . import bursts, demodulate, outputs
from .frequencies import hz_text, name_for

_RATE, _CENTER = 20e6, 440e6
_SAMPLES = 1 << 22
_TONES = {433.5e6: 440, 438.2e6: 660, 446.1e6: 880}  # of each station
_BURSTS = 14


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", default="demo.png", metavar="OUT.png", help="default: demo.png"
    )
    outputs.add_force_flag(parser)


def _band() -> Array:
    """Noise, three narrow FM stations, and bursts of many lengths, widths and strengths."""
    random = np.random.default_rng(1)

    def noise(count: int) -> Array:
        return 1e-3 * random.standard_normal(2 * count).view(complex)

    band, time = noise(_SAMPLES), np.arange(_SAMPLES) / _RATE
    for station, tone in _TONES.items():
        swing = 2500 / tone * np.sin(2 * np.pi * tone * time)
        band += 1e-3 * np.exp(1j * (2 * np.pi * (station - _CENTER) * time + swing))
    slot = _SAMPLES // (_BURSTS + 1)
    for index, offset in enumerate(random.permutation(np.linspace(-8.8e6, 8.8e6, _BURSTS))):
        count, width = int(random.uniform(0.1, 1.4) * slot), random.uniform(1e5, 7e5)
        is_inside = abs(np.fft.fftfreq(count, 1 / _RATE) - offset) < width / 2
        burst = np.fft.ifft(noise(count) * is_inside, norm="ortho")
        band[index * slot + slot // 3 :][:count] += 10 ** random.uniform(0.6, 1.6) * burst
    return band


def _run(command: ModuleType, device: str | None, *words: str) -> None:
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    command.run(parser.parse_args(words, argparse.Namespace(device=device)))


def _strongest_tone(path: str) -> float:
    with wave.open(path) as file:
        audio, rate = np.frombuffer(file.readframes(file.getnframes()), "<i2"), file.getframerate()
    return float(abs(np.fft.rfft(audio, rate)).argmax())


def run(arguments: argparse.Namespace) -> None:
    outputs.require_free(arguments.force, arguments.output)
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "a made-up band")
        like = Recording(path, "cf32", rate=_RATE, tunings=[(0, _CENTER)])
        with outputs.sample_writer(path, (_SAMPLES,), like) as writer:
            writer.write(_band())
        _run(bursts, arguments.device, path, f"--plot={arguments.output}", "--force")
        stations = "--frequencies", *map(str, _TONES)
        with contextlib.redirect_stdout(io.StringIO()):  # it would name the temporary folder
            _run(demodulate, arguments.device, path, "--mode=nfm", "-o", folder, *stations)
        for station in _TONES:
            tone = _strongest_tone(os.path.join(folder, f"{name_for(station)}.wav"))
            print(f"the station at {hz_text(station)} plays a tone of {tone:.0f} Hz")
