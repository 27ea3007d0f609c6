"""FIR filters and rational resamplers."""

from collections.abc import Sequence
from dataclasses import replace

from generator.common import (
    COMPLEX_AND_FLOAT,
    DECIMATES,
    DECLARE_DELAY,
    FIRDES,
    INTERPOLATES,
    LANES,
    LOW_PASS,
    MAX_TAPS,
    NTHREADS,
    POSITIONAL_LANES,
    RECURSION_SHARE,
    SAMPLE_DELAY,
    WINDOW,
    WINDOWS,
    history,
    like_stock,
)
from generator.model import (
    POSITIVE,
    CompanionBlock,
    Declarations,
    DotProducts,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Twin,
    Values,
)

NAMES = {"c": "complex", "f": "float"}
IN_CPP = {"c": "gr_complex", "f": "float"}


def types(*suffixes: str) -> dict[str, Values]:
    """A suffix has a letter for the input, one for the output and one for the taps."""
    return {
        suffix: {
            "input": NAMES[suffix[0]],
            "output": NAMES[suffix[1]],
            "value": NAMES[suffix[2]],
            "sample": IN_CPP[suffix[0]],
            "tap": IN_CPP[suffix[2]],
            "multiplies": str(2 ** (suffix[0] + suffix[2]).count("c")),
            "label": "{} to {}, {} taps".format(*(NAMES[letter] for letter in suffix)).capitalize(),
        }
        for suffix in suffixes
    }


def menu(ours: Sequence[str], *only_stock: str) -> dict[str, str | None]:
    return {**{suffix: suffix for suffix in ours}, **dict.fromkeys(only_stock)}


def filter_of(interpolation: str, decimation: str, stock_form: str = "direct") -> str:
    settings = f"name, filter_kind::@suffix, {interpolation}, {decimation}, vlen"
    return f"filter_op::make({{{settings}, stock_form::{stock_form}}}, taps, device)"


ALL = ("ccc", "ccf", "fcc", "fff")
DECIMATION = Parameter(
    "decimation", "int", limits=(1, MAX_TAPS), label="Decimation", stock_id="decim", start="1"
)
INTERPOLATION = replace(DECIMATION, name="interpolation", label="Interpolation", stock_id="interp")
TAPS = Parameter(
    "taps",
    "@value list",
    apply="op.set_taps(value)",
    start="firdes.low_pass(1, 1, 0.1, 0.05)",
    by_lane="set_lane_taps",
)
TAP_METHODS = (
    Method("taps", "@value list", "op.taps<@tap>()"),
    Method(
        "set_lane_taps",
        "void",
        "op.set_lane_taps(taps)",
        [
            Parameter(
                "taps",
                "@value matrix",
                convert='rows_from<@tap>(block_name, "taps", '
                'array_for<@tap>(block_name, "taps", {passed}), first_length({passed}))',
            )
        ],
        "A row of taps for each lane. In Python, the constructor and set_taps() take that too. "
        "taps() then has one row after another.",
    ),
)
HISTORY = history("op.taps_per_phase()")


def example(*arguments: str) -> list[Example]:
    """A filter's rate depends on its taps, so it has no target."""
    return [Example(", ".join(arguments), "ccf", min_share_of_copy=None)]


HAS_TAPS = ["len(taps) >= 1"]


def with_sample_delay(id: str, label: str, options: dict[str, str | None]) -> CompanionBlock:
    return like_stock(
        id,
        label,
        menu=options,
        fields=[SAMPLE_DELAY],
        then=[DECLARE_DELAY],
        imports=[FIRDES],
        asserts=HAS_TAPS,
    )


def designed(kind: str, edges: dict[str, str], suffixes: Sequence[str]) -> CompanionBlock:
    """The Low Pass, High Pass or Band Pass Filter, which designs its taps from `edges`."""
    options = {
        f"{family}_{suffix}": {
            **values,
            "block": f"{family}_{suffix}",
            "design": f"complex_{kind}" if suffix[2] == "c" else kind,
            "label": f"{values['label']}, {verb}",
        }
        for suffix, values in types(*suffixes).items()
        for family, verb in (("fir_filter", "decimating"), ("interp_fir_filter", "interpolating"))
    }
    design = [
        Parameter("gain", "double", start="1"),
        Parameter("samp_rate", "double", label="Sample Rate", start="samp_rate"),
        *(Parameter(edge, "double", start=start) for edge, start in edges.items()),
        Parameter("width", "double", label="Transition Width", start="samp_rate / 20"),
        Parameter("win", "int", label="Window", choices=WINDOWS, start="window.WIN_HAMMING"),
        Parameter("beta", "double", 6.76),
    ]
    return like_stock(
        f"{kind}_filter",
        f"{kind.replace('_', ' ').title()} Filter",
        menu=options,
        fields=[replace(DECIMATION, name="decim"), replace(INTERPOLATION, name="interp"), *design],
        given={
            "decimation": "${ interp if type.startswith('interp') else decim }",
            "taps": f"firdes.@design({', '.join(f'${{{each.name}}}' for each in design)})",
            "vlen": "vlen=${vlen}",
        },
        imports=[FIRDES, WINDOW],
        make="@block",
        doc="An FIR filter with taps from firdes. The Type decides whether Decimation or "
        "Interpolation counts.",
    )


