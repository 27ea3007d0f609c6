# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_udp_source
label: GPU UDP Source
category: '[GPU DSP]/Sources and Sinks'
flags:
- python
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
  - vita49
  option_labels:
  - None
  - 64-bit Sequence Number
  - VITA 49 (DIFI)
  default: none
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
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.udp_source(${address}, ${port}, "${type}", "${header}", device=${device})
  callbacks:
  - warn_not_settable("Address", ${address})
  - warn_not_settable("Port", ${port})
documentation: 'Receives UDP packets at address, which is this machine''s, and unpacks their samples to
  complex or real floats.


  header is "none", "sequence" for the stock UDP sink''s 64-bit counter, or "vita49", whose context becomes
  rx_rate, rx_freq and rx_time tags. format is a type such as ci16, ci12, cu8 or cf32. It is big-endian
  in VITA 49 and otherwise little-endian, unless it ends in _le or _be. Lost packets become zeros and
  a udp_gap tag.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
