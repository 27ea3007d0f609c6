"""The sink loses nothing, however a run ends."""

import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from harness import (
    SUPPORT,
    Failing,
    assert_close,
    connected,
    python,
    resident_bytes,
    run,
    running,
    tone,
    wait_until,
)

TONE = tone(0.01, 3000)


def read(path):
    return gpudsp.open_recording(path).read()


def opened_cut_short(name):
    with pytest.warns(UserWarning, match="out was cut short"):
        return gpudsp.open_recording(name)


class Gate(gpudsp.sync_block):
    """Passes TONE once a run, and then ends, or fails when `sink` has taken it."""

    def __init__(self, fails, sink=None):
        super().__init__("gate", None, ["c8"], device="cpu")
        self.fails, self.sink = fails, sink

    def start(self):
        self.sent = False

    def work(self, input_items, output_items):
        if self.sent and self.fails:
            wait_until(lambda: not self.sink or self.sink.nitems_read(0) == len(TONE))
            raise OSError("on purpose")
        if self.sent:
            return -1
        output_items[0][: len(TONE)], self.sent = TONE, True
        return len(TONE)


def endless(sink):
    flowgraph = connected([blocks.vector_source_c([1], True), blocks.throttle(8, 1e6), sink])
    flowgraph.start()
    wait_until(lambda: sink.nitems_read(0))
    return flowgraph


def test_sink_publishes_only_when_whole_and_replaces_nothing():
    sink = gpudsp.recording_sink("out")
    flowgraph = connected([blocks.null_source(8), blocks.throttle(8, 1e6), sink])
    flowgraph.start()
    wait_until(lambda: sink.nitems_read(0))
    assert sorted(os.listdir()) == ["out.sigmf-data.partial", "out.sigmf-meta.partial"]
    flowgraph.lock()
    flowgraph.unlock()
    wait_until(lambda: not os.path.exists("out.sigmf-data"))
    assert os.path.exists("out.sigmf-data.partial")
    flowgraph.stop()
    flowgraph.wait()
    assert sorted(os.listdir()) == ["out.sigmf-data", "out.sigmf-meta"]
    with pytest.raises(ValueError, match="out.sigmf-data exists"):
        gpudsp.recording_sink("out")
    run([blocks.vector_source_c(TONE), gpudsp.recording_sink("out", overwrite=True)])
    assert_close(read("out"), TONE, 0)


def test_a_failure_in_another_flowgraph_leaves_the_recording():
    recording = endless(gpudsp.recording_sink("out"))
    with pytest.raises(OSError, match="on purpose"):
        run([Gate(True), blocks.null_sink(8)])
    recording.stop()
    recording.wait()
    assert set(read("out")) == {1}


def test_a_failed_run_keeps_its_samples_and_the_earlier_ones():
    gate = Gate(False, gpudsp.recording_sink("out"))
    flowgraph = connected([gate, gate.sink])
    flowgraph.run()
    gate.fails = True
    with pytest.raises(OSError, match="on purpose"):
        flowgraph.run()
    assert_close(opened_cut_short("out").read(), np.tile(TONE, 2), 0)
    gate.fails = False
    flowgraph.run()
    assert sorted(os.listdir()) == ["out.sigmf-data", "out.sigmf-meta"]
    assert_close(read("out"), np.tile(TONE, 3), 0)


def test_a_failure_before_the_first_sample_leaves_no_file_and_replaces_none():
    for overwritten in False, True:
        with pytest.raises(OSError, match="on purpose"):
            run([blocks.null_source(8), Failing(), gpudsp.recording_sink("out", overwrite=True)])
        assert len(os.listdir()) == 2 * overwritten
        if not overwritten:
            run([Gate(False), gpudsp.recording_sink("out")])
    assert_close(read("out"), TONE, 0)


def test_a_failure_that_no_stream_joins_to_the_sink_cuts_it_short(device):
    capture = [blocks.vector_source_c([1], True), blocks.throttle(8, 1e6)]
    capture += [gpudsp.multiply_const_cc(2), gpudsp.recording_sink("out", 1e6, 1e8)]
    elsewhere = [
        blocks.null_source(8),
        blocks.throttle(8, 1e5),
        Failing(20_000),
        blocks.null_sink(8),
    ]
    with pytest.raises(OSError, match="on purpose"):
        run(capture, elsewhere)
    recording = opened_cut_short("out")
    assert (recording.rate, recording.center) == (1e6, 1e8)
    assert recording.samples == capture[-1].nitems_read(0) > 0
    assert set(recording.read()) == {2}


CAPTURE = """
import resource, sys
import numpy as np
from gnuradio import blocks, gpudsp, gr
sys.path.insert(0, {tests!r})
from harness import connected, tag
resource.setrlimit(resource.RLIMIT_FSIZE, ({max_bytes},) * 2)
tags = [tag(0, "rx_rate", 1e6), tag(0, "rx_freq", 1e8), tag(700, "rx_freq", 2e8), tag(5, "at", 5)]
radio = blocks.vector_source_c(np.arange(1000), True, 1, tags)
sink = gpudsp.recording_sink("out", overwrite=True)
connected([radio, blocks.throttle(8, 1e6), gpudsp.multiply_const_cc(1), sink]).run()
"""


