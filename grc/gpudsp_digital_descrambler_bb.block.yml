# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_descrambler_bb
label: GPU Descrambler
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
- cpp
parameters:
- id: mask
  label: Mask
  dtype: int
  default: '0x8A'
- id: seed
  label: Seed
  dtype: int
  default: '0x7F'
- id: len
  label: Length
  dtype: int
  default: '7'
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
- ${ 0 <= len <= 63 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.descrambler_bb(${mask}, ${seed}, ${len}, device=${device})
  callbacks:
  - warn_not_settable("Mask", ${mask})
  - warn_not_settable("Seed", ${seed})
  - warn_not_settable("Length", ${len})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Undoes digital.scrambler_bb, on the lowest bit of each byte. Its shift register has len
  + 1 bits, begins with seed, and has the taps in mask.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
