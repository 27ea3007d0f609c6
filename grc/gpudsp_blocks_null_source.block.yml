# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_null_source
label: GPU Null Source
category: '[GPU DSP]/Sources and Sinks'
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
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: num_outputs
  label: Num Outputs
  dtype: int
  default: '1'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
  multiplicity: ${ num_outputs }
asserts:
- ${ vlen >= 1 }
- ${ 1 <= num_outputs <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.null_source(${type.size} * ${vlen}, device=${device})
  callbacks:
  - warn_not_settable("Vector Length", ${vlen})
  - warn_not_settable("Num Outputs", ${num_outputs})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Gives zeros on any number of outputs.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
