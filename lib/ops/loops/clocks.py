"""Loops that follow a symbol clock."""

from generator.common import (
    COMPLEX,
    COMPLEX_AND_FLOAT,
    COMPLEX_OR_FLOAT_MENU,
    FLOAT,
    MAX_PORTS,
    PARALLEL_ITEMS,
    history,
    like_stock,
    setter,
)
from generator.model import (
    POSITIVE,
    Declarations,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Port,
    Twin,
)

MAX_PERIOD = 1 << 16
GAIN = (0, 1e6)
LANES = Parameter("vlen", "int", 1, (1, MAX_PORTS), keyword_only=True, label="Vector Length")
OUTPUTS_A_SYMBOL = Parameter("osps", "int", 1, (1, 256), label="Output Samples per Symbol")
BY_LANE = (
    "\n\nWith a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and "
    "there are no optional outputs."
)
NOT_FINITE = "A sample that is not finite leaves the clock as it is, where stock fails."
FOR_ARRAYS = [
    PARALLEL_ITEMS,
    Method("_symbols_by_lane", "int list", "op.outputs_by_lane()"),
    Method("_items_held_back", "int", "op.items_held_back()"),
]
DETECTORS = {
    f"digital.TED_{code}": label
    for code, label in (
        ("MUELLER_AND_MULLER", "Mueller and Müller"),
        ("MOD_MUELLER_AND_MULLER", "Modified Mueller and Müller"),
        ("ZERO_CROSSING", "Zero Crossing"),
        ("GARDNER", "Gardner"),
        ("EARLY_LATE", "Early-Late"),
        ("DANDREA_AND_MENGALI_GEN_MSK", "Generalised MSK"),
        ("MENGALI_AND_DANDREA_GMSK", "GMSK"),
        ("SIGNAL_TIMES_SLOPE_ML", "Signal Times Slope"),
        ("SIGNUM_TIMES_SLOPE_ML", "Sign Times Slope"),
    )
}
INTERPOLATORS = {
    "digital.IR_MMSE_8TAP": "MMSE, 8 Taps",
    "digital.IR_PFB_NO_MF": "Polyphase, MMSE",
    "digital.IR_PFB_MF": "Polyphase, Matched Filter",
}
MATCHED = "firdes.root_raised_cosine(32, 32, 0.25, 0.35, 32 * 45)"


def outputs(*labels: str) -> list[Port]:
    optional = [Port("float", label=each, optional=True, hide="vlen > 1") for each in labels]
    return [Port("@output", count="vlen"), *optional]


def cost(stock: str, cpu: str, period: str) -> PerByte:
    """From nanoseconds for each symbol of complex samples."""
    return PerByte(f"({stock}) / (8 * {period} + 8)", f"({cpu}) / (8 * {period} + 8)", 0.08)


def example(arguments: str) -> list[Example]:
    return [Example(arguments, min_share_of_copy=None, tolerance=1e-2)]


def arm(name: str, rows: str) -> Method:
    check = f'check.range("channel", channel, 0, int64_t(op.{rows}().size()) - 1)'
    return Method(
        name, "float list", f"({check}, op.{rows}().at(channel))", [Parameter("channel", "int")]
    )


POLYPHASE_IN_COMPANION = like_stock(
    "digital_pfb_clock_sync_xxx",
    "Polyphase Clock Sync",
    menu={"ccf": {**COMPLEX, "suffix": "ccf"}, "fff": {**FLOAT, "suffix": "fff"}},
    make="pfb_clock_sync_@suffix",
    outputs=outputs("err", "rate", "phase"),
    imports=["from gnuradio.filter import firdes"],
)


