# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fft
label: GPU FFT (N-D)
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
- id: shape
  label: Shape
  dtype: int_vector
  default: '[32, 32]'
- id: forward
  label: Forward
  dtype: bool
  default: 'True'
- id: remove_mean
  label: Remove Mean
  dtype: bool
  default: 'False'
  hide: part
- id: scale
  label: Scale
  dtype: real
  default: '1.0'
  hide: part
- id: axes
  label: Axes
  dtype: int_vector
  default: '[]'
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
  vlen: ${ __import__('math').prod(shape) }
outputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ __import__('math').prod(shape) }
asserts:
- ${ 1 <= len(shape) <= 3 }
- ${ min(shape) >= 1 }
- ${ len(axes) == 0 or -len(shape) <= min(axes) <= max(axes) < len(shape) }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.fft(${shape}, ${forward}, list(${axes}) or None, "${type}", ${remove_mean}, ${scale}, device=${device})
  callbacks:
  - warn_not_settable("Shape", ${shape})
  - warn_not_settable("Forward", ${forward})
  - warn_not_settable("Remove Mean", ${remove_mean})
  - warn_not_settable("Scale", ${scale})
  - warn_not_settable("Axes", ${axes})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'An unscaled FFT over each item, a row-major array of shape, along axes or along all, times
  scale. remove_mean first takes away the mean along those axes.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
