"""ber_simulation.py IN.u8 OUT.f32

Sends the bytes as shaped QPSK through four noisy channels, from stock blocks alone. OUT has their
four error rates for each 100,000 bits.
"""

import sys

import numpy as np
from gnuradio import blocks, channels, digital, filter, gr

top, qpsk, rates = gr.top_block(), digital.constellation_qpsk(), blocks.interleave(gr.sizeof_float)
pulse = np.array(filter.firdes.root_raised_cosine(1, 4, 1, 0.35, 45))
pulse /= np.linalg.norm(pulse)
pairs = blocks.packed_to_unpacked_bb(2, gr.GR_MSB_FIRST)
sent = filter.interp_fir_filter_ccf(4, pulse)
top.connect(blocks.file_source(gr.sizeof_char, sys.argv[1]), pairs)
top.connect(pairs, digital.chunks_to_symbols_bc(qpsk.points()), sent)
for k, ebn0_db in enumerate([0, 2, 4, 6]):
    noise, wrong = abs(qpsk.points()[0]) * (2 * 10 ** (ebn0_db / 10)) ** -0.5, blocks.xor_bb()
    top.connect(
        sent,
        channels.channel_model(noise, 0, 1, [1], k + 1),
        blocks.delay(gr.sizeof_gr_complex, 3),  # channel_model's resampler is three samples early
        filter.fir_filter_ccf(4, pulse),
        blocks.skiphead(gr.sizeof_gr_complex, 11),
        digital.constellation_decoder_cb(qpsk.base()),
        wrong,
        blocks.unpack_k_bits_bb(2),
        blocks.uchar_to_float(),
        blocks.integrate_ff(100_000),
        blocks.multiply_const_ff(1e-5),
        (rates, k),
    )
    top.connect(pairs, (wrong, 1))
top.connect(rates, blocks.file_sink(gr.sizeof_float, sys.argv[2]))
top.run()
