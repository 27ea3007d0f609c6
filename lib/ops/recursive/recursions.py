"""Sums and recursions, parallel in time."""

from dataclasses import replace

from generator.common import (
    AMISS,
    ARITHMETIC,
    COMPLEX,
    COMPLEX_AND_FLOAT,
    COMPLEX_OR_FLOAT_MENU,
    DECIMATES,
    FLOAT,
    LANES,
    MAX_FRAME,
    NUMBER_MENU,
    POSITIONAL_LANES,
    RECURSION_SHARE,
    history,
    like_stock,
)
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Twin

IN_DOUBLE = "The sum is kept in double precision."
ALPHA = Parameter("alpha", "double", limits=(0, 1), apply="op.set_alpha(value)", start="1e-4")
LENGTH = Parameter(
    "length", "int", limits=(1, MAX_FRAME), apply="op.set_length(value)", getter=True, start="1000"
)
SCALE = Parameter("scale", "@value", apply="op.set_scale(value)", getter=True, start="1")
IIR_TAPS = [
    Parameter("fftaps", "@taps list", label="Feed-forward Taps", start="[0.5]"),
    Parameter("fbtaps", "@taps list", label="Feedback Taps", start="[1, 0.5]"),
]
IIR_TYPES = {
    "ffd": {**FLOAT, "taps": "double", "tap": "double"},
    "ccf": {**COMPLEX, "taps": "float", "tap": "double"},
    "ccd": {**COMPLEX, "taps": "double", "tap": "double"},
    "ccc": {**COMPLEX, "taps": "complex", "tap": "cf64"},
    "ccz": {**COMPLEX, "taps": "complexd", "tap": "cf64"},
}
THRESHOLD = Parameter(
    "db",
    "double",
    apply="op.set_threshold(value)",
    setter="set_threshold(db)",
    getter="threshold",
    label="Threshold (dB)",
    stock_id="threshold",
    start="-50",
)
SQUELCH_METHODS = [
    Method("unmuted", "bool", "op.unmuted()"),
    Method("squelch_range", "float list", "{-50, 50, 1}", doc="A slider's ends and step, in dB."),
]


def example(arguments: str, suffix: str = "") -> Example:
    return Example(arguments, suffix, min_share_of_copy=RECURSION_SHARE)


def level(name: str, default: float, getter: bool = True) -> Parameter:
    return Parameter(name, "float", default, apply=f"op.set_{name}(value)", getter=getter)


