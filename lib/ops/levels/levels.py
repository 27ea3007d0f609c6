"""Blocks that limit or steer a stream's level."""

from generator.common import (
    ARITHMETIC,
    COMPLEX,
    FLOAT,
    LANES,
    MAX_TAPS,
    RECURSION_SHARE,
    history,
    like_stock,
)
from generator.model import (
    POSITIVE,
    Declarations,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Twin,
)


def limit(name: str, owner: str, start: str, label: str, stock_id: str = "") -> Parameter:
    apply = f"op.{owner}.{name} = value"
    return Parameter(
        name, "float", apply=apply, getter=True, label=label, stock_id=stock_id, start=start
    )


def rate(name: str, default: float) -> Parameter:
    apply = f'op.{name} = op.checked_rate("{name}_rate", value)'
    setter = f"set_{name}_rate(rate)"
    return Parameter(
        f"{name}_rate", "float", default, POSITIVE, apply=apply, setter=setter, getter=True
    )


FAMILIES = [
    Family(
        "threshold_@suffix",
        "Gives 1 from a sample above `hi` on, and 0 from one below `lo` on.",
        "threshold_op(name, initial_state, vlen, device)",
        [
            limit("lo", "limits", "-100", "Low", "low"),
            limit("hi", "limits", "100", "High", "high"),
            Parameter("initial_state", "float", 0.0, stock_id="init", start="0"),
            LANES,
        ],
        {"ff": FLOAT},
        [
            Method("last_state", "float", "op.state()", doc="Of the first lane."),
            Method(
                "set_last_state",
                "void",
                "op.set_state(last_state)",
                [Parameter("last_state", "float")],
            ),
        ],
        [like_stock("blocks_threshold_ff", "Threshold")],
        twin=Twin(
            "blocks",
            PerByte(0.3, 0.12),
            [Example("0.8, 1.5", min_share_of_copy=RECURSION_SHARE)],
            has_lanes=True,
        ),
    ),
    Family(
        "rail_@suffix",
        "Clips each sample to the range from `lo` to `hi`.",
        "rail_op(name, vlen, device)",
        [limit("lo", "function", "-1", "Low"), limit("hi", "function", "1", "High"), LANES],
        {"ff": FLOAT},
        companion=[like_stock("analog_rail_ff", "Rail")],
        twin=Twin("analog", ARITHMETIC, [Example("-0.3, 1.2")], has_lanes=True),
    ),
    Family(
        "feedforward_agc_@suffix",
        "Delays by `nsamples` - 1, and scales each sample so that the largest envelope among it "
        "and those after it would be `reference`.",
        "feedforward_agc_op(name, nsamples, reference, device)",
        [
            Parameter(
                "nsamples",
                "int",
                limits=(1, MAX_TAPS),
                label="Num Samples",
                stock_id="num_samples",
                start="1024",
            ),
            Parameter("reference", "float", start="1.0"),
        ],
        {"cc": COMPLEX},
        [history("op.window()")],
        [like_stock("analog_feedforward_agc_cc", "Feed Forward AGC")],
        twin=Twin(
            "analog",
            PerByte("0.15 * nsamples", 0.15, 0.02),
            [Example("64, 1", min_share_of_copy=None)],
        ),
        array_base="LookAheadOp",
    ),
    Family(
        "agc3_@suffix",
        "Takes its first gain from the first 4 * `iir_update_decim` samples, up to `max_gain` if "
        "that is above 0. Every `iir_update_decim` samples the gain then moves towards "
        "`reference` / |x|: down at `attack_rate`, or up at `decay_rate`.",
        "agc3_op(name, iir_update_decim, device)",
        [
            rate("attack", 0.1),
            rate("decay", 0.01),
            Parameter(
                "reference", "float", 1.0, POSITIVE, apply="op.reference = value", getter=True
            ),
            Parameter("gain", "float", 1.0, POSITIVE, apply="op.set_gain(value)"),
            Parameter("iir_update_decim", "int", 1, (1, 1 << 20), label="IIR Update Decimation"),
            Parameter(
                "max_gain",
                "float",
                0.0,
                (0, 3.5e38),
                apply="op.max_gain = value",
                getter=True,
                start="65536",
            ),
        ],
        {"cc": COMPLEX},
        [Method("gain", "float", "op.gain()", doc="The present one.")],
        [
            like_stock(
                "analog_agc3_xx",
                "AGC3",
                fields=[Parameter("type", "str", choices={"complex": "Complex"}, start="complex")],
            )
        ],
        twin=Twin(
            "analog",
            PerByte("0.1 + 0.8 / iir_update_decim", "0.1 + 0.45 / iir_update_decim", 0.04),
            [Example("0.1, 0.01", min_share_of_copy=None)],
            # GNU Radio's versions differ in the default.
            read_back={"max_gain": "block.max_gain()"},
            differences="The gain is kept in double precision. On a constant envelope stock's "
            "stalls, up to 6e-8 over the lesser rate away. A rate above 1 is refused. The default "
            "`max_gain` is GNU Radio 3.10.12's; 3.10.5 has 65536.",
        ),
    ),
]

DECLARATIONS = Declarations(
    "Levels",
    "levels.h",
    [f"ops/levels/{each}.cuh" for each in ("agc3", "feedforward_agc", "limits")],
    FAMILIES,
)
