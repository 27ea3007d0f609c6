# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fec_depuncture_bb
label: GPU Depuncture
category: '[GPU DSP]/Codes'
flags:
- python
- cpp
parameters:
- id: puncsize
  label: Puncture Size
  dtype: int
  default: '6'
- id: puncpat
  label: Puncture Pattern
  dtype: int
  default: '0b110110'
- id: delay
  label: Delay
  dtype: int
  default: '0'
  hide: part
- id: sym
  label: Sym
  dtype: int
  default: '127'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: byte
outputs:
- domain: stream
  dtype: byte
asserts:
- ${ 1 <= puncsize <= 32 }
- ${ 0 <= delay <= 1048576 }
- ${ 0 <= sym <= 255 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.depuncture_bb(${puncsize}, ${puncpat}, ${delay}, ${sym}, device=${device})
  callbacks:
  - warn_not_settable("Puncture Size", ${puncsize})
  - warn_not_settable("Puncture Pattern", ${puncpat})
  - warn_not_settable("Delay", ${delay})
  - warn_not_settable("Sym", ${sym})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Puts symbol in the places that a puncture block with the same arguments has dropped.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
