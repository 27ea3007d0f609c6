"""Ground states and real-time evolution under i dψ/dt = (-∇²/2 + V + g |ψ|²) ψ."""

import dataclasses
import functools
import math
import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._samples import Array
from . import descent
from .evolution import Evolution, Evolver
from .solver import (
    Drive,
    FieldSolver,
    Measures,
    Progress,
    Run,
    Spacing,
    interaction_matrix,
    warn_of_edges,
)
from .starts import given_start, guessed_starts

_MOST_RECORDS = 10**7
_MOST_ENERGY_DRIFT = 0.01
_MOST_AT_ROTATING_EDGE = 1e-3


@dataclasses.dataclass(frozen=True)
class Solution:
    """Energies are per unit of norm."""

    field: Array
    energy: float
    chemical_potential: float
    """Of several components, their mean, weighted by their norms."""
    history: Array
    """Records of "step", "time", "energy" and "norm"."""
    converged: bool
    """False if the run was stopped, ran out of steps, collapsed or lost its accuracy."""
    chemical_potentials: tuple[float, ...] = ()
    """Of each component."""
    rms_sizes: Array | None = None
    """About the centre of mass, on each axis; a row for each of several components."""
    residual: float = math.nan
    """From ground_state: ‖(H - μ)ψ‖ / ‖ψ‖, of the worst component."""
    error: float = math.nan
    """From evolve: an estimate of the relative rms error that the steps leave in the field."""
    snapshots: Array | None = None
    """From evolve, if asked for: the field at each record of the history."""
    _edge_shares: tuple[float, float] = dataclasses.field(default=(0.0, 0.0), repr=False)


def _require_positive(**arguments: float | None) -> None:
    for name, value in arguments.items():
        if value is not None and not 0 < value < math.inf:
            raise ValueError(f"{name} is {value}; it must be finite and above 0")


def _checked_norms(norms: ArrayLike | None, components: int) -> list[float]:
    values = [1.0] * components if norms is None else [float(norm) for norm in np.ravel(norms)]
    if len(values) != components:
        raise ValueError(
            f"norms has {len(values)} values, and interaction is {components} by {components};"
            " each component needs a norm, and a row of interactions"
        )
    _require_positive(**{f"norms[{number}]": norm for number, norm in enumerate(values)})
    return values


def _flaw_of_state(solver: FieldSolver, measures: Measures, dt: float | None) -> str | None:
    if descent.has_collapsed(measures, solver.top_kinetic):
        return (
            "the state has collapsed to the size of a grid cell: the attraction is too strong for"
            " a ground state, or the spacing too coarse"
        )
    if solver.rotation and measures.at_box_edge > _MOST_AT_ROTATING_EDGE:
        return f"at rotation {solver.rotation:g}, the potential does not hold the state in its box"
    if dt and dt * measures.scale > descent.LONGEST_STEP:
        return f"dt, {dt:g}, is long for this state, so the energy is too high; leave it out"
    return None


def ground_state(
    potential: ArrayLike,
    spacing: Spacing,
    *,
    interaction: ArrayLike = 0.0,
    start: ArrayLike | None = None,
    tolerance: float = 1e-6,
    dt: float | None = None,
    max_steps: int = 200_000,
    progress: Progress | None = None,
    dtype: str = "cf64",
    device: str | None = None,
    rotation: float = 0.0,
    norms: ArrayLike | None = None,
) -> Solution:
    """The lowest state of -∇²/2 + V + g |ψ|² - Ω L, by preconditioned conjugate gradients.

    `potential` is V on a periodic grid of one to three axes, `spacing` its step on each axis or on
    all, `interaction` is g, and `rotation` is Ω, in the plane of the first two axes. A matrix g
    makes a component for each row; `potential` may then have a first axis with one V for each.
    `norms` has each ∫|ψ|², by default 1.

    The run ends when the residual is below `tolerance`. With `dt` it steps in imaginary time
    instead, until the energy has settled to `tolerance`. `progress(steps, energy)` is called
    often, and may return True to stop.

    Raises ArithmeticError if the field diverges, and warns if it collapses or does not converge.
    """
    _require_positive(tolerance=tolerance, dt=dt, max_steps=max_steps)
    max_steps = math.ceil(max_steps)
    values, components = np.asarray(potential), len(interaction_matrix(interaction))
    wanted = _checked_norms(norms, components)
    if dt and (rotation or components > 1):
        raise ValueError("dt steps one component without rotation; leave it out")
    has_one_each = np.ndim(interaction) > 0 and values.ndim > 1 and len(values) == components
    grid, method = values.shape[has_one_each:], "imaginary time" if dt else "descent"
    solver = FieldSolver(grid, spacing, interaction, method, dtype, device, rotation)
    solver.prepare_result()
    values = solver.set_potential(values)
    run = Run(solver, progress)
    if dt:
        if start is None:
            guessed_starts(solver, values, wanted)[0]()
        else:
            solver.set_field("start", start)
        solver.native.normalise(wanted)
        converged = descent.relax(run, dt, tolerance, max_steps)
        report = descent.begin(run, wanted)
    else:
        starts = (
            guessed_starts(solver, values, wanted)
            if start is None
            else [given_start(solver, start)]
        )
        report, converged = descent.lowest_from(run, starts, wanted, tolerance, max_steps)
    measures = solver.measure()
    flaw = _flaw_of_state(solver, measures, dt)
    if not (flaw or converged):
        flaw = f"the residual, {report.residual:.1e}, did not converge within {run.steps} steps"
    if flaw and not run.stopped:
        warnings.warn(flaw, stacklevel=2)
    warn_of_edges(measures.at_box_edge, measures.at_band_edge)
    return Solution(
        solver.field(),
        report.energy,
        float(np.average(report.chemical_potentials, weights=wanted)),
        run.history(),
        not flaw,
        tuple(report.chemical_potentials),
        measures.rms_sizes,
        report.residual,
        _edge_shares=(measures.at_box_edge, measures.at_band_edge),
    )


