# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_squared_error
label: GPU Squared Error
category: '[GPU DSP]/Measurement'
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
    output:
    - float
    - f64
    - float
    - f64
  hide: part
- id: window
  label: Window
  dtype: int
  default: '1024'
- id: mode
  label: Mode
  dtype: enum
  options:
  - rmse
  - mse
  - sum
  option_labels:
  - RMSE
  - MSE
  - Sum
  default: rmse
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
- domain: stream
  dtype: ${type.input}
  vlen: ${ vlen }
  multiplicity: ${ 2 }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ window >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.squared_error(${window}, "${mode}", ${vlen}, "${type}", device=${device})
  callbacks:
  - warn_not_settable("Window", ${window})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'The "sum", "mse" or "rmse" of two inputs'' difference over each window, in each lane.
  A window may be far longer than a buffer.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
