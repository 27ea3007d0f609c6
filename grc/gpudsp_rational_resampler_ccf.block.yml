# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_rational_resampler_ccf
label: GPU rational_resampler_ccf
flags:
- python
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
  default: '0.0'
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
- ${ 1 <= interpolation <= 16777216 }
- ${ 1 <= decimation <= 16777216 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.rational_resampler_ccf(${interpolation}, ${decimation}, ${taps}, ${fractional_bw}, ${vlen},
    device=${device})
  callbacks:
  - set_taps(${taps})
  - warn_not_settable("Interpolation", ${interpolation})
  - warn_not_settable("Decimation", ${decimation})
  - warn_not_settable("Fractional BW", ${fractional_bw})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'Changes the rate by interpolation / decimation. Empty taps are designed from fractional_bw,
  where 0 or less means 0.4.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
