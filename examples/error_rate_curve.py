"""Simulates BPSK in noise, plain and with a convolutional code, and draws its bit error rates.

    gpudsp run error_rate_curve.py [PICTURE.png [LOWEST_RATE]]

Every block is a stock one, so it also runs with python3. Each point gets enough bits for about a
hundred errors, and the curves end at LOWEST_RATE, which is 1e-7 unless you give it.
"""

import math
import sys
from collections.abc import Callable

import numpy as np
from gnuradio import analog, blocks, digital, fec, gr
from matplotlib.figure import Figure

# The decoder is less sure of a frame's first bits, so short frames would lift the curve's end.
FRAME, CODE = 32_768, (7, 2, [79, 109])
BITS_A_COUNT, ERRORS_A_POINT = 4 * FRAME, 100
# By their distance from the right path: the wrong bits of the code's paths.
WRONG_BITS = {10: 36, 12: 211, 14: 1404, 16: 11_633, 18: 77_433, 20: 502_690}


def plain_theory(ebn0_db: float) -> float:
    return math.erfc(math.sqrt(10 ** (ebn0_db / 10))) / 2


def coded_theory(ebn0_db: float) -> float:
    """The union bound, which is close below 1e-3."""
    return sum(
        bits * plain_theory(ebn0_db + 10 * math.log10(distance / 2))
        for distance, bits in WRONG_BITS.items()
    )


def error_rate(ebn0_db: float, is_coded: bool, bits: int) -> float:
    pattern = np.random.default_rng(0).integers(2, size=BITS_A_COUNT).tolist()
    deviation = math.sqrt((2 if is_coded else 1) / 2 / 10 ** (ebn0_db / 10))
    if is_coded:
        encoders = [fec.encoder(fec.cc_encoder_make(FRAME, *CODE, 0, fec.CC_TERMINATED), 1, 1)]
        code = fec.cc_decoder.make(FRAME, *CODE, 0, -1, fec.CC_TERMINATED)
        decider = fec.extended_decoder(code, None)
    else:
        encoders, decider = [], digital.binary_slicer_fb()
    top, sent = gr.top_block(), blocks.head(1, math.ceil(bits / BITS_A_COUNT) * BITS_A_COUNT)
    heard, wrong, counts = blocks.add_ff(), blocks.xor_bb(), blocks.vector_sink_f()
    top.connect(blocks.vector_source_b(pattern, True), sent, (wrong, 1))
    top.connect(sent, *encoders, digital.chunks_to_symbols_bf([-1, 1]), heard, decider, wrong)
    top.connect(analog.noise_source_f(analog.GR_GAUSSIAN, deviation, 1), (heard, 1))
    top.connect(wrong, blocks.uchar_to_float(), blocks.integrate_ff(BITS_A_COUNT), counts)
    top.run()
    return float(np.mean(counts.data())) / BITS_A_COUNT


def level_for(theory: Callable[[float], float], rate: float) -> float:
    return next(float(db) for db in np.arange(0, 20, 0.01) if theory(db) <= rate)


path = sys.argv[1] if len(sys.argv) > 1 else "error_rate_curve.png"
lowest = float(sys.argv[2]) if len(sys.argv) > 2 else 1e-7
figure = Figure(tight_layout=True)
axes = figure.subplots()
for name, theory in ("plain", plain_theory), ("coded", coded_theory):
    levels = np.linspace(level_for(theory, 1e-2), level_for(theory, lowest), 6).tolist()
    rates = []
    for db in levels:
        rates.append(error_rate(db, name == "coded", round(ERRORS_A_POINT / theory(db))))
        print(f"{name} at {db:.2f} dB: {rates[-1]:.2e}, in theory {theory(db):.2e}", flush=True)
    (points,) = axes.semilogy(levels, rates, "o", label=name)
    fine = np.linspace(levels[0], levels[-1]).tolist()
    axes.semilogy(fine, list(map(theory, fine)), color=points.get_color(), label=f"{name}, theory")
axes.set(xlabel="Eb/N0 (dB)", ylabel="bit error rate")
axes.grid(alpha=0.3)
axes.legend()
figure.savefig(path)
print(f"wrote {path}")