FAMILIES = [
    Family(
        "integrate_@suffix",
        "The sum of every `decim` items.",
        "integrate_op<@sample>(name, decim, vlen, device)",
        [
            Parameter("decim", "int", limits=(1, 1 << 53), label="Decimation", start="8"),
            POSITIONAL_LANES,
        ],
        COMPLEX_AND_FLOAT,
        DECIMATES,
        [like_stock("blocks_integrate_xx", "Integrate", menu=NUMBER_MENU)],
        twin=Twin("blocks", ARITHMETIC, [example("64")], has_lanes=True, differences=IN_DOUBLE),
        array_base="AveragingOp",
    ),
    Family(
        "moving_average_@suffix",
        "The sum of the last `length` items, times `scale`.",
        "moving_average_op<@sample>(name, vlen, device)",
        [LENGTH, SCALE, Parameter("max_iter", "int", 4096), POSITIONAL_LANES],
        COMPLEX_AND_FLOAT,
        [
            Method(
                "set_length_and_scale",
                "void",
                "op.set_length(length), op.set_scale(scale)",
                [LENGTH, SCALE],
                stores=True,
            ),
            history("op.length()"),
        ],
        [like_stock("blocks_moving_average_xx", "Moving Average", menu=NUMBER_MENU)],
        twin=Twin(
            "blocks",
            PerByte(0.25, 0.15),
            [example("1000, 1", "ff")],
            length="length",
            stays_stock={AMISS: "length == 1 and vlen > 1"},
            has_lanes=True,
            differences=f"{IN_DOUBLE} So `max_iter` is not needed, and changes nothing. "
            "With a `length` of 1, stock counts a vector twice.",
        ),
    ),
    Family(
        "rms_@suffix",
        "The root of the power, smoothed by one pole.",
        "one_pole_op<maths::root_mean_square, @sample>(name, vlen, device)",
        [replace(ALPHA, default=1e-4, apply="op.set_alpha(value); op.clear()"), LANES],
        {"cf": {**COMPLEX, "output": "float"}, "ff": FLOAT},
        companion=[like_stock("blocks_rms_xx", "RMS", menu={"complex": "cf", "float": "ff"})],
        twin=Twin("blocks", PerByte(0.25, 0.1), [example("0.001")], has_lanes=True),
    ),
    Family(
        "single_pole_iir_filter_@suffix",
        "y[n] = alpha x[n] + (1 - alpha) y[n - 1]",
        "one_pole_op<maths::smoothed, @sample>(name, vlen, device)",
        [replace(ALPHA, setter="set_taps(alpha)", start="1.0"), POSITIONAL_LANES],
        COMPLEX_AND_FLOAT,
        companion=[
            like_stock(
                "single_pole_iir_filter_xx", "Single Pole IIR Filter", menu=COMPLEX_OR_FLOAT_MENU
            )
        ],
        twin=Twin("filter", ARITHMETIC, [example("0.01")], has_lanes=True, differences=IN_DOUBLE),
    ),
    Family(
        "iir_filter_@suffix",
        "An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, "
        "and without it subtracted, as in SciPy. Its order may be up to 256.",
        "iir_op<@sample, @tap>(name, fftaps, fbtaps, oldstyle, vlen, device)",
        [
            *IIR_TAPS,
            Parameter("oldstyle", "bool", True, label="Old Style of Taps", start="True"),
            LANES,
        ],
        IIR_TYPES,
        [
            Method(
                "set_taps",
                "void",
                "op.set_taps(fftaps, fbtaps)",
                IIR_TAPS,
                "Also clears the state.",
            )
        ],
        [
            like_stock(
                "iir_filter_xxx",
                "IIR Filter",
                menu={suffix: suffix for suffix in IIR_TYPES},
                callbacks=["set_taps(${fftaps}, ${fbtaps})"],
            )
        ],
        twin=Twin(
            "filter",
            PerByte(0.7, 0.3),
            [example("[0.2, 0.4, 0.2], [1, 0.4, -0.2]")],
            has_lanes=True,
            differences="Every type computes in double precision.",
        ),
    ),
    Family(
        "agc_@suffix",
        "Steers the gain, at `rate`, so that the output's magnitude becomes `reference`. A "
        "`max_gain` of 0 means no limit.",
        "agc_op<@sample>(name, vlen, device)",
        [
            level("rate", 1e-4),
            level("reference", 1.0),
            level("gain", 1.0, getter=False),
            replace(level("max_gain", 0.0), start="65536"),
            LANES,
        ],
        COMPLEX_AND_FLOAT,
        [Method("gain", "float", "op.gain()", doc="The present one, of the first lane.")],
        [like_stock("analog_agc_xx", "AGC", menu=COMPLEX_OR_FLOAT_MENU)],
        twin=Twin(
            "analog",
            PerByte(0.7, 0.2, is_serial="rate < 0"),
            [example("0.001")],
            # GNU Radio's versions differ in the default.
            read_back={"max_gain": "block.max_gain()"},
            has_lanes=True,
            differences="The gain is kept in double precision. The default `max_gain` is GNU Radio "
            "3.10.12's; 3.10.5 has 65536.",
        ),
    ),
    Family(
        "pwr_squelch_@suffix",
        "Gives zeros while the power, smoothed by `alpha`, is under `db`, or with `gate` drops "
        "those samples. It opens and closes over `ramp` samples, and tags both.",
        "squelch_op<@sample>(name, true, vlen, device)",
        [
            THRESHOLD,
            replace(ALPHA, default=1e-4),
            Parameter("ramp", "int", 0, (0, MAX_FRAME), apply="op.set_ramp(value)", getter=True),
            Parameter("gate", "bool", False, apply="op.set_gate(value)", getter=True),
            LANES,
        ],
        COMPLEX_AND_FLOAT,
        SQUELCH_METHODS,
        [
            like_stock(
                "analog_pwr_squelch_xx",
                "Power Squelch",
                menu=COMPLEX_OR_FLOAT_MENU,
                asserts=["vlen == 1 or not gate"],
            )
        ],
        twin=Twin(
            "analog",
            PerByte(0.45, 0.15),
            [example("-20, 0.01")],
            makes_tags="True",
            tag_rule="(1, 0)",
            has_lanes=True,
            differences="With several lanes there is no ramp and no gate, and there are no tags.",
        ),
    ),
    Family(
        "simple_squelch_@suffix",
        "Gives zeros while the power, smoothed by `alpha`, is under `threshold_db`.",
        "squelch_op<@sample>(name, false, vlen, device)",
        [replace(THRESHOLD, name="threshold_db", setter="set_threshold(decibels)"), ALPHA, LANES],
        {"cc": COMPLEX},
        SQUELCH_METHODS,
        [like_stock("analog_simple_squelch_cc", "Simple Squelch")],
        twin=Twin("analog", ARITHMETIC, [example("-20, 0.01")], has_lanes=True),
    ),
    Family(
        "frequency_modulator_@suffix",
        "A phasor that each sample turns on by `sensitivity` times its value, in radians.",
        "frequency_modulator_op(name, vlen, device)",
        [
            Parameter(
                "sensitivity",
                "float",
                apply="op.set_sensitivity(value)",
                setter="set_sensitivity(sens)",
                getter=True,
                start="1",
            ),
            LANES,
        ],
        {"fc": {**FLOAT, "output": "complex"}},
        companion=[like_stock("analog_frequency_modulator_fc", "Frequency Mod")],
        twin=Twin(
            "analog",
            PerByte(0.8, 0.65),
            [example("0.1")],
            drifts="True",
            differences="The phase is kept in double precision.",
        ),
    ),
]

DECLARATIONS = Declarations(
    "Sums and Recursions",
    "recursive.h",
    [
        f"ops/recursive/{each}.cuh"
        for each in ("averages", "iir", "levels", "moving_average", "squelch")
    ],
    FAMILIES,
)
