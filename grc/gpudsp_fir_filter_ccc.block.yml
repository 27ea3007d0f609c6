id: gpudsp_fir_filter_ccc
label: GPU FIR Filter (Complex, Complex Taps)
category: '[GPU DSP]/Filters'
flags: [python]

parameters:
- id: decimation
  label: Decimation
  dtype: int
  default: '1'
- id: taps
  label: Taps
  dtype: complex_vector
  default: firdes.low_pass(1, 1, 0.1, 0.05)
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
- ${ decimation >= 1 }
- ${ len(taps) >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: |-
    from gnuradio import gpudsp
    from gnuradio.filter import firdes
  make: gpudsp.fir_filter_ccc(${decimation}, ${taps}, ${vlen}, device=${device})
  callbacks:
  - set_taps(${taps})

documentation: |-
  The stock Decimating FIR Filter, computed directly or by FFT, whichever is faster.

  Vector Length: treats each lane, such as each channel of a channelizer, by itself.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
