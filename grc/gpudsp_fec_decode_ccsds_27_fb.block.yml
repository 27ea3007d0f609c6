# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fec_decode_ccsds_27_fb
label: GPU Decode CCSDS 27
category: '[GPU DSP]/Codes'
flags:
- python
- cpp
parameters:
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: float
outputs:
- domain: stream
  dtype: byte
asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.decode_ccsds_27_fb(device=${device})
  callbacks: []
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Decodes what encode_ccsds_27_bb gives, from symbols about -1 for a 0 and 1 for a 1. Its
  bytes have eight bits, and come four bytes late.


  A GPU decodes in windows that overlap by 192 bits, which in strong noise can give other bits than the
  CPU''s.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
