"""Find the ground state of a trap, with hbar = m = 1, and draw it."""

import argparse
import functools
import itertools
import math
import os
import signal
import sys
from typing import Any

import numpy as np

from .. import Solution, _native, ground_state
from .._samples import Array, npy_format
from . import inputs, jobs, outputs, plots


def add_arguments(parser: argparse.ArgumentParser) -> None:
    trap = parser.add_mutually_exclusive_group(required=True)
    trap.add_argument(
        "--trap",
        type=float,
        nargs="+",
        metavar="OMEGA",
        help="a harmonic trap's frequency on each axis",
    )
    trap.add_argument(
        "--potential", metavar="V.npy", help="any potential, as an array; needs --spacing"
    )
    parser.add_argument(
        "--grid",
        type=inputs.count,
        nargs="+",
        metavar="N",
        help="points on each axis (default: 64)",
    )
    parser.add_argument(
        "--spacing",
        type=float,
        nargs="+",
        metavar="DX",
        help="of the points (default: suits the trap)",
    )
    parser.add_argument("--interaction", type=float, default=0, metavar="G", help="default: 0")
    parser.add_argument("--start", metavar="STATE.npy", help="begin from this state")
    parser.add_argument(
        "--tolerance", type=float, default=1e-6, help="on the energy, relative (default: 1e-6)"
    )
    parser.add_argument(
        "--dt", type=float, help="a fixed time step (default: as fine as the tolerance needs)"
    )
    parser.add_argument(
        "--max-steps", type=inputs.count, default=200_000, metavar="N", help="default: 200000"
    )
    parser.add_argument("--dtype", choices=("cf64", "cf32"), default="cf64")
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


def _spacing_for(grid: list[int], trap: list[float], interaction: float) -> list[float]:
    """A box a little wider than the cloud, unless the grid is too coarse for that."""
    # The Thomas-Fermi chemical potential in one, two or three dimensions.
    volume = (4 / 3, math.pi / 2, 8 * math.pi / 15)[len(grid) - 1] * 2 ** (len(grid) / 2)
    mu = (max(interaction, 0) * math.prod(trap) / volume) ** (2 / (len(grid) + 2))
    return [
        2
        * max(
            min(7, math.sqrt(math.pi * n / 2)) / omega**0.5,
            math.sqrt(2 * mu) / omega + 3.5 / omega**0.5,
        )
        / n
        for n, omega in zip(grid, trap, strict=True)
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
    grid = grid * len(arguments.trap) if len(grid) == 1 else grid
    trap = arguments.trap * len(grid) if len(arguments.trap) == 1 else arguments.trap
    if len(trap) != len(grid) or len(grid) > 3 or not all(0 < omega < math.inf for omega in trap):
        raise ValueError(
            f"--trap is {trap}; it must be a frequency above 0 for each of 1 to 3 axes of --grid"
        )
    spacing = spacing or _spacing_for(grid, trap, arguments.interaction)
    spacing = spacing * len(grid) if len(spacing) == 1 else spacing
    # Refuses a grid that cannot fit, before its potential is built.
    _native.FieldSolver(
        grid, spacing, arguments.interaction, True, arguments.dtype, arguments.device or ""
    )
    wells = [
        (omega * _axis(n, step)) ** 2 / 2
        for n, step, omega in zip(grid, spacing, trap, strict=True)
    ]
    return functools.reduce(np.add.outer, wells), spacing


def _draw(figure: Any, solution: Solution, spacing: list[float]) -> None:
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
        figure,
        f"energy {solution.energy:.6f}, chemical potential {solution.chemical_potential:.6f}",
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
    )
    seconds = progress.end()
    with outputs.whole_file(arguments.output) as file:
        np.save(file, solution.field)

    device = jobs.device_text(arguments.device)
    print(f"energy {solution.energy:.9f}\nchemical potential {solution.chemical_potential:.9f}")
    print("spacing " + " ".join(f"{step:.9g}" for step in spacing))
    print(
        f"{solution.history['step'][-1]} steps in {seconds:.3g} s on {device}"
        f"\nwrote {arguments.output}"
    )
    if figure and picture and not signals:
        _draw(figure, solution, spacing)
        plots.save(figure, picture)
    if solution.converged:
        return 0
    cause = "interrupted" if signals else "did not converge"
    print(f"gpudsp: {cause}; go on with --start {arguments.output} --force", file=sys.stderr)
    return 128 + signals[0] if signals else 1
