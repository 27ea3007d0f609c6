# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_lattice
label: GPU Adaptive Lattice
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
  option_attributes:
    input:
    - complex
    - fc64
  hide: part
- id: stages
  label: Stages
  dtype: int
  default: '8'
- id: mu_lattice
  label: Lattice Step
  dtype: real
  default: '0.0001'
- id: mu_ladder
  label: Ladder Step
  dtype: real
  default: '0.001'
- id: beta
  label: Beta
  dtype: real
  default: '0.999'
  hide: part
- id: floor
  label: Floor
  dtype: raw
  default: None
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
- ${ 0 <= beta < 1 }
- ${ 0 <= mu_lattice <= 2.000000001 * (1 - beta) }
- ${ 0 <= mu_ladder <= 2 }
- ${ floor is None or floor > 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: 'gpudsp.lattice(${stages}, ${mu_lattice}, ${mu_ladder}, ${beta}, ${floor}, ${vlen}, "${type}",
    device=${device})

    self.${id}.set_frozen(${frozen})'
  callbacks:
  - set_mu_lattice(${mu_lattice})
  - set_mu_ladder(${mu_ladder})
  - set_frozen(${frozen})
  - warn_not_settable("Stages", ${stages})
  - warn_not_settable("Beta", ${beta})
  - warn_not_settable("Floor", ${floor})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'A gradient adaptive lattice with a normalised ladder, parallel in time. It tracks the
  part of the desired signal that the reference explains, and gives what is left.


  Inputs: reference, desired. Outputs: error and, optionally, estimate. beta is how slowly the stages''
  energies forget. floor regularises the steps; without one, it follows a hundredth of the reference''s
  power. vlen runs that many independent filters.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
