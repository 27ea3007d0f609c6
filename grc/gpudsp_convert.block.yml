# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_convert
label: GPU Convert
category: '[GPU DSP]/Type Converters'
flags:
- python
- cpp
parameters:
- id: source
  label: From
  dtype: enum
  options:
  - cf32
  - cf64
  - rf32
  - rf64
  - ci8
  - cu8
  - ci16
  - ci32
  - ri8
  - ru8
  - ri16
  - ri32
  option_labels:
  - cf32
  - cf64
  - rf32
  - rf64
  - ci8
  - cu8
  - ci16
  - ci32
  - ri8
  - ru8
  - ri16
  - ri32
  option_attributes:
    port: &id001
    - complex
    - fc64
    - float
    - f64
    - sc8
    - sc8
    - sc16
    - sc32
    - byte
    - byte
    - short
    - int
  default: cf32
- id: target
  label: To
  dtype: enum
  options:
  - cf32
  - cf64
  - rf32
  - rf64
  - ci8
  - cu8
  - ci16
  - ci32
  - ri8
  - ru8
  - ri16
  - ri32
  option_labels:
  - cf32
  - cf64
  - rf32
  - rf64
  - ci8
  - cu8
  - ci16
  - ci32
  - ri8
  - ru8
  - ri16
  - ri32
  option_attributes:
    port: *id001
  default: cf32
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
  dtype: ${source.port}
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${target.port}
  vlen: ${ vlen }
asserts:
- ${ vlen >= 1 }
- ${ source[0] == 'r' or target[0] == 'c' }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.convert("${source}", "${target}", ${vlen}, device=${device})
  callbacks:
  - warn_not_settable("Vector Length", ${vlen})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Changes the sample type, scaling integers to -1 to 1 and saturating.


  A type is c for complex or r for real, then f32, f64, i8, i16, i32, u8, u16 or u32. Sending integers
  to the GPU and converting there spares the bus.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
