"""The blocks that turn a band into audio, with a lane for each station."""

import cmath
import dataclasses
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from gnuradio import fft, filter

from ... import gpudsp
from .levelling import FRAME_SECONDS, CarrierLeveller, SidebandLeveller

AUDIO_RATE = 48_000
_LOUDNESS = 0.5  # of full scale, for full modulation
_REFERENCE_HZ = 400  # which de-emphasis leaves as it is
_LOWEST_AUDIO_HZ = 20
_SIDEBAND_GAP_HZ = 300  # from the carrier
_AUDIO_STOP = 1.25  # times the highest audio frequency; it keeps out FM's stereo pilot
_AUDIO_OVERSAMPLING = 2.6  # likewise, the lowest rate
_RESAMPLER_BRANCHES = 64
_MAX_TUNER_DECIMATION = 512  # the bank grows slow beyond it, so the next filter does the rest
# CTCSS tones end at 254.1 Hz, and speech begins at 300 Hz, where this filter loses 1 dB.
_TONE_STOP_HZ, _TONE_STOP_DB, _TONE_FILTER_ORDER = 254.1, 40, 10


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
    has_squelch_tones: bool = False
    is_broadcast: bool = False

    @property
    def shift(self) -> float:
        """From the carrier to the middle of the channel."""
        return self.sideband * (_SIDEBAND_GAP_HZ + self.bandwidth / 2)

    @property
    def highest_audio(self) -> float:
        return self.fm_audio or abs(self.shift) + self.bandwidth / 2


