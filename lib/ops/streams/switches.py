"""Twins that pace, switch and merge streams."""

from dataclasses import replace

from generator.common import (
    ARITHMETIC,
    COPY,
    ITEM_MENU,
    MAX_ITEM_BYTES,
    MAX_PORTS,
    NUM_INPUTS,
    VLEN,
    like_stock,
)
from generator.model import (
    POSITIVE,
    CompanionBlock,
    Declarations,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Port,
    Twin,
)

ITEMSIZE = Parameter("itemsize", "int", limits=(1, MAX_ITEM_BYTES))
ITEM_BYTES = "@size * ${vlen}"
INPUTS = [Port("@input", "vlen", "num_inputs")]

ENABLED = Parameter("enabled", "bool", start="True")
ENABLING = [
    Method("set_enabled", "void", "void(op.is_enabled = enable)", [Parameter("enable", "bool")]),
    Method("enabled", "bool", "op.is_enabled"),
]
ON_ENABLE = {"en": "self.set_enabled(flag_in(message));"}

MUTE = Parameter("mute", "bool", False)
MUTE_TYPES = {
    suffix: {"dtype": dtype, "input": port, "output": port}
    for suffix, dtype, port in (
        ("cc", "cf32", "complex"),
        ("ff", "rf32", "float"),
        ("ii", "ri32", "int"),
        ("ss", "ri16", "short"),
    )
}

LIMIT = Parameter(
    "limit",
    "str",
    start="auto",
    choices={"auto": "None", "time": "Max Time (sec)", "items": "Max Items"},
    attributes={"is_set": ["0", "1", "1"], "is_time": ["0", "1", "0"]},
)
CHUNK = "${limit.is_set} * max(int((${maximum}) * (${samples_per_second}) ** ${limit.is_time}), 1)"


def throttle_in_companion(id: str, label: str, chunk: str, *fields: Parameter) -> CompanionBlock:
    return like_stock(
        id,
        label,
        menu=ITEM_MENU,
        fields=[VLEN, *fields],
        given={"itemsize": ITEM_BYTES, "maximum_items_per_chunk": chunk},
        callbacks=["set_sample_rate(${samples_per_second})"],
    )


def index(side: str) -> Parameter:
    return Parameter(
        f"{side}_index",
        "int",
        limits=(0, MAX_PORTS - 1),
        apply=f"op.select_{side}(value)",
        getter=True,
        start="0",
    )


