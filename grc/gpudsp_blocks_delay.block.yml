# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_delay
label: GPU Delay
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
  - fc64
  - f64
  - sc8
  - sc16
  - sc32
  option_attributes:
    input:
    - complex
    - float
    - int
    - short
    - byte
    - fc64
    - f64
    - sc8
    - sc16
    - sc32
    size:
    - '8'
    - '4'
    - '4'
    - '2'
    - '1'
    - '16'
    - '8'
    - '2'
    - '4'
    - '8'
  hide: part
- id: delay
  label: Delay
  dtype: int
  default: '0'
- id: num_ports
  label: Num Ports
  dtype: int
  default: '1'
  hide: part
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
  multiplicity: ${ num_ports }
- domain: message
  id: dly
  optional: true
outputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ vlen }
  multiplicity: ${ num_ports }
asserts:
- ${ delay >= 0 }
- ${ 1 <= num_ports <= 4096 }
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.delay(${type.size} * ${vlen}, ${delay}, device=${device})
  callbacks:
  - set_dly(${delay})
  - warn_not_settable("Num Ports", ${num_ports})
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
documentation: 'Puts delay zero items before each of its streams. With a list of delays, an item is that
  many equal lanes, and each has its own.


  A set_dly() before the first start counts once, where stock adds it twice. It moves tags by itself,
  so its sample_delay() is 0, and a declared one comes on top.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
