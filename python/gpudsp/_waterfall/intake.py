"""The blocks inside the waterfall that fill its history."""

import itertools
import math
import operator
from typing import Any

import numpy as np
import pmt
from gnuradio import gr

from .._samples import Array
from .._user_blocks.sync import sync_block
from .history import Burst, History
from .tuning_tags import TuningTags, is_about_tuning, number_in


class SpectrumIntake(sync_block):
    def __init__(self, bins: int, history: History, follows_tags: bool) -> None:
        super().__init__("waterfall_intake", [(np.float32, (bins,))] * 2, None, device="cpu")
        self._history = history
        self._tuning = TuningTags(self.gateway, history) if follows_tags else None
        self.bursts = BurstIntake(history)  # a flowgraph keeps this block alive, but not that one
        self.message_port_register_out(pmt.intern("freq"))

    def start(self) -> bool:
        self._history.begin_run()
        return True

    def work(self, input_items: list[Array], output_items: list[Array]) -> int:
        (means, peaks), done = input_items, 0
        if self._tuning:
            self._tuning.retry()
            tags = filter(is_about_tuning, self.get_tags_in_window(0, 0, len(means)))
            for offset, together in itertools.groupby(tags, operator.attrgetter("offset")):
                place = offset - self.nitems_read(0)
                self._history.add(means[done:place], peaks[done:place])
                before = self._history.sample_rate, self._history.center_freq
                self._tuning.take(list(together))
                done = place
                if offset and before != (self._history.sample_rate, self._history.center_freq):
                    self._history.skip_first_spectrum()  # it holds samples of both tunings
                    done += 1
        self._history.add(means[done:], peaks[done:])
        return len(means)

    def send_frequency(self, offset: float) -> None:
        key = pmt.intern("freq")
        self.message_port_pub(key, pmt.cons(key, pmt.from_double(offset)))


class BurstIntake(gr.basic_block):  # type: ignore[misc]
    """A block of its own, because a detector's last bursts come after the stream has ended."""

    def __init__(self, history: History) -> None:
        super().__init__("waterfall_bursts", None, None)
        self._history, self._port, self._has_warned = history, pmt.intern("bursts"), False
        self.message_port_register_in(self._port)
        self.set_msg_handler(self._port, self.take)

    def take(self, message: Any) -> None:
        fields = pmt.car(message) if pmt.is_pdu(message) else message

        def entry(key: str) -> float:
            try:
                return number_in(pmt.dict_ref(fields, pmt.intern(key), pmt.PMT_NIL))
            except (ValueError, RuntimeError):  # it is no dictionary
                return math.nan

        burst = Burst(*map(entry, Burst._fields))
        if math.isnan(burst.offset_hz):
            burst = burst._replace(offset_hz=entry("frequency_hz") - self._history.center_freq)
        if all(map(math.isfinite, burst)):
            self._history.add_burst(burst)
        elif not self._has_warned:
            self._has_warned = True
            self.logger.warn(
                "a message is not boxed: it must be a dictionary with numbers for start_s, "
                "duration_s, bandwidth_hz, and offset_hz or frequency_hz"
            )

    def stop(self) -> bool:
        """GNU Radio may end a block while its last messages still wait."""
        while self.nmsgs(self._port):
            self.take(self.delete_head_nowait(self._port))
        return True
