"""downconvert.py IN.ci16 OUT.cf32

A 25 MS/s capture to a levelled 1 MS/s baseband, from stock blocks alone.
"""

import sys

from gnuradio import analog, blocks, filter, gr

top = gr.top_block()
mixer = blocks.multiply_vcc(1)
top.connect(analog.sig_source_c(25e6, analog.GR_COS_WAVE, -3.125e6, 1), (mixer, 1))
top.connect(
    blocks.file_source(gr.sizeof_short, sys.argv[1]),
    blocks.interleaved_short_to_complex(False, False, 32768),
    mixer,
    filter.fft_filter_ccf(10, filter.firdes.low_pass(1, 25e6, 500e3, 200e3)),
    filter.rational_resampler_ccc(2, 5),
    analog.agc_cc(1e-3, 1, 1),
    blocks.file_sink(gr.sizeof_gr_complex, sys.argv[2]),
)
top.run()
