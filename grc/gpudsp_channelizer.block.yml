id: gpudsp_channelizer
label: GPU Channelizer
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
- id: select
  label: Select
  dtype: int_vector
  default: '[]'
- id: ports
  label: A Port per Channel
  dtype: bool
  default: 'False'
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

outputs:
- domain: stream
  dtype: complex
  vlen: ${ 1 if ports else len(select) or channels }
  multiplicity: ${ (len(select) or channels) if ports else 1 }

asserts:
- ${ 1 <= decimation <= channels }
- ${ len(select) == 0 or -channels <= min(select) <= max(select) < channels }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: |-
    from gnuradio import gpudsp
    from gnuradio.filter import firdes
  make: gpudsp.channelizer(${channels}, ${taps}, ${decimation}, ${select}, ${ports}, device=${device})
  callbacks:
  - set_taps(${taps})

documentation: |-
  A polyphase filter bank. Channel k lies at k / Channels of the sample rate; gpudsp.channel_of(frequency, channels, sample_rate, center) finds it.

  Decimation: Channels samples critically, and half that oversamples twice. Taps: [] for an 80 dB filter. Select: the channels to keep; [] for all.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
