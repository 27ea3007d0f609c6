"""accelerate(check=True): it finds what differs, raises no false alarm, and changes nothing."""

import re

import numpy as np
import pytest
from beside_stock import Gate
from gnuradio import analog, blocks, fft, filter, gpudsp
from harness import (
    Sink,
    accelerated,
    assert_close,
    command,
    connected,
    noise,
    resident_bytes,
    run,
    running,
    source,
    tag,
    wait_until,
    without_a_twin,
)

TAPS = filter.firdes.low_pass(1, 1, 0.04, 0.02)


def reports(capfd):
    return [each.strip() for each in capfd.readouterr().err.split("gpudsp: check of ")[1:]]


def error_in(report):
    return float(re.search(r"relative error (\S+)", report)[1])


def twin_of(block):
    return gpudsp._accelerate.records.registry[block.unique_id()].delegate


def named(block, alias):
    block.set_block_alias(f"{alias}{block.unique_id()}")
    return block


def test_each_group_is_reported_and_the_output_is_the_same(device, capfd):
    outputs = []
    for check in False, True:
        with accelerated(check=check, explain=False):
            first = blocks.vector_source_c(noise(200_000), tags=[tag(500, "mark", 1)])
            front = [filter.fir_filter_ccf(2, TAPS), blocks.conjugate_cc()]
            spectra = [
                blocks.stream_to_vector(8, 100),
                fft.fft_vcc(100, True, [], True),
                blocks.complex_to_mag_squared(100),
                blocks.integrate_ff(5, 100),
            ]
            run([first, *front, without_a_twin(8), *spectra, sink := Sink("f4", 400)])
        outputs.append(sink.data())
    assert_close(*outputs)
    found = reports(capfd)
    assert len(found) == 2 and all(0 < error_in(each) < 1e-6 for each in found)
    assert found[0].endswith("in 100,000 items, with the same length and tags")
    assert found[1].endswith("in 200 items, with the same length and tags")


def test_an_error_is_found_with_its_block_and_item(device, capfd):
    with accelerated(check=True, explain=False):
        gain = named(blocks.multiply_const_cc(1), "spoilt")
        last = Gate("c8", 50_000, lambda: twin_of(gain).set_k(1.01))  # behind the check's back
        run([source(noise(400_000)), blocks.conjugate_cc(), gain, blocks.conjugate_cc(), last])
    (report,) = reports(capfd)
    assert error_in(report) == pytest.approx(0.0093, rel=0.05)
    item = int(
        re.search(r"first grew past 1e-04 in spoilt\d+, near item ([\d,]+)", report)[1].replace(
            ",", ""
        )
    )
    changed = np.argmax(last.data() != noise(400_000))
    assert changed - 128 <= item <= changed


def test_other_tags_and_lengths_are_found(device, capfd):
    with accelerated(check=True, explain=False):
        tagger = named(blocks.stream_to_tagged_stream(8, 1, 1000, "length"), "tagger")
        last = Gate("c8", 10, lambda: twin_of(tagger).set_packet_len_pmt(7))
        holding = named(filter.fft_filter_ccf(1, [1] * 100), "holding")
        run([source(noise(157 * 1000 + 20)), tagger, holding, last])
    (report,) = reports(capfd)
    assert re.search(r"\d+ tags of tagger\d+ are on one side alone", report)
    assert re.search(r"holding\d+ gave 157,020 items, and stock 157,000", report)


def test_a_setter_ends_the_comparison_without_an_alarm(device, capfd):
    with accelerated(check=True, explain=False):
        turn = blocks.rotator_cc(0.1)
        run([source(noise(400_000)), turn, Gate("c8", 50_000, lambda: turn.set_phase_inc(0.2))])
    (report,) = reports(capfd)
    assert error_in(report) < 1e-4 and report.endswith(".set_phase_inc()")


def test_later_runs_are_checked_while_both_sides_are_in_step(device, capfd):
    with accelerated(check=True, explain=False):
        first, gain = source(noise(5000)), blocks.multiply_const_cc(1)
        flowgraph = connected([first, gain, filter.dc_blocker_cc(8, True), Sink()])
        for k in range(3):
            first.seek(k, 0)
            gain.set_k(k + 1)
            flowgraph.run()
    assert [
        re.search(r"in (\S+) items, with the same length", each)[1] for each in reports(capfd)
    ] == [
        "5,000",
        "4,999",
        "4,998",
    ]


def test_a_program_that_ends_an_endless_source_still_ends(device, capfd):
    class Head(blocks.head):
        pass

    with accelerated(check=True, explain=False):
        tone = analog.sig_source_c(1e6, analog.GR_COS_WAVE, 1e3, 1)
        run([tone, filter.fir_filter_ccf(1, TAPS), Head(8, 100_000), sink := Sink()])
    (report,) = reports(capfd)
    assert len(sink.data()) == 100_000 and error_in(report) < 1e-5 and "\n" not in report


def test_a_lock_is_reported_up_to_and_raises_no_alarm(device, capfd):
    with accelerated(check=True, explain=False):
        last = blocks.null_sink(8)
        chain = [analog.sig_source_c(1e6, analog.GR_COS_WAVE, 1e3, 1), blocks.rotator_cc(0), last]
        with running(chain) as flowgraph:
            for _ in range(2):
                wait_until(lambda: last.nitems_read(0) > 100_000)
                flowgraph.lock()
                flowgraph.unlock()
    (report,) = reports(capfd)
    assert error_in(report) < 1e-5 and "\n" not in report


class StockSource(blocks.vector_source_c):
    """A subclass does not move."""


# A group with its own source has more buffers, which take longer to go round once.
@pytest.mark.parametrize(
    ("make_source", "packet", "warm"),
    [(StockSource, 100, 5e6), (blocks.vector_source_c, 1000, 3e7)],
)
def test_memory_stays_flat(device, make_source, packet, warm):
    with accelerated(check=True, explain=False):
        last, sizes = blocks.null_sink(8), []
        tagger = blocks.stream_to_tagged_stream(8, 1, packet, "length")
        with running([make_source([1] * 1000, True), tagger, blocks.conjugate_cc(), last]):
            for count in warm, 5 * warm:
                wait_until(lambda count=count: last.nitems_read(0) > count)
                sizes.append(resident_bytes())
    assert sizes[1] - sizes[0] < 32 << 20


def test_the_command_keeps_the_program_s_status(device):
    program = """
from gnuradio import blocks, gr
top = gr.top_block()
top.connect(blocks.vector_source_f([1, -2]), blocks.abs_ff(), blocks.vector_sink_f())
top.run()
raise SystemExit(4)
"""
    said = command("run", "--check", "--all", "-c", program, status=4)
    assert "check of vector_source_f(0) to abs_ff(0): relative error 0.0e+00 in 2 items" in said
