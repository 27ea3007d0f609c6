"""The live waterfall. The tests that draw need PyQt5 and pyqtgraph, and no display."""

import importlib.util
import os

import numpy as np
import pmt
import pytest
from gnuradio import blocks, filter, gpudsp, gr
from harness import WMBUS, connected, noise, python, run, tag, tone, wait_until

RATE, CENTER = 1e6, 100e6


@pytest.fixture(scope="module")
def qt():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    widgets = pytest.importorskip("PyQt5.QtWidgets")
    pytest.importorskip("pyqtgraph")
    return widgets.QApplication.instance() or widgets.QApplication([])


def draw(qt, sink, width=700, height=400):
    sink.qwidget().resize(width, height)
    sink.qwidget().show()
    for _ in range(2):  # the first frame settles the layout
        sink._view._drawn = None
        wait_until(lambda: qt.processEvents() or sink._view._drawn)
    return sink._view


def pixel_of(sink, hz, age):
    from PyQt5.QtCore import QPointF

    box = sink._view.waterfall.vb
    return sink.qwidget().mapFromScene(box.mapViewToScene(QPointF(hz, age)))


def click(sink, hz, button="LeftButton"):
    from PyQt5.QtCore import QEvent, Qt
    from PyQt5.QtGui import QMouseEvent
    from PyQt5.QtWidgets import QApplication

    place, button = pixel_of(sink, hz, 1), getattr(Qt, button)
    viewport = sink.qwidget().viewport()
    for kind, held in (QEvent.MouseButtonPress, button), (QEvent.MouseButtonRelease, Qt.NoButton):
        on_screen = viewport.mapToGlobal(place)
        QApplication.sendEvent(
            viewport, QMouseEvent(kind, place, on_screen, button, held, Qt.NoModifier)
        )


def test_the_block_runs_without_importing_qt():
    script = (
        "import sys; from gnuradio import gpudsp, gr; flowgraph = gr.top_block();"
        "flowgraph.connect(gpudsp.vector_source([1] * 9999), gpudsp.waterfall_sink(1e3));"
        "flowgraph.run(); print([name for name in sys.modules if 'qt5' in name.lower()])"
    )
    assert python(script).startswith("[]")


def test_mean_and_peaks_equal_their_definition(device):
    x, sink = noise(20_032), gpudsp.waterfall_sink(64e3, fft_size=64, seconds=1)
    run([gpudsp.vector_source(x), sink])
    shown = sink._history.snapshot()
    frames = np.lib.stride_tricks.sliding_window_view(x.astype(complex), 64)[::32]
    powers = abs(np.fft.fftshift(np.fft.fft(frames * np.hanning(64) / 31.5), axes=1)) ** 2
    per_row = round(shown.row_seconds * 64e3 / 32)
    rows = powers[:624].reshape(-1, per_row, 64)
    assert shown.peaks[: len(rows)] == pytest.approx(rows.max(axis=1)[::-1], rel=1e-4)
    assert not shown.peaks[len(rows) :].any()
    assert shown.mean == pytest.approx(rows[-2:].mean(axis=(0, 1)), rel=1e-4)


@pytest.mark.parametrize("place", [5120, 5376, 5631])
def test_one_sample_shows_wherever_it_falls(device, place):
    x, sink = np.zeros(20_000, "c8"), gpudsp.waterfall_sink(RATE)
    x[place] = 512
    run([gpudsp.vector_source(x), sink])
    assert sink._history.snapshot().peaks.max() > 0.24


def test_old_rows_go_and_a_new_tuning_clears_them(device):
    sink = gpudsp.waterfall_sink(RATE, CENTER, 64, 0.01)
    run([gpudsp.vector_source(np.r_[tone(0.25, 50_000), tone(-0.25, 50_000)]), sink])
    sink.set_center_freq(CENTER)
    shown = sink._history.snapshot()
    assert len(shown.peaks) * shown.row_seconds == pytest.approx(0.01, rel=0.02)
    assert shown.peaks[:, 16] == pytest.approx(1, rel=1e-4)
    assert shown.peaks[:, 48].max() < 1e-6
    sink.set_sample_rate(2e6)
    assert (sink.sample_rate(), sink.center_freq()) == (2e6, CENTER)
    assert not sink._history.snapshot().peaks.any()


