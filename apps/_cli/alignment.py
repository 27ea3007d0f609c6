"""The offset between two recordings of one signal."""

import numpy as np

from .. import Recording, ops
from .._samples import Array

_SEARCHED = 1 << 20


def _spectra(reference: Array, desired: Array, device: str | None) -> tuple[Array, int]:
    size = 1 << (len(reference) + len(desired)).bit_length()
    both = np.stack([np.pad(x - x.mean(), (0, size - len(x))) for x in (reference, desired)])
    return ops.fft(size, dtype="cf64", device=device)(both), size


def find_offset(
    reference: Recording, desired: Recording, channel: int, device: str | None
) -> int | None:
    """By how many samples `desired` lags `reference`, from their first million; None if unclear."""
    (x, d), size = _spectra(
        reference.read(0, _SEARCHED, channel), desired.read(0, _SEARCHED, channel), device
    )
    cross = d * x.conj()
    if not np.isfinite(cross).all():
        raise ValueError("a recording holds a NaN or an infinity; is its format right?")
    # Part whitening sharpens a narrow-band reference's peak, and tames spurs.
    cross /= np.sqrt(np.abs(cross)) + 1e-300
    strength = np.abs(ops.fft(size, False, dtype="cf64", device=device)(cross)[0]) ** 2
    peak = int(strength.argmax())
    if strength[peak] <= 60 * strength.mean():  # chance alone reaches about 40
        return None
    return peak - size if peak > size // 2 else peak
