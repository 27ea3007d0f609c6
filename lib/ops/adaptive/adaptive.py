"""Adaptive filters."""

from generator.common import DTYPE, DTYPE_FROM_MENU, VLEN, dtype_menu
from generator.model import CompanionBlock, Declarations, Family, Method, Parameter, Port


def step(name: str, default: float, label: str) -> Parameter:
    apply = f"op.set_step(&lattice_steps::{name}, value)"
    return Parameter(name, "double", default, apply=apply, getter=True, label=label)


def by_lane(name: str, kind: str, code: str, doc: str) -> Method:
    return Method(name, kind, code, doc=doc, as_array_by_lane=True)


def reported(name: str, kind: str, doc: str) -> Method:
    return by_lane(name, kind, f"op.report().{name}", f"{doc} By lane, then stage.")


def lattice_face(name: str, label: str, dtypes: list[str], asserts: list[str]) -> CompanionBlock:
    return CompanionBlock(
        name,
        label,
        [Port("@input", "vlen", label="reference"), Port("@input", "vlen", label="desired")],
        [
            Port("@input", "vlen", label="error"),
            Port("@input", "vlen", label="estimate", optional=True),
        ],
        menu=dtype_menu(*dtypes),
        fields=[Parameter("frozen", "bool", False)],
        given=DTYPE_FROM_MENU,
        asserts=asserts,
        then=["set_frozen(${frozen})"],
    )


STAGES = Parameter("stages", "int", limits=(1, 1024), start="8")
LATTICE_METHODS = [
    reported("reflection", "complexd list", "Each stage's forward reflection coefficient."),
    reported("taps", "complexd list", "The stages + 1 ladder taps."),
    reported("error_power", "double list", "The error's running power after each ladder tap."),
    by_lane(
        "fir_taps",
        "complexd list",
        "op.filters().estimate",
        "The FIR filter that turns the reference into the estimate. By lane, then delay.",
    ),
    by_lane(
        "prediction_error_filter",
        "complexd list",
        "op.filters().prediction_error",
        "The FIR filter that whitens the reference; its first tap is 1. By lane, then delay.",
    ),
    Method(
        "set_frozen",
        "void",
        "op.set_frozen(frozen)",
        [Parameter("frozen", "bool")],
        "A frozen lattice filters without adapting.",
    ),
    Method("frozen", "bool", "op.frozen()"),
]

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
            STAGES,
            step("mu_lattice", 1e-4, "Lattice Step"),
            step("mu_ladder", 1e-3, "Ladder Step"),
            Parameter("beta", "double", 0.999),
            Parameter("floor", "optional double", None),
            VLEN,
            DTYPE,
        ],
        methods=LATTICE_METHODS,
        companion=[
            lattice_face(
                "lattice",
                "Adaptive Lattice",
                ["cf32", "cf64"],
                [
                    "0 <= beta < 1",
                    "0 <= mu_lattice <= 2.000000001 * (1 - beta)",
                    "0 <= mu_ladder <= 2",
                    "floor is None or floor > 0",
                ],
            )
        ],
    ),
    Family(
        "rls_lattice",
        "Recursive least squares with `stages` + 1 taps, as a lattice that is parallel in time. It "
        "tracks the part of the desired signal that the reference explains, down to the noise "
        "floor, and gives what is left.\n\n"
        "Inputs: reference, desired. Outputs: error and, optionally, estimate. It remembers about "
        "1 / (1 - `forgetting`) samples. `vlen` runs that many independent filters.",
        "lattice_op::make_rls(stages, forgetting, vlen, dtype, device)",
        [STAGES, Parameter("forgetting", "double", 0.999, getter=True), VLEN, DTYPE],
        methods=LATTICE_METHODS,
        companion=[
            lattice_face(
                "rls_lattice",
                "RLS Lattice",
                ["cf32", "cf64", "rf32", "rf64"],
                ["0 < forgetting < 1"],
            )
        ],
    ),
    Family(
        "canceller",
        "What a least-squares fit of `taps` delays of each reference leaves of the desired signal. "
        "It reaches the noise floor.\n\n"
        "Inputs: the references, which are fitted jointly, then desired. Each `interval` samples "
        "get a fit of their own. `lead` delays the desired input, and so the output, for a "
        "reference that arrives late.",
        "canceller_op::make(taps, interval, lead, references, device)",
        [
            Parameter("taps", "int", start="32"),
            Parameter("interval", "int", start="65536"),
            Parameter("lead", "int", 0),
            Parameter("references", "int", 1, (1, 8)),
        ],
        methods=[
            by_lane(
                "taps",
                "complexd list",
                "op.taps()",
                "The last interval's FIR filters, one reference's after another.",
            )
        ],
        companion=[
            CompanionBlock(
                "canceller",
                "Canceller",
                [
                    Port("complex", count="references", label="reference"),
                    Port("complex", label="desired"),
                ],
                [Port("complex", label="residual")],
                asserts=[
                    "1 <= taps <= 2048",
                    "references * taps <= 2048",
                    "interval >= 1",
                    "lead >= 0",
                ],
            )
        ],
        array_base="CancellerOp",
    ),
]

DECLARATIONS = Declarations(
    "Adaptive", "adaptive.h", ["ops/adaptive/canceller.h", "ops/adaptive/lattice.h"], FAMILIES
)
