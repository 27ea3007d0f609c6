"""Signals, comparisons, and ways to push arrays through a block."""

import contextlib
import inspect
import itertools
import math
import mmap
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pmt
from gnuradio import blocks, gpudsp, gr

SUPPORT = Path(__file__).resolve().parent
ROOT = SUPPORT.parents[1]
IMPORTS_TESTS = f"import sys; sys.path += {[str(each) for each in SUPPORT.parent.iterdir()]!r}"
"""A script that begins with this can import the tests' modules."""
LTE = "f1815.3_s19.2_bw20_0.08s_hackrf-1.bin"
WMBUS = "rtlsdr_868.625M_2M4_issue48.cu8"

_file_numbers = itertools.count()


def noise(*shape, seed=0, dtype="c8"):
    """Of unit power."""
    random = np.random.default_rng([seed, *shape])
    if np.dtype(dtype).kind != "c":
        return random.standard_normal(shape).astype(dtype)
    return (random.standard_normal((*shape, 2)).view("c16")[..., 0] / 2**0.5).astype(dtype)


def tone(cycles, count):
    return np.exp(2j * np.pi * cycles * np.arange(count)).astype("c8")


def power_db(x):
    return 10 * np.log10(np.mean(np.abs(x) ** 2, dtype=float) + 1e-300)


def residual_db(error, desired):
    """Over the last half."""
    return power_db(error[len(error) // 2 :]) - power_db(desired[len(desired) // 2 :])


def assert_close(result, expected, tolerance=2e-6):
    """Bounds the RMS error, and the peak one, relative to the expected signal. 0 means equal."""
    result, expected = np.ravel(result), np.ravel(expected)
    assert result.size == expected.size
    if tolerance == 0 or not expected.size:
        assert np.array_equal(result, expected)
        return
    error = np.abs(result - expected.astype(np.result_type(expected, float)))
    size = np.abs(expected).astype(float)
    assert np.sqrt(np.mean(error**2)) <= tolerance * np.sqrt(np.mean(size**2))
    assert error.max() <= 10 * tolerance * size.max()


def source(array, itemsize=None):
    """A stock source of the array's bytes."""
    array = np.ascontiguousarray(array)
    itemsize = itemsize or array.itemsize
    if not array.size:
        return blocks.vector_source_b([], False, itemsize)
    path = f"source-{next(_file_numbers)}"
    array.tofile(path)
    return blocks.file_source(itemsize, path)


def without_a_twin(itemsize):
    """A stock block that passes its items and tags on, and never moves."""
    return blocks.annotator_raw(itemsize)


class Sink:
    """A stock sink whose bytes come back as an array."""

    def __init__(self, dtype="c8", itemsize=None):
        self.dtype, self.path = np.dtype(dtype), f"sink-{next(_file_numbers)}"
        self.block = blocks.file_sink(itemsize or self.dtype.itemsize, self.path)
        self.block.set_unbuffered(True)

    def to_basic_block(self):
        return self.block.to_basic_block()

    def data(self):
        return np.fromfile(self.path, self.dtype)


def connected(*chains):
    flowgraph = gr.top_block()
    for chain in chains:
        flowgraph.connect(*chain)
    return flowgraph


def run(*chains):
    connected(*chains).run()


@contextlib.contextmanager
def running(*chains):
    flowgraph = connected(*chains)
    flowgraph.start()
    try:
        yield flowgraph
    finally:
        flowgraph.stop()
        flowgraph.wait()


@contextlib.contextmanager
def accelerated(is_wanted=True, **options):
    """Within it, all that can move does, with an explanation. After it, the hooks do nothing."""
    if is_wanted:
        gpudsp.accelerate(**{"move_all": True, "explain": True, **options})
    try:
        yield
    finally:
        if is_wanted:
            gpudsp._accelerate.listener.options = None
            os.unsetenv("GR_CONF_PERFCOUNTERS_ON")


def moved_count(capfd):
    """How many blocks accelerate() last said that it moved, and of how many."""
    return tuple(map(int, re.findall(r"moved (\d+) of (\d+)", capfd.readouterr().err)[-1]))


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


class Failing(gpudsp.sync_block):
    """Passes some items on, and then raises."""

    def __init__(self, after=0, name="failing"):
        super().__init__(name, ["c8"], ["c8"], device="cpu")
        self.left = after

    def work(self, input_items, output_items):
        if self.left == 0:
            raise OSError("on purpose")
        count = min(len(input_items[0]), self.left)
        output_items[0][:count] = input_items[0][:count]
        self.left -= count
        return count


def through(block, *inputs, dtypes=("c8",)):
    """The block's flat outputs in a flowgraph, one for each of `dtypes`."""
    chains = []
    for port, array in enumerate(inputs):
        size = block.input_signature().sizeof_stream_item(port)
        # A stock buffer of large, odd items would be enormous.
        unit = size if size <= 1024 else math.gcd(size, 8)
        grouped = [gpudsp.stream_to_vector(unit, size // unit)] if unit < size else []
        chains.append([source(array, unit), *grouped, (block, port)])
    sinks = [Sink(t, block.output_signature().sizeof_stream_item(k)) for k, t in enumerate(dtypes)]
    run(*chains, *([(block, port), sink] for port, sink in enumerate(sinks)))
    return sinks[0].data() if len(sinks) == 1 else [sink.data() for sink in sinks]


def tag(offset, key, value):
    return gr.tag_utils.python_to_tag((offset, pmt.intern(key), pmt.to_pmt(value), pmt.PMT_F))


def tags_of(sink):
    return [(t.offset, str(t.key), pmt.to_python(t.value)) for t in sink.tags()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def wait_without_raising(flowgraph):
    """GNU Radio's own wait(). The bare C++ one keeps the GIL, so a Python block cannot stop."""
    inspect.unwrap(gr.top_block.wait)(flowgraph)


def command_line(*arguments):
    return [sys.executable, "-m", "gnuradio.gpudsp", *map(str, arguments)]


def command(*arguments, status=0, **options):
    """Runs gpudsp, and returns all that it printed."""
    done = subprocess.run(command_line(*arguments), capture_output=True, timeout=200, **options)
    text = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == status, text
    assert "Traceback" not in text
    return text


def python(script, status=0, **options):
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=200, **options
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr
