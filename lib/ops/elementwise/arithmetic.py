"""Arithmetic on each sample."""

from generator.common import (
    ARITHMETIC,
    COMPLEX,
    COMPLEX_AND_FLOAT,
    FLOAT,
    LANES,
    NUM_INPUTS,
    NUMBER_MENU,
    VLEN,
    history,
    like_stock,
)
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Port, Twin

ONLY_COMPLEX = {"cc": COMPLEX}
MANY_INPUTS = [Port("@input", "vlen", "num_inputs")]
TWO_INPUTS = [Port("@input", "vlen", "2")]


def across_inputs(name: str, function: str, doc: str, has_vector_name: bool = False) -> Family:
    shown = like_stock(
        f"blocks_{name}_xx",
        function.title(),
        menu=NUMBER_MENU,
        fields=[NUM_INPUTS],
        inputs=MANY_INPUTS,
    )
    return Family(
        f"{name}_@suffix",
        doc,
        f"combine_op<maths::{function}<@sample>>(name, vlen, 1, true, device)",
        [VLEN],
        COMPLEX_AND_FLOAT,
        companion=[shown],
        twin=Twin("blocks", ARITHMETIC, [Example(inputs=2)]),
        aliases=[f"{name}_v@suffix"] if has_vector_name else [],
    )


def constant(start: str) -> Parameter:
    apply = "op.function.k = on_device(value)"
    return Parameter(
        "k", "@value", apply=apply, getter=True, label="Constant", stock_id="const", start=start
    )


def by_lane(name: str, doc: str, start: str, menu: dict[str, str | None]) -> Family:
    scalar_or_list = "${ type.input if vlen == 1 else type.input + '_vector' }"
    field = Parameter("const", "either", label="Constant", start=start, convert=scalar_or_list)
    return Family(
        f"{name}_const_v@suffix",
        doc,
        f"lane_map_op<maths::{name}<@sample>>(name, k, device)",
        [Parameter("k", "@value list", apply="op.set_k(value)", getter=True, stock_id="const")],
        COMPLEX_AND_FLOAT,
        companion=[
            like_stock(
                f"blocks_{name}_const_vxx",
                f"{name.title()} Const",
                menu=menu,
                fields=[field, VLEN],
                make=f"{name}_const_${{ 'v' if vlen() > 1 else '' }}@suffix",
                doc=f"{doc} With a Vector Length of 1 the constant is a number, and otherwise a "
                "list.",
            )
        ],
        twin=Twin("blocks", ARITHMETIC, [Example("[2] * 64")]),
    )


TAG_POLICIES = {
    "gr.TPP_ALL_TO_ALL": "All to All",
    "gr.TPP_ONE_TO_ONE": "One to One",
    "gr.TPP_DONT": "None",
    "gr.TPP_CUSTOM": "By the Matrix",
}

