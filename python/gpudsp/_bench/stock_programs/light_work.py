"""light_work.py

Prints the rates of flowgraphs that have little to gain, ahead of a probe, which cannot move.
"""

import json
import time
from typing import Any

from gnuradio import analog, blocks, fft, filter, gr


def samples_a_second(*chain: Any) -> float:
    source, top = blocks.vector_source_c([1, 1j, -1, -1j] * 4096, True), gr.top_block()
    top.connect(source, *chain, blocks.probe_signal_c())
    top.start()
    rates = []
    for _ in range(4):
        began, before = time.perf_counter(), source.nitems_written(0)
        time.sleep(0.12)
        rates.append(float(source.nitems_written(0) - before) / (time.perf_counter() - began))
    top.stop()
    top.wait()
    return max(rates[1:])  # the first includes filling the buffers


def average(length: int) -> Any:
    return filter.fir_filter_ccf(1, [1 / length] * length)


measured = {
    "a gain": samples_a_second(blocks.multiply_const_cc(2)),
    "a FIR filter of 8 taps": samples_a_second(average(8)),
    "an FFT of 256": samples_a_second(
        blocks.stream_to_vector(gr.sizeof_gr_complex, 256),
        fft.fft_vcc(256, True, []),
        blocks.vector_to_stream(gr.sizeof_gr_complex, 256),
    ),
    "an AGC": samples_a_second(analog.agc_cc()),
    "a PLL between filters": samples_a_second(
        average(32), analog.pll_carriertracking_cc(0.01, 2, -2), average(32)
    ),
}
print(json.dumps(measured))
