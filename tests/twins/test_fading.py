"""The fading models give stock's own fades for a seed, however long they run."""

import numpy as np
import pytest
from beside_stock import WAYS, Pieces, stock_and_ours
from gnuradio import blocks, channels, gpudsp
from gnuradio.gpudsp import ops
from harness import accelerated, assert_close, noise, running, through, wait_until
from scipy.special import j0

PATHS = [0, 0.1, 2.6], [1, 0.7, -0.4], 8


@pytest.mark.parametrize(
    ("rays", "doppler", "has_line_of_sight", "seed"),
    [
        (8, 0, True, 0),
        (8, 3e-8, True, 1),  # so slow that rounding stops some phases
        (8, 1e-5, False, 2),
        (3, 3e-4, True, 3),
        (8, 4e-3, True, 2**32 - 1),
        (11, 0.01, True, 0),
        (1, 0.5, True, 5),  # whose walk turns back many times
    ],
)
def test_flat_fading_keeps_step_with_stock(device, rays, doppler, has_line_of_sight, seed):
    x, arguments = noise(600_000), (rays, doppler, has_line_of_sight, 2.5, seed)
    stock, ours = channels.fading_model(*arguments), ops.fading_model(*arguments)
    assert_close(ours(x), through(stock, x))
    assert ours.step() == stock.step()


@pytest.mark.parametrize("doppler", [1e-4, 0.02])
def test_selective_fading_in_calls_of_any_size(device, doppler):
    x, arguments = noise(100_000), (8, doppler, True, 4, -2, *PATHS)
    op = ops.selective_fading_model(*arguments)
    expected = through(channels.selective_fading_model(*arguments), x)
    for _ in range(2):
        parts = np.split(x, [1, 3, 9, 312, 313, 700, 2000])
        assert_close(np.concatenate([op(part) for part in parts]), expected)
        op.reset()


@pytest.mark.parametrize("doppler", [1e-3, 0.3])
def test_quick_fades_with_the_walk_stopped(device, doppler):
    x, arguments = noise(100_000), (8, doppler, True, 4, 1)
    stock, ours = channels.fading_model(*arguments), ops.fading_model(*arguments)
    stock.set_step(0)
    ours.set_step(0)
    assert_close(ours(x), through(stock, x))


def test_more_gains_in_a_call_than_the_scratch_memory_holds(device):
    paths = np.linspace(0, 1, 200).tolist(), [0.1] * 200, 2
    x, arguments = noise(100_000), (1, 1e-4, True, 4, 3, *paths)
    expected = through(channels.selective_fading_model(*arguments), x)
    assert_close(ops.selective_fading_model(*arguments)(x), expected)


def test_rayleigh_fades_have_clarke_s_correlation():
    gains = ops.fading_model(32, 0.01, False, device="cpu")(np.ones(400_000, "c8"))
    lags = np.array([0, 10, 25, 38, 60])
    found = [np.vdot(gains[: len(gains) - lag], gains[lag:]).real / len(gains) for lag in lags]
    assert found == pytest.approx(j0(2 * np.pi * 0.01 * lags), abs=0.03)


@WAYS
def test_setters_and_a_lock_while_it_runs(device, way):
    x = noise(20_000)

    def program(m):
        pieces, sink = Pieces(x), blocks.vector_sink_c()
        fading = m.selective_fading_model(8, 1e-3, True, 4, 7, *PATHS)
        with running([pieces, fading, sink]) as flowgraph:
            for items, change in (
                (3000, lambda: fading.set_step(-0.3)),
                (6000, lambda: fading.set_K(0.5)),
                (9000, lambda: fading.set_fDTs(0.03)),
                (12_000, lambda: (flowgraph.lock(), flowgraph.unlock())),
            ):
                pieces.allow(items)
                wait_until(lambda items=items: len(sink.data()) == items)
                change()
            pieces.allow(len(x))
            flowgraph.wait()
        return np.array(sink.data()), (fading.fDTs(), fading.K(), fading.step())

    stock, ours = stock_and_ours(way, program)
    assert_close(ours[0], stock[0])
    assert ours[1] == stock[1]


def test_it_moves_and_is_checked(device, capfd):
    with accelerated(check=True):
        through(channels.fading_model(8), noise(50_000))
    said = capfd.readouterr().err
    assert "moved 3 of 3" in said and "in 50,000 items, with the same length and tags" in said


@pytest.mark.parametrize(
    ("changed", "named"),
    [
        ({"N": 0}, "N is 0"),
        ({"fDTs": -0.1}, "fDTs"),
        ({"mags": [1]}, "length of mags"),
        ({"delays": [], "mags": []}, "length of delays"),
        ({"delays": [0, 1e9]}, r"delays\[1\]"),
        ({"ntaps": 0}, "ntaps"),
    ],
)
def test_bad_arguments_are_named(changed, named):
    usual = {"N": 8, "fDTs": 0.01, "LOS": False, "K": 4, "seed": 0}
    paths = {"delays": [0, 1], "mags": [1, 1], "ntaps": 4}
    with pytest.raises(ValueError, match=named):
        gpudsp.selective_fading_model(**usual | paths | changed)
