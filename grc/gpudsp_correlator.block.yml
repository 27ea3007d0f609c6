# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_correlator
label: GPU Correlator
category: '[GPU DSP]/Measurement'
flags:
- python
- cpp
parameters:
- id: inputs
  label: Inputs
  dtype: int
  default: '2'
- id: channels
  label: Channels
  dtype: int
  default: '8'
- id: average
  label: Average
  dtype: int
  default: '1024'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: complex
  vlen: ${ channels }
  multiplicity: ${ inputs }
outputs:
- domain: stream
  dtype: complex
  vlen: ${ inputs * (inputs + 1) // 2 * channels }
asserts:
- ${ 2 <= inputs <= 64 }
- ${ channels >= 1 }
- ${ average >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.correlator(${inputs}, ${channels}, ${average}, device=${device})
  callbacks:
  - warn_not_settable("Inputs", ${inputs})
  - warn_not_settable("Channels", ${channels})
  - warn_not_settable("Average", ${average})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'The mean of x_i * conj(x_j) over average items, for i <= j in row order.


  Up to 64 inputs are vectors of channels; the output has such a row for each pair.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