def capture_script(max_bytes=resource.RLIM_INFINITY):
    return CAPTURE.format(tests=str(SUPPORT), max_bytes=max_bytes)


def assert_is_the_capture(recording):
    count = recording.samples
    assert_close(recording.read(), np.arange(count) % 1000, 0)
    assert recording.rate == 1e6
    retunings = [(n, 2e8 if n % 1000 else 1e8) for n in range(count) if n % 1000 in (0, 700)]
    assert recording.tunings == retunings
    assert [sample for sample, _ in recording._annotations()] == list(range(5, count, 1000))


def test_a_full_disk_keeps_every_sample_that_fitted(device):
    # The limit on a file's size holds for buffers too, and a GPU's are 32 MiB.
    max_bytes = 40_000_003 if device.startswith("cuda") else 2_000_003
    assert "File too large" in python(capture_script(max_bytes), 1)
    recording = opened_cut_short("out")
    assert recording.samples == max_bytes // 8
    assert_is_the_capture(recording)


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_capture_opens_by_its_name(device, sent):
    run([Gate(False), gpudsp.recording_sink("out")])
    partial = Path("out.sigmf-data.partial")
    with subprocess.Popen([sys.executable, "-c", capture_script()]) as job:
        wait_until(lambda: partial.exists() and partial.stat().st_size > 10**6)
        assert_close(read("out"), TONE, 0)
        job.send_signal(sent)
    assert job.returncode == -sent
    for name in "out", "out.sigmf-meta", "out.sigmf-data", "out.sigmf-data.partial":
        assert_is_the_capture(opened_cut_short(name))
    assert gpudsp.open_recording(partial, "cf32").samples == partial.stat().st_size // 8


def test_half_a_line_after_the_metadata_does_no_harm():
    sink = gpudsp.recording_sink("out", 5, 6)
    with pytest.raises(OSError, match="on purpose"):
        run([Gate(True, sink), sink])
    assert json.loads(Path("out.sigmf-meta.partial").read_text())["global"]["core:sample_rate"] == 5
    with open("out.sigmf-meta.partial", "a") as meta:
        meta.write(',{"core:sample_st')
    assert opened_cut_short("out").center == 6


def test_any_number_of_tags_takes_no_memory_and_opens_again():
    count, sink, sizes = 800_000, gpudsp.recording_sink("out", 1e6, 0), []
    packets = blocks.stream_to_tagged_stream(8, 1, 1, "packet_len")
    with running([blocks.null_source(8), blocks.head(8, count), packets, sink]) as flowgraph:
        for part in 0.2, 1:
            wait_until(lambda part=part: sink.nitems_read(0) >= part * count)
            sizes.append(resident_bytes())
        flowgraph.wait()
    assert sizes[1] - sizes[0] < 16 << 20
    assert os.path.getsize("out.sigmf-meta") > 64 << 20
    recording = gpudsp.open_recording("out")
    assert recording.samples == sum(1 for _ in recording._annotations()) == count


def test_discard_holds_before_a_run_and_across_a_lock():
    early, late = gpudsp.recording_sink("early"), gpudsp.recording_sink("late")
    early.discard()
    run([Gate(False), early])
    recording = endless(late)
    recording.lock()
    recording.unlock()
    late.discard()
    recording.wait()
    assert os.listdir() == []


def test_discard_also_deletes_what_has_just_been_published():
    sink = gpudsp.recording_sink("out")
    run([Gate(False), sink])
    sink.discard()
    assert os.listdir() == []


def test_the_program_may_change_folder(monkeypatch):
    recording = endless(gpudsp.recording_sink("out"))
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    recording.stop()
    recording.wait()
    assert set(read("../out")) == {1}


def test_two_sinks_of_one_name():
    unused, late = gpudsp.recording_sink("out"), gpudsp.recording_sink("out")
    recording = endless(gpudsp.recording_sink("out"))
    del unused
    with pytest.raises(RuntimeError, match="another sink is writing it"):
        run([Gate(False), gpudsp.recording_sink("out", overwrite=True)])
    recording.stop()
    recording.wait()
    with pytest.raises(ValueError, match="out.sigmf-data exists"):
        run([Gate(False), late])
    assert set(read("out")) == {1}


def test_what_a_killed_run_left_is_not_replaced():
    TONE.tofile("out.sigmf-data.partial")
    with pytest.raises(ValueError, match="out.sigmf-data.partial exists"):
        gpudsp.recording_sink("out")
    run([Gate(False), gpudsp.recording_sink("out", overwrite=True)])
    assert_close(read("out"), TONE, 0)
