"""The blocks that turn a band into audio, with a lane for each station."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

from gnuradio import fft, filter

from ... import gpudsp

AUDIO_RATE = 48_000
_LOUDNESS = 0.5  # of full scale, for full modulation
_REFERENCE_HZ = 400  # which de-emphasis leaves as it is
_LOWEST_AUDIO_HZ = 20
_SIDEBAND_GAP_HZ = 300  # from the carrier
_AUDIO_STOP = 1.25  # times the highest audio frequency; it keeps out FM's stereo pilot
_AUDIO_OVERSAMPLING = 2.6  # likewise, the lowest rate
_RESAMPLER_BRANCHES = 64
_MOST_TUNER_DECIMATION = 512  # the bank grows slow beyond it, so the next filter does the rest


@dataclasses.dataclass(frozen=True)
class Mode:
    bandwidth: float
    transition: float
    """From the channel's edge to where its filter stops everything."""
    deviation: float = 0
    """0 unless it is FM."""
    fm_audio: float = 0
    deemphasis: float = 0
    """In seconds."""
    sideband: int = 0
    squelch_seconds: float = 0.005

    @property
    def shift(self) -> float:
        """From the carrier to the middle of the channel."""
        return self.sideband * (_SIDEBAND_GAP_HZ + self.bandwidth / 2)

    @property
    def highest_audio(self) -> float:
        return self.fm_audio or abs(self.shift) + self.bandwidth / 2


MODES = {
    "wfm": Mode(190e3, 25e3, deviation=75e3, fm_audio=15e3, deemphasis=75e-6),
    "nfm": Mode(14e3, 2e3, deviation=5e3, fm_audio=4e3, deemphasis=750e-6),
    "am": Mode(9e3, 1e3),
    "usb": Mode(2.7e3, 300, sideband=1, squelch_seconds=0.05),
    "lsb": Mode(2.7e3, 300, sideband=-1, squelch_seconds=0.05),
}


def _low_pass(rate: float, kept: float, stopped: float, gain: float = 1) -> Any:
    """Over 70 dB down from `stopped` on."""
    if kept + stopped >= rate:
        return [gain]
    width = (stopped - kept) / 1.4  # firdes makes a Kaiser window too short by this much
    cutoff = (kept + stopped) / 2
    return filter.firdes.low_pass(gain, rate, cutoff, width, fft.window.WIN_KAISER, 7.5)


def _alpha(seconds: float, rate: float) -> float:
    """Of one pole with this time constant."""
    return -math.expm1(-1 / seconds / rate)


class Receivers:
    """Connects the blocks behind `source`. `audio` is the last, and gives a float a station.

    `channels` gives a complex sample a station, before any is demodulated.
    """

    def __init__(
        self,
        flowgraph: Any,
        source: Any,
        rate: float,
        offsets: Sequence[float],
        mode: Mode,
        squelch_db: float | None,
    ) -> None:
        self._flowgraph, self._mode, self._device = flowgraph, mode, source.device()
        self._lanes, self._rate = len(offsets), rate
        self.channels = channels = self._select(source, offsets)
        if squelch_db is not None:
            alpha = _alpha(mode.squelch_seconds, self._rate)
            channels = self._then(channels, gpudsp.pwr_squelch_cc, squelch_db, alpha)
        detect = self._detect_frequency if mode.deviation else self._detect_amplitude
        self.audio = self._resample(detect(channels))

    def _then(self, inputs: Any, kind: Any, *arguments: Any, **keywords: Any) -> Any:
        block = kind(*arguments, **keywords, vlen=self._lanes, device=self._device)
        for port, each in enumerate(inputs if isinstance(inputs, list) else [inputs]):
            self._flowgraph.connect(each, (block, port))
        return block

    def _decimate(self, before: Any, kind: Any, least_rate: float, *edges: float) -> Any:
        step = max(1, int(self._rate / least_rate))
        block = self._then(before, kind, step, _low_pass(self._rate, *edges))
        self._rate /= step
        return block

    def _select(self, source: Any, offsets: Sequence[float]) -> Any:
        """A loose filter at the band's rate, and then a sharp one at a low rate."""
        mode, rate = self._mode, self._rate
        kept, stopped = mode.bandwidth / 2, mode.bandwidth / 2 + mode.transition
        least_rate = max(2 * stopped, _AUDIO_OVERSAMPLING * mode.highest_audio)
        step = max(1, min(int(rate / least_rate / 2), _MOST_TUNER_DECIMATION))
        self._rate /= step
        taps = _low_pass(rate, kept, self._rate - stopped) if step > 1 else [1]
        middles = [offset + mode.shift for offset in offsets]
        bank = gpudsp.tuner_bank(step, taps, middles, rate, device=self._device)
        self._flowgraph.connect(source, bank)
        return self._decimate(bank, gpudsp.fir_filter_ccf, least_rate, kept, stopped)

    def _detect_frequency(self, channels: Any) -> Any:
        seconds = self._mode.deemphasis
        gain = self._rate / (2 * math.pi * self._mode.deviation)
        gain *= math.hypot(1, 2 * math.pi * _REFERENCE_HZ * seconds)
        audio = self._then(channels, gpudsp.quadrature_demod_cf, gain)
        if not seconds:
            return audio
        return self._then(audio, gpudsp.single_pole_iir_filter_ff, _alpha(seconds, self._rate))

    def _detect_amplitude(self, channels: Any) -> Any:
        """Divides by the station's level, so that weak and strong ones are equally loud."""
        audio = level = envelope = self._then(channels, gpudsp.complex_to_mag)
        length = math.ceil(0.02 * self._rate)
        for _ in range(2):  # one would let audio through
            level = self._then(level, gpudsp.moving_average_ff, length, 1 / length)
        # The second keeps an onset within full scale, until the first has risen.
        levels = [level, self._then(envelope, gpudsp.multiply_const_ff, _LOUDNESS)]
        if self._mode.sideband:  # there is no carrier, so the level must last through pauses
            alpha = _alpha(1, self._rate)
            levels.append(self._then(level, gpudsp.single_pole_iir_filter_ff, alpha))
            turn = 2 * math.pi * self._mode.shift / self._rate
            moved_back = self._then(channels, gpudsp.rotator_cc, turn)
            audio = self._then(moved_back, gpudsp.complex_to_real)
        highest = self._then(levels, gpudsp.max_ff, vlen_out=self._lanes)
        above_zero = self._then(highest, gpudsp.add_const_ff, 1e-20)
        return self._then([audio, above_zero], gpudsp.divide_ff)

    def _resample(self, audio: Any) -> Any:
        kept = min(self._mode.highest_audio, self._rate / _AUDIO_OVERSAMPLING)
        stopped = _AUDIO_STOP * kept
        audio = self._decimate(
            audio, gpudsp.fir_filter_fff, _AUDIO_OVERSAMPLING * kept, kept, stopped
        )
        # AM's carrier and FM's mistuning are a constant.
        pole = math.exp(-2 * math.pi * _LOWEST_AUDIO_HZ / self._rate)
        gain = (1 + pole) / 2
        audio = self._then(audio, gpudsp.iir_filter_ffd, [gain, -gain], [1, -pole], False)
        branches, first_image = _RESAMPLER_BRANCHES, self._rate - stopped
        taps = _low_pass(branches * self._rate, kept, first_image, branches * _LOUDNESS)
        ratio = AUDIO_RATE / self._rate
        return self._then(audio, gpudsp.pfb_arb_resampler_fff, ratio, taps, branches)
