"""A failure reaches its own flowgraph's caller, once."""

import gc
import os
import threading
import time
from pathlib import Path
from unittest import mock

import pytest
from beside_stock import Pieces
from gnuradio import blocks, gpudsp, gr
from gnuradio.gpudsp import _native
from harness import (
    SUPPORT,
    Failing,
    connected,
    noise,
    python,
    run,
    running,
    wait_until,
    wait_without_raising,
)


def endless():
    return [blocks.null_source(8), blocks.throttle(8, 1e6), blocks.null_sink(8)]


def failing(block=None):
    return [blocks.null_source(8), block or Failing(), blocks.null_sink(8)]


def assert_runs_on(sink):
    seen = sink.nitems_read(0)
    wait_until(lambda: sink.nitems_read(0) > seen + 200_000)


@pytest.mark.parametrize("alias", ["a->b:0\nc", "twin"])
def test_any_name_will_do_and_it_is_raised_once(alias):
    block = Failing()
    block.set_block_alias(f"{alias}{block.unique_id()}")
    flowgraph = connected(failing(block), endless())
    with pytest.raises(OSError, match="on purpose"):
        flowgraph.run()
    flowgraph.wait()


def source_that_fails():
    """GNU Radio's hier_block2.unlock() keeps the GIL, so no Python block can be used there."""
    noise(1000).tofile("shrinks.cf32")
    made = gpudsp.recording_source("shrinks.cf32", device="cpu")
    os.truncate("shrinks.cf32", 8)
    return made


def test_a_freed_alias_does_not_bring_the_failure_to_its_old_flowgraph():
    noise(1000).tofile("x.cf32")
    chain = [gpudsp.recording_source("x.cf32", repeat=True), *endless()[1:]]
    (old, pace, sink), alias = chain, f"reused {chain[0].unique_id()}"
    old.set_block_alias(alias)
    with running(chain) as flowgraph:
        flowgraph.lock()
        flowgraph.disconnect(old, pace)
        flowgraph.connect(blocks.null_source(8), pace)
        flowgraph.unlock()
        del old, chain[0]
        namesake = source_that_fails()
        namesake.set_block_alias(alias)
        with pytest.raises(RuntimeError, match="shrank"):
            run([namesake, blocks.null_sink(8)])
        assert_runs_on(sink)


def test_a_block_that_a_hier_block_takes_in_under_its_own_lock():
    inner = gr.hier_block2("inner", gr.io_signature(0, 0, 0), gr.io_signature(1, 1, 8))
    inner.connect(stock := blocks.null_source(8), inner)
    flowgraph = connected([inner, *endless()[1:]], endless())
    flowgraph.start()
    inner.lock()
    inner.disconnect(stock, inner)
    inner.connect(source_that_fails(), inner)
    inner.unlock()
    with pytest.raises(RuntimeError, match="shrank"):
        flowgraph.wait()


def test_a_block_that_is_taken_out_after_it_failed():
    chain = failing()
    flowgraph = connected(chain, endless())
    flowgraph.start()
    wait_until(_native.failed_blocks)
    flowgraph.lock()
    flowgraph.disconnect(*chain)
    flowgraph.unlock()
    with pytest.raises(OSError, match="on purpose"):
        flowgraph.wait()


def test_a_failure_while_a_hier_block_is_locked():
    inner = gr.hier_block2("inner", gr.io_signature(0, 0, 0), gr.io_signature(1, 1, 8))
    inner.connect(source_that_fails(), inner)
    flowgraph = connected([inner, blocks.null_sink(8)], endless())
    flowgraph.start()
    wait_until(_native.failed_blocks)
    inner.lock()
    threading.Timer(0.5, inner.unlock).start()
    with pytest.raises(RuntimeError, match="shrank"):
        flowgraph.wait()


def test_a_lock_that_raised_is_not_waited_for():
    flowgraph = connected([first := Pieces(noise(10)), Failing(), blocks.null_sink(8)], endless())
    flowgraph.start()
    refusing = mock.Mock(wraps=flowgraph._impl, **{"lock.side_effect": RuntimeError("no lock")})
    with (
        mock.patch.object(flowgraph, "_impl", refusing),
        mock.patch.object(_native, "drain"),
        pytest.raises(RuntimeError, match="no lock"),
    ):
        flowgraph.lock()
    first.allow(10)
    with pytest.raises(OSError, match="on purpose"):
        flowgraph.wait()


class SlowToStop(gpudsp.sync_block):
    def __init__(self):
        super().__init__("slow to stop", ["c8"], None, device="cpu")
        self.stopping = threading.Event()

    def work(self, input_items, output_items):
        return len(input_items[0])

    def stop(self):
        self.stopping.set()
        time.sleep(0.3)


@pytest.mark.parametrize("is_waiting", [False, True])
@pytest.mark.parametrize("through_hier_block", [False, True])
def test_a_lock_that_comes_after_the_failure_has_stopped_it(through_hier_block, is_waiting):
    inner = gr.hier_block2("inner", gr.io_signature(0, 0, 0), gr.io_signature(1, 1, 8))
    inner.connect(blocks.null_source(8), inner)
    flowgraph = connected(failing(), [inner, blocks.throttle(8, 1e6), slow := SlowToStop()])
    locked, has_lock = inner if through_hier_block else flowgraph, threading.Event()

    def rewire():
        slow.stopping.wait()
        locked.lock()
        has_lock.set()
        time.sleep(0.6)
        locked.unlock()

    flowgraph.start()
    (rewiring := threading.Thread(target=rewire)).start()
    if not is_waiting:
        has_lock.wait()
    with pytest.raises(OSError, match="on purpose"):
        flowgraph.wait()
    rewiring.join()


