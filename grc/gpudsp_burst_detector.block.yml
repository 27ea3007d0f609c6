# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_burst_detector
label: GPU Burst Detector
category: '[GPU DSP]/Detection'
flags:
- python
- cpp
parameters:
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: center_freq
  label: Centre Frequency
  dtype: real
  default: '0.0'
- id: threshold_db
  label: Threshold (dB)
  dtype: real
  default: '11'
- id: fft_size
  label: FFT Size
  dtype: int
  default: '0'
  hide: part
- id: max_duration
  label: Longest Burst (s)
  dtype: real
  default: '0.0'
  hide: part
- id: cut
  label: Cut Out PDUs
  dtype: bool
  default: 'False'
- id: gap
  label: Longest Gap (s)
  dtype: real
  default: '0.0'
  hide: part
- id: lower_sideband
  label: Lower Sideband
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
- domain: stream
  dtype: complex
  optional: true
- domain: message
  id: bursts
  optional: true
- domain: message
  id: pdus
  optional: true
asserts:
- ${ sample_rate > 0 }
- ${ 3 <= threshold_db <= 200 }
- ${ fft_size == 0 or (64 <= fft_size <= 65536 and fft_size % 16 == 0) }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.burst_detector(${sample_rate}, ${center_freq}, ${threshold_db}, ${fft_size}, ${max_duration},
    ${cut}, ${gap}, ${lower_sideband}, device=${device})
  callbacks:
  - set_center_freq(${center_freq})
  - set_threshold_db(${threshold_db})
  - warn_not_settable("Sample Rate", ${sample_rate})
  - warn_not_settable("FFT Size", ${fft_size})
  - warn_not_settable("Longest Burst (s)", ${max_duration})
  - warn_not_settable("Cut Out PDUs", ${cut})
  - warn_not_settable("Longest Gap (s)", ${gap})
  - warn_not_settable("Lower Sideband", ${lower_sideband})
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
documentation: 'Finds bursts above each frequency''s own noise floor. Each becomes a message on bursts,
  and a "burst" tag on the optional output, which repeats the input. Both are dictionaries of start_s,
  duration_s, frequency_hz, offset_hz, bandwidth_hz, snr_db, sample_start and sample_count.


  With cut, each burst''s samples go to pdus, tuned and decimated to the sample_rate that the PDU names.
  An fft_size of 0 is chosen from the rate. A signal that outlasts max_duration seconds becomes part of
  the floor; 0 means 2^26 samples. Pulses on one frequency are one burst if at most gap seconds lie between
  them; 0 means 100 divided by their width in Hz, or 200 within a train of pulses, up to 0.1 s.


  A stream whose imaginary part is 0 has its bursts above the centre, or with lower_sideband below it.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
