"""Beams bin by bin, their weights, and correlators of many inputs."""

import re

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import ops
from gnuradio.gpudsp._bench import antennas
from gnuradio.gpudsp._bench.harness import Bench
from gnuradio.gpudsp._companion.literals import literal
from harness import ROOT, assert_close, noise, python, running, through, wait_until


def beams(matrices, x):
    return np.einsum("fbc,tcf->tbf", matrices.astype(complex), x)


def correlations(x, average):
    """Of (inputs, items, channels)."""
    windows = x[:, : x.shape[1] // average * average].reshape(len(x), -1, average, x.shape[2])
    means = np.einsum("iwtc,jwtc->wijc", windows.astype(complex), windows.conj()) / average
    return means[(slice(None), *np.triu_indices(len(x)))]


@pytest.mark.parametrize(("dtype", "tolerance"), [("c8", 2e-6), ("c16", 1e-13)])
@pytest.mark.parametrize(
    ("frame", "outputs", "channels"), [(128, 4, 16), (1, 2, 3), (3, 1, 1), (45, 7, 5), (33, 18, 21)]
)
def test_each_place_has_its_own_matrix(device, frame, outputs, channels, dtype, tolerance):
    x, matrices = noise(37, channels, frame, dtype=dtype), noise(frame, outputs, channels)
    op = ops.twiddle(channels, frame, matrices, np.dtype(dtype))
    assert_close(np.concatenate([op(x[:1]), op(x[1:])]), beams(matrices, x), tolerance)
    op.set_matrix(matrices[0])
    assert_close(op(x), matrices[0].astype(complex) @ x, tolerance)
    op.set_matrix(matrices[::-1].tolist())
    assert_close(op(x), beams(matrices[::-1], x), tolerance)


def test_matrices_replace_the_dft_in_a_flowgraph(device):
    x, matrices, block = noise(50, 20, 6), noise(6, 20, 20), gpudsp.twiddle(20, 6)
    block.set_matrix(matrices)
    assert_close(through(block, x), beams(matrices, x))


def test_companion_s_cpp_gets_rows_that_lie_as_an_item_does():
    written = literal(np.arange(12).reshape(3, 2, 2), "std::vector<std::vector<int>>")
    assert re.findall(r"{([\d, ]+)}", written) == ["0, 4, 8, 1, 5, 9", "2, 6, 10, 3, 7, 11"]


@pytest.mark.parametrize("shape", [(5, 2, 3), (4, 2, 4), (4, 1, 3), (4, 0, 3), (1, 4, 2, 3)])
def test_matrices_of_another_shape_are_refused(shape):
    with pytest.raises(ValueError, match="matrix is "):
        gpudsp.twiddle(3, 4, np.ones((2, 3))).set_matrix(np.ones(shape))


@pytest.mark.parametrize(
    "packed", [pmt.to_pmt, lambda m: pmt.cons(pmt.PMT_NIL, pmt.to_pmt(m.tolist()))]
)
def test_a_message_changes_the_matrices_between_two_items(device, packed, capfd, small_buffers):
    x, old, new = noise(1, 3, 4), noise(2, 3), noise(4, 2, 3)
    block, sink = gpudsp.twiddle(3, 4, old), blocks.vector_sink_c(8)
    source = blocks.vector_source_c(x.ravel(), True, 12)
    with running([source, blocks.throttle(96, 20_000), block, sink]):
        wait_until(sink.data)
        for matrices in new[:3], new:
            block._post(pmt.intern("matrix"), packed(matrices))
        wait_until(lambda: np.allclose(sink.data()[-8:], beams(new, x).ravel(), atol=1e-5))
    items = np.reshape(sink.data(), (-1, 2, 4))
    is_old = abs(items - old @ x).max(axis=(1, 2)) < 1e-5
    assert is_old[0]
    assert abs(items[is_old.sum() :] - beams(new, x)).max() < 1e-5
    assert "neither (2, 3) nor (4, 2, 3)" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("inputs", "channels", "average", "items"),
    [(17, 1, 1, 70), (17, 3, 50, 777), (32, 40, 301, 700), (45, 2, 3000, 6100), (64, 17, 129, 260)],
)
def test_many_inputs_are_correlated(device, inputs, channels, average, items):
    x, op = noise(inputs, items, channels), ops.correlator(inputs, channels, average)
    got = np.concatenate([op(*x[:, a:b]) for a, b in [(0, 1), (1, 60), (60, items)]])
    assert_close(got, correlations(x, average))
    assert not got[:, 0].imag.any()


