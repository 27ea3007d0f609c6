id: gpudsp_freq_xlating_fir_filter_ccc
label: GPU Frequency Xlating FIR Filter (Complex Taps)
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
- id: center_freq
  label: Center Frequency
  dtype: real
  default: '0'
- id: sampling_freq
  label: Sample Rate
  dtype: real
  default: samp_rate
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
- domain: message
  id: freq
  optional: true

outputs:
- domain: stream
  dtype: complex
  vlen: ${ vlen }

asserts:
- ${ vlen >= 1 }
- ${ decimation >= 1 }
- ${ len(taps) >= 1 }
- ${ sampling_freq > 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: |-
    from gnuradio import gpudsp
    from gnuradio.filter import firdes
  make: gpudsp.freq_xlating_fir_filter_ccc(${decimation}, ${taps}, ${center_freq}, ${sampling_freq},
    ${vlen}, device=${device})
  callbacks:
  - set_taps(${taps})
  - set_center_freq(${center_freq})

documentation: |-
  The stock Frequency Xlating FIR Filter: moves Center Frequency to 0 Hz, filters and decimates. A message to freq retunes it.

  Vector Length: treats each lane, such as each channel of a channelizer, by itself.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
