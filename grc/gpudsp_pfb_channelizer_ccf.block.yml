# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_pfb_channelizer_ccf
label: GPU Polyphase Channelizer
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: nchans
  label: Channels
  dtype: int
  default: '4'
- id: osr
  label: Oversampling Ratio
  dtype: real
  default: '1.0'
- id: taps
  label: Taps
  dtype: real_vector
  default: '[]'
- id: atten
  label: Attenuation
  dtype: real
  default: '100'
  hide: part
- id: samp_delay
  label: Sample Delay
  dtype: int
  default: '0'
  hide: part
- id: ch_map
  label: Channel Map
  dtype: int_vector
  default: '[]'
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
  multiplicity: ${ nchans }
  optional: true
asserts:
- ${ 1 <= nchans <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes, pfb'
  make: 'gpudsp.pfb_channelizer_ccf(${nchans}, ${ taps or ''[]'' } if len(${ taps or ''[]'' }) else pfb.channelizer_ccf.create_taps(${nchans},
    ${atten}), ${osr}, single_input=True, device=${device})

    self.${id}.set_channel_map(${ch_map})

    self.${id}.declare_sample_delay(${samp_delay})'
  callbacks:
  - set_taps(${ taps or '[]' } if len(${ taps or '[]' }) else pfb.channelizer_ccf.create_taps(${nchans},
    ${atten}))
  - set_channel_map(${ch_map})
  - declare_sample_delay(${samp_delay})
  - warn_not_settable("Oversampling Ratio", ${osr})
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
documentation: 'A polyphase filter bank with a port for each channel. Empty Taps are designed.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
