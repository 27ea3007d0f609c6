# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_split_step
label: GPU Split Step
category: '[GPU DSP]/Propagation'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cf64
  - cf32
  option_attributes:
    input:
    - fc64
    - complex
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
  dtype: ${type.input}
  vlen: ${ components * __import__('math').prod(shape) }
outputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ components * __import__('math').prod(shape) }
asserts:
- ${ 1 <= components <= 64 }
- ${ 1 <= len(shape) <= 3 }
- ${ min(shape) >= 1 }
- ${ steps >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.split_step(${shape}, ${half_kinetic}, ${potential}, ${steps}, ${nonlinear}, ${renormalise},
    "${type}", ${components}, device=${device})
  callbacks:
  - warn_not_settable("Shape", ${shape})
  - warn_not_settable("Half Kinetic Factor", ${half_kinetic})
  - warn_not_settable("Potential Factor", ${potential})
  - warn_not_settable("Steps", ${steps})
  - warn_not_settable("Non-linear", ${nonlinear})
  - warn_not_settable("Renormalise", ${renormalise})
  - warn_not_settable("Components", ${components})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'Takes each item, a field of components arrays of shape, through steps Strang steps.


  half_kinetic is the half step''s factor in FFT order, and potential the whole step''s in space; each
  has one value a point, or one for all. nonlinear multiplies |field|^2 in the exponent. renormalise restores
  the norm each step.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
