# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_costas_loop_cc
label: GPU Costas Loop
category: '[GPU DSP]/Synchronisers'
flags:
- python
- cpp
parameters:
- id: w
  label: Loop Bandwidth
  dtype: real
  default: '0.0628'
- id: order
  label: Order
  dtype: int
  default: '4'
- id: use_snr
  label: Use SNR
  dtype: bool
  default: 'False'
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
  dtype: complex
  vlen: ${ vlen }
- domain: message
  id: noise
  optional: true
outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }
- label: frequency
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
- ${ 0 <= w <= 1000000.0 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.costas_loop_cc(${w}, ${order}, ${use_snr}, vlen=${vlen}, device=${device})
  callbacks:
  - set_loop_bandwidth(${w})
  - warn_not_settable("Order", ${order})
  - warn_not_settable("Use SNR", ${use_snr})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Takes the carrier''s phase off PSK of order 2, 4 or 8. Optional outputs have the frequency,
  the phase and the error. A phase_est tag sets the phase. With use_snr it decides softly, by the noise''s
  power in dB from the message port.


  After a long call on a GPU, get_phase() may be a whole turn from stock''s.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
