# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fec_puncture_xx
label: GPU Puncture
category: '[GPU DSP]/Codes'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - byte
  - float
  option_attributes:
    input:
    - byte
    - float
    output:
    - byte
    - float
    suffix:
    - bb
    - ff
  hide: part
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
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
outputs:
- domain: stream
  dtype: ${type.output}
asserts:
- ${ 1 <= puncsize <= 32 }
- ${ 0 <= delay <= 1048576 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.puncture_${type.suffix}(${puncsize}, ${puncpat}, ${delay}, device=${device})
  callbacks:
  - warn_not_settable("Puncture Size", ${puncsize})
  - warn_not_settable("Puncture Pattern", ${puncpat})
  - warn_not_settable("Delay", ${delay})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Of each puncsize items, keeps those whose bit in puncpat is set, from its highest bit
  down. delay rotates the pattern to the right.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
