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
- domain: message
  id: matrix
  optional: true
outputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ (channels if matrix is None else __import__('numpy').shape(matrix)[-2]) * frame }
asserts:
- ${ channels >= 1 }
- ${ frame >= 1 }
- ${ matrix is None or __import__('numpy').shape(matrix)[-1] == channels }
- ${ matrix is None or __import__('numpy').shape(matrix)[:-2] in ((), (frame,)) }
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
  by default. An array of the shape (frame, outputs, channels) gives each place in the frame a matrix
  of its own. In C++, each row then has channels times frame values, which lie as an item''s samples do.
  The message port takes a new matrix.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
