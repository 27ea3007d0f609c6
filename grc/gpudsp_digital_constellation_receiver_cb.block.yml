# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_constellation_receiver_cb
label: GPU Constellation Receiver
category: '[GPU DSP]/Synchronisers'
flags:
- python
parameters:
- id: constellation
  label: Constellation
  dtype: raw
  default: digital.constellation_qpsk().base()
- id: loop_bw
  label: Loop Bandwidth
  dtype: real
  default: '0.0628'
- id: fmin
  label: Min Frequency
  dtype: real
  default: '-0.25'
- id: fmax
  label: Max Frequency
  dtype: real
  default: '0.25'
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
  id: set_constellation
  optional: true
- domain: message
  id: rotate_phase
  optional: true
outputs:
- domain: stream
  dtype: byte
  vlen: ${ vlen }
- label: error
  domain: stream
  dtype: float
  vlen: ${ vlen }
  optional: true
- label: phase
  domain: stream
  dtype: float
  vlen: ${ vlen }
  optional: true
- label: frequency
  domain: stream
  dtype: float
  vlen: ${ vlen }
  optional: true
- label: symbol
  domain: stream
  dtype: complex
  vlen: ${ vlen }
  optional: true
asserts:
- ${ 0 <= loop_bw <= 1000000.0 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import digital'
  make: gpudsp.constellation_receiver_cb(${constellation}, ${loop_bw}, ${fmin}, ${fmax}, vlen=${vlen},
    device=${device})
  callbacks:
  - set_loop_bandwidth(${loop_bw})
  - set_min_freq(${fmin})
  - set_max_freq(${fmax})
  - warn_not_settable("Constellation", ${constellation})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'Follows the carrier by the angle from each sample to its point of constellation, and gives
  that point''s number. Optional outputs have the error, the phase, the frequency and the turned sample.
  A tag acts as a message to the port of its name.


  After a long call on a GPU, get_phase() may be a whole turn from stock''s.


  It cannot be used with the Output Language C++.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
