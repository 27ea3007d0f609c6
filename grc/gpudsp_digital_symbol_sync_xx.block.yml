# Generated from the declarations in lib/ops by ./run generate. Do not edit.
id: gpudsp_digital_symbol_sync_xx
label: GPU Symbol Sync
category: '[GPU DSP]/Synchronisers'
flags:
- python
parameters:
- id: type
  label: Type
  dtype: enum
  options:
  - cc
  - ff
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
- id: ted_type
  label: Timing Error Detector
  dtype: raw
  options:
  - digital.TED_MUELLER_AND_MULLER
  - digital.TED_MOD_MUELLER_AND_MULLER
  - digital.TED_ZERO_CROSSING
  - digital.TED_GARDNER
  - digital.TED_EARLY_LATE
  - digital.TED_DANDREA_AND_MENGALI_GEN_MSK
  - digital.TED_MENGALI_AND_DANDREA_GMSK
  - digital.TED_SIGNAL_TIMES_SLOPE_ML
  - digital.TED_SIGNUM_TIMES_SLOPE_ML
  option_labels:
  - "Mueller and M\xFCller"
  - "Modified Mueller and M\xFCller"
  - Zero Crossing
  - Gardner
  - Early-Late
  - Generalised MSK
  - GMSK
  - Signal Times Slope
  - Sign Times Slope
  default: digital.TED_GARDNER
- id: sps
  label: Samples per Symbol
  dtype: real
  default: '4'
- id: loop_bw
  label: Loop Bandwidth
  dtype: real
  default: '0.045'
- id: damping
  label: Damping
  dtype: real
  default: '1.0'
- id: ted_gain
  label: Expected TED Gain
  dtype: real
  default: '1.0'
- id: max_dev
  label: Max Dev
  dtype: real
  default: '1.5'
- id: osps
  label: Output Samples per Symbol
  dtype: int
  default: '1'
  hide: part
- id: constellation
  label: Constellation
  dtype: raw
  default: digital.constellation_bpsk().base()
- id: resamp_type
  label: Interpolator
  dtype: raw
  options:
  - digital.IR_MMSE_8TAP
  - digital.IR_PFB_NO_MF
  - digital.IR_PFB_MF
  option_labels:
  - MMSE, 8 Taps
  - Polyphase, MMSE
  - Polyphase, Matched Filter
  default: digital.IR_MMSE_8TAP
- id: nfilters
  label: Filterbank Arms
  dtype: int
  default: '128'
  hide: part
- id: pfb_mf_taps
  label: Matched Filter's Taps
  dtype: real_vector
  default: '[]'
  hide: part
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
- label: error
  domain: stream
  dtype: float
  optional: true
  hide: ${ vlen > 1 }
- label: T_inst
  domain: stream
  dtype: float
  optional: true
  hide: ${ vlen > 1 }
- label: T_avg
  domain: stream
  dtype: float
  optional: true
  hide: ${ vlen > 1 }
asserts:
- ${ 1 <= sps <= 65536 }
- ${ 0 <= loop_bw <= 1000000.0 }
- ${ 0 <= damping <= 1000000.0 }
- ${ ted_gain > 0 }
- ${ 0 <= max_dev <= 65536 }
- ${ 1 <= osps <= 256 }
- ${ 1 <= vlen <= 4096 }
- ${ device.split(':')[0] in ('', 'auto', 'cpu', 'cuda') }
templates:
  imports: 'from gnuradio import gpudsp

    from gnuradio import digital'
  make: gpudsp.symbol_sync_${type.suffix}(${ted_type}, ${sps}, ${loop_bw}, ${damping}, ${ted_gain}, ${max_dev},
    ${osps}, ${constellation}, ${resamp_type}, ${nfilters}, ${pfb_mf_taps}, vlen=${vlen}, device=${device})
  callbacks:
  - set_sps(${sps})
  - set_loop_bandwidth(${loop_bw})
  - set_damping_factor(${damping})
  - set_ted_gain(${ted_gain})
  - warn_not_settable("Timing Error Detector", ${ted_type})
  - warn_not_settable("Max Dev", ${max_dev})
  - warn_not_settable("Output Samples per Symbol", ${osps})
  - warn_not_settable("Constellation", ${constellation})
  - warn_not_settable("Interpolator", ${resamp_type})
  - warn_not_settable("Filterbank Arms", ${nfilters})
  - warn_not_settable("Matched Filter's Taps", ${pfb_mf_taps})
  - warn_not_settable("Vector Length", ${vlen})
documentation: 'Follows the symbol clock, and gives osps samples a symbol. detector_type and interp_type
  are gnuradio.digital''s. Optional outputs have the error, and the present and the mean period. A time_est
  or clock_est tag sets the clock.


  With a vlen above 1, each lane has a clock of its own, and so an output of its own, and there are no
  optional outputs.


  A sample that is not finite leaves the clock as it is, where stock fails.


  It cannot be used with the Output Language C++.


  Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto.'
file_format: 1
