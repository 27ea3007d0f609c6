# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_channels_fading_model
label: GPU Fading Model
category: '[GPU DSP]/Channel Models'
flags:
- python
- cpp
parameters:
- id: N
  label: Num Sinusoids (SoS model)
  dtype: int
  default: '8'
- id: fDTs
  label: Normalized Max Doppler (fD*Ts)
  dtype: real
  default: 10.0/samp_rate
- id: LOS
  label: LOS Model
  dtype: raw
  options:
  - 'False'
  - 'True'
  option_labels:
  - Rayleigh/NLOS
  - Rician/LOS
  default: 'False'
- id: K
  label: Rician factor (K)
  dtype: real
  default: '4.0'
- id: seed
  label: Seed
  dtype: int
  default: '0'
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
- ${ 1 <= N <= 1024 }
- ${ 0 <= fDTs <= 0.5 }
- ${ seed >= 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.fading_model(${N}, ${fDTs}, ${LOS}, ${K}, ${seed}, device=${device})
  callbacks:
  - set_fDTs(${fDTs})
  - set_K(${K})
  - warn_not_settable("Num Sinusoids (SoS model)", ${N})
  - warn_not_settable("LOS Model", ${LOS})
  - warn_not_settable("Seed", ${seed})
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
documentation: 'Flat fading by a sum of N sinusoids, whose largest Doppler shift is fDTs cycles a sample.
  With LOS there is also a line of sight, with K times their power. Every seed gives stock''s fades.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
