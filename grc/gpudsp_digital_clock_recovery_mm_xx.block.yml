# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_clock_recovery_mm_xx
label: GPU Clock Recovery MM
category: '[GPU DSP]/Synchronisers'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - complex
  - float
  option_attributes:
    input:
    - complex
    - float
    output:
    - complex
    - float
    suffix:
    - cc
    - ff
  hide: part
- id: omega
  label: Omega
  dtype: real
  default: '4'
- id: gain_omega
  label: Gain Omega
  dtype: real
  default: 0.25 * 0.175 * 0.175
- id: mu
  label: Mu
  dtype: real
  default: '0.5'
- id: gain_mu
  label: Gain Mu
  dtype: real
  default: '0.175'
- id: omega_relative_limit
  label: Omega Relative Limit
  dtype: real
  default: '0.005'
- id: vlen
  label: Vector Length
  dtype: int
  default: '1'
  hide: ${ 'part' if vlen == 1 else 'none' }
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
inputs:
- domain: stream
  dtype: ${type.input}
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${type.output}
  multiplicity: ${ vlen }
asserts:
- ${ 0.5 <= omega <= 65536 }
- ${ 0 <= gain_omega <= 1000000.0 }
- ${ 0 <= mu <= 1 }
- ${ 0 <= gain_mu <= 1000000.0 }
- ${ 0 <= omega_relative_limit <= 100 }
- ${ 1 <= vlen <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.clock_recovery_mm_${type.suffix}(${omega}, ${gain_omega}, ${mu}, ${gain_mu}, ${omega_relative_limit},
    vlen=${vlen}, device=${device})
  callbacks:
  - set_omega(${omega})
  - set_gain_omega(${gain_omega})
  - set_mu(${mu})
  - set_gain_mu(${gain_mu})
  - warn_not_settable("Omega Relative Limit", ${omega_relative_limit})
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  callbacks:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(0) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(1) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(2) }
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).callback(3) }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: "Follows a symbol clock of about omega samples a symbol by Mueller and M\xFCller's detector,\
  \ and gives a sample a symbol. The complex block can give its error.\n\nWith a vlen above 1, each lane\
  \ has a clock of its own, and so an output of its own, and there are no optional outputs.\n\nA sample\
  \ that is not finite leaves the clock as it is, where stock fails. A tag goes to the symbol nearest\
  \ to its sample, where stock estimates the place from its mean rate.\n\nDevice (Advanced tab): auto,\
  \ cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto."
file_format: 1
