# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_pfb_synthesizer_ccf
label: GPU Polyphase Synthesizer
category: '[GPU DSP]/Spectra and Filter Banks'
flags:
- python
- cpp
parameters:
- id: numchans
  label: Channels
  dtype: int
  default: '2'
- id: taps
  label: Taps
  dtype: real_vector
  default: firdes.low_pass(1, 1, 0.1, 0.04)
- id: twox
  label: 2x Sample Rate
  dtype: bool
  default: 'False'
  hide: part
- id: connections
  label: Connections
  dtype: int
  default: '2'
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
  multiplicity: ${ connections }
outputs:
- domain: stream
  dtype: complex
asserts:
- ${ 1 <= numchans <= 4096 }
- ${ 1 <= connections <= numchans }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: 'gpudsp.pfb_synthesizer_ccf(${numchans}, ${taps}, ${twox}, device=${device})

    self.${id}.set_channel_map(${ch_map})

    self.${id}.declare_sample_delay(${samp_delay})'
  callbacks:
  - set_taps(${taps})
  - set_channel_map(${ch_map})
  - declare_sample_delay(${samp_delay})
  - warn_not_settable("Channels", ${numchans})
  - warn_not_settable("2x Sample Rate", ${twox})
  - warn_not_settable("Connections", ${connections})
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
documentation: 'Joins up to numchans streams into one of numchans times their rate. With twox the channels
  lie half as far apart, and there are twice as many to choose from.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
