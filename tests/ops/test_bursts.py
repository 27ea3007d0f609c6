"""The burst detector on planted bursts and on real ones."""

import time

import numpy as np
import pmt
import pytest
from beside_stock import Pieces
from burst_signals import RATE, band, detected, fsk
from gnuradio import blocks, gpudsp, gr
from harness import (
    WMBUS,
    Sink,
    assert_close,
    connected,
    noise,
    power_db,
    run,
    source,
    tag,
    tone,
    wait_until,
)

# The first sample, the samples, the centre, the width and the SNR.
PLANTED = [
    (0, 30_000, -700e3, 100e3, 20),
    (100_000, 50_000, 300e3, 60e3, 45),
    (100_000, 50_000, -400e3, 80e3, 25),
    (300_000, 400_000, 900e3, 200e3, 10),
    (400_123, 8000, 0, 150e3, 30),
    (760_000, 40_001, -1000e3, 50e3, 18),
]


def scene():
    x = noise(800_001)
    for seed, (first, count, *rest) in enumerate(PLANTED):
        x[first : first + count] += band(count, *rest, seed=seed + 1)
    return x


def messages_of(store):
    return [pmt.to_python(store.get_message(i)) for i in range(store.num_messages())]


def in_order(bursts):
    return sorted(bursts, key=lambda each: (round(each["start_s"], 2), -each["frequency_hz"]))


def assert_planted(bursts, centre=0):
    assert len(bursts) == len(PLANTED)
    for got, (first, count, offset, width, snr_db) in zip(in_order(bursts), PLANTED, strict=True):
        assert got["start_s"] * RATE == pytest.approx(first, abs=700)
        assert got["duration_s"] * RATE == pytest.approx(count, abs=1200)
        assert got["frequency_hz"] == pytest.approx(centre + offset, abs=width / 20)
        assert got["bandwidth_hz"] == pytest.approx(width, rel=0.1)
        assert got["snr_db"] == pytest.approx(snr_db, abs=1)


@pytest.mark.parametrize("scale", [1e-5, 300])
def test_planted_bursts_are_measured_at_any_scale(device, scale):
    assert_planted(detected(scale * scene(), RATE, 868e6), 868e6)


def test_uneven_calls_give_the_same_bursts(device):
    x, detect = scene(), gpudsp.ops.burst_detector(RATE)
    parts = np.split(x, [1, 2, 2, 257, 5000, 299_999, 300_100, 640_000])
    found = [each for part in parts for each in detect(part)] + detect.drain()
    assert found == [pytest.approx(each, rel=1e-4, abs=1) for each in detected(x)]


def test_in_a_flowgraph_the_samples_pass_with_tags_and_messages(device):
    x, store, sink = scene(), blocks.message_debug(), blocks.vector_sink_c()
    detector, flowgraph = gpudsp.burst_detector(RATE), gr.top_block()
    flowgraph.connect(
        blocks.vector_source_c(x, False, 1, [tag(123_456, "mark", 1)]), detector, sink
    )
    flowgraph.msg_connect(detector, "bursts", store, "store")
    flowgraph.run()
    assert_close(sink.data(), x, 0)
    tags = [each for each in sink.tags() if str(each.key) == "burst"]
    assert_planted([pmt.to_python(each.value) for each in tags])
    assert [each.offset for each in tags] == [pmt.to_python(t.value)["sample_start"] for t in tags]
    assert [each.offset for each in sink.tags() if str(each.key) == "mark"] == [123_456]
    assert_planted(messages_of(store))


def test_without_an_output_the_last_burst_is_still_reported(device):
    detector, store, flowgraph = gpudsp.burst_detector(RATE), blocks.message_debug(), gr.top_block()
    flowgraph.connect(source(scene()), detector)
    flowgraph.msg_connect(detector, "bursts", store, "store")
    flowgraph.run()
    assert_planted(messages_of(store))