def polyphase_clock(
    suffix: str, bandwidth: str, values: dict[str, str], more: list[Method]
) -> Family:
    return Family(
        f"pfb_clock_sync_{suffix}",
        "Filters by `taps`, a matched filter at `filter_size` times the rate, and gives `osps` "
        "samples a symbol, from the arm at which the signal's slope is 0. Optional outputs have "
        f"the error, the rate and the arm.{BY_LANE}",
        f"polyphase_clock_op<{values['sample']}>"
        "(name, sps, taps, filter_size, init_phase, osps, vlen, device)",
        [
            Parameter(
                "sps", "double", limits=(1, MAX_PERIOD), label="Samples per Symbol", start="4"
            ),
            Parameter(
                bandwidth,
                "float",
                limits=GAIN,
                apply="op.design.bandwidth = value; op.update_gains()",
                setter="set_loop_bandwidth(bw)",
                getter="loop_bandwidth",
                label="Loop Bandwidth",
                stock_id="loop_bw",
                start="0.0628",
            ),
            Parameter(
                "taps",
                "float list",
                apply="op.set_taps(value)",
                setter="update_taps(taps)",
                start=MATCHED,
            ),
            Parameter("filter_size", "int", 32, (1, 1 << 16)),
            Parameter("init_phase", "float", 0.0, label="Initial Phase", start="16"),
            Parameter(
                "max_rate_deviation",
                "float",
                1.5,
                GAIN,
                apply="op.loop.max_rate = value",
                setter="set_max_rate_deviation(m)",
                stock_id="max_dev",
            ),
            OUTPUTS_A_SYMBOL,
            LANES,
        ],
        {"": values},
        [
            setter(
                "set_damping_factor", "df", "(op.design.damping = df, op.update_gains())", (0, 1)
            ),
            setter("set_alpha", "alpha", "op.set_alpha(alpha)", (0, 1)),
            setter("set_beta", "beta", "void(op.loop.beta = beta)", (0, 1)),
            Method("update_gains", "void", "op.update_gains()"),
            Method("damping_factor", "float", "op.design.damping"),
            Method("alpha", "float", "op.loop.alpha"),
            Method("beta", "float", "op.loop.beta"),
            Method("clock_rate", "float", "op.lanes[0].rate"),
            *more,
            Method("taps", "float matrix", "op.taps()", doc="By arm."),
            Method("diff_taps", "float matrix", "op.slope_taps()"),
            arm("channel_taps", "taps"),
            arm("diff_channel_taps", "slope_taps"),
            Method("taps_as_string", "str", "rows_as_text(op.taps())"),
            Method("diff_taps_as_string", "str", "rows_as_text(op.slope_taps())"),
            history("op.history()"),
            *FOR_ARRAYS,
        ],
        [POLYPHASE_IN_COMPANION] if suffix == "ccf" else [],
        array_base="loops.SymbolClock",
        twin=Twin(
            "digital",
            cost("40 + 2 * len(taps) / filter_size", "30 + 0.4 * len(taps) / filter_size", "sps"),
            example(f"4, 0.0628, {MATCHED}"),
            NOT_FINITE,
            length="len(taps)",
            reads_tags=True,
        ),
    )


