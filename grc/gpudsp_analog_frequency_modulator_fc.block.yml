# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_frequency_modulator_fc
label: GPU Frequency Mod
category: '[GPU DSP]/Sums and Recursions'
flags:
- python
- cpp
parameters:
- id: sensitivity
  label: Sensitivity
  dtype: real
  default: '1'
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
  dtype: float
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
asserts:
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.frequency_modulator_fc(${sensitivity}, vlen=${vlen}, device=${device})
  callbacks:
  - set_sensitivity(${sensitivity})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'A phasor that each sample turns on by sensitivity times its value, in radians.


  The phase is kept in double precision.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
