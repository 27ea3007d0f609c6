"""What GNU Radio's Qt sinks draw beside our blocks. These tests need no display."""

import importlib.util
import os

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from harness import IMPORTS_TESTS, python, running, wait_until

BINS = 1024


def drawn_level(widget):
    """The blue curve's height, from 0 at the widget's foot to 1 at its top."""
    image = widget.grab().toImage()
    column = [image.pixelColor(image.width() // 2, row) for row in range(image.height())]
    rows = [row for row, pixel in enumerate(column) if pixel.blue() - pixel.green() > 100]
    return 1 - np.mean(rows) / image.height() if rows else np.nan


def draw_vectors_one_at_a_time(writer):
    from gnuradio import qtgui
    from PyQt5 import QtWidgets, sip

    application = QtWidgets.QApplication([])
    plot = qtgui.vector_sink_f(BINS, 0, 1, "", "", "", 1, None)
    plot.set_update_time(0)
    plot.set_y_axis(-1, 1)
    widget = sip.wrapinstance(plot.qwidget(), QtWidgets.QWidget)
    widget.resize(800, 800)
    widget.show()

    read_end, write_end = os.pipe()
    source = blocks.file_descriptor_source(4 * BINS, read_end)
    ours = gpudsp.multiply_const_ff(1, BINS)
    chains = {
        "ours": [[source, ours, plot]],
        "stock": [[source, plot], [source, ours, blocks.null_sink(4 * BINS)]],
    }
    with running(*chains[writer]), open(write_end, "wb", buffering=0) as pipe:
        pipe.write(bytes(4 * BINS))  # the sink never draws a stream's first vector
        for level in 0.8, -0.8, 0.4, -0.4:
            pipe.write(np.full(BINS, level, "f4"))
            height = pytest.approx((level + 1) / 2, abs=0.08)  # the axes take some of the widget
            wait_until(lambda at=height: application.processEvents() or drawn_level(widget) == at)
    os._exit(0)  # the sink crashes if Qt is torn down first


@pytest.mark.parametrize("writer", ["ours", "stock"])
def test_the_vector_sink_draws_the_newest_vector(device, writer):
    if not importlib.util.find_spec("gnuradio.qtgui"):
        pytest.skip("needs GNU Radio's Qt sinks")
    python(
        f"{IMPORTS_TESTS};"
        f"import test_stock_displays as test; test.draw_vectors_one_at_a_time({writer!r})",
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
    )


DROPS_ITS_WINDOW = """
import gc
from gnuradio import blocks, gpudsp, gr, qtgui
from PyQt5 import Qt, sip

gpudsp.accelerate(move_all=True)
application = Qt.QApplication([])

class Window(gr.top_block, Qt.QWidget):
    def __init__(self):
        gr.top_block.__init__(self)
        Qt.QWidget.__init__(self)
        self.plot, self.gain = qtgui.time_sink_c(1024, 1, "", 1, None), blocks.multiply_const_cc(2)
        Qt.QVBoxLayout(self).addWidget(sip.wrapinstance(self.plot.qwidget(), Qt.QWidget))
        self.connect(blocks.vector_source_c([1] * 9999), self.gain, self.plot)

window = Window()
window.run()
plot, gain = (gpudsp._native.WeakBlock(each) for each in (window.plot, window.gain))
del window
gc.collect()
assert gain.expired() and not plot.expired()
"""


def test_a_sink_is_not_destroyed_after_its_window_has_freed_its_widget(device):
    if not importlib.util.find_spec("gnuradio.qtgui"):
        pytest.skip("needs GNU Radio's Qt sinks")
    python(DROPS_ITS_WINDOW, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
