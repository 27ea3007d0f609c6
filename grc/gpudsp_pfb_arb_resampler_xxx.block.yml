# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_pfb_arb_resampler_xxx
label: GPU Polyphase Arbitrary Resampler
category: '[GPU DSP]/Filters'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - ccf
  - fff
  - ccc
  option_attributes:
    taps_type:
    - real_vector
    - real_vector
    - complex_vector
    input:
    - complex
    - float
    - complex
    output:
    - complex
    - float
    - complex
    suffix:
    - ccf
    - fff
    - ccc
  hide: part
- id: rrate
  label: Resampling Rate
  dtype: real
  default: '0.5'
- id: nfilts
  label: Number of Filters
  dtype: int
  default: '32'
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: taps
  label: Taps
  dtype: ${type.taps_type}
  default: '[]'
- id: atten
  label: Stop-band Attenuation
  dtype: real
  default: '100'
  hide: part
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
- ${ 1e-06 <= rrate <= 1000000.0 }
- ${ 1 <= nfilts <= 65536 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes, pfb'
  make: 'gpudsp.pfb_arb_resampler_${type.suffix}(${rrate}, ${ taps or ''[]'' } if len(${ taps or ''[]''
    }) else pfb.arb_resampler_${type.suffix}.create_taps(${rrate}, ${nfilts}, ${atten}), ${nfilts}, vlen=${vlen},
    device=${device})

    self.${id}.declare_sample_delay(${samp_delay})'
  callbacks:
  - set_rate(${rrate})
  - set_taps(${ taps or '[]' } if len(${ taps or '[]' }) else pfb.arb_resampler_${type.suffix}.create_taps(${rrate},
    ${nfilts}, ${atten}))
  - declare_sample_delay(${samp_delay})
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
documentation: 'Gives rate outputs for each input. taps are designed for filter_size times the input''s
  rate.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
