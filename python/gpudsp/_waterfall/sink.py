"""The live waterfall's block. Qt is imported only when its widget is asked for."""

import math
import operator
from typing import Any

import numpy as np
import pmt
from gnuradio import gr

from .._blocks import spectrometer
from .._samples import Array
from .._user_blocks.sync import sync_block
from .history import History

_FFT_SIZES = 16, 65536
_MOST_SECONDS = 86_400
# A row takes many spectra, so that the picture still moves after the rate has been lowered.
_MOST_SPECTRA_A_SECOND = 1000
_MOST_VALUES_A_SECOND = 1 << 22


def _checked(name: str, value: float, above: float, most: float) -> float:
    if not above < value <= most:
        raise ValueError(
            f"waterfall_sink: {name} is {value}; it must be above {above:g}, and at most {most:g}"
        )
    return float(value)


def _checked_rate(sample_rate: float) -> float:
    return _checked("sample_rate", sample_rate, 0, 1e15)


def _checked_center(center_freq: float) -> float:
    return _checked("center_freq", center_freq, -1e18, 1e18)


class _Intake(sync_block):
    def __init__(self, bins: int, history: History) -> None:
        super().__init__("waterfall_intake", [(np.float32, (bins,))] * 2, None, device="cpu")
        self._history = history
        self.message_port_register_out(pmt.intern("freq"))

    def work(self, input_items: list[Array], output_items: list[Array]) -> int:
        self._history.add(*input_items)
        return len(input_items[0])

    def send_frequency(self, offset: float) -> None:
        key = pmt.intern("freq")
        self.message_port_pub(key, pmt.cons(key, pmt.from_double(offset)))


class waterfall_sink(gr.hier_block2):  # type: ignore[misc]
    """A Qt spectrum and waterfall of the last `seconds`, in which every sample counts.

    The waterfall shows the highest power in each cell, so a short burst stays visible. Above it are
    the present mean, and the max-hold of all that it shows. A click sends ("freq" . hz) from the
    port "freq", with the offset from the centre, as a translating filter takes it.
    """

    def __init__(
        self,
        sample_rate: float,
        center_freq: float = 0,
        fft_size: int = 1024,
        seconds: float = 10,
        title: str = "",
        *,
        device: str | None = None,
    ) -> None:
        rate, center = _checked_rate(sample_rate), _checked_center(center_freq)
        seconds = _checked("seconds", seconds, 0, _MOST_SECONDS)
        least, most = _FFT_SIZES
        if not least <= operator.index(fft_size) <= most:
            raise ValueError(
                f"waterfall_sink: fft_size is {fft_size}; it must be from {least} to {most}"
            )
        super().__init__("waterfall_sink", gr.io_signature(1, 1, 8), gr.io_signature(0, 0, 0))
        overlap = fft_size // 2  # so that no sample lies only under the edge of a window
        hop = fft_size - overlap
        spectra_a_second = min(_MOST_SPECTRA_A_SECOND, _MOST_VALUES_A_SECOND / fft_size)
        spectrum_seconds = min(1 / spectra_a_second, seconds / 100)
        average = math.ceil(rate * spectrum_seconds / hop)
        self._history = History(fft_size, hop * average, seconds, rate, center)
        self._intake, self._title = _Intake(fft_size, self._history), title
        self._spectrometers = [
            spectrometer(fft_size, average, overlap=overlap, mode=mode, device=device)
            for mode in ("mean", "max")
        ]
        for port, each in enumerate(self._spectrometers):
            self.connect(self, each, (self._intake, port))
        self.message_port_register_hier_out("freq")
        self.msg_connect(self._intake, "freq", self, "freq")
        self._view: Any = None

    def qwidget(self) -> Any:
        """The PyQt5 widget, to show or to put in a layout. Call it in Qt's thread."""
        if self._view is None:
            from .view import View

            self._view = View(self._history, self._title, self._intake.send_frequency)
        return self._view.widget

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
