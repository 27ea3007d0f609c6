# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_dc_blocker_xx
label: GPU DC Blocker
category: '[GPU DSP]/Filters'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cc
  - ff
  option_attributes:
    input:
    - complex
    - float
    output:
    - complex
    - float
    suffix:
    - cc
    - ff
  hide: part
- id: length
  label: Length
  dtype: int
  default: '32'
- id: long_form
  label: Long Form
  dtype: bool
  default: 'True'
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
  dtype: ${type.input}
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ 1 <= length <= 4194304 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.dc_blocker_${type.suffix}(${length}, ${long_form}, vlen=${vlen}, device=${device})
  callbacks:
  - warn_not_settable("Length", ${length})
  - warn_not_settable("Long Form", ${long_form})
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
documentation: 'A delay, less two moving averages of length D in a row, or with long_form four.


  It is an FIR filter, so rounding errors do not build up.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
