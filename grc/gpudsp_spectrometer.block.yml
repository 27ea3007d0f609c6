# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_spectrometer
label: GPU Spectrometer
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cf32
  - rf32
  - ci8
  - cu8
  - ci16
  option_attributes:
    input:
    - complex
    - float
    - sc8
    - sc8
    - sc16
  hide: part
- id: fft_size
  label: FFT Size
  dtype: int
  default: '1024'
- id: average
  label: Average
  dtype: int
  default: '16'
- id: window
  label: Window
  dtype: real_vector
  default: '[]'
  hide: part
- id: taps
  label: Taps per Bin
  dtype: int
  default: '1'
  hide: part
- id: overlap
  label: Overlap
  dtype: int
  default: '0'
  hide: part
- id: mode
  label: Mode
  dtype: enum
  options:
  - mean
  - max
  - density
  - kurtosis
  option_labels:
  - Mean
  - Max
  - Density
  - Kurtosis
  default: mean
  hide: part
- id: db
  label: In dB
  dtype: bool
  default: 'False'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
outputs:
- domain: stream
  dtype: float
  vlen: ${ fft_size // 2 + 1 if type == 'rf32' else fft_size }
asserts:
- ${ fft_size >= 1 }
- ${ average >= 1 }
- ${ mode != 'kurtosis' or (average >= 2 and not db) }
- ${ 1 <= taps <= 64 }
- ${ 0 <= overlap < fft_size }
- ${ len(window) in (0, taps * fft_size) }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.fft import window'
  make: gpudsp.spectrometer(${fft_size}, ${average}, ${window}, ${taps}, ${overlap}, "${type}", "${mode}",
    ${db}, device=${device})
  callbacks:
  - set_window(${window})
  - set_average(${average})
  - warn_not_settable("FFT Size", ${fft_size})
  - warn_not_settable("Taps per Bin", ${taps})
  - warn_not_settable("Overlap", ${overlap})
  - warn_not_settable("In dB", ${db})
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
documentation: 'Connect it to a QT GUI Vector Sink whose Vector Size is FFT Size. With the Type rf32,
  it is FFT Size / 2 + 1.


  A spectrum comes out every Average * (FFT Size - Overlap) samples. An empty Window is Hann; any other
  has Taps per Bin * FFT Size weights.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
