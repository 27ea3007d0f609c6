# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_noise_source_x
label: GPU Noise Source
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
- ${ type in ['complex', 'float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import analog'
  make: gpudsp.noise_source_${type.suffix}(${noise_type}, ${amp}, ${seed}, device=${device})
  callbacks:
  - set_type(${noise_type})
  - set_amplitude(${amp})
  - warn_not_settable("Seed", ${seed})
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
documentation: 'White noise. type is one of gnuradio.analog''s, such as GR_GAUSSIAN. A seed of 0 gives
  another stream each time, and any other gives stock''s samples.


  Stock''s seed of 0 gives the same stream each time. The twin gives that one if it was moved, or after
  reseed(0).


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
