"""A complex sample's parts, and changes of type."""

from dataclasses import replace

from generator.common import (
    ARITHMETIC,
    DECIMATES,
    INTERPOLATES,
    LANES,
    VLEN,
    dtype_menu,
    like_stock,
)
from generator.model import (
    CompanionBlock,
    Declarations,
    Example,
    Family,
    Parameter,
    PerByte,
    Port,
    Twin,
)

INTEGERS = {
    "short": ("int16_t", "short"),
    "char": ("int8_t", "byte"),
    "uchar": ("uint8_t", "byte"),
    "int": ("int32_t", "int"),
}
SATURATES = "It rounds to the nearest and saturates, and NaN becomes 0."
NOT_ZERO = 'op.function.{0} = checked_divisor(check, "{0}", value)'


def between(source: str, target: str) -> dict[str, dict[str, str]]:
    return {"": {"input": source, "output": target}}


def field_of_function(
    name: str, kind: str, default: object, setter: str = "", getter: bool = False
) -> Parameter:
    return Parameter(
        name, kind, default, apply=f"op.function.{name} = value", setter=setter, getter=getter
    )


def part(name: str, label: str, function: str, doc: str, cost: PerByte = ARITHMETIC) -> Family:
    block = f"complex_to_{name}"
    return Family(
        block,
        doc,
        f"map_op<maths::{function}>(name, vlen, device)",
        [VLEN],
        between("complex", "float"),
        companion=[like_stock(f"blocks_{block}", f"Complex to {label}")],
        twin=Twin("blocks", cost, [Example()], has_lanes=True),
    )


def to_float(name: str) -> Family:
    integer, port = INTEGERS[name]
    scale = Parameter("scale", "float", 1.0, apply=NOT_ZERO.format("scale"), getter=True)
    return Family(
        f"{name}_to_float",
        "Each unsigned byte as a float." if name == "uchar" else "Each integer divided by `scale`.",
        f"map_op<maths::to_float<{integer}>>(name, vlen, device)",
        [LANES] if name == "uchar" else [VLEN, scale],
        between(port, "float"),
        companion=[like_stock(f"blocks_{name}_to_float", f"{name.title()} to Float")],
        twin=Twin("blocks", ARITHMETIC, [Example()]),
    )


def from_float(name: str) -> Family:
    integer, port = INTEGERS[name]
    bias = [field_of_function("bias", "float", 0.0, getter=True)] if name == "uchar" else []
    return Family(
        f"float_to_{name}",
        f"Each sample times `scale`{', plus `bias`' if bias else ''}, as an integer. {SATURATES}",
        f"map_op<maths::from_float<{integer}>>(name, vlen, device)",
        [VLEN, field_of_function("scale", "float", 1.0, getter=True), *bias],
        between("float", port),
        companion=[like_stock(f"blocks_float_to_{name}", f"Float to {name.title()}")],
        twin=Twin("blocks", ARITHMETIC, [Example("" if name == "uchar" else "1, 32")]),
    )


SCALE_FACTOR = field_of_function("scale_factor", "float", 1.0, "set_scale_factor(new_value)")


def from_interleaved(name: str) -> Family:
    integer, port = INTEGERS[name]
    swap = [field_of_function("swap", "bool", False)] if name == "short" else []
    divisor = replace(SCALE_FACTOR, apply=NOT_ZERO.format("scale_factor"))
    inputs = [Port(port, "2 if vector_input else 1")]
    return Family(
        f"interleaved_{name}_to_complex",
        "Pairs of I and Q, divided by `scale_factor`. With `vector_input`, a pair is one item.",
        f"map_op<maths::from_interleaved<{integer}>>(name, 1, device, vector_input)",
        [Parameter("vector_input", "bool", False), *swap, divisor],
        between(port, "complex"),
        DECIMATES,
        [
            like_stock(
                f"blocks_interleaved_{name}_to_complex",
                f"I{name.title()} to Complex",
                inputs=inputs,
            )
        ],
        twin=Twin("blocks", ARITHMETIC, [Example()]),
    )


def to_interleaved(name: str) -> Family:
    integer, port = INTEGERS[name]
    outputs = [Port(port, "2 if vector_output else 1")]
    return Family(
        f"complex_to_interleaved_{name}",
        f"Pairs of I and Q, times `scale_factor`. With `vector`, a pair is one item. {SATURATES}",
        f"map_op<maths::to_interleaved<{integer}>>(name, 1, device, vector)",
        [Parameter("vector", "bool", False, stock_id="vector_output"), SCALE_FACTOR],
        between("complex", port),
        INTERPOLATES,
        [
            like_stock(
                f"blocks_complex_to_interleaved_{name}",
                f"Complex to I{name.title()}",
                outputs=outputs,
            )
        ],
        twin=Twin("blocks", PerByte(0.15, 0.15), [Example("False, 16")]),
    )


PLANES = [Port("float", "vlen", label="re"), Port("float", "vlen", label="im", optional=True)]
SAMPLE_TYPES = {name: name for name in dtype_menu()}
SAMPLE_PORTS = {"port": [each["input"] for each in dtype_menu().values()]}

FAMILIES = [
    part("mag", "Mag", "magnitude", "The magnitude."),
    part("mag_squared", "Mag^2", "magnitude_squared", "The squared magnitude."),
    part("arg", "Arg", "argument", "The angle, from -pi to pi.", PerByte(0.25, 0.15)),
    part("real", "Real", "real_part", "The real part."),
    part("imag", "Imag", "imaginary_part", "The imaginary part."),
    Family(
        "complex_to_float",
        "The real part and, optionally, the imaginary part.",
        "split_planes(name, vlen, device)",
        [VLEN],
        between("complex", "float"),
        companion=[like_stock("blocks_complex_to_float", "Complex to Float", outputs=PLANES)],
        twin=Twin("blocks", ARITHMETIC, [Example(outputs=2)]),
    ),
    Family(
        "float_to_complex",
        "Joins a real part and, optionally, an imaginary part.",
        "join_planes(name, vlen, device)",
        [VLEN],
        between("float", "complex"),
        companion=[like_stock("blocks_float_to_complex", "Float to Complex", inputs=PLANES)],
        twin=Twin("blocks", ARITHMETIC, [Example(inputs=2)]),
    ),
    *(make(name) for name in ("short", "char") for make in (from_interleaved, to_interleaved)),
    *(make(name) for name in INTEGERS for make in (to_float, from_float)),
    Family(
        "convert",
        "Changes the sample type, scaling integers to -1 to 1 and saturating.\n\n"
        "A type is c for complex or r for real, then f32, f64, i8, i16, i32, u8, u16 or u32. "
        "Sending integers to the GPU and converting there spares the bus.",
        "make_convert(source, target, vlen, device)",
        [
            Parameter(
                "source",
                "str",
                label="From",
                start="cf32",
                choices=SAMPLE_TYPES,
                attributes=SAMPLE_PORTS,
            ),
            Parameter(
                "target",
                "str",
                "cf32",
                label="To",
                start="cf32",
                choices=SAMPLE_TYPES,
                attributes=SAMPLE_PORTS,
            ),
            VLEN,
        ],
        companion=[
            CompanionBlock(
                "convert",
                "Convert",
                [Port("${source.port}", "vlen")],
                [Port("${target.port}", "vlen")],
                asserts=["source[0] == 'r' or target[0] == 'c'"],
            )
        ],
        header="streams.h",
    ),
]

DECLARATIONS = Declarations(
    "Type Converters",
    "arithmetic.h",
    ["ops/elementwise/convert.h", "ops/elementwise/planes.cuh"],
    FAMILIES,
)
