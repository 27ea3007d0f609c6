id: gpudsp_split_step
label: GPU Split Step
category: '[GPU DSP]/Propagation'
flags: [python]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf64, cf32]
  option_attributes:
    port: [fc64, complex]
  hide: part
- id: shape
  label: Shape
  dtype: int_vector
  default: '[32, 32]'
- id: half_kinetic
  label: Half Kinetic Factor
  dtype: raw
  default: '1'
- id: potential
  label: Potential Factor
  dtype: raw
  default: '1'
- id: steps
  label: Steps
  dtype: int
  default: '1'
- id: nonlinear
  label: Non-linear
  dtype: complex
  default: '0'
- id: renormalise
  label: Renormalise
  dtype: bool
  default: 'False'
  hide: part
- id: components
  label: Components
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
- domain: stream
  dtype: ${ type.port }
  vlen: ${ components * __import__('math').prod(shape) }

outputs:
- domain: stream
  dtype: ${ type.port }
  vlen: ${ components * __import__('math').prod(shape) }

asserts:
- ${ 1 <= len(shape) <= 3 }
- ${ min(shape) >= 1 }
- ${ steps >= 1 }
- ${ 1 <= components <= 64 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.split_step(${shape}, ${half_kinetic}, ${potential}, ${steps}, ${nonlinear}, ${renormalise},
    "${type}", ${components}, device=${device})

documentation: |-
  Takes each item, a field, through Steps Strang steps.

  Half Kinetic Factor: of half a step, in FFT order. Potential Factor: of a whole step, in space. Each is a number or an array of Shape. Non-linear: multiplies |field|^2 in the exponent. Renormalise: restores the field's norm after each step.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
