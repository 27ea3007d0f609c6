# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_analog_sig_source_x
label: GPU Signal Source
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
  - byte
  option_attributes:
    offset_type:
    - complex
    - real
    - complex
    - complex
    - complex
    output:
    - complex
    - float
    - complex
    - complex
    - complex
    suffix:
    - c
    - f
    - c
    - c
    - c
  hide: part
- id: samp_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: waveform
  label: Waveform
  dtype: raw
  options:
  - analog.GR_CONST_WAVE
  - analog.GR_SIN_WAVE
  - analog.GR_COS_WAVE
  - analog.GR_SQR_WAVE
  - analog.GR_TRI_WAVE
  - analog.GR_SAW_WAVE
  option_labels:
  - Constant
  - Sine
  - Cosine
  - Square
  - Triangle
  - Saw Tooth
  default: analog.GR_COS_WAVE
- id: freq
  label: Frequency
  dtype: real
  default: '1000'
- id: amp
  label: Amplitude
  dtype: real
  default: '1'
- id: offset
  label: Offset
  dtype: ${type.offset_type}
  default: '0'
- id: phase
  label: Initial Phase (Radians)
  dtype: real
  default: '0'
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: message
  id: cmd
  optional: true
outputs:
- domain: stream
  dtype: ${type.output}
asserts:
- ${ type in ['complex', 'float'] }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import analog'
  make: gpudsp.sig_source_${type.suffix}(${samp_rate}, ${waveform}, ${freq}, ${amp}, ${offset}, ${phase},
    device=${device})
  callbacks:
  - set_sampling_freq(${samp_rate})
  - set_waveform(${waveform})
  - set_frequency(${freq})
  - set_amplitude(${amp})
  - set_offset(${offset})
  - set_phase(${phase})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(3) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(4) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(5) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'A constant, a sinusoid, or a square, triangle or sawtooth wave. waveform is one of gnuradio.analog''s,
  such as GR_COS_WAVE.


  Sines do not come from a table.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