@pytest.mark.parametrize("count", [0, 1, 700])
def test_a_stream_shorter_than_a_row_passes(device, count):
    sink = Sink()
    run([source(noise(count)), gpudsp.burst_detector(RATE), sink])
    assert_close(sink.data(), noise(count), 0)


def test_a_cut_burst_is_tuned_and_decimated(device):
    x = 1e-3 * noise(400_000)
    x[300_000:340_000] += fsk(40_000, 500e3, 20e3, 240)
    described, cut = detected(x, cut=True)
    step = round(RATE / cut["sample_rate"])
    assert 2 * described["bandwidth_hz"] < cut["sample_rate"] < 4 * described["bandwidth_hz"]
    assert len(cut["samples"]) * step == pytest.approx(40_000, abs=600)
    places = cut["sample_start"] + step * np.arange(len(cut["samples"]))
    between = x[places - 1] * np.exp(0.5j * np.angle(x[places] / x[places - 1]))
    expected = (between * np.exp(-2j * np.pi * cut["offset_hz"] / RATE * places))[40:-40]
    samples = cut["samples"][40:-40]
    turn = np.vdot(expected, samples) / np.vdot(expected, expected)
    assert abs(turn) == pytest.approx(1, abs=0.01)
    assert power_db(samples - turn * expected) < -30


@pytest.mark.parametrize("symbol", [240, 1500, 6000])
def test_the_tones_of_weak_fsk_are_one_burst(device, symbol):
    x = noise(600_000)
    x[300_000:420_000] += 0.6 * fsk(120_000, -200e3, 40e3, symbol)
    (found,) = detected(x)
    assert found["duration_s"] == pytest.approx(0.05, abs=1e-3)
    assert found["frequency_hz"] == pytest.approx(-200e3, abs=20e3)


def test_noise_a_slope_a_carrier_and_a_gap_are_no_bursts(device):
    count = 1 << 23
    assert detected(noise(count)) == []
    sloping = np.fft.ifft(noise(count) * 10 ** (2 * np.fft.fftfreq(count)), norm="ortho")
    x = (sloping * np.linspace(1, 1.4, count) + 3 * tone(0.1234, count)).astype("c8")
    assert detected(x) == []
    x = noise(1 << 20)
    x[500_000:600_000] = 0
    assert detected(x) == []


def test_a_carrier_that_stays_becomes_the_floor(device):
    x = noise(1_500_000)
    x[400_000:] += tone(0.2, 1_100_000)
    (found,) = detected(x, max_duration=0.1)
    assert 0.1 <= found["duration_s"] <= 0.104


