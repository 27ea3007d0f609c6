# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_interleaved_char_to_complex
label: GPU IChar to Complex
category: '[GPU DSP]/Type Converters'
flags:
- python
- cpp
parameters:
- id: vector_input
  label: Vector Input
  dtype: bool
  default: 'False'
  hide: part
- id: scale_factor
  label: Scale Factor
  dtype: real
  default: '1.0'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: byte
  vlen: ${ 2 if vector_input else 1 }
outputs:
- domain: stream
  dtype: complex
asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.interleaved_char_to_complex(${vector_input}, ${scale_factor}, device=${device})
  callbacks:
  - set_scale_factor(${scale_factor})
  - warn_not_settable("Vector Input", ${vector_input})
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
documentation: 'Pairs of I and Q, divided by scale_factor. With vector_input, a pair is one item.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
