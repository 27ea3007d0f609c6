"""The Viterbi decoder, beside the stock block and libfec."""

import ctypes
import ctypes.util
import importlib
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from gnuradio import blocks

from .. import ops
from .harness import Bench, Row, rate_row, run_to_end

_FRAME, _TAIL, _PEER_FRAMES = 2048, 6, 1024
_CODE = (_FRAME, 7, 2, [109, 79])  # libfec's polynomials
_DEVIATION = 10 ** (-6 / 20)  # at an Eb/N0 of 6 dB, where few frames have an error
_MOST_ERRORS = 1e-6


def _stock_seconds(decoder: Any, symbols: Any) -> float:
    """For each bit."""
    block = importlib.import_module("gnuradio.fec").decoder(decoder, 1, 1)
    first, frames = blocks.vector_source_b(symbols.ravel(), True), 8 * len(symbols)
    seconds = run_to_end(first, blocks.head(1, 8 * symbols.size), block, blocks.null_sink(1))
    return seconds / (frames * _FRAME)


def _libfec_seconds(path: str, symbols: Any) -> tuple[float, Any]:
    """For each bit, and the bits."""
    libfec, pointer = ctypes.CDLL(path), ctypes.c_void_p
    libfec.create_viterbi27.restype = pointer
    decoder = pointer(libfec.create_viterbi27(_FRAME))
    packed = np.empty((len(symbols), _FRAME // 8), "u1")
    began = time.perf_counter()
    for frame, out in zip(symbols, packed, strict=True):
        libfec.init_viterbi27(decoder, 0)
        libfec.update_viterbi27_blk(decoder, pointer(frame.ctypes.data), _FRAME + _TAIL)
        libfec.chainback_viterbi27(decoder, pointer(out.ctypes.data), _FRAME, 0)
    seconds = time.perf_counter() - began
    libfec.delete_viterbi27(decoder)
    return seconds / (len(symbols) * _FRAME), np.unpackbits(packed)


def rows(bench: Bench) -> Iterator[Row]:
    fec = importlib.import_module("gnuradio.fec")
    bits = (bench.noise(bench.samples // 2).view("f4") > 0).astype("u1")
    encoder = fec.cc_encoder.make(*_CODE, 0, fec.CC_TERMINATED)
    coded = ops.encoder(encoder, device=bench.device)(bits)
    received = 2 * coded.astype("f4") - 1 + _DEVIATION * bench.noise(len(coded) // 2).view("f4")
    symbols = (48 * received + 128).round().clip(0, 255).astype("u1")

    decoder = fec.cc_decoder.make(*_CODE, 0, 0, fec.CC_TERMINATED)
    seconds, decoded = bench.time_op(ops.decoder(decoder, device=bench.device), symbols)
    is_correct = bool((decoded != bits).mean() <= _MOST_ERRORS)

    def row(is_right: bool, peer: str, peer_seconds: float) -> Row:
        work = f"{'' if bench.on_gpu else 'CPU: '}Viterbi, K = 7, rate 1/2"
        least_ratio, limit, unit = (None, 10, "Gb/s") if bench.on_gpu else (1, None, "Mb/s")
        return rate_row(
            work, 1, seconds / bits.size, is_right, peer, peer_seconds, least_ratio, limit, unit
        )

    frames, sent = symbols.reshape(-1, 2 * (_FRAME + _TAIL)), bits[: _PEER_FRAMES * _FRAME]
    frames = frames[:_PEER_FRAMES]
    if bench.on_gpu:
        frames, sent = frames.get(), sent.get()
    yield row(is_correct, "the stock block", _stock_seconds(decoder, frames))
    if path := ctypes.util.find_library("fec"):
        peer_seconds, theirs = _libfec_seconds(path, frames)
        yield row(is_correct and (theirs != sent).mean() < 1e-4, "libfec", peer_seconds)
