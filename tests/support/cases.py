"""Each op's settings, inputs and right answer. test_cases.py runs them all in every way."""

import functools
from dataclasses import dataclass

import definitions
import numpy as np
from gnuradio import gpudsp
from harness import noise
from scipy import signal

NUMPY = {"cf32": "c8", "cf64": "c16", "rf32": "f4", "rf64": "f8"}
TOLERANCE = {"cf32": 2e-6, "cf64": 1e-13, "rf32": 2e-6, "rf64": 1e-13}
POWERS_OF_TWO = [1 << bits for bits in range(3, 13)]


@dataclass
class Case:
    block: object
    inputs: list
    outputs: list
    tolerance: float


CASES = {}


def cases(*settings):
    """Registers the function once for each tuple of arguments; it runs when first needed."""

    def register(build):
        for each in settings:
            each = each if isinstance(each, tuple) else (each,)
            name = "-".join([build.__name__, *map(str, each)]).replace(" ", "")
            CASES[name] = functools.partial(functools.lru_cache(1)(build), *each)
        return build

    return register


def case(make, *arguments, inputs, outputs, tolerance=2e-6, **keywords):
    return Case(functools.partial(make, *arguments, **keywords), inputs, outputs, tolerance)


@cases(
    *((n, t) for n in POWERS_OF_TWO for t in ("cf32", "cf64")),
    *((n, "cf32") for n in (1, 2, 7, 1000, 6643, 1 << 20)),
)
def fft(size, dtype):
    x = noise(2 if size > 10000 else 37, size, dtype=NUMPY[dtype])
    return case(
        gpudsp.fft,
        size,
        dtype=dtype,
        inputs=[x],
        outputs=[np.fft.fft(x.astype(complex))],
        tolerance=TOLERANCE[dtype],
    )


@cases(
    ((6, 10), None, "cf32"),
    ((16, 32), None, "cf64"),
    ((8, 16, 32), None, "cf32"),
    ((5, 6, 7), None, "cf64"),
    ((5, 6, 7), (0, 2), "cf32"),
    ((5, 6, 7), (1,), "cf64"),
    ((12, 16, 8), (-1, -2), "cf32"),
    ((32, 1, 16), None, "cf32"),
    ((16, 8, 1), None, "cf32"),
    ((1, 9), (0,), "cf32"),
    ((2048, 3), (0,), "cf32"),
    ((16, 5, 8), (0, 1), "cf32"),
    *(((n, 11), (0,), t) for n in POWERS_OF_TWO[:8] for t in ("cf32", "cf64")),
)
def inverse_fft(shape, axes, dtype):
    x = noise(5, *shape, dtype=NUMPY[dtype])
    along = [axis % len(shape) + 1 for axis in axes or range(len(shape))]
    expected = 0.5 * np.fft.ifftn(x.astype(complex), axes=along, norm="forward")
    return case(
        gpudsp.fft,
        shape,
        False,
        axes,
        dtype,
        scale=0.5,
        inputs=[x],
        outputs=[expected],
        tolerance=TOLERANCE[dtype],
    )


@cases(((0,),), ((1,),), ((0, 1),))
def fft_without_mean(axes):
    x, along = noise(4, 6, 16) + np.complex64(2), tuple(axis + 1 for axis in axes)
    expected = np.fft.fftn(x - x.mean(along, complex, keepdims=True), axes=along)
    return case(gpudsp.fft, (6, 16), axes=axes, remove_mean=True, inputs=[x], outputs=[expected])


@cases(
    *(
        (n, forward, real)
        for n in (5, 64, 1000)
        for forward in (True, False)
        for real in (True, False)
    )
)
def windowed_fft(size, forward, real):
    x, window = noise(21, size, dtype="f4" if real else "c8"), np.hamming(size)
    if forward:
        expected = np.fft.fftshift(np.fft.fft(x * window), axes=1)
    else:
        expected = size * np.fft.ifft(np.fft.ifftshift(x * window, axes=1))
    return case(
        gpudsp.fft_vfc if real else gpudsp.fft_vcc,
        size,
        forward,
        window,
        True,
        inputs=[x],
        outputs=[expected],
    )


