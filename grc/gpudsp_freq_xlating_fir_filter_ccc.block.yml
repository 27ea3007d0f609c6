# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_freq_xlating_fir_filter_ccc
label: GPU freq_xlating_fir_filter_ccc
flags:
- python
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
  label: Center Freq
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
- ${ 1 <= decimation <= 16777216 }
- ${ sampling_freq > 0 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.freq_xlating_fir_filter_ccc(${decimation}, ${taps}, ${center_freq}, ${sampling_freq}, ${vlen},
    device=${device})
  callbacks:
  - set_taps(${taps})
  - set_center_freq(${center_freq})
  - warn_not_settable("Decimation", ${decimation})
  - warn_not_settable("Sample Rate", ${sampling_freq})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'Moves center_freq to 0 Hz, filters and decimates.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
