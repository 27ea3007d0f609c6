"""Finds a tone. The samples go to the GPU once, and only the spectra come back."""

import numpy as np
from gnuradio import analog, blocks, gpudsp, gr

rate, bins = 2.4e6, 1024
tone = analog.sig_source_c(rate, analog.GR_COS_WAVE, 300e3, 0.5)
tuner = gpudsp.freq_xlating_fir_filter_ccf(1, [1], 150e3, rate)
spectra = gpudsp.spectrometer(bins, average=100, db=True)
sink = blocks.vector_sink_f(bins)

flowgraph = gr.top_block()
flowgraph.connect(tone, blocks.head(gr.sizeof_gr_complex, 100 * bins), tuner, spectra, sink)
flowgraph.run()

peak = int(np.argmax(sink.data()))
print(f"{(peak - bins // 2) * rate / bins:.0f} Hz at {sink.data()[peak]:.1f} dBFS")
