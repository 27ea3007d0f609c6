# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_multiply_const_vxx
label: GPU Multiply Const
category: '[GPU DSP]/Maths'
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
- id: const
  label: Constant
  dtype: ${ type.input if vlen == 1 else type.input + '_vector' }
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
  dtype: ${type.input}
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ type in ['complex', 'float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.multiply_const_${ 'v' if vlen() > 1 else '' }${type.suffix}(${const}, device=${device})
  callbacks:
  - set_k(${const})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'Each lane of the input times its own constant. With a Vector Length of 1 the constant
  is a number, and otherwise a list.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
