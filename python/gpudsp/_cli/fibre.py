"""Send a recording through optical fibre, or back-propagate it."""

import argparse
import math

import numpy as np

from .._fields.propagate import WarningFibre
from .._units import decibels
from . import flags, inputs, jobs, outputs

_CHUNK = 1 << 18
_LINK_FLAGS = {
    "loss_db_km": "default: 0.2",
    "dispersion": "D in ps/(nm km) (default: 17)",
    "beta2": "in ps^2/km, instead of D",
    "beta3": "in ps^3/km (default: 0)",
    "gamma": "in 1/(W km) (default: 1.3)",
    "wavelength_nm": "default: 1550",
    "step_km": "the longest step (default: chosen to meet the tolerance)",
    "tolerance": "the output's relative RMS error, when steps are chosen (default: 0.001)",
    "span_km": "put an amplifier after each span of this length",
    "noise_figure_db": "of the amplifiers (default: no noise)",
}
_LINK_UNITS = {
    "wavelength_nm": flags.nanometres,
    "step_km": flags.kilometres,
    "span_km": flags.kilometres,
    "noise_figure_db": flags.decibels,
}
_SHORTEST_NM = 100  # no fibre passes shorter waves


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording in sqrt(W), or - for standard input")
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help="SigMF, .npy or .cf32")
    parser.add_argument("--length-km", type=flags.kilometres, required=True, metavar="X")
    for name, text in _LINK_FLAGS.items():
        kind = _LINK_UNITS.get(name, flags.number)
        parser.add_argument("--" + name.replace("_", "-"), type=kind, metavar="X", help=text)
    parser.add_argument("--seed", type=int, default=0, help="of the noise (default: 0)")
    parser.add_argument(
        "--polarisations", type=int, choices=(1, 2), default=1, help="2 reads two input channels"
    )
    parser.add_argument(
        "--power-dbm", type=flags.dbm, metavar="X", help="first scale the input to this mean power"
    )
    parser.add_argument("--backward", action="store_true", help="undo the link instead")
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    outputs.require_free(arguments.force, *outputs.replaced_paths(arguments.output))
    link = {name: value for name in _LINK_FLAGS if (value := getattr(arguments, name)) is not None}
    channels = [arguments.input_channel + k for k in range(arguments.polarisations)]
    if not -300 <= (arguments.power_dbm or 0) <= 300:
        raise ValueError(f"--power-dbm is {arguments.power_dbm}; it must be from -300 to 300")
    if 0 < (nm := link.get("wavelength_nm", 0)) < _SHORTEST_NM:
        meant = nm * (1e3 if nm > 1e-3 else 1e9)  # from micrometres, or metres
        raise ValueError(f"--wavelength-nm is {nm:g}, which is no light; did you mean {meant:g}?")
    if not 0 <= arguments.seed < 2**64:
        raise ValueError(f"--seed is {arguments.seed}; it must be from 0 to 2^64 - 1")
    with inputs.seekable(arguments.file, arguments) as recording:
        inputs.say_what_is_read(recording, *channels)
        length = recording.samples or 0
        if not recording.rate:
            raise ValueError(f"{arguments.file} does not say its sample rate; give --rate")
        fibre = WarningFibre(
            recording.rate,
            arguments.length_km,
            seed=arguments.seed,
            polarisations=len(channels),
            backward=arguments.backward,
            dtype="cf64",
            device=arguments.device,
            **link,
        )
        chunks = (
            recording.read(first, _CHUNK, k) for first in range(0, length, _CHUNK) for k in channels
        )
        power_in = sum(float(np.sum(np.abs(chunk) ** 2, dtype=float)) for chunk in chunks) / length
        if not math.isfinite(power_in):
            raise inputs.not_finite(recording)
        if power_in == 0 and arguments.power_dbm is not None:
            raise ValueError(f"{arguments.file} is silent, so --power-dbm cannot scale it")
        gain = (
            1
            if arguments.power_dbm is None
            else math.sqrt(10 ** (arguments.power_dbm / 10 - 3) / power_in)
        )

        progress, energy_out, to_drop = jobs.Progress(), 0.0, fibre.delay()
        shape = (length,) if len(channels) == 1 else (length, 2)
        size = fibre.hop() * max(1, min(_CHUNK, length) // fibre.hop())
        with outputs.sample_writer(arguments.output, shape, recording) as writer:
            for first in range(0, length + fibre.delay(), size):
                # Zeros after the end push the last samples out.
                parts = [recording.read(first, size, k) for k in channels]
                result = np.atleast_2d(
                    fibre(*(gain * np.pad(x, (0, size - len(x))) for x in parts))
                ).T
                kept, to_drop = result[to_drop:][: length - writer.samples], max(0, to_drop - size)
                energy_out += float(np.sum(np.abs(kept) ** 2))
                writer.write(kept)
                progress.show_samples(writer.samples, length)
    seconds = progress.end()
    print(
        f"power: {decibels(power_in * gain**2) + 30:.2f} dBm in, "
        f"{decibels(energy_out / length) + 30:.2f} dBm out"
    )
    print(f"steps: {fibre.steps()}")
    print(f"wrote {outputs.sample_paths(arguments.output)[-1]}")
    print(jobs.speed_text(length, seconds, recording.rate, fibre.device()))
