"""Noise made on the device, with stock's samples for a seed."""

from dataclasses import replace

from generator.common import COMPLEX, FLOAT, STOCK_COMPILER, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Twin

TYPES = {"c": COMPLEX, "f": FLOAT}
MENU: dict[str, str | None] = {"complex": "c", "float": "f", "int": None, "short": None}
ANALOG = "from gnuradio import analog"
KIND = Parameter(
    "type",
    "int32",
    limits=(200, 203),
    apply="op.set_type(value)",
    getter=True,
    stock_id="noise_type",
    choices={
        f"analog.GR_{each.upper()}": each
        for each in ("Uniform", "Gaussian", "Laplacian", "Impulse")
    },
    start="analog.GR_GAUSSIAN",
)
AMPLITUDE = Parameter(
    "ampl",
    "float",
    apply="op.set_amplitude(value)",
    setter="set_amplitude(ampl)",
    label="Amplitude",
    stock_id="amp",
    start="1",
)
OF_A_PART = "Of each part of a complex sample, as in stock."
EXAMPLE = Example(
    "analog.GR_GAUSSIAN, 1, 1",
    inputs=0,
    min_share_of_copy=None,
    setters={"set_amplitude": "0.3", "set_type": "analog.GR_UNIFORM"},
)

FAMILIES = [
    Family(
        "noise_source_@suffix",
        "White noise. `type` is one of gnuradio.analog's, such as GR_GAUSSIAN. A `seed` of 0 gives "
        "another stream each time, and any other gives stock's samples.",
        "noise_op<@sample>(name, seed, stock_compiler{imaginary_first, fuses}, device)",
        [KIND, AMPLITUDE, Parameter("seed", "int", 0)],
        TYPES,
        [
            Method("amplitude", "float", "op.amplitude()", doc=OF_A_PART),
            Method(
                "reseed",
                "void",
                "op.reseed(seed)",
                [Parameter("seed", "int")],
                "Begins anew with stock's samples for this seed, even if it is 0.",
            ),
        ],
        [
            like_stock(
                "analog_noise_source_x", "Noise Source", menu=MENU, inputs=[], imports=[ANALOG]
            )
        ],
        twin=Twin(
            "analog",
            PerByte(3, 0.8, gpu=0.02),
            [EXAMPLE],
            differences="Stock's seed of 0 gives the same stream each time. The twin gives that "
            "one if it was moved, or after `reseed(0)`.",
            first_calls={"reseed": "seed"},
            draws_noise=True,
        ),
        derived=STOCK_COMPILER,
        on_arrays=False,
    ),
    Family(
        "fastnoise_source_@suffix",
        "White noise that is picked at random from a pool of `samples` values. Each setter draws a "
        "new pool. Every `seed` gives stock's samples.",
        "pooled_noise_op<@sample>(name, type, ampl, seed, samples, "
        "stock_compiler{imaginary_first, fuses}, device)",
        [
            replace(KIND, apply="op.pool().set_type(value)"),
            replace(
                AMPLITUDE, apply="op.pool().set_amplitude(value)", setter="set_amplitude(amplitude)"
            ),
            Parameter("seed", "unsigned", 0),
            Parameter(
                "samples", "int", 16384, (1, 1 << 24), label="Variate Pool Size", start="8192"
            ),
        ],
        TYPES,
        [
            Method("amplitude", "float", "op.pool().amplitude()", doc=OF_A_PART),
            Method("samples", "@value list", "op.pool().samples()", doc="The pool."),
            Method("sample", "@value", "op.pool().sample()", doc="Takes the stream's next one."),
            Method("sample_unbiased", "@value", "op.pool().sample_with_random_signs()"),
        ],
        [
            like_stock(
                "analog_fastnoise_source_x",
                "Fast Noise Source",
                menu=MENU,
                inputs=[],
                imports=[ANALOG],
            )
        ],
        twin=Twin(
            "analog",
            PerByte(0.3, 0.2, gpu=0.015),
            [EXAMPLE],
            draws_noise=True,
            counts_every_call=True,
        ),
        derived=STOCK_COMPILER,
        on_arrays=False,
    ),
]

DECLARATIONS = Declarations("Sources and Sinks", "sources.h", ["ops/sources/noise.h"], FAMILIES)
