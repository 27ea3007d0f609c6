"""Draw a recording's spectrum and waterfall, and print its strongest peaks."""

import argparse
import warnings

import numpy as np
from gnuradio import gr

from .. import Recording, recording_source
from .._samples import Array
from .._units import decibels, prefix_for
from . import flags, frequencies, inputs, jobs, outputs, plots
from .waterfall_picture import Waterfall

_TABLES = ".csv", ".npy"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a recording, or - for standard input")
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="OUT.png",
        help="a picture, or a .csv or .npy table of frequency, mean and max-hold; may be repeated",
    )
    parser.add_argument(
        "--fft-size", type=flags.count, default=1024, metavar="N", help="default: 1024"
    )
    parser.add_argument(
        "--peaks", type=flags.count, default=5, metavar="N", help="how many to print (default: 5)"
    )
    parser.add_argument(
        "--max-hold", action="store_true", help="print the peaks of the max-hold, not of the mean"
    )
    parser.add_argument(
        "--waterfall",
        type=str.lower,
        choices=("max", "mean"),
        default="max",
        help="max shows short bursts, and mean weak steady signals (default: max)",
    )
    inputs.add_span_flags(parser)
    parser.add_argument(
        "--band",
        type=flags.hertz,
        nargs=2,
        metavar=("LOW", "HIGH"),
        help="keep these frequencies, which are absolute if the centre is known",
    )
    outputs.add_force_flag(parser)
    inputs.add_recording_flags(parser)


def _bins_in(band: list[float] | None, waterfall: Waterfall, recording: Recording) -> slice:
    if not band:
        return slice(0, len(waterfall.offsets))
    low, high = (frequencies.offset_of("--band", hz, recording, waterfall.center) for hz in band)
    if low >= high:
        raise ValueError("--band takes the lower frequency first, and then a higher one")
    inside = np.flatnonzero((low <= waterfall.offsets) & (waterfall.offsets <= high))
    if len(inside) < 2:
        raise ValueError("--band holds fewer than two bins; widen it, or raise --fft-size")
    return slice(inside[0], inside[-1] + 1)


def _peaks(waterfall: Waterfall, levels: Array, is_real: bool) -> Array:
    """The bins that stand above their neighbours."""
    reach = 3  # a window's main lobe and its ripple are one peak
    if is_real:
        # All bins but the edges have been doubled, so a constant reads as high beside 0 Hz.
        levels = levels + np.where(waterfall.is_edge, decibels(4.0), 0)
    padded = np.pad(levels, reach, mode="reflect") if is_real else np.pad(levels, reach, "wrap")
    highest = np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1).max(axis=1)
    return np.flatnonzero((levels == highest) & (levels > padded[reach - 1 : -reach - 1]))


def _print_peaks(
    waterfall: Waterfall, mode: str, bins: slice, recording: Recording, count: int
) -> None:
    levels, offsets = waterfall.levels(mode), waterfall.offsets
    peaks = _peaks(waterfall, levels, bool(frequencies.side_of(recording)))
    peaks = peaks[(bins.start <= peaks) & (peaks < bins.stop)]
    factor, letter = prefix_for(min(np.abs(offsets).max(), 1e3))
    unit = f"{letter}Hz" if recording.rate else "cycles/sample"
    digits = (
        max(1, -int(np.floor(np.log10((offsets[1] - offsets[0]) / factor))) + 1)
        if len(offsets) > 1
        else 1
    )
    median = np.median(levels[bins])
    print("strongest peaks:" if len(peaks) else "no peaks: the spectrum is flat, or only slopes")
    for peak in peaks[np.argsort(-levels[peaks], kind="stable")][:count]:
        where = f"{offsets[peak] / factor:+.{digits}f} {unit}"
        if waterfall.center:
            where = f"{where:>14}  at {(waterfall.center + offsets[peak]) / 1e6:.6f} MHz"
        print(
            f"  {where:>14}  {levels[peak]:7.1f} dBFS  {levels[peak] - median:5.1f} "
            "dB over the median"
        )


def _write_table(path: str, waterfall: Waterfall, bins: slice, recording: Recording) -> None:
    columns = waterfall.center + waterfall.offsets, *map(waterfall.levels, ("mean", "max"))
    table = np.column_stack(columns)[bins]
    with outputs.whole_file(path) as file:
        if path.lower().endswith(".npy"):
            np.save(file, table)
        else:
            header = f"{'frequency_hz' if recording.rate else 'cycles_a_sample'},mean_dbfs,max_dbfs"
            np.savetxt(file, table, "%.15g,%.3f,%.3f", header=header, comments="")
    print(f"wrote {path}")


def run(arguments: argparse.Namespace) -> None:
    recording, channel = inputs.opened(arguments.file, arguments), arguments.input_channel
    outputs.require_free(arguments.force, *arguments.output)
    tables = [path for path in arguments.output if path.lower().endswith(_TABLES)]
    pictures = [path for path in arguments.output if path and path not in tables]
    figures = {path: plots.new_figure(path, 9, 7) for path in pictures}
    offset, length = inputs.span_of(recording, arguments.start, arguments.duration)
    dtype = "rf32" if frequencies.side_of(recording) else "cf32"
    source = recording_source(
        recording,
        offset=offset,
        length=length,
        channel=channel,
        dtype=dtype,
        device=arguments.device,
    )
    flowgraph = gr.top_block()
    waterfall = Waterfall(flowgraph, source, arguments.fft_size, channel, offset, length)
    bins = _bins_in(arguments.band, waterfall, recording)
    if recording.rate and frequencies.retunings(recording, offset, length):
        warnings.warn(
            "the recording is retuned; frequencies are given for its first tuning", stacklevel=1
        )

    seconds = jobs.run_on_recording(flowgraph, source)
    used = waterfall.finish()
    if (left := source.position() - used) > used // 100:
        warnings.warn(f"the last {left} samples fill no transform, and are left out", stacklevel=1)

    mode = "max" if arguments.max_hold else "mean"
    _print_peaks(waterfall, mode, bins, recording, arguments.peaks)
    for path in tables:
        _write_table(path, waterfall, bins, recording)
    for path, figure in figures.items():
        waterfall.draw(figure, bins, arguments.waterfall)
        plots.save(figure, path)
    print(jobs.speed_text(source.position(), seconds, recording.rate, source.device()))
