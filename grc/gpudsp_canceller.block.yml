# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_canceller
label: GPU Canceller
category: '[GPU DSP]/Adaptive'
flags:
- python
- cpp
parameters:
- id: taps
  label: Taps
  dtype: int
  default: '32'
- id: interval
  label: Interval
  dtype: int
  default: '65536'
- id: lead
  label: Lead
  dtype: int
  default: '0'
  hide: part
- id: references
  label: References
  dtype: int
  default: '1'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- label: reference
  domain: stream
  dtype: complex
  multiplicity: ${ references }
- label: desired
  domain: stream
  dtype: complex
outputs:
- label: residual
  domain: stream
  dtype: complex
asserts:
- ${ 1 <= references <= 8 }
- ${ 1 <= taps <= 2048 }
- ${ references * taps <= 2048 }
- ${ interval >= 1 }
- ${ lead >= 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.canceller(${taps}, ${interval}, ${lead}, ${references}, device=${device})
  callbacks:
  - warn_not_settable("Taps", ${taps})
  - warn_not_settable("Interval", ${interval})
  - warn_not_settable("Lead", ${lead})
  - warn_not_settable("References", ${references})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'What a least-squares fit of taps delays of each reference leaves of the desired signal.
  It reaches the noise floor.


  Inputs: the references, which are fitted jointly, then desired. Each interval samples get a fit of their
  own. lead delays the desired input, and so the output, for a reference that arrives late.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
