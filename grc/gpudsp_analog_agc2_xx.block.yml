# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_agc2_xx
label: GPU AGC2
category: '[GPU DSP]/Synchronisers'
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
- id: attack_rate
  label: Attack Rate
  dtype: real
  default: '0.1'
- id: decay_rate
  label: Decay Rate
  dtype: real
  default: '0.01'
- id: reference
  label: Reference
  dtype: real
  default: '1.0'
- id: gain
  label: Gain
  dtype: real
  default: '1.0'
- id: max_gain
  label: Max Gain
  dtype: real
  default: '65536'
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
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.agc2_${type.suffix}(${attack_rate}, ${decay_rate}, ${reference}, ${gain}, ${max_gain},
    vlen=${vlen}, device=${device})
  callbacks:
  - set_attack_rate(${attack_rate})
  - set_decay_rate(${decay_rate})
  - set_reference(${reference})
  - set_gain(${gain})
  - set_max_gain(${max_gain})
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
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(4) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Multiplies by a gain that falls by a rate times the output''s excess over reference. The
  rate is attack_rate where that excess is above the gain, and else decay_rate. A max_gain of 0 means
  no limit.


  The default max_gain is GNU Radio 3.10.12''s; 3.10.5 has 65536.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
