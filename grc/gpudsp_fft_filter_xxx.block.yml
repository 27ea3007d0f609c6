# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fft_filter_xxx
label: GPU FFT Filter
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
  - fff
  option_labels:
  - Complex to complex, complex taps
  - Complex to complex, float taps
  - Float to float, float taps
  option_attributes:
    taps_type:
    - complex_vector
    - real_vector
    - real_vector
    input:
    - complex
    - complex
    - float
    output:
    - complex
    - complex
    - float
    suffix:
    - ccc
    - ccf
    - fff
  hide: part
- id: decim
  label: Decimation
  dtype: int
  default: '1'
- id: taps
  label: Taps
  dtype: ${type.taps_type}
  default: firdes.low_pass(1, 1, 0.1, 0.05)
- id: nthreads
  label: Threads
  dtype: int
  default: '1'
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: samp_delay
  label: Sample Delay
  dtype: int
  default: '0'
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
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ 1 <= decim <= 16777216 }
- ${ 1 <= vlen <= 16777216 }
- ${ len(taps) >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: 'gpudsp.fft_filter_${type.suffix}(${decim}, ${taps}, ${nthreads}, vlen=${vlen}, device=${device})

    self.${id}.declare_sample_delay(${samp_delay})'
  callbacks:
  - set_taps(${taps})
  - set_nthreads(${nthreads})
  - declare_sample_delay(${samp_delay})
  - warn_not_settable("Decimation", ${decim})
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
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'The same computation as fir_filter''s, with the stock FFT filter''s arguments.


  It also gives a stream''s last samples, which stock holds back in an unfinished block.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
