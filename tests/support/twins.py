"""For every twin: its arguments, its inputs and a setting, from a random generator or else from its
declared example.

The choices keep clear of stock's own faults, which docs/reference.md lists as differences.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import pmt
from gnuradio import analog, digital, fec, filter, gpudsp, gr
from gnuradio.gpudsp._samples import numpy_form
from gnuradio.gpudsp._twins import TWINS, stock_module
from harness import noise, tag
from loop_trials import loop_trial

INTEGERS = {"short": "i2", "char": "i1", "uchar": "u1", "int": "i4"}


@dataclass
class Trial:
    arguments: tuple
    inputs: str
    """A NumPy type for each port, with spaces between. Likewise `outputs`."""
    outputs: str
    calls: dict = field(default_factory=dict)
    """Setters and their arguments, for the trial that has them."""
    tolerance: float = 2e-6
    """Above rounding only where stock approximates; test_twins_in_float64.py covers those."""
    held_back: int = 0
    """Output items at a stream's end that either block may keep to itself."""
    has_same_tags: bool = True
    size: float = 1
    """Of the input's samples."""
    below: int = 0
    """A bound for integer inputs, where stock would read beyond a table."""
    signal: Callable | None = None
    """Gives so many input samples, where random ones do not serve."""


def stock_block(name):
    return getattr(stock_module(name), name)


def twin(name):
    return getattr(gpudsp, name)


def samples_for(name, trial, dtype, count, port):
    if trial.signal:
        return trial.signal(count)
    if trial.below:
        return np.random.default_rng(port).integers(trial.below, size=count).astype(dtype)
    if np.dtype(dtype).kind in "iu":
        return (
            np.random.default_rng(port)
            .integers(0, 256, count * np.dtype(dtype).itemsize, "u1")
            .view(dtype)
        )
    samples = trial.size * noise(count, seed=port, dtype=dtype)
    return abs(samples) if name.startswith("nlog10") else samples


class Chooser:
    def __init__(self, name, seed):
        self.random = np.random.default_rng([seed, *name.encode()])
        self.uses_setters = seed >= 2
        self.name, self.suffix = name, name.rpartition("_")[2].removeprefix("v")
        self.input, self.output = ("f4" if each == "f" else "c8" for each in (self.suffix * 2)[:2])
        self.vlen, self.ports = self.one_of(1, 1, 3, 16), self.one_of(1, 2, 3, 4)
        self.itemsize = self.one_of(1, 2, 3, 4, 8, 16, 40)

    def one_of(self, *options):
        return options[self.random.integers(len(options))]

    def between(self, low, high):
        return float(self.random.uniform(low, high))

    def values(self, count, letter=None):
        """Real or complex, as the suffix's last letter says."""
        real, imaginary = self.random.standard_normal((2, count)).astype("f4") / count**0.5
        is_complex = (letter or self.suffix[-1]) in "cz"
        return (real + 1j * imaginary if is_complex else real).tolist()

    def value(self):
        return self.values(1)[0]

    def taps(self):
        return self.values(self.one_of(1, 5, 32, 301))

    def stream(self, arguments, calls=None, **more):
        return Trial(arguments, self.input, self.output, calls or {}, **more)


def repeated(dtype, count):
    return " ".join([dtype] * count)


def combining(c):
    ports = max(c.ports, 2) if c.name.startswith("divide") else c.ports
    return Trial((c.vlen,), repeated(c.input, ports), c.input, tolerance=1e-5)


def mapping(source, target, tolerance=2e-6):
    return lambda c: Trial((c.vlen,), source, target, tolerance=tolerance)


def by_lane(c):
    return c.stream((c.values(c.vlen),), {"set_k": (c.values(c.vlen),)})


def extreme(c):
    return Trial((c.vlen, c.one_of(1, c.vlen)), repeated("f4", c.ports), "f4", tolerance=0)


def matrix(c):
    rows = c.one_of(1, 2, 3)
    first, second = ([c.values(c.ports) for _ in range(rows)] for _ in range(2))
    return Trial(
        (first,), repeated(c.input, c.ports), repeated(c.input, rows), {"set_A": (second,)}
    )


def to_float(c):
    kind = c.name.partition("_")[0]
    if kind == "uchar":
        return Trial((), "u1", "f4")
    return Trial((c.vlen, c.between(0.5, 9)), INTEGERS[kind], "f4", {"set_scale": (3.0,)})


