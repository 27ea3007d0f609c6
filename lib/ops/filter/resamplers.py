"""Resamplers for any ratio."""

from generator.common import (
    COMPLEX,
    COMPLEX_AND_FLOAT,
    COMPLEX_OR_FLOAT_MENU,
    DECLARE_DELAY,
    FLOAT,
    LANES,
    SAMPLE_DELAY,
    history,
    like_stock,
)
from generator.model import (
    Declarations,
    DotProducts,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Twin,
)

AT_PRESENT_RATE = "(block.relative_rate(), 0)"
RATIOS = (1e-6, 1e6)
BY_PHASE = "by_phase(op.taps(), op.branches())"
DESIGNED_UNLESS_GIVEN = (
    "${ taps or '[]' } if len(${ taps or '[]' }) else "
    "pfb.arb_resampler_@suffix.create_taps(${rrate}, ${nfilts}, ${atten})"
)
SET_FROM_MESSAGE = (
    'if (const auto ratio = entry_in(message, "resamp_ratio")) '
    'self.set_resamp_ratio(pmt::to_float(ratio)); if (const auto mu = entry_in(message, "mu")) '
    "self.set_mu(pmt::to_float(mu));"
)

FAMILIES = [
    Family(
        "pfb_arb_resampler_@suffix",
        "Gives `rate` outputs for each input. `taps` are designed for `filter_size` times the "
        "input's rate.",
        "bank_resampler<@sample, @tap>(name, rate, taps, filter_size, vlen, device)",
        [
            Parameter(
                "rate",
                "float",
                limits=RATIOS,
                apply="op.set_rate(value)",
                label="Resampling Rate",
                stock_id="rrate",
                start="0.5",
            ),
            Parameter("taps", "@taps list", apply="op.set_taps(value)"),
            Parameter(
                "filter_size", "int", 32, (1, 1 << 16), label="Number of Filters", stock_id="nfilts"
            ),
            LANES,
        ],
        {
            "ccf": {**COMPLEX, "taps": "float", "tap": "float", "multiplies": "2"},
            "fff": {**FLOAT, "taps": "float", "tap": "float", "multiplies": "1"},
            "ccc": {**COMPLEX, "taps": "complex", "tap": "gr_complex", "multiplies": "4"},
        },
        [
            Method("taps", "@taps matrix", BY_PHASE),
            Method("print_taps", "void", f"print_phases({BY_PHASE})"),
            Method("taps_per_filter", "int", "op.taps_per_branch()"),
            history("op.taps_per_branch()"),
            Method("interpolation_rate", "int", "op.branches()"),
            Method("decimation_rate", "int", "int64_t(op.branches_an_output())"),
            Method("fractional_rate", "float", "float(std::fmod(op.branches_an_output(), 1))"),
            Method("group_delay", "int", "op.group_delay()"),
            Method("phase", "float", "op.phase()"),
            Method("set_phase", "void", "op.set_phase(ph)", [Parameter("ph", "float")]),
            Method(
                "phase_offset",
                "float",
                "op.phase_offset(freq / fs)",
                [Parameter("freq", "float"), Parameter("fs", "float")],
            ),
        ],
        [
            like_stock(
                "pfb_arb_resampler_xxx",
                "Polyphase Arbitrary Resampler",
                menu={suffix: suffix for suffix in ("ccf", "fff", "ccc")},
                fields=[
                    Parameter("taps", "@taps list", start="[]"),
                    Parameter("atten", "double", 100, label="Stop-band Attenuation"),
                    SAMPLE_DELAY,
                ],
                given={"taps": DESIGNED_UNLESS_GIVEN},
                imports=["from gnuradio.filter import firdes, pfb"],
                then=[DECLARE_DELAY],
            )
        ],
        twin=Twin(
            "filter",
            DotProducts("@multiplies", for_each_output=2),
            [Example("0.7, firdes.low_pass(32, 32, 0.3, 0.2)", min_share_of_copy=None)],
            # Up to one output for each of its filters, stock's sums are exact.
            drifts="block.relative_rate() > filter_size",
            tag_rule=AT_PRESENT_RATE,
            has_lanes=True,
            length="len(taps)",
        ),
        array_base="GroupDelayOp",
    ),
    Family(
        "mmse_resampler_@suffix",
        "Gives an output for every `resamp_ratio` inputs, from `phase_shift` of a sample on.",
        "table_resampler<@sample>(name, table, phase_shift, resamp_ratio, vlen, device)",
        [
            Parameter("phase_shift", "float", limits=(0, 1), start="0"),
            Parameter(
                "resamp_ratio",
                "float",
                limits=RATIOS,
                apply="op.set_ratio(value)",
                getter=True,
                start="1.5",
            ),
            LANES,
        ],
        COMPLEX_AND_FLOAT,
        [
            Method("mu", "float", "op.mu()"),
            Method("set_mu", "void", "op.set_mu(mu)", [Parameter("mu", "float", limits=(0, 1))]),
        ],
        [like_stock("mmse_resampler_xx", "Fractional Resampler", menu=COMPLEX_OR_FLOAT_MENU)],
        twin=Twin(
            "filter",
            PerByte(1.3, 0.55),
            [Example("0, 1.25", min_share_of_copy=None)],
            tag_rule=AT_PRESENT_RATE,
            differences="It has no second input for the ratio. Tags follow a new ratio, where "
            "stock's keep to the first.",
        ),
        derived=[Parameter("table", "float matrix", convert="mmse_table()")],
        messages={"msg_in": SET_FROM_MESSAGE},
        array_base="InterpolatorOp",
    ),
]

DECLARATIONS = Declarations(
    "Filters", "filter.h", ["core/phases.h", "ops/filter/arbitrary.cuh"], FAMILIES
)
