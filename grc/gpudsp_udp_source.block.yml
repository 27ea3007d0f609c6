# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_udp_source
label: GPU UDP Source
category: '[GPU DSP]/Sources and Sinks'
flags:
- python
- cpp
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - ci16
  - ci16_le
  - ci16_be
  - ci12
  - ci8
  - cu8
  - ci4
  - cf32
  - ri16
  - rf32
  option_attributes:
    output:
    - complex
    - complex
    - complex
    - complex
    - complex
    - complex
    - complex
    - complex
    - float
    - float
  hide: part
- id: address
  label: Address
  dtype: string
  default: 127.0.0.1
- id: port
  label: Port
  dtype: int
  default: '2000'
- id: header
  label: Header
  dtype: enum
  options:
  - none
  - sequence
  - sequence_size
  - vita49
  - chdr
  - chdr128
  - chdr256
  - chdr512
  option_labels:
  - None
  - 64-bit Sequence Number
  - Sequence + 16-bit Data Size
  - VITA 49 (DIFI, VRL)
  - CHDR (UHD 3, or 64 bits wide)
  - CHDR (128 bits wide)
  - CHDR (256 bits wide)
  - CHDR (512 bits wide)
  default: none
- id: stream_id
  label: Stream ID
  dtype: int
  default: '-1'
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }
outputs:
- domain: stream
  dtype: ${type.output}
asserts:
- ${ 0 <= port <= 65535 }
- ${ stream_id >= -1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.udp_source(${address}, ${port}, "${type}", "${header}", stream_id=${stream_id}, device=${device})
  callbacks:
  - warn_not_settable("Address", ${address})
  - warn_not_settable("Port", ${port})
  - warn_not_settable("Stream ID", ${stream_id})
cpp_templates:
  includes:
  - <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).include() }
  declarations: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).declaration() }
  make: <%! from gnuradio.gpudsp._companion import Cpp %>${ Cpp(id).make() }
  link:
  - gnuradio::gnuradio-gpudsp
  packages:
  - gnuradio-gpudsp
documentation: 'Receives UDP packets at address, which is this machine''s, and unpacks their samples to
  complex or real floats.


  header is "none"; "sequence" or "sequence_size" for the stock UDP sink''s two headers; "vita49", whose
  context becomes rx_rate, rx_freq and rx_time tags; or "chdr", "chdr128", "chdr256" or "chdr512" for
  a USRP''s. stream_id chooses a VITA 49 or CHDR stream, and -1 follows the first one seen. format is
  a type such as ci16, ci12, cu8 or cf32. It has the header''s byte order, or is little-endian without
  one, unless it ends in _le or _be. Lost packets become zeros and a udp_gap tag.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
