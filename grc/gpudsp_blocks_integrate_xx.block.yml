# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_integrate_xx
label: GPU Integrate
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
- id: decim
  label: Decimation
  dtype: int
  default: '8'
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
- ${ decim >= 1 }
- ${ 1 <= vlen <= 16777216 }
- ${ type in ['complex', 'float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.integrate_${type.suffix}(${decim}, ${vlen}, device=${device})
  callbacks:
  - warn_not_settable("Decimation", ${decim})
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
documentation: 'The sum of every decim items.


  The sum is kept in double precision.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
