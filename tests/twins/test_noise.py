"""The noise sources give stock's own samples for a seed."""

import numpy as np
import pytest
from beside_stock import WAYS, stock_and_ours
from gnuradio import analog, blocks, gpudsp, gr
from gnuradio.gpudsp import _native
from harness import Sink, accelerated, assert_close, moved_count, run

KINDS = [
    *(("f", each) for each in ("UNIFORM", "GAUSSIAN", "LAPLACIAN", "IMPULSE")),
    ("c", "UNIFORM"),
    ("c", "GAUSSIAN"),
]
DTYPES = {"c": "c8", "f": "f4"}


def first(count, block, dtype="f4"):
    sink = Sink(dtype)
    run([block, blocks.head(sink.dtype.itemsize, count), sink])
    return sink.data()


def in_calls(block, counts, dtype="f4"):
    """A source's op gives exactly so many, where a flowgraph would let it run ahead."""
    parts = [np.empty(count, dtype) for count in counts]
    for part in parts:
        block._op().run_from_host([], [part.ctypes.data], len(part), len(part))
    return np.concatenate(parts)


@pytest.mark.parametrize(("suffix", "kind"), KINDS)
@pytest.mark.parametrize("family", ["noise_source", "fastnoise_source"])
def test_a_seed_gives_stock_s_samples(device, family, suffix, kind):
    arguments = getattr(analog, f"GR_{kind}"), 2.5, 42
    ours, stock = (
        first(100_001, getattr(m, f"{family}_{suffix}")(*arguments), DTYPES[suffix])
        for m in (gpudsp, analog)
    )
    assert_close(ours, stock, 5e-7)


@pytest.mark.parametrize("family", ["noise_source_c", "fastnoise_source_c"])
def test_a_call_longer_than_the_longest_jump(device, family):
    count, arguments = 4_300_000, (analog.GR_GAUSSIAN, 1, 2**40 + 1)
    ours = in_calls(getattr(gpudsp, family)(*arguments), [count], "c8")
    assert_close(ours, first(count, getattr(analog, family)(*arguments), "c8"), 5e-7)


def test_calls_of_any_size_give_one_stream(device):
    """Among so many, some have runs that accept too few points."""
    counts = np.random.default_rng(0).integers(1, 400, 3000)
    ours = in_calls(gpudsp.noise_source_f(analog.GR_GAUSSIAN, 1, -7), counts)
    assert_close(ours, first(counts.sum(), analog.noise_source_f(analog.GR_GAUSSIAN, 1, -7)), 5e-7)


def test_half_a_gaussian_pair_waits_through_other_settings(device):
    stock, ours = gr.random(3), gpudsp.noise_source_f(analog.GR_GAUSSIAN, 1, 3)
    for kind, amplitude, count, draw in [
        (analog.GR_GAUSSIAN, 1, 101, stock.gasdev),
        (analog.GR_LAPLACIAN, 1, 77, stock.laplacian),
        (analog.GR_GAUSSIAN, 5, 1, stock.gasdev),
        (analog.GR_GAUSSIAN, 2, 200, stock.gasdev),
    ]:
        ours.set_type(kind)
        ours.set_amplitude(amplitude)
        assert_close(in_calls(ours, [count]), np.array([amplitude * draw() for _ in range(count)]))


def test_a_placed_source_with_no_seed_differs_each_time_until_it_is_given_one(device):
    one, other = (gpudsp.noise_source_f(analog.GR_GAUSSIAN, 1) for _ in range(2))
    assert not np.array_equal(in_calls(one, [99]), in_calls(other, [99]))
    one.reseed(0)
    for _ in range(2):
        assert_close(in_calls(one, [99]), first(99, analog.noise_source_f(analog.GR_GAUSSIAN, 1)))
        one.reset()


@pytest.mark.parametrize("family", ["noise_source_c", "fastnoise_source_c"])
def test_it_moves_by_default_and_is_checked(device, capfd, family):
    stock = first(50_000, getattr(analog, family)(analog.GR_GAUSSIAN, 1), "c8")
    with accelerated(check=True):
        moved = first(50_000, getattr(analog, family)(analog.GR_GAUSSIAN, 1), "c8")
    assert_close(moved, stock)
    said = capfd.readouterr().err
    assert "moved 3 of 3" in said and "in 50,000 items" in said and "grew past" not in said


@pytest.mark.parametrize("is_asked", [False, True])
def test_with_an_unknown_generator_it_moves_only_if_asked(capfd, monkeypatch, is_asked):
    monkeypatch.setattr(_native, "follows_stock_noise", lambda: False)
    with accelerated(move_noise=is_asked):
        first(1000, analog.noise_source_f(analog.GR_GAUSSIAN, 1))
    assert moved_count(capfd) == (2 + is_asked, 3)


@WAYS
@pytest.mark.parametrize("pool", [1, 1001, 4096])
@pytest.mark.parametrize("suffix", ["c", "f"])
def test_every_call_on_a_pool_counts(device, way, suffix, pool):
    def program(m):
        block = getattr(m, f"fastnoise_source_{suffix}")(analog.GR_GAUSSIAN, 1, 0, pool)
        taken = [block.sample(), *(block.sample_unbiased() for _ in range(8)), block.sample()]
        for amplitude in 3, 3, 0.5:
            block.set_amplitude(amplitude)
        stream = first(5000, block, DTYPES[suffix])
        return np.concatenate([taken, stream, block.samples(), [block.amplitude()]])

    stock, ours = stock_and_ours(way, program)
    assert_close(ours, stock)


@pytest.mark.parametrize("make", [gpudsp.noise_source_c, gpudsp.fastnoise_source_c])
def test_complex_noise_has_two_kinds(make):
    with pytest.raises(ValueError, match="GR_UNIFORM or GR_GAUSSIAN"):
        make(analog.GR_IMPULSE, 1)
