# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_threshold_ff
label: GPU Threshold
category: '[GPU DSP]/Levels'
flags:
- python
- cpp
parameters:
- id: low
  label: Low
  dtype: real
  default: '-100'
- id: high
  label: High
  dtype: real
  default: '100'
- id: init
  label: Init
  dtype: real
  default: '0'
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
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.threshold_ff(${low}, ${high}, ${init}, vlen=${vlen}, device=${device})
  callbacks:
  - set_lo(${low})
  - set_hi(${high})
  - warn_not_settable("Init", ${init})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Gives 1 from a sample above hi on, and 0 from one below lo on.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