def test_strong_bursts_whose_skirts_touch_stay_apart(device):
    x = 1e-2 * noise(900_000)
    planted = {-400e3: (320_000, 330_000), 300e3: (300_000, 360_000), 900e3: (340_000, 400_000)}
    for offset, (first, end) in planted.items():
        symbols = np.sign(noise((end - first) // 100, dtype="f4"))
        x[first:end] += np.repeat(symbols, 100) * tone(offset / RATE, end - first)
    found = sorted(detected(x), key=lambda each: each["offset_hz"])
    assert [each["offset_hz"] for each in found] == pytest.approx(list(planted), abs=5e3)
    edges = [(each["sample_start"], each["sample_start"] + each["sample_count"]) for each in found]
    assert np.ravel(edges) == pytest.approx(np.ravel(list(planted.values())), abs=700)


def bursts_with(*signals):
    """In noise, and by frequency. Each signal is its first sample and its samples."""
    x = noise(700_000)
    for first, samples in signals:
        x[first : first + len(samples)] += samples
    return sorted(detected(x), key=lambda each: each["offset_hz"])


def test_a_burst_across_the_bands_edge_is_one(device):
    (found,) = bursts_with((400_000, band(50_000, 0, 120e3, 25, 1) * tone(-0.49, 50_000)))
    assert found["offset_hz"] == pytest.approx(-0.49 * RATE, abs=5e3)
    assert found["bandwidth_hz"] == pytest.approx(120e3, rel=0.1)


@pytest.mark.parametrize("amplitude", [1.5, 4, 20])
def test_the_side_lobes_of_square_symbols_are_no_bursts(device, amplitude):
    symbols = np.repeat(np.sign(noise(2000, dtype="f4", seed=1)), 40)
    (found,) = bursts_with((400_000, amplitude * symbols * tone(0.123, 80_000)))
    assert found["offset_hz"] == pytest.approx(0.123 * RATE, abs=5e3)


@pytest.mark.parametrize("symbol", [60, 250])
def test_far_tones_of_fsk_are_one_burst(device, symbol):
    (found,) = bursts_with((400_000, 2 * fsk(60_000, 100e3, 200e3, symbol)))
    assert found["sample_count"] == pytest.approx(60_000, abs=1000)


@pytest.mark.parametrize("step", [0, 30_000])
def test_neighbours_that_begin_together_or_in_turn_stay_apart(device, step):
    offsets = [200e3, 300e3, 400e3, 500e3]
    found = bursts_with(
        *((400_000 + i * step, band(30_000, f, 30e3, 25, i + 1)) for i, f in enumerate(offsets))
    )
    assert [each["offset_hz"] for each in found] == pytest.approx(offsets, abs=5e3)


@pytest.mark.parametrize(
    ("first", "count", "snr_db"),
    [(400_000, 90_000, 20), (420_000, 30_000, 12), (440_000, 3000, 20)],
)
def test_a_strong_burst_hides_no_weak_one_far_from_it(device, first, count, snr_db):
    found = bursts_with(
        (400_000, band(90_000, 240e3, 50e3, 50, 1)), (first, band(count, -950e3, 50e3, snr_db, 2))
    )
    assert [each["offset_hz"] for each in found] == pytest.approx([-950e3, 240e3], abs=10e3)


def test_a_receivers_image_of_a_strong_burst_is_left_out(device):
    strong = band(90_000, 240e3, 50e3, 50, 1)
    assert len(bursts_with((400_000, strong + 0.03 * strong.conj()))) == 1


def test_a_burst_at_the_threshold_is_not_torn_to_pieces(device):
    (found,) = bursts_with((400_000, band(100_000, 300e3, 100e3, 6, 1)))
    assert found["sample_count"] == pytest.approx(100_000, rel=0.1)


def test_a_slow_reader_of_messages_holds_the_stream_back(device):
    class Slow(gr.basic_block):
        def __init__(self):
            super().__init__("slow", None, None)
            self.backlogs = []
            self.message_port_register_in(pmt.intern("in"))
            self.set_msg_handler(pmt.intern("in"), self.handle)

        def handle(self, _):
            time.sleep(0 if self.backlogs else 1.5)
            self.backlogs.append(self.nmsgs(pmt.intern("in")))

    period, count = noise(2048), 6000
    period[1024:1280] += 5 * tone(0.2, 256)
    detector = gpudsp.burst_detector(RATE, fft_size=64, gap=3e-4)
    reader, flowgraph = Slow(), gr.top_block()
    detector.set_buffer_bytes(1 << 22)
    head = blocks.head(8, count * len(period))
    flowgraph.connect(blocks.vector_source_c(period, True), head, detector)
    flowgraph.msg_connect(detector, "bursts", reader, "in")
    flowgraph.run()
    assert len(reader.backlogs) + reader.nmsgs(pmt.intern("in")) == count
    assert max(reader.backlogs) < 2000


def test_the_threshold_can_be_set_while_it_runs(device):
    x, detect = noise(500_000), gpudsp.ops.burst_detector(RATE, threshold_db=30)
    x[300_000:330_000] += 0.5 * tone(0.1, 30_000)
    assert detect(x) == []
    detect.set_threshold_db(11)
    assert detect.threshold_db() == 11
    assert [each["sample_start"] for each in detect(x)] == [pytest.approx(800_000, abs=700)]


def test_the_lowest_threshold_gives_whole_bursts(device):
    found = detected(noise(400_000), threshold_db=3)
    assert found
    assert all(
        each["sample_count"] > 0 and np.isfinite(list(each.values())).all() for each in found
    )


@pytest.mark.parametrize("count", [100_000, 330_000])
def test_the_end_of_a_stream_reports_what_is_open(device, count):
    """Here the floor is still being learned, or a burst is on and another waits for more."""
    x = noise(count)
    x[-20_000:] += tone(0.1, 20_000)
    x[-30_000:-10_000] += tone(-0.3, 20_000)
    detect = gpudsp.ops.burst_detector(RATE)
    assert detect(x) == []
    ends = [each["sample_start"] + each["sample_count"] for each in detect.drain()]
    assert ends == [pytest.approx(count - 10_000, abs=700), count]


def test_a_nan_is_named_and_spoils_nothing_else(device, capfd):
    x = scene()
    x[200_000] = np.nan
    assert_planted(detected(x))
    assert capfd.readouterr().err.count("holds a NaN") == 1


def test_more_runs_than_the_first_list_holds(device):
    x = noise(2_000_000)
    x[300_000:1_900_000] += band(1_600_000, 0, 1e6, 20, 1)
    assert [round(each["bandwidth_hz"], -5) for each in detected(x)] == [1e6]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"fft_size": 1001}, "fft_size is 1001"),
        ({"threshold_db": 0}, "threshold_db is 0"),
        ({"max_duration": -1}, "max_duration is -1"),
        ({"gap": -1}, "gap is -1"),
    ],
)
def test_refusals(settings, cause):
    with pytest.raises(ValueError, match=cause):
        gpudsp.burst_detector(RATE, device="cpu", **settings)