CUTOFF = {"cutoff_freq": "samp_rate / 8"}
BAND = {"low_cutoff_freq": "samp_rate / 8", "high_cutoff_freq": "samp_rate / 4"}
DESIGNED = [
    replace(shown, fields=[*shown.fields, POSITIONAL_LANES])
    for shown in (
        designed("low_pass", CUTOFF, ("ccf", "fff")),
        designed("high_pass", CUTOFF, ("ccf", "fff")),
        designed("band_pass", BAND, ("ccf", "fff", "ccc", "fcc")),
    )
]
TRANSLATING = Family(
    "freq_xlating_fir_filter_@suffix",
    "Moves `center_freq` to 0 Hz, filters and decimates.",
    "filter_op::make_translating({name, filter_kind::@kind, 1, decimation, vlen}, taps, "
    "center_freq, sampling_freq, device)",
    [
        DECIMATION,
        TAPS,
        Parameter(
            "center_freq", "double", apply="op.set_center_freq(value)", getter=True, start="0"
        ),
        Parameter(
            "sampling_freq",
            "double",
            limits=POSITIVE,
            getter=True,
            label="Sample Rate",
            stock_id="samp_rate",
            start="samp_rate",
        ),
        POSITIONAL_LANES,
    ],
    {
        suffix: {**values, "kind": f"{suffix[0]}cc", "multiplies": "4" if suffix[0] == "c" else "2"}
        for suffix, values in types("ccc", "ccf", "fcc", "fcf").items()
    },
    [*TAP_METHODS, HISTORY, *DECIMATES],
    [
        like_stock(
            "freq_xlating_fir_filter_xxx",
            "Frequency Xlating FIR Filter",
            menu=menu(("ccc", "ccf", "fcc", "fcf"), "scc", "scf"),
            imports=[FIRDES],
            asserts=HAS_TAPS,
        ),
    ],
    twin=Twin(
        "filter",
        DotProducts("@multiplies", has_fft_form=True),
        example("4", LOW_PASS, "125", "1000"),
        makes_tags="True",
        length="len(taps)",
    ),
    messages={"freq": 'self.set_center_freq(pmt::to_double(number_in(message, "freq")));'},
    template=("class Tap", "freq_xlating_fir_filter<@tap>", ("ccc", "ccf")),
)

