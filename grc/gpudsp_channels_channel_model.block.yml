# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_channels_channel_model
label: GPU Channel Model
category: '[GPU DSP]/Channel Models'
flags:
- python
- cpp
parameters:
- id: noise_voltage
  label: Noise Voltage
  dtype: real
  default: '0'
- id: freq_offset
  label: Freq Offset
  dtype: real
  default: '0'
- id: epsilon
  label: Epsilon
  dtype: real
  default: '1'
- id: taps
  label: Taps
  dtype: complex_vector
  default: '[1]'
- id: seed
  label: Seed
  dtype: real
  default: '0'
- id: block_tags
  label: Block Tag Propagation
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
  dtype: complex
outputs:
- domain: stream
  dtype: complex
asserts:
- ${ 0.01 <= epsilon <= 100 }
- ${ seed >= -9e+18 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.channel_model(${noise_voltage}, ${freq_offset}, ${epsilon}, ${taps}, ${seed}, ${block_tags},
    device=${device})
  callbacks:
  - set_noise_voltage(${noise_voltage})
  - set_frequency_offset(${freq_offset})
  - set_timing_offset(${epsilon})
  - set_taps(${taps})
  - warn_not_settable("Seed", ${seed})
  - warn_not_settable("Block Tag Propagation", ${block_tags})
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
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(3) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'Takes an output for every epsilon inputs, filters with taps, shifts by frequency_offset
  cycles a sample, and adds Gaussian noise whose RMS is noise_voltage. Every noise_seed gives stock''s
  samples. As in stock, the output is three samples early.


  It is no hier block. At a stream''s end it gives up to 8 items that stock holds back.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
