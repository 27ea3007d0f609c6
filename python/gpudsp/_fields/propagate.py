"""A whole signal through fibre, in one call."""

import warnings
from typing import Any

from .. import _blocks
from .._arrays.kinds import kind_of
from .._arrays.op import Op


class WarningFibre(Op):
    """The fibre op, with Python warnings for what the block would print."""

    def __init__(self, sample_rate: float, length_km: float, **link: Any) -> None:
        self._fibre = _blocks.fibre(sample_rate, length_km, **link)
        self._fibre._take_warnings()
        super().__init__(self._fibre)

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        result = super().__call__(*inputs, out=out)
        for message in self._fibre._take_warnings().splitlines():
            warnings.warn(message, stacklevel=3)
        return result


def propagate(signal: Any, sample_rate: float, length_km: float, **link: Any) -> Any:
    """The signal, in sqrt(W), after an optical link; the keywords are those of the fibre block.

    `signal` has the shape (samples,), or (2, samples) for two polarisations, and is taken as one
    period: what disperses past its end comes back at its start. The result is an array of the
    same kind, shape and place, in double precision unless `dtype` is "cf32". Without a
    `step_km`, the steps are chosen to keep its relative RMS error within `tolerance`.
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
    result = WarningFibre(sample_rate, length_km, frame=shape[-1], periodic=True, **link)(*rows)
    return result if len(rows) == 1 else kind.xp.stack(result)
