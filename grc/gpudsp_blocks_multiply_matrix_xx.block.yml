# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_multiply_matrix_xx
label: GPU Multiply by Matrix
category: '[GPU DSP]/Maths'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - float
  - complex
  option_attributes:
    input:
    - float
    - complex
    output:
    - float
    - complex
    suffix:
    - ff
    - cc
  hide: part
- id: A
  label: Matrix A
  dtype: raw
  default: ((1, 0), (0, 1))
- id: tag_propagation_policy
  label: Tag Propagation Policy
  dtype: raw
  options:
  - gr.TPP_ALL_TO_ALL
  - gr.TPP_ONE_TO_ONE
  - gr.TPP_DONT
  - gr.TPP_CUSTOM
  option_labels:
  - All to All
  - One to One
  - None
  - By the Matrix
  default: gr.TPP_ALL_TO_ALL
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
  multiplicity: ${ len(A[0]) }
- domain: message
  id: set_A
  optional: true
outputs:
- domain: stream
  dtype: ${type.output}
  multiplicity: ${ len(A) }
asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.multiply_matrix_${type.suffix}(${A}, ${tag_propagation_policy}, device=${device})
  callbacks:
  - set_A(${A})
  - warn_not_settable("Tag Propagation Policy", ${tag_propagation_policy})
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
documentation: 'Each output is a row of A times the inputs. A has at most 128 rows and 128 columns.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
