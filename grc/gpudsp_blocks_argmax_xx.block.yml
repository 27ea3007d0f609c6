# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_argmax_xx
label: GPU Argmax
category: '[GPU DSP]/Measurement'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - float
  - int
  - short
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
  dtype: float
  vlen: ${ vlen }
  multiplicity: ${ num_inputs }
outputs:
- label: max_vec
  domain: stream
  dtype: short
- label: max_inp
  domain: stream
  dtype: short
asserts:
- ${ 1 <= vlen <= 32768 }
- ${ 1 <= num_inputs <= 4096 }
- ${ type in ['float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.argmax_fs(${vlen}, device=${device})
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
documentation: 'Where each item''s largest sample lies, over up to 64 inputs: the lane, and the input.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
