id: gpudsp_squared_error
label: GPU Squared Error
category: '[GPU DSP]/Adaptive'
flags: [python]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf32, cf64, rf32, rf64]
  option_attributes:
    port: [complex, fc64, float, f64]
    result: [float, f64, float, f64]
  hide: part
- id: window
  label: Window
  dtype: int
  default: '1024'
- id: mode
  label: Mode
  dtype: enum
  options: [rmse, mse, sum]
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
  dtype: ${ type.port }
  vlen: ${ vlen }
  multiplicity: 2

outputs:
- domain: stream
  dtype: ${ type.result }
  vlen: ${ vlen }

asserts:
- ${ vlen >= 1 }
- ${ window >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.squared_error(${window}, "${mode}", ${vlen}, "${type}", device=${device})

documentation: |-
  The sum, the mean, or the root of the mean of |a - b|^2 over each Window of items, for each lane. A window may be far longer than a buffer.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
