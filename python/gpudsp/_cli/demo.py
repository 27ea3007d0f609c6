"""Uncover a weak signal under a strong interferer, and draw the spectrum before and after."""

import argparse

import numpy as np
from gnuradio import blocks, gr

from .. import canceller, head, spectrometer, vector_source
from .._samples import Array
from .._units import decibels
from . import jobs, outputs, plots

_RATE = 2.4e6
_SCENE = 1 << 19
_BINS = 1024


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", default="demo.png", metavar="OUT.png", help="default: demo.png"
    )
    outputs.add_force_flag(parser)


def _scene() -> tuple[Array, Array]:
    """What a reference antenna and a main antenna hear. It repeats without a seam."""
    random = np.random.default_rng(1)
    frequency = np.fft.fftfreq(_SCENE, 1 / _RATE)

    def noise(low: float, high: float, power_db: float) -> Array:
        inside = (low <= frequency) & (frequency <= high)
        spectrum = inside * np.exp(2j * np.pi * random.random(_SCENE))
        return np.asarray(
            np.fft.ifft(spectrum) * _SCENE * 10 ** (power_db / 20) / inside.sum() ** 0.5
        )

    interferer = noise(-900e3, 900e3, -10)
    echoes = sum(
        gain * np.roll(interferer, delay) for delay, gain in ((1, 0.9), (4, 0.4j), (9, -0.2))
    )
    return interferer, echoes + noise(280e3, 320e3, -48) + noise(-_RATE, _RATE, -65)


def run(arguments: argparse.Namespace) -> None:
    outputs.require_free(arguments.force, arguments.output)
    figure = plots.new_figure(arguments.output, 8, 4.5)
    device = arguments.device
    cancel = canceller(16, _SCENE // 2, device=device)
    samples = _SCENE * (2048 if cancel.device().startswith("cuda") else 16)

    flowgraph = gr.top_block()
    antennas = [head(gr.sizeof_gr_complex, samples, device=device) for _ in range(2)]
    for port, signal in enumerate(_scene()):
        flowgraph.connect(
            vector_source(signal, repeat=True, device=device), antennas[port], (cancel, port)
        )
    sinks = {"before": blocks.vector_sink_f(_BINS), "after": blocks.vector_sink_f(_BINS)}
    for stream, sink in zip((antennas[1], cancel), sinks.values(), strict=True):
        flowgraph.connect(stream, spectrometer(_BINS, samples // _BINS // 2, device=device), sink)
    seconds = jobs.run_flowgraph(flowgraph, lambda: int(cancel.nitems_written(0)), samples)

    axes = figure.subplots()
    spectra = {label: np.array(sink.data()[-_BINS:]) for label, sink in sinks.items()}
    for label, power in spectra.items():
        axes.plot(np.fft.fftshift(np.fft.fftfreq(_BINS, 1e3 / _RATE)), decibels(power), label=label)
    axes.set(
        xlabel="frequency (kHz)",
        ylabel="power (dBFS)",
        title="A weak signal at +300 kHz, under an interferer",
    )
    axes.grid(alpha=0.3)
    axes.legend()
    print(f"suppression: {decibels(spectra['before'].sum() / spectra['after'].sum()):.1f} dB")
    plots.save(figure, arguments.output)
    print(jobs.speed_text(samples, seconds, _RATE, cancel.device()))
