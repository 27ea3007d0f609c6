"""What is known about a recording, whatever its container."""

import bisect
import itertools
import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import IO, Any, TypeVar

import numpy as np

from .._arrays.op import Op
from .._blocks import convert
from .._samples import Array, is_sample_type, numpy_form, sample_bytes
from .._units import Unit, number

FilePath = str | os.PathLike[str]
MAX_CHANNELS = 4096
_READ_BYTES = 4 << 20
_Unknown = TypeVar("_Unknown")


class BadRecording(ValueError):
    """The cause, without the file's name, which open_recording() adds."""


def warn(text: str) -> None:
    warnings.warn(text, stacklevel=2)


def stated_number(key: str, text: str, unit: Unit) -> float:
    """A header's value, which a person may have typed."""
    try:
        return number(text, unit)
    except ValueError as error:
        raise BadRecording(f"{key}: {error}") from None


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
    _later_rates: list[tuple[int, float]] = field(default_factory=list)
    _conjugate: bool = False
    _heap_samples: int = 1
    _integer_bytes: int = 0
    _channel_offsets: list[float] = field(default_factory=list, repr=False)
    """These four are as in recording_layout.h."""
    _sideband: int = 0
    """Of real samples: 1 if their band lies above the centre, -1 if below, and 0 if unknown."""
    _unpacked: IO[bytes] | None = field(default=None, repr=False, compare=False)
    """A temporary file without a name, which holds the samples if `path` is compressed."""

    def __reduce__(self) -> tuple[Any, ...]:
        """The samples stay in their file, which the receiver must find at the same path."""
        if self._is_pipe:
            raise TypeError(f"{self.path} is a pipe, which cannot be pickled")
        state = vars(self) | {"path": os.path.abspath(self.path)}
        if state.pop("_unpacked"):
            from .sigmf_archive import open_archive  # which imports this module

            return open_archive, (state["path"],), state
        return Recording, (state["path"], self.format), state

    @property
    def center(self) -> float | None:
        """The first centre frequency of the first channel."""
        return self.tunings[0][1] if self.tunings else None

    def center_of(self, channel: int) -> float | None:
        """The first centre frequency of one channel. Only a DADA file's channels differ."""
        self._require_channel(channel)
        if self.center is None or not self._channel_offsets:
            return self.center
        return self.center + self._channel_offsets[channel]

    def _center_on(self, channel: int) -> None:
        """Makes `center` and `tunings` those of this channel."""
        if 0 <= channel < len(self._channel_offsets):
            shift = self._channel_offsets[channel]
            self.tunings = [(sample, frequency + shift) for sample, frequency in self.tunings]
            self._channel_offsets = [each - shift for each in self._channel_offsets]

    @property
    def samples(self) -> int | None:
        """Of each channel; None for a pipe."""
        if self._is_pipe:
            return None
        return sum(size for _, size in self._extents) // self._unit * self._heap_samples

    @property
    def _unit(self) -> int:
        """The fewest bytes that hold whole samples of every channel."""
        name = f"{self.format[:2]}{8 * self._integer_bytes}" if self._integer_bytes else self.format
        return sample_bytes(name) * self.channels * self._heap_samples

    @property
    def _samples_path(self) -> str:
        return f"/proc/self/fd/{self._unpacked.fileno()}" if self._unpacked else self.path

    def _centres(self, unknown: _Unknown) -> dict[int, float | _Unknown]:
        """The centre frequency, by each sample at which it changes."""
        return {**dict.fromkeys(self._untuned, unknown), **dict(self.tunings)}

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
        samples = np.empty(left if length is None else min(length, left), np.complex64)
        unpack = Op(convert(self.format.replace("i24", "i32"), device="cpu"))
        starts = [0, *itertools.accumulate(size for _, size in self._extents)]
        heap, done = self._heap_samples, 0
        with open(self._samples_path, "rb") as file:
            while done < len(samples):
                first, skip = divmod(offset + done, heap)
                wanted = len(samples) - done
                units = min(-(-(skip + wanted) // heap), max(1, _READ_BYTES // self._unit))
                raw = self._bytes_at(file, starts, first * self._unit, units * self._unit)
                own = raw.reshape(units, self.channels, -1)[:, channel]
                part = unpack(self._numbers(np.ascontiguousarray(own))[skip : skip + wanted])
                samples[done : done + len(part)] = part
                done += len(part)
        if self._conjugate:
            np.conjugate(samples, out=samples)
        return samples

    def _bytes_at(self, file: IO[bytes], starts: list[int], position: int, size: int) -> Array:
        """`starts` has the number of bytes before each extent."""
        raw, filled = np.empty(size, np.uint8), 0
        while filled < size:
            index = bisect.bisect_right(starts, position + filled) - 1
            wanted = min(starts[index + 1] - position, size) - filled
            file.seek(self._extents[index][0] + position + filled - starts[index])
            if len(data := file.read(wanted)) != wanted:
                raise ValueError(f"{self.path} shrank while it was being read")
            raw[filled : filled + wanted] = np.frombuffer(data, np.uint8)
            filled += wanted
        return raw

    def _numbers(self, raw: Array) -> Array:
        """NumPy has no integers of 3, 5, 6 or 7 bytes, so they become ones of 4."""
        if self._integer_bytes:
            wide, kept = raw.reshape(-1, self._integer_bytes), int(self.format[2:]) // 8
            raw = wide[:, :kept] if self._big_endian else wide[:, -kept:]
        if self.format.endswith("i24"):
            raw = np.pad(raw.reshape(-1, 3), ((0, 0), (0, 1) if self._big_endian else (1, 0)))
        dtype, pair = numpy_form(self.format.replace("i24", "i32"))
        order = dtype.newbyteorder(">" if self._big_endian else "<")
        return raw.ravel().view(order).reshape(-1, *pair)