@cases(
    *(
        (r, c, "cf32")
        for r, c in (
            (1, 99),
            (99, 1),
            (33, 31),
            (411, 301),
            (2, 1501),
            (1501, 2),
            (7, 700),
            (700, 13),
        )
    ),
    *((70, 45, t) for t in ("cf64", "rf32", "rf64")),
    (2, 3000, "cf64"),
    (3000, 2, "cf64"),
)
def transpose(rows, cols, dtype):
    x = noise(3, rows, cols, dtype=NUMPY[dtype])
    return case(
        gpudsp.transpose, rows, cols, dtype, inputs=[x], outputs=[x.transpose(0, 2, 1)], tolerance=0
    )


@cases((True, False), (False, True), (True, True))
def altered_transpose(conjugate, swap_iq):
    x = noise(3, 40, 50)
    y = (x.conj() if conjugate else x).transpose(0, 2, 1)
    return case(
        gpudsp.transpose,
        40,
        50,
        "cf32",
        conjugate,
        swap_iq,
        inputs=[x],
        outputs=[y.imag + 1j * y.real if swap_iq else y],
        tolerance=0,
    )


@cases(
    *(
        (rows, c, f, t)
        for rows, c, f in (
            (None, 8, 1),
            (None, 8, 33),
            (None, 3, 3),
            (None, 16, 2),
            (None, 1, 1),
            (None, 64, 1),
            (None, 20, 5),
            (2, 5, 1),
            (16, 3, 7),
            (3, 13, 100),
            (40, 24, 1),
            (5, 24, 9),
        )
        for t in ("cf32", "cf64")
    )
)
def twiddle(rows, channels, frame, dtype):
    x = noise(301, channels, frame, dtype=NUMPY[dtype])
    matrix = noise(rows, channels, dtype="c16") if rows else None
    expected = matrix @ x if rows else np.fft.fft(x.astype(complex), axis=1)
    return case(
        gpudsp.twiddle,
        channels,
        frame,
        matrix,
        dtype,
        inputs=[x],
        outputs=[expected],
        tolerance=TOLERANCE[dtype],
    )


@cases(
    (8, 5003, 1, None, "cf32"),
    (3, 3001, 1, 0.1, "cf64"),
    (2, 141001, 1, None, "cf32"),
    (1, 70001, 1, None, "cf64"),
    (2, 12001, 3, 0.5, "cf32"),
    (1024, 300, 1, None, "cf32"),
    (1, 20011, 1, None, "cf32"),
)
def lattice(stages, samples, vlen, floor, dtype):
    x = signal.lfilter([1], [1, -0.7j], noise(samples, vlen), axis=0).astype(NUMPY[dtype])
    desired = (
        signal.lfilter([0.5, 0.3j], [1], x, axis=0) + 0.1 * noise(samples, vlen, seed=1)
    ).astype(x.dtype)
    steps = 1e-3, 1e-2, 0.99, floor
    error = np.array(
        [definitions.lattice(x[:, k], desired[:, k], stages, *steps)[0] for k in range(vlen)]
    ).T
    return case(
        gpudsp.lattice,
        stages,
        *steps,
        vlen,
        dtype,
        inputs=[x, desired],
        outputs=[error, desired - error],
        tolerance=2e-5 if dtype == "cf32" else 1e-11,
    )


