# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_vco_f
label: GPU VCO
category: '[GPU DSP]/Maths'
flags:
- python
- cpp
parameters:
- id: samp_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: sensitivity
  label: Sensitivity
  dtype: real
  default: samp_rate
- id: amplitude
  label: Amplitude
  dtype: real
  default: '1'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: float
outputs:
- domain: stream
  dtype: float
asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.vco_f(${samp_rate}, ${sensitivity}, ${amplitude}, device=${device})
  callbacks:
  - warn_not_settable("Sample Rate", ${samp_rate})
  - warn_not_settable("Sensitivity", ${sensitivity})
  - warn_not_settable("Amplitude", ${amplitude})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'An oscillator whose frequency is sensitivity times the sample, in radians a second.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
