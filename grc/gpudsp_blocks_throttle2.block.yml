# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_blocks_throttle2
label: GPU Throttle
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
- id: samples_per_second
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: ignoretag
  label: Ignore rx_rate Tag
  dtype: bool
  default: 'True'
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: limit
  label: Limit
  dtype: enum
  options:
  - auto
  - time
  - items
  option_labels:
  - None
  - Max Time (sec)
  - Max Items
  option_attributes:
    is_set:
    - '0'
    - '1'
    - '1'
    is_time:
    - '0'
    - '1'
    - '0'
  default: auto
- id: maximum
  label: Maximum
  dtype: real
  default: '0.1'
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
outputs:
- domain: stream
  dtype: ${type.output}
  vlen: ${ vlen }
asserts:
- ${ samples_per_second > 0 }
- ${ vlen >= 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.throttle(${type.size} * ${vlen}, ${samples_per_second}, ${ignoretag}, ${limit.is_set} *
    max(int((${maximum}) * (${samples_per_second}) ** ${limit.is_time}), 1), device=${device})
  callbacks:
  - set_sample_rate(${samples_per_second})
  - warn_not_settable("Ignore rx_rate Tag", ${ignoretag})
  - warn_not_settable("Vector Length", ${vlen})
  - warn_not_settable("Maximum", ${maximum})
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
documentation: 'Passes at most samples_per_sec items a second, or as many as an rx_rate tag says unless
  it ignores tags. Between blocks on one GPU it copies nothing.


  Its output must be connected. It passes on all items that are due, even if they are more than a chunk.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
