# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fft_vxx
label: GPU FFT
category: '[GPU DSP]/Transforms'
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
  option_attributes:
    input:
    - complex
    - float
    suffix:
    - vcc
    - vfc
  hide: part
- id: fft_size
  label: FFT Size
  dtype: int
  default: '1024'
- id: forward
  label: Forward
  dtype: bool
  default: 'True'
- id: window
  label: Window
  dtype: real_vector
  default: window.blackmanharris(1024)
- id: shift
  label: Shift
  dtype: bool
  default: 'True'
- id: nthreads
  label: Threads
  dtype: int
  default: '1'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ fft_size }
outputs:
- domain: stream
  dtype: complex
  vlen: ${ fft_size }
asserts:
- ${ fft_size >= 1 }
- ${ len(window) in (0, fft_size) }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.fft import window'
  make: gpudsp.fft_${type.suffix}(${fft_size}, ${forward}, ${window}, ${shift}, ${nthreads}, device=${device})
  callbacks:
  - set_window(${window})
  - set_nthreads(${nthreads})
  - warn_not_settable("FFT Size", ${fft_size})
  - warn_not_settable("Forward", ${forward})
  - warn_not_settable("Shift", ${shift})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'A windowed, unscaled FFT of any size. window has fft_size values, or is empty. shift puts
  DC in the middle. nthreads changes nothing.


  The shifted inverse of real samples at an odd size equals NumPy''s.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
