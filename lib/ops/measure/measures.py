"""Blocks that reduce streams to a few figures."""

from dataclasses import replace

from generator.common import (
    ARITHMETIC,
    DTYPE,
    DTYPE_FROM_MENU,
    MAX_ITEM_BYTES,
    NUM_INPUTS,
    RECURSION_SHARE,
    VLEN,
    dtype_menu,
    like_stock,
)
from generator.model import (
    REQUIRED,
    CompanionBlock,
    Declarations,
    Example,
    Family,
    Parameter,
    Port,
    Twin,
)

LENGTH = replace(VLEN, default=REQUIRED, start="1")
ONLY_FLOAT = {"float": "", "int": None, "short": None}
SEARCHED = [Port("float", "vlen", "num_inputs")]


def extreme(name: str, sign: int, adjective: str) -> Family:
    return Family(
        f"{name}_ff",
        f"The {adjective} sample over all inputs: in each lane, or with a `vlen_out` of 1 in the "
        "whole item.",
        f"extreme_op<{sign}>(name, vlen, vlen_out, device)",
        [
            LENGTH,
            Parameter("vlen_out", "int", 1, (1, MAX_ITEM_BYTES), label="Output Vector Length"),
        ],
        companion=[
            like_stock(
                f"blocks_{name}_xx",
                name.title(),
                menu=ONLY_FLOAT,
                fields=[replace(NUM_INPUTS, default=1)],
                inputs=SEARCHED,
                outputs=[Port("float", "vlen_out")],
                asserts=["vlen_out in (1, vlen)"],
            )
        ],
        twin=Twin("blocks", ARITHMETIC, [Example("1", inputs=2)]),
        header="arithmetic.h",
    )


FAMILIES = [
    Family(
        "correlator",
        "The mean of x_i * conj(x_j) over `average` items, for i <= j in row order.\n\n"
        "Up to 64 inputs are vectors of `channels`; the output has such a row for each pair.",
        "make_correlator(inputs, channels, average, device)",
        [
            Parameter("inputs", "int", start="2"),
            Parameter("channels", "int", start="8"),
            Parameter("average", "int", start="1024"),
        ],
        companion=[
            CompanionBlock(
                "correlator",
                "Correlator",
                [Port("complex", "channels", "inputs")],
                [Port("complex", "inputs * (inputs + 1) // 2 * channels")],
                asserts=["2 <= inputs <= 64", "channels >= 1", "average >= 1"],
            )
        ],
        array_base="AveragingOp",
    ),
    Family(
        "squared_error",
        'The "sum", "mse" or "rmse" of two inputs\' difference over each window, in each lane. A '
        "window may be far longer than a buffer.",
        "make_squared_error(window, mode, vlen, dtype, device)",
        [
            Parameter("window", "int", start="1024"),
            Parameter(
                "mode",
                "str",
                "rmse",
                start="rmse",
                choices={"rmse": "RMSE", "mse": "MSE", "sum": "Sum"},
            ),
            VLEN,
            DTYPE,
        ],
        companion=[
            CompanionBlock(
                "squared_error",
                "Squared Error",
                [Port("@input", "vlen", "2")],
                menu={
                    name: {**values, "output": "float" if name.endswith("32") else "f64"}
                    for name, values in dtype_menu("cf32", "cf64", "rf32", "rf64").items()
                },
                given=DTYPE_FROM_MENU,
                asserts=["window >= 1"],
            )
        ],
        header="adaptive.h",
        array_base="AveragingOp",
    ),
    extreme("max", 1, "largest"),
    extreme("min", -1, "smallest"),
    Family(
        "argmax_fs",
        "Where each item's largest sample lies, over up to 64 inputs: the lane, and the input.",
        "extreme_op<1>(name, vlen, 0, device)",
        [replace(LENGTH, limits=(1, 1 << 15))],
        companion=[
            like_stock(
                "blocks_argmax_xx",
                "Argmax",
                menu=ONLY_FLOAT,
                fields=[NUM_INPUTS],
                inputs=SEARCHED,
                outputs=[Port("short", label="max_vec"), Port("short", label="max_inp")],
            )
        ],
        twin=Twin(
            "blocks", ARITHMETIC, [Example("1024", outputs=2, min_share_of_copy=RECURSION_SHARE)]
        ),
        header="arithmetic.h",
    ),
]

DECLARATIONS = Declarations(
    "Measurement",
    "spectral.h",
    [f"ops/measure/{each}" for each in ("correlator.h", "extremes.cuh", "squared_error.h")],
    FAMILIES,
)
