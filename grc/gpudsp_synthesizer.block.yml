# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_synthesizer
label: GPU Synthesizer
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: channels
  label: Channels
  dtype: int
  default: '8'
- id: taps
  label: Taps
  dtype: real_vector
  default: '[]'
  hide: part
- id: decimation
  label: Decimation
  dtype: int
  default: '4'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: complex
  vlen: ${ channels }
outputs:
- domain: stream
  dtype: complex
asserts:
- ${ 1 <= decimation <= channels }
- ${ len(taps) == 0 or len(taps) >= decimation }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.synthesizer(${channels}, ${taps}, ${decimation}, device=${device})
  callbacks:
  - warn_not_settable("Channels", ${channels})
  - warn_not_settable("Taps", ${taps})
  - warn_not_settable("Decimation", ${decimation})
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
documentation: 'Joins a channelizer''s channels into one stream.


  With both blocks'' default taps, and decimation at most half of channels, the pair returns its input,
  delay() samples late.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
