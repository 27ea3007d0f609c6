"""The signal and power probes beside stock."""

import numpy as np
import pytest
from beside_stock import WAYS, stock_and_ours
from gnuradio import blocks
from harness import connected, noise, run, source


@WAYS
@pytest.mark.parametrize("size", [None, 3])
@pytest.mark.parametrize(
    ("suffix", "dtype"), [("c", "c8"), ("f", "f4"), ("i", "i4"), ("s", "i2"), ("b", "u1")]
)
def test_a_signal_probe_holds_the_last_item(device, way, suffix, dtype, size):
    x = (-np.arange(30_000)).astype(dtype)

    def program(m):
        name = f"probe_signal_v{suffix}" if size else f"probe_signal_{suffix}"
        probe = getattr(m, name)(*[size] * bool(size))
        before = probe.level()
        run([source(x, (size or 1) * x.itemsize), probe])
        return before, probe.level()

    stock, ours = stock_and_ours(way, program)
    assert ours == stock == (([0] * size, x[-size:].tolist()) if size else (0, x[-1]))


@WAYS
def test_a_power_probe_s_reading_changes_only_with_its_samples(device, way):
    def program(m):
        first, probe = blocks.vector_source_c(noise(5000)), m.probe_avg_mag_sqrd_c(-3, 2e-4)
        flowgraph, readings = connected([first, probe]), []
        for change in probe.level, lambda: probe.set_threshold(3), probe.reset, probe.level:
            first.rewind()
            flowgraph.run()
            change()
            readings += [probe.level(), float(probe.unmuted())]
        return readings

    stock, ours = stock_and_ours(way, program)
    assert ours == pytest.approx(stock, rel=1e-6)
    assert stock[1::2] == [1, 1, 0, 0]


@WAYS
def test_no_more_waits_for_a_probe_than_in_stock_buffers(device, way, large_buffers):
    def program(m):
        np.zeros(100_000, "f4").tofile("zeros")
        first, probe = m.file_source(4, "zeros", True), m.probe_signal_f()
        flowgraph = connected([first, m.abs_ff(), probe])
        flowgraph.start()
        waiting = []
        while len(waiting) < 200 or probe.nitems_read(0) < 10**6:
            waiting.append(first.nitems_written(0) - probe.nitems_read(0))
        flowgraph.stop()
        flowgraph.wait()
        return max(waiting)

    assert max(stock_and_ours(way, program)) <= 2 * 16_384
