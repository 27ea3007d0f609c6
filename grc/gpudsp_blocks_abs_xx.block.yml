# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_abs_xx
label: GPU Abs
category: '[GPU DSP]/Maths'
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
outputs:
- domain: stream
  dtype: float
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ type in ['float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.abs_ff(${vlen}, device=${device})
  callbacks:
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
documentation: 'The absolute value.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
