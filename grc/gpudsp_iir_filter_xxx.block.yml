# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_iir_filter_xxx
label: GPU IIR Filter
category: '[GPU DSP]/Sums and Recursions'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - ffd
  - ccf
  - ccd
  - ccc
  - ccz
  option_attributes:
    fftaps_type:
    - real_vector
    - real_vector
    - real_vector
    - complex_vector
    - complex_vector
    fbtaps_type:
    - real_vector
    - real_vector
    - real_vector
    - complex_vector
    - complex_vector
    input:
    - float
    - complex
    - complex
    - complex
    - complex
    output:
    - float
    - complex
    - complex
    - complex
    - complex
    suffix:
    - ffd
    - ccf
    - ccd
    - ccc
    - ccz
  hide: part
- id: fftaps
  label: Feed-forward Taps
  dtype: ${type.fftaps_type}
  default: '[0.5]'
- id: fbtaps
  label: Feedback Taps
  dtype: ${type.fbtaps_type}
  default: '[1, 0.5]'
- id: oldstyle
  label: Old Style of Taps
  dtype: bool
  default: 'True'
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
  dtype: ${type.input}
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.iir_filter_${type.suffix}(${fftaps}, ${fbtaps}, ${oldstyle}, vlen=${vlen}, device=${device})
  callbacks:
  - set_taps(${fftaps}, ${fbtaps})
  - warn_not_settable("Old Style of Taps", ${oldstyle})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'An IIR filter. The first of fbtaps is not used. With oldstyle the others are added, and
  without it subtracted, as in SciPy. Its order may be up to 256.


  Every type computes in double precision.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
