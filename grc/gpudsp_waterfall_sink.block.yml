id: gpudsp_waterfall_sink
label: GPU Waterfall Sink
category: '[GPU DSP]/Sources and Sinks'
flags: [python, need_qt_gui]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf32, rf32]
  option_labels: [Complex, Float]
  option_attributes:
    input: [complex, float]
  hide: part
- id: title
  label: Title
  dtype: string
  default: ''
  hide: ${ 'none' if title else 'part' }
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: center_freq
  label: Center Freq
  dtype: real
  default: '0'
- id: fft_size
  label: FFT Size
  dtype: int
  default: '1024'
- id: seconds
  label: Seconds Shown
  dtype: real
  default: '10'
- id: auto_range
  label: Automatic Range
  dtype: bool
  default: 'True'
  hide: part
- id: min_db
  label: Min (dBFS)
  dtype: real
  default: '-100'
  hide: ${ 'all' if auto_range else 'part' }
- id: max_db
  label: Max (dBFS)
  dtype: real
  default: '0'
  hide: ${ 'all' if auto_range else 'part' }
- id: average
  label: Average (s)
  dtype: real
  default: '0'
  hide: part
- id: mode
  label: Waterfall
  dtype: enum
  options: [max, mean]
  option_labels: [Max, Mean]
  hide: part
- id: follow_tags
  label: Follow Tags
  dtype: bool
  default: 'True'
  hide: part
- id: gui_hint
  label: GUI Hint
  dtype: gui_hint
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }

inputs:
- domain: stream
  dtype: ${ type.input }
- domain: message
  id: bursts
  optional: true

outputs:
- domain: message
  id: freq
  optional: true

asserts:
- ${ sample_rate > 0 }
- ${ 16 <= fft_size <= 65536 }
- ${ 0 < seconds <= 86400 }
- ${ auto_range or -400 <= min_db < max_db <= 400 }
- ${ 0 <= average <= 86400 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: |-
    from PyQt5 import Qt
    from gnuradio import gpudsp
  make: |-
    gpudsp.waterfall_sink(${sample_rate}, ${center_freq}, ${fft_size}, ${seconds}, ${title}, dtype="${type}",
        db_range=None if ${auto_range} else (${min_db}, ${max_db}), average=${average}, mode="${mode}",
        follow_tags=${follow_tags}, device=${device})
    ${gui_hint() % ('self.%s.qwidget()' % id)}
  callbacks:
  - set_sample_rate(${sample_rate})
  - set_center_freq(${center_freq})
  - set_db_range(None if ${auto_range} else (${min_db}, ${max_db}))
  - set_average(${average})
  - warn_not_settable("Follow Tags", ${follow_tags})
  - warn_not_settable("FFT Size", ${fft_size})
  - warn_not_settable("Seconds Shown", ${seconds})
  - warn_not_settable("Title", ${title})

documentation: |-
  The wheel zooms, and dragging pans. A right click opens a menu, which pauses, fixes the range, averages and saves a picture. A left click sends the offset from Center Freq to the freq port, as a Frequency Xlating FIR Filter takes it.

  Connect the bursts port of a GPU Burst Detector on the same stream, and its bursts are boxed.

  With Follow Tags, a radio's rx_rate and rx_freq tags replace Sample Rate and Center Freq. The Type Float has one side, from Center Freq up.

  It cannot be used with the Output Language C++.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
