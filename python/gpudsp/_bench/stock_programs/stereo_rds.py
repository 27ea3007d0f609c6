"""stereo_rds.py IN.cf32 OUT.f32

One station of a 2.4 MS/s band as 48 kS/s stereo, from stock blocks alone. OUT.f32.rds has its RDS
bits.
"""

import sys

import numpy as np
from gnuradio import analog, blocks, digital, filter, gr

RATE, MULTIPLEX = 2.4e6, 240e3
top = gr.top_block()
channel = filter.firdes.low_pass(1, RATE, 100e3, 20e3)
tuner = filter.freq_xlating_fir_filter_ccf(10, channel, 250e3, RATE)
stereo, both = analog.wfm_rcv_pll(MULTIPLEX, 5, 75e-6), blocks.interleave(gr.sizeof_float)
top.connect(blocks.file_source(gr.sizeof_gr_complex, sys.argv[1]), tuner, stereo)
top.connect((stereo, 0), (both, 0))
top.connect((stereo, 1), (both, 1))
top.connect(both, blocks.file_sink(gr.sizeof_float, sys.argv[2]))

subcarrier = filter.firdes.low_pass(1, MULTIPLEX, 3e3, 2e3)
pulse, bpsk = np.sin(np.arange(16) * np.pi / 8), digital.constellation_bpsk().base()
top.connect(
    tuner,
    analog.quadrature_demod_cf(MULTIPLEX / (2 * np.pi * 75e3)),
    filter.freq_xlating_fir_filter_fcf(10, subcarrier, 57e3, MULTIPLEX),
    filter.rational_resampler_ccc(19, 24),
    filter.fir_filter_ccf(1, pulse),
    analog.agc_cc(2e-3, 0.6, 5),
    digital.symbol_sync_cc(digital.TED_GARDNER, 16, 0.01, 1, 1, 0.1, 1, bpsk),
    digital.constellation_receiver_cb(bpsk, 2 * np.pi / 100, -0.002, 0.002),
    digital.diff_decoder_bb(2),
    blocks.file_sink(gr.sizeof_char, sys.argv[2] + ".rds"),
)
top.run()
