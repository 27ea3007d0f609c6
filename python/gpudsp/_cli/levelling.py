"""The gain control of AM and SSB, which looks ahead so that an onset finds its gain in place.

The device measures each station about once a millisecond. These frames are few enough for NumPy,
which turns them into the controls that the device applies. Arrays are (frames, stations).
"""

import abc
from typing import Any

import numpy as np

from .._samples import Array
from .._user_blocks.basic import basic_block

FRAME_SECONDS = 1e-3
_SILENCE = 1e-30  # keeps logarithms and quotients finite


def _around(combine: Any, frames: Array, reach: int) -> Array:
    """Combines each frame with `reach` to either side, so the result lacks as many at each end."""
    length, count = 2 * reach + 1, len(frames) - 2 * reach
    result, covered = frames[:count], 1
    for bit in range(1, length.bit_length()):  # each round doubles the run that a row stands for
        half = 1 << bit - 1
        frames = combine(frames[:-half], frames[half:])
        if length >> bit & 1:
            result = combine(result, frames[covered : covered + count])
            covered += 2 * half
    return result


def _smoothed(frames: Array, half_reach: int) -> Array:
    """By a triangle that reaches twice `half_reach` to either side."""
    sums = _around(np.add, _around(np.add, frames, half_reach), half_reach)
    return sums / np.float32((2 * half_reach + 1) ** 2)


def _middle(frames: Array, count: int) -> Array:
    spare = (len(frames) - count) // 2
    return frames[spare : spare + count]


class Leveller(basic_block):
    """Gives a frame of controls for each one measured, `look_ahead` frames late."""

    meter_seconds: float
    """The length of the window with which the device measures."""

    def __init__(self, lanes: int, frame_rate: float, controls: int, reach_seconds: float) -> None:
        item = np.dtype((np.float32, (lanes,)))
        super().__init__("leveller", [item], [item] * controls, device="cpu")
        self._frame_rate = frame_rate
        self.look_ahead = self._frames(reach_seconds)
        self.tail_frames = 0
        """How many to give after the input's end, for the audio that was held back."""
        self._past = np.zeros((2 * self.look_ahead, lanes), np.float32)

    def _frames(self, seconds: float) -> int:
        """Rounds down, so that the parts of a reach never add up to more than the whole."""
        return int(seconds * self._frame_rate)

    @abc.abstractmethod
    def _controls(self, measured: Array, count: int) -> list[Array]:
        """For the middle `count` frames."""

    def _take(self, measured: Array, outputs: list[Array]) -> int:
        count, joined = len(measured), np.concatenate([self._past, measured])
        self._past = joined[count:].copy()
        with np.errstate(all="ignore"):  # the command reports a NaN, when it reaches the audio
            for output, control in zip(outputs, self._controls(joined, count), strict=True):
                output[:count] = control + 0 * _middle(joined, count)
        return count

    def general_work(self, input_items: list[Array], output_items: list[Array]) -> int:
        count = self._take(input_items[0][: len(output_items[0])], output_items)
        self.consume_each(count)
        return count

    def drain(self, output_items: list[Array]) -> int:
        count = min(self.tail_frames if self.nitems_read(0) else 0, len(output_items[0]))
        self.tail_frames -= count
        return count and self._take(self._past[-1:].repeat(count, axis=0), output_items)


class SidebandLeveller(Leveller):
    """From a sideband's power, the gain that brings its peaks to 1."""

    meter_seconds = 2e-3  # so short that no peak of a voice channel is twice what it reads
    _RAMP_SECONDS = 0.012  # the gain falls over four of these, and is down before the syllable
    _PITCH_SECONDS = 0.008  # to either side, bridges the gaps between a low voice's pulses
    _RELEASE_SECONDS = 1  # a time constant that keeps the noise down between words

    def __init__(self, lanes: int, frame_rate: float) -> None:
        super().__init__(lanes, frame_rate, 1, 4 * self._RAMP_SECONDS)
        self._held = np.full(lanes, np.log(_SILENCE), np.float32)

    def _controls(self, measured: Array, count: int) -> list[Array]:
        ramp, pitch = self._frames(self._RAMP_SECONDS), self._frames(self._PITCH_SECONDS)
        log_power = np.log(np.maximum(measured, np.float32(_SILENCE)))
        peaks = _middle(_smoothed(_around(np.maximum, log_power, 2 * ramp), ramp), count)
        # Only what lasts is held, or a crash of static would silence the next seconds.
        lasting = _around(np.minimum, _around(np.maximum, log_power, pitch), 2 * ramp)
        fall = np.float32(2 / self._RELEASE_SECONDS / self._frame_rate)
        fallen = fall * np.arange(1, count + 1, dtype=np.float32)[:, None]
        highest = np.maximum.accumulate(_middle(lasting, count) + fallen)
        held = np.maximum(highest, self._held) - fallen
        self._held = held[-1]
        return [np.exp(np.maximum(peaks, held) / -2)]


class CarrierLeveller(Leveller):
    """From AM's envelope, the carrier to subtract, and the gain that brings it to 1.

    A long mean leaves the bass alone, but lags a carrier that is keyed. So near such a step the
    carrier is the short mean as measured, and the step itself is muted.
    """

    meter_seconds = 8e-3
    _MEAN_SECONDS = 0.01  # half the long mean's reach; it lets audio pass from 30 Hz up
    _STEP_SECONDS = 3e-3  # to either side, over which the short mean makes most of its step
    # Of the lowest to the highest level nearby. Modulation leaves the long mean above the second.
    _STEP_RATIO, _STEADY_RATIO = 0.55, 0.8

    def __init__(self, lanes: int, frame_rate: float) -> None:
        super().__init__(lanes, frame_rate, 2, 4 * self._MEAN_SECONDS)

    def _steadiness(self, level: Array, reach: int, count: int) -> tuple[Array, Array]:
        """From 0 at a step to 1 away from it; and the highest level nearby."""
        near = _middle(level, count + 2 * reach)
        highest = _around(np.maximum, near, reach) + np.float32(_SILENCE)
        above_step = _around(np.minimum, near, reach) / highest - self._STEP_RATIO
        return (above_step / (self._STEADY_RATIO - self._STEP_RATIO)).clip(0, 1), highest

    def _controls(self, measured: Array, count: int) -> list[Array]:
        half = self._frames(self._MEAN_SECONDS)
        long_mean, short_mean = _smoothed(measured, half), _middle(measured, count)
        long_holds, level = self._steadiness(long_mean, 2 * half, count)
        short_holds, _ = self._steadiness(measured, max(1, self._frames(self._STEP_SECONDS)), count)
        carrier = short_mean + long_holds * (_middle(long_mean, count) - short_mean)
        return [np.maximum(long_holds, short_holds) / level, carrier]
