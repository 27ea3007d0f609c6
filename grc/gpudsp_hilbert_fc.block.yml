# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_hilbert_fc
label: GPU Hilbert
category: '[GPU DSP]/Filters'
flags:
- python
- cpp
parameters:
- id: num_taps
  label: Num Taps
  dtype: int
  default: '65'
- id: win
  label: Window
  dtype: raw
  options:
  - window.WIN_HAMMING
  - window.WIN_HANN
  - window.WIN_BLACKMAN
  - window.WIN_BLACKMAN_hARRIS
  - window.WIN_RECTANGULAR
  - window.WIN_KAISER
  option_labels:
  - Hamming
  - Hann
  - Blackman
  - Blackman-Harris
  - Rectangular
  - Kaiser
  default: window.WIN_HAMMING
- id: beta
  label: Beta
  dtype: real
  default: '6.76'
  hide: part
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
  dtype: float
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
asserts:
- ${ 1 <= num_taps <= 16777215 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.fft import window'
  make: gpudsp.hilbert_fc(${num_taps}, ${win}, ${beta}, vlen=${vlen}, device=${device})
  callbacks:
  - warn_not_settable("Num Taps", ${num_taps})
  - warn_not_settable("Window", ${win})
  - warn_not_settable("Beta", ${beta})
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
documentation: 'The analytic signal: the input, delayed by half of ntaps, plus j times its Hilbert transform.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
