"""Polyphase filter banks."""

from generator.common import (
    DECLARE_DELAY,
    FIRDES,
    LOW_PASS,
    MAX_PORTS,
    SAMPLE_DELAY,
    history,
    like_stock,
)
from generator.model import (
    POSITIVE,
    CompanionBlock,
    Declarations,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Port,
    Twin,
)

STREAM = [Port("complex")]
CHANNELS = Parameter("channels", "int", start="8")
DECIMATION = Parameter(
    "decimation", "int", None, start="4", convert="decimation_from(block_name, {passed}, channels)"
)
DECIMATION_FITS = "1 <= decimation <= channels"
BY_PHASE = "by_phase(op.taps(), int64_t(op.shape().outputs.size()))"
DESIGNED_UNLESS_GIVEN = (
    "${ taps or '[]' } if len(${ taps or '[]' }) else "
    "pfb.channelizer_ccf.create_taps(${nchans}, ${atten})"
)

FAMILIES = [
    Family(
        "channelizer",
        "A polyphase filter bank. Channel k lies at k / channels cycles a sample; channel_of() "
        "finds it.\n\n"
        "`decimation` is `channels` by default, and half that oversamples twice. Without `taps`, "
        "the filter reaches 80 dB. `select` keeps some channels, in its order. The output is one "
        "vector stream, or with `ports` a stream a channel.",
        "channelizer_op::make(channels, taps, decimation ? decimation : channels, select, ports, "
        "device)",
        [
            CHANNELS,
            Parameter("taps", "float list", None, apply="op.set_taps(value)"),
            DECIMATION,
            Parameter("select", "int list", None, start="[]"),
            Parameter("ports", "bool", False, label="A Port per Channel"),
        ],
        methods=[Method("taps", "float list", "op.taps()")],
        companion=[
            CompanionBlock(
                "channelizer",
                "Channelizer",
                STREAM,
                [
                    Port(
                        "complex",
                        "1 if ports else len(select) or channels",
                        "(len(select) or channels) if ports else 1",
                    )
                ],
                asserts=[
                    DECIMATION_FITS,
                    "len(select) == 0 or -channels <= min(select) <= max(select) < channels",
                ],
                imports=[FIRDES],
            )
        ],
    ),
    Family(
        "synthesizer",
        "Joins a channelizer's channels into one stream.\n\n"
        "With both blocks' default taps, and `decimation` at most half of `channels`, the pair "
        "returns its input, delay() samples late.",
        "make_synthesizer(channels, taps, decimation ? decimation : channels, device)",
        [CHANNELS, Parameter("taps", "float list", None), DECIMATION],
        methods=[Method("delay", "int", "op.shape().delay", is_const=True)],
        companion=[
            CompanionBlock(
                "synthesizer",
                "Synthesizer",
                [Port("complex", "channels")],
                STREAM,
                asserts=[DECIMATION_FITS, "len(taps) == 0 or len(taps) >= decimation"],
                imports=[FIRDES],
            )
        ],
    ),
    Family(
        "tuner_bank",
        "Many translating filters on one stream. Each channel equals freq_xlating_fir_filter_ccf "
        "at its own frequency, or _ccc if the taps are complex.\n\n"
        "The output is one vector stream, or with `ports` a stream a channel. A message "
        "(channel . hz) retunes one.",
        "tuner_bank_op::make(decimation, taps, frequencies, sample_rate, ports, device)",
        [
            Parameter("decimation", "int", start="10"),
            Parameter("taps", "complex list", start="firdes.low_pass(1, 1, 0.03, 0.02)"),
            Parameter("frequencies", "double list", start="[-samp_rate / 4, samp_rate / 4]"),
            Parameter("sample_rate", "double", limits=POSITIVE, start="samp_rate"),
            Parameter("ports", "bool", False, label="A Port per Channel"),
        ],
        methods=[
            Method(
                "set_frequency",
                "void",
                "op.set_frequency(channel, hz)",
                [Parameter("channel", "int"), Parameter("hz", "double")],
            ),
            Method(
                "set_frequencies",
                "void",
                "op.set_frequencies(frequencies)",
                [Parameter("frequencies", "double list")],
                "Retunes the channels whose frequency differs.",
            ),
            Method("frequencies", "double list", "op.frequencies()"),
            Method(
                "set_taps",
                "void",
                "op.set_taps(taps, channel)",
                [Parameter("taps", "complex list"), Parameter("channel", "int", -1)],
                "Of one channel, or by default of all.",
            ),
        ],
        messages={
            "freq": "self.set_frequency(pmt::to_long(pmt::car(message)), "
            'pmt::to_double(number_in(pmt::cdr(message), "freq")));'
        },
        companion=[
            CompanionBlock(
                "tuner_bank",
                "Tuner Bank",
                STREAM,
                [
                    Port(
                        "complex",
                        "1 if ports else len(frequencies)",
                        "len(frequencies) if ports else 1",
                    )
                ],
                asserts=["decimation >= 1", "len(taps) >= 1", "1 <= len(frequencies) <= 4096"],
                imports=[FIRDES],
                callbacks=["set_taps(${taps})", "set_frequencies(${frequencies})"],
            )
        ],
    ),
    Family(
        "pfb_channelizer_ccf",
        "A polyphase filter bank with a port for each channel. It has an input for each branch, as "
        "stream_to_streams gives them, or with `single_input` takes the stream itself.",
        "channelizer_op::make_as_stock(numchans, taps, oversample_rate, single_input, device)",
        [
            Parameter(
                "numchans",
                "int",
                limits=(1, MAX_PORTS),
                label="Channels",
                stock_id="nchans",
                start="4",
            ),
            Parameter("taps", "float list", apply="op.set_taps(value)"),
            Parameter(
                "oversample_rate", "float", label="Oversampling Ratio", stock_id="osr", start="1.0"
            ),
            Parameter("single_input", "bool", False, keyword_only=True),
        ],
        methods=[
            Method("taps", "float matrix", BY_PHASE),
            Method("print_taps", "void", f"print_phases({BY_PHASE})"),
            history(f"int64_t({BY_PHASE}[0].size()) + 1"),
            Method("channel_map", "int list", "op.channel_map()"),
            Method(
                "set_channel_map", "void", "op.set_channel_map(map)", [Parameter("map", "int list")]
            ),
        ],
        companion=[
            like_stock(
                "pfb_channelizer_ccf",
                "Polyphase Channelizer",
                inputs=STREAM,
                outputs=[Port("complex", count="nchans", optional=True)],
                fields=[
                    Parameter("taps", "float list", start="[]"),
                    Parameter("atten", "double", 100, label="Attenuation"),
                    SAMPLE_DELAY,
                    Parameter("ch_map", "int list", label="Channel Map", start="[]"),
                ],
                given={"taps": DESIGNED_UNLESS_GIVEN, "single_input": "True"},
                imports=["from gnuradio.filter import firdes, pfb"],
                then=["set_channel_map(${ch_map})", DECLARE_DELAY],
                doc="A polyphase filter bank with a port for each channel. Empty Taps are "
                "designed.",
            )
        ],
        twin=Twin(
            "filter",
            PerByte(1, 0.45),
            [Example(f"4, {LOW_PASS}, 1", inputs=4, outputs=4, min_share_of_copy=None)],
            tag_rule="(block.relative_rate(), 0)",
        ),
        on_arrays=False,
    ),
]

CHANNEL_OF = """\
/// The channel nearest to `frequency`, for a band of `sample_rate` around `center`.
GPUDSP_API int64_t channel_of(double frequency, int64_t channels, double sample_rate,
                              double center = 0);
"""

DECLARATIONS = Declarations(
    "Spectra and Filter Banks",
    "spectral.h",
    [
        "core/phases.h",
        "ops/filter_bank/channelizer.h",
        "ops/filter_bank/synthesizer.h",
        "ops/filter_bank/tuner_bank.h",
    ],
    FAMILIES,
    CHANNEL_OF,
)
