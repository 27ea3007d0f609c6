id: gpudsp_rational_resampler_ccf
label: GPU Rational Resampler
category: '[GPU DSP]/Filters'
flags: [python]

parameters:
- id: interpolation
  label: Interpolation
  dtype: int
  default: '1'
- id: decimation
  label: Decimation
  dtype: int
  default: '1'
- id: taps
  label: Taps
  dtype: real_vector
  default: '[]'
- id: fractional_bw
  label: Fractional BW
  dtype: real
  default: '0'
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
- domain: stream
  dtype: complex
  vlen: ${ vlen }

outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }

asserts:
- ${ vlen >= 1 }
- ${ interpolation >= 1 }
- ${ decimation >= 1 }
- ${ 0 <= fractional_bw < 0.5 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: |-
    from gnuradio import gpudsp
    from gnuradio.filter import firdes
  make: gpudsp.rational_resampler_ccf(${interpolation}, ${decimation}, ${taps}, ${fractional_bw},
    ${vlen}, device=${device})
  callbacks:
  - set_taps(${taps})

documentation: |-
  The stock Rational Resampler. With Taps left at [], it designs a filter from Fractional BW, where 0 means 0.4.

  Vector Length: treats each lane, such as each channel of a channelizer, by itself.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
