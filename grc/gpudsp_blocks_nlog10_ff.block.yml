# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_nlog10_ff
label: GPU Log10
category: '[GPU DSP]/Maths'
flags:
- python
- cpp
parameters:
- id: n
  label: n
  dtype: real
  default: '1.0'
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: k
  label: k
  dtype: real
  default: '0.0'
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
outputs:
- domain: stream
  dtype: float
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.nlog10_ff(${n}, ${vlen}, ${k}, device=${device})
  callbacks:
  - warn_not_settable("n", ${n})
  - warn_not_settable("Vector Length", ${vlen})
  - warn_not_settable("k", ${k})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'n log10(x) + k. Zero and below count as 1.2e-38, and infinity as 3.4e38, so the result
  is finite.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
