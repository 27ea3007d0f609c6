"""play_example.py PROGRAM TAPS.json OUT.npz [WANTED.npz]

Plays a program from Companion, and saves the first bytes of the streams that TAPS has as keys,
BLOCK-PORT. It waits for those whose value is true, however slow the machine is.
Without WANTED it plays twice, and keeps the streams that repeat.
It knows nothing of gpudsp.
"""

import json
import os
import random
import runpy
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np
from gnuradio import gr
from PyQt5 import Qt

TAPPED_BYTES = 16_384
FIRST_SECONDS, MOST_SECONDS = 1.5, 60
# Kept to the end, as Companion's main() does. Dropping one deletes its window, and GNU Radio's Qt
# sinks then use the freed widgets as they go.
PLAYED = []


class FirstItems(gr.sync_block):
    """Unlike a head, it does not end the flowgraph."""

    def __init__(self, item_bytes):
        super().__init__("first items", [np.dtype((np.uint8, (item_bytes,)))], None)
        self.bytes = b""

    def work(self, input_items, output_items):
        self.bytes += input_items[0].ravel()[: TAPPED_BYTES - len(self.bytes)].tobytes()
        return len(input_items[0])


def play(flowgraph, is_over):
    PLAYED.append(flowgraph)
    flowgraph.start()
    began = time.monotonic()
    while not is_over(time.monotonic() - began):
        Qt.QApplication.processEvents()
        time.sleep(0.01)
    flowgraph.stop()
    flowgraph.wait()


def first_bytes(make, streams, wanted):
    """Until each stream has as many as `wanted` says, or else for a while."""
    random.seed(0)
    np.random.seed(0)
    flowgraph, taps = make(), {}
    for name in streams:
        block, port = getattr(flowgraph, name.partition("-")[0]), int(name.partition("-")[2])
        taps[name] = FirstItems(block.output_signature().sizeof_stream_item(port))
        flowgraph.connect((block, port), taps[name])

    def is_over(seconds):
        enough = wanted or dict.fromkeys(taps, TAPPED_BYTES)
        short = [name for name, count in enough.items() if len(taps[name].bytes) < count]
        has_begun = any(tap.bytes for tap in taps.values())
        is_patient = wanted or not has_begun or any(streams[name] for name in short)
        return not short or seconds > (MOST_SECONDS if is_patient else FIRST_SECONDS)

    play(flowgraph, is_over)
    return {name: tap.bytes for name, tap in taps.items()}


def errors_of_sliders(flowgraph):
    errors, is_window = [], isinstance(flowgraph, Qt.QWidget)
    sliders = flowgraph.findChildren(Qt.QAbstractSlider) if is_window else []
    sliders = [each for each in sliders if not isinstance(each, Qt.QScrollBar)]

    def move_one(seconds):
        if sliders:
            slider = sliders.pop()
            slider.setValue(slider.value() + (1 if slider.value() < slider.maximum() else -1))
        return not sliders and seconds > 0.2

    with mock.patch("sys.excepthook", lambda _, error, __: errors.append(repr(error))):
        play(flowgraph, move_one)
    return errors


def main(program, listed, result, earlier=None):
    sys.path.insert(0, os.path.dirname(program))
    application = Qt.QApplication([])  # noqa: F841
    make, streams = (
        runpy.run_path(program)[Path(program).stem],
        json.loads(Path(listed).read_text()),
    )
    if earlier:
        # A stream that ends may be a few items shorter.
        wanted = {name: len(each) * 7 // 8 for name, each in np.load(earlier).items()}
        found = first_bytes(make, streams, wanted)
    else:
        first, second = (first_bytes(make, streams, None) for _ in range(2))
        cut = {name: each[: len(second[name])] for name, each in first.items()}
        found = {name: each for name, each in cut.items() if each and second[name].startswith(each)}
    np.savez(result, **{name: np.frombuffer(each, "u1") for name, each in found.items()})
    print("errors of sliders:", errors_of_sliders(make()), flush=True)
    os._exit(0)  # some examples have threads that never end


if __name__ == "__main__":
    main(*sys.argv[1:])
