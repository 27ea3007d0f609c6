# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_repack_bits_bb
label: GPU Repack Bits
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
- cpp
parameters:
- id: k
  label: Bits per Input Byte
  dtype: int
  default: '1'
- id: l
  label: Bits per Output Byte
  dtype: int
  default: '8'
- id: len_tag_key
  label: Length Tag Key
  dtype: string
  default: ''
  hide: part
- id: align_output
  label: Packet Alignment
  dtype: bool
  default: 'False'
  hide: part
- id: endianness
  label: Endianness
  dtype: raw
  options:
  - gr.GR_MSB_FIRST
  - gr.GR_LSB_FIRST
  option_labels:
  - MSB
  - LSB
  default: gr.GR_LSB_FIRST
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
- ${ 1 <= k <= 8 }
- ${ 1 <= l <= 8 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.repack_bits_bb(${k}, ${l}, ${len_tag_key}, ${align_output}, ${endianness}, device=${device})
  callbacks:
  - set_k_and_l(${k}, ${l})
  - warn_not_settable("Length Tag Key", ${len_tag_key})
  - warn_not_settable("Packet Alignment", ${align_output})
  - warn_not_settable("Endianness", ${endianness})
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
documentation: 'Takes k bits from each input byte, and puts l bits into each output byte.


  It takes no packets, so tsb_tag_key must be empty.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