FAMILIES = [
    across_inputs("add", "add", "The sum of the inputs.", has_vector_name=True),
    across_inputs("sub", "subtract", "The first input less the others."),
    across_inputs("multiply", "multiply", "The product of the inputs.", has_vector_name=True),
    across_inputs("divide", "divide", "The first input divided by the others."),
    Family(
        "multiply_conjugate_@suffix",
        "The first input times the conjugate of the second.",
        "combine_op<maths::multiply_conjugate>(name, vlen, 2, false, device)",
        [VLEN],
        ONLY_COMPLEX,
        companion=[
            like_stock("blocks_multiply_conjugate_cc", "Multiply Conjugate", inputs=TWO_INPUTS)
        ],
        twin=Twin("blocks", ARITHMETIC, [Example(inputs=2)]),
    ),
    Family(
        "add_const_@suffix",
        "The input plus `k`.",
        "map_op<maths::add_const<@sample>>(name, vlen, device)",
        [constant("0"), LANES],
        COMPLEX_AND_FLOAT,
        twin=Twin("blocks", ARITHMETIC, [Example("2", "ff")], has_lanes=True),
    ),
    by_lane(
        "add", "Each lane of the input plus its own constant.", "0", {**NUMBER_MENU, "byte": None}
    ),
    Family(
        "multiply_const_@suffix",
        "The input times `k`.",
        "map_op<maths::multiply_const<@sample>>(name, vlen, device)",
        [constant("1"), VLEN],
        COMPLEX_AND_FLOAT,
        companion=[like_stock("blocks_multiply_const_xx", "Fast Multiply Const", menu=NUMBER_MENU)],
        twin=Twin("blocks", ARITHMETIC, [Example("2")], has_lanes=True),
    ),
    by_lane("multiply", "Each lane of the input times its own constant.", "1", NUMBER_MENU),
    Family(
        "conjugate_@suffix",
        "The complex conjugate.",
        "map_op<maths::conjugated>(name, vlen, device)",
        [LANES],
        ONLY_COMPLEX,
        companion=[like_stock("blocks_conjugate_cc", "Complex Conjugate")],
        twin=Twin("blocks", ARITHMETIC, [Example()], has_lanes=True),
    ),
    Family(
        "abs_@suffix",
        "The absolute value.",
        "map_op<maths::absolute>(name, vlen, device)",
        [VLEN],
        {"ff": FLOAT},
        companion=[
            like_stock("blocks_abs_xx", "Abs", menu={"float": "ff", "int": None, "short": None})
        ],
        twin=Twin("blocks", ARITHMETIC, [Example()], has_lanes=True),
    ),
    Family(
        "nlog10_@suffix",
        "n log10(x) + k. Zero and below count as 1.2e-38, and infinity as 3.4e38, so the result is "
        "finite.",
        "map_op<maths::nlog10>(name, vlen, device, maths::nlog10(n, k, keeps_nan))",
        [Parameter("n", "float", 1.0, label="n"), VLEN, Parameter("k", "float", 0.0, label="k")],
        {"ff": FLOAT},
        companion=[like_stock("blocks_nlog10_ff", "Log10")],
        twin=Twin("blocks", PerByte(0.15, 0.1), [Example("10")], has_lanes=True),
        derived=[Parameter("keeps_nan", "bool", convert="stock_logarithm_keeps_nan()")],
    ),
    Family(
        "multiply_matrix_@suffix",
        "Each output is a row of `A` times the inputs. `A` has at most 128 rows and 128 columns.",
        "matrix_op<@public>(name, A, tag_propagation_policy, device)",
        [
            Parameter(
                "A",
                "@value matrix",
                label="Matrix A",
                start="((1, 0), (0, 1))",
                longest="max_ports",
            ),
            Parameter(
                "tag_propagation_policy",
                "int32",
                1,
                (0, 3),
                choices=TAG_POLICIES,
                start="gr.TPP_ALL_TO_ALL",
            ),
        ],
        {"ff": {**FLOAT, "public": "float"}, "cc": {**COMPLEX, "public": "gr_complex"}},
        [
            Method("get_A", "@value matrix", "op.matrix()"),
            Method(
                "set_A",
                "bool",
                "op.set_matrix(new_A)",
                [Parameter("new_A", "@value matrix", longest="max_ports")],
                "False, and no change, unless the shape is the same.",
            ),
        ],
        [
            like_stock(
                "blocks_multiply_matrix_xx",
                "Multiply by Matrix",
                menu={"float": "ff", "complex": "cc"},
                inputs=[Port("@input", count="len(A[0])")],
                outputs=[Port("@output", count="len(A)")],
                callbacks=["set_A(${A})"],
            )
        ],
        twin=Twin("blocks", ARITHMETIC, [Example("[[1, 2], [3, 4]]", "cc", inputs=2, outputs=2)]),
        messages={"set_A": "set_matrix_of(self, @value_matrix_in(message));"},
    ),
    Family(
        "rotator_@suffix",
        "Turns the phase on by `phase_inc` radians with each item.",
        "rotator_op(name, tag_inc_updates, vlen, device)",
        [
            Parameter(
                "phase_inc", "double", 0.0, apply="op.set_phase_inc(value)", label="Phase Increment"
            ),
            Parameter(
                "tag_inc_updates", "bool", False, label="Tag Updates", stock_id="tag_inc_update"
            ),
            LANES,
        ],
        ONLY_COMPLEX,
        [
            Method(
                "schedule",
                "void",
                "op.schedule_phase_inc(inc, offset)",
                [Parameter("inc", "double"), Parameter("offset", "int")],
                is_public=False,
            )
        ],
        [like_stock("blocks_rotator_cc", "Rotator")],
        twin=Twin(
            "blocks", ARITHMETIC, [Example("0.1")], makes_tags="tag_inc_updates", has_lanes=True
        ),
        messages={
            "cmd": 'self.schedule(pmt::to_double(number_in(message, "inc")), offset_in(message));'
        },
    ),
    Family(
        "quadrature_demod_@suffix",
        "`gain` times the phase step from one sample to the next: an FM demodulator.",
        "quadrature_demod_op(name, vlen, device)",
        [Parameter("gain", "float", apply="op.set_gain(value)", getter=True, start="1"), VLEN],
        {"cf": {**COMPLEX, "output": "float"}},
        [history("2")],
        [like_stock("analog_quadrature_demod_cf", "Quadrature Demod", imports=["import math"])],
        twin=Twin(
            "analog",
            PerByte(0.3, 0.2),
            [Example("2", setters={"set_gain": "0.5"}, tolerance=1e-5)],
            has_lanes=True,
            differences="The angle is good to single precision, where stock's comes from a table.",
        ),
    ),
]

DECLARATIONS = Declarations(
    "Maths",
    "arithmetic.h",
    ["ops/elementwise/maps.cuh", "ops/elementwise/matrix.cuh", "ops/elementwise/phase.cuh"],
    FAMILIES,
)
