# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_corr_est_cc
label: GPU Correlation Estimator
category: '[GPU DSP]/Detection'
flags:
- python
- cpp
parameters:
- id: symbols
  label: Symbols
  dtype: complex_vector
  default: '[1, 1, 1, -1, -1, 1, -1]'
- id: sps
  label: Samples per Symbol
  dtype: real
  default: '4'
- id: mark_delay
  label: Mark Delay
  dtype: int
  default: '1'
- id: threshold
  label: Threshold
  dtype: real
  default: '0.9'
- id: threshold_method
  label: Threshold Method
  dtype: raw
  options:
  - digital.THRESHOLD_ABSOLUTE
  - digital.THRESHOLD_DYNAMIC
  option_labels:
  - Absolute
  - Dynamic
  default: digital.THRESHOLD_ABSOLUTE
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
  dtype: complex
- label: corr
  domain: stream
  dtype: complex
  optional: true
asserts:
- ${ 0.5 <= sps <= 16777216 }
- ${ mark_delay >= 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import digital'
  make: gpudsp.corr_est_cc(${symbols}, ${sps}, ${mark_delay}, ${threshold}, ${threshold_method}, device=${device})
  callbacks:
  - set_mark_delay(${mark_delay})
  - set_threshold(${threshold})
  - warn_not_settable("Symbols", ${symbols})
  - warn_not_settable("Samples per Symbol", ${sps})
  - warn_not_settable("Threshold Method", ${threshold_method})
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
documentation: 'Delays the stream by the length of symbols, and tags each peak of their correlation with
  corr_start. The tags phase_est, time_est, corr_est and amp_est come mark_delay items later. An optional
  second output has the correlation.


  threshold_method is one of gnuradio.digital''s. An absolute threshold is a share of a perfect match''s
  power, and a dynamic one follows the mean power.


  Stock takes amp_est and a dynamic threshold from each of its calls, whose lengths vary. The twin takes
  them from stretches of up to 4096 samples.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
