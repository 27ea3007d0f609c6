"""Ground states and real time, against closed forms and published figures."""

import functools
import importlib.util
import re

import numpy as np
import pytest
from gnuradio import gpudsp
from harness import assert_close, command
from scipy import integrate, linalg


def axis(points, step):
    return (np.arange(points) - points // 2) * step


def trap(shape, spacing, frequencies):
    wells = [
        (w * axis(n, step)) ** 2 / 2 for n, step, w in zip(shape, spacing, frequencies, strict=True)
    ]
    return functools.reduce(np.add.outer, wells)


def test_harmonic_trap(device):
    shape, spacing = (64, 48, 40), (0.2, 0.2, 0.2)
    found = gpudsp.ground_state(trap(shape, spacing, (1, 2, 3)), spacing)
    assert found.converged
    assert (found.energy, found.chemical_potential) == pytest.approx((3, 3), abs=1e-5)
    density = abs(found.field) ** 2 * 0.2**3
    variances = [
        (np.moveaxis(density, k, -1) * axis(n, 0.2) ** 2).sum() for k, n in enumerate(shape)
    ]
    assert variances == pytest.approx([1 / 2, 1 / 4, 1 / 6], abs=5e-4)
    assert found.history["norm"] == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize(("dtype", "offset"), [("cf64", -1e6), ("cf32", 0)])
def test_precision_and_a_constant_in_the_potential(device, dtype, offset):
    found = gpudsp.ground_state(trap((64, 64), (0.2, 0.2), (1, 2)) + offset, 0.2, dtype=dtype)
    assert found.converged
    assert found.energy - offset == pytest.approx(1.5, abs=2e-5)


def test_thomas_fermi(device):
    found = gpudsp.ground_state(trap((128, 128), (0.22, 0.22), (1, 1)), 0.22, interaction=10_000)
    assert found.converged
    assert found.chemical_potential == pytest.approx(np.sqrt(10_000 / np.pi), rel=1e-3)


@pytest.mark.parametrize("interaction", [500, 1000, 10_000])
def test_strong_repulsion_on_a_coarse_grid_has_no_nodes(device, interaction):
    mu = (3 * interaction / 2**2.5) ** (2 / 3)
    spacing = ((2 * mu) ** 0.5 + 3.5) / 32
    found = gpudsp.ground_state(trap((64,), (spacing,), (1,)), spacing, interaction=interaction)
    assert found.converged
    assert found.energy == pytest.approx(0.6 * mu, rel=2e-3)


@pytest.mark.parametrize("wall", [100, 10_000])
def test_square_well(device, wall):
    potential = np.where(abs(axis(256, 0.08)) < 3, 0, wall)
    kinetic = linalg.circulant(np.fft.ifft((2 * np.pi * np.fft.fftfreq(256, 0.08)) ** 2 / 2).real)
    found = gpudsp.ground_state(potential, 0.08)
    assert found.converged
    assert found.energy == pytest.approx(linalg.eigvalsh(kinetic + np.diag(potential))[0], rel=1e-6)


def test_coherent_state_swings_with_the_trap(device):
    x = axis(256, 0.1)
    start, potential = np.exp(-((x - 3) ** 2)), 2 * x**2
    assert_close(
        abs(gpudsp.evolve(start, potential, 0.1, np.pi / 2).field), np.exp(-((x + 3) ** 2)), 1e-4
    )
    assert_close(gpudsp.evolve(start, potential, 0.1, np.pi).field, -start, 1e-3)


@pytest.mark.parametrize("shape", [(32, 32, 16), (36, 30)])
@pytest.mark.filterwarnings("ignore:.*edge of its box")
def test_real_time_keeps_the_norm(device, shape):
    potential = trap(shape, [0.5] * len(shape), [1] * len(shape))
    result = gpudsp.evolve(np.exp(-potential), potential, 0.5, 2, interaction=1, steps=1000)
    assert result.history["step"][-1] == 1000
    assert result.history["norm"] == pytest.approx(result.history["norm"][0], rel=1e-10)


def test_refusals(device):
    flat = np.zeros((8, 8))
    with pytest.raises(ValueError, match=r"potential is inf at \(0, 1\)"):
        gpudsp.ground_state(np.where(np.eye(8, k=1), np.inf, 0), 1)
    with pytest.raises(ValueError, match="start has the norm 0"):
        gpudsp.ground_state(flat, 1, start=flat)
    with pytest.raises(RuntimeError, match=r"\d{12} bytes needed, \d+ bytes free"):
        gpudsp.ground_state(np.broadcast_to(0.0, (4096, 4096, 4096)), 1)


def test_bad_runs_say_so(device):
    potential = trap((64,), (0.2,), (1,))
    with pytest.warns(UserWarning, match="did not converge"):
        assert not gpudsp.ground_state(potential, 0.2, max_steps=3).converged
    with pytest.raises(ArithmeticError, match="diverged"):
        gpudsp.ground_state(potential, 0.2, interaction=-1e5, dt=1)
    with pytest.warns(UserWarning, match="dt, 5, is long"):
        assert not gpudsp.ground_state(potential, 0.2, dt=5).converged
    with pytest.warns(UserWarning, match="edge of its box"):
        gpudsp.ground_state(potential / 1000, 0.2)
    with pytest.warns(UserWarning, match="edge of its band"):
        gpudsp.ground_state(potential * 1000, 0.2)


def momentum(field, spacing, along):
    k = 2 * np.pi * np.fft.fftfreq(field.shape[along], spacing)
    return np.moveaxis(np.fft.ifft(k * np.fft.fft(np.moveaxis(field, along, -1))), -1, along)


def kinetic(field, spacing, axes):
    return sum(momentum(momentum(field, spacing, k), spacing, k) for k in axes) / 2


def vortices(field):
    """The windings of the phase, where the cloud is."""
    corners = [field[:-1, :-1], field[1:, :-1], field[1:, 1:], field[:-1, 1:]]
    turns = sum(np.angle(corners[(k + 1) % 4] / corners[k]) for k in range(4)) / (2 * np.pi)
    return round(turns[sum(map(abs, corners)) > 0.1 * abs(field).max()].sum())


ROUND_TRAP = trap((64, 64), (0.25, 0.25), (1, 1))


def test_published_ground_states(device):
    line = gpudsp.ground_state(axis(128, 10 / 128) ** 2, 10 / 128, interaction=2)
    assert line.energy == pytest.approx(1.144036852755, abs=1e-10)
    assert line.chemical_potential == pytest.approx(1.5491205, abs=1e-6)
    plane = gpudsp.ground_state(ROUND_TRAP, 0.25, interaction=100)
    assert (plane.energy, plane.chemical_potential) == pytest.approx((3.94595, 5.75975), abs=2e-5)
    assert plane.history["step"][-1] < 50


def test_the_residual_and_sizes_are_the_field_s_own(device):
    potential = np.roll(trap((32, 24, 16), (0.4, 0.4, 0.4), (1, 1.5, 2.5)), 2, axis=0)
    found = gpudsp.ground_state(potential, 0.4, interaction=5, norms=2, tolerance=1e-9)
    psi, density = found.field, abs(found.field) ** 2 * 0.4**3 / 2
    rest = kinetic(psi, 0.4, range(3)) + (potential + 5 * abs(psi) ** 2) * psi
    residual = np.linalg.norm(rest - found.chemical_potential * psi) / np.linalg.norm(psi)
    assert found.converged
    assert density.sum() == pytest.approx(1, abs=1e-11)
    assert residual == pytest.approx(found.residual, rel=1e-3, abs=0)
    assert residual <= 1e-9
    x, along_x = axis(32, 0.4), density.sum(axis=(1, 2))
    assert found.rms_sizes[0] == pytest.approx(np.sqrt(along_x @ x**2 - (along_x @ x) ** 2))


@pytest.mark.parametrize("length", [1e-6, 1e4])
def test_units_of_length_do_not_matter(device, length):
    found = gpudsp.ground_state(ROUND_TRAP / length**2, 0.25 * length, interaction=100)
    assert found.converged
    assert found.chemical_potential * length**2 == pytest.approx(5.75975, abs=2e-5)


@pytest.mark.parametrize(("rotation", "dtype"), [(0.8, "cf64"), (-0.8, "cf32")])
def test_seven_vortices(device, rotation, dtype):
    found = gpudsp.ground_state(ROUND_TRAP, 0.25, interaction=100, rotation=rotation, dtype=dtype)
    assert found.converged
    assert found.energy == pytest.approx(3.1904, abs=1e-4)
    assert vortices(found.field) == 7 * np.sign(rotation)


def test_rotation_of_an_uneven_trap_in_three_dimensions(device):
    potential = trap((24, 20, 12), (0.5, 0.45, 0.5), (1, 1.4, 2))
    found = gpudsp.ground_state(potential, (0.5, 0.45, 0.5), rotation=0.6)
    mean, split = (1 + 1.96) / 2 + 0.36, np.sqrt(0.96**2 / 4 + 2 * 0.36 * 2.96)
    modes = np.sqrt([mean + split, mean - split])
    assert found.energy == pytest.approx(1 + modes.sum() / 2, abs=2e-4)


@pytest.mark.parametrize("start", [None, np.ones(256)])
@pytest.mark.filterwarnings("ignore:.*edge of its box")
def test_attraction_makes_a_soliton_of_the_uniform_state(device, start):
    found = gpudsp.ground_state(np.zeros(256), 1 / 16, interaction=-4, start=start)
    assert found.converged
    assert found.energy == pytest.approx(-2 / 3, abs=1e-8)


def test_an_odd_start_does_not_stay_odd(device):
    x = axis(64, 0.25)
    found = gpudsp.ground_state(x**2 / 2, 0.25, start=x * np.exp(-(x**2) / 2))
    assert found.energy == pytest.approx(0.5, abs=1e-10)


@pytest.mark.filterwarnings("ignore:.*edge of its")
def test_collapse(device):
    with pytest.warns(UserWarning, match="collapse"):
        assert not gpudsp.ground_state(ROUND_TRAP, 0.25, interaction=-7).converged
    assert gpudsp.ground_state(ROUND_TRAP, 0.25, interaction=-5).converged
    # In three dimensions, a barrier holds the cloud up to g = -7.2.
    held = gpudsp.ground_state(trap((32,) * 3, (0.28,) * 3, (1,) * 3), 0.28, interaction=-6)
    assert held.converged
    assert 1.2 < held.energy < 1.3
    with pytest.warns(UserWarning, match="does not hold the state"):
        assert not gpudsp.ground_state(ROUND_TRAP[::4, ::4], 1, rotation=1.5).converged


def test_components_keep_their_norms_and_solve_their_equations(device):
    x, norms = axis(128, 0.15), np.array([1, 0.25, 1e-4])
    potentials = np.array([x**2 / 2, (x - 1) ** 2 + 50, 2 * x**2])
    matrix = np.array([[10, 4, -1], [4, 8, 2], [-1, 2, 0]])
    found = gpudsp.ground_state(potentials, 0.15, interaction=matrix, norms=norms)
    psi, density = found.field, abs(found.field) ** 2
    assert found.converged
    assert density.sum(axis=1) * 0.15 == pytest.approx(norms, rel=1e-10)
    mu = np.array(found.chemical_potentials)[:, None]
    rest = kinetic(psi, 0.15, [1]) + (potentials + matrix @ density - mu) * psi
    assert (np.linalg.norm(rest, axis=1) / np.linalg.norm(psi, axis=1)).max() <= 1e-6
    assert found.rms_sizes.shape == (3, 1)


def test_components_that_repel_each_other_part(device):
    x = axis(128, 0.15)
    found = gpudsp.ground_state(x**2 / 2, 0.15, interaction=[[20, 60], [60, 20]])
    left, right = sorted(abs(found.field) ** 2 @ x * 0.15)
    assert found.converged
    assert right == pytest.approx(-left, abs=1e-4)
    assert right > 1.5


def test_imaginary_time(device):
    found = gpudsp.ground_state(ROUND_TRAP, 0.25, interaction=100, dt=0.005)
    assert found.converged
    assert found.energy == pytest.approx(3.94595, abs=5e-4)
    assert found.history["time"][-1] == pytest.approx(0.005 * found.history["step"][-1])
    assert 1e-6 < found.residual < 0.1


def test_progress_can_stop_a_run(device):
    x = axis(64, 0.25)
    found = gpudsp.ground_state(x**2, 0.25, progress=lambda steps, _: steps >= 2)
    assert (found.converged, found.history["step"][-1]) == (False, 2)
    later = gpudsp.evolve(found.field, x**2, 0.25, 50, snapshots=True, progress=lambda n, _: n > 0)
    assert not later.converged
    assert later.history["time"][-1] < 50
    assert np.array_equal(later.snapshots[-1], later.field)


@pytest.mark.filterwarnings("ignore:.*edge of its box")
def test_dark_solitons_keep_their_energy(device):
    x = axis(256, 1 / 8)
    pair = np.tanh(x - 8) * np.tanh(x + 8)
    result = gpudsp.evolve(pair, 0, 1 / 8, 25, interaction=1)
    assert result.converged
    # With fewer steps, the shortest waves grow.
    assert result.history["step"][-1] > 25 * (8 * np.pi) ** 2 / 2 / np.pi
    assert result.history["energy"] == pytest.approx(result.history["energy"][0], rel=1e-6)
    with pytest.warns(UserWarning, match="use more steps"):
        assert not gpudsp.evolve(pair, 0, 1 / 8, 25, interaction=1, steps=250).converged


@pytest.mark.parametrize(("tolerance", "dtype"), [(None, "cf64"), (1e-6, "cf64"), (None, "cf32")])
def test_default_steps_meet_the_tolerance(device, tolerance, dtype):
    x, t = axis(256, 0.15), 1.0
    # The second-order soliton.
    exact = (4 * np.exp(0.5j * t) * (np.cosh(3 * x) + 3 * np.exp(4j * t) * np.cosh(x))) / (
        np.cosh(4 * x) + 4 * np.cosh(2 * x) + 3 * np.cos(4 * t)
    )
    fine = axis(512, 0.075)
    result = gpudsp.evolve(
        2 / np.cosh(fine), 0, 0.075, t, interaction=-1, tolerance=tolerance, dtype=dtype
    )
    error = np.linalg.norm(result.field[::2] - exact) / np.linalg.norm(exact)
    assert result.converged
    assert error < (tolerance or (1e-4 if dtype == "cf64" else 1e-3))
    assert error / 3 < result.error < 5 * error


@pytest.mark.parametrize(("pace", "force", "duration"), [(0.5, 0.5, 3), (30, 400, 0.5)])
def test_a_driven_trap_moves_its_cloud_like_a_particle(device, pace, force, duration):
    x = axis(256, 0.08)
    drives = [(lambda t: force * np.cos(pace * t), -x), (np.sin, 1)]
    start = np.exp(-(x**2) / 2)
    result = gpudsp.evolve(start, x**2 / 2, 0.08, duration, drives=drives, snapshots=True)
    t = result.history["time"]
    assert result.converged
    assert t == pytest.approx(np.linspace(0, duration, 21))
    centres = abs(result.snapshots) ** 2 @ x * 0.08 / np.sqrt(np.pi)
    assert centres == pytest.approx(
        force * (np.cos(pace * t) - np.cos(t)) / (1 - pace**2), abs=1e-4
    )


@pytest.mark.parametrize(("moment", "duration"), [(1, 3), (1.13, 3), (-1.234, -3)])
def test_a_drive_that_jumps(device, moment, duration):
    x = axis(64, 0.25)
    drives = [(lambda t: abs(t) > abs(moment), -x)]
    result = gpudsp.evolve(np.exp(-(x**2) / 2), x**2 / 2, 0.25, duration, drives=drives)
    exact, motion = np.exp(-(x**2) / 2), kinetic(np.eye(64), 0.25, [0])
    for potential, time in (x**2 / 2, moment), (x**2 / 2 - x, duration - moment):
        exact = linalg.expm(-1j * time * (motion + np.diag(potential))) @ exact
    assert result.converged
    assert np.linalg.norm(result.field - exact) < 1e-4 * np.linalg.norm(exact)
    assert result.history["step"][-1] < 1000


@pytest.mark.parametrize(("components", "strength"), [(1, 0), (1, 1), (3, 1)])
def test_absorbing_components_against_an_integrator(device, components, strength):
    x = axis(64, 0.25)
    matrix = strength * np.array([[3, 1, 0], [1, -1, 2], [0, 2, 1]])[:components, :components]
    start = np.array([np.exp(-(x**2) + 1j * x), np.exp(-((x - 1) ** 2)), 0 * x])[:components]
    potential = np.array([x**2 / 2 - 0.3j * x**2, x**2 + 7 - 0.2j, 0 * x])[:components]

    def rate(_, flat):
        psi = flat.reshape(start.shape)
        return -1j * (kinetic(psi, 0.25, [1]) + (potential + matrix @ abs(psi) ** 2) * psi).ravel()

    exact = integrate.solve_ivp(rate, (0, 1), start.ravel(), "DOP853", rtol=1e-9, atol=1e-9).y[
        :, -1
    ]
    result = gpudsp.evolve(start, potential, 0.25, 1, interaction=matrix)
    assert result.converged
    assert np.linalg.norm(result.field.ravel() - exact) < 1e-4 * np.linalg.norm(start)
    assert result.history["norm"][-1] < 0.9 * result.history["norm"][0]


def test_a_driven_run_stays_on_the_device(fake):
    start, before = np.exp(-np.array([ROUND_TRAP, 2 * ROUND_TRAP])), gpudsp.transferred()
    drives = [(np.sin, 0.1 * ROUND_TRAP)]
    gpudsp.evolve(start, ROUND_TRAP, 0.25, 1, interaction=np.eye(2), drives=drives, steps=200)
    assert sum(gpudsp.transferred()) - sum(before) < 4 * 16 * start.size


@pytest.mark.filterwarnings("ignore:.*edge of its")
def test_runs_that_lose_their_accuracy_say_so(device):
    x = axis(64, 0.25)
    cloud = np.exp(-((x - 2) ** 2) / 2)
    with pytest.warns(UserWarning, match="error is about"):
        assert not gpudsp.evolve(cloud, x**2 / 2, 0.25, 10, steps=15).converged
    with pytest.warns(UserWarning, match="use cf64"):
        assert not gpudsp.evolve(cloud, x**2 / 2, 0.25, 1, tolerance=1e-7, dtype="cf32").converged
    with pytest.warns(UserWarning, match="edge of its band"):
        assert not gpudsp.evolve(cloud, -20 * x, 0.25, 0.6).converged


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"interaction": [1, 2]}, "square matrix"),
        ({"interaction": [[1, 2], [3, 1]]}, "symmetric"),
        ({"interaction": np.eye(9)}, "components is 9"),
        ({"norms": [1, 1]}, "norms has 2 values"),
        ({"norms": 0}, r"norms\[0\] is 0"),
        ({"rotation": 0.5}, "one axis"),
        ({"interaction": np.eye(2), "dt": 0.1}, "dt steps one component"),
        ({"start": np.full(8, np.nan)}, "start is .*nan"),
    ],
)
def test_bad_ground_states_are_named(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        gpudsp.ground_state(np.zeros(8), 1, device="cpu", **keywords)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"interaction": np.eye(2)}, "first axis"),
        ({"drives": [(np.sin, np.ones(5))]}, r"drives\[0\] has the shape"),
        ({"drives": [(lambda t: 1j, 1)]}, "finite real"),
        ({"drives": [(np.sin, 1)] * 9}, "drives is 9"),
        ({"drives": [np.sin]}, "must be a pair"),
        ({"duration": 1e300}, "steps on this grid"),
    ],
)
def test_bad_evolutions_are_named(keywords, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        gpudsp.evolve(np.ones(8), 0, 1, device="cpu", **{"duration": 1, **keywords})


def printed(label, said):
    """Each number after the label, with the unit of its last digit."""
    words = re.search(rf"^{label} (.*)", said, re.MULTILINE)[1].split()
    return [(float(word), 10.0 ** -len(word.partition(".")[2])) for word in words]


@pytest.mark.parametrize("flags", [(), ("--grid", 12), ("--dtype", "cf32"), ("--dt", 0.05)])
def test_the_command_prints_digits_that_are_right(flags):
    said = command("ground-state", "--trap", 2**0.5, "--interaction", 2, "--no-plot", *flags)
    x = axis(256, 0.06)
    exact = gpudsp.ground_state(x**2, 0.06, interaction=2, tolerance=1e-11)
    for label, value in [
        ("energy", exact.energy),
        ("chemical potential", exact.chemical_potential),
        ("rms sizes", exact.rms_sizes[0]),
    ]:
        [(figure, unit)] = printed(label, said)
        assert abs(figure - value) <= unit
        assert flags or unit <= 1e-5


@pytest.mark.skipif(not importlib.util.find_spec("matplotlib"), reason="needs Matplotlib")
def test_the_command_draws_a_vortex_lattice(tmp_path):
    flags = "ground-state", "--trap", 1, "--interaction", 100, "--rotation"
    assert "flies apart" in command(*flags, 1, status=1)
    assert printed("energy", command(*flags, 0.8))[0][0] == pytest.approx(3.1904, abs=1e-4)
    assert vortices(np.load("ground-state.npy")) == 7
    assert (tmp_path / "ground-state.png").read_bytes().startswith(b"\x89PNG")
