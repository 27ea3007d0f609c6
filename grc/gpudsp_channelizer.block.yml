# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_channelizer
label: GPU Channelizer
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: channels
  label: Channels
  dtype: int
  default: '8'
- id: taps
  label: Taps
  dtype: real_vector
  default: '[]'
- id: decimation
  label: Decimation
  dtype: int
  default: '4'
- id: select
  label: Select
  dtype: int_vector
  default: '[]'
- id: ports
  label: A Port per Channel
  dtype: bool
  default: 'False'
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
  vlen: ${ 1 if ports else len(select) or channels }
  multiplicity: ${ (len(select) or channels) if ports else 1 }
asserts:
- ${ 1 <= decimation <= channels }
- ${ len(select) == 0 or -channels <= min(select) <= max(select) < channels }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.channelizer(${channels}, ${taps}, ${decimation}, ${select}, ${ports}, device=${device})
  callbacks:
  - set_taps(${taps})
  - warn_not_settable("Channels", ${channels})
  - warn_not_settable("Decimation", ${decimation})
  - warn_not_settable("Select", ${select})
  - warn_not_settable("A Port per Channel", ${ports})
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
documentation: 'A polyphase filter bank. Channel k lies at k / channels cycles a sample; channel_of()
  finds it.


  decimation is channels by default, and half that oversamples twice. Without taps, the filter reaches
  80 dB. select keeps some channels, in its order. The output is one vector stream, or with ports a stream
  a channel.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
