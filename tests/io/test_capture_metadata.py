"""The rate, frequencies, times and annotations that the sink records."""

import importlib.util
import json
import re
from pathlib import Path

import numpy as np
import pmt
import pytest
from gnuradio import blocks, filter, gpudsp, gr
from harness import assert_close, command, noise, run, running, tag, tone, wait_until

TONE = tone(0.01, 3000)
NEW_YEAR = 1767225600


def time_tag(offset, seconds, fraction):
    made = tag(offset, "rx_time", 0)
    made.value = pmt.make_tuple(pmt.from_uint64(seconds), pmt.from_double(fraction))
    return made


def radio(kind="soapy", seconds=NEW_YEAR, samples=8000, more=()):
    """Tags its first sample, in the order and with the srcid of that kind of source block."""
    block = blocks.vector_source_c([0])
    tags = [time_tag(0, seconds, 0.5), tag(0, "rx_rate", 1e6), tag(0, "rx_freq", 1e8), *more]
    for each in tags if kind == "uhd" else ():
        each.srcid = pmt.intern(f"{block.name()}{block.unique_id()}")
    block.set_data(noise(samples), tags)
    return block


def metadata(name="out"):
    return json.loads(Path(f"{name}.sigmf-meta").read_bytes())


def rate_and_tunings(name="out"):
    recording = gpudsp.open_recording(name)
    return recording.rate, recording.tunings


