# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fir_filter_xxx
label: GPU Decimating FIR Filter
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
  - fff
  - fsf
  - scc
  option_labels:
  - Complex to complex, complex taps
  - Complex to complex, float taps
  - Float to complex, complex taps
  - Float to float, float taps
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
    output:
    - complex
    - complex
    - complex
    - float
    - complex
    - complex
    suffix:
    - ccc
    - ccf
    - fcc
    - fff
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
- ${ type in ['ccc', 'ccf', 'fcc', 'fff'] }
- ${ len(taps) >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: 'gpudsp.fir_filter_${type.suffix}(${decim}, ${taps}, ${vlen}, device=${device})

    self.${id}.declare_sample_delay(${samp_delay})'
  callbacks:
  - set_taps(${taps})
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
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of vlen
  lanes is filtered by itself.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
