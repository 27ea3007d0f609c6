# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_vector_source_x
label: GPU Vector Source (Stock Types)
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
    output:
    - complex
    - float
    - int
    - short
    - byte
    suffix:
    - c
    - f
    - i
    - s
    - b
  hide: part
- id: vector
  label: Vector
  dtype: raw
  default: (0, 0, 0)
- id: repeat
  label: Repeat
  dtype: bool
  default: 'True'
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: tags
  label: Tags
  dtype: raw
  default: '[]'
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
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.vector_source_${type.suffix}(${vector}, ${repeat}, ${vlen}, ${tags}, device=${device})
  callbacks:
  - set_data(${vector}, ${tags})
  - set_repeat(${repeat})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'Plays data and its tags from the device''s memory, once or for ever.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
