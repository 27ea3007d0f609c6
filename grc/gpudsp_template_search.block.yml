# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_template_search
label: GPU Template Search
category: '[GPU DSP]/Detection'
flags:
- python
- cpp
parameters:
- id: templates
  label: Templates
  dtype: raw
  default: '[[1, 1j, -1] * 32]'
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: dopplers
  label: Dopplers (Hz)
  dtype: real_vector
  default: '[0]'
- id: threshold_db
  label: Threshold (dB)
  dtype: real
  default: '15.0'
- id: periodic
  label: Periodic
  dtype: bool
  default: 'False'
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
- domain: message
  id: peaks
  optional: true
asserts:
- ${ sample_rate > 0 }
- ${ 0 <= threshold_db <= 200 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.template_search(${templates}, ${sample_rate}, ${dopplers}, ${threshold_db}, ${periodic},
    device=${device})
  callbacks:
  - set_threshold_db(${threshold_db})
  - warn_not_settable("Templates", ${templates})
  - warn_not_settable("Sample Rate", ${sample_rate})
  - warn_not_settable("Dopplers (Hz)", ${dopplers})
  - warn_not_settable("Periodic", ${periodic})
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
documentation: 'Finds known waveforms over delay and Doppler shift, and sends each peak over the threshold
  from the port "peaks": a dictionary of template, sample, time_s, doppler_hz and level_db.


  templates has a row for each waveform, all of one length. dopplers lists the shifts to try, in Hz; without
  any, only 0 is tried. A level is the peak''s power over the mean of its map, or more if the samples
  under the template fit it better than that shows. With periodic, each stretch of a template''s length
  is correlated circularly, and gives at most one peak for each template.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
