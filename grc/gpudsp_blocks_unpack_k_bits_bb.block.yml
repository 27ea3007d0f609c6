# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_unpack_k_bits_bb
label: GPU Unpack K Bits
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
- cpp
parameters:
- id: k
  label: K
  dtype: int
  default: '8'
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
- ${ 1 <= k <= 32 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.unpack_k_bits_bb(${k}, device=${device})
  callbacks:
  - warn_not_settable("K", ${k})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Gives a byte to each of a byte''s lowest k bits, from the highest down.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