def test_one_real_burst_in_a_minute_of_noise(device, recordings):
    real = gpudsp.open_recording(recordings / WMBUS).read()
    burst, level = real[72_000:91_000], np.std(real[20_000:70_000])
    second, detect, found = level * noise(2_400_000), gpudsp.ops.burst_detector(RATE, 868.625e6), []
    for index in range(60):
        x = np.roll(second, 7919 * index)
        x[72_000:91_000] += burst * (index == 41)
        found += detect(x)
    (only,) = found + detect.drain()
    edges = only["start_s"], only["start_s"] + only["duration_s"]
    assert edges == pytest.approx((41.0303, 41.0375), abs=3e-4)
    assert only["frequency_hz"] == pytest.approx(868.905e6, abs=10e3)


@pytest.mark.parametrize("passes_on", [False, True])
@pytest.mark.parametrize("interruption", ["stop", "lock"])
def test_an_interruption_reports_the_open_burst_and_passes_on_its_samples(
    device, interruption, passes_on
):
    x = noise(600_001)
    x[300_000:] += 30 * tone(0.1, 300_001)
    radio, detector, store = Pieces(x), gpudsp.burst_detector(RATE), blocks.message_debug()
    sink = Sink()
    flowgraph = connected([radio, detector, sink] if passes_on else [radio, detector])
    flowgraph.msg_connect(detector, "bursts", store, "store")
    radio.allow(600_000)
    flowgraph.start()
    wait_until(lambda: radio.nitems_written(0) == 600_000)
    getattr(flowgraph, interruption)()
    if interruption == "lock":
        flowgraph.unlock()
        radio.allow(600_001)
    flowgraph.wait()
    (burst,) = messages_of(store)
    assert burst["sample_start"] + burst["sample_count"] == 600_000
    assert burst["sample_start"] == pytest.approx(300_000, abs=2000)
    if passes_on:
        assert_close(sink.data(), x if interruption == "lock" else x[:-1], 0)
