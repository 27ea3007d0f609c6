title: gr-gpudsp
version: 0.1.0
brief: GNU Radio blocks whose samples stay on the GPU from one to the next
tags: [cuda, gpu, fft, channelizer, adaptive filter, spectrometer, split-step]
author: [The gr-gpudsp project]
copyright_owner: [The gr-gpudsp project]
license: GPL-3.0-or-later
gr_supported_version: ["3.10"]
description: >
  FFTs, filter banks, filters, adaptive cancellers and split-step propagation in CUDA, with a CPU
  back end for each. The blocks connect to stock ones in any way, with no copy blocks.
