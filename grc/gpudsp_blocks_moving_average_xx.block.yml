# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_moving_average_xx
label: GPU Moving Average
category: '[GPU DSP]/Sums and Recursions'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - complex
  - float
  - int
  - short
  option_attributes:
    scale_type:
    - complex
    - real
    - complex
    - complex
    input:
    - complex
    - float
    - complex
    - complex
    output:
    - complex
    - float
    - complex
    - complex
    suffix:
    - cc
    - ff
    - cc
    - cc
  hide: part
- id: length
  label: Length
  dtype: int
  default: '1000'
- id: scale
  label: Scale
  dtype: ${type.scale_type}
  default: '1'
- id: max_iter
  label: Max Iter
  dtype: int
  default: '4096'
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
- ${ length >= 1 }
- ${ 1 <= vlen <= 16777216 }
- ${ type in ['complex', 'float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.moving_average_${type.suffix}(${length}, ${scale}, ${max_iter}, ${vlen}, device=${device})
  callbacks:
  - set_length(${length})
  - set_scale(${scale})
  - warn_not_settable("Max Iter", ${max_iter})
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
documentation: 'The sum of the last length items, times scale.


  The sum is kept in double precision. So max_iter is not needed, and changes nothing. With a length of
  1, stock counts a vector twice.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
