"""The live waterfall's block. Qt is imported only when its widget is asked for."""

import math
import operator
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from gnuradio import gr

from .._blocks import spectrometer
from .._samples import sample_bytes
from .history import History
from .intake import SpectrumIntake
from .settings import MAX_DB, Settings
from .tuning_tags import MAX_CENTER, MAX_RATE

_FFT_SIZES = 16, 65536
_MAX_SECONDS = 86_400
# A row takes many spectra, so that the picture still moves after the rate has been lowered.
_MAX_SPECTRA_A_SECOND = 1000
_MAX_VALUES_A_SECOND = 1 << 22


def _checked(name: str, value: float, above: float, limit: float) -> float:
    if not above < value <= limit:
        raise ValueError(
            f"waterfall_sink: {name} is {value}; it must be above {above:g}, and at most {limit:g}"
        )
    return float(value)


def _checked_rate(sample_rate: float) -> float:
    return _checked("sample_rate", sample_rate, 0, MAX_RATE)


def _checked_center(center_freq: float) -> float:
    return _checked("center_freq", center_freq, -MAX_CENTER, MAX_CENTER)


def _check_choice(name: str, value: str, *choices: str) -> None:
    if value not in choices:
        raise ValueError(f"waterfall_sink: {name} is {value!r}; it must be {' or '.join(choices)}")


class waterfall_sink(gr.hier_block2):  # type: ignore[misc]
    """A Qt spectrum and waterfall of the last `seconds`, in which every sample counts.

    The waterfall shows the highest power in each cell, so a short burst stays visible. Above it are
    the present mean, and the max-hold of all that it shows. A click sends ("freq" . hz) from the
    port "freq", with the offset from the centre, as a translating filter takes it. A burst
    detector's messages to the port "bursts" are boxed. A right click opens the menu.

    `dtype` is cf32, or rf32, which has the frequencies from `center_freq` up. With `follow_tags`,
    rx_rate and rx_freq tags set the axes. The setters explain `db_range`, `average` and `mode`.
    """

    def __init__(
        self,
        sample_rate: float,
        center_freq: float = 0,
        fft_size: int = 1024,
        seconds: float = 10,
        title: str = "",
        *,
        dtype: str = "cf32",
        db_range: Sequence[float] | None = None,
        average: float = 0,
        mode: str = "max",
        follow_tags: bool = True,
        device: str | None = None,
    ) -> None:
        rate, center = _checked_rate(sample_rate), _checked_center(center_freq)
        seconds = _checked("seconds", seconds, 0, _MAX_SECONDS)
        min_size, max_size = _FFT_SIZES
        if not min_size <= operator.index(fft_size) <= max_size:
            raise ValueError(
                f"waterfall_sink: fft_size is {fft_size}; it must be from {min_size} to {max_size}"
            )
        _check_choice("dtype", dtype, "cf32", "rf32")
        super().__init__(
            "waterfall_sink", gr.io_signature(1, 1, sample_bytes(dtype)), gr.io_signature(0, 0, 0)
        )
        self._settings, self._title = Settings(), title
        self.set_db_range(db_range)
        self.set_average(average)
        self.set_mode(mode)

        overlap = fft_size // 2  # so that no sample lies only under the edge of a window
        hop = fft_size - overlap
        spectra_a_second = min(_MAX_SPECTRA_A_SECOND, _MAX_VALUES_A_SECOND / fft_size)
        spectrum_seconds = min(1 / spectra_a_second, seconds / 100)
        transforms = math.ceil(rate * spectrum_seconds / hop)
        is_real = dtype == "rf32"
        bins = np.arange(fft_size // 2 + 1) if is_real else np.arange(fft_size) - fft_size // 2
        self._bin_cycles = bins / fft_size
        self._history = History(len(bins), hop * transforms, seconds, rate, center)
        self._intake = SpectrumIntake(len(bins), self._history, follow_tags)
        self._spectrometers = [
            spectrometer(fft_size, transforms, None, 1, overlap, dtype, each, device=device)
            for each in ("mean", "max")
        ]
        for port, each in enumerate(self._spectrometers):
            self.connect(self, each, (self._intake, port))
        self.message_port_register_hier_out("freq")
        self.msg_connect(self._intake, "freq", self, "freq")
        self.message_port_register_hier_in("bursts")
        self.msg_connect(self, "bursts", self._intake.bursts, "bursts")
        self._view: Any = None

    def qwidget(self) -> Any:
        """The PyQt5 widget, to show or to put in a layout. Call it in Qt's thread."""
        if self._view is None:
            from .view import View

            tune = self._intake.send_frequency
            self._view = View(self._history, self._settings, self._title, self._bin_cycles, tune)
        return self._view.widget

    def save_picture(self, path: str | os.PathLike[str]) -> None:
        """Writes what the widget shows as .png, .jpg or .bmp. Call it in Qt's thread."""
        self.qwidget()
        self._view.save_picture(os.fspath(path))

    def set_db_range(self, db_range: Sequence[float] | None) -> None:
        """Fixes the colours and the spectrum's axis at (min, max) dBFS. None follows the signal."""
        if db_range is None:
            self._settings.db_range = None
        elif np.shape(db_range) == (2,) and -MAX_DB <= db_range[0] < db_range[1] <= MAX_DB:
            self._settings.db_range = float(db_range[0]), float(db_range[1])
        else:
            raise ValueError(
                f"waterfall_sink: db_range is {db_range}; it must be None, or a min and a higher "
                f"max from {-MAX_DB} to {MAX_DB}"
            )

    def db_range(self) -> tuple[float, float] | None:
        return self._settings.db_range

    def set_average(self, average: float) -> None:
        """The seconds over which the spectrum's mean is taken, as far as the waterfall reaches."""
        if not 0 <= average <= _MAX_SECONDS:
            raise ValueError(
                f"waterfall_sink: average is {average}; it must be from 0 to {_MAX_SECONDS} seconds"
            )
        self._settings.average = float(average)

    def average(self) -> float:
        return self._settings.average

    def set_mode(self, mode: str) -> None:
        """A cell is the "max" of its time, or the "mean", which shows weak steady signals."""
        _check_choice("mode", mode, "max", "mean")
        self._settings.mode = mode

    def mode(self) -> str:
        return self._settings.mode

    def set_paused(self, paused: bool) -> None:
        """Holds the picture. The stream flows on, and is there when the pause ends."""
        self._history.set_paused(bool(paused))

    def paused(self) -> bool:
        return self._history.is_paused()

    def set_sample_rate(self, sample_rate: float) -> None:
        self._history.retune(rate=_checked_rate(sample_rate))

    def sample_rate(self) -> float:
        return self._history.sample_rate

    def set_center_freq(self, center_freq: float) -> None:
        self._history.retune(center=_checked_center(center_freq))

    def center_freq(self) -> float:
        return self._history.center_freq

    def warn_not_settable(self, parameter: str, value: object) -> None:
        """For Companion's callbacks."""
        self._spectrometers[0].warn_not_settable(parameter, value)

    def nitems_read(self, which_input: int) -> int:
        """The samples taken so far."""
        return int(min(each.nitems_read(which_input) for each in self._spectrometers))
