# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_max_xx
label: GPU Max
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
- id: vlen_out
  label: Output Vector Length
  dtype: int
  default: '1'
  hide: part
- id: num_inputs
  label: Num Inputs
  dtype: int
  default: '1'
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
- domain: stream
  dtype: float
  vlen: ${ vlen_out }
asserts:
- ${ vlen >= 1 }
- ${ vlen_out >= 1 }
- ${ 1 <= num_inputs <= 4096 }
- ${ type in ['float'] }
- ${ vlen_out in (1, vlen) }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.max_ff(${vlen}, ${vlen_out}, device=${device})
  callbacks:
  - warn_not_settable("Vector Length", ${vlen})
  - warn_not_settable("Output Vector Length", ${vlen_out})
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
documentation: 'The largest sample over all inputs: in each lane, or with a vlen_out of 1 in the whole
  item.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
