"""Twins of the sources that compute nothing."""

from generator.common import COPY, ITEM_MENU, MAX_ITEM_BYTES, MAX_PORTS, VLEN, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Port, Twin

TYPES = {
    suffix: {"dtype": dtype, "value": value, "output": port}
    for suffix, dtype, value, port in (
        ("c", "cf32", "complex", "complex"),
        ("f", "rf32", "float", "float"),
        ("i", "ri32", "int32", "int"),
        ("s", "ri16", "int16", "short"),
        ("b", "ru8", "byte", "byte"),
    )
}
DATA = Parameter(
    "data", "@value list", label="Vector", stock_id="vector", start="(0, 0, 0)", longest="UINT_MAX"
)
REPEAT = Parameter("repeat", "bool", False, apply="op.set_repeat(value)", start="True")
TAGS = Parameter("tags", "tags", [], getter=True)
SETTINGS = 'vector_source_op::settings{"@dtype", vlen, repeat, is_tagged}'

FAMILIES = [
    Family(
        "null_source",
        "Gives zeros on any number of outputs.",
        "make_null_source(sizeof_stream_item, device)",
        [Parameter("sizeof_stream_item", "int", limits=(1, MAX_ITEM_BYTES))],
        companion=[
            like_stock(
                "blocks_null_source",
                "Null Source",
                menu=ITEM_MENU,
                inputs=[],
                outputs=[Port("@output", "vlen", "num_outputs")],
                fields=[VLEN, Parameter("num_outputs", "int", 1, (1, MAX_PORTS))],
                given={"sizeof_stream_item": "@size * ${vlen}"},
            )
        ],
        twin=Twin("blocks", COPY, [Example("8", inputs=0, min_share_of_copy=None)]),
        on_arrays=False,
    ),
    Family(
        "vector_source_@suffix",
        "Plays `data` and its `tags` from the device's memory, once or for ever.",
        f"vector_source_op(name, data.data(), int64_t(data.size()), {SETTINGS}, device)",
        [DATA, REPEAT, VLEN, TAGS],
        TYPES,
        [
            Method("set_data", "void", None, [DATA, TAGS], "Also rewinds."),
            Method("rewind", "void", "op.rewind()"),
        ],
        [
            like_stock(
                "blocks_vector_source_x",
                "Vector Source (Stock Types)",
                menu={each["output"]: suffix for suffix, each in TYPES.items()},
                inputs=[],
                fields=[Parameter("vector", "any", start=DATA.start, convert="raw")],
                callbacks=["set_data(${vector}, ${tags})", "set_repeat(${repeat})"],
            )
        ],
        Twin(
            "blocks",
            PerByte(0.15, 0.04, gpu=0.05),
            [Example("range(250), True", inputs=0, min_share_of_copy=None, tolerance=0)],
            makes_tags="len(tags) > 0",
        ),
        derived=[Parameter("is_tagged", "bool", convert="!tags.empty()")],
        on_arrays=False,
        cpp_members="void add_tags(uint64_t first, int64_t count) override;",
    ),
]

DECLARATIONS = Declarations(
    "Sources and Sinks",
    "vector_sources.h",
    ["ops/streams/ends.h", "ops/streams/vector_source.h"],
    FAMILIES,
)
