"""Split-step propagation."""

from generator.common import DTYPE_FROM_MENU, dtype_menu
from generator.model import CompanionBlock, Declarations, Family, Parameter, Port

FIELD = [Port("@input", "components * __import__('math').prod(shape)")]


def factors(name: str, label: str) -> Parameter:
    return Parameter(
        name,
        "grid",
        label=label,
        start="1",
        convert='factors_from(block_name, "{name}", {passed}, shape)',
    )


FAMILIES = [
    Family(
        "split_step",
        "Takes each item, a field of `components` arrays of `shape`, through `steps` Strang "
        "steps.\n\n"
        "`half_kinetic` is the half step's factor in FFT order, and `potential` the whole step's "
        "in space; each has one value a point, or one for all. `nonlinear` multiplies |field|^2 in "
        "the exponent. `renormalise` restores the norm each step.",
        "make_split_step({shape, half_kinetic, potential, steps, nonlinear, renormalise, "
        "components}, dtype, device)",
        [
            Parameter("shape", "int list", start="[32, 32]"),
            factors("half_kinetic", "Half Kinetic Factor"),
            factors("potential", "Potential Factor"),
            Parameter("steps", "int", start="1"),
            Parameter("nonlinear", "complexd", 0.0, label="Non-linear", start="0"),
            Parameter("renormalise", "bool", False),
            Parameter("dtype", "str", "cf64"),
            Parameter("components", "int", 1, (1, 64)),
        ],
        companion=[
            CompanionBlock(
                "split_step",
                "Split Step",
                FIELD,
                FIELD,
                menu=dtype_menu("cf64", "cf32"),
                given=DTYPE_FROM_MENU,
                asserts=["1 <= len(shape) <= 3", "min(shape) >= 1", "steps >= 1"],
            )
        ],
    ),
]

DECLARATIONS = Declarations(
    "Propagation", "propagation.h", ["ops/split_step/split_step.h"], FAMILIES
)
