# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_unpacked_to_packed_xx
label: GPU Unpacked to Packed
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - int
  - short
  - byte
  option_attributes:
    input:
    - int
    - short
    - byte
    output:
    - int
    - short
    - byte
    suffix:
    - ii
    - ss
    - bb
  hide: part
- id: bits_per_chunk
  label: Bits Per Chunk
  dtype: int
  default: '2'
- id: endianness
  label: Endianness
  dtype: raw
  options:
  - gr.GR_MSB_FIRST
  - gr.GR_LSB_FIRST
  option_labels:
  - MSB
  - LSB
  default: gr.GR_MSB_FIRST
- id: num_ports
  label: Num Ports
  dtype: int
  default: '1'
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
  multiplicity: ${ num_ports }
outputs:
- domain: stream
  dtype: ${type.output}
  multiplicity: ${ num_ports }
asserts:
- ${ 1 <= num_ports <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.unpacked_to_packed_${type.suffix}(${bits_per_chunk}, ${endianness}, device=${device})
  callbacks:
  - warn_not_settable("Bits Per Chunk", ${bits_per_chunk})
  - warn_not_settable("Endianness", ${endianness})
  - warn_not_settable("Num Ports", ${num_ports})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Fills whole items with the lowest bits_per_chunk bits of each input item. It takes any
  number of streams.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
