"""Adaptive filters."""

from generator.common import DTYPE, DTYPE_FROM_MENU, VLEN, dtype_menu
from generator.model import Declarations, Face, Family, Method, Parameter, Port


def step(name: str, default: float, label: str) -> Parameter:
    apply = f"op.set_step(&lattice_steps::{name}, value)"
    return Parameter(name, "double", default, apply=apply, getter=True, label=label)


def reported(name: str, kind: str, doc: str) -> Method:
    return Method(
        name, kind, f"op.report().{name}", doc=f"{doc} By lane, then stage.", as_array_by_lane=True
    )


FAMILIES = [
    Family(
        "lattice",
        "A gradient adaptive lattice with a normalised ladder, parallel in time. It tracks the "
        "part of the desired signal that the reference explains, and gives what is left.\n\n"
        "Inputs: reference, desired. Outputs: error and, optionally, estimate. `beta` is how "
        "slowly the stages' energies forget. `floor` regularises the steps; without one, it "
        "follows a hundredth of the reference's power. `vlen` runs that many independent filters.",
        "lattice_op::make(stages, {mu_lattice, mu_ladder, beta}, floor, vlen, dtype, device)",
        [
            Parameter("stages", "int", limits=(1, 1024), start="8"),
            step("mu_lattice", 1e-4, "Lattice Step"),
            step("mu_ladder", 1e-3, "Ladder Step"),
            Parameter("beta", "double", 0.999),
            Parameter("floor", "optional double", None),
            VLEN,
            DTYPE,
        ],
        methods=[
            reported("reflection", "complexd list", "Each stage's reflection coefficient."),
            reported("taps", "complexd list", "The stages + 1 ladder taps."),
            reported(
                "error_power",
                "double list",
                "The error's power after each ladder tap, smoothed by beta.",
            ),
            Method(
                "set_frozen",
                "void",
                "op.set_step(&lattice_steps::frozen, frozen)",
                [Parameter("frozen", "bool")],
                "A frozen lattice filters without adapting.",
            ),
            Method("frozen", "bool", "op.steps().frozen"),
        ],
        faces=[
            Face(
                "lattice",
                "Adaptive Lattice",
                [
                    Port("@input", "vlen", label="reference"),
                    Port("@input", "vlen", label="desired"),
                ],
                [
                    Port("@input", "vlen", label="error"),
                    Port("@input", "vlen", label="estimate", optional=True),
                ],
                menu=dtype_menu("cf32", "cf64"),
                fields=[Parameter("frozen", "bool", False)],
                given=DTYPE_FROM_MENU,
                asserts=[
                    "0 <= beta < 1",
                    "0 <= mu_lattice <= 2.000000001 * (1 - beta)",
                    "0 <= mu_ladder <= 2",
                    "floor is None or floor > 0",
                ],
                then=["set_frozen(${frozen})"],
            )
        ],
    ),
    Family(
        "canceller",
        "What a least-squares fit of `taps` delays of the reference leaves of the desired signal. "
        "It reaches the noise floor.\n\n"
        "Inputs: reference, desired. Each `interval` samples get a fit of their own. `lead` delays "
        "the desired input, and so the output, for a reference that arrives late.",
        "make_canceller(taps, interval, lead, device)",
        [
            Parameter("taps", "int", start="32"),
            Parameter("interval", "int", start="65536"),
            Parameter("lead", "int", 0),
        ],
        faces=[
            Face(
                "canceller",
                "Canceller",
                [Port("complex", label="reference"), Port("complex", label="desired")],
                [Port("complex", label="residual")],
                asserts=["1 <= taps <= 2048", "interval >= 1", "lead >= 0"],
            )
        ],
    ),
]

DECLARATIONS = Declarations(
    "Adaptive", "adaptive.h", ["ops/adaptive/canceller.h", "ops/adaptive/lattice.h"], FAMILIES
)