def _flaw_of_evolution(result: Evolution, tolerance: float, chose_steps: bool) -> str | None:
    if result.error > tolerance:
        if result.rounding_error > result.splitting_error:
            in_single = result.run.solver.is_single_precision
            remedy = "use cf64" if in_single else "that is the rounding of double precision"
        elif chose_steps:
            remedy = "the motion may be chaotic, or the potential too abrupt; give more steps"
        else:
            remedy = "use more steps, or leave them out"
        return (
            f"after {result.run.steps} steps the field's error is about {result.error:.1e}, above"
            f" the tolerance of {tolerance:g}; {remedy}"
        )
    if result.energy_drift > max(_MOST_ENERGY_DRIFT, tolerance):
        return f"the energy drifted by {result.energy_drift:.1%}; use more steps"
    return None


def evolve(
    field: ArrayLike,
    potential: ArrayLike,
    spacing: Spacing,
    duration: float,
    *,
    interaction: ArrayLike = 0.0,
    steps: int | None = None,
    records: int = 20,
    progress: Progress | None = None,
    dtype: str = "cf64",
    device: str | None = None,
    drives: Sequence[Drive] = (),
    tolerance: float | None = None,
    snapshots: bool = False,
) -> Solution:
    """`field` after `duration` of real time, which may be negative; the rest is as ground_state.

    A negative imaginary part of `potential` absorbs. Each of `drives` is a pair (f, V) that adds
    f(t) V to it. The history has `records` entries after the first, and `snapshots` keeps the
    field at each.

    The steps are chosen to keep the field's relative error within `tolerance`: by default 1e-4,
    or 1e-3 in cf32. Given `steps` are kept, and get a warning past `tolerance`, by default 1e-2.
    """
    _require_positive(steps=steps, records=records, tolerance=tolerance)
    if not math.isfinite(duration):
        raise ValueError(f"duration is {duration}; it must be finite")
    if min(records, steps or records) > _MOST_RECORDS:
        raise ValueError(f"records is {records}; it must be at most {_MOST_RECORDS}")
    shape, components = np.shape(field), len(interaction_matrix(interaction))
    has_components = np.ndim(interaction) > 0
    if has_components and (len(shape) < 2 or shape[0] != components):
        raise ValueError(
            f"field has the shape {shape}; its first axis must be interaction's {components}"
            " components"
        )
    grid = shape[has_components:]
    solver = FieldSolver(grid, spacing, interaction, "real time", dtype, device, drives=drives)
    values = np.asarray(potential)
    solver.set_potential(values.real)
    if np.iscomplexobj(values) and values.imag.any():
        solver.set_gain(values.imag)
    put_start = functools.partial(solver.set_field, "field", field, may_lack_components=True)
    evolver = Evolver(solver, put_start, duration, math.ceil(records), snapshots, progress)
    if steps is None:
        tolerance = tolerance or (1e-3 if solver.is_single_precision else 1e-4)
        result = evolver.within(tolerance)
    else:
        tolerance = tolerance or 1e-2
        result = evolver.in_steps(math.ceil(steps))
    if flaw := _flaw_of_evolution(result, tolerance, steps is None):
        warnings.warn(flaw, stacklevel=2)
    warn_of_edges(result.at_box_edge, result.at_band_edge)
    latest, history = result.latest, result.run.history()
    return Solution(
        solver.field(),
        latest.energy,
        latest.energy + latest.interaction,
        history,
        not (flaw or result.run.stopped or result.outgrew_band),
        latest.chemical_potentials,
        latest.rms_sizes,
        error=result.error,
        snapshots=None if result.snapshots is None else result.snapshots[: len(history)],
    )
