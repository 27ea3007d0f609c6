# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_multiply_const_cc
label: GPU multiply_const_cc
flags:
- python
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
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'The input times k.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
