"""A recording's bursts, in bounded memory, and the ways to show them."""

import bisect
import json
import math
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pmt
from gnuradio import gr

from .. import Recording

_MOST_BOXES = 2000


class Burst(NamedTuple):
    start_s: float
    duration_s: float
    frequency_hz: float
    bandwidth_hz: float
    snr_db: float


def entry(fields: Any, key: str) -> float:
    return float(pmt.to_double(pmt.dict_ref(fields, pmt.intern(key), pmt.PMT_NIL)))


class MessageSink(gr.basic_block):  # type: ignore[misc]
    """Hands each message to a function, and keeps its first error for finish()."""

    def __init__(self, take: Callable[[Any], None]) -> None:
        super().__init__("message_sink", None, None)
        self._take = take
        self._error: Exception | None = None
        self.message_port_register_in(pmt.intern("in"))
        self.set_msg_handler(pmt.intern("in"), self.handle)

    def handle(self, message: Any) -> None:
        try:
            self._take(message)
        except Exception as error:  # GNU Radio would only print it
            self._error = self._error or error

    def finish(self) -> None:
        """GNU Radio may end a block while its last messages still wait."""
        while self.nmsgs(pmt.intern("in")):
            self.handle(self.delete_head_nowait(pmt.intern("in")))
        if self._error:
            raise self._error


class BurstList:
    """The detector reports bursts as they end. A database on disk sorts them by their starts."""

    def __init__(self, recording: Recording) -> None:
        self._rate = recording.rate
        self._side = (recording._sideband or 1) if recording.format.startswith("r") else 0
        tunings = {0: 0.0, **recording._centres(0.0)}
        self._tunings = sorted(tunings.items()) if recording.rate else [(0, 0.0)]
        self._table = sqlite3.connect("", check_same_thread=False)
        self._table.execute(f"CREATE TABLE bursts ({', '.join(Burst._fields)}, offset_hz)")
        self.count = 0

    def described(self, fields: Any) -> Burst:
        tuning = bisect.bisect(self._tunings, (entry(fields, "sample_start"), math.inf)) - 1
        burst = Burst(*(entry(fields, key) for key in Burst._fields))
        return burst._replace(frequency_hz=burst.frequency_hz + self._tunings[tuning][1])

    def is_mirror_image(self, fields: Any) -> bool:
        """Real samples show each burst twice, unless it reaches 0 Hz or half of the rate."""
        if not self._side:
            return False
        beyond, half = -self._side * entry(fields, "offset_hz"), entry(fields, "bandwidth_hz") / 2
        return half < beyond < (self._rate or 1) / 2 - half

    def add(self, fields: Any) -> None:
        if self.is_mirror_image(fields):
            return
        row = *self.described(fields), entry(fields, "offset_hz")
        self._table.execute("INSERT INTO bursts VALUES (?, ?, ?, ?, ?, ?)", row)
        self.count += 1

    def close(self) -> None:
        self._table.close()

    def __iter__(self) -> Iterator[Burst]:
        rows = self._table.execute("SELECT * FROM bursts ORDER BY start_s, frequency_hz")
        return (Burst(*row[:-1]) for row in rows)

    def print_json(self) -> None:
        print("[", end="")
        for index, burst in enumerate(self):
            print("," * (index > 0), "\n ", json.dumps(burst._asdict()), sep="", end="")
        print("\n]")

    def print_table(self) -> None:
        if self._rate:
            heads = "start (ms)", "length (ms)", "frequency (MHz)", "width (kHz)"
            scales, digits = (1e3, 1e3, 1e-6, 1e-3), (3, 3, 6, 3)
        else:
            heads = "first sample", "samples", "cycles/sample", "width"
            scales, digits = (1, 1, 1, 1), (0, 0, 4, 4)
        print(*(f"{head:>16}" for head in heads), f"{'SNR (dB)':>9}")
        for burst in self:
            cells = zip(burst, scales, digits, strict=False)
            print(*(f"{x * scale:16.{n}f}" for x, scale, n in cells), f"{burst.snr_db:9.1f}")

    def draw_boxes(self, axes: Any, units_a_hz: float) -> None:
        """The strongest, on a waterfall whose frequencies are those of the first tuning."""
        strongest = self._table.execute(
            "SELECT start_s, duration_s, offset_hz, bandwidth_hz FROM bursts "
            "ORDER BY snr_db DESC LIMIT ?",
            (_MOST_BOXES,),
        )
        # The margin keeps a short burst from vanishing under its own box.
        across, down = (abs(b - a) / 200 for a, b in (axes.get_xlim(), axes.get_ylim()))
        axes.autoscale(False)
        for start, duration, offset, width in strongest:
            middle = (self._tunings[0][1] + offset) * units_a_hz
            half = width * units_a_hz / 2 + across
            left, right = middle - half, middle + half
            top, bottom = start - down, start + duration + down
            axes.fill(
                (left, right, right, left), (top, top, bottom, bottom), fill=False, ec="red", lw=0.8
            )
