# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_additive_scrambler_bb
label: GPU Additive Scrambler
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
- id: count
  label: Count
  dtype: int
  default: '0'
  hide: part
- id: bits_per_byte
  label: Bits Per Byte
  dtype: int
  default: '1'
  hide: part
- id: reset_tag_key
  label: Reset Tag Key
  dtype: string
  default: ''
  hide: part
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
- ${ count >= -1 }
- ${ 1 <= bits_per_byte <= 8 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.additive_scrambler_bb(${mask}, ${seed}, ${len}, ${count}, ${bits_per_byte}, ${reset_tag_key},
    device=${device})
  callbacks:
  - warn_not_settable("Mask", ${mask})
  - warn_not_settable("Seed", ${seed})
  - warn_not_settable("Length", ${len})
  - warn_not_settable("Count", ${count})
  - warn_not_settable("Bits Per Byte", ${bits_per_byte})
  - warn_not_settable("Reset Tag Key", ${reset_tag_key})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Adds a shift register''s output to the lowest bits_per_byte bits of each byte, modulo
  2. The register returns to seed at each tag with the key reset_tag_key. Without a key, it does so every
  count bytes, or never if that is 0.


  A seed of more than len + 1 bits is refused.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
