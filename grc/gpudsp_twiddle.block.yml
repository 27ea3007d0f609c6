# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_twiddle
label: GPU Twiddle Matrix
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
  option_attributes:
    input:
    - complex
    - fc64
  hide: part
- id: channels
  label: Channels
  dtype: int
  default: '8'
- id: frame
  label: Frame
  dtype: int
  default: '1'
- id: matrix
  label: Matrix
  dtype: raw
  default: None
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ channels * frame }
outputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ (channels if matrix is None else len(matrix)) * frame }
asserts:
- ${ channels >= 1 }
- ${ frame >= 1 }
- ${ matrix is None or set(map(len, matrix)) == set([channels]) }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.twiddle(${channels}, ${frame}, ${matrix}, "${type}", device=${device})
  callbacks:
  - set_matrix(${matrix})
  - warn_not_settable("Channels", ${channels})
  - warn_not_settable("Frame", ${frame})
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
documentation: 'A matrix times each item, which is channels rows of frame samples.


  matrix is a list of rows with channels values each, such as the weights of beams, and is the DFT''s
  by default.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
