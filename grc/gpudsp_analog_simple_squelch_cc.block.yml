# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_simple_squelch_cc
label: GPU Simple Squelch
category: '[GPU DSP]/Sums and Recursions'
flags:
- python
- cpp
parameters:
- id: threshold
  label: Threshold (dB)
  dtype: real
  default: '-50'
- id: alpha
  label: Alpha
  dtype: real
  default: 1e-4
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
- ${ 0 <= alpha <= 1 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.simple_squelch_cc(${threshold}, ${alpha}, vlen=${vlen}, device=${device})
  callbacks:
  - set_threshold(${threshold})
  - set_alpha(${alpha})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Gives zeros while the power, smoothed by alpha, is under threshold_db.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
