# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_constellation_decoder_cb
label: GPU Constellation Decoder
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
parameters:
- id: constellation
  label: Constellation
  dtype: raw
  default: digital.constellation_qpsk().base()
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
outputs:
- domain: stream
  dtype: byte
  vlen: ${ vlen }
asserts:
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import digital'
  make: gpudsp.constellation_decoder_cb(${constellation}, vlen=${vlen}, device=${device})
  callbacks:
  - set_constellation(${constellation})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'Gives the number of the point that constellation takes each sample for.


  It cannot be used with the Output Language C++.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
