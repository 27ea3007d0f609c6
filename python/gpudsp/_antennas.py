"""Weights for the twiddle block's beams. They are small, and are found on the host."""

import numpy as np
from numpy.typing import ArrayLike

from ._arrays.kinds import kind_of
from ._samples import Array


def _finite(name: str, values: ArrayLike, dtype: type) -> Array:
    array = np.asarray(kind_of(values).on_host(values))
    if not np.can_cast(array.dtype, dtype, "same_kind") or not np.isfinite(array).all():
        raise ValueError(f"{name} must hold finite {'real ' * (dtype is float)}numbers")
    return array.astype(dtype)


def _matrices_and_weights(correlations: ArrayLike, weights: ArrayLike) -> tuple[Array, Array]:
    """Each bin's mean of x x^H, from the correlator's rows."""
    pairs, rows = (
        _finite("correlations", correlations, complex),
        _finite("weights", weights, complex),
    )
    if rows.ndim != 3:
        raise ValueError(f"weights has the shape {rows.shape}; it must be (bins, beams, antennas)")
    bins, _, antennas = rows.shape
    first, second = np.triu_indices(antennas)
    item = len(first), bins
    if not pairs.size or item not in (pairs.shape, pairs.shape[1:]):
        raise ValueError(
            f"correlations has the shape {pairs.shape}; for these weights it must be one or more "
            f"of the correlator's items, each of the shape {item}"
        )
    means = pairs.reshape(-1, *item).mean(axis=0).T
    matrices = np.empty((bins, antennas, antennas), complex)
    matrices[:, second, first] = means.conj()
    matrices[:, first, second] = means
    return matrices, rows


def steering_weights(delays: ArrayLike, frequencies: ArrayLike) -> Array:
    """Delay-and-sum weights, of the shape (bins, beams, antennas), with a gain of 1.

    `delays` has a row for each beam: the seconds by which its wave reaches each antenna late.
    `frequencies` has each bin's, in Hz as on the air, and so with the centre frequency added.
    """
    seconds = np.atleast_2d(_finite("delays", delays, float))
    hertz = np.atleast_1d(_finite("frequencies", frequencies, float))
    if seconds.ndim != 2 or hertz.ndim != 1 or not seconds.size:
        raise ValueError(
            f"delays has the shape {seconds.shape}, and frequencies {hertz.shape}; they must be "
            "(beams, antennas) and (bins,)"
        )
    return np.asarray(np.exp(2j * np.pi * hertz[:, None, None] * seconds) / seconds.shape[1])


def minimum_variance_weights(
    correlations: ArrayLike, weights: ArrayLike, loading: float = 1e-4
) -> Array:
    """Weights that pass each beam's own wave with a gain of 1, and as little else as they can.

    `correlations` is the correlator's output, whose items are averaged. `weights` steer the beams,
    as from steering_weights(). `loading` times the antennas' mean power is added to each one's, as
    if it were noise. More of it forgives a worse calibration, and leaves more of an interferer.
    """
    if not 0 < loading < np.inf:
        raise ValueError(f"loading is {loading}; it must be finite and above 0")
    matrices, rows = _matrices_and_weights(correlations, weights)
    norms = np.sum(abs(rows) ** 2, axis=2, keepdims=True)
    if not norms.all():
        raise ValueError("a beam's weights are all 0 in some bin, and so steer it nowhere")
    waves = rows.conj() / norms
    powers = np.einsum("bii->b", matrices).real[:, None, None] / rows.shape[2]
    loaded = matrices / np.where(powers > 0, powers, 1) + loading * np.eye(rows.shape[2])
    whitened = np.linalg.solve(loaded, waves.transpose(0, 2, 1)).transpose(0, 2, 1).conj()
    return np.asarray(whitened / np.sum(whitened * waves, axis=2, keepdims=True))


def beam_powers(correlations: ArrayLike, weights: ArrayLike) -> Array:
    """The power that each beam would have, of the shape (bins, beams), without forming it."""
    matrices, rows = _matrices_and_weights(correlations, weights)
    return np.asarray(np.sum(rows @ matrices * rows.conj(), axis=2).real)