@cases(
    (8, 5003, 1, "cf32"),
    (2, 141001, 1, "cf32"),
    (1, 70001, 1, "cf64"),
    (2, 12001, 3, "rf32"),
    (3, 3001, 2, "rf64"),
)
def rls_lattice(stages, samples, vlen, dtype):
    """The desired signal starts late, since a lattice and a solved fit begin differently."""
    kind, forgetting = NUMPY[dtype], 0.98
    x = signal.lfilter([1], [1, -0.7], noise(samples, vlen, dtype=kind), axis=0).astype(kind)
    heard = signal.lfilter([0.5, 0.3], [1], x, axis=0)
    desired = (heard + 0.1 * noise(samples, vlen, seed=1, dtype=kind)).astype(kind)
    desired[:1500] = 0
    error = np.array(
        [
            definitions.recursive_least_squares(x[:, k], desired[:, k], stages + 1, forgetting)[0]
            for k in range(vlen)
        ]
    ).T
    return case(
        gpudsp.rls_lattice,
        stages,
        forgetting,
        vlen,
        dtype,
        inputs=[x, desired],
        outputs=[error, desired - error],
        tolerance=2e-5 if "32" in dtype else 1e-11,
    )


@cases((3, 2, 500, 0), (11, 3, 2001, 5), (1, 8, 300, 0))
def joint_canceller(taps, references, interval, lead):
    mixing = np.eye(references) + 0.3 * noise(references, references, seed=2)
    x = (mixing @ noise(references, 3 * interval + 17)).astype("c8")
    heard = signal.lfilter([0.5, 0.3j], [1], x[0]) + np.roll(x[-1], 2)
    desired = (heard + noise(len(heard), seed=1)).astype("c8")
    late = np.r_[np.zeros(lead), desired][: len(desired)]
    expected = definitions.cancel(x, late, taps, interval)
    settings = taps, interval, lead, references
    return case(gpudsp.canceller, *settings, inputs=[*x, desired], outputs=[expected])


@cases((1, 100, 0), (5, 1000, 0), (33, 4097, 7), (130, 9000, 0))
def canceller(taps, interval, lead):
    x = noise(3 * interval + 17)
    desired = (signal.lfilter([0.5, 0.3j], [1], x) + noise(len(x), seed=1)).astype("c8")
    expected = definitions.cancel(x, np.r_[np.zeros(lead), desired][: len(x)], taps, interval)
    return case(gpudsp.canceller, taps, interval, lead, inputs=[x, desired], outputs=[expected])


@cases(
    (1, "sum", 1, "cf32"),
    (7, "mse", 3, "rf32"),
    (1000, "rmse", 40, "cf64"),
    (20011, "rmse", 1, "cf32"),
    (300, "sum", 2, "rf64"),
)
def squared_error(window, mode, vlen, dtype):
    a, b = (noise(3 * window + 500, vlen, seed=seed, dtype=NUMPY[dtype]) for seed in (0, 1))
    total = definitions.windows(abs(a.astype(complex) - b) ** 2, window).sum(axis=1)
    expected = {"sum": total, "mse": total / window, "rmse": np.sqrt(total / window)}[mode]
    return case(
        gpudsp.squared_error,
        window,
        mode,
        vlen,
        dtype,
        inputs=[a, b],
        outputs=[expected],
        tolerance=TOLERANCE[dtype],
    )


@cases(
    *((n, 5, 1, 0, "cf32", "mean") for n in [*POWERS_OF_TWO, 7, 1000, 8192]),
    *((n, 3, 4, 24, t, "mean") for n in (64, 100) for t in ("cf32", "rf32", "ci8", "cu8", "ci16")),
    (256, 1, 1, 128, "cf32", "mean"),
    (128, 9, 8, 0, "cf32", "max"),
    (33, 4, 1, 32, "rf32", "max"),
    (16, 3000, 1, 0, "cf32", "mean"),
)
def spectrometer(size, average, taps, overlap, dtype, mode):
    count = size * (3 * average + taps) + 5
    if dtype in NUMPY:
        x = value = noise(count, dtype=NUMPY[dtype])
    else:
        kind, zero, scale = {
            "ci8": ("i1", 0, 128),
            "cu8": ("u1", 127.5, 127.5),
            "ci16": ("i2", 0, 32768),
        }[dtype]
        x = (zero + scale * np.clip(noise(count, 2, dtype="f8") / 4, -1, 0.99)).astype(kind)
        value = ((x.astype(float) - zero) / scale).view(complex).ravel()
    length = size * taps
    window = np.hanning(length) * (
        np.sinc((np.arange(length) - (length - 1) / 2) / size) if taps > 1 else 1
    )
    expected = definitions.spectra(value, size, average, window, overlap, getattr(np, mode))
    return case(
        gpudsp.spectrometer,
        size,
        average,
        None,
        taps,
        overlap,
        dtype,
        mode,
        inputs=[x],
        outputs=[expected],
    )


