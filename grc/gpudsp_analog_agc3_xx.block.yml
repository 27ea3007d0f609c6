# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_agc3_xx
label: GPU AGC3
category: '[GPU DSP]/Levels'
flags:
- python
- cpp
parameters:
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
- id: iir_update_decim
  label: IIR Update Decimation
  dtype: int
  default: '1'
  hide: part
- id: max_gain
  label: Max Gain
  dtype: real
  default: '65536'
- id: type
  label: Type
  dtype: enum
  options:
  - complex
  option_labels:
  - Complex
  default: complex
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: complex
outputs:
- domain: stream
  dtype: complex
asserts:
- ${ attack_rate > 0 }
- ${ decay_rate > 0 }
- ${ reference > 0 }
- ${ gain > 0 }
- ${ 1 <= iir_update_decim <= 1048576 }
- ${ max_gain >= 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.agc3_cc(${attack_rate}, ${decay_rate}, ${reference}, ${gain}, ${iir_update_decim}, ${max_gain},
    device=${device})
  callbacks:
  - set_attack_rate(${attack_rate})
  - set_decay_rate(${decay_rate})
  - set_reference(${reference})
  - set_gain(${gain})
  - set_max_gain(${max_gain})
  - warn_not_settable("IIR Update Decimation", ${iir_update_decim})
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
documentation: 'Takes its first gain from the first 4 * iir_update_decim samples, up to max_gain if that
  is above 0. Every iir_update_decim samples the gain then moves towards reference / |x|: down at attack_rate,
  or up at decay_rate.


  The gain is kept in double precision. On a constant envelope stock''s stalls, up to 6e-8 over the lesser
  rate away. A rate above 1 is refused. The default max_gain is GNU Radio 3.10.12''s; 3.10.5 has 65536.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
