"""What is known about a recording, whatever its container."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from .._array_op import Op
from .._blocks import convert
from .._samples import Array, is_sample_type, numpy_form, sample_bytes

FilePath = str | os.PathLike[str]
MAX_CHANNELS = 4096


class BadRecording(ValueError):
    """The cause, without the file's name, which open_recording() adds."""


def parse_format(text: str) -> tuple[str, bool]:
    """A SigMF datatype as a sample type, and whether it is big-endian."""
    name, _, order = text.lower().partition("_")
    if not is_sample_type(name) or order not in ("", "le", "be"):
        raise BadRecording(
            f'"{text}" is no sample format; one is c or r, then f32, f64, i8, i16, i32, u8, u16 '
            "or u32, then _be if big-endian"
        )
    return name, order == "be"


@dataclass
class Recording:
    """Made by open_recording()."""

    path: str
    """The file that holds the samples; "-" for standard input."""
    format: str
    channels: int = 1
    rate: float | None = None
    tunings: list[tuple[int, float]] = field(default_factory=list)
    """Each centre frequency, after the sample from which it holds."""
    _big_endian: bool = False
    _extents: list[tuple[int, int]] = field(default_factory=list)
    _is_pipe: bool = False
    _untuned: list[int] = field(default_factory=list)
    """The samples from which the centre frequency is no longer known."""
    _times: dict[int, tuple[int, float] | None] = field(default_factory=dict)
    """By sample: whole seconds since 1970 and a fraction, or None where time may have jumped."""
    _annotations: Callable[[], Iterable[tuple[int, str]]] = field(
        default=list, repr=False, compare=False
    )
    """Gives each one's first sample, and its other fields as JSON."""

    @property
    def center(self) -> float | None:
        """The first centre frequency."""
        return self.tunings[0][1] if self.tunings else None

    @property
    def samples(self) -> int | None:
        """Of each channel; None for a pipe."""
        return None if self._is_pipe else sum(size for _, size in self._extents) // self._unit

    @property
    def _unit(self) -> int:
        return sample_bytes(self.format) * self.channels

    def _require_channel(self, channel: int) -> None:
        if not 0 <= channel < self.channels:
            raise ValueError(
                f"{self.path} has no channel {channel}; it has {self.channels}, counted from 0"
            )

    def read(self, offset: int = 0, length: int | None = None, channel: int = 0) -> Array:
        """Up to `length` samples of one channel as complex64, scaled as recording_source does."""
        if self.samples is None:
            raise ValueError(f"{self.path} is a pipe, which only recording_source can read")
        self._require_channel(channel)
        if offset < 0 or (length or 0) < 0:
            raise ValueError(f"offset is {offset} and length {length}; neither may be below 0")
        left = max(0, self.samples - offset)
        raw = np.empty((left if length is None else min(length, left)) * self._unit, np.uint8)
        skip, filled = offset * self._unit, 0
        with open(self.path, "rb") as file:
            for start, size in self._extents:
                wanted = min(size - skip, len(raw) - filled)
                if wanted > 0:
                    file.seek(start + skip)
                    if file.readinto(raw[filled : filled + wanted].data) != wanted:
                        raise ValueError(f"{self.path} shrank while it was being read")
                    filled += wanted
                skip = max(0, skip - size)
        name = self.format.replace("i24", "i32")
        if name != self.format:  # NumPy has no 24-bit integers
            raw = np.pad(raw.reshape(-1, 3), ((0, 0), (1, 0))).ravel()
        dtype, pair = numpy_form(name)
        stored = raw.view(dtype.newbyteorder(">" if self._big_endian else "<"))
        unpack = Op(convert(name, device="cpu"))
        samples: Array = unpack(stored.reshape(-1, self.channels, *pair)[:, channel])
        return samples
