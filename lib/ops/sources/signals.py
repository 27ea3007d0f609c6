"""Signals made on the device."""

from generator.common import COMPLEX, FLOAT, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Twin

TYPES = {
    "c": {**COMPLEX, "offset": "gr_complex(pmt::to_complex(value))"},
    "f": {**FLOAT, "offset": "pmt::to_float(value)"},
}
MENU: dict[str, str | None] = {"complex": "c", "float": "f", "int": None, "short": None}
ANALOG = "from gnuradio import analog"
WAVEFORMS = {
    "analog.GR_CONST_WAVE": "Constant",
    "analog.GR_SIN_WAVE": "Sine",
    "analog.GR_COS_WAVE": "Cosine",
    "analog.GR_SQR_WAVE": "Square",
    "analog.GR_TRI_WAVE": "Triangle",
    "analog.GR_SAW_WAVE": "Saw Tooth",
}
COMMANDS = " ".join(
    f'if (const auto value = entry_in(message, "{key}")) self.{call};'
    for key, call in (
        ("freq", "set_frequency(pmt::to_double(value))"),
        ("ampl", "set_amplitude(pmt::to_double(value))"),
        ("phase", "set_phase(pmt::to_float(value))"),
        ("offset", "set_offset(@offset)"),
    )
)

FAMILIES = [
    Family(
        "sig_source_@suffix",
        "A constant, a sinusoid, or a square, triangle or sawtooth wave. `waveform` is one of "
        "gnuradio.analog's, such as GR_COS_WAVE.",
        "signal_op<@sample>(name, device)",
        [
            Parameter(
                "sampling_freq",
                "double",
                apply="op.set_sampling_freq(value)",
                getter=True,
                label="Sample Rate",
                stock_id="samp_rate",
                start="samp_rate",
            ),
            Parameter(
                "waveform",
                "int32",
                limits=(100, 105),
                apply="op.set_waveform(value)",
                getter=True,
                choices=WAVEFORMS,
                start="analog.GR_COS_WAVE",
            ),
            Parameter(
                "wave_freq",
                "double",
                apply="op.set_frequency(value)",
                setter="set_frequency(frequency)",
                getter="frequency",
                label="Frequency",
                stock_id="freq",
                start="1000",
            ),
            Parameter(
                "ampl",
                "double",
                apply="op.set_amplitude(value)",
                setter="set_amplitude(amplitude)",
                getter="amplitude",
                label="Amplitude",
                stock_id="amp",
                start="1",
            ),
            Parameter("offset", "@value", 0, apply="op.set_offset(value)", getter=True),
            Parameter(
                "phase", "float", 0, apply="op.set_phase(value)", label="Initial Phase (Radians)"
            ),
        ],
        TYPES,
        [Method("phase", "float", "op.phase()", doc="Of the next sample.")],
        [
            like_stock(
                "analog_sig_source_x",
                "Signal Source",
                menu=MENU | {"byte": None},
                inputs=[],
                imports=[ANALOG],
            )
        ],
        twin=Twin(
            "analog",
            PerByte(0.25, 0.06),
            [Example("4096, analog.GR_COS_WAVE, 37, 1", inputs=0)],
            differences="Sines do not come from a table.",
        ),
        requires='if (waveform != 100) check.positive("sampling_freq", sampling_freq);',
        messages={"cmd": COMMANDS},
        on_arrays=False,
    ),
]

DECLARATIONS = Declarations("Sources and Sinks", "sources.h", ["ops/sources/signals.cuh"], FAMILIES)
