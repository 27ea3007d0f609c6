# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_selector
label: GPU Selector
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
- id: input_index
  label: Input Index
  dtype: int
  default: '0'
- id: output_index
  label: Output Index
  dtype: int
  default: '0'
- id: enabled
  label: Enabled
  dtype: bool
  default: 'True'
- id: num_inputs
  label: Num Inputs
  dtype: int
  default: '2'
  hide: part
- id: num_outputs
  label: Num Outputs
  dtype: int
  default: '2'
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
  multiplicity: ${ num_inputs }
- domain: message
  id: en
  optional: true
- domain: message
  id: iindex
  optional: true
- domain: message
  id: oindex
  optional: true
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
  multiplicity: ${ num_outputs }
asserts:
- ${ 0 <= input_index <= 4095 }
- ${ 0 <= output_index <= 4095 }
- ${ 1 <= num_inputs <= 4096 }
- ${ 1 <= num_outputs <= 4096 }
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: 'gpudsp.selector(${type.size} * ${vlen}, ${input_index}, ${output_index}, device=${device})

    self.${id}.set_enabled(${enabled})'
  callbacks:
  - set_input_index(${input_index})
  - set_output_index(${output_index})
  - set_enabled(${enabled})
  - warn_not_settable("Num Inputs", ${num_inputs})
  - warn_not_settable("Num Outputs", ${num_outputs})
  - warn_not_settable("Vector Length", ${vlen})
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
documentation: 'Copies one of its inputs to one of its outputs, and drops the items of the other inputs.


  It takes a new index before the first start, where stock refuses one.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
