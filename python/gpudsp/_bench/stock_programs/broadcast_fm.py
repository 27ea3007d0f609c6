"""broadcast_fm.py IN.cf32 OUT.f32

One station of a 20 MS/s band as 48 kS/s audio, from stock blocks alone.
"""

import sys

from gnuradio import analog, blocks, filter, gr

top = gr.top_block()
top.connect(
    blocks.file_source(gr.sizeof_gr_complex, sys.argv[1]),
    filter.freq_xlating_fir_filter_ccf(50, filter.firdes.low_pass(1, 20e6, 100e3, 40e3), 1e6, 20e6),
    analog.wfm_rcv(400e3, 8),
    filter.rational_resampler_fff(24, 25),
    blocks.multiply_const_ff(0.3),
    blocks.file_sink(gr.sizeof_float, sys.argv[2]),
)
top.run()
