"""Loops that follow a carrier, or a level."""

from collections.abc import Sequence
from dataclasses import replace

from generator.common import (
    COMPLEX_AND_FLOAT,
    COMPLEX_OR_FLOAT_MENU,
    CONSTELLATION,
    LANES,
    PARALLEL_ITEMS,
    SLICER,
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

COMPLEX_PORTS = {"": {"input": "complex", "output": "complex"}}
SHARE = (0, 1)
GPU_BYTE = 0.04  # a path takes about a dozen passes
PHASE_FORM = "After a long call on a GPU, `get_phase()` may be a whole turn from stock's."


def bandwidth(name: str, stock_id: str = "w") -> Parameter:
    return Parameter(
        name,
        "float",
        limits=(0, 1e6),
        apply="op.set_bandwidth(value)",
        setter="set_loop_bandwidth(bw)",
        getter="get_loop_bandwidth",
        label="Loop Bandwidth",
        stock_id=stock_id,
        start="0.0628",
    )


def frequency_limit(name: str, side: str, start: str) -> Parameter:
    return Parameter(
        name,
        "float",
        apply=f"op.loop.{side}_frequency = value",
        setter=f"set_{side}_freq(freq)",
        label=f"{side.title()} Frequency",
        start=start,
    )


OSCILLATOR = [
    setter("set_damping_factor", "df", "op.set_damping(df)", POSITIVE),
    setter("set_alpha", "alpha", "void(op.loop.alpha = alpha)", SHARE),
    setter("set_beta", "beta", "void(op.loop.beta = beta)", SHARE),
    setter("set_frequency", "freq", "op.set_frequency(freq)", None),
    setter("set_phase", "phase", "op.set_phase(phase)", None),
    Method("get_damping_factor", "float", "op.design.damping"),
    Method("get_alpha", "float", "op.loop.alpha"),
    Method("get_beta", "float", "op.loop.beta"),
    Method("get_frequency", "float", "op.lanes[0].frequency", doc="Of the first lane."),
    Method("get_phase", "float", "op.lanes[0].phase", doc="Of the first lane."),
    Method("get_max_freq", "float", "op.loop.max_frequency"),
    Method("get_min_freq", "float", "op.loop.min_frequency"),
    Method("update_gains", "void", "op.update_gains()"),
    setter("advance_loop", "error", "op.steer(error)", None),
    Method("phase_wrap", "void", "op.wrap_phase()"),
    Method("frequency_limit", "void", "op.limit_frequency()"),
    PARALLEL_ITEMS,
]
FREQUENCY_LIMITS = [
    setter(f"set_{side}_freq", "freq", f"void(op.loop.{side}_frequency = freq)", None)
    for side in ("max", "min")
]


def optional(*labels: str) -> list[Port]:
    return [Port("float", "vlen", label=each, optional=True) for each in labels]


def cost(stock: float | str, cpu: float | str, item_bytes: int) -> PerByte:
    """From nanoseconds for each item. With its phase connected, a loop runs on the host."""
    each = f"({item_bytes} + 4 * (outputs - 1))"
    return PerByte(f"({stock}) / {each}", f"({cpu}) / {each}", GPU_BYTE, "outputs > 2")


def example(arguments: str) -> list[Example]:
    return [Example(arguments, min_share_of_copy=None, tolerance=1e-4)]


def pll(
    name: str,
    label: str,
    doc: str,
    output: str,
    times: tuple[int, int],
    more: Sequence[Method] = (),
) -> Family:
    is_real = output == "frequency"
    return Family(
        name,
        f"A phase-locked loop. {doc} Frequencies are in radians a sample.",
        f"pll_op<maths::pll_output::{output}>(name, vlen, device)",
        [
            bandwidth("loop_bw"),
            frequency_limit("max_freq", "max", "1"),
            frequency_limit("min_freq", "min", "-1"),
            LANES,
        ],
        {"": {"input": "complex", "output": "float" if is_real else "complex"}},
        [*OSCILLATOR, *more],
        [like_stock(f"analog_{name}", label)],
        array_base="loops.Loop",
        twin=Twin(
            "analog", cost(*times, 12 if is_real else 16), example("0.03, 1, -1"), PHASE_FORM
        ),
    )


def level(name: str, default: float, field: str, argument: str = "") -> Parameter:
    own_setter = f"set_{name}({argument or name})"
    return Parameter(
        name, "float", default, apply=f"op.loop.{field} = value", setter=own_setter, getter=True
    )


def edge_filter(name: str, kind: str, limits: tuple[float, float] | str, **more: str) -> Parameter:
    return replace(Parameter(name, kind, limits=limits, getter=True), **more)


FAMILIES = [
    pll(
        "pll_carriertracking_cc",
        "PLL Carrier Tracking",
        "It turns its input so that the carrier lies on the real axis.",
        "carrier",
        (23, 10),
        [
            Method("lock_detector", "bool", "op.loop.is_locked(op.lanes[0])"),
            Method(
                "squelch_enable",
                "bool",
                "op.loop.has_squelch = arg0",
                [Parameter("arg0", "bool")],
                "Gives zeros while it is not locked.",
            ),
            Method(
                "set_lock_threshold",
                "float",
                "op.loop.lock_threshold = arg0",
                [Parameter("arg0", "float")],
            ),
        ],
    ),
    pll(
        "pll_freqdet_cf", "PLL Frequency Detector", "It gives its frequency.", "frequency", (11, 6)
    ),
    pll(
        "pll_refout_cc",
        "PLL Carrier Regeneration",
        "It gives its oscillator.",
        "reference",
        (19, 7),
    ),
    Family(
        "costas_loop_cc",
        "Takes the carrier's phase off PSK of `order` 2, 4 or 8. Optional outputs have the "
        "frequency, the phase and the error. A phase_est tag sets the phase. With `use_snr` it "
        "decides softly, by the noise's power in dB from the message port.",
        "costas_op(name, order, use_snr, vlen, device)",
        [
            bandwidth("loop_bw"),
            Parameter("order", "int", start="4"),
            Parameter("use_snr", "bool", False, label="Use SNR"),
            LANES,
        ],
        COMPLEX_PORTS,
        [
            *OSCILLATOR,
            *FREQUENCY_LIMITS,
            Method("error", "float", "op.lanes[0].error"),
            setter("set_noise_db", "db", "void(op.loop.noise = std::pow(10.f, db / 10))", None),
        ],
        [
            like_stock(
                "digital_costas_loop_cc",
                "Costas Loop",
                outputs=[Port("complex", "vlen"), *optional("frequency", "phase", "error")],
            )
        ],
        messages={"noise": "self.set_noise_db(float(pmt::to_double(message)));"},
        array_base="loops.Loop",
        twin=Twin("digital", cost(22, 15, 16), example("0.01, 4"), PHASE_FORM, reads_tags=True),
    ),
    Family(
        "constellation_receiver_cb",
        "Follows the carrier by the angle from each sample to its point of `constellation`, and "
        "gives that point's number. Optional outputs have the error, the phase, the frequency and "
        "the turned sample. A tag acts as a message to the port of its name.",
        "receiver_op(name, table, vlen, device)",
        [
            CONSTELLATION,
            bandwidth("loop_bw", "loop_bw"),
            frequency_limit("fmin", "min", "-0.25"),
            frequency_limit("fmax", "max", "0.25"),
            LANES,
        ],
        {"": {"input": "complex"}},
        [
            *OSCILLATOR,
            setter("phase_error_tracking", "phase_error", "op.track_error(phase_error)", None),
            Method("rotate_phase", "void", "op.rotate(radians)", [Parameter("radians", "double")]),
        ],
        [
            like_stock(
                "digital_constellation_receiver_cb",
                "Constellation Receiver",
                outputs=[
                    Port("byte", "vlen"),
                    *optional("error", "phase", "frequency"),
                    Port("complex", "vlen", label="symbol", optional=True),
                ],
                imports=["from gnuradio import digital"],
            )
        ],
        derived=[SLICER],
        then="follow_constellation_tags(*made);",
        messages={
            "set_constellation": "give_constellation(self, constellation_in(message));",
            "rotate_phase": "self.rotate_phase(pmt::to_double(message));",
        },
        array_base="loops.Loop",
        twin=Twin(
            "digital",
            cost(42, 22, 9),
            example("digital.constellation_qpsk().base(), 0.01, -0.25, 0.25"),
            PHASE_FORM,
            reads_tags=True,
        ),
    ),
    Family(
        "fll_band_edge_cc",
        "Takes a frequency offset off a signal with root-raised-cosine pulses, by balancing the "
        "power at its band's two edges. The output is `filter_size` samples late. Optional outputs "
        "have the frequency, the phase and the error.",
        "band_edge_op(name, samps_per_sym, rolloff, filter_size, has_unit_energy, vlen, device)",
        [
            edge_filter(
                "samps_per_sym",
                "float",
                POSITIVE,
                apply="op.set_samples_a_symbol(value)",
                setter="set_samples_per_symbol(sps)",
                getter="samples_per_symbol",
                label="Samples per Symbol",
                start="4",
            ),
            edge_filter("rolloff", "float", SHARE, apply="op.set_rolloff(value)", start="0.35"),
            edge_filter("filter_size", "int", (1, 4096), apply="op.set_size(value)", start="45"),
            bandwidth("bandwidth"),
            LANES,
        ],
        COMPLEX_PORTS,
        [
            *OSCILLATOR,
            *FREQUENCY_LIMITS,
            Method("print_taps", "void", "notify(op.taps_as_text())"),
            history("op.history()"),
        ],
        [
            like_stock(
                "digital_fll_band_edge_cc",
                "FLL Band-Edge",
                outputs=[Port("complex", "vlen"), *optional("freq", "phase", "error")],
                fields=[Parameter("type", "str", choices={"cc": "Complex"}, start="cc")],
            )
        ],
        derived=[Parameter("has_unit_energy", "bool", convert="gnuradio_is_at_least(11)")],
        array_base="loops.BandEdgeLoop",
        twin=Twin(
            "digital",
            cost("30 + 0.7 * filter_size", "20 + 0.1 * filter_size", 16),
            example("4, 0.35, 45, 0.002"),
            "Nothing corrects its phase, so rounding turns stock's output and the twin's slowly "
            "apart.",
            length="filter_size",
        ),
    ),
    Family(
        "agc2_@suffix",
        "Multiplies by a gain that falls by a rate times the output's excess over `reference`. The "
        "rate is `attack_rate` where that excess is above the gain, and else `decay_rate`. A "
        "`max_gain` of 0 means no limit.",
        "agc2_op<@sample>(name, vlen, device)",
        [
            level("attack_rate", 0.1, "attack", "rate"),
            level("decay_rate", 0.01, "decay", "rate"),
            level("reference", 1.0, "reference"),
            Parameter("gain", "float", 1.0, apply="op.set_gain(value)"),
            replace(level("max_gain", 0.0, "max_gain"), start="65536"),
            LANES,
        ],
        COMPLEX_AND_FLOAT,
        [Method("gain", "float", "op.lanes[0].gain", doc="Of the first lane."), PARALLEL_ITEMS],
        [like_stock("analog_agc2_xx", "AGC2", menu=COMPLEX_OR_FLOAT_MENU)],
        twin=Twin(
            "analog",
            PerByte(0.8, 0.45, GPU_BYTE / 2),
            [Example("0.1, 0.01", min_share_of_copy=None, tolerance=1e-5)],
            "The default `max_gain` is GNU Radio 3.10.12's; 3.10.5 has 65536.",
            read_back={"max_gain": "block.max_gain()"},
        ),
    ),
]

DECLARATIONS = Declarations(
    "Synchronisers",
    "carriers.h",
    [f"ops/loops/{each}.cuh" for each in ("agc2", "band_edge", "costas", "pll", "receiver")],
    FAMILIES,
)