def test_sink_turns_a_paced_radio_s_tags_into_captures(device):
    time = gr.tag_utils.python_to_tag(
        (
            2000,
            pmt.intern("rx_time"),
            pmt.make_tuple(pmt.from_uint64(NEW_YEAR), pmt.from_double(0.25)),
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
            "core:datetime": "2026-01-01T00:00:00.250000000Z",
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
    assert_close(gpudsp.open_recording("out").read(), 2 * TONE, 0)


def test_a_channel_s_frequency_follows_the_radio_s():
    tags = [tag(0, "rx_freq", 100e6), tag(1000, "rx_freq", 101e6)]
    run([blocks.vector_source_c(TONE, tags=tags), gpudsp.recording_sink("out", 1e3, 100.2e6)])
    assert gpudsp.open_recording("out").tunings == [(0, 100.2e6), (1000, 101.2e6)]


@pytest.mark.parametrize("kind", ["uhd", "soapy"])
@pytest.mark.parametrize(
    ("make", "rate", "center"),
    [
        (lambda: [gpudsp.fir_filter_ccf(4, [1])], 250e3, 1e8),
        (lambda: [gpudsp.rational_resampler_ccf(3, 4), filter.fir_filter_ccf(5, [1])], 150e3, 1e8),
        (lambda: [gpudsp.freq_xlating_fir_filter_ccf(10, [1], 3e5, 1e6)], 1e5, 100.3e6),
        (lambda: [filter.freq_xlating_fir_filter_ccf(10, [1], -3e5, 1e6)], 1e5, 99.7e6),
        (lambda: [gpudsp.channelizer(8, select=[-1], decimation=4)], 250e3, 1e8 - 125e3),
        (lambda: [gpudsp.freq_xlating_fir_filter_ccf(4, [1], 0.25, 1)], 250e3, 100.25e6),
        (lambda: [blocks.copy(8), gpudsp.head(8, 5000)], 1e6, 1e8),
    ],
)
def test_rate_frequency_and_time_behind_other_blocks(device, capfd, kind, make, rate, center):
    run([radio(kind), *make(), gpudsp.recording_sink("out")])
    assert rate_and_tunings() == (rate, [(0, center)])
    assert metadata()["captures"][0]["core:datetime"] == "2026-01-01T00:00:00.500000000Z"
    assert metadata()["annotations"] == []
    assert capfd.readouterr().err == ""


def test_behind_a_delay_the_first_tags_hold_from_the_start(device):
    first, block = radio(), gpudsp.canceller(8, 1000, lead=2500)
    run([first, block, gpudsp.recording_sink("out")], [first, (block, 1)])
    assert rate_and_tunings() == (1e6, [(0, 1e8)])
    assert metadata()["captures"][0]["core:datetime"] == "2026-01-01T00:00:00.497500000Z"

    bank = gpudsp.channelizer(8, decimation=4), gpudsp.synthesizer(8, decimation=4)
    run([radio(), *bank, gpudsp.recording_sink("joined")])
    assert rate_and_tunings("joined") == (1e6, [(0, 1e8)])


def test_a_source_that_names_itself_is_told_from_another(device):
    tuner = gpudsp.freq_xlating_fir_filter_ccf(10, [1], 1e5, 1e6)
    for name, kind, expected in ("a", "uhd", (1e5, [(0, 100.1e6)])), ("b", "soapy", (None, [])):
        join = gpudsp.add_cc()
        run(
            [radio(kind), tuner, (join, 1)],
            [blocks.null_source(8), (join, 0)],
            [join, gpudsp.recording_sink(name)],
        )
        assert rate_and_tunings(name) == expected


@pytest.mark.parametrize("center", [None, 5e8])
def test_retuning_our_filter_begins_a_capture(device, center):
    tuner = gpudsp.freq_xlating_fir_filter_ccf(10, [1], 1e5, 1e6)
    sink = gpudsp.recording_sink("out", center_freq=center)
    with running([radio(samples=10**6), blocks.throttle(8, 2e5), tuner, sink]):
        wait_until(lambda: sink.nitems_read(0))
        tuner.set_center_freq(-2e5)
        retuned_by = tuner.nitems_written(0)
        wait_until(lambda: sink.nitems_read(0) > retuned_by + 2000)
    (_, before), (sample, after) = rate_and_tunings()[1]
    assert (before, after - before) == (center or 100.1e6, -3e5)
    assert 0 < sample <= retuned_by + 410  # a call may have been under way


def test_a_given_center_when_the_radio_s_first_tag_went_by():
    retunings = [tag(1500, "rx_freq", 2e8), tag(2500, "rx_freq", 3e8)]
    run([radio(more=retunings), blocks.skiphead(8, 500), gpudsp.recording_sink("out", 1e6, 1e8)])
    assert rate_and_tunings()[1] == [(0, 1e8), (1000, 2e8), (2000, 3e8)]


def test_a_given_center_holds_behind_a_stock_delay():
    run([radio(), blocks.delay(8, 10), gpudsp.recording_sink("out", center_freq=7.1e6)])
    assert rate_and_tunings() == (1e6, [(0, 7.1e6)])


def test_a_second_run_from_elsewhere_is_not_given_the_first_one_s_labels(capfd):
    sink = gpudsp.recording_sink("out")
    run([radio(), gpudsp.fir_filter_ccf(2, [1], device="cpu"), sink])
    run([blocks.vector_source_c(TONE), sink])
    assert metadata()["captures"][1] == {"core:sample_start": 4000}
    run([radio(), gpudsp.fir_filter_ccf(10, [1], device="cpu"), sink])
    assert "change of rate" in capfd.readouterr().err


def test_an_unknown_block_that_narrows_the_band_is_warned_of(capfd):
    run([radio(), blocks.integrate_cc(4), gpudsp.recording_sink("out")])
    assert rate_and_tunings() == (250e3, [(0, 1e8)])
    assert "if the band has been moved" in capfd.readouterr().err


def test_a_sink_that_joins_late_is_told_what_went_by(device):
    tuner, sink = gpudsp.freq_xlating_fir_filter_ccf(10, [1], 1e5, 1e6), blocks.null_sink(8)
    with running([radio(samples=10**6), blocks.throttle(8, 2e5), tuner, sink]) as flowgraph:
        wait_until(lambda: sink.nitems_read(0))
        flowgraph.lock()
        flowgraph.connect(tuner, late := gpudsp.recording_sink("out"))
        flowgraph.unlock()
        wait_until(lambda: late.nitems_read(0))
    assert rate_and_tunings() == (1e5, [(0, 100.1e6)])
    assert "core:datetime" not in metadata()["captures"][0]


@pytest.mark.parametrize(
    ("make", "expected", "advice"),
    [
        (lambda: blocks.keep_one_in_n(8, 4), (None, [(0, 1e8)]), "give sample_rate"),
        (lambda: blocks.rotator_cc(1), (1e6, []), "give center_freq"),
        (lambda: blocks.skiphead(8, 5), (None, []), "give sample_rate"),
    ],
)
def test_what_cannot_be_known_is_left_out_with_a_warning(capfd, make, expected, advice):
    run([radio(), make(), gpudsp.recording_sink("out")])
    assert rate_and_tunings() == expected
    assert advice in capfd.readouterr().err


def test_a_clock_that_was_never_set_gives_no_date(capfd):
    run([radio(seconds=3), gpudsp.recording_sink("out")])
    assert metadata()["captures"] == [{"core:sample_start": 0, "core:frequency": 1e8}]
    assert metadata()["annotations"][0]["core:label"] == "rx_time"
    assert "clock has not been set" in capfd.readouterr().err


def test_a_change_of_rate_is_noted_and_warned_of(capfd):
    more = tag(10, "rx_rate", 1e6), tag(20, "rx_rate", 2e6)
    run([radio(more=more), gpudsp.recording_sink("out")])
    assert [each["core:sample_start"] for each in metadata()["annotations"]] == [20]
    assert "change of rate" in capfd.readouterr().err


CAPTURES = [
    {
        "core:sample_start": 0,
        "core:frequency": 1e8,
        "core:datetime": "2024-02-29T23:59:59.999999999Z",
    },
    {"core:sample_start": 800, "core:frequency": 2e8},
    {
        "core:sample_start": 1600,
        "core:frequency": 2e8,
        "core:datetime": "2025-01-01T00:00:00.000000001Z",
    },
]
ANNOTATIONS = [
    {"core:sample_start": 400, "core:sample_count": 800, "core:label": 'é "x"\n'},
    {"core:sample_start": 2000, "core:freq_lower_edge": 1.5, "x:more": {"a": [1, True, None]}},
]


def annotated(name="in", annotations=ANNOTATIONS):
    noise(4000).tofile(f"{name}.sigmf-data")
    described = {"core:datatype": "cf32_le", "core:sample_rate": 1e6}
    meta = {"global": described, "captures": CAPTURES, "annotations": annotations}
    Path(f"{name}.sigmf-meta").write_text(json.dumps(meta))
    return f"{name}.sigmf-meta"


def test_times_and_annotations_pass_from_source_to_sink(device):
    run([gpudsp.recording_source(annotated()), gpudsp.recording_sink("out")])
    assert (metadata()["captures"], metadata()["annotations"]) == (CAPTURES, ANNOTATIONS)

    run([gpudsp.recording_source("in", offset=500), gpudsp.recording_sink("later")])
    later = metadata("later")
    assert later["captures"][0]["core:datetime"] == "2024-03-01T00:00:00.000499999Z"
    assert [each["core:sample_start"] for each in later["annotations"]] == [1500]


def test_what_a_capture_leaves_out_is_not_taken_from_the_one_before():
    meta = json.loads(Path(annotated()).read_text())
    del meta["captures"][1]["core:frequency"]
    Path("in.sigmf-meta").write_text(json.dumps(meta))
    run([gpudsp.recording_source("in", offset=1000), gpudsp.recording_sink("out")])
    assert metadata()["captures"][0] == {"core:sample_start": 0}


def test_times_and_annotations_pass_through_the_commands():
    command("cancel", annotated(), annotated(), "-o", "out", "--taps", 2, "--device", "cpu")
    assert (metadata()["captures"], metadata()["annotations"]) == (CAPTURES, ANNOTATIONS)

    command("channelize", "in", "-n", 4, "--select", 1, "-o", ".", "--device", "cpu")
    channel = metadata("channel_1")
    assert channel["captures"] == [
        {
            **each,
            "core:sample_start": each["core:sample_start"] // 4,
            "core:frequency": each["core:frequency"] + 250e3,
        }
        for each in CAPTURES
    ]
    first = {**ANNOTATIONS[0], "core:sample_start": 100, "core:sample_count": 200}
    assert channel["annotations"][0] == first


def test_a_malformed_annotation_is_left_out_with_a_warning():
    path = annotated(annotations=[5, {"core:sample_start": "x"}, {"a": np.nan}, ANNOTATIONS[0]])
    with pytest.warns(UserWarning, match="annotation is malformed"):
        run([gpudsp.recording_source(path), gpudsp.recording_sink("out")])
    assert metadata()["annotations"] == ANNOTATIONS[:1]


def marked(low, high, **more):
    edges = {"core:freq_lower_edge": low, "core:freq_upper_edge": high}
    return {"core:sample_start": 8, "core:sample_count": 80, **edges, **more}


def labels_by_channel(annotations, *flags, **described):
    meta = json.loads(Path(annotated(annotations=annotations)).read_text())
    meta["global"] |= described
    Path("in.sigmf-meta").write_text(json.dumps(meta | {"captures": CAPTURES[:1]}))
    command("channelize", "in", "-n", 8, "-o", ".", "--device", "cpu", *flags)
    names = sorted(path.stem for path in Path().glob("channel_*-meta"))
    return ["".join(each["core:label"] for each in metadata(name)["annotations"]) for name in names]


def test_a_channel_gets_the_annotations_that_lie_in_it():
    annotations = [
        marked(100.24e6, 100.26e6, **{"core:label": "a"}),
        marked(99.8e6, 99.9e6, **{"core:label": "b"}),
        marked(100.48e6, 100.49e6, **{"core:label": "c"}),  # the outermost channel wraps round
        marked(-1e3, 1e3, **{"core:label": "?"}),  # which is not in the recording's terms
    ]
    assert labels_by_channel(annotations) == ["?", "?", "a?", "?", "c?", "?", "b?", "b?"]


def test_an_exact_channel_gets_the_annotations_that_lie_in_it():
    annotations = [marked(100.24e6, 100.26e6, **{"core:label": "a"})]
    flags = "--exact", "--frequencies", "100.1M,100.3M"
    assert labels_by_channel(annotations, *flags) == ["", "a"]


def check_against_sigmf(meta):
    """The specification's rules for the fields that we write, and its validator if installed."""
    assert set(meta) == {"global", "captures", "annotations"}
    assert re.fullmatch(r"[cr]([fiu](16|32|64)_[lb]e|[iu]8)", meta["global"]["core:datatype"])
    assert re.fullmatch(r"1\.\d+\.\d+", meta["global"]["core:version"])
    for entries in meta["captures"], meta["annotations"]:
        starts = [each["core:sample_start"] for each in entries]
        assert starts == sorted(starts) and all(type(each) is int and each >= 0 for each in starts)
    for time in (each["core:datetime"] for each in meta["captures"] if "core:datetime" in each):
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z", time)
    declared = meta["global"].get("core:extensions", [])
    assert all(set(each) == {"name", "version", "optional"} for each in declared)
    used = {key.partition(":")[0] for each in meta["annotations"] for key in each}
    assert used <= {"core", *(each["name"] for each in declared)}
    assert not any("core:extensions" in each for each in meta["annotations"])
    if importlib.util.find_spec("sigmf"):
        importlib.import_module("sigmf.validate").validate(meta)


def test_what_is_written_is_sigmf_and_declares_its_extensions():
    signal = {"name": "signal", "version": "1.0.0", "optional": True}
    pager = marked(100.24e6, 100.26e6, **{"core:label": "a", "signal:detail": {}, "mine:x": 1})
    labels_by_channel([pager], **{"core:extensions": [signal, signal | {"name": "antenna"}]})
    command("cancel", "in", "in", "-o", "cancelled", "--taps", 2, "--device", "cpu")
    run([radio(more=[tag(5, "note", 1)]), gpudsp.recording_sink("radio")])
    for name in "channel_1", "channel_2", "cancelled", "radio":
        check_against_sigmf(metadata(name))
    mine = {"name": "mine", "version": "unknown", "optional": True}
    for name in "channel_2", "cancelled":
        assert metadata(name)["global"]["core:extensions"] == [mine, signal]
    assert "core:extensions" not in metadata("channel_1")["global"]
