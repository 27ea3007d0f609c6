# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_complex_to_interleaved_short
label: GPU Complex to IShort
category: '[GPU DSP]/Type Converters'
flags:
- python
- cpp
parameters:
- id: vector_output
  label: Vector Output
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
  dtype: complex
outputs:
- domain: stream
  dtype: short
  vlen: ${ 2 if vector_output else 1 }
asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.complex_to_interleaved_short(${vector_output}, ${scale_factor}, device=${device})
  callbacks:
  - set_scale_factor(${scale_factor})
  - warn_not_settable("Vector Output", ${vector_output})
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
documentation: 'Pairs of I and Q, times scale_factor. With vector, a pair is one item. It rounds to the
  nearest and saturates, and NaN becomes 0.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
