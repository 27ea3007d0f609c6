# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_file_sink
label: GPU File Sink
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
    input:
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
  dtype: file_save
  default: ''
- id: append
  label: Append File
  dtype: bool
  default: 'False'
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: unbuffered
  label: Unbuffered
  dtype: bool
  default: 'False'
  hide: part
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
asserts:
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: 'gpudsp.file_sink(${type.size} * ${vlen}, ${file}, ${append}, device=${device})

    self.${id}.set_unbuffered(${unbuffered})'
  callbacks:
  - open(${file})
  - set_unbuffered(${unbuffered})
  - warn_not_settable("Append File", ${append})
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
documentation: 'Writes items to a file as they are, and downloads the next ones meanwhile.


  open() and close() first write the items that wait for it, and then act at once. A write that fails
  ends the flowgraph with an error.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