def from_float(c):
    target = INTEGERS[c.name.rpartition("_")[2]]
    if target == "u1":
        return Trial((), "f4", target, tolerance=0, size=200)
    size = {"i1": 50, "i2": 2e4, "i4": 1e7}[target]
    return Trial((c.vlen, c.one_of(0.5, 1, 4)), "f4", target, {"set_scale": (2.0,)}, 0, size=size)


def from_interleaved(c):
    is_short = "short" in c.name
    arguments = c.one_of(False, True), *[c.one_of(False, True)] * is_short, c.between(0.5, 9)
    calls = {"set_scale_factor": (7.0,), **({"set_swap": (True,)} if is_short else {})}
    return Trial(arguments, "i2" if is_short else "i1", "c8", calls)


def to_interleaved(c):
    arguments, target = (c.one_of(False, True), c.one_of(1, 8)), "i2" if "short" in c.name else "i1"
    return Trial(arguments, "c8", target, {"set_scale_factor": (16.0,)}, 0)


def moving(c, *arguments, inputs=1, outputs=1, calls=None, **more):
    ports = repeated("u1", inputs), repeated("u1", outputs)
    return Trial((c.itemsize, *arguments), *ports, calls or {}, 0, **more)


def keep_some(c):
    n = c.one_of(2, 7, 100)
    m = int(c.random.integers(1, n))
    calls = {"set_offset": (0,), "set_m": (2,), "set_n": (5,)}
    return moving(c, m, n, int(c.random.integers(n - m + 1)), calls=calls)


def filtering(c, *more, **keywords):
    taps = c.taps()
    return c.stream(
        (c.one_of(1, 2, 7), taps, *more), {"set_taps": (c.values(len(taps)),)}, **keywords
    )


def translating(c):
    trial = filtering(c, c.between(-4e5, 4e5), 1e6, tolerance=2e-3)
    trial.calls["set_center_freq"] = (1e5,)
    return trial


def rational(c):
    taps = c.one_of([], c.taps())
    calls = {"set_taps": (c.values(len(taps)),)} if taps else {}
    return c.stream((c.one_of(1, 2, 5), c.one_of(1, 3, 4), taps), calls, held_back=12)


def arbitrary(c):
    size = c.one_of(8, 32)
    taps = filter.firdes.low_pass(size, size, 0.3, 0.2)
    taps = [tap * (1 + 1j) for tap in taps] if c.suffix == "ccc" else taps
    arguments = c.between(0.3, 2.5), taps, size
    return c.stream(arguments, {"set_rate": (0.8,)}, tolerance=1e-3, held_back=80)


def fractional(c):
    arguments, calls = (
        (c.one_of(0, 0.25), c.one_of(0.40625, 1.0, 2.71875)),
        {"set_resamp_ratio": (1.5,)},
    )
    return c.stream(arguments, calls, held_back=40, has_same_tags=not c.uses_setters)


def channels(c):
    count = c.one_of(2, 4, 6)
    arguments = count, c.values(c.one_of(24, 61)), c.one_of(1, 2)
    calls = {
        "set_channel_map": (list(range(count))[::-1],),
        "set_taps": (c.values(len(arguments[1])),),
    }
    ports = repeated("c8", count)
    return Trial(arguments, ports, ports, calls, held_back=100, has_same_tags=False)


