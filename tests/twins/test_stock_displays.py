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