@cases(
    *((10, 10, n) for n in (10, 320, 330, 1280, 97)),
    *((m, m, 8 * m) for m in POWERS_OF_TWO[:8]),
    *((m, m // 2, 5 * m + 1) for m in (8, 64, 256, 1024)),
    (1, 1, 9),
    (5, 3, 41),
    (16, 1, 50),
    (16, 5, 3),
    (200, 100, 1600),
)
def channelizer(channels, decimation, length):
    x, taps = noise(max(5003, 21 * channels + 3)), noise(length, dtype="f4")
    expected = definitions.channelize(x, taps, channels, decimation)
    return case(gpudsp.channelizer, channels, taps, decimation, inputs=[x], outputs=[expected])


@cases(
    (4096, (4095, 7), False),
    (16, (3, -1, 3), False),
    (20, (1, 19), True),
    (12, None, True),
    (16, (5,), True),
)
def selecting_channelizer(channels, select, ports):
    x, taps = noise(max(5003, 9 * channels)), noise(4 * channels, dtype="f4")
    expected = definitions.channelize(x, taps, channels, channels // 2, select)
    return case(
        gpudsp.channelizer,
        channels,
        taps,
        channels // 2,
        select,
        ports,
        inputs=[x],
        outputs=list(expected.T) if ports else [expected],
    )


@cases((8, 4, 37), (5, 2, 20), (6, 6, 6))
def synthesizer(channels, decimation, length):
    x, taps = noise(300, channels), noise(length, dtype="f4")
    time = np.arange(len(x) * decimation) - (length - 1)
    # Undo each channel's mixing, which the channelizer leaves running on from frame to frame.
    carriers = np.exp(2j * np.pi * np.outer(time, range(channels)) / channels)
    expected = decimation * (definitions.resample(x, taps, decimation, 1) * carriers).sum(axis=1)
    return case(gpudsp.synthesizer, channels, taps, decimation, inputs=[x], outputs=[expected])


@cases((2, 1, 50), (3, 20, 7), (16, 33, 400))
def correlator(inputs, channels, average):
    x = noise(inputs, 2 * average + 5, channels)
    pairs = [x[i].astype(complex) * x[j].conj() for i in range(inputs) for j in range(i, inputs)]
    expected = definitions.windows(np.stack(pairs, axis=1), average).mean(axis=1)
    return case(gpudsp.correlator, inputs, channels, average, inputs=list(x), outputs=[expected])


@cases(
    *(
        (kind, d, n, v)
        for kind in ("ccf", "ccc", "fff")
        for d, n, v in (
            (1, 1, 1),
            (1, 9, 1),
            (1, 127, 1),
            (8, 127, 1),
            (3, 700, 1),
            (50, 31, 1),
            (1, 3000, 1),
            (2, 21, 5),
            (2, 400, 3),
        )
    )
)
def fir_filter(kind, decimation, length, vlen):
    x = noise(20011, vlen, dtype="f4" if kind == "fff" else "c8")
    taps = noise(length, dtype="c8" if kind == "ccc" else "f4")
    return case(
        getattr(gpudsp, f"fir_filter_{kind}"),
        decimation,
        taps,
        vlen,
        inputs=[x],
        outputs=[definitions.resample(x, taps, 1, decimation)],
    )


@cases(("ccf", 1, 11, 1), ("ccf", 5, 200, 1), ("ccc", 4, 31, 3))
def freq_xlating_fir_filter(kind, decimation, length, vlen):
    x, taps = noise(20011, vlen), noise(length, dtype="c8" if kind == "ccc" else "f4")
    mixer = np.exp(-2j * np.pi * 0.123 * (np.arange(len(x)) + (length - 1) / 2))[:, None]
    return case(
        getattr(gpudsp, f"freq_xlating_fir_filter_{kind}"),
        decimation,
        taps,
        123.0,
        1000.0,
        vlen,
        inputs=[x],
        outputs=[definitions.resample(x * mixer, taps, 1, decimation)],
    )


@cases((3, 4, 1), (5, 1, 1), (1, 3, 1), (6, 4, 3))
def rational_resampler(interpolation, decimation, vlen):
    x, taps = noise(5003, vlen), noise(61, dtype="f4")
    full = definitions.resample(x, taps, interpolation, 1)
    return case(
        gpudsp.rational_resampler_ccf,
        interpolation,
        decimation,
        taps,
        0,
        vlen,
        inputs=[x],
        outputs=[full[(len(taps) - 1) // interpolation * interpolation :: decimation]],
    )


@cases(
    *(
        (name, vlen)
        for vlen in (1, 3)
        for name in (
            "add_cc",
            "sub_cc",
            "multiply_cc",
            "multiply_conjugate_cc",
            "multiply_const_cc",
            "complex_to_mag_squared",
            "nlog10_ff",
            "quadrature_demod_cf",
        )
    )
)
def elementwise(name, vlen):
    a, b, c = x = noise(3, 5003, vlen)
    power = abs(a) ** 2
    arguments, inputs, expected = {
        "add_cc": ([vlen], x, x.sum(0, complex)),
        "sub_cc": ([vlen], x, a.astype(complex) - b - c),
        "multiply_cc": ([vlen], x, x.prod(0, complex)),
        "multiply_conjugate_cc": ([vlen], [a, b], a.astype(complex) * b.conj()),
        "multiply_const_cc": ([2 - 1j, vlen], [a], a.astype(complex) * (2 - 1j)),
        "complex_to_mag_squared": ([vlen], [a], abs(a.astype(complex)) ** 2),
        "nlog10_ff": ([10, vlen, 3], [power], 10 * np.log10(power, dtype=float) + 3),
        "quadrature_demod_cf": (
            [2, vlen],
            [a],
            np.r_[[[0] * vlen], 2 * np.angle(a[1:].astype(complex) / a[:-1])],
        ),
    }[name]
    return case(getattr(gpudsp, name), *arguments, inputs=list(inputs), outputs=[expected])


INTEGERS = {
    "i8": ("i1", 0, 128),
    "u8": ("u1", 127.5, 127.5),
    "i16": ("i2", 0, 2**15),
    "u16": ("u2", 32767.5, 32767.5),
    "i32": ("i4", 0, 2**31),
}


@cases(*((name, target) for name in INTEGERS for target in ("cf32", "cf64", "rf32")))
def unpack(name, target):
    kind, zero, scale = INTEGERS[name]
    x = np.linspace(np.iinfo(kind).min, np.iinfo(kind).max, 6006).astype(kind).reshape(-1, 3, 2)
    value = (x.astype(float) - zero) / scale
    if target == "rf32":
        return case(
            gpudsp.convert,
            "r" + name,
            target,
            6,
            inputs=[x.reshape(-1, 6)],
            outputs=[value],
            tolerance=1e-7,
        )
    return case(
        gpudsp.convert,
        "c" + name,
        target,
        3,
        inputs=[x],
        outputs=[value.view(complex)],
        tolerance=1e-7,
    )


@cases(*INTEGERS)
def pack(name):
    kind, zero, scale = INTEGERS[name]
    x = np.r_[noise(5001), np.inf, -np.inf, 1, -1].astype("c8")
    expected = np.clip(
        np.rint(x.view("f4").astype(float) * scale + zero), np.iinfo(kind).min, np.iinfo(kind).max
    )
    return case(gpudsp.convert, "cf32", "c" + name, inputs=[x], outputs=[expected], tolerance=0)


@cases(("rf32", "cf32"), ("cf32", "cf64"), ("cf64", "cf32"), ("rf64", "rf32"))
def convert(source, target):
    x = noise(5003, dtype=NUMPY[source])
    return case(
        gpudsp.convert, source, target, inputs=[x], outputs=[x.astype(NUMPY[target])], tolerance=0
    )


@cases(
    *(
        (shape, form, 1, "cf64")
        for shape in ((8, 16, 32), (6, 5, 7))
        for form in ("separable", "real", "complex")
    ),
    *(((n, 8), "complex", 2, t) for n in POWERS_OF_TWO[:8] for t in ("cf32", "cf64")),
    *(((8, n), "separable", 1, t) for n in POWERS_OF_TWO for t in ("cf32", "cf64")),
    *(
        ((n,), "complex", c, "cf64")
        for n, c in ((1, 1), (32, 1), (100, 2), (2048, 2), (65536, 1), (64, 3))
    ),
    ((4096,), "real", 1, "cf32"),
    ((16, 1, 8), "real", 2, "cf64"),
)
def split_step(shape, form, components, dtype):
    def factor(seed):
        if form == "separable":
            return np.exp(
                functools.reduce(
                    np.add.outer, [0.1 * noise(n, seed=seed, dtype="c16") for n in shape]
                )
            )
        return np.exp(0.1 * noise(*shape, seed=seed, dtype="f8" if form == "real" else "c16"))

    x = noise(3, components, *shape, dtype=NUMPY[dtype])
    settings = (
        factor(1),
        factor(2),
        3,
        -0.02 + 0.05j if form != "real" else 0,
        form != "complex" or components == 2,
    )
    expected = np.array([definitions.split_step(field, *settings) for field in x])
    return case(
        gpudsp.split_step,
        shape,
        *settings,
        dtype,
        components,
        inputs=[x],
        outputs=[expected],
        tolerance=TOLERANCE[dtype],
    )


@cases((1, "cf32"), (2, "cf64"))
def fibre(polarisations, dtype):
    x = 0.1 * noise(polarisations, 3 * 1024 + 9, dtype=NUMPY[dtype])
    frames = definitions.windows(x.T, 1024).transpose(0, 2, 1)
    expected = np.concatenate([definitions.fibre(f, 64e9, 4, 4, 0, -20, 5) for f in frames], axis=1)
    return case(
        gpudsp.fibre,
        64e9,
        4,
        0,
        beta2=-20,
        beta3=5,
        step_km=1,
        polarisations=polarisations,
        frame=1024,
        periodic=True,
        dtype=dtype,
        inputs=list(x),
        outputs=list(expected),
        tolerance=TOLERANCE[dtype],
    )


@cases(
    (1, 1, 1, False),
    (3, 1, 100, False),
    (5, 7, 3, True),
    (9, 7, 71, False),
    (32, 200, 2401, False),
    (2, 400, 9639, True),
)
def tuner_bank(channels, decimation, length, ports):
    x, taps = noise(700 * decimation), noise(length, dtype="c8" if channels == 9 else "f4")
    cycles = np.random.default_rng(channels).uniform(-0.7, 0.7, channels)
    each = [definitions.translated(x, taps, decimation, own) for own in cycles]
    outputs = each if ports else [np.transpose(each)]
    return case(
        gpudsp.tuner_bank, decimation, taps, 2 * cycles, 2, ports, inputs=[x], outputs=outputs
    )