@pytest.mark.parametrize(
    "bad",
    [
        {"sample_rate": 0},
        {"center_freq": np.nan},
        {"fft_size": 1 << 17},
        {"seconds": -1},
        {"dtype": "ci8"},
        {"db_range": (0, -50)},
        {"db_range": -50},
        {"average": np.nan},
        {"mode": "median"},
    ],
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        gpudsp.waterfall_sink(**{"sample_rate": RATE, **bad})


def test_a_burst_is_drawn_at_its_time_and_frequency(qt, device):
    x = 1e-3 * noise(1_000_000)
    x[300_000:304_000] += 0.1 * tone(0.2, 4000)
    sink = gpudsp.waterfall_sink(RATE, CENTER, 4096, 2)  # more bins and rows than pixels
    run([gpudsp.vector_source(x), sink])
    view = draw(qt, sink)
    frequencies, hold = view.hold.getData()
    assert frequencies[hold.argmax()] == pytest.approx(100.2e6, abs=2e3)
    assert -23 < hold.max() < -20
    assert view.mean.getData()[1].max() < -80

    picture = sink.qwidget().grab().toImage()

    def greenest_near(hz, age):
        at = pixel_of(sink, hz, age)
        around = range(-3, 4)
        return max(
            picture.pixelColor(at.x() + i, at.y() + j).green() for i in around for j in around
        )

    assert greenest_near(100.2e6, 0.7) > 200
    assert max(greenest_near(100.2e6, 0.6), greenest_near(99.8e6, 0.7)) < 80
    sink.qwidget().close()


def test_the_axes_follow_the_setters(qt):
    sink = gpudsp.waterfall_sink(RATE, CENTER)
    draw(qt, sink)
    sink.set_center_freq(2.4e9)
    sink.set_sample_rate(20e6)
    band, ages = draw(qt, sink).waterfall.viewRange()
    assert band == pytest.approx([2.39e9, 2.41e9], abs=1e4)
    assert ages == pytest.approx([0, 10], abs=0.05)
    sink.qwidget().close()
    sink._view._draw_if_changed()  # as the timer still does


def test_a_click_tunes_our_filter_and_the_stock_one(qt, device):
    sink, pace = gpudsp.waterfall_sink(RATE, CENTER), blocks.throttle(8, RATE)
    tuners = [each.freq_xlating_fir_filter_ccf(8, [1], 0, RATE) for each in (gpudsp, filter)]
    flowgraph = connected(
        [blocks.null_source(8), pace, sink], *([pace, each, blocks.null_sink(8)] for each in tuners)
    )
    for each in tuners:
        flowgraph.msg_connect(sink, "freq", each, "freq")
    flowgraph.start()
    try:
        draw(qt, sink)
        click(sink, 99.7e6)
        wait_until(lambda: all(each.center_freq() for each in tuners))
    finally:
        flowgraph.stop()
        flowgraph.wait()
        sink.qwidget().close()
    assert [each.center_freq() for each in tuners] == pytest.approx([-3e5] * 2, abs=2e3)


def test_averages_equal_their_definition(device):
    x = noise(200_000) * np.linspace(0.1, 1, 200_000)  # over three times what it keeps
    sink = gpudsp.waterfall_sink(64e3, fft_size=64, seconds=1)
    run([gpudsp.vector_source(x), sink])
    frames = np.lib.stride_tricks.sliding_window_view(x, 64)[::32][:6248]
    powers = abs(np.fft.fftshift(np.fft.fft(frames * np.hanning(64) / 31.5), axes=1)) ** 2
    shown = sink._history.snapshot(0.5, with_means=True)
    rows = powers.reshape(-1, round(shown.row_seconds * 2000), 64).mean(axis=1)[::-1]
    assert shown.means == pytest.approx(rows[: len(shown.means)], rel=1e-4)
    assert shown.mean == pytest.approx(rows[: round(0.5 / shown.row_seconds)].mean(0), rel=1e-4)


def tagged(x, *tags):
    return blocks.vector_source_c(x, tags=[tag(*each) for each in tags])


@pytest.mark.parametrize("follows", [True, False])
def test_tags_set_the_axes_from_their_sample_on(device, follows):
    tags = (0, "rx_rate", 2e6), (0, "rx_freq", 1e6), (50_100, "rx_freq", 433_920_000)
    unusable = (70_000, "rx_rate", 0.0), (70_000, "rx_freq", "high"), (80_000, "rx_rate", 2e6)
    sink = gpudsp.waterfall_sink(RATE, CENTER, 64, follow_tags=follows)
    run([tagged(np.r_[tone(0.25, 50_100), tone(-0.25, 49_900)], *tags, *unusable), sink])
    assert (sink.sample_rate(), sink.center_freq()) == ((2e6, 433.92e6) if follows else (1e6, 1e8))
    peaks = sink._history.snapshot().peaks.max(axis=0)
    assert peaks[[16, 48]] == pytest.approx([1, 0 if follows else 1], abs=1e-3)


@pytest.mark.parametrize(
    ("between", "rate", "center"),
    [
        (lambda: gpudsp.freq_xlating_fir_filter_ccf(10, [1], 3e5, 2.4e6), 240e3, 102.3e6),
        (lambda: filter.freq_xlating_fir_filter_ccf(3, [1], -3e5, 2.4e6), 800e3, 101.7e6),
        (lambda: gpudsp.channelizer(12, select=[2], ports=True), 200e3, 102.4e6),
        (lambda: blocks.copy(8), 2.4e6, 102e6),
        (lambda: blocks.rotator_cc(1), 2.4e6, 7e6),  # the given centre, moved with the radio
    ],
)
def test_tags_are_corrected_for_the_blocks_on_the_way(device, between, rate, center):
    tags = (0, "rx_rate", 2.4e6), (0, "rx_freq", 100e6), (50_000, "rx_freq", 102e6)
    sink = gpudsp.waterfall_sink(1e4, 5e6, 64)
    run([tagged(noise(100_000), *tags), between(), sink])
    assert (sink.sample_rate(), sink.center_freq()) == (rate, center)


def test_real_samples_have_one_side(qt, device):
    sink = gpudsp.waterfall_sink(48e3, 7e6, 256, dtype="rf32")
    run([gpudsp.vector_source(tone(0.125, 20_000).real, dtype="rf32"), sink])
    view = draw(qt, sink)
    frequencies, mean = view.mean.getData()
    assert view.waterfall.viewRange()[0] == pytest.approx([7e6, 7.024e6], abs=100)
    assert (frequencies[mean.argmax()], mean.max()) == pytest.approx((7.006e6, 0), abs=0.01)
    sink.qwidget().close()


def test_a_detector_s_bursts_are_boxed_inside_a_hier_block(device, recordings):
    recorded = gpudsp.open_recording(recordings / WMBUS, rate=2.4e6).read()
    quiet = recorded[24_000:60_000].std() * noise(600_000)
    sink, detector = gpudsp.waterfall_sink(2.4e6, 868.625e6, 256, 1), gpudsp.burst_detector(2.4e6)
    both = gr.hier_block2("both", gr.io_signature(1, 1, 8), gr.io_signature(0, 0, 0))
    both.connect(both, sink)
    both.connect(both, detector)
    both.msg_connect(detector, "bursts", sink, "bursts")
    source = gpudsp.vector_source(np.r_[quiet, recorded[60_000:], quiet[:240_000]])
    flowgraph = connected([source, both])
    for _ in range(2):  # the detector's clock begins again
        source.reset()
        flowgraph.run()
    shown = sink._history.snapshot()
    # Its FSK tones are at +229.7 and +330.5 kHz, and end 105 ms before each run's 368 ms do.
    for hz in 868.8547e6, 868.9555e6:
        for age in 0.109, 0.477:
            low, high, end, start = shown.boxes.T
            is_around = (low < hz) & (hz < high) & (end < age + 0.003) & (age < start)
            assert list((start - end)[is_around]) == pytest.approx([0.0072], abs=0.002)


def send_bursts(sink, *messages):
    for message in messages:
        sink._intake.bursts.take(pmt.to_pmt(message))


def test_a_box_is_drawn_round_its_burst(qt):
    sink = gpudsp.waterfall_sink(RATE, CENTER, seconds=2)
    run([gpudsp.vector_source(1e-3 * noise(1_000_000)), sink])
    burst = {"start_s": 0.2, "duration_s": 0.4, "frequency_hz": 100.2e6, "bandwidth_hz": 1e5}
    send_bursts(sink, burst, "no burst", {"start_s": 0.1}, burst | {"start_s": -5.0})
    draw(qt, sink)
    picture = sink.qwidget().grab().toImage()
    corners = pixel_of(sink, 99.51e6, 0.02), pixel_of(sink, 100.49e6, 1.98)
    red = [
        (x, y)
        for x in range(corners[0].x(), corners[1].x())
        for y in range(corners[0].y(), corners[1].y())
        if picture.pixel(x, y) == 0xFFFF3030
    ]
    first, last = pixel_of(sink, 100.15e6, 0.4), pixel_of(sink, 100.25e6, 0.8)
    assert np.min(red, axis=0) == pytest.approx([first.x() - 3, first.y() - 3], abs=2)
    assert np.max(red, axis=0) == pytest.approx([last.x() + 3, last.y() + 3], abs=2)
    sink.qwidget().close()


def choose(sink, *path):
    """From the menu of a right click."""
    click(sink, sink._view.waterfall.viewRect().center().x(), "RightButton")
    menu = sink._view.menu
    for text in path:
        (action,) = (each for each in menu.actions() if each.text() == text)
        menu = action.menu()
    sink._view.menu.close()
    action.trigger()


def when_a_dialog_opens(qt, fill):
    from PyQt5.QtCore import QTimer

    def answer():
        dialog = qt.activeModalWidget()
        fill(dialog)
        dialog.accept()

    QTimer.singleShot(0, answer)


def test_the_colour_bar_and_the_cursor_give_a_cell_s_level(qt):
    from PyQt5.QtCore import QPointF
    from PyQt5.QtWidgets import QSpinBox

    sink = gpudsp.waterfall_sink(RATE, CENTER, 64, 2)
    run([gpudsp.vector_source(0.01 * tone(0.25, 2_000_000)), sink])
    view = draw(qt, sink)
    limits = iter((-100, -20))
    when_a_dialog_opens(
        qt, lambda it: [x.setValue(next(limits)) for x in it.findChildren(QSpinBox)]
    )
    choose(sink, "Range", "Fixed…")
    assert sink.db_range() == (-100, -20)
    picture = draw(qt, sink).picture().toImage()
    assert view.spectrum.viewRange()[1] == view.colour_bar.viewRange()[1] == [-100, -20]
    on_bar = view.widget.mapFromScene(view.colour_bar.vb.mapViewToScene(QPointF(0.5, -40)))
    on_cell = pixel_of(sink, 100.25e6, 1)
    colours = [picture.pixelColor(each).getRgb() for each in (on_bar, on_cell)]
    assert colours[0] == pytest.approx(colours[1], abs=5)

    view.widget.scene().sigMouseMoved.emit(view.waterfall.vb.mapViewToScene(QPointF(100.25e6, 1)))
    assert view.readout.toPlainText() == "100.250 MHz, 1 s ago, -40.0 dBFS"
    choose(sink, "Range", "Automatic")
    assert draw(qt, sink).colour_range[1] == pytest.approx(-40, abs=0.1)
    sink.qwidget().close()


def test_the_menu_pauses_averages_and_saves(qt):
    from PyQt5.QtGui import QImage

    sink = gpudsp.waterfall_sink(RATE, CENTER, 64, 2)
    run([gpudsp.vector_source(tone(0.25, 500_000)), sink])
    draw(qt, sink)
    choose(sink, "Pause")
    run([gpudsp.vector_source(tone(-0.25, 500_000)), sink])

    def mean_levels():
        return draw(qt, sink).mean.getData()[1][[16, 48]].clip(-60)

    assert sink.paused()
    assert mean_levels() == pytest.approx([-60, 0], abs=0.1)
    choose(sink, "Pause")
    assert mean_levels() == pytest.approx([0, -60], abs=0.1)
    choose(sink, "Average", "1 s")
    assert mean_levels() == pytest.approx([-3, -3], abs=0.1)

    when_a_dialog_opens(qt, lambda dialog: dialog.selectFile(os.path.abspath("saved")))
    choose(sink, "Save Picture…")
    assert QImage("saved.png").pixelColor(pixel_of(sink, 99.75e6, 0.2)).green() > 200
    with pytest.raises(OSError, match="folder is missing"):
        sink.save_picture("missing/saved.png")
    with pytest.raises(ValueError, match="must end in"):
        sink.save_picture("saved.txt")
    sink.qwidget().close()


def test_a_picture_is_saved_without_a_window(qt):
    from PyQt5.QtGui import QImage

    sink = gpudsp.waterfall_sink(RATE, CENTER, 64, 1, db_range=(-60, 0))
    run([gpudsp.vector_source(tone(0.25, 1_000_000)), sink])
    sink.save_picture("hidden.png")
    picture = QImage("hidden.png")
    assert sink._view.waterfall.vb.width() > 0.7 * picture.width()
    greens = [picture.pixelColor(pixel_of(sink, hz, 0.5)).green() for hz in (100.25e6, 99.75e6)]
    assert greens == pytest.approx([231, 1], abs=2)  # the ends of viridis


def test_a_waterfall_of_means_shows_the_noise_s_true_level(qt):
    sink = gpudsp.waterfall_sink(RATE, CENTER, 64, 1)
    run([gpudsp.vector_source(noise(1_100_000)), sink])
    in_a_bin = 10 * np.log10(1.5 / 63)  # Hann's noise bandwidth
    assert np.median(draw(qt, sink)._cells) > in_a_bin + 6
    choose(sink, "Waterfall", "Mean")
    assert np.median(draw(qt, sink)._cells) == pytest.approx(in_a_bin, abs=0.1)
    sink.qwidget().close()


def test_another_qt_is_named(qt):
    if not importlib.util.find_spec("PyQt6"):  # importing it would mislead pyqtgraph here
        pytest.skip("needs PyQt6")
    script = "import PyQt6, pyqtgraph; import gnuradio.gpudsp._waterfall.view"
    assert "pyqtgraph has chosen PyQt6; import PyQt5 before" in python(script, status=1)
