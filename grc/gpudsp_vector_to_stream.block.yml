id: gpudsp_vector_to_stream
label: GPU Vector to Stream
category: '[GPU DSP]/Streams'
flags: [python]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf32, cf64, rf32, rf64, ci8, cu8, ci16, ci32, ri8, ru8, ri16, ri32]
  option_attributes:
    port: [complex, fc64, float, f64, sc8, sc8, sc16, sc32, byte, byte, short, int]
    size: [8, 16, 4, 8, 2, 2, 4, 8, 1, 1, 2, 4]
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
  dtype: ${ type.port }
  vlen: ${ vlen * num_items }

outputs:
- domain: stream
  dtype: ${ type.port }
  vlen: ${ vlen }

asserts:
- ${ vlen >= 1 }
- ${ num_items >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.vector_to_stream(${type.size} * ${vlen}, ${num_items}, device=${device})

documentation: |-
  Splits vectors into items. Between GPU blocks it copies nothing.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
