# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_chunks_to_symbols_xx
label: GPU Chunks to Symbols
category: '[GPU DSP]/Bits and Symbols'
flags:
- python
- cpp
parameters:
- id: symbol_table
  label: Symbol Table
  dtype: ${ out_type.table }
  default: '[-1, 1]'
- id: dimension
  label: Dimension
  dtype: int
  default: '1'
  hide: part
- id: in_type
  label: Input Type
  dtype: enum
  options:
  - int
  - short
  - byte
  option_labels:
  - Int
  - Short
  - Byte
  option_attributes:
    letter:
    - i
    - s
    - b
  default: byte
- id: out_type
  label: Output Type
  dtype: enum
  options:
  - complex
  - float
  option_labels:
  - Complex
  - Float
  option_attributes:
    letter:
    - c
    - f
    table:
    - complex_vector
    - real_vector
  default: complex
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
  dtype: ${ in_type }
  multiplicity: ${ num_ports }
- domain: message
  id: set_symbol_table
  optional: true
outputs:
- domain: stream
  dtype: ${ out_type }
  multiplicity: ${ num_ports }
asserts:
- ${ 1 <= dimension <= 65536 }
- ${ 1 <= num_ports <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.chunks_to_symbols_${in_type.letter}${out_type.letter}(${symbol_table}, ${dimension}, device=${device})
  callbacks:
  - set_symbol_table(${symbol_table})
  - warn_not_settable("Dimension", ${dimension})
  - warn_not_settable("Num Ports", ${num_ports})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'For each input n, gives the D symbols of symbol_table from n * D on. A tag with the key
  set_symbol_table changes the table from its item on. It takes any number of streams.


  An input beyond the table gives zeros, where stock reads other memory.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
