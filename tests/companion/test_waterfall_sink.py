"""The live waterfall. The tests that draw need PyQt5 and pyqtgraph, and no display."""

import os

import numpy as np
import pytest
from gnuradio import blocks, filter, gpudsp
from harness import connected, noise, python, run, tone, wait_until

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


def click(sink, hz):
    from PyQt5.QtCore import QEvent, Qt
    from PyQt5.QtGui import QMouseEvent
    from PyQt5.QtWidgets import QApplication

    place, button = pixel_of(sink, hz, 1), Qt.LeftButton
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
    "bad", [{"sample_rate": 0}, {"center_freq": np.nan}, {"fft_size": 1 << 17}, {"seconds": -1}]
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
