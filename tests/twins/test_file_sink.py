"""The file sink's twin keeps all that stock's would."""

import mmap
import os
from pathlib import Path

import numpy as np
import pytest
from beside_stock import WAYS, Pieces, in_way, stock_and_ours
from gnuradio import blocks, gpudsp
from harness import (
    IMPORTS_TESTS,
    accelerated,
    connected,
    moved_count,
    python,
    run,
    running,
    source,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("large_buffers")

RAMP = np.arange(3_000_000, dtype="f4")
STOCK_FLOATS = 16_384  # in a stock buffer


def written(path="out"):
    return np.fromfile(path, "f4")


def endless_ramp(m):
    RAMP.tofile("ramp")
    return m.file_source(4, "ramp", True)


def is_the_ramp(values):
    return np.array_equal(values, np.resize(RAMP, len(values)))


@WAYS
@pytest.mark.parametrize("itemsize", [4, 12, 4_000_000])
@pytest.mark.parametrize("append", [False, True])
def test_two_runs_follow_each_other_in_the_file(way, itemsize, append):
    def program(m):
        Path("out").write_bytes(b"older")
        RAMP.tofile("ramp")
        first = m.file_source(itemsize, "ramp")
        flowgraph = connected([first, m.file_sink(itemsize, "out", append)])
        flowgraph.run()
        first.open("ramp", False)
        flowgraph.run()
        return Path("out").read_bytes()

    assert in_way(way, program) == b"older" * append + 2 * RAMP.tobytes()


@WAYS
def test_open_and_close_part_the_stream(way):
    def program(m):
        flow, sink = Pieces(RAMP[:4000]), m.file_sink(4, "a")
        sink.set_unbuffered(True)
        flowgraph, results = connected([flow, m.multiply_const_ff(1), sink]), []
        flowgraph.start()
        changes = lambda: sink.open("missing/b"), sink.close, lambda: sink.open("b")
        for items, change in zip((1000, 2000, 3000), changes, strict=True):
            flow.allow(items)
            wait_until(lambda items=items: sink.nitems_read(0) == items)
            results.append((len(written("a")), change()))
        flow.allow(4000)
        flowgraph.wait()
        return results, written("a").tolist(), written("b").tolist()

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and ours[0] == [(1000, False), (2000, None), (2000, True)]


@WAYS
@pytest.mark.parametrize("ending", ["stop", "lock", "close", "open"])
def test_no_more_is_lost_than_stock_buffers_hold(way, ending):
    def program(m):
        first, sink = endless_ramp(m), m.file_sink(4, "out")
        with running([first, m.multiply_const_ff(1), m.copy(4), sink]) as flowgraph:
            wait_until(lambda: sink.nitems_read(0) > 5_000_000)
            given = first.nitems_written(0)
            if ending == "open":
                assert sink.open("next")
            else:
                getattr(sink if ending == "close" else flowgraph, ending)()
            kept = written()
            if ending == "lock":
                flowgraph.unlock()
        return given, kept

    given, kept = in_way(way, program)
    assert len(kept) >= given - 3 * STOCK_FLOATS and is_the_ramp(kept)
    if ending == "open":
        assert is_the_ramp(np.concatenate([written(), written("next")]))


@WAYS
def test_a_closed_file_is_let_go(way):
    def program(m):
        sink = m.file_sink(4, "out")
        run([source(RAMP), sink])
        sink.close()
        return [each.resolve() for each in Path("/proc/self/fd").iterdir()]

    assert Path("out").resolve() not in in_way(way, program)


def test_a_moved_sink_writes_the_file_that_stock_opened(capfd):
    with accelerated(check=True):
        sink = blocks.file_sink(4, "first")
        Path("first").write_text("kept")
        sink.open("second")
        os.rename("second", "renamed")
        run([source(RAMP), sink])
    assert moved_count(capfd) == (2, 2)
    assert Path("first").read_text() == "kept" and not Path("second").exists()
    assert np.array_equal(written("renamed"), RAMP)


@WAYS
def test_a_slow_pipe_gets_everything_and_holds_the_stream_back(way):
    os.mkfifo("pipe")

    def program(m):
        RAMP.tofile("ramp")
        first = m.file_source(4, "ramp")
        reading = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
        os.set_blocking(reading, True)
        flowgraph, got, lead = connected([first, m.file_sink(4, "pipe")]), bytearray(), 0
        flowgraph.start()
        while len(got) < RAMP.nbytes:
            got += os.read(reading, 1 << 16)
            lead = max(lead, first.nitems_written(0) - len(got) // 4)
        flowgraph.wait()
        os.close(reading)
        return got, lead

    got, lead = in_way(way, program)
    # Beyond the stream's buffer, the pipe holds 64 KiB, and the stock sink's FILE a page.
    assert got == RAMP.tobytes() and lead <= STOCK_FLOATS + ((64 << 10) + mmap.PAGESIZE) // 4


@WAYS
def test_a_full_disk_keeps_what_fitted_and_is_an_error(way):
    RAMP.tofile("ramp")
    script = f"""{IMPORTS_TESTS}
import resource
from beside_stock import in_way
from harness import run
resource.setrlimit(resource.RLIMIT_FSIZE, (200 << 20, 200 << 20))
open("out", "wb").truncate((200 << 20) - 4000)
in_way({way!r}, lambda m: run([m.file_source(4, "ramp"), m.file_sink(4, "out", True)]))
"""
    assert "cannot write out: File too large" in python(script, status=1)
    assert np.array_equal(np.fromfile("out", "f4", offset=(200 << 20) - 4000), RAMP[:1000])


@WAYS
def test_what_it_has_taken_survives_a_sudden_exit(way):
    script = f"""{IMPORTS_TESTS}
import os
from beside_stock import Pieces, in_way
from harness import connected, np, wait_until
def program(m):
    flow, sink = Pieces(np.arange(2000, dtype="f4")), m.file_sink(4, "out")
    flowgraph = connected([flow, sink])
    flowgraph.start()
    flow.allow(1001)
    wait_until(lambda: sink.nitems_read(0) == 1001)
    os._exit(0)
in_way({way!r}, program)
"""
    python(script)
    assert np.array_equal(written(), RAMP[:1001])


def test_a_file_that_cannot_be_made_is_named():
    with pytest.raises(RuntimeError, match="cannot open missing/out: No such file"):
        gpudsp.file_sink(4, "missing/out")
