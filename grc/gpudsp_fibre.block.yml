# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_fibre
label: GPU Optical Fibre
category: '[GPU DSP]/Propagation'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cf32
  - cf64
  option_attributes:
    input:
    - complex
    - fc64
  hide: part
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: length_km
  label: Length (km)
  dtype: real
  default: '80'
- id: loss_db_km
  label: Loss (dB/km)
  dtype: real
  default: '0.2'
- id: dispersion
  label: D (ps/nm/km)
  dtype: real
  default: '17'
- id: beta2
  label: Beta 2 (ps^2/km)
  category: Model
  dtype: raw
  default: None
  hide: part
- id: beta3
  label: Beta 3 (ps^3/km)
  category: Model
  dtype: real
  default: '0.0'
  hide: part
- id: gamma
  label: Gamma (1/W/km)
  dtype: real
  default: '1.3'
- id: wavelength_nm
  label: Wavelength (nm)
  category: Model
  dtype: real
  default: '1550.0'
  hide: part
- id: step_km
  label: Step (km, 0 chooses)
  category: Model
  dtype: real
  default: '0.0'
  hide: part
- id: span_km
  label: Span (km)
  category: Amplifiers
  dtype: real
  default: '0.0'
  hide: part
- id: noise_figure_db
  label: Noise Figure (dB)
  category: Amplifiers
  dtype: raw
  default: None
  hide: part
- id: seed
  label: Seed
  category: Amplifiers
  dtype: int
  default: '0'
  hide: part
- id: polarisations
  label: Polarisations
  dtype: int
  default: '1'
  hide: part
- id: backward
  label: Backward
  dtype: bool
  default: 'False'
- id: frame
  label: Frame
  category: Model
  dtype: int
  default: '0'
  hide: part
- id: periodic
  label: Periodic
  category: Model
  dtype: bool
  default: 'False'
  hide: part
- id: tolerance
  label: Tolerance
  category: Model
  dtype: real
  default: '0.001'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
  multiplicity: ${ polarisations }
outputs:
- domain: stream
  dtype: ${type.input}
  multiplicity: ${ polarisations }
asserts:
- ${ sample_rate > 0 }
- ${ length_km >= 0 }
- ${ loss_db_km >= 0 }
- ${ step_km >= 0 }
- ${ polarisations in (1, 2) }
- ${ noise_figure_db is None or span_km > 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.fibre(${sample_rate}, ${length_km}, ${loss_db_km}, ${dispersion}, ${beta2}, ${beta3}, ${gamma},
    ${wavelength_nm}, ${step_km}, ${span_km}, ${noise_figure_db}, ${seed}, ${polarisations}, ${backward},
    ${frame}, ${periodic}, "${type}", tolerance=${tolerance}, device=${device})
  callbacks:
  - warn_not_settable("Sample Rate", ${sample_rate})
  - warn_not_settable("Length (km)", ${length_km})
  - warn_not_settable("Loss (dB/km)", ${loss_db_km})
  - warn_not_settable("D (ps/nm/km)", ${dispersion})
  - warn_not_settable("Beta 2 (ps^2/km)", ${beta2})
  - warn_not_settable("Beta 3 (ps^3/km)", ${beta3})
  - warn_not_settable("Gamma (1/W/km)", ${gamma})
  - warn_not_settable("Wavelength (nm)", ${wavelength_nm})
  - warn_not_settable("Step (km, 0 chooses)", ${step_km})
  - warn_not_settable("Span (km)", ${span_km})
  - warn_not_settable("Noise Figure (dB)", ${noise_figure_db})
  - warn_not_settable("Seed", ${seed})
  - warn_not_settable("Polarisations", ${polarisations})
  - warn_not_settable("Backward", ${backward})
  - warn_not_settable("Frame", ${frame})
  - warn_not_settable("Periodic", ${periodic})
  - warn_not_settable("Tolerance", ${tolerance})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'An optical link with loss, dispersion and the Kerr effect, and a port for each polarisation.
  Samples are in sqrt(W).


  dispersion is D in ps/(nm km); beta2, in ps^2/km, replaces it. beta3 is in ps^3/km and gamma in 1/(W
  km). With a span_km, an amplifier makes good the loss after each span. A step_km of 0 chooses steps
  that keep the output''s relative RMS error within tolerance, and steps() counts them. backward undoes
  the link. A frame of 0 is sized from the dispersion. With periodic, frames do not overlap, and each
  is taken as one period of a signal. The output comes hop() samples at a time, and delay() samples late.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
