# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_and_xx
label: GPU And
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - int
  - short
  - byte
  option_attributes:
    input:
    - int
    - short
    - byte
    output:
    - int
    - short
    - byte
    suffix:
    - ii
    - ss
    - bb
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: num_inputs
  label: Num Inputs
  dtype: int
  default: '2'
  hide: part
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
  multiplicity: ${ num_inputs }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ 1 <= num_inputs <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.and_${type.suffix}(${vlen}, device=${device})
  callbacks:
  - warn_not_settable("Vector Length", ${vlen})
  - warn_not_settable("Num Inputs", ${num_inputs})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'The bitwise AND of its inputs.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
