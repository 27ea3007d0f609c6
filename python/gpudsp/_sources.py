"""The source blocks, whose arguments Python prepares."""

import math
import os

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._recordings import FilePath, Recording, open_recording
from ._samples import numpy_form


class recording_source(_native.RecordingSource):
    """Reads a recording, uploads it in its own sample type, and unpacks it on the device.

    `path` is a file, "-" for standard input, or what open_recording() returned; the other
    arguments that describe the file are that function's. `offset` and `length` count samples,
    and a `length` of 0 reads to the end. Each of the recording's channels has a port, unless
    `channel` picks one. The rate and the centre frequency become rx_rate and rx_freq tags,
    and SigMF's times and annotations rx_time and sigmf_annotation tags.
    """

    def __init__(
        self,
        path: FilePath | Recording,
        format: str | None = None,
        repeat: bool = False,
        offset: int = 0,
        length: int = 0,
        *,
        rate: float | str | None = None,
        center: float | str | None = None,
        header_bytes: int | None = None,
        channels: int | None = None,
        channel: int | None = None,
        dtype: str = "cf32",
        device: str | None = None,
    ) -> None:
        if isinstance(path, Recording):
            if any(each is not None for each in (format, rate, center, header_bytes, channels)):
                raise TypeError("a Recording is described already; give these to open_recording()")
            found = path
        else:
            found = open_recording(
                path,
                format,
                rate=rate,
                center=center,
                header_bytes=header_bytes,
                channels=channels,
            )
        found._require_channel(channel or 0)
        tags = [(sample, "rx_freq", hz) for sample, hz in found._centres(math.nan).items()]
        if found.rate:
            tags.append((0, "rx_rate", found.rate))
        tags += [(sample, "rx_rate", later) for sample, later in found._later_rates]
        layout = _native.Layout(
            os.fsencode(found._samples_path),
            found.format,
            found._big_endian,
            found.channels,
            found._extents,
            tags,
            [(sample, *(time or (-1, 0.0))) for sample, time in found._times.items()],
            list(found._annotations()),
        )
        layout.conjugate = found._conjugate
        layout.heap_samples = found._heap_samples
        layout.integer_bytes = found._integer_bytes
        layout.channel_offsets = found._channel_offsets
        chosen = -1 if channel is None else channel
        super().__init__(layout, repeat, offset, length, chosen, dtype, device=device)
        self.recording = found


class vector_source(_native.VectorSource):
    """Plays `data` from the device's memory, once or for ever; reset() rewinds it."""

    def __init__(
        self,
        data: ArrayLike,
        repeat: bool = False,
        vlen: int = 1,
        dtype: str = "cf32",
        *,
        device: str | None = None,
    ) -> None:
        component, pair = numpy_form(dtype)
        if np.iscomplexobj(data) and component.kind != "c":
            raise TypeError(f"vector_source: data is complex, which dtype {dtype} cannot hold")
        values = np.ascontiguousarray(np.asarray(data).astype(component, copy=False))
        if component.kind in "iu" and not np.array_equal(values, np.atleast_1d(data)):
            raise ValueError(f"vector_source: data has values that dtype {dtype} cannot hold")
        if pair and values.size % 2:
            raise ValueError(f"vector_source: {dtype} data must be pairs of I and Q")
        super().__init__(values, repeat, vlen, dtype, device=device)
