# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_file_source
label: GPU File Source
category: '[GPU DSP]/Streams'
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
    size:
    - '8'
    - '4'
    - '4'
    - '2'
    - '1'
  hide: part
- id: file
  label: File
  dtype: file_open
  default: ''
- id: repeat
  label: Repeat
  dtype: bool
  default: 'True'
- id: offset
  label: Offset
  dtype: int
  default: '0'
  hide: part
- id: length
  label: Length
  dtype: int
  default: '0'
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: begin_tag
  label: Begin Tag
  dtype: raw
  default: pmt.PMT_NIL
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
- ${ offset >= 0 }
- ${ length >= 0 }
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    import pmt'
  make: 'gpudsp.file_source(${type.size} * ${vlen}, ${file}, ${repeat}, ${offset}, ${length}, device=${device})

    self.${id}.set_begin_tag(${begin_tag})'
  callbacks:
  - open(${file}, ${repeat}, ${offset}, ${length})
  - set_begin_tag(${begin_tag})
  - warn_not_settable("Vector Length", ${vlen})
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
documentation: 'Reads a file''s items with several threads, and uploads them as they are stored. offset
  and len count items, and a len of 0 reads to the end.


  After close() it waits for open(), where stock fails. A begin tag''s key is a symbol.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
