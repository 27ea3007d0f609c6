id: gpudsp_lattice
label: GPU Adaptive Lattice
category: '[GPU DSP]/Adaptive'
flags: [python]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf32, cf64]
  option_attributes:
    port: [complex, fc64]
  hide: part
- id: stages
  label: Stages
  dtype: int
  default: '8'
- id: mu_lattice
  label: Lattice Step
  dtype: real
  default: 1e-4
- id: mu_ladder
  label: Ladder Step
  dtype: real
  default: 1e-3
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
- id: frozen
  label: Frozen
  dtype: bool
  default: 'False'
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }

inputs:
- label: reference
  domain: stream
  dtype: ${ type.port }
  vlen: ${ vlen }
- label: desired
  domain: stream
  dtype: ${ type.port }
  vlen: ${ vlen }

outputs:
- label: error
  domain: stream
  dtype: ${ type.port }
  vlen: ${ vlen }
- label: estimate
  domain: stream
  dtype: ${ type.port }
  vlen: ${ vlen }
  optional: true

asserts:
- ${ vlen >= 1 }
- ${ 1 <= stages <= 1024 }
- ${ 0 <= beta < 1 }
- ${ 0 <= mu_lattice <= 2.000000001 * (1 - beta) }
- ${ 0 <= mu_ladder <= 2 }
- ${ floor is None or floor > 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: |-
    gpudsp.lattice(${stages}, ${mu_lattice}, ${mu_ladder}, ${beta}, ${floor}, ${vlen}, "${type}", device=${device})
    self.${id}.set_frozen(${frozen})
  callbacks:
  - set_mu_lattice(${mu_lattice})
  - set_mu_ladder(${mu_ladder})
  - set_frozen(${frozen})

documentation: |-
  A gradient adaptive lattice: it tracks the part of the desired signal that the reference explains, and gives what is left.

  Beta: how slowly the stage energies forget. Floor: regularises the steps; None follows a hundredth of the power of the reference. Frozen: filter without adapting. Vector Length: that many independent filters.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
