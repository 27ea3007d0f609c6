"""GNU Radio's own examples under accelerate(): the same samples, and sliders that work.

Each runs in a process of its own, through this file's main().
"""

import contextlib
import os
import re
import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from gnuradio import gpudsp, gr
from harness import ROOT, accelerated, assert_close, wait_until

FOLDER = Path(gr.prefix()) / "share/gnuradio/examples"
NEEDS_THE_OUTSIDE = re.compile(
    "audio|ctrlport|file|iio|network|osmo|socket|soapy|tcp|tuntap|udp|uhd|video|xmlrpc|zeromq"
)
DOES_NO_WORK = {"blocks_head", "blocks_null_sink"}
OSCILLATORS, DRIFT_A_STEP = ("frequency_modulator", "freq_xlating_fir_filter", "sig_source"), 5e-7
TAPPED_BYTES, SECONDS = 8192, 0.4


def is_suitable(path):
    text = path.read_text()
    ids = set(re.findall(r"^  id: (\w+)", text, re.MULTILINE))
    twins = {id for id in ids if (ROOT / f"grc/gpudsp_{id}.block.yml").exists()}
    is_program = not re.search(r"generate_options: (hb|bokeh)|output_language: cpp", text)
    return is_program and twins - DOES_NO_WORK and not any(map(NEEDS_THE_OUTSIDE.search, ids))


EXAMPLES = [path for path in sorted(FOLDER.rglob("*.grc")) if is_suitable(path)]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Gives an example's Python file, compiled once for all devices."""
    compiled = {}

    def program(example):
        if example not in compiled:
            folder = tmp_path_factory.mktemp("example")
            subprocess.run(["grcc", "-o", folder, example], capture_output=True)
            compiled[example] = [p for p in folder.glob("*.py") if os.access(p, os.X_OK)]
        return compiled[example]

    return program


def comparable_streams(nodes):
    """Those of twins, unless messages time them, or a stock loop may magnify a twin's rounding."""
    doubtful = {
        node
        for node in nodes
        if node.has_messages
        or not (node.record or node.block.name() == "throttle")
        and any(each.record for each in node.upstream())
    }
    tapped = [n for n in nodes if n.record and n.outputs and not doubtful & {n, *n.upstream()}]
    return [node.outputs[0] for node in sorted(tapped, key=lambda node: node.id)]


def tolerance_for(stream):
    """A stock oscillator's phase step is rounded to single precision, so it drifts."""
    node = stream.writer.node
    rates = [each.output_rate for each in (node, *node.upstream()) if each.family in OSCILLATORS]
    steps = TAPPED_BYTES / stream.item_bytes * max(rates, default=0) / node.output_rate
    return 1e-4 + DRIFT_A_STEP * steps


class FirstItems(gr.sync_block):
    """Unlike a head, it does not end the flowgraph."""

    def __init__(self, stream):
        super().__init__("first items", [np.dtype((np.uint8, (stream.item_bytes,)))], None)
        self.bytes, self.tolerance = [], tolerance_for(stream)

    def work(self, input_items, output_items):
        self.bytes += input_items[0].ravel()[: TAPPED_BYTES - len(self.bytes)].tolist()
        return len(input_items[0])


def tapped(make):
    np.random.seed(0)
    flowgraph = make()
    with contextlib.closing(gpudsp._accelerate.graph.Graph(flowgraph._impl)) as graph:
        streams = comparable_streams(graph.nodes)
        taps = list(map(FirstItems, streams))
        for stream, tap in zip(streams, taps, strict=True):
            flowgraph.connect(stream.writer.node.block, tap)
    return flowgraph, taps


def play(flowgraph, application, action=lambda: None):
    flowgraph.start()
    action()
    for _ in range(int(SECONDS / 0.01)):
        application.processEvents()
        time.sleep(0.01)
    flowgraph.stop()
    flowgraph.wait()


def move_sliders(flowgraph):
    from PyQt5 import Qt

    is_window = isinstance(flowgraph, Qt.QWidget)
    for slider in flowgraph.findChildren(Qt.QAbstractSlider) if is_window else ():
        if not isinstance(slider, Qt.QScrollBar):
            slider.setValue(slider.value() + (1 if slider.value() < slider.maximum() else -1))


def errors_of_sliders(flowgraph, application):
    errors = []
    with mock.patch("sys.excepthook", lambda _, error, __: errors.append(repr(error))):
        play(flowgraph, application, lambda: move_sliders(flowgraph))
    return errors


def main(program):
    from PyQt5 import Qt

    sys.path.insert(0, os.path.dirname(program))
    application, make = Qt.QApplication([]), runpy.run_path(program)[Path(program).stem]
    with accelerated():  # so that the stock runs know their twins too
        pass
    (first, stock), (second, again) = tapped(make), tapped(make)
    play(first, application)
    play(second, application)
    print("stock runs", flush=True)
    with accelerated():
        (third, ours), fourth = tapped(make), make()
        flowing = [tap for tap, wanted in zip(ours, stock, strict=True) if wanted.bytes]
        play(third, application, lambda: wait_until(lambda: all(tap.bytes for tap in flowing)))
        errors = errors_of_sliders(fourth, application)
    if errors:  # a few examples' sliders call setters that their stock blocks lack
        assert errors == errors_of_sliders(make(), application), errors
    for taps in zip(ours, stock, again, strict=True):
        common = min(len(tap.bytes) for tap in taps)
        got, wanted, repeated = (np.array(tap.bytes[:common], "u1") for tap in taps)
        if np.array_equal(wanted, repeated) and not np.array_equal(got, wanted):
            assert_close(got.view("f4"), wanted.view("f4"), taps[0].tolerance)
    print("agrees", flush=True)
    os._exit(0)  # some examples have threads that never end


@pytest.mark.skipif(not shutil.which("grcc"), reason="this GNU Radio has no Companion")
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_example(programs, device, example):
    if not programs(example):
        pytest.skip("grcc cannot compile it here")
    done = subprocess.run(
        [sys.executable, __file__, *programs(example)],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": os.getcwd()},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=200,
    )
    if "stock runs" not in done.stdout:
        pytest.skip("it fails here without gpudsp: " + done.stderr[-200:])
    assert "agrees" in done.stdout, done.stderr[-3000:]
    assert "moved" in done.stderr and "has no effect" not in done.stderr


if __name__ == "__main__":
    main(sys.argv[1])
