"""Running one flowgraph three ways: of stock blocks, moved by accelerate(), and of placed twins."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest
from gnuradio import analog, blocks, channels, digital, fec, fft, filter, gpudsp, gr
from harness import accelerated

STOCK = SimpleNamespace(
    **vars(analog)
    | vars(blocks)
    | vars(channels)
    | vars(digital)
    | vars(fec)
    | vars(fft)
    | vars(filter)
)
WAYS = pytest.mark.parametrize("way", ["moved", "placed"])


def in_way(way, program):
    """`program` gets the module that it should take its blocks from."""
    with accelerated(way == "moved", explain=False):
        return program(gpudsp if way == "placed" else STOCK)


def stock_and_ours(way, program):
    return in_way("stock", program), in_way(way, program)


class Watcher(gr.basic_block):
    """Notes the most items and room that a call has. With an output, it passes its input on."""

    def __init__(self, dtype, has_output=False):
        super().__init__("watcher", [np.dtype(dtype)], [np.dtype(dtype)] if has_output else None)
        self.max_items = self.max_room = 0

    def general_work(self, input_items, output_items):
        count = len(input_items[0])
        self.max_items = max(self.max_items, count)
        for output in output_items:
            self.max_room = max(self.max_room, len(output))
            count = min(count, len(output))
            output[:count] = input_items[0][:count]
        self.consume_each(count)
        return count


class Gate(gr.sync_block):
    """A sink that keeps what it gets, and at item `stop_at` calls `action` before it takes more."""

    def __init__(self, dtype, stop_at, action):
        super().__init__("gate", [np.dtype(dtype)], None)
        self._left, self._action, self._parts = stop_at, action, []
        self.has_acted = threading.Event()

    def work(self, input_items, output_items):
        if self._left == 0:
            self._action()
            self.has_acted.set()
        count = len(input_items[0]) if self._left <= 0 else min(self._left, len(input_items[0]))
        self._parts.append(input_items[0][:count].copy())
        self._left -= count
        return count

    def data(self):
        return np.concatenate(self._parts)


class Pieces(gr.sync_block):
    """A source of `x` that gives only as much as allow() has let it, and ends after all."""

    def __init__(self, x):
        super().__init__("pieces", None, [x.dtype])
        self._x, self._given, self._allowed = x, 0, 0
        self._changed = threading.Event()

    def allow(self, items):
        self._allowed = items
        self._changed.set()

    def work(self, input_items, output_items):
        if self._given == len(self._x):
            return -1
        if self._given == self._allowed:
            self._changed.wait(0.02)
            self._changed.clear()
        count = min(len(output_items[0]), self._allowed - self._given)
        output_items[0][:count] = self._x[self._given : self._given + count]
        self._given += count
        return count
