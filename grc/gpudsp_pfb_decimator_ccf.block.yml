# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_pfb_decimator_ccf
label: GPU Polyphase Decimator
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: decim
  label: Decimation
  dtype: int
  default: '4'
- id: channel
  label: Channel
  dtype: int
  default: '0'
- id: fft_rot
  label: Use FFT Rotator
  dtype: bool
  default: 'True'
  hide: part
- id: fft_filts
  label: Use FFT Filters
  dtype: bool
  default: 'True'
  hide: part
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
- ${ 1 <= decim <= 4096 }
- ${ channel >= 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes, pfb'
  make: 'gpudsp.pfb_decimator_ccf(${decim}, ${ taps or ''[]'' } if len(${ taps or ''[]'' }) else pfb.decimator_ccf.create_taps(${decim},
    ${atten}), ${channel}, ${fft_rot}, ${fft_filts}, single_input=True, device=${device})

    self.${id}.declare_sample_delay(${samp_delay})'
  callbacks:
  - set_taps(${ taps or '[]' } if len(${ taps or '[]' }) else pfb.decimator_ccf.create_taps(${decim},
    ${atten}))
  - set_channel(${channel})
  - declare_sample_delay(${samp_delay})
  - warn_not_settable("Use FFT Rotator", ${fft_rot})
  - warn_not_settable("Use FFT Filters", ${fft_filts})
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
documentation: 'One channel of a polyphase filter bank. Empty Taps are designed.


  It also gives a stream''s last samples, which stock''s FFT filters hold back. Placed by hand it keeps
  a tag with its sample, where stock divides the offset by decim once more.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
