# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_diff_encoder_bb
label: GPU Differential Encoder
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
- cpp
parameters:
- id: coding
  label: Coding
  dtype: raw
  options:
  - digital.DIFF_DIFFERENTIAL
  - digital.DIFF_NRZI
  option_labels:
  - Differential
  - NRZI
  default: digital.DIFF_DIFFERENTIAL
- id: modulus
  label: Modulus
  dtype: int
  default: '2'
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
- ${ 1 <= modulus <= 256 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import digital'
  make: gpudsp.diff_encoder_bb((2 if ${coding} == digital.DIFF_NRZI else ${modulus}), ${coding}, device=${device})
  callbacks:
  - warn_not_settable("Coding", ${coding})
  - warn_not_settable("Modulus", ${modulus})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Adds each symbol to the last output, modulo modulus. With digital.DIFF_NRZI as coding,
  a 0 changes the output and a 1 keeps it.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
