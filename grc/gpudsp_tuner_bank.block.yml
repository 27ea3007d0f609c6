# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_tuner_bank
label: GPU Tuner Bank
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: decimation
  label: Decimation
  dtype: int
  default: '10'
- id: taps
  label: Taps
  dtype: complex_vector
  default: firdes.low_pass(1, 1, 0.03, 0.02)
- id: frequencies
  label: Frequencies
  dtype: real_vector
  default: '[-samp_rate / 4, samp_rate / 4]'
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: ports
  label: A Port per Channel
  dtype: bool
  default: 'False'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: complex
- domain: message
  id: freq
  optional: true
outputs:
- domain: stream
  dtype: complex
  vlen: ${ 1 if ports else len(frequencies) }
  multiplicity: ${ len(frequencies) if ports else 1 }
asserts:
- ${ sample_rate > 0 }
- ${ decimation >= 1 }
- ${ len(taps) >= 1 }
- ${ 1 <= len(frequencies) <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.tuner_bank(${decimation}, ${taps}, ${frequencies}, ${sample_rate}, ${ports}, device=${device})
  callbacks:
  - set_taps(${taps})
  - set_frequencies(${frequencies})
  - warn_not_settable("Decimation", ${decimation})
  - warn_not_settable("Sample Rate", ${sample_rate})
  - warn_not_settable("A Port per Channel", ${ports})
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
documentation: 'Many translating filters on one stream. Each channel equals freq_xlating_fir_filter_ccf
  at its own frequency, or _ccc if the taps are complex.


  The output is one vector stream, or with ports a stream a channel. A message (channel . hz) retunes
  one.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
