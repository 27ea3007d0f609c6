"""spectrum.py IN.cf32 OUT.f32

Averaged spectra in dB, from stock blocks alone.
"""

import sys

from gnuradio import blocks, fft, gr

top = gr.top_block()
top.connect(
    blocks.file_source(gr.sizeof_gr_complex, sys.argv[1]),
    blocks.stream_to_vector(gr.sizeof_gr_complex, 4096),
    fft.fft_vcc(4096, True, fft.window.blackmanharris(4096), True),
    blocks.complex_to_mag_squared(4096),
    blocks.integrate_ff(100, 4096),
    blocks.nlog10_ff(10, 4096, -20),
    blocks.file_sink(gr.sizeof_float * 4096, sys.argv[2]),
)
top.run()
