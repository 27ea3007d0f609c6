id: gpudsp_accelerate
label: GPU Accelerate
category: '[GPU DSP]'
flags: [python]

parameters:
- id: explain
  label: Explain
  dtype: bool
  default: 'False'
  hide: part
- id: check
  label: Check
  dtype: bool
  default: 'False'
  hide: part
- id: move_all
  label: Move All
  dtype: bool
  default: 'False'
  hide: part
- id: move_noise
  label: Move Noise Sources
  dtype: bool
  default: 'False'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }

asserts:
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

# As a variable, it comes before every block in the generated program.
value: ${ None }

templates:
  imports: from gnuradio import gpudsp
  var_make: |-
    gpudsp.accelerate(explain=${explain}, move_all=${move_all}, move_noise=${move_noise}, device=${device}, check=${check})
    self.${id} = None

documentation: |-
  Moves this flowgraph's stock blocks to the GPU, where that pays. Drop it anywhere; it has no ports.

  Explain prints where each block runs and why, and at the end the block that limited the run. Check runs the stock blocks beside the moved ones, at their speed, and prints how the results compare. Move All moves all that can move, for testing. Move Noise Sources lets noise move even on a GNU Radio whose random generator the twins do not know, where its samples change.

  It cannot be used with the Output Language C++; place GPU blocks yourself there.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
