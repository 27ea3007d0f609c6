id: gpudsp_recording_sink
label: GPU Recording Sink
category: '[GPU DSP]/Sources and Sinks'
flags: [python, cpp]

parameters:
- id: path
  label: File
  dtype: file_save
  default: '''recording'''
- id: type
  label: Type
  dtype: enum
  options: [cf32, cf64, rf32, rf64, ci8, cu8, ci16, ci32, ri8, ru8, ri16, ri32]
  option_attributes:
    port: [complex, fc64, float, f64, sc8, sc8, sc16, sc32, byte, byte, short, int]
  hide: part
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: center_freq
  label: Center Frequency
  dtype: raw
  default: None
- id: overwrite
  label: Overwrite
  dtype: bool
  default: 'False'
  hide: part
- id: description
  label: Description
  dtype: string
  default: ''
  hide: part
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }

inputs:
- domain: stream
  dtype: ${ type.port }
  vlen: ${ vlen }

asserts:
- ${ vlen >= 1 }
- ${ sample_rate >= 0 }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.recording_sink(${path}, ${sample_rate}, ${center_freq}, "${type}", ${vlen}, ${overwrite},
    ${description})

cpp_templates:
  includes: ['#include <gnuradio/gpudsp/recording.h>']
  declarations: gr::gpudsp::recording_sink::sptr ${id};
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link: ['gnuradio::gnuradio-gpudsp']
  packages: [gnuradio-gpudsp]

documentation: |-
  Writes a SigMF pair, whose names end in .partial until the flowgraph stops without a failure.

  rx_freq and rx_time tags begin captures, and other tags become annotations. A Center Frequency is the first sample's, and retunings count from there. A Sample Rate of 0 is taken from the rx_rate tag, scaled by the blocks since the tag's source. Each lane of a vector is a channel.

file_format: 1
