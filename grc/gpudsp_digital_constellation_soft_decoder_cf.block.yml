# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_constellation_soft_decoder_cf
label: GPU Constellation Soft Decoder
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
parameters:
- id: constellation
  label: Constellation
  dtype: raw
  default: digital.constellation_qpsk().base()
- id: npwr
  label: Noise Power
  dtype: real
  default: '-1.0'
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
  dtype: float
asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import digital'
  make: gpudsp.constellation_soft_decoder_cf(${constellation}, ${npwr}, device=${device})
  callbacks:
  - set_constellation(${constellation})
  - warn_not_settable("Noise Power", ${npwr})
documentation: 'Gives, for each bit of each sample, the logarithm of the odds that it is 1, as constellation
  finds them. From GNU Radio 3.10.8 on, an npwr above 0 is the noise''s power, unless the constellation
  has a table of decisions.


  It cannot be used with the Output Language C++.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
