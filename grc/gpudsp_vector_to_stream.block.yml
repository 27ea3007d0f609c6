# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_vector_to_stream
label: GPU vector_to_stream
flags:
- python
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cf32
  - cf64
  - rf32
  - rf64
  - ci8
  - cu8
  - ci16
  - ci32
  - ri8
  - ru8
  - ri16
  - ri32
  option_attributes:
    input:
    - complex
    - fc64
    - float
    - f64
    - sc8
    - sc8
    - sc16
    - sc32
    - byte
    - byte
    - short
    - int
    size:
    - '8'
    - '16'
    - '4'
    - '8'
    - '2'
    - '2'
    - '4'
    - '8'
    - '1'
    - '1'
    - '2'
    - '4'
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
  vlen: ${ vlen * num_items }
outputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ vlen }
asserts:
- ${ num_items >= 1 }
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.vector_to_stream(${type.size} * ${vlen}, ${num_items}, device=${device})
  callbacks:
  - warn_not_settable("Num Items", ${num_items})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'Splits vectors into items. Between blocks on one GPU it copies nothing.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
