# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_pfb_interpolator_ccf
label: GPU Polyphase Interpolator
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: interp
  label: Interpolation
  dtype: int
  default: '4'
- id: taps
  label: Taps
  dtype: real_vector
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
  dtype: complex
outputs:
- domain: stream
  dtype: complex
asserts:
- ${ 1 <= interp <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes, pfb'
  make: 'gpudsp.pfb_interpolator_ccf(${interp}, ${ taps or ''[]'' } if len(${ taps or ''[]'' }) else pfb.interpolator_ccf.create_taps(${interp},
    ${atten}), device=${device})

    self.${id}.declare_sample_delay(${samp_delay})'
  callbacks:
  - set_taps(${ taps or '[]' } if len(${ taps or '[]' }) else pfb.interpolator_ccf.create_taps(${interp},
    ${atten}))
  - declare_sample_delay(${samp_delay})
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
documentation: 'An interpolating FIR filter. Empty Taps are designed.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
