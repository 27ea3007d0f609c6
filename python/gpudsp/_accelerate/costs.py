"""Estimates of time, in nanoseconds for one unit of a graph's relative rates.

Only their ratios matter. Those of the CPU follow `gpudsp bench cpu cpu-twins`, scaled to a fast
desktop, so that a block in doubt stays stock.
"""

from typing import Any, NamedTuple

from .graph import Node


class Cost(NamedTuple):
    stock: float
    cpu: float
    """Of the twin."""


# For each byte that a block reads or writes.
_USUAL = Cost(0.1, 0.05)
_ITEM_BY_ITEM = Cost(0.3, 0.05)
_ESTIMATED_FFT = Cost(0.3, 0.4)
_COPY = Cost(0.05, 0.04)
_BY_BYTE = {
    **dict.fromkeys(["delay", "head", "skiphead", "stream_to_vector", "vector_to_stream"], _COPY),
    "agc": Cost(0.7, 0.2),
    "complex_to_arg": Cost(0.25, 0.15),
    "complex_to_interleaved_char": Cost(0.15, 0.15),
    "complex_to_interleaved_short": Cost(0.15, 0.15),
    "dc_blocker": Cost(5, 0.4),
    "deinterleave": _ITEM_BY_ITEM,
    "fft_filter": Cost(0.35, 0.35),
    "fft_v": Cost(0.3, 0.2),
    "file_source": Cost(0.15, 0.2),
    "frequency_modulator": Cost(0.8, 0.65),
    "iir_filter": Cost(0.7, 0.3),
    "interleave": _ITEM_BY_ITEM,
    "mmse_resampler": Cost(1.3, 0.55),
    "moving_average": Cost(0.25, 0.15),
    "nlog10": Cost(0.15, 0.1),
    "noise_source": Cost(1.5, 0.5),
    "null_sink": Cost(0, 0),
    "pfb_channelizer": Cost(1, 0.45),
    "pwr_squelch": Cost(0.45, 0.15),
    "quadrature_demod": Cost(0.3, 0.2),
    "repeat": _ITEM_BY_ITEM,
    "rms": Cost(0.25, 0.1),
    "sig_source": Cost(0.25, 0.06),
    "stream_to_streams": _ITEM_BY_ITEM,
    "streams_to_stream": _ITEM_BY_ITEM,
    "streams_to_vector": _ITEM_BY_ITEM,
    "vector_to_streams": _ITEM_BY_ITEM,
}

# Stock computes these directly, with so many dot products an output.
DIRECT_FILTERS = {
    "fir_filter": 1,
    "freq_xlating_fir_filter": 1,
    "hilbert": 1,
    "interp_fir_filter": 1,
    "pfb_arb_resampler": 2,
    "rational_resampler": 1,
}
_DOT_PRODUCT, _REAL_PRODUCT = 10, 0.1
_OUR_SHARE_OF_DIRECT = 0.65
_SAMPLE_BY_FFT = 6

GPU_BYTE = 0.005
"""Of a kernel, on a modest card."""
GPU_CALL = 0.005
"""Of a block or a crossing, for each byte of the widest stream, which sets the length of calls."""
GPU_ROUND_TRIP = 60_000
"""Of one short call, from its upload until its download has been read."""
BUS_BYTE = 0.15
"""It includes the cache misses of the stock block at the other end, whose buffer is enlarged."""
CPU_ROUND_TRIP = 25_000
"""Of one short call to our CPU back end, until its reader has made room again."""
CPU_HANDOVER_BYTE = 0.02
_GPU_SERIAL_SAMPLE = 1000
_FILE_BYTE = 0.05  # several threads read it, and the bus sets the pace


def bytes_moved(node: Node) -> float:
    return sum(stream.bytes for stream in node.streams())


def _is_measured(fft: dict[str, Any]) -> bool:
    """Whether our CPU back end times FFTW's plans for this size, as stock does for all."""
    size = int(fft["fft_size"])
    return size <= 8192 and size.bit_count() == 1


def of_block(node: Node) -> Cost:
    if node.record and node.family in DIRECT_FILTERS:
        name = node.record.made.method
        has_complex_taps = name[-1] == "c" or node.family == "freq_xlating_fir_filter"
        products = (2 if name[-3] == "c" else 1) * (2 if has_complex_taps else 1)
        taps = node.record.taps_an_output or node.block.history()
        each = DIRECT_FILTERS[node.family] * (_DOT_PRODUCT + _REAL_PRODUCT * products * taps)
        direct = node.output_rate * each
        ours = _OUR_SHARE_OF_DIRECT * direct
        if node.family in ("fir_filter", "freq_xlating_fir_filter"):
            ours = min(ours, _SAMPLE_BY_FFT * node.input_rate)
        return Cost(direct, ours)
    each_byte = _BY_BYTE.get(node.family, _USUAL)
    if node.record and node.family == "fft_v" and not _is_measured(node.record.made.keywords):
        each_byte = _ESTIMATED_FFT
    return Cost(each_byte.stock * bytes_moved(node), each_byte.cpu * bytes_moved(node))


def on_gpu(node: Node) -> float:
    """Without the cost of its calls."""
    if node.record and node.family == "iir_filter":
        latest = node.record.calls.get("set_taps", node.record.made)
        feedback = latest.named("fftaps", "fbtaps").get("fbtaps", ())
        if len(feedback) > 3:  # beyond the second order, it takes one sample after another
            return _GPU_SERIAL_SAMPLE * node.input_rate
    return (_FILE_BYTE if node.family == "file_source" else GPU_BYTE) * bytes_moved(node)


def tuner_bank_on_cpu(filters: list[Node]) -> float:
    forward_ffts, product, inverse_fft = 4, 0.15, 5
    first = filters[0]
    each_channel = product * first.input_rate + inverse_fft * first.output_rate
    return forward_ffts * first.input_rate + len(filters) * each_channel