def test_a_second_failure_stops_it_again():
    flowgraph = connected(failing(), endless())
    flowgraph.start()
    wait_without_raising(flowgraph)
    with pytest.raises(OSError, match="on purpose"):
        flowgraph.run()


def test_a_dropped_flowgraph_s_failure_spares_the_next():
    flowgraph = connected(failing())
    flowgraph.start()
    wait_until(_native.failed_blocks)
    flowgraph.stop()
    del flowgraph
    wait_until(lambda: gc.collect() == 0)
    sink = blocks.vector_sink_c()
    run([blocks.vector_source_c([1] * 20_000), blocks.throttle(8, 1e5), Failing(10**6), sink])
    assert len(sink.data()) == 20_000
    run([blocks.vector_source_c([1]), blocks.null_sink(8)])


def test_flowgraphs_in_threads_each_get_their_own():
    raised = {}

    def job(name, after):
        try:
            run([blocks.vector_source_c([1] * 1000), Failing(after, name), blocks.null_sink(8)])
        except OSError as error:
            raised[name] = error

    threads = [threading.Thread(target=job, args=(f"b{k}", k % 2 * 2000)) for k in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(raised) == ["b0", "b2", "b4", "b6"]


def test_a_forked_worker_is_stopped_and_knows_only_its_own_failures():
    script = """
import multiprocessing, sys
sys.path.insert(0, sys.argv[0])
from harness import Failing, blocks, connected, run, wait_until, wait_without_raising
from gnuradio.gpudsp import _native
def chains():
    yield [blocks.null_source(8), Failing(), blocks.null_sink(8)]
    yield [blocks.null_source(8), blocks.throttle(8, 1e6), blocks.null_sink(8)]
def job():
    assert not _native.failed_blocks()
    try:
        run(*chains())
    except OSError:
        sys.exit(7)
parent = connected(*chains())
parent.start()
wait_until(_native.failed_blocks)
parent.stop()
wait_without_raising(parent)
worker = multiprocessing.get_context("fork").Process(target=job)
worker.start()
worker.join()
print("status", worker.exitcode)
parent.wait()
"""
    folder = str(SUPPORT)
    assert "status 7" in python(script.replace("sys.argv[0]", repr(folder)), 1)


def test_a_flowgraph_without_our_blocks_is_left_alone():
    script = """
import dataclasses, threading
from gnuradio import blocks, gpudsp, gr
@dataclasses.dataclass
class Receiver(gr.top_block):
    items: int
    def __post_init__(self):
        gr.top_block.__init__(self)
        self.connect(blocks.null_source(8), blocks.head(8, self.items), blocks.null_sink(8))
flowgraph = Receiver(10**12)
flowgraph.start()
flowgraph.lock()
flowgraph.unlock()
print(threading.active_count(), "thread")
flowgraph.stop()
flowgraph.wait()
"""
    assert python(script) == "1 thread\n"


@pytest.mark.parametrize("closed", ["box.accept()", "window.close()"])
def test_a_qt_program_shows_the_failure_and_ends_with_status_1(closed):
    pytest.importorskip("PyQt5")
    script = f"""
import sys
sys.path.insert(0, {str(SUPPORT)!r})
from harness import Failing, blocks, gr
from PyQt5 import Qt
class Window(gr.top_block, Qt.QWidget):
    def __init__(self):
        gr.top_block.__init__(self)
        Qt.QWidget.__init__(self)
        self.connect(blocks.null_source(8), Failing(), blocks.null_sink(8))
    def closeEvent(self, event):
        self.stop()
        self.wait()
        event.accept()
def look():
    if box := window.findChild(Qt.QMessageBox):
        timer.stop()
        print("shown:", box.text())
        {closed}
application, window = Qt.QApplication([]), Window()
window.start()
window.show()
timer = Qt.QTimer(timeout=look)
timer.start(20)
application.exec_()
"""
    said = python(script, 1, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    assert "shown: failing0 failed: OSError: on purpose" in said


FAILING = """
import time
from gnuradio import blocks, gpudsp, gr
flowgraph = gr.top_block()
flowgraph.connect(blocks.null_source(8), gpudsp.add_cc(device="fake"), blocks.null_sink(8))
flowgraph.connect(blocks.null_source(8), blocks.throttle(8, 1e6), blocks.null_sink(8))
gpudsp._native.fail_fake_operation(20)
"""


@pytest.mark.parametrize("ending", ["flowgraph.run()", "flowgraph.start(); time.sleep(1)"])
def test_a_failure_stops_unrelated_branches_and_never_gives_status_0(ending):
    assert "injected fault" in python(FAILING + ending, 1)


def test_a_failure_that_nobody_waits_for_loses_no_output():
    python(
        FAILING + "log = open('log', 'w'); log.write('kept'); flowgraph.start(); time.sleep(1)", 1
    )
    assert Path("log").read_text() == "kept"


def test_a_python_block_may_be_left_running_at_exit():
    script = """
from gnuradio import blocks, gpudsp, gr
class Drain(gpudsp.sync_block):
    def work(self, input_items, output_items):
        return len(input_items[0])
    def stop(self):
        print("stopped")
flowgraph = gr.top_block()
flowgraph.connect(blocks.null_source(8), Drain("drain", ["c8"], None, device="cpu"))
flowgraph.start()
"""
    assert "stopped" in python(script)
