# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_mute_xx
label: GPU Mute
category: '[GPU DSP]/Streams'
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
  - int
  - short
  option_attributes:
    input:
    - complex
    - float
    - int
    - short
    output:
    - complex
    - float
    - int
    - short
    suffix:
    - cc
    - ff
    - ii
    - ss
  hide: part
- id: mute
  label: Mute
  dtype: raw
  default: 'False'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
- domain: message
  id: set_mute
  optional: true
outputs:
- domain: stream
  dtype: ${type.output}
asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.mute_${type.suffix}(bool(${mute}), device=${device})
  callbacks:
  - set_mute(bool(${mute}))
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
documentation: 'Gives zeros while it is muted.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
