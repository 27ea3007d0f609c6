# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_pwr_squelch_xx
label: GPU Power Squelch
category: '[GPU DSP]/Sums and Recursions'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - complex
  - float
  option_attributes:
    input:
    - complex
    - float
    output:
    - complex
    - float
    suffix:
    - cc
    - ff
  hide: part
- id: threshold
  label: Threshold (dB)
  dtype: real
  default: '-50'
- id: alpha
  label: Alpha
  dtype: real
  default: 1e-4
- id: ramp
  label: Ramp
  dtype: int
  default: '0'
- id: gate
  label: Gate
  dtype: bool
  default: 'False'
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
  dtype: ${type.input}
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ 0 <= alpha <= 1 }
- ${ ramp >= 0 }
- ${ 1 <= vlen <= 16777216 }
- ${ vlen == 1 or not gate }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.pwr_squelch_${type.suffix}(${threshold}, ${alpha}, ${ramp}, ${gate}, vlen=${vlen}, device=${device})
  callbacks:
  - set_threshold(${threshold})
  - set_alpha(${alpha})
  - set_ramp(${ramp})
  - set_gate(${gate})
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
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(3) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Gives zeros while the power, smoothed by alpha, is under db, or with gate drops those
  samples. It opens and closes over ramp samples, and tags both.


  With several lanes there is no ramp and no gate, and there are no tags.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
