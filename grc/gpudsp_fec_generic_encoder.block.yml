# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fec_generic_encoder
label: GPU FEC Encoder
category: '[GPU DSP]/Codes'
flags:
- python
parameters:
- id: encoder
  label: Encoder Object
  dtype: raw
  default: fec.cc_encoder.make(2048, 7, 2, [79, 109])
- id: itype
  label: Input Type
  dtype: enum
  options:
  - complex
  - float
  - int
  - short
  - byte
  option_labels:
  - Complex
  - Float
  - Int
  - Short
  - Byte
  default: byte
- id: otype
  label: Output Type
  dtype: enum
  options:
  - complex
  - float
  - int
  - short
  - byte
  option_labels:
  - Complex
  - Float
  - Int
  - Short
  - Byte
  default: byte
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: byte
outputs:
- domain: stream
  dtype: byte
asserts:
- ${ itype == 'byte' and otype == 'byte' }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import fec'
  make: gpudsp.encoder(${encoder}, 1, 1, device=${device})
  callbacks:
  - warn_not_settable("Encoder Object", ${encoder})
documentation: 'Encodes with a convolutional code, with a bit in each byte. k may be from 2 to 31, and
  the code''s rate from 2 to 32.


  my_encoder is what fec.cc_encoder.make() returns. Import gpudsp before you call that, so that it sees
  the arguments. In C++ it is a convolutional_code. A frame may have up to 4,194,304 bits. As in stock,
  blocks that use one streaming object in turn go on from each other''s state. The array form leaves the
  object alone.


  It takes convolutional codes only. Padding is zeros, where stock leaves what its buffer held.


  It cannot be used with the Output Language C++.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
