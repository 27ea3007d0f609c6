"""Find the ground state of a trap, with hbar = m = 1, and draw it."""

import argparse
import functools
import itertools
import math
import os
import signal
import sys
from typing import Any, NamedTuple

import numpy as np

from .. import Solution, ground_state
from .._fields.solver import FieldSolver
from .._samples import Array, npy_format
from . import flags, jobs, outputs, plots


def add_arguments(parser: argparse.ArgumentParser) -> None:
    trap = parser.add_mutually_exclusive_group(required=True)
    trap.add_argument(
        "--trap",
        type=flags.number,
        nargs="+",
        action="extend",
        metavar="OMEGA",
        help="a harmonic trap's frequency on each axis",
    )
    trap.add_argument(
        "--potential", metavar="V.npy", help="any potential, as an array; needs --spacing"
    )
    parser.add_argument(
        "--grid",
        type=flags.count,
        nargs="+",
        action="extend",
        metavar="N",
        help="points on each axis (default: 64, or what a rotating cloud needs)",
    )
    parser.add_argument(
        "--spacing",
        type=flags.number,
        nargs="+",
        action="extend",
        metavar="DX",
        help="of the points (default: suits the trap)",
    )
    parser.add_argument(
        "--interaction", type=flags.number, default=0, metavar="G", help="default: 0"
    )
    parser.add_argument(
        "--rotation",
        type=flags.number,
        default=0,
        metavar="OMEGA",
        help="in the plane of the first two axes (default: 0)",
    )
    parser.add_argument("--start", metavar="STATE.npy", help="begin from this state")
    parser.add_argument(
        "--tolerance", type=flags.number, default=1e-6, help="on the residual (default: 1e-6)"
    )
    parser.add_argument(
        "--dt", type=flags.number, help="step in imaginary time (default: conjugate gradients)"
    )
    parser.add_argument(
        "--max-steps", type=flags.count, default=200_000, metavar="N", help="default: 200000"
    )
    parser.add_argument("--dtype", type=str.lower, choices=("cf64", "cf32"), default="cf64")
    parser.add_argument(
        "-o",
        "--output",
        default="ground-state.npy",
        metavar="STATE.npy",
        help="default: ground-state.npy",
    )
    parser.add_argument("--plot", metavar="OUT.png", help="default: the output's name, with .png")
    parser.add_argument("--no-plot", action="store_true")
    outputs.add_force_flag(parser)


def _loaded(path: str) -> Array:
    try:
        return np.asarray(npy_format.open_memmap(path, "r"))
    except (ValueError, EOFError) as error:
        raise ValueError(f"{path} is no whole NumPy file: {error}") from None


def _reaches(trap: list[float], interaction: float, rotation: float) -> list[float]:
    """A little more than the cloud's radius on each axis."""
    felt = [(omega**2 - rotation**2 * (axis < 2)) ** 0.5 for axis, omega in enumerate(trap)]
    # The Thomas-Fermi chemical potential in one, two or three dimensions.
    volume = (4 / 3, math.pi / 2, 8 * math.pi / 15)[len(trap) - 1] * 2 ** (len(trap) / 2)
    mu = (max(interaction, 0) * math.prod(felt) / volume) ** (2 / (len(trap) + 2))
    return [
        math.sqrt(2 * mu) / weakened + 3.5 / omega**0.5
        for weakened, omega in zip(felt, trap, strict=True)
    ]


def _spacing_for(grid: list[int], trap: list[float], reaches: list[float]) -> list[float]:
    """A box a little wider than the cloud, unless the grid is too coarse for that."""
    return [
        2 * max(min(7, math.sqrt(math.pi * n / 2)) / omega**0.5, reach) / n
        for n, omega, reach in zip(grid, trap, reaches, strict=True)
    ]


def _grid_for_vortices(trap: list[float], reaches: list[float]) -> list[int]:
    """A rotating cloud spreads in momentum as it does in space, and its cores a little further."""
    return [
        max(64, 1 << math.ceil(math.log2(3 * omega * reach**2 / math.pi))) if axis < 2 else 64
        for axis, (omega, reach) in enumerate(zip(trap, reaches, strict=True))
    ]