def test_a_correlator_of_many_inputs_in_a_flowgraph(device):
    x = noise(20, 1000, 4)
    assert_close(through(gpudsp.correlator(20, 4, 300), *x), correlations(x, 300))
    with pytest.raises(ValueError, match="inputs is 65; it must be from 2 to 64"):
        gpudsp.correlator(65, 4, 300)


def test_the_weights_are_those_of_the_closed_form():
    delays, hertz = np.outer([0.3, -0.5], np.arange(6)) * 1e-9, np.array([4e8, 5e8, 6e8])
    waves = np.exp(-2j * np.pi * hertz[:, None, None] * delays)
    steered = gpudsp.steering_weights(delays[0], hertz)
    assert_close(np.sum(steered * waves[:, :1], axis=2), np.ones(3), 1e-14)

    # Noise of power 1 and an interferer of 100, by Sherman and Morrison's formula.
    wanted, other = waves[:, 0], waves[:, 1]
    first, second = np.triu_indices(6)
    pairs = (100 * other[:, first] * other[:, second].conj() + (first == second)).T
    overlap = np.sum(other.conj() * wanted, axis=1, keepdims=True)
    whitened = wanted - other * overlap * 100 / 601
    gain = np.sum(wanted.conj() * whitened, axis=1, keepdims=True)
    adapted = gpudsp.minimum_variance_weights([pairs, pairs], steered, 1e-14)
    assert_close(adapted, whitened.conj() / gain, 1e-10)
    assert_close(gpudsp.beam_powers(pairs, adapted), 1 / gain.real, 1e-10)
    assert_close(gpudsp.minimum_variance_weights(0 * pairs, steered), steered, 1e-14)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gpudsp.steering_weights([np.nan], [1]), "delays must hold finite real"),
        (lambda: gpudsp.steering_weights([0], [[1]]), r"must be \(beams, antennas\) and"),
        (lambda: gpudsp.beam_powers(np.ones((4, 3)), np.ones((4, 1, 2))), r"shape \(3, 4\)"),
        (lambda: gpudsp.beam_powers(np.ones((0, 3, 4)), np.ones((4, 1, 2))), "one or more"),
        (lambda: gpudsp.beam_powers(np.ones((3, 4)), np.ones((1, 2))), "weights has the shape"),
        (lambda: gpudsp.minimum_variance_weights([[1]], [[[0]]]), "all 0"),
        (lambda: gpudsp.minimum_variance_weights([[1]], [[[1]]], 0), "loading is 0"),
    ],
)
def test_the_helpers_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_the_example_takes_the_interferer_40_db_down(device, tmp_path):
    pytest.importorskip("matplotlib")
    said = python((ROOT / "examples/antenna_array.py").read_text())
    assert "source at 20 degrees, interferer at -35 degrees" in said
    assert float(re.search(r"is (\S+) dB down", said)[1]) > 40
    assert abs(float(re.search(r"changes by (\S+) dB", said)[1])) < 0.5
    assert (tmp_path / "antenna_array.png").read_bytes().startswith(b"\x89PNG")


def test_the_benchmark_s_rows_agree_with_their_peers(monkeypatch):
    bench = Bench("cpu", True, None)
    bench.samples = 1 << 17
    monkeypatch.setattr(bench, "copy_seconds", lambda _: 1)  # which needs a GPU
    assert [row.correct for row in antennas.rows(bench)] == [True] * 7
