"""Stock's polyphase decimator, interpolator and synthesizer."""

from dataclasses import replace

from generator.common import (
    DECLARE_DELAY,
    FIRDES,
    INTERPOLATES,
    LOW_PASS,
    MAX_PORTS,
    MAX_TAPS,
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
    Port,
    Twin,
)

STREAMS = {"": {"input": "complex", "output": "complex"}}
TAPS = Parameter("taps", "float list", apply="op.set_taps(value)", start=LOW_PASS)
DESIGN_FIELDS = [
    Parameter("taps", "float list", start="[]"),
    Parameter("atten", "double", 100, label="Stop-band Attenuation"),
    SAMPLE_DELAY,
]
PFB = "from gnuradio.filter import firdes, pfb"


def designed_unless_given(hier_block: str, ratio: str) -> str:
    design = f"pfb.{hier_block}.create_taps(${{{ratio}}}, ${{atten}})"
    return f"${{ taps or '[]' }} if len(${{ taps or '[]' }}) else {design}"


def reports_taps(rows: str) -> list[Method]:
    return [
        Method("taps", "float matrix", rows),
        Method("print_taps", "void", f"print_phases({rows})"),
    ]


FAMILIES = [
    Family(
        "pfb_decimator_ccf",
        "One of `decim` channels of a polyphase filter bank. It has an input for each branch, as "
        "stream_to_streams gives them, or with `single_input` takes the stream itself. As in "
        "stock, set_channel() acts only with `use_fft_rotator`.",
        "polyphase_decimator(polyphase_decimator::settings{decim, channel, use_fft_rotator, "
        "use_fft_filters, single_input}, taps, device)",
        [
            Parameter("decim", "int", limits=(1, MAX_PORTS), label="Decimation", start="4"),
            TAPS,
            Parameter(
                "channel", "int", limits=(0, 1 << 32), apply="op.set_channel(value)", start="0"
            ),
            Parameter("use_fft_rotator", "bool", True, label="Use FFT Rotator", stock_id="fft_rot"),
            Parameter(
                "use_fft_filters", "bool", True, label="Use FFT Filters", stock_id="fft_filts"
            ),
            Parameter("single_input", "bool", False, keyword_only=True),
        ],
        STREAMS,
        reports_taps("op.taps_by_phase()"),
        [
            like_stock(
                "pfb_decimator_ccf",
                "Polyphase Decimator",
                fields=DESIGN_FIELDS,
                given={
                    "taps": designed_unless_given("decimator_ccf", "decim"),
                    "single_input": "True",
                },
                imports=[PFB],
                then=[DECLARE_DELAY],
                doc="One channel of a polyphase filter bank. Empty Taps are designed.",
            )
        ],
        twin=Twin(
            "filter",
            PerByte(1, "0.3 + 0.03 * len(taps) / decim"),
            [Example(f"4, {LOW_PASS}, 1", inputs=4, min_share_of_copy=None)],
            rate="1",
            tag_rule="(block.relative_rate(), 0)",
            differences="It also gives a stream's last samples, which stock's FFT filters hold "
            "back. Placed by hand it keeps a tag with its sample, where stock divides the offset "
            "by `decim` once more.",
        ),
        on_arrays=False,
    ),
    Family(
        "pfb_interpolator_ccf",
        "The same computation as interp_fir_filter_ccf's.",
        "filter_op::make({name, filter_kind::ccf, interp, 1, 1}, taps, device)",
        [
            Parameter("interp", "int", limits=(1, MAX_TAPS), label="Interpolation", start="4"),
            replace(TAPS, apply="op.set_taps(value); op.declare_length()"),
        ],
        STREAMS,
        [
            *reports_taps("by_phase(op.taps<float>(), op.settings().interpolation)"),
            history("op.taps_per_phase()"),
            *INTERPOLATES,
        ],
        [
            like_stock(
                "pfb_interpolator_ccf",
                "Polyphase Interpolator",
                fields=DESIGN_FIELDS,
                given={"taps": designed_unless_given("interpolator_ccf", "interp")},
                imports=[PFB],
                then=[DECLARE_DELAY],
                doc="An interpolating FIR filter. Empty Taps are designed.",
            )
        ],
        twin=Twin("filter", DotProducts("2"), [Example(f"4, {LOW_PASS}", min_share_of_copy=None)]),
    ),
    Family(
        "pfb_synthesizer_ccf",
        "Joins up to `numchans` streams into one of `numchans` times their rate. With `twox` the "
        "channels lie half as far apart, and there are twice as many to choose from.",
        "polyphase_synthesizer::make(numchans, taps, twox, device)",
        [
            Parameter("numchans", "int", limits=(1, MAX_PORTS), label="Channels", start="2"),
            TAPS,
            Parameter("twox", "bool", False, label="2x Sample Rate"),
        ],
        STREAMS,
        [
            *reports_taps("op.taps_by_bin()"),
            Method("channel_map", "int list", "op.channel_map()"),
            Method(
                "set_channel_map", "void", "op.set_channel_map(map)", [Parameter("map", "int list")]
            ),
            *INTERPOLATES,
        ],
        [
            like_stock(
                "pfb_synthesizer_ccf",
                "Polyphase Synthesizer",
                inputs=[Port("complex", count="connections")],
                fields=[
                    Parameter("connections", "int", start="2"),
                    SAMPLE_DELAY,
                    Parameter("ch_map", "int list", label="Channel Map", start="[]"),
                ],
                asserts=["1 <= connections <= numchans"],
                imports=[FIRDES],
                then=["set_channel_map(${ch_map})", DECLARE_DELAY],
            )
        ],
        twin=Twin(
            "filter",
            PerByte(
                "(1 + twox) * (1.2 + 0.01 * len(taps) / numchans)",
                "0.35 + 0.02 * len(taps) / numchans",
                0.02,
            ),
            [Example(f"4, {LOW_PASS}", inputs=4, min_share_of_copy=None)],
        ),
        on_arrays=False,
    ),
]

DECLARATIONS = Declarations(
    "Spectra and Filter Banks",
    "spectral.h",
    ["core/phases.h", "ops/filter_bank/decimator.h", "ops/filter_bank/synthesizer.h"],
    FAMILIES,
)
