id: gpudsp_fibre
label: GPU Optical Fibre
category: '[GPU DSP]/Propagation'
flags: [python]

parameters:
- id: type
  label: Type
  dtype: enum
  options: [cf32, cf64]
  option_attributes:
    port: [complex, fc64]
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
- id: gamma
  label: Gamma (1/W/km)
  dtype: real
  default: '1.3'
- id: polarisations
  label: Polarisations
  dtype: int
  default: '1'
  hide: part
- id: backward
  label: Backward
  dtype: bool
  default: 'False'
  hide: none
- id: span_km
  label: Span (km)
  category: Amplifiers
  dtype: real
  default: '0'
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
  default: '0'
  hide: part
- id: wavelength_nm
  label: Wavelength (nm)
  category: Model
  dtype: real
  default: '1550'
  hide: part
- id: step_km
  label: Longest Step (km)
  category: Model
  dtype: real
  default: '0.5'
  hide: part
- id: frame
  label: Frame
  category: Model
  dtype: int
  default: '0'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }

inputs:
- domain: stream
  dtype: ${ type.port }
  multiplicity: ${ polarisations }

outputs:
- domain: stream
  dtype: ${ type.port }
  multiplicity: ${ polarisations }

asserts:
- ${ sample_rate > 0 }
- ${ length_km >= 0 }
- ${ loss_db_km >= 0 }
- ${ step_km > 0 }
- ${ polarisations in (1, 2) }
- ${ noise_figure_db is None or span_km > 0 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.fibre(${sample_rate}, ${length_km}, loss_db_km=${loss_db_km}, dispersion=${dispersion},
    beta2=${beta2}, beta3=${beta3}, gamma=${gamma}, wavelength_nm=${wavelength_nm}, step_km=${step_km},
    span_km=${span_km}, noise_figure_db=${noise_figure_db}, seed=${seed}, polarisations=${polarisations},
    backward=${backward}, frame=${frame}, dtype="${type}", device=${device})

documentation: |-
  An optical link with loss, dispersion and the Kerr effect. Samples are in sqrt(W). The output is delay() samples late.

  Backward: undoes the same link. Span: an amplifier makes good the loss after each; 0 for none. Beta 2: replaces D unless None. Frame: the size of the transforms; 0 sizes it from the dispersion.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
