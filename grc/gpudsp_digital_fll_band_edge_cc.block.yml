# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_fll_band_edge_cc
label: GPU FLL Band-Edge
category: '[GPU DSP]/Synchronisers'
flags:
- python
- cpp
parameters:
- id: samps_per_sym
  label: Samples per Symbol
  dtype: real
  default: '4'
- id: rolloff
  label: Rolloff
  dtype: real
  default: '0.35'
- id: filter_size
  label: Filter Size
  dtype: int
  default: '45'
- id: w
  label: Loop Bandwidth
  dtype: real
  default: '0.0628'
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: type
  label: Type
  dtype: enum
  options:
  - cc
  option_labels:
  - Complex
  default: cc
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
- label: freq
  domain: stream
  dtype: float
  vlen: ${ vlen }
  optional: true
- label: phase
  domain: stream
  dtype: float
  vlen: ${ vlen }
  optional: true
- label: error
  domain: stream
  dtype: float
  vlen: ${ vlen }
  optional: true
asserts:
- ${ samps_per_sym > 0 }
- ${ 0 <= rolloff <= 1 }
- ${ 1 <= filter_size <= 4096 }
- ${ 0 <= w <= 1000000.0 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.fll_band_edge_cc(${samps_per_sym}, ${rolloff}, ${filter_size}, ${w}, vlen=${vlen}, device=${device})
  callbacks:
  - set_samples_per_symbol(${samps_per_sym})
  - set_rolloff(${rolloff})
  - set_filter_size(${filter_size})
  - set_loop_bandwidth(${w})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(3) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Takes a frequency offset off a signal with root-raised-cosine pulses, by balancing the
  power at its band''s two edges. The output is filter_size samples late. Optional outputs have the frequency,
  the phase and the error.


  Nothing corrects its phase, so rounding turns stock''s output and the twin''s slowly apart.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