FAMILIES = [
    Family(
        "fir_filter_@suffix",
        "A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen` "
        "lanes is filtered by itself.",
        filter_of("1", "decimation"),
        [DECIMATION, TAPS, POSITIONAL_LANES],
        types(*ALL),
        [*TAP_METHODS, HISTORY, *DECIMATES],
        [
            with_sample_delay("fir_filter_xxx", "Decimating FIR Filter", menu(ALL, "fsf", "scc")),
            *DESIGNED,
        ],
        twin=Twin(
            "filter",
            DotProducts("@multiplies", has_fft_form=True),
            example("1", LOW_PASS),
            has_lanes=True,
            length="len(taps)",
        ),
        template=("class Sample, class Tap", "fir_filter<@sample, @tap>", ALL),
    ),
    Family(
        "fft_filter_@suffix",
        "The same computation as fir_filter's, with the stock FFT filter's arguments.",
        filter_of("1", "decimation", "by_fft"),
        [DECIMATION, TAPS, NTHREADS, LANES],
        types("ccc", "ccf", "fff"),
        [*TAP_METHODS, *DECIMATES],
        [with_sample_delay("fft_filter_xxx", "FFT Filter", menu(("ccc", "ccf", "fff")))],
        twin=Twin(
            "filter",
            PerByte(0.35, 0.35),
            example("1", LOW_PASS),
            has_lanes=True,
            differences="It also gives a stream's last samples, which stock holds back in an "
            "unfinished block.",
        ),
    ),
    Family(
        "interp_fir_filter_@suffix",
        "An interpolating FIR filter.",
        filter_of("interpolation", "1"),
        [INTERPOLATION, TAPS, LANES],
        types(*ALL),
        [*TAP_METHODS, HISTORY, *INTERPOLATES],
        [
            with_sample_delay(
                "interp_fir_filter_xxx", "Interpolating FIR Filter", menu(ALL, "fsf", "scc")
            )
        ],
        twin=Twin(
            "filter",
            DotProducts("@multiplies"),
            example("4", LOW_PASS),
            has_lanes=True,
            length="len(taps)",
        ),
    ),
    TRANSLATING,
    Family(
        "rational_resampler_@suffix",
        "Changes the rate by interpolation / decimation. Empty `taps` are designed from "
        "`fractional_bw`, where 0 or less means 0.4.",
        "filter_op::make(resampler_settings({name, filter_kind::@suffix, interpolation, "
        "decimation, vlen}, taps.empty(), int64_t(used.size())), used, device)",
        [
            INTERPOLATION,
            DECIMATION,
            replace(TAPS, default=[], start="[]"),
            Parameter("fractional_bw", "float", 0.0, label="Fractional BW", stock_id="fbw"),
            POSITIONAL_LANES,
        ],
        types(*ALL),
        [
            *TAP_METHODS,
            Method("interpolation", "int", "op.settings().interpolation", is_const=True),
            Method("decimation", "int", "op.settings().decimation", is_const=True),
        ],
        [
            like_stock(
                "rational_resampler_xxx",
                "Rational Resampler",
                menu=menu(ALL),
                fields=[
                    replace(TAPS, start="[]"),
                    Parameter("fbw", "float", 0.0, label="Fractional BW"),
                ],
                given={"taps": "${ taps or '[]' }", "fractional_bw": "${ fbw or 0 }"},
                imports=[FIRDES],
            ),
        ],
        twin=Twin(
            "filter",
            DotProducts("@multiplies", "taps_an_output"),
            example("3", "2"),
            read_back={"taps_an_output": "len(block.taps()) // block.interpolation()"},
            has_lanes=True,
            length="len(taps)",
        ),
        requires='check.that(fractional_bw < 0.5 || !taps.empty(), "fractional_bw", '
        'fractional_bw, "under 0.5");',
        derived=[
            Parameter(
                "used",
                "@value list",
                convert="resampler_taps(name, interpolation, decimation, taps, fractional_bw)",
            )
        ],
        array_base="RationalResamplerOp",
    ),
    Family(
        "hilbert_fc",
        "The analytic signal: the input, delayed by half of `ntaps`, plus j times its Hilbert "
        "transform.",
        "filter_op::make({name, filter_kind::fcc, 1, 1, vlen}, taps, device)",
        [
            Parameter(
                "ntaps",
                "int",
                limits=(1, MAX_TAPS - 1),
                label="Num Taps",
                stock_id="num_taps",
                start="65",
            ),
            Parameter(
                "window",
                "int32",
                0,
                label="Window",
                stock_id="win",
                choices=WINDOWS,
                start="window.WIN_HAMMING",
            ),
            Parameter("param", "double", 6.76, label="Beta", stock_id="beta"),
            LANES,
        ],
        {"": {"input": "float", "output": "complex"}},
        [HISTORY],
        [like_stock("hilbert_fc", "Hilbert", imports=[WINDOW])],
        twin=Twin(
            "filter", DotProducts("2"), [Example("65", min_share_of_copy=None)], has_lanes=True
        ),
        derived=[Parameter("taps", "complex list", convert="analytic_taps(ntaps, window, param)")],
        array_base="HilbertOp",
    ),
    Family(
        "dc_blocker_@suffix",
        "A delay, less two moving averages of length `D` in a row, or with `long_form` four.",
        "filter_op::make({name, filter_kind::@kind, 1, 1, vlen, stock_form::recursive}, "
        "dc_blocker_taps(D, long_form), device)",
        [
            Parameter(
                "D", "int", limits=(1, MAX_TAPS // 4), label="Length", stock_id="length", start="32"
            ),
            Parameter("long_form", "bool", True),
            LANES,
        ],
        {suffix: {**values, "kind": f"{suffix}f"} for suffix, values in COMPLEX_AND_FLOAT.items()},
        [Method("group_delay", "int", "op.taps_per_phase() / 2")],
        [like_stock("dc_blocker_xx", "DC Blocker", menu=menu(("cc", "ff")))],
        twin=Twin(
            "filter",
            PerByte(5, 0.4),
            [Example("32, True", min_share_of_copy=RECURSION_SHARE)],
            has_lanes=True,
            differences="It is an FIR filter, so rounding errors do not build up.",
        ),
        array_base="GroupDelayOp",
    ),
]

DECLARATIONS = Declarations("Filters", "filter.h", ["ops/filter/filter.h"], FAMILIES)
