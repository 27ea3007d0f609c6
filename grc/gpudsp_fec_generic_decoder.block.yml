# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fec_generic_decoder
label: GPU FEC Decoder
category: '[GPU DSP]/Codes'
flags:
- python
parameters:
- id: decoder
  label: Decoder Object
  dtype: raw
  default: fec.cc_decoder.make(2048, 7, 2, [79, 109])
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
  make: gpudsp.decoder(${decoder}, 1, 1, device=${device})
  callbacks:
  - warn_not_settable("Decoder Object", ${decoder})
documentation: 'A Viterbi decoder for codes with K = 7 and rate 1/2. It takes a byte for each coded bit,
  from 0 for a sure 0 to 255 for a sure 1, and gives a bit in each byte.


  my_decoder is what fec.cc_decoder.make() returns. Import gpudsp before you call that, so that it sees
  the arguments. In C++ it is a convolutional_code. A frame may have up to 4,194,304 bits. As in stock,
  blocks that use one streaming object in turn go on from each other''s state. The array form leaves the
  object alone.


  It takes convolutional codes only. Its metrics do not saturate, so in strong noise it makes fewer errors
  than stock does with VOLK 2. A GPU decodes in windows that overlap by 128 bits, which in strong noise
  can give other bits than the CPU''s. If a streaming code ends 12 to 23 symbols after a frame, the lengths
  of stock''s calls decide whether it gives that frame, and the twin gives what stock does with the whole
  stream at hand. With 11, stock may read past the stream''s end for one more frame.


  It cannot be used with the Output Language C++.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
