id: gpudsp_synthesizer
label: GPU Synthesizer
category: '[GPU DSP]/Spectra and Filter Banks'
flags: [python]

parameters:
- id: channels
  label: Channels
  dtype: int
  default: '8'
- id: decimation
  label: Decimation
  dtype: int
  default: '4'
- id: taps
  label: Taps
  dtype: real_vector
  default: '[]'
  hide: part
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

outputs:
- domain: stream
  dtype: complex

asserts:
- ${ 1 <= decimation <= channels }
- ${ len(taps) == 0 or len(taps) >= decimation }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: |-
    from gnuradio import gpudsp
    from gnuradio.filter import firdes
  make: gpudsp.synthesizer(${channels}, ${taps}, ${decimation}, device=${device})

documentation: |-
  Joins a channelizer's channels into one stream. With Taps left at [] in both, and Decimation at most half of Channels, the pair returns its input, 12 * Channels - 1 - Decimation samples late.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
