# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_null_sink
label: GPU null_sink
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
- id: num_inputs
  label: Num Inputs
  dtype: int
  default: '1'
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
  dtype: ${type.input}
  vlen: ${ vlen }
  multiplicity: ${ num_inputs }
asserts:
- ${ 1 <= num_inputs <= 4096 }
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.null_sink(${type.size} * ${vlen}, device=${device})
  callbacks:
  - warn_not_settable("Num Inputs", ${num_inputs})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'Discards the items of any number of inputs, without downloading them.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
