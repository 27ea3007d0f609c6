id: gpudsp_vector_source
label: GPU Vector Source
category: '[GPU DSP]/Sources and Sinks'
flags: [python]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf32, cf64, rf32, rf64, ci8, cu8, ci16, ci32, ri8, ru8, ri16, ri32]
  option_attributes:
    port: [complex, fc64, float, f64, sc8, sc8, sc16, sc32, byte, byte, short, int]
  hide: part
- id: data
  label: Data
  dtype: raw
  default: (0, 1, 2, 3)
- id: repeat
  label: Repeat
  dtype: bool
  default: 'True'
  hide: none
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

outputs:
- domain: stream
  dtype: ${ type.port }
  vlen: ${ vlen }

asserts:
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.vector_source(${data}, ${repeat}, ${vlen}, "${type}", device=${device})

documentation: |-
  Plays Data from the memory of the GPU. Complex integers are given as I, Q, I, Q, ...

  It cannot be used with the Output Language C++; the twin of the stock Vector Source can.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
