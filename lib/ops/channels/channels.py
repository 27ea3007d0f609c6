"""Models of radio channels."""

from generator.common import COMPLEX, STOCK_COMPILER, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Twin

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
    ),
]

DECLARATIONS = Declarations(
    "Channel Models", "channels.h", ["ops/channels/channel_model.h"], FAMILIES
)
