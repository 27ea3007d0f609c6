# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_mmse_resampler_xx
label: GPU Fractional Resampler
category: '[GPU DSP]/Filters'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - complex
  - float
  option_attributes:
    input:
    - complex
    - float
    output:
    - complex
    - float
    suffix:
    - cc
    - ff
  hide: part
- id: phase_shift
  label: Phase Shift
  dtype: real
  default: '0'
- id: resamp_ratio
  label: Resamp Ratio
  dtype: real
  default: '1.5'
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
- domain: message
  id: msg_in
  optional: true
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ 0 <= phase_shift <= 1 }
- ${ 1e-06 <= resamp_ratio <= 1000000.0 }
- ${ 1 <= vlen <= 16777216 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.mmse_resampler_${type.suffix}(${phase_shift}, ${resamp_ratio}, vlen=${vlen}, device=${device})
  callbacks:
  - set_resamp_ratio(${resamp_ratio})
  - warn_not_settable("Phase Shift", ${phase_shift})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Gives an output for every resamp_ratio inputs, from phase_shift of a sample on.


  It has no second input for the ratio. Tags follow a new ratio, where stock''s keep to the first.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
