"""The costs and true rates of common blocks that have no twin, or that C++ code has made.

Each key is how a block's name() begins. Times are nanoseconds, on the CPU that costs.py assumes.
"""

import functools
from typing import NamedTuple


class Facts(NamedTuple):
    item: float = 0
    """For each input item, or each that a source makes."""
    tap: float = 0
    """For each output item, and each item of its history."""
    byte: float = 0.1
    """For each byte of its streams."""
    rate: float | None = None
    """Its outputs for each input, where relative_rate() does not tell."""
    can_wait: bool = False
    """Whether it is a source that the runtime takes for a live one, though no clock paces it."""


_ATSC_SEGMENT, _ATSC_USUAL_OVERSAMPLING = 832, 1.5
_FACTS = {
    "additive_scrambler": Facts(2.5),
    "cfo_model": Facts(7),
    "correlate_access_code": Facts(6),
    "cpfsk": Facts(26),
    "ctcss_squelch": Facts(8),
    "decision_feedback_equalizer": Facts(tap=28),
    "decode_ccsds_27": Facts(57),
    "descrambler": Facts(1),
    "dtv_atsc_equalizer": Facts(3400),
    "dtv_atsc_fpll": Facts(27),
    "dtv_atsc_rs_decoder": Facts(7000),
    "dtv_atsc_sync": Facts(12, rate=1 / _ATSC_SEGMENT / _ATSC_USUAL_OVERSAMPLING),
    "dtv_atsc_viterbi_decoder": Facts(19_000),
    "fec_decoder": Facts(4),
    "fec_encoder": Facts(6),
    "file_meta_sink": Facts(byte=0.3),
    "file_meta_source": Facts(can_wait=True),
    "file_sink": Facts(byte=0.3),
    "fir_filter_blk": Facts(tap=0.2, byte=0.5),
    "glfsr_source": Facts(4, can_wait=True),
    "hdlc_deframer": Facts(5),
    "linear_equalizer": Facts(tap=16),
    "mmse_resampler": Facts(byte=1.3),
    "noise_source": Facts(byte=3),
    "pack_k_bits": Facts(1),
    "packed_to_unpacked": Facts(byte=0.6),
    "peak_detector": Facts(4),
    "random_uniform_source": Facts(2, can_wait=True),
    "repack_bits": Facts(3),
    "scrambler": Facts(2.5),
    "selective_fading_model": Facts(290),
    "sro_model": Facts(15),
    "transcendental": Facts(5),
    "unpack_k_bits": Facts(byte=0.4),
    "unpacked_to_packed": Facts(2),
    "vector_sink": Facts(byte=1),
    "wavfile_sink": Facts(byte=0.7),
    "wavfile_source": Facts(byte=0.7, can_wait=True),
}


@functools.lru_cache(1024)
def facts_of(name: str) -> Facts:
    return next((facts for start, facts in _FACTS.items() if name.startswith(start)), Facts())
