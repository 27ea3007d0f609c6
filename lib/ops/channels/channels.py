"""Models of radio channels."""

from dataclasses import replace

from generator.common import COMPLEX, STOCK_COMPILER, history, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Twin

RAYS = Parameter("N", "int", limits=(1, 1024), label="Num Sinusoids (SoS model)", start="8")
DOPPLER = Parameter(
    "fDTs",
    "float",
    limits=(0, 0.5),
    apply="op.set_max_doppler(value)",
    getter=True,
    label="Normalized Max Doppler (fD*Ts)",
    start="10.0/samp_rate",
)
LINE_OF_SIGHT = Parameter(
    "LOS",
    "bool",
    label="LOS Model",
    choices={"False": "Rayleigh/NLOS", "True": "Rician/LOS"},
    start="False",
)
RICIAN_FACTOR = Parameter(
    "K",
    "float",
    apply="op.set_rician_factor(value)",
    getter=True,
    label="Rician factor (K)",
    start="4.0",
)
STEP = (
    Method("step", "float", "op.step()", doc="The most that the rays' angles walk in a sample."),
    Method("set_step", "void", "op.set_step(step)", [Parameter("step", "float")]),
)
FADING_SETTERS = {"set_fDTs": "0.02", "set_K": "1.5", "set_step": "1e-3"}

FAMILIES = [
    Family(
        "channel_model",
        "Takes an output for every `epsilon` inputs, filters with `taps`, shifts by "
        "`frequency_offset` cycles a sample, and adds Gaussian noise whose RMS is `noise_voltage`. "
        "Every `noise_seed` gives stock's samples. As in stock, the output is three samples early.",
        "channel_op(name, channel_op::settings{noise_voltage, frequency_offset, epsilon, taps, "
        "noise_seed, block_tags}, table, stock_compiler{imaginary_first, fuses}, device)",
        [
            Parameter("noise_voltage", "double", 0, apply="op.noise().set_amplitude(float(value))"),
            Parameter(
                "frequency_offset",
                "double",
                0,
                apply="op.set_frequency_offset(value)",
                getter=True,
                stock_id="freq_offset",
            ),
            Parameter(
                "epsilon",
                "double",
                1,
                (0.01, 100),
                apply="op.set_epsilon(value)",
                setter="set_timing_offset(epsilon)",
            ),
            Parameter("taps", "complex list", [1], apply="op.set_taps(value)"),
            Parameter(
                "noise_seed", "double", 0, (-9e18, 1.8e19), label="Seed", stock_id="seed", start="0"
            ),
            Parameter("block_tags", "bool", False, label="Block Tag Propagation"),
        ],
        {"": COMPLEX},
        [
            Method(
                "noise_voltage",
                "double",
                "op.noise().amplitude()",
                doc="Of each part of a sample, as in stock.",
            ),
            Method("timing_offset", "double", "op.epsilon()"),
            Method("taps", "complex list", "op.taps()"),
        ],
        [like_stock("channels_channel_model", "Channel Model")],
        twin=Twin(
            "channels",
            PerByte("2.5 + 0.025 * len(taps)", "0.5 + min(0.016 * len(taps), 0.4)", gpu=0.025),
            [
                Example(
                    "0.3, 0.01, 1.0001, [1, 0.2j, -0.1], 7",
                    min_share_of_copy=None,
                    setters={"set_noise_voltage": "0.1", "set_frequency_offset": "-0.2"},
                    tolerance=1e-5,
                )
            ],
            differences="It is no hier block. At a stream's end it gives up to 8 items that stock "
            "holds back.",
            read_back={"first_epsilon": "block.timing_offset()"},
            rate="1 / epsilon if epsilon > 0 else 1",
            tag_rule="(1 / first_epsilon, 0)",
            draws_noise=True,
            counts_every_call=True,
        ),
        derived=[Parameter("table", "float matrix", convert="mmse_table()"), *STOCK_COMPILER],
        array_base="InterpolatorOp",
    ),
    Family(
        "fading_model",
        "Flat fading by a sum of `N` sinusoids, whose largest Doppler shift is `fDTs` cycles a "
        "sample. With `LOS` there is also a line of sight, with `K` times their power. Every "
        "`seed` gives stock's fades.",
        "fading_op(name, fading_op::settings{N, fDTs, LOS, K, seed}, device)",
        [
            RAYS,
            replace(DOPPLER, default=0.01),
            replace(LINE_OF_SIGHT, default=True),
            replace(RICIAN_FACTOR, default=4),
            Parameter("seed", "int", 0, (0, (1 << 32) - 1), start="0"),
        ],
        {"": COMPLEX},
        STEP,
        [like_stock("channels_fading_model", "Fading Model")],
        twin=Twin(
            "channels",
            PerByte("1.7 + 0.43 * N", "0.3 + 0.06 * N", gpu=0.06),
            [Example("8, 1e-4, True, 4, 1", min_share_of_copy=None, setters=FADING_SETTERS)],
        ),
    ),
    Family(
        "selective_fading_model",
        "Paths that each fade as in `fading_model`, with `delays` in samples and the magnitudes "
        "`mags`. A filter of `ntaps` interpolates the delays. Only the first path can have a line "
        "of sight. Every `seed` gives stock's fades.",
        "fading_op(name, fading_op::settings{N, fDTs, LOS, K, seed, delays, mags, ntaps}, device)",
        [
            RAYS,
            DOPPLER,
            LINE_OF_SIGHT,
            RICIAN_FACTOR,
            Parameter("seed", "int32", start="0"),
            Parameter("delays", "float list", label="PDP Delays (samp)", start="(0.0, 0.1, 1.3)"),
            Parameter("mags", "float list", label="PDP Magnitudes", start="(1, 0.99, 0.97)"),
            Parameter("ntaps", "int", limits=(1, 4096), label="Num Taps", start="8"),
        ],
        {"": COMPLEX},
        [*STEP, history("op.taps()")],
        [like_stock("channels_selective_fading_model", "Frequency Selective Fading Model")],
        twin=Twin(
            "channels",
            PerByte(
                "len(mags) * (1 + 0.43 * N + 0.2 * ntaps)",
                "len(mags) * (0.3 + 0.06 * N + 0.03 * ntaps)",
                gpu=0.12,
            ),
            [
                Example(
                    "8, 1e-4, True, 4, 1, [0, 0.1, 1.3], [1, 0.99, 0.97], 8",
                    min_share_of_copy=None,
                    setters=FADING_SETTERS,
                )
            ],
        ),
    ),
]

DECLARATIONS = Declarations(
    "Channel Models",
    "channels.h",
    ["ops/channels/channel_model.h", "ops/channels/fading.h"],
    FAMILIES,
)
