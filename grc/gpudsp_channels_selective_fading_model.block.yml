# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_channels_selective_fading_model
label: GPU Frequency Selective Fading Model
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
- id: delays
  label: PDP Delays (samp)
  dtype: real_vector
  default: (0.0, 0.1, 1.3)
- id: mags
  label: PDP Magnitudes
  dtype: real_vector
  default: (1, 0.99, 0.97)
- id: ntaps
  label: Num Taps
  dtype: int
  default: '8'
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
- ${ 1 <= ntaps <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.selective_fading_model(${N}, ${fDTs}, ${LOS}, ${K}, ${seed}, ${delays}, ${mags}, ${ntaps},
    device=${device})
  callbacks:
  - set_fDTs(${fDTs})
  - set_K(${K})
  - warn_not_settable("Num Sinusoids (SoS model)", ${N})
  - warn_not_settable("LOS Model", ${LOS})
  - warn_not_settable("Seed", ${seed})
  - warn_not_settable("PDP Delays (samp)", ${delays})
  - warn_not_settable("PDP Magnitudes", ${mags})
  - warn_not_settable("Num Taps", ${ntaps})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  - '#include <gnuradio/filter/firdes.h>'
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  link:
  - gnuradio::gnuradio-gpudsp
  - gnuradio::gnuradio-filter
  - gnuradio::gnuradio-fft
  packages:
  - gnuradio-gpudsp
documentation: 'Paths that each fade as in fading_model, with delays in samples and the magnitudes mags.
  A filter of ntaps interpolates the delays. Only the first path can have a line of sight. Every seed
  gives stock''s fades.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
