# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_fastnoise_source_x
label: GPU Fast Noise Source
category: '[GPU DSP]/Sources and Sinks'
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
  - int
  - short
  option_attributes:
    output:
    - complex
    - float
    - complex
    - complex
    suffix:
    - c
    - f
    - c
    - c
  hide: part
- id: noise_type
  label: Noise Type
  dtype: raw
  options:
  - analog.GR_UNIFORM
  - analog.GR_GAUSSIAN
  - analog.GR_LAPLACIAN
  - analog.GR_IMPULSE
  option_labels:
  - Uniform
  - Gaussian
  - Laplacian
  - Impulse
  default: analog.GR_GAUSSIAN
- id: amp
  label: Amplitude
  dtype: real
  default: '1'
- id: seed
  label: Seed
  dtype: int
  default: '0'
  hide: part
- id: samples
  label: Variate Pool Size
  dtype: int
  default: '8192'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
outputs:
- domain: stream
  dtype: ${type.output}
asserts:
- ${ 1 <= samples <= 16777216 }
- ${ type in ['complex', 'float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import analog'
  make: gpudsp.fastnoise_source_${type.suffix}(${noise_type}, ${amp}, ${seed}, ${samples}, device=${device})
  callbacks:
  - set_type(${noise_type})
  - set_amplitude(${amp})
  - warn_not_settable("Seed", ${seed})
  - warn_not_settable("Variate Pool Size", ${samples})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'White noise that is picked at random from a pool of samples values. Each setter draws
  a new pool. Every seed gives stock''s samples.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