FAMILIES = [
    Family(
        "copy",
        "Copies each input to its output, and drops the items while it is not enabled.",
        "valve_op(name, itemsize, device)",
        [ITEMSIZE],
        methods=ENABLING,
        companion=[
            like_stock(
                "blocks_copy",
                "Copy",
                menu=ITEM_MENU,
                fields=[ENABLED, VLEN],
                given={"itemsize": ITEM_BYTES},
                then=["set_enabled(${enabled})"],
            )
        ],
        twin=Twin("blocks", COPY, [Example("8")], tag_rule="(1, 0)"),
        messages={"en": "if (pmt::is_bool(message)) self.set_enabled(pmt::to_bool(message));"},
        on_arrays=False,
    ),
    Family(
        "throttle",
        "Passes at most `samples_per_sec` items a second, or as many as an rx_rate tag says unless "
        "it ignores tags. Between blocks on one GPU it copies nothing.",
        "throttle_op(name, itemsize, samples_per_sec, ignore_tags, device)",
        [
            ITEMSIZE,
            Parameter(
                "samples_per_sec",
                "double",
                limits=POSITIVE,
                label="Sample Rate",
                stock_id="samples_per_second",
                start="samp_rate",
            ),
            Parameter(
                "ignore_tags", "bool", True, label="Ignore rx_rate Tag", stock_id="ignoretag"
            ),
            Parameter(
                "maximum_items_per_chunk",
                "int",
                0,
                (0, (1 << 32) - 1),
                apply="op.set_max_chunk(value)",
                getter=True,
            ),
        ],
        methods=[
            Method("set_sample_rate", "void", None, [Parameter("rate", "double")]),
            Method("sample_rate", "double", "op.rate()", is_const=True),
        ],
        companion=[
            throttle_in_companion("blocks_throttle", "Throttle (old)", "0"),
            throttle_in_companion(
                "blocks_throttle2", "Throttle", CHUNK, LIMIT, Parameter("maximum", "double", 0.1)
            ),
        ],
        twin=Twin(
            "blocks",
            COPY,
            [Example("8, 1e15", setters={"set_sample_rate": "1e6"})],
            stays_stock={
                "at this rate a stock throttle keeps up": "(rate or samples_per_sec) < "
                "_native.slowest_throttle_with_long_calls",
                "its rate comes from tags": "not ignore_tags",
            },
            differences="Its output must be connected. It passes on all items that are due, even "
            "if they are more than a chunk.",
        ),
        on_arrays=False,
    ),
    Family(
        "mute_@suffix",
        "Gives zeros while it is muted.",
        'mute_op(name, "@dtype", mute, device)',
        [replace(MUTE, start="False")],
        MUTE_TYPES,
        [
            Method("set_mute", "void", "void(op.is_muted = mute)", [MUTE]),
            Method("mute", "bool", "op.is_muted"),
        ],
        [
            like_stock(
                "blocks_mute_xx",
                "Mute",
                menu={each["input"]: suffix for suffix, each in MUTE_TYPES.items()},
                fields=[Parameter("mute", "truth", start="False", convert="raw")],
                given={"mute": "bool(${mute})"},
                callbacks=["set_mute(bool(${mute}))"],
            )
        ],
        Twin("blocks", ARITHMETIC, [Example(setters={"set_mute": "True"}, tolerance=0)]),
        messages={"set_mute": "self.set_mute(flag_in(message));"},
        on_arrays=False,
    ),
    Family(
        "tag_gate",
        "Drops all tags, or only those with the single key, unless it is told to propagate them.",
        "tag_gate_op(name, item_size, propagate_tags, device)",
        [replace(ITEMSIZE, name="item_size"), Parameter("propagate_tags", "bool", False)],
        methods=[
            Method("set_propagation", "void", None, [Parameter("propagate_tags", "bool")]),
            Method("set_single_key", "void", None, [Parameter("single_key", "str")]),
            Method("single_key", "str", "op.single_key"),
        ],
        companion=[
            like_stock(
                "blocks_tag_gate",
                "Tag Gate",
                menu=ITEM_MENU,
                fields=[VLEN, Parameter("single_key", "str", start='""')],
                given={"item_size": ITEM_BYTES},
                then=["set_single_key(${single_key})"],
                callbacks=["set_propagation(${propagate_tags})"],
            )
        ],
        twin=Twin("blocks", COPY, [Example("8")]),
        on_arrays=False,
    ),
    Family(
        "selector",
        "Copies one of its inputs to one of its outputs, and drops the items of the other inputs.",
        "selector_op(name, itemsize, device)",
        [ITEMSIZE, index("input"), index("output")],
        methods=ENABLING,
        companion=[
            like_stock(
                "blocks_selector",
                "Selector",
                menu=ITEM_MENU,
                inputs=INPUTS,
                outputs=[Port("@output", "vlen", "num_outputs")],
                fields=[ENABLED, NUM_INPUTS, replace(NUM_INPUTS, name="num_outputs"), VLEN],
                given={"itemsize": ITEM_BYTES},
                then=["set_enabled(${enabled})"],
            )
        ],
        twin=Twin(
            "blocks",
            COPY,
            [Example("8, 0, 0")],
            counts_its_ports=True,
            differences="It takes a new index before the first start, where stock refuses one.",
        ),
        messages={
            **ON_ENABLE,
            **{
                port: f'self.set_{side}_index(pmt::to_long(number_in(message, "{port}")));'
                for port, side in (("iindex", "input"), ("oindex", "output"))
            },
        },
        on_arrays=False,
    ),
    Family(
        "stream_mux",
        "Takes as many items from each input in turn as `lengths` says.",
        "make_stream_mux(name, itemsize, lengths, device)",
        [ITEMSIZE, Parameter("lengths", "int list", start="(1, 1)")],
        companion=[
            like_stock(
                "blocks_stream_mux",
                "Stream Mux",
                menu=ITEM_MENU,
                inputs=INPUTS,
                fields=[NUM_INPUTS, VLEN],
                given={"itemsize": ITEM_BYTES},
                asserts=["num_inputs == len(lengths)"],
            )
        ],
        twin=Twin(
            "blocks",
            PerByte("0.05 + 2 * len(lengths) / (itemsize * sum(lengths))", 0.05),
            [Example("8, [1000, 1000]", inputs=2, min_share_of_copy=None, share_read=0.5)],
            rate="sum(lengths) / max(lengths)",
        ),
        on_arrays=False,
    ),
]

DECLARATIONS = Declarations(
    "Streams",
    "switches.h",
    ["ops/streams/stream_mux.h", "ops/streams/switches.h", "ops/streams/throttle.h"],
    FAMILIES,
)
