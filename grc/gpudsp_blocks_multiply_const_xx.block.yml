# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_multiply_const_xx
label: GPU Fast Multiply Const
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
    const_type:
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
- id: const
  label: Constant
  dtype: ${type.const_type}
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
  make: gpudsp.multiply_const_${type.suffix}(${const}, ${vlen}, device=${device})
  callbacks:
  - set_k(${const})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'The input times k.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
