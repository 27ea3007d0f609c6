id: gpudsp_recording_source
label: GPU Recording Source
category: '[GPU DSP]/Sources and Sinks'
flags: [python]

parameters:
- id: path
  label: File
  dtype: file_open
  default: ''
- id: format
  label: Format
  dtype: string
  default: ''
- id: type
  label: Output Type
  dtype: enum
  options: [cf32, cf64, rf32, rf64]
  option_attributes:
    port: [complex, fc64, float, f64]
  hide: part
- id: repeat
  label: Repeat
  dtype: bool
  default: 'False'
  hide: none
- id: offset
  label: Offset
  dtype: int
  default: '0'
  hide: part
- id: length
  label: Length
  dtype: int
  default: '0'
  hide: part
- id: num_outputs
  label: Num Outputs
  dtype: int
  default: '1'
  hide: part
- id: channel
  label: Channel
  dtype: raw
  default: None
  hide: part
- id: rate
  label: Sample Rate
  category: File
  dtype: raw
  default: None
  hide: part
- id: center
  label: Center Frequency
  category: File
  dtype: raw
  default: None
  hide: part
- id: header_bytes
  label: Header Bytes
  category: File
  dtype: raw
  default: None
  hide: part
- id: channels
  label: Channels
  category: File
  dtype: raw
  default: None
  hide: part
- id: device
  label: Device
  category: Advanced
  dtype: string
  default: ''
  hide: ${ 'none' if device else 'part' }

outputs:
- domain: stream
  dtype: ${ type.port }
  multiplicity: ${ num_outputs }

asserts:
- ${ offset >= 0 }
- ${ length >= 0 }
- ${ num_outputs >= 1 }
- ${ channel is None or num_outputs == 1 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }

templates:
  imports: from gnuradio import gpudsp
  make: gpudsp.recording_source(${path}, ${format}, ${repeat}, ${offset}, ${length}, rate=${rate},
    center=${center}, header_bytes=${header_bytes}, channels=${channels}, channel=${channel}, dtype="${type}",
    device=${device})

documentation: |-
  Reads SigMF (also archives, plain or compressed), WAV, .npy, DADA, a File Meta Sink's files or raw samples, uploads them in their own type and unpacks them on the GPU. The rate and the centre frequency become rx_rate and rx_freq tags, times become rx_time tags, and SigMF's annotations become sigmf_annotation tags.

  The names that gqrx, rtl_433, SatDump, SDR++, SDR#, osmocom, KiwiSDR and PortaPack give to files supply what the file does not say. A warning tells you of each value that was taken from a name.

  Format: empty to go by the file's name and first bytes. Else a container (sigmf, wav, npy, dada or file-meta), npy-iq for two columns of I and Q, or a raw sample type such as cu8, ci8, ci16 or cf32, with _be if it is big-endian.

  Offset and Length: in samples; a Length of 0 reads to the end. Num Outputs: one for each of the first channels of the file, unless Channel picks one. The File tab describes a raw file, or overrides the metadata and the name.

  It cannot be used with the Output Language C++; the twin of File Source can.

  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.

file_format: 1
