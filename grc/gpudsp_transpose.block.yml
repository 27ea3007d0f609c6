# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_transpose
label: GPU Transpose
category: '[GPU DSP]/Transforms'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cf32
  - cf64
  - rf32
  - rf64
  option_attributes:
    input:
    - complex
    - fc64
    - float
    - f64
  hide: part
- id: rows
  label: Rows
  dtype: int
  default: '32'
- id: cols
  label: Columns
  dtype: int
  default: '32'
- id: conjugate
  label: Conjugate
  dtype: bool
  default: 'False'
  hide: part
- id: swap_iq
  label: Swap I and Q
  dtype: bool
  default: 'False'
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
  vlen: ${ rows * cols }
outputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ rows * cols }
asserts:
- ${ rows >= 1 }
- ${ cols >= 1 }
- ${ not swap_iq or type in ('cf32', 'cf64') }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.transpose(${rows}, ${cols}, "${type}", ${conjugate}, ${swap_iq}, device=${device})
  callbacks:
  - warn_not_settable("Rows", ${rows})
  - warn_not_settable("Columns", ${cols})
  - warn_not_settable("Conjugate", ${conjugate})
  - warn_not_settable("Swap I and Q", ${swap_iq})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Transposes each item, a row-major matrix. Conjugation comes before the swap of I and Q.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
