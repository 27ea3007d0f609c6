"""A whole signal through fibre, in one call."""

import warnings
from typing import Any

from . import _native, ops
from ._array_kinds import kind_of

_MOST_PHASE = 0.1  # radians; at this, noise-like signals are wrong by a few per cent


def warn_of_long_steps(power: float, length_km: float, link: dict[str, Any]) -> None:
    """`power` is the input's mean, in W."""
    link = {**_native.usual_link, **link}
    if link.get("backward") and not link.get("span_km"):
        power *= 10 ** (link["loss_db_km"] * length_km / 10)
    phase = abs(link["gamma"]) * power * min(link["step_km"], length_km)
    if phase > _MOST_PHASE:
        warnings.warn(
            f"at {power:.3g} W, one step turns the phase by {phase:.2g} rad, so the result is "
            "inaccurate; shorten the step, or scale the signal to sqrt(W)",
            stacklevel=3,
        )


def propagate(signal: Any, sample_rate: float, length_km: float, **link: Any) -> Any:
    """The signal, in sqrt(W), after an optical link; the keywords are those of the fibre block.

    `signal` has the shape (samples,), or (2, samples) for two polarisations, and is taken as one
    period: what disperses past its end comes back at its start. The result is an array of the
    same kind, shape and place, in double precision unless `dtype` is "cf32".
    """
    kind = kind_of(signal)
    signal = kind.adopt(signal)
    shape = tuple(signal.shape)
    if not shape or shape[:-1] not in ((), (2,)) or shape[-1] == 0:
        raise ValueError(f"signal has the shape {shape}; it must be (samples,) or (2, samples)")
    if not kind.xp.isfinite(signal).all():
        raise ValueError("signal holds a NaN or an infinity")
    rows = [signal] if len(shape) == 1 else [signal[0], signal[1]]
    link = {"dtype": "cf64", "polarisations": len(rows), **link}
    result = ops.fibre(sample_rate, length_km, frame=shape[-1], periodic=True, **link)(*rows)
    warn_of_long_steps(float((abs(signal) ** 2).sum()) / shape[-1], length_km, link)
    return result if len(rows) == 1 else kind.xp.stack(result)
