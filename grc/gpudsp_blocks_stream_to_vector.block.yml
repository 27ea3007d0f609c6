# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_stream_to_vector
label: GPU Stream to Vector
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
  - fc64
  - f64
  - sc8
  - sc16
  - sc32
  option_attributes:
    input:
    - complex
    - float
    - int
    - short
    - byte
    - fc64
    - f64
    - sc8
    - sc16
    - sc32
    size:
    - '8'
    - '4'
    - '4'
    - '2'
    - '1'
    - '16'
    - '8'
    - '2'
    - '4'
    - '8'
  hide: part
- id: num_items
  label: Num Items
  dtype: int
  default: '1024'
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
  dtype: ${type.input}
  vlen: ${ vlen * num_items }
asserts:
- ${ num_items >= 1 }
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.stream_to_vector(${type.size} * ${vlen}, ${num_items}, device=${device})
  callbacks:
  - warn_not_settable("Num Items", ${num_items})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Groups items into vectors. Between blocks on one GPU it copies nothing.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
