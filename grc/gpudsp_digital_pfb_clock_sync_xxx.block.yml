# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_pfb_clock_sync_xxx
label: GPU Polyphase Clock Sync
category: '[GPU DSP]/Synchronisers'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - ccf
  - fff
  option_attributes:
    input:
    - complex
    - float
    output:
    - complex
    - float
    suffix:
    - ccf
    - fff
  hide: part
- id: sps
  label: Samples per Symbol
  dtype: real
  default: '4'
- id: loop_bw
  label: Loop Bandwidth
  dtype: real
  default: '0.0628'
- id: taps
  label: Taps
  dtype: real_vector
  default: firdes.root_raised_cosine(32, 32, 0.25, 0.35, 32 * 45)
- id: filter_size
  label: Filter Size
  dtype: int
  default: '32'
  hide: part
- id: init_phase
  label: Initial Phase
  dtype: real
  default: '16'
- id: max_dev
  label: Max Dev
  dtype: real
  default: '1.5'
- id: osps
  label: Output Samples per Symbol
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
outputs:
- domain: stream
  dtype: ${type.output}
  multiplicity: ${ vlen }
- label: err
  domain: stream
  dtype: float
  optional: true
  hide: ${ vlen > 1 }
- label: rate
  domain: stream
  dtype: float
  optional: true
  hide: ${ vlen > 1 }
- label: phase
  domain: stream
  dtype: float
  optional: true
  hide: ${ vlen > 1 }
asserts:
- ${ 1 <= sps <= 65536 }
- ${ 0 <= loop_bw <= 1000000.0 }
- ${ 1 <= filter_size <= 65536 }
- ${ 0 <= max_dev <= 1000000.0 }
- ${ 1 <= osps <= 256 }
- ${ 1 <= vlen <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio.filter import firdes'
  make: gpudsp.pfb_clock_sync_${type.suffix}(${sps}, ${loop_bw}, ${taps}, ${filter_size}, ${init_phase},
    ${max_dev}, ${osps}, vlen=${vlen}, device=${device})
  callbacks:
  - set_loop_bandwidth(${loop_bw})
  - update_taps(${taps})
  - set_max_rate_deviation(${max_dev})
  - warn_not_settable("Samples per Symbol", ${sps})
  - warn_not_settable("Filter Size", ${filter_size})
  - warn_not_settable("Initial Phase", ${init_phase})
  - warn_not_settable("Output Samples per Symbol", ${osps})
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
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'Filters by taps, a matched filter at filter_size times the rate, and gives osps samples
  a symbol, from the arm at which the signal''s slope is 0. Optional outputs have the error, the rate
  and the arm.


  With a vlen above 1, each lane has a clock of its own, and so an output of its own, and there are no
  optional outputs.


  A sample that is not finite leaves the clock as it is, where stock fails.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
