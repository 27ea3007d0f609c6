id: gpudsp_waterfall_sink
label: GPU Waterfall Sink
category: '[GPU DSP]/Sources and Sinks'
flags: [python, need_qt_gui]

parameters:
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
  dtype: complex

outputs:
- domain: message
  id: freq
  optional: true

asserts:
- ${ sample_rate > 0 }
- ${ 16 <= fft_size <= 65536 }
- ${ 0 < seconds <= 86400 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: |-
    gpudsp.waterfall_sink(${sample_rate}, ${center_freq}, ${fft_size}, ${seconds}, ${title}, device=${device})
    ${gui_hint() % ('self.%s.qwidget()' % id)}
  callbacks:
  - set_sample_rate(${sample_rate})
  - set_center_freq(${center_freq})
  - warn_not_settable("FFT Size", ${fft_size})
  - warn_not_settable("Seconds Shown", ${seconds})
  - warn_not_settable("Title", ${title})

documentation: |-
  A spectrum and a waterfall in which every sample counts. The waterfall shows the highest power in each cell, so a short burst stays visible. Above it are the present mean, and the max-hold of all that it shows.

  The wheel zooms. A click sends the offset from Center Freq to the freq port, as a Frequency Xlating FIR Filter takes it.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
