id: gpudsp_multiply_const_cc
label: GPU Multiply Const
category: '[GPU DSP]/Maths'
flags: [python]

parameters:
- id: k
  label: Constant
  dtype: complex
  default: '1'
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

outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }

asserts:
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.multiply_const_cc(${k}, ${vlen}, device=${device})
  callbacks:
  - set_k(${k})

documentation: |-
  The input times a constant.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