FAMILIES = [
    Family(
        "symbol_sync_@suffix",
        "Follows the symbol clock, and gives `osps` samples a symbol. `detector_type` and "
        "`interp_type` are gnuradio.digital's. Optional outputs have the error, and the present "
        f"and the mean period. A time_est or clock_est tag sets the clock.{BY_LANE}",
        "symbol_sync_op<@sample>"
        "(name, detector_type, sps, max_deviation, osps, table, arms, vlen, device)",
        [
            Parameter(
                "detector_type",
                "int32",
                choices=DETECTORS,
                label="Timing Error Detector",
                stock_id="ted_type",
                start="digital.TED_GARDNER",
            ),
            Parameter(
                "sps",
                "float",
                limits=(1, MAX_PERIOD),
                apply="op.set_nominal_period(value)",
                getter=True,
                label="Samples per Symbol",
                start="4",
            ),
            Parameter(
                "loop_bw",
                "float",
                limits=GAIN,
                apply="op.design(value, op.damping, op.slope)",
                setter="set_loop_bandwidth(omega_n_norm)",
                getter="loop_bandwidth",
                label="Loop Bandwidth",
                start="0.045",
            ),
            Parameter(
                "damping_factor",
                "float",
                1.0,
                GAIN,
                apply="op.design(op.bandwidth, value, op.slope)",
                setter="set_damping_factor(zeta)",
                getter=True,
                stock_id="damping",
            ),
            Parameter(
                "ted_gain",
                "float",
                1.0,
                POSITIVE,
                apply="op.design(op.bandwidth, op.damping, value)",
                getter=True,
                label="Expected TED Gain",
            ),
            Parameter(
                "max_deviation", "float", 1.5, (0, MAX_PERIOD), stock_id="max_dev", start="1.5"
            ),
            OUTPUTS_A_SYMBOL,
            Parameter(
                "slicer",
                "constellation",
                None,
                stock_id="constellation",
                start="digital.constellation_bpsk().base()",
            ),
            Parameter(
                "interp_type",
                "int32",
                0,
                (0, 2),
                choices=INTERPOLATORS,
                label="Interpolator",
                stock_id="resamp_type",
                start="digital.IR_MMSE_8TAP",
            ),
            Parameter("n_filters", "int", 128, label="Filterbank Arms", stock_id="nfilters"),
            Parameter(
                "taps", "float list", [], label="Matched Filter's Taps", stock_id="pfb_mf_taps"
            ),
            LANES,
        ],
        COMPLEX_AND_FLOAT,
        [
            setter("set_alpha", "alpha", "op.set_alpha(alpha)", None),
            setter("set_beta", "beta", "void(op.loop.beta = beta)", None),
            Method("alpha", "float", "op.loop.alpha"),
            Method("beta", "float", "op.loop.beta"),
            *FOR_ARRAYS,
        ],
        [
            like_stock(
                "digital_symbol_sync_xx",
                "Symbol Sync",
                menu={"cc": "cc", "ff": "ff"},
                outputs=outputs("error", "T_inst", "T_avg"),
                imports=["from gnuradio import digital"],
            )
        ],
        derived=[
            Parameter(
                "table",
                "slicer",
                convert="slicer_of(name, detector_type <= 2 ? slicer : nullptr, true)",
            ),
            Parameter(
                "arms",
                "filter arms",
                convert="symbol_sync_arms(name, interp_type, n_filters, taps)",
            ),
        ],
        array_base="loops.SymbolClock",
        twin=Twin(
            "digital",
            cost("75 + len(taps) / n_filters", "30 + 0.4 * len(taps) / n_filters", "sps"),
            example("digital.TED_GARDNER, 4, 0.01"),
            NOT_FINITE,
            reads_tags=True,
        ),
    ),
    Family(
        "clock_recovery_mm_@suffix",
        "Follows a symbol clock of about `omega` samples a symbol by Mueller and Müller's "
        f"detector, and gives a sample a symbol. The complex block can give its error.{BY_LANE}",
        "mueller_muller_op<@sample>(name, omega, mu, omega_relative_limit, arms, vlen, device)",
        [
            Parameter(
                "omega",
                "float",
                limits=(0.5, MAX_PERIOD),
                apply="op.set_nominal_period(value)",
                start="4",
            ),
            Parameter(
                "gain_omega",
                "float",
                limits=GAIN,
                apply="op.loop.beta = value",
                getter=True,
                start="0.25 * 0.175 * 0.175",
            ),
            Parameter("mu", "float", limits=(0, 1), apply="op.set_fraction(value)", start="0.5"),
            Parameter(
                "gain_mu",
                "float",
                limits=GAIN,
                apply="op.set_gain_mu(value)",
                getter=True,
                start="0.175",
            ),
            Parameter("omega_relative_limit", "float", limits=(0, 100), start="0.005"),
            LANES,
        ],
        COMPLEX_AND_FLOAT,
        [
            Method(
                "omega", "float", "op.lanes[0].mean_period", doc="The first lane's present one."
            ),
            Method("mu", "float", "op.lanes[0].fraction", doc="The first lane's present one."),
            Method(
                "set_verbose",
                "void",
                'check.that(!verbose, "verbose", "true", "false")',
                [Parameter("verbose", "bool")],
                "Refuses True.",
            ),
            *FOR_ARRAYS,
        ],
        [
            like_stock(
                "digital_clock_recovery_mm_xx",
                "Clock Recovery MM",
                menu=COMPLEX_OR_FLOAT_MENU,
                outputs=outputs(),
            )
        ],
        derived=[Parameter("arms", "filter arms", convert="mmse_arms()")],
        array_base="loops.SymbolClock",
        twin=Twin(
            "digital",
            cost("45", "30", "omega"),
            example("4, 1e-4, 0.5, 0.02, 0.005"),
            f"{NOT_FINITE} A tag goes to the symbol nearest to its sample, where stock estimates "
            "the place from its mean rate.",
            reads_tags=True,
        ),
    ),
    polyphase_clock(
        "ccf",
        "loop_bw",
        dict(COMPLEX),
        [
            Method("error", "float", "op.lanes[0].error"),
            Method("rate", "float", "op.lanes[0].rate"),
            Method("phase", "float", "op.phase()"),
        ],
    ),
    polyphase_clock("fff", "gain", dict(FLOAT), []),
]

DECLARATIONS = Declarations(
    "Synchronisers",
    "clocks.h",
    [f"ops/loops/{each}.cuh" for each in ("polyphase_clock", "symbol_sync")],
    FAMILIES,
)
