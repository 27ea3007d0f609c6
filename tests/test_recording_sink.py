"""What the sink writes, and that it loses nothing."""

import json
import os
from pathlib import Path

import numpy as np
import pmt
import pytest
from gnuradio import blocks, filter, gpudsp, gr
from harness import assert_close, connected, run, tag, tone, wait_until

TONE = tone(0.01, 3000)


def read(path):
    return gpudsp.open_recording(path).read()


class Gate(gpudsp.sync_block):
    """Passes TONE once a run, and then ends or fails."""

    def __init__(self, fails):
        super().__init__("gate", None, ["c8"], device="cpu")
        self.fails = fails

    def start(self):
        self.sent = False

    def work(self, input_items, output_items):
        if self.sent and self.fails:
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


def test_sink_turns_a_paced_radio_s_tags_into_captures(device):
    time = gr.tag_utils.python_to_tag(
        (
            2000,
            pmt.intern("rx_time"),
            pmt.make_tuple(pmt.from_uint64(86400), pmt.from_double(0.25)),
            pmt.PMT_F,
        )
    )
    tags = [
        tag(0, "rx_rate", 1e5),
        tag(0, "rx_freq", 1e8),
        tag(1000, "rx_freq", 2e8),
        time,
        tag(7, 'a "b"\n', "é"),
    ]
    run(
        [
            blocks.vector_source_c(TONE, tags=tags),
            blocks.throttle(8, 1e5),
            gpudsp.multiply_const_cc(2),
            gpudsp.recording_sink(Path("out.sigmf-meta"), description='say "hi"'),
        ]
    )
    meta = json.loads(Path("out.sigmf-meta").read_bytes())
    assert meta["captures"] == [
        {"core:sample_start": 0, "core:frequency": 1e8},
        {"core:sample_start": 1000, "core:frequency": 2e8},
        {
            "core:sample_start": 2000,
            "core:frequency": 2e8,
            "core:datetime": "1970-01-02T00:00:00.250000000Z",
        },
    ]
    assert meta["annotations"] == [
        {
            "core:sample_start": 7,
            "core:sample_count": 1,
            "core:label": 'a "b"\n',
            "core:comment": "é",
        }
    ]
    assert (meta["global"]["core:description"], gpudsp.open_recording("out").rate) == (
        'say "hi"',
        1e5,
    )
    assert_close(read("out"), 2 * TONE, 0)


def test_a_channel_s_frequency_follows_the_radio_s():
    tags = [tag(0, "rx_freq", 100e6), tag(1000, "rx_freq", 101e6)]
    run([blocks.vector_source_c(TONE, tags=tags), gpudsp.recording_sink("out", 1e3, 100.2e6)])
    assert gpudsp.open_recording("out").tunings == [(0, 100.2e6), (1000, 101.2e6)]


def test_sink_publishes_only_when_whole_and_replaces_nothing():
    sink = gpudsp.recording_sink("out")
    flowgraph = connected([blocks.null_source(8), blocks.throttle(8, 1e6), sink])
    flowgraph.start()
    wait_until(lambda: sink.nitems_read(0))
    assert os.listdir() == ["out.sigmf-data.partial"]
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


def test_the_rate_follows_the_blocks_on_the_way(device, capfd):
    TONE.tofile("in.cf32")
    first = gpudsp.recording_source("in.cf32", rate=1e6, center=1e8)
    tuner = gpudsp.freq_xlating_fir_filter_ccf(10, [1], 1e5, 1e6)
    join, stock = gpudsp.add_cc(), filter.fir_filter_ccf(5, [1])
    run(
        [first, tuner, (join, 1)],
        [blocks.null_source(8), (join, 0)],
        [join, stock, gpudsp.recording_sink("out")],
    )
    assert gpudsp.open_recording("out").rate == 2e4
    assert "give center_freq" in capfd.readouterr().err

    anonymous = blocks.vector_source_c(TONE, tags=[tag(0, "rx_rate", 1e6)])
    run([anonymous, tuner, gpudsp.recording_sink("unknown")])
    assert gpudsp.open_recording("unknown").rate is None
    assert "give sample_rate" in capfd.readouterr().err


def test_a_failure_in_another_flowgraph_leaves_the_recording():
    recording = endless(gpudsp.recording_sink("out"))
    with pytest.raises(OSError, match="on purpose"):
        run([Gate(True), blocks.null_sink(8)])
    recording.stop()
    recording.wait()
    assert set(read("out")) == {1}


def test_a_failed_run_leaves_the_earlier_ones():
    gate = Gate(False)
    flowgraph = connected([gate, gpudsp.recording_sink("out")])
    flowgraph.run()
    gate.fails = True
    with pytest.raises(OSError, match="on purpose"):
        flowgraph.run()
    assert sorted(os.listdir()) == ["out.sigmf-data", "out.sigmf-meta"]
    assert_close(read("out"), TONE, 0)
    gate.fails = False
    flowgraph.run()
    assert_close(read("out"), np.tile(TONE, 2), 0)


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