def _axis(points: int, step: float) -> Array:
    return (np.arange(points) - points // 2) * step


def _problem(arguments: argparse.Namespace) -> tuple[Array, list[float]]:
    spacing = arguments.spacing
    if arguments.potential:
        potential = _loaded(arguments.potential)
        if not spacing or (arguments.grid and tuple(arguments.grid) != potential.shape):
            raise ValueError(
                f"--potential needs --spacing, and sets the grid itself, to {potential.shape}"
            )
        return potential, spacing * potential.ndim if len(spacing) == 1 else spacing
    grid = arguments.grid or [64]
    rotation = arguments.rotation
    grid = grid * max(len(arguments.trap), 2 if rotation else 1) if len(grid) == 1 else grid
    trap = arguments.trap * len(grid) if len(arguments.trap) == 1 else arguments.trap
    if len(trap) != len(grid) or len(grid) > 3 or not all(0 < omega < math.inf for omega in trap):
        raise ValueError(
            f"--trap is {trap}; it must be a frequency above 0 for each of 1 to 3 axes of --grid"
        )
    if not abs(rotation) < min(trap[:2]):
        raise ValueError(
            f"--rotation is {rotation:g}; it must be slower than the trap, {min(trap[:2]):g},"
            " or the cloud flies apart"
        )
    if not math.isfinite(arguments.interaction):
        raise ValueError(f"--interaction is {arguments.interaction}; it must be finite")
    reaches = _reaches(trap, arguments.interaction, rotation)
    if rotation and not arguments.grid:
        grid = _grid_for_vortices(trap, reaches)
    spacing = spacing or _spacing_for(grid, trap, reaches)
    spacing = spacing * len(grid) if len(spacing) == 1 else spacing
    # Refuses a grid that cannot fit, before its potential is built.
    method = "imaginary time" if arguments.dt else "descent"
    FieldSolver(grid, spacing, 0, method, arguments.dtype, arguments.device, rotation)
    wells = [
        (omega * _axis(n, step)) ** 2 / 2
        for n, step, omega in zip(grid, spacing, trap, strict=True)
    ]
    return functools.reduce(np.add.outer, wells), spacing


class _Figures(NamedTuple):
    energy: str
    chemical_potential: str
    rms_sizes: str


def _rounded(value: float, error: float) -> str:
    """Without the digits that `error` could change."""
    decimals = math.floor(-math.log10(2 * max(error, 1e-12 * abs(value), 1e-300)))
    return f"{round(value, decimals) + 0:.{max(decimals, 0)}f}"


def _figures(solution: Solution, spacing: list[float], is_trap: bool) -> _Figures:
    """A given potential may be periodic, so only a trap's box counts as an error."""
    sizes, (at_box, at_band) = np.asarray(solution.rms_sizes), solution._edge_shares
    from_grid = 10 * (at_band + at_box * is_trap)
    rounding = 4 * float(np.finfo(solution.field.dtype).eps)
    top_kinetic = (math.pi / min(spacing)) ** 2 / 2
    of_interaction = abs(solution.chemical_potential - solution.energy)
    # The residual over the gap to the next state, which is 1 / (2 size²) in a harmonic trap.
    of_field = min(1, 2 * sizes.max() ** 2 * solution.residual)
    of_energy = (
        solution.residual * of_field
        + from_grid * top_kinetic
        + rounding * (abs(solution.energy) + of_interaction + 1 / max(*sizes, *spacing) ** 2)
    )
    of_sizes = 2 * of_field + 10 * from_grid + rounding
    return _Figures(
        _rounded(solution.energy, of_energy),
        _rounded(solution.chemical_potential, 2 * (of_energy + of_interaction * of_field)),
        " ".join(_rounded(size, of_sizes * (size or 1)) for size in sizes.tolist()),
    )


def _draw(figure: Any, solution: Solution, spacing: list[float], figures: _Figures) -> None:
    density = np.abs(solution.field) ** 2
    axes = [_axis(n, step) for n, step in zip(density.shape, spacing, strict=True)]
    planes = list(itertools.combinations(range(density.ndim), 2))
    *panels, convergence = figure.subplots(1, max(1, len(planes)) + 1)
    peak = np.unravel_index(density.argmax(), density.shape)
    if not planes:
        panels[0].plot(axes[0], density)
        panels[0].set(xlabel="x", ylabel="density")
    for panel, (a, b) in zip(panels, planes, strict=False):
        through: Any = tuple(
            slice(None) if axis in (a, b) else peak[axis] for axis in range(density.ndim)
        )
        extent = axes[a][0], axes[a][-1], axes[b][0], axes[b][-1]
        panel.imshow(density[through].T, origin="lower", extent=extent, cmap="magma")
        panel.set(xlabel="xyz"[a], ylabel="xyz"[b], title="density")
    excess = np.abs(solution.history["energy"] - solution.energy)
    convergence.semilogy(solution.history["step"][:-1], np.maximum(excess[:-1], 1e-16), ".-")
    convergence.set(xlabel="step", ylabel="|energy - last energy|", title="convergence")
    plots.set_title(
        figure, f"energy {figures.energy}, chemical potential {figures.chemical_potential}"
    )


def run(arguments: argparse.Namespace) -> int:
    picture = (
        None
        if arguments.no_plot
        else arguments.plot or os.path.splitext(arguments.output)[0] + ".png"
    )
    outputs.require_free(arguments.force, arguments.output, picture)
    potential, spacing = _problem(arguments)
    figure = plots.new_figure(picture, 15 if potential.ndim == 3 else 9, 4) if picture else None
    start = _loaded(arguments.start) if arguments.start else None

    progress = jobs.Progress()
    signals: list[int] = []

    def report(steps: int, energy: float) -> bool:
        progress.show(f"step {steps}: energy {energy:.9f}")
        return bool(signals)

    for each in signal.SIGINT, signal.SIGTERM:
        signal.signal(each, lambda number, _frame: signals.append(number))
    solution = ground_state(
        potential,
        spacing,
        interaction=arguments.interaction,
        start=start,
        tolerance=arguments.tolerance,
        dt=arguments.dt,
        max_steps=arguments.max_steps,
        progress=report,
        dtype=arguments.dtype,
        device=arguments.device,
        rotation=arguments.rotation,
    )
    seconds = progress.end()
    with outputs.whole_file(arguments.output) as file:
        np.save(file, solution.field)

    device = jobs.device_text(arguments.device)
    figures = _figures(solution, spacing, not arguments.potential)
    print(f"energy {figures.energy}\nchemical potential {figures.chemical_potential}")
    print(f"rms sizes {figures.rms_sizes}\nresidual {solution.residual:.1e}")
    print("spacing " + " ".join(f"{step:.9g}" for step in spacing))
    print(
        f"{solution.history['step'][-1]} steps in {seconds:.3g} s on {device}"
        f"\nwrote {arguments.output}"
    )
    if figure and picture and not signals:
        _draw(figure, solution, spacing, figures)
        plots.save(figure, picture)
    if solution.converged:
        return 0
    cause = "interrupted" if signals else "did not converge"
    if signals or solution.history["step"][-1] >= arguments.max_steps:
        cause += f"; go on with --start {arguments.output} --force"
    print(f"gpudsp: {cause}", file=sys.stderr)
    return 128 + signals[0] if signals else 1
