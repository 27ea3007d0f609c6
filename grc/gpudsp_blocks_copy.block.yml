# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_copy
label: GPU Copy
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
  - byte
  option_attributes:
    input:
    - complex
    - float
    - int
    - short
    - byte
    output:
    - complex
    - float
    - int
    - short
    - byte
    size:
    - '8'
    - '4'
    - '4'
    - '2'
    - '1'
  hide: part
- id: enabled
  label: Enabled
  dtype: bool
  default: 'True'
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
- domain: message
  id: en
  optional: true
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: 'gpudsp.copy(${type.size} * ${vlen}, device=${device})

    self.${id}.set_enabled(${enabled})'
  callbacks:
  - set_enabled(${enabled})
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
documentation: 'Copies each input to its output, and drops the items while it is not enabled.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
