id: gpudsp_twiddle
label: GPU Twiddle Matrix
category: '[GPU DSP]/Transforms'
flags: [python]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf32, cf64]
  option_attributes:
    port: [complex, fc64]
  hide: part
- id: channels
  label: Channels
  dtype: int
  default: '8'
- id: frame
  label: Frame
  dtype: int
  default: '1'
- id: matrix
  label: Matrix
  dtype: raw
  default: None
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }

inputs:
- domain: stream
  dtype: ${ type.port }
  vlen: ${ channels * frame }

outputs:
- domain: stream
  dtype: ${ type.port }
  vlen: ${ (channels if matrix is None else len(matrix)) * frame }

asserts:
- ${ channels >= 1 }
- ${ frame >= 1 }
- ${ matrix is None or set(map(len, matrix)) == set([channels]) }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.twiddle(${channels}, ${frame}, ${matrix}, "${type}", device=${device})
  callbacks:
  - set_matrix(${matrix})

documentation: |-
  Multiplies a matrix with each item, which is Channels rows of Frame samples.

  Matrix: None for the DFT matrix, or a list of rows with Channels values each, such as the weights of beams.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
