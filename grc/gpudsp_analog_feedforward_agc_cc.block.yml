# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_feedforward_agc_cc
label: GPU Feed Forward AGC
category: '[GPU DSP]/Levels'
flags:
- python
- cpp
parameters:
- id: num_samples
  label: Num Samples
  dtype: int
  default: '1024'
- id: reference
  label: Reference
  dtype: real
  default: '1.0'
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
  dtype: complex
asserts:
- ${ 1 <= num_samples <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.feedforward_agc_cc(${num_samples}, ${reference}, device=${device})
  callbacks:
  - warn_not_settable("Num Samples", ${num_samples})
  - warn_not_settable("Reference", ${reference})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Delays by nsamples - 1, and scales each sample so that the largest envelope among it and
  those after it would be reference.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