MODES = {
    "wfm": Mode(190e3, 25e3, deviation=75e3, fm_audio=15e3, deemphasis=75e-6, is_broadcast=True),
    "nfm": Mode(14e3, 2e3, deviation=5e3, fm_audio=4e3, deemphasis=750e-6, has_squelch_tones=True),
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


def _tone_filter(rate: float) -> Iterator[tuple[list[float], list[float]]]:
    """The two-pole sections of an inverse Chebyshev high-pass, each as forward and feedback taps.

    A FIR filter as steep would delay the audio by 40 ms. GNU Radio designs no IIR filters.
    """
    order, edge = _TONE_FILTER_ORDER, math.tan(math.pi * _TONE_STOP_HZ / rate)
    spread = math.acosh(10 ** (_TONE_STOP_DB / 20)) / order
    for k in range(order // 2):
        angle = math.pi * (2 * k + 1) / (2 * order)
        analogue = 1j * edge * math.cos(angle), 1j * edge * cmath.cos(angle - 1j * spread)
        zero, pole = ((1 + root) / (1 - root) for root in analogue)  # the bilinear transform
        gain = abs((1 + pole) / (1 + zero)) ** 2  # for 1 at half the rate
        yield [gain, -2 * gain * zero.real, gain], [1, -2 * pole.real, abs(pole) ** 2]


class Receivers:
    """Connects the blocks behind `source`. `audio` is the last, and gives a float a station.

    `channels` gives a complex sample a station, before any is demodulated. `gain` scales them.
    """

    def __init__(
        self,
        flowgraph: Any,
        source: Any,
        rate: float,
        offsets: Sequence[float],
        mode: Mode,
        squelch_db: float | None,
        gain: float = 1,
    ) -> None:
        self._flowgraph, self._mode, self._device = flowgraph, mode, source.device()
        self._lanes, self._rate = len(offsets), rate
        self.channels = channels = self._select(source, offsets, gain)
        if squelch_db is not None:
            alpha = _alpha(mode.squelch_seconds, self._rate)
            channels = self._then(channels, gpudsp.pwr_squelch_cc, squelch_db, alpha)
        if mode.deviation:
            audio = self._detect_frequency(channels)
        else:
            audio = (self._detect_sideband if mode.sideband else self._detect_envelope)(channels)
        self.audio = self._resample(audio)

    def _then(self, inputs: Any, kind: Any, *arguments: Any, **keywords: Any) -> Any:
        block = kind(*arguments, **keywords, vlen=self._lanes, device=self._device)
        for port, each in enumerate(inputs if isinstance(inputs, list) else [inputs]):
            self._flowgraph.connect(each, (block, port))
        return block

    def _decimate(self, before: Any, kind: Any, min_rate: float, *edges: float) -> Any:
        step = max(1, int(self._rate / min_rate))
        block = self._then(before, kind, step, _low_pass(self._rate, *edges))
        self._rate /= step
        return block

    def _select(self, source: Any, offsets: Sequence[float], gain: float) -> Any:
        """A loose filter at the band's rate, and then a sharp one at a low rate."""
        mode, rate = self._mode, self._rate
        kept, stopped = mode.bandwidth / 2, mode.bandwidth / 2 + mode.transition
        min_rate = max(2 * stopped, _AUDIO_OVERSAMPLING * mode.highest_audio)
        step = max(1, min(int(rate / min_rate / 2), _MAX_TUNER_DECIMATION))
        self._rate /= step
        taps = _low_pass(rate, kept, self._rate - stopped, gain) if step > 1 else [gain]
        middles = [offset + mode.shift for offset in offsets]
        bank = gpudsp.tuner_bank(step, taps, middles, rate, device=self._device)
        self._flowgraph.connect(source, bank)
        return self._decimate(bank, gpudsp.fir_filter_ccf, min_rate, kept, stopped)

    def _detect_frequency(self, channels: Any) -> Any:
        seconds = self._mode.deemphasis
        gain = self._rate / (2 * math.pi * self._mode.deviation)
        gain *= math.hypot(1, 2 * math.pi * _REFERENCE_HZ * seconds)
        audio = self._then(channels, gpudsp.quadrature_demod_cf, gain)
        if not seconds:
            return audio
        return self._then(audio, gpudsp.single_pole_iir_filter_ff, _alpha(seconds, self._rate))

    def _detect_envelope(self, channels: Any) -> Any:
        envelope = self._then(channels, gpudsp.complex_to_mag)
        return self._levelled(envelope, envelope, CarrierLeveller)

    def _detect_sideband(self, channels: Any) -> Any:
        turn = 2 * math.pi * self._mode.shift / self._rate
        audio = self._then(self._then(channels, gpudsp.rotator_cc, turn), gpudsp.complex_to_real)
        power = self._then(channels, gpudsp.complex_to_mag_squared)
        return self._levelled(audio, power, SidebandLeveller)

    def _levelled(
        self, audio: Any, measure: Any, kind: type[CarrierLeveller | SidebandLeveller]
    ) -> Any:
        """Makes weak and strong stations equally loud. The audio keeps its timing and length."""
        frame = max(1, round(FRAME_SECONDS * self._rate))
        leveller = kind(self._lanes, self._rate / frame)
        half_window = round(kind.meter_seconds * self._rate / 2)
        window = np.blackman(2 * half_window + 3)[1:-1]
        meter = self._then(measure, gpudsp.fir_filter_fff, frame, window / window.sum())
        self._flowgraph.connect(meter, leveller)
        ramps = np.bartlett(2 * frame + 1)[1:-1]
        gain, *carrier = (
            self._then((leveller, port), gpudsp.interp_fir_filter_fff, frame, ramps)
            for port in range(len(leveller.out_sig()))
        )

        lag = half_window + leveller.look_ahead * frame + frame - 1
        leveller.tail_frames = math.ceil(lag / frame) + 1
        item_bytes = np.dtype(np.float32).itemsize * self._lanes
        waiting = gpudsp.delay(item_bytes, lag, device=self._device)
        self._flowgraph.connect(audio, waiting)
        audio = self._then([waiting, *carrier], gpudsp.sub_ff) if carrier else waiting
        on_time = gpudsp.skiphead(item_bytes, lag, device=self._device)
        self._flowgraph.connect(self._then([audio, gain], gpudsp.multiply_ff), on_time)
        return on_time

    def _resample(self, audio: Any) -> Any:
        kept = min(self._mode.highest_audio, self._rate / _AUDIO_OVERSAMPLING)
        stopped = _AUDIO_STOP * kept
        audio = self._decimate(
            audio, gpudsp.fir_filter_fff, _AUDIO_OVERSAMPLING * kept, kept, stopped
        )
        if self._mode.has_squelch_tones and self._mode.deemphasis:  # without it, this may be data
            for forward, feedback in _tone_filter(self._rate):
                audio = self._then(audio, gpudsp.iir_filter_ffd, forward, feedback, False)
        # FM's mistuning is a constant.
        pole = math.exp(-2 * math.pi * _LOWEST_AUDIO_HZ / self._rate)
        gain = (1 + pole) / 2
        audio = self._then(audio, gpudsp.iir_filter_ffd, [gain, -gain], [1, -pole], False)
        branches, first_image = _RESAMPLER_BRANCHES, self._rate - stopped
        taps = _low_pass(branches * self._rate, kept, first_image, branches * _LOUDNESS)
        ratio = AUDIO_RATE / self._rate
        return self._then(audio, gpudsp.pfb_arb_resampler_fff, ratio, taps, branches)
