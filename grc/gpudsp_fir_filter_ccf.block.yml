# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fir_filter_ccf
label: GPU fir_filter_ccf
flags:
- python
parameters:
- id: decimation
  label: Decimation
  dtype: int
  default: '1'
- id: taps
  label: Taps
  dtype: real_vector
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
- ${ 1 <= decimation <= 16777216 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.fir_filter_ccf(${decimation}, ${taps}, ${vlen}, device=${device})
  callbacks:
  - set_taps(${taps})
  - warn_not_settable("Decimation", ${decimation})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of vlen
  lanes is filtered by itself.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
