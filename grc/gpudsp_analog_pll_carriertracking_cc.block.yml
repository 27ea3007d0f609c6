# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_pll_carriertracking_cc
label: GPU PLL Carrier Tracking
category: '[GPU DSP]/Synchronisers'
flags:
- python
- cpp
parameters:
- id: w
  label: Loop Bandwidth
  dtype: real
  default: '0.0628'
- id: max_freq
  label: Max Frequency
  dtype: real
  default: '1'
- id: min_freq
  label: Min Frequency
  dtype: real
  default: '-1'
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
asserts:
- ${ 0 <= w <= 1000000.0 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.pll_carriertracking_cc(${w}, ${max_freq}, ${min_freq}, vlen=${vlen}, device=${device})
  callbacks:
  - set_loop_bandwidth(${w})
  - set_max_freq(${max_freq})
  - set_min_freq(${min_freq})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'A phase-locked loop. It turns its input so that the carrier lies on the real axis. Frequencies
  are in radians a sample.


  After a long call on a GPU, get_phase() may be a whole turn from stock''s.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
