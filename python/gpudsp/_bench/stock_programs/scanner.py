"""scanner.py IN.cf32 OUT.f32

The summed audio of 32 narrow FM channels of a 10 MS/s band, from stock blocks alone.
"""

import sys

from gnuradio import analog, blocks, filter, gr

top = gr.top_block()
source, total = blocks.file_source(gr.sizeof_gr_complex, sys.argv[1]), blocks.add_ff()
taps = filter.firdes.low_pass(1, 10e6, 6e3, 10e3)
for k in range(32):
    top.connect(
        source,
        filter.freq_xlating_fir_filter_ccf(200, taps, (k - 16) * 212_500, 10e6),
        analog.pwr_squelch_cc(-60, 1e-3),
        analog.nbfm_rx(25_000, 50_000),
        (total, k),
    )
top.connect(total, blocks.file_sink(gr.sizeof_float, sys.argv[2]))
top.run()
