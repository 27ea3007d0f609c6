# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_rls_lattice
label: GPU RLS Lattice
category: '[GPU DSP]/Adaptive'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cf32
  - cf64
  - rf32
  - rf64
  option_attributes:
    input:
    - complex
    - fc64
    - float
    - f64
  hide: part
- id: stages
  label: Stages
  dtype: int
  default: '8'
- id: forgetting
  label: Forgetting
  dtype: real
  default: '0.999'
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: frozen
  label: Frozen
  dtype: bool
  default: 'False'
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
  dtype: ${type.input}
  vlen: ${ vlen }
- label: desired
  domain: stream
  dtype: ${type.input}
  vlen: ${ vlen }
outputs:
- label: error
  domain: stream
  dtype: ${type.input}
  vlen: ${ vlen }
- label: estimate
  domain: stream
  dtype: ${type.input}
  vlen: ${ vlen }
  optional: true
asserts:
- ${ 1 <= stages <= 1024 }
- ${ vlen >= 1 }
- ${ 0 < forgetting < 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: 'gpudsp.rls_lattice(${stages}, ${forgetting}, ${vlen}, "${type}", device=${device})

    self.${id}.set_frozen(${frozen})'
  callbacks:
  - set_frozen(${frozen})
  - warn_not_settable("Stages", ${stages})
  - warn_not_settable("Forgetting", ${forgetting})
  - warn_not_settable("Vector Length", ${vlen})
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
documentation: 'Recursive least squares with stages + 1 taps, as a lattice that is parallel in time. It
  tracks the part of the desired signal that the reference explains, down to the noise floor, and gives
  what is left.


  Inputs: reference, desired. Outputs: error and, optionally, estimate. It remembers about 1 / (1 - forgetting)
  samples. vlen runs that many independent filters.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
