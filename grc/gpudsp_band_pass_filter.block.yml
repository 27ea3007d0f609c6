# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_band_pass_filter
label: GPU Band Pass Filter
category: '[GPU DSP]/Filters'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - fir_filter_ccf
  - interp_fir_filter_ccf
  - fir_filter_fff
  - interp_fir_filter_fff
  - fir_filter_ccc
  - interp_fir_filter_ccc
  - fir_filter_fcc
  - interp_fir_filter_fcc
  option_labels:
  - Complex to complex, float taps, decimating
  - Complex to complex, float taps, interpolating
  - Float to float, float taps, decimating
  - Float to float, float taps, interpolating
  - Complex to complex, complex taps, decimating
  - Complex to complex, complex taps, interpolating
  - Float to complex, complex taps, decimating
  - Float to complex, complex taps, interpolating
  option_attributes:
    input:
    - complex
    - complex
    - float
    - float
    - complex
    - complex
    - float
    - float
    output:
    - complex
    - complex
    - float
    - float
    - complex
    - complex
    - complex
    - complex
    design:
    - band_pass
    - band_pass
    - band_pass
    - band_pass
    - complex_band_pass
    - complex_band_pass
    - complex_band_pass
    - complex_band_pass
    block:
    - fir_filter_ccf
    - interp_fir_filter_ccf
    - fir_filter_fff
    - interp_fir_filter_fff
    - fir_filter_ccc
    - interp_fir_filter_ccc
    - fir_filter_fcc
    - interp_fir_filter_fcc
  hide: part
- id: decim
  label: Decimation
  dtype: int
  default: '1'
- id: interp
  label: Interpolation
  dtype: int
  default: '1'
- id: gain
  label: Gain
  dtype: real
  default: '1'
- id: samp_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: low_cutoff_freq
  label: Low Cutoff Freq
  dtype: real
  default: samp_rate / 8
- id: high_cutoff_freq
  label: High Cutoff Freq
  dtype: real
  default: samp_rate / 4
- id: width
  label: Transition Width
  dtype: real
  default: samp_rate / 20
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
  dtype: ${type.input}
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ 1 <= decim <= 16777216 }
- ${ 1 <= interp <= 16777216 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes

    from gnuradio.fft import window'
  make: gpudsp.${type.block}(${ interp if type.startswith('interp') else decim }, firdes.${type.design}(${gain},
    ${samp_rate}, ${low_cutoff_freq}, ${high_cutoff_freq}, ${width}, ${win}, ${beta}), vlen=${vlen}, device=${device})
  callbacks:
  - set_taps(firdes.${type.design}(${gain}, ${samp_rate}, ${low_cutoff_freq}, ${high_cutoff_freq}, ${width},
    ${win}, ${beta}))
  - warn_not_settable("Decimation", ${decim})
  - warn_not_settable("Interpolation", ${interp})
  - warn_not_settable("Vector Length", ${vlen})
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
documentation: 'An FIR filter with taps from firdes. The Type decides whether Decimation or Interpolation
  counts.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
