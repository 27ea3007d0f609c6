# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_probe_avg_mag_sqrd_x
label: GPU Probe Avg Mag^2
category: '[GPU DSP]/Levels'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - c
  - f
  - cf
  option_attributes:
    input:
    - complex
    - float
    - complex
    suffix:
    - c
    - f
    - cf
  hide: part
- id: threshold
  label: Threshold (dB)
  dtype: real
  default: '0'
- id: alpha
  label: Alpha
  dtype: real
  default: '1'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
outputs:
- domain: stream
  dtype: float
  hide: ${ type != 'cf' }
asserts:
- ${ 0 <= alpha <= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.probe_avg_mag_sqrd_${type.suffix}(${threshold}, ${alpha}, device=${device})
  callbacks:
  - set_alpha(${alpha})
  - set_threshold(${threshold})
  - reset()
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Smooths the power by alpha, for level(). unmuted() says whether that has reached threshold_db.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
