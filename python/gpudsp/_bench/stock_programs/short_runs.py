"""short_runs.py SAMPLES RUNS [held]

Filters so many samples in each of several flowgraphs, with `held` before an equalizer, which has no
twin. Prints the CPU seconds of each run after the first, and the sum of the last one's magnitudes.
"""

import sys
import time

from gnuradio import blocks, filter, gr

samples, runs = map(int, sys.argv[1:3])


def run() -> float:
    top, sink = gr.top_block(), blocks.vector_sink_f()
    chain = [filter.fir_filter_ccf(1, [0.01] * 101)]
    if sys.argv[3:]:
        from gnuradio import digital

        rule = digital.adaptive_algorithm_cma(digital.constellation_qpsk(), 1e-3, 1)
        chain.append(digital.linear_equalizer(15, 1, rule))
    source = blocks.vector_source_c([1, 1j, 1, -1j] * 64, True)
    level = blocks.complex_to_mag(), blocks.integrate_ff(1000)
    top.connect(source, blocks.head(gr.sizeof_gr_complex, samples), *chain, *level, sink)
    top.run()
    return float(sum(sink.data()))


total = run()
began = time.process_time()
for _ in range(runs - 1):
    total = run()
print((time.process_time() - began) / max(runs - 1, 1), total)
