"""A recording's bursts, in bounded memory, and the ways to show them."""

import bisect
import json
import math
import sqlite3
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pmt
from gnuradio import gr

from .. import Recording

_MAX_BOXES = 2000
# Each column's head, its scale and its decimals.
_COLUMNS = [
    ("start (ms)", 1e3, 3),
    ("length (ms)", 1e3, 3),
    ("frequency (MHz)", 1e-6, 6),
    ("width (kHz)", 1e-3, 3),
]
_COLUMNS_WITHOUT_RATE = [
    ("first sample", 1.0, 0),
    ("samples", 1.0, 0),
    ("cycles/sample", 1.0, 4),
    ("width", 1.0, 4),
]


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


class BurstPrinter:
    """Prints bursts one by one, as a table or as a JSON list."""

    def __init__(self, as_json: bool, has_rate: bool) -> None:
        self._as_json, self._has_begun = as_json, False
        self._stream = sys.stdout
        self._columns = _COLUMNS if has_rate else _COLUMNS_WITHOUT_RATE

    def print(self, burst: Burst) -> None:
        if self._as_json:
            # The comma leads, so that each burst's line is whole as soon as it is printed.
            text = (", " if self._has_begun else "[\n  ") + json.dumps(burst._asdict())
        else:
            cells = zip(burst, self._columns, strict=False)
            text = " ".join(f"{x * scale:16.{digits}f}" for x, (_, scale, digits) in cells)
            text += f" {burst.snr_db:9.1f}"
            if not self._has_begun:
                heads = " ".join(f"{head:>16}" for head, _, _ in self._columns)
                text = f"{heads} {'SNR (dB)':>9}\n{text}"
        print(text, file=self._stream)
        self._has_begun = True

    def print_now(self, burst: Burst) -> None:
        self.print(burst)
        self._stream.flush()

    def finish(self) -> None:
        if self._as_json:
            print("]" if self._has_begun else "[\n]", file=self._stream)


class BurstList:
    """The detector reports bursts as they end. A database on disk sorts them by their starts.

    The detector's stream begins at the recording's sample `offset`. `on_burst` gets each burst as
    it is added.
    """

    def __init__(
        self, recording: Recording, offset: int, on_burst: Callable[[Burst], None] | None
    ) -> None:
        self._rate, self._offset, self._on_burst = recording.rate or 1, offset, on_burst
        tunings = {0: 0.0, **recording._centres(0.0)}
        self._tunings = sorted(tunings.items()) if recording.rate else [(0, 0.0)]
        self._table = sqlite3.connect("", check_same_thread=False)
        self._table.execute(f"CREATE TABLE bursts ({', '.join(Burst._fields)}, offset_hz)")
        self.count = 0

    def _centre_at(self, sample: int) -> float:
        return self._tunings[bisect.bisect(self._tunings, (sample, math.inf)) - 1][1]

    def first_sample(self, fields: Any) -> int:
        """In the recording."""
        return self._offset + int(entry(fields, "sample_start"))

    def described(self, fields: Any) -> Burst:
        first = self.first_sample(fields)
        duration, frequency, width, snr = (entry(fields, key) for key in Burst._fields[1:])
        return Burst(first / self._rate, duration, self._centre_at(first) + frequency, width, snr)

    def add(self, fields: Any) -> None:
        burst = self.described(fields)
        row = *burst, entry(fields, "offset_hz")
        self._table.execute("INSERT INTO bursts VALUES (?, ?, ?, ?, ?, ?)", row)
        self.count += 1
        if self._on_burst:
            self._on_burst(burst)

    def close(self) -> None:
        self._table.close()

    def __iter__(self) -> Iterator[Burst]:
        rows = self._table.execute("SELECT * FROM bursts ORDER BY start_s, frequency_hz")
        return (Burst(*row[:-1]) for row in rows)

    def draw_boxes(self, axes: Any, units_a_hz: float) -> None:
        """The strongest, on a waterfall whose frequencies are those of the first tuning."""
        strongest = self._table.execute(
            "SELECT start_s, duration_s, offset_hz, bandwidth_hz FROM bursts "
            "ORDER BY snr_db DESC LIMIT ?",
            (_MAX_BOXES,),
        )
        # The margin keeps a short burst from vanishing under its own box.
        across, down = (abs(b - a) / 200 for a, b in (axes.get_xlim(), axes.get_ylim()))
        axes.autoscale(False)
        for start, duration, offset, width in strongest:
            middle = (self._centre_at(self._offset) + offset) * units_a_hz
            half = width * units_a_hz / 2 + across
            left, right = middle - half, middle + half
            top, bottom = start - down, start + duration + down
            axes.fill(
                (left, right, right, left), (top, top, bottom, bottom), fill=False, ec="red", lw=0.8
            )
