# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_rotator_cc
label: GPU Rotator
category: '[GPU DSP]/Maths'
flags:
- python
- cpp
parameters:
- id: phase_inc
  label: Phase Increment
  dtype: real
  default: '0.0'
- id: tag_inc_update
  label: Tag Updates
  dtype: bool
  default: 'False'
  hide: part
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
- domain: message
  id: cmd
  optional: true
outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
asserts:
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.rotator_cc(${phase_inc}, ${tag_inc_update}, vlen=${vlen}, device=${device})
  callbacks:
  - set_phase_inc(${phase_inc})
  - warn_not_settable("Tag Updates", ${tag_inc_update})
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
documentation: 'Turns the phase on by phase_inc radians with each item.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
