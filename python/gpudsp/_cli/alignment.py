"""Lining up a reference recording with the one that it explains."""

import argparse
import warnings
from dataclasses import dataclass

import numpy as np

from .. import Recording, ops
from .._samples import Array
from . import inputs

_SEARCHED = 1 << 20


@dataclass
class Pair:
    """Sample n of `desired` is fitted with the reference's samples up to n - shift."""

    reference: Recording
    desired: Recording
    reference_channel: int
    desired_channel: int
    shift: int
    end: int
    """Outside begin to end of `desired`, there is no reference."""

    @property
    def begin(self) -> int:
        return max(0, self.shift)

    def aligned_reference(self, first: int, count: int) -> Array:
        missing = min(count, max(0, self.shift - first))
        found = self.reference.read(
            max(0, first - self.shift), count - missing, self.reference_channel
        )
        return np.pad(found, (missing, count - missing - len(found)))

    def read_desired(self, first: int, count: int) -> Array:
        return self.desired.read(first, count, self.desired_channel)


def _spectra(reference: Array, desired: Array, device: str | None) -> tuple[Array, int]:
    size = 1 << (len(reference) + len(desired)).bit_length()
    both = np.stack(
        [np.pad(x - x.mean(dtype=complex), (0, size - len(x))) for x in (reference, desired)]
    )
    return ops.fft(size, dtype="cf64", device=device)(both), size


def _find_offset(reference: Array, desired: Array, device: str | None) -> int | None:
    """By how many samples `desired` lags `reference`; None if that is unclear."""
    (x, d), size = _spectra(reference, desired, device)
    cross = d * x.conj()
    # Part whitening sharpens a narrow-band reference's peak, and tames spurs.
    cross /= np.sqrt(np.abs(cross)) + 1e-300
    strength = np.abs(ops.fft(size, False, dtype="cf64", device=device)(cross)[0]) ** 2
    peak = int(strength.argmax())
    if strength[peak] <= 60 * strength.mean():  # chance alone reaches about 40
        return None
    return peak - size if peak > size // 2 else peak


def align(reference: Recording, desired: Recording, arguments: argparse.Namespace) -> Pair:
    length, offset, given = desired.samples or 0, arguments.offset, arguments.reference_channel
    channels = arguments.input_channel if given is None else given, arguments.input_channel
    for recording, channel in zip((reference, desired), channels, strict=True):
        inputs.say_what_is_read(recording, channel)
    starts = reference.read(0, _SEARCHED, channels[0]), desired.read(0, _SEARCHED, channels[1])
    for recording, start in zip((reference, desired), starts, strict=True):
        if not np.isfinite(start).all():
            raise inputs.not_finite(recording)
    if offset is None:
        offset = _find_offset(*starts, arguments.device)
    if offset is None:
        warnings.warn("the recordings show no clear offset; taking 0", stacklevel=1)
        offset = 0
    print(f"offset: {offset:+d} samples")
    # Some taps go before the strongest path, for earlier paths and fractional delays.
    span = arguments.taps if arguments.method == "canceller" else arguments.stages
    shift = (
        0 if arguments.method != "canceller" and 0 <= offset <= span // 2 else offset - span // 4
    )
    reach = (reference.samples or 0) + (offset if arguments.method == "canceller" else shift)
    pair = Pair(reference, desired, *channels, shift, min(length, reach))
    if pair.end - pair.begin <= 2 * span:
        raise ValueError(
            f"the recordings overlap by {max(0, pair.end - pair.begin)} samples, too "
            f"few for {span} taps"
        )
    if (uncovered := length - (pair.end - pair.begin)) > span:
        warnings.warn(f"{uncovered} samples have no reference, and pass unchanged", stacklevel=1)
    return pair
