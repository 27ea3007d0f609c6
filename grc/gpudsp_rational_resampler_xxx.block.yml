# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_rational_resampler_xxx
label: GPU Rational Resampler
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
  option_labels:
  - Complex to complex, complex taps
  - Complex to complex, float taps
  - Float to complex, complex taps
  - Float to float, float taps
  option_attributes:
    taps_type:
    - complex_vector
    - real_vector
    - complex_vector
    - real_vector
    input:
    - complex
    - complex
    - float
    - float
    output:
    - complex
    - complex
    - complex
    - float
    suffix:
    - ccc
    - ccf
    - fcc
    - fff
  hide: part
- id: interp
  label: Interpolation
  dtype: int
  default: '1'
- id: decim
  label: Decimation
  dtype: int
  default: '1'
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: taps
  label: Taps
  dtype: ${type.taps_type}
  default: '[]'
- id: fbw
  label: Fractional BW
  dtype: real
  default: '0.0'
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
- ${ 1 <= interp <= 16777216 }
- ${ 1 <= decim <= 16777216 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.rational_resampler_${type.suffix}(${interp}, ${decim}, ${ taps or '[]' }, ${ fbw or 0 },
    ${vlen}, device=${device})
  callbacks:
  - set_taps(${ taps or '[]' })
  - warn_not_settable("Interpolation", ${interp})
  - warn_not_settable("Decimation", ${decim})
  - warn_not_settable("Vector Length", ${vlen})
  - warn_not_settable("Fractional BW", ${fbw})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'Changes the rate by interpolation / decimation. Empty taps are designed from fractional_bw,
  where 0 or less means 0.4.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
