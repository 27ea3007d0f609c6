# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_freq_xlating_fir_filter_xxx
label: GPU Frequency Xlating FIR Filter
category: '[GPU DSP]/Filters'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - ccc
  - ccf
  - fcc
  - fcf
  - scc
  - scf
  option_labels:
  - Complex to complex, complex taps
  - Complex to complex, float taps
  - Float to complex, complex taps
  - Float to complex, float taps
  - Stock only
  - Stock only
  option_attributes:
    taps_type:
    - complex_vector
    - real_vector
    - complex_vector
    - real_vector
    - complex_vector
    - complex_vector
    input:
    - complex
    - complex
    - float
    - float
    - complex
    - complex
    suffix:
    - ccc
    - ccf
    - fcc
    - fcf
    - ccc
    - ccc
  hide: part
- id: decim
  label: Decimation
  dtype: int
  default: '1'
- id: taps
  label: Taps
  dtype: ${type.taps_type}
  default: firdes.low_pass(1, 1, 0.1, 0.05)
- id: center_freq
  label: Center Freq
  dtype: real
  default: '0'
- id: samp_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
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
  dtype: ${type.input}
  vlen: ${ vlen }
- domain: message
  id: freq
  optional: true
outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
asserts:
- ${ 1 <= decim <= 16777216 }
- ${ samp_rate > 0 }
- ${ 1 <= vlen <= 16777216 }
- ${ type in ['ccc', 'ccf', 'fcc', 'fcf'] }
- ${ len(taps) >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.freq_xlating_fir_filter_${type.suffix}(${decim}, ${taps}, ${center_freq}, ${samp_rate},
    ${vlen}, device=${device})
  callbacks:
  - set_taps(${taps})
  - set_center_freq(${center_freq})
  - warn_not_settable("Decimation", ${decim})
  - warn_not_settable("Sample Rate", ${samp_rate})
  - warn_not_settable("Vector Length", ${vlen})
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
documentation: 'Moves center_freq to 0 Hz, filters and decimates.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