def one_channel(c):
    count, length = c.one_of(1, 3, 20), c.one_of(2, 61, 801)
    by_fft = c.one_of(False, True), c.one_of(False, True)
    arguments = count, c.values(length), c.one_of(0, count - 1), *by_fft
    calls = {"set_channel": (count // 2,), "set_taps": (c.values(length),)}
    return Trial(arguments, repeated("c8", count), "c8", calls, held_back=2000, has_same_tags=False)


def joined_channels(c):
    count, twox = c.one_of(2, 6, 16), c.one_of(False, True)
    bins = c.random.integers((1 + twox) * count, size=count).tolist()
    calls = {"set_channel_map": (bins,), "set_taps": (c.values(45),)}
    return Trial((count, c.taps(), twox), repeated("c8", c.one_of(1, count)), "c8", calls)


def threshold(c):
    calls = {"set_lo": (-2.5,), "set_hi": (2.5,), "set_last_state": (0.25,)}
    return c.stream((c.between(-2, 1), c.between(-1, 2), c.one_of(0, 1, 7)), calls, tolerance=0)


def agc3(c):
    arguments = c.one_of(1, 0.1, 1e-3), c.one_of(0.1, 0.01), 2.0, 3.0, c.one_of(1, 2, 4)
    calls = {
        "set_attack_rate": (0.02,),
        "set_decay_rate": (0.3,),
        "set_reference": (0.5,),
        "set_gain": (9.0,),
        "set_max_gain": (0.1,),
    }
    return c.stream(arguments, calls, tolerance=1e-5, held_back=16)


def correlation(c):
    """No peak passes its threshold. test_correlation_estimator.py has some that do."""
    count = c.one_of(1, 13, 256)
    calls = {"set_symbols": (c.values(40),), "set_mark_delay": (50,), "set_threshold": (1e5,)}
    arguments = c.values(count), 4, count // 2, 1e6
    return Trial(arguments, "c8", c.one_of("c8", "c8 c8"), calls)


def power_probe(c):
    calls = {"set_threshold": (-3.0,), "set_alpha": (0.125,)}
    arguments = c.between(-6, 6), c.one_of(1e-4, 0.01, 1)
    return Trial(arguments, c.input, "f4" * (c.suffix == "cf"), calls)


def iir(c):
    def taps(oldstyle):
        letter = "c" if c.suffix[-1] in "cz" else "f"
        poles = 0.8 * np.tanh(np.abs(c.values(c.one_of(1, 2, 2, 5), letter)))
        back = np.poly(poles * (1j if letter == "c" else -1)) * (-1 if oldstyle else 1)
        return c.values(c.one_of(1, 3, 9), letter), back.tolist()

    oldstyle = c.one_of(True, False)
    return c.stream((*taps(oldstyle), oldstyle), {"set_taps": taps(oldstyle)}, tolerance=1e-5)


def agc(c):
    calls = {
        "set_rate": (0.02,),
        "set_reference": (2.0,),
        "set_gain": (0.5,),
        "set_max_gain": (2.2,),
    }
    return c.stream((c.between(1e-3, 0.1), c.between(0.5, 2), 3.0), calls, tolerance=1e-5)


def squelch(c, *more):
    calls = {"set_threshold": (0.5,), "set_alpha": (0.125,)}
    return c.stream((c.between(-1, 1), c.one_of(0.01, 0.1), *more), calls, held_back=1)


def signal(c):
    forms = [
        getattr(analog, f"GR_{each}_WAVE") for each in ("CONST", "SIN", "COS", "SQR", "TRI", "SAW")
    ]
    arguments = 48e3, c.one_of(*forms), c.one_of(1e3, 37.1, -12e3), 2.0, c.value(), c.one_of(0, 0.3)
    calls = {"set_frequency": (5.0,), "set_amplitude": (0.5,), "set_offset": (c.value(),)}
    return Trial(arguments, "", c.output, calls, 2e-5)


def from_file(c):
    c.random.integers(0, 256, (2, 2000 * c.itemsize), "u1").tofile("items")
    arguments = c.itemsize, "items", c.one_of(False, True), c.one_of(0, 11), c.one_of(0, 700, 9999)
    calls = {"set_begin_tag": (pmt.intern("begin"),), "seek": (50, c.one_of(0, 1, 2))}
    return Trial(arguments, "", "u1", calls, 0)


def from_vector(c):
    dtype = {"c": "c8", "f": "f4", "i": "i4", "s": "i2", "b": "u1"}[c.suffix]
    first, second = (c.random.integers(0, 256, 900 * c.vlen).astype(dtype).tolist() for _ in "12")
    tags = c.one_of([], [tag(offset, "mark", offset) for offset in (0, 5, 899)])
    calls = {"set_data": (second, tags[:2]), "set_repeat": (c.one_of(False, True),)}
    return Trial((first, c.one_of(False, True), c.vlen, tags), "", dtype, calls, 0)


def multiplexing(c):
    lengths = [c.one_of(1, 3, 700), *(c.one_of(0, 1, 2, 50) for _ in range(c.ports - 1))]
    return moving(c, lengths, inputs=c.ports)


def transform(c):
    size = c.one_of(8, 12, 256)
    arguments = (
        size,
        c.suffix == "fc" or c.one_of(True, False),
        c.values(size, "f"),
        c.one_of(True, False),
    )
    return Trial(
        arguments, c.input, "c8", {"set_window": (c.values(size, "f"),), "set_nthreads": (1,)}
    )


def on_integers(c, *arguments, inputs=1, outputs=1, calls=None, **more):
    dtype = {"b": "u1", "s": "i2", "i": "i4"}[c.suffix[0]]
    ports = repeated(dtype, inputs), repeated(dtype, outputs)
    return Trial(arguments, *ports, calls or {}, 0, **more)


def endianness(c):
    return c.one_of(gr.GR_MSB_FIRST, gr.GR_LSB_FIRST)


def chunks(c):
    widest = {"bb": 8, "ss": 16, "ii": 32}[c.suffix]
    bits, ports = c.one_of(1, 2, 3, 5, widest - 1, widest), c.one_of(1, 1, 2)
    return on_integers(c, bits, endianness(c), inputs=ports, outputs=ports)


def symbols(c):
    rows, dimensions, ports = c.one_of(2, 5, 200), c.one_of(1, 1, 3), c.one_of(1, 1, 2)
    first, second = (c.values(rows * dimensions) for _ in range(2))
    calls = {"set_symbol_table": (second,)}
    trial = on_integers(c, first, dimensions, inputs=ports, calls=calls, below=rows)
    trial.outputs = repeated(c.output, ports)
    return trial


def differential(c):
    if c.one_of(True, False, False):
        return on_integers(c, 2, digital.DIFF_NRZI)
    return on_integers(c, c.one_of(2, 4, 256, *([3, 255] if "encoder" in c.name else [])))


def shift_register(c, *more):
    length = c.one_of(0, 7, 16, 63)
    mask, seed = (int(c.random.integers(2 << length, dtype="u8")) | 1 for _ in range(2))
    return on_integers(c, mask, seed, length, *more)


def code(c):
    mode = c.one_of(fec.CC_STREAMING, fec.CC_TERMINATED, fec.CC_TRUNCATED, fec.CC_TAILBITING)
    return c.one_of(40, 80, 700), 7, 2, c.one_of([79, 109], [-109, 79]), 0, mode


def decoding(c):
    *arguments, mode = code(c)

    def signal(count):
        """Stock's metrics saturate in strong noise."""
        encoder = gpudsp.ops.encoder(fec.cc_encoder.make(*arguments, mode), device="cpu")
        sent = encoder(np.random.default_rng(0).integers(2, size=count, dtype="u1"))[:count]
        return (80 + 96 * sent + 10 * noise(count, dtype="f4")).astype("u1")

    decoder = fec.cc_decoder.make(*arguments, -1, mode)
    return Trial((decoder, 1, 1), "u1", "u1", tolerance=0, signal=signal)


def ccsds_symbols(count):
    """On noise alone, a GPU's windows need not find the path that stock does."""
    data = np.random.default_rng(0).integers(256, size=count // 16 + 1, dtype="u1")
    sent = gpudsp.ops.encode_ccsds_27_bb(device="cpu")(data)[:count]
    return (2.0 * sent - 1 + 0.7 * noise(count, dtype="f4")).astype("f4")


def puncturing(c):
    size = c.one_of(2, 6, 31)
    pattern = int(c.random.integers(1, 1 << size))
    dtype = "f4" if c.suffix == "ff" else "u1"
    return Trial((size, pattern, c.one_of(0, 1, 40)), dtype, dtype, tolerance=0)


TRIALS = {
    "encoder": lambda c: Trial((fec.cc_encoder.make(*code(c)), 1, 1), "u1", "u1", tolerance=0),
    "decoder": decoding,
    "decode_ccsds_27": lambda c: Trial((), "f4", "u1", tolerance=0, signal=ccsds_symbols),
    **dict.fromkeys(["puncture", "depuncture"], puncturing),
    **dict.fromkeys(["and", "or", "xor"], lambda c: on_integers(c, c.vlen, inputs=c.ports)),
    **dict.fromkeys(["packed_to_unpacked", "unpacked_to_packed"], chunks),
    **dict.fromkeys(["pack_k_bits", "unpack_k_bits"], lambda c: on_integers(c, c.one_of(1, 3, 11))),
    "repack_bits": lambda c: on_integers(
        c, *c.one_of((1, 8), (8, 2), (2, 6)), "", False, endianness(c)
    ),
    "chunks_to_symbols": symbols,
    **dict.fromkeys(["diff_encoder", "diff_decoder"], differential),
    "descrambler": shift_register,
    "additive_scrambler": lambda c: shift_register(
        c, c.one_of(0, 1, 100, 5000), c.one_of(1, 3, 8), c.one_of("", "", "in0")
    ),
    **dict.fromkeys(["add", "sub", "multiply", "divide"], combining),
    "multiply_conjugate": mapping("c8 c8", "c8"),
    "add_const": lambda c: c.stream((c.value(),), {"set_k": (c.value(),)}),
    "multiply_const": lambda c: c.stream((c.value(), c.vlen), {"set_k": (c.value(),)}),
    **{
        f"{name}_const_v{suffix}": by_lane
        for name in ("add", "multiply")
        for suffix in ("cc", "ff")
    },
    "abs": mapping("f4", "f4"),
    "nlog10": lambda c: c.stream((10.0, c.vlen, c.between(-3, 3)), tolerance=1e-5),
    "max": extreme,
    "min": extreme,
    "argmax": lambda c: Trial((c.vlen,), repeated("f4", c.ports), "i2 i2", tolerance=0),
    "multiply_matrix": matrix,
    "rotator": lambda c: c.stream((c.between(-3, 3),), {"set_phase_inc": (0.25,)}, tolerance=2e-3),
    **{
        f"complex_to_{part}": mapping("c8", "f4") for part in ("mag", "mag_squared", "real", "imag")
    },
    "complex_to_arg": mapping("c8", "f4", 1e-5),
    "complex_to_magphase": mapping("c8", "f4 f4", 1e-5),
    "magphase_to_complex": lambda c: Trial((c.vlen,), "f4 f4", "c8", size=c.one_of(1, 1e5)),
    "complex_to_float": lambda c: Trial((c.vlen,), "c8", c.one_of("f4", "f4 f4")),
    "float_to_complex": lambda c: Trial((c.vlen,), c.one_of("f4", "f4 f4"), "c8"),
    **{f"{kind}_to_float": to_float for kind in INTEGERS},
    **{f"float_to_{kind}": from_float for kind in INTEGERS},
    **{f"interleaved_{kind}_to_complex": from_interleaved for kind in ("short", "char")},
    **{f"complex_to_interleaved_{kind}": to_interleaved for kind in ("short", "char")},
    "stream_to_vector": lambda c: moving(c, c.vlen),
    "vector_to_stream": lambda c: moving(c, c.vlen),
    "head": lambda c: moving(c, c.one_of(1, 1000), calls={"set_length": (2500,)}),
    "null_sink": lambda c: moving(c, inputs=c.ports, outputs=0),
    "delay": lambda c: moving(c, c.one_of(0, 1, 700), inputs=c.ports, outputs=c.ports),
    "skiphead": lambda c: moving(c, c.one_of(0, 1, 2000)),
    "keep_one_in_n": lambda c: moving(c, c.one_of(1, 2, 50), calls={"set_n": (7,)}),
    "keep_m_in_n": keep_some,
    "repeat": lambda c: moving(c, c.one_of(1, 2, 9), calls={"set_interpolation": (3,)}),
    "interleave": lambda c: moving(c, c.vlen, inputs=c.ports),
    "deinterleave": lambda c: moving(c, c.vlen, outputs=c.ports),
    "stream_to_streams": lambda c: moving(c, c.ports, outputs=c.ports),
    "vector_to_streams": lambda c: moving(c, c.ports, outputs=c.ports),
    "streams_to_stream": lambda c: moving(c, c.ports, inputs=c.ports),
    "streams_to_vector": lambda c: moving(c, c.ports, inputs=c.ports),
    "stream_to_tagged_stream": lambda c: moving(
        c, c.vlen, 500, "length", calls={"set_packet_len": (321,), "set_packet_len_pmt": (9,)}
    ),
    "copy": lambda c: moving(c, inputs=c.ports, outputs=c.ports, calls={"set_enabled": (True,)}),
    "throttle": lambda c: moving(c, c.one_of(1e6, 1e12), calls={"set_sample_rate": (3e6,)}),
    "tag_gate": lambda c: moving(c, c.one_of(False, True), calls={"set_single_key": ("other",)}),
    "selector": lambda c: moving(c, 0, 0),
    "stream_mux": multiplexing,
    "null_source": lambda c: moving(c, inputs=0, outputs=c.ports),
    "vector_source": from_vector,
    "fir_filter": filtering,
    "interp_fir_filter": filtering,
    "fft_filter": lambda c: filtering(c, 1, held_back=2000),
    "freq_xlating_fir_filter": translating,
    "rational_resampler": rational,
    "hilbert": lambda c: c.stream((c.one_of(8, 65, 201),)),
    "pfb_arb_resampler": arbitrary,
    "mmse_resampler": fractional,
    "channel_model": lambda c: replace(as_declared(c), held_back=8),
    "pfb_channelizer": channels,
    "pfb_decimator": one_channel,
    "pfb_interpolator": filtering,
    "pfb_synthesizer": joined_channels,
    "dc_blocker": lambda c: c.stream((c.one_of(2, 32, 100), c.one_of(True, False)), tolerance=1e-5),
    "integrate": lambda c: c.stream((c.one_of(1, 5, 300), c.vlen)),
    "moving_average": lambda c: c.stream(
        (c.one_of(1 if c.vlen == 1 else 2, 9, 500), c.value(), 4000, c.vlen),
        {"set_scale": (c.value(),)},
        tolerance=1e-5,
    ),
    "rms": lambda c: c.stream((c.between(0.001, 1),), {"set_alpha": (0.01,)}),
    "single_pole_iir_filter": lambda c: c.stream(
        (c.between(0.01, 1), c.vlen), {"set_taps": (0.1,)}
    ),
    "iir_filter": iir,
    "agc": agc,
    "pwr_squelch": lambda c: squelch(c, c.one_of(0, 0, 20)),
    "simple_squelch": squelch,
    "frequency_modulator": lambda c: c.stream(
        (c.between(-1, 1),), {"set_sensitivity": (0.3,)}, tolerance=2e-3
    ),
    "phase_modulator": lambda c: c.stream((c.one_of(-0.1, 2, 1e4),), {"set_sensitivity": (0.3,)}),
    "vco": lambda c: Trial((48e3, c.one_of(-100, 3e4, 1e7), 2), "f4", c.output, tolerance=1e-5),
    "threshold": threshold,
    "rail": lambda c: c.stream(
        (c.between(-2, 1), c.between(-1, 2)), {"set_lo": (0.1,), "set_hi": (0.7,)}, tolerance=0
    ),
    "feedforward_agc": lambda c: c.stream((c.one_of(1, 2, 16, 77, 1024), c.between(-2, 2))),
    "agc3": agc3,
    "agc2": lambda c: c.stream(
        (c.between(0.01, 0.2), c.between(0.001, 0.05), c.between(0.5, 2), c.between(0.1, 3)),
        {"set_max_gain": (1.2,), "set_decay_rate": (0.02,), "set_gain": (0.4,)},
        tolerance=1e-5,
    ),
    "corr_est": correlation,
    "probe_avg_mag_sqrd": power_probe,
    "sig_source": signal,
    "file_source": from_file,
    "fft": transform,
}


def as_declared(c):
    example = TWINS[c.name].examples[0]
    op = twin(c.name)(*example.arguments(), device="cpu")._op()

    def types(ports, count):
        names = (ports[min(port, len(ports) - 1)][0] for port in range(count))
        return " ".join(numpy_form(name)[0].str[1:] for name in names)

    ports = types(op.inputs, example.inputs), types(op.outputs, example.outputs)
    return Trial(example.arguments(), *ports, example.setters(), example.tolerance)


def trial_of(name, seed):
    chooser = Chooser(name, seed)
    if of_a_loop := loop_trial(chooser):
        trial = Trial(**of_a_loop)
    else:
        trial = (TRIALS.get(name) or TRIALS.get(name.rpartition("_")[0], as_declared))(chooser)
    if not chooser.uses_setters:
        # GNU Radio's versions differ in the default.
        trial.calls = {"set_max_gain": (0,)} if name.startswith("agc") else {}
    return trial
