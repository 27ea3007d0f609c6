"""Blocks that only move items, of any size."""

from collections.abc import Sequence
from dataclasses import replace

from generator.common import (
    ARITHMETIC,
    COPY,
    DECIMATES,
    INTERPOLATES,
    ITEM_BY_ITEM,
    ITEM_MENU,
    MAX_COUNT,
    MAX_FRAME,
    MAX_ITEM_BYTES,
    MAX_PORTS,
    NUM_INPUTS,
    VLEN,
    dtype_menu,
    history,
    like_stock,
)
from generator.model import (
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

# Stock's types, then the others that our ports may have.
ANY_ITEM_MENU = ITEM_MENU | {each["input"]: each for each in dtype_menu().values()}
ITEMSIZE = Parameter("itemsize", "int", limits=(1, MAX_ITEM_BYTES))
SIZEOF_ITEM = replace(ITEMSIZE, name="sizeof_stream_item")
ITEM_BYTES = dict.fromkeys(["itemsize", "sizeof_stream_item"], "@size * ${vlen}")
NUM_STREAMS = Parameter("num_streams", "int", limits=(1, MAX_PORTS), start="2")
NSTREAMS = replace(NUM_STREAMS, name="nstreams", stock_id="num_streams")
BLOCKSIZE = Parameter("blocksize", "int", 1, (1, MAX_FRAME // MAX_PORTS), label="Block Size")
ONE = [Port("@input", "vlen")]
SEVERAL = [Port("@input", "vlen", "num_streams")]


def mover(
    name: str,
    doc: str,
    op: str,
    parameters: Sequence[Parameter],
    twin: Twin,
    methods: Sequence[Method] = (),
    inputs: Sequence[Port] = ONE,
    outputs: Sequence[Port] = ONE,
    fields: Sequence[Parameter] = (),
) -> Family:
    label = " ".join(word if word in ("to", "in") else word.title() for word in name.split("_"))
    shown = like_stock(
        f"blocks_{name}",
        label,
        menu=ANY_ITEM_MENU,
        inputs=inputs,
        outputs=outputs,
        fields=[*fields, VLEN],
        given=ITEM_BYTES,
    )
    return Family(
        name,
        doc,
        op,
        parameters,
        methods=methods,
        companion=[shown],
        twin=twin,
        requires=FITS_AN_ITEM if GROUPED in parameters else "",
        on_arrays=False,
    )


def commutator(
    way: str, streams: str = "nstreams", blocksize: str = "1", as_vector: str = "false"
) -> str:
    settings = f"commutator_op::direction::{way}, itemsize, {streams}, {blocksize}, {as_vector}"
    return f"commutator_op(name, commutator_op::settings{{{settings}}}, device)"


def count(name: str, apply: str, start: str, setter: str = "", stock_id: str = "") -> Parameter:
    return Parameter(
        name,
        "int",
        limits=(1, MAX_FRAME),
        apply=apply,
        setter=setter,
        start=start,
        stock_id=stock_id,
    )


GROUPED = Parameter(
    "nitems_per_block", "int", limits=(1, MAX_ITEM_BYTES), stock_id="num_items", start="1024"
)
LENGTH = Parameter("nitems", "int", limits=(0, MAX_COUNT), stock_id="num_items", start="1024")
FITS_AN_ITEM = 'check.range("nitems_per_block", nitems_per_block, 1, max_item_bytes / itemsize);'
STREAM_VECTOR = [Port("@input", "vlen * num_streams")]

FAMILIES = [
    mover(
        "stream_to_vector",
        "Groups items into vectors. Between blocks on one GPU it copies nothing.",
        "pass_through(name, itemsize, 1, nitems_per_block, device)",
        [ITEMSIZE, GROUPED],
        Twin("blocks", COPY, [Example("8, 64")]),
        DECIMATES,
        outputs=[Port("@input", "vlen * num_items")],
    ),
    mover(
        "vector_to_stream",
        "Splits vectors into items. Between blocks on one GPU it copies nothing.",
        "pass_through(name, itemsize, nitems_per_block, 1, device)",
        [ITEMSIZE, GROUPED],
        Twin("blocks", COPY, [Example("8, 64")]),
        INTERPOLATES,
        inputs=[Port("@input", "vlen * num_items")],
    ),
    mover(
        "head",
        "Passes `nitems` items and ends the flowgraph; reset() lets as many through again.",
        "head_op(name, sizeof_stream_item, device)",
        [SIZEOF_ITEM, replace(LENGTH, apply="op.set_length(value)", setter="set_length(nitems)")],
        Twin("blocks", COPY, [Example("8, 1 << 62")], ends_its_stream=True),
    ),
    mover(
        "null_sink",
        "Discards the items of any number of inputs, without downloading them.",
        "make_null_sink(sizeof_stream_item, device)",
        [SIZEOF_ITEM],
        Twin("blocks", PerByte(0, 0), [Example("8", outputs=0, min_share_of_copy=None)]),
        inputs=[Port("@input", "vlen", "num_inputs")],
        outputs=[],
        fields=[replace(NUM_INPUTS, default=1)],
    ),
    replace(
        mover(
            "delay",
            "Puts `delay` zero items before each of its streams. With a list of delays, an item is "
            "that many equal lanes, and each has its own.",
            "shift_op(name, itemsize, 0, true, device)",
            [
                ITEMSIZE,
                Parameter(
                    "delay",
                    "int",
                    limits=(0, MAX_FRAME),
                    apply="op.set_delay(value)",
                    setter="set_dly(d)",
                    by_lane="set_lane_delays",
                    start="0",
                ),
            ],
            Twin(
                "blocks",
                COPY,
                [Example("8, 100")],
                delays_its_tags=True,
                differences="A set_dly() before the first start counts once, where stock adds it "
                "twice. It moves tags by itself, so its sample_delay() is 0, and a "
                "declared one comes on top.",
            ),
            [
                Method("dly", "int", "op.longest_delay()", doc="Of several lanes, the longest."),
                Method(
                    "set_lane_delays",
                    "void",
                    "op.set_lane_delays(delays)",
                    [Parameter("delays", "int list")],
                    "In Python, the constructor and set_dly() take such a list too.",
                ),
                history("op.longest_delay() + 1"),
            ],
            inputs=[Port("@input", "vlen", "num_ports")],
            outputs=[Port("@input", "vlen", "num_ports")],
            fields=[Parameter("num_ports", "int", 1, (1, MAX_PORTS))],
        ),
        messages={"dly": 'self.set_dly(pmt::to_long(number_in(message, "dly")));'},
        on_arrays=True,
        array_base="DelayOp",
    ),
    mover(
        "skiphead",
        "Drops the first `nitems_to_skip` items.",
        "shift_op(name, itemsize, nitems_to_skip, false, device)",
        [ITEMSIZE, replace(LENGTH, name="nitems_to_skip")],
        Twin("blocks", COPY, [Example("8, 100")], tag_rule="(1, nitems_to_skip)"),
    ),
    mover(
        "keep_one_in_n",
        "Keeps the last of every `n` items.",
        "keep_one_op(name, itemsize, device)",
        [ITEMSIZE, count("n", "op.set_n(value)", "1")],
        Twin("blocks", ARITHMETIC, [Example("8, 2")], rate="1 / max(n, 1)"),
    ),
    mover(
        "keep_m_in_n",
        "Keeps `m` of every `n` items, from `offset` on.",
        "keep_some_op(name, itemsize, m, n, offset, device)",
        [
            ITEMSIZE,
            count("m", "op.set_m(value)", "1"),
            count("n", "op.set_n(value)", "2"),
            replace(count("offset", "op.set_offset(value)", "0"), limits=(0, MAX_FRAME)),
        ],
        Twin(
            "blocks",
            ARITHMETIC,
            [Example("8, 512, 1024, 256", share_read=0.5), Example("8, 3, 8, 2")],
        ),
    ),
    replace(
        mover(
            "repeat",
            "Gives each item `repeat` times.",
            "repeat_op(name, itemsize, device)",
            [
                ITEMSIZE,
                replace(
                    count(
                        "repeat",
                        "op.set_interpolation(value)",
                        "2",
                        "set_interpolation(interp)",
                        "interp",
                    ),
                    getter="interpolation",
                    label="Interpolation",
                ),
            ],
            Twin("blocks", ITEM_BY_ITEM, [Example("8, 4")], rate="repeat"),
        ),
        messages={
            "interpolation": "self.set_interpolation(pmt::to_long(number_in(message, "
            '"interpolation")));'
        },
    ),
    mover(
        "interleave",
        "Takes `blocksize` items from each input in turn.",
        commutator("merges", "0", "blocksize"),
        [ITEMSIZE, BLOCKSIZE],
        Twin("blocks", ITEM_BY_ITEM, [Example("4", inputs=3)], rate="inputs"),
        inputs=SEVERAL,
        fields=[NUM_STREAMS],
    ),
    mover(
        "deinterleave",
        "Gives `blocksize` items to each output in turn.",
        commutator("splits", "0", "blocksize"),
        [ITEMSIZE, BLOCKSIZE],
        Twin("blocks", ITEM_BY_ITEM, [Example("8", outputs=3)], rate="1 / max(outputs, 1)"),
        outputs=SEVERAL,
        fields=[NUM_STREAMS],
    ),
    mover(
        "stream_to_streams",
        "Gives an item to each output in turn.",
        commutator("splits"),
        [ITEMSIZE, NSTREAMS],
        Twin("blocks", ITEM_BY_ITEM, [Example("8, 4", outputs=4)]),
        DECIMATES,
        outputs=SEVERAL,
    ),
    mover(
        "streams_to_stream",
        "Takes an item from each input in turn.",
        commutator("merges"),
        [ITEMSIZE, NSTREAMS],
        Twin("blocks", ITEM_BY_ITEM, [Example("8, 4", inputs=4)]),
        INTERPOLATES,
        inputs=SEVERAL,
    ),
    mover(
        "vector_to_streams",
        "Gives each lane of a vector its own stream.",
        commutator("splits", as_vector="true"),
        [ITEMSIZE, NSTREAMS],
        Twin("blocks", ITEM_BY_ITEM, [Example("8, 4", outputs=4)]),
        inputs=STREAM_VECTOR,
        outputs=SEVERAL,
    ),
    mover(
        "streams_to_vector",
        "Makes each input a lane of a vector.",
        commutator("merges", as_vector="true"),
        [ITEMSIZE, NSTREAMS],
        Twin("blocks", ITEM_BY_ITEM, [Example("4, 4", inputs=4)]),
        inputs=SEVERAL,
        outputs=STREAM_VECTOR,
    ),
    Family(
        "stream_to_tagged_stream",
        "Tags every `packet_len`th item with that length.",
        "packet_tagger(name, itemsize, vlen, packet_len, len_tag_key, device)",
        [
            ITEMSIZE,
            Parameter("vlen", "int", limits=VLEN.limits, label=VLEN.label, start="1"),
            count("packet_len", "op.set_packet_len(value)", "1024"),
            Parameter("len_tag_key", "str", label="Length Tag Key", start='"packet_len"'),
        ],
        methods=[
            Method(
                "set_packet_len_pmt",
                "void",
                "op.set_packet_len_pmt(packet_len)",
                [Parameter("packet_len", "int")],
                "Sets the tags' value, where set_packet_len() sets their spacing.",
            )
        ],
        companion=[
            CompanionBlock(
                "blocks_stream_to_tagged_stream",
                "Stream to Tagged Stream",
                menu=ITEM_MENU,
                given={"itemsize": "@size"},
                callbacks=["set_packet_len(${packet_len})", "set_packet_len_pmt(${packet_len})"],
            )
        ],
        twin=Twin("blocks", ARITHMETIC, [Example("8, 1, 1 << 16, 'length'")], makes_tags="True"),
        on_arrays=False,
    ),
]

VECTOR_SOURCE = """\
/// Plays samples from the device's memory; reset() rewinds it.
class GPUDSP_API vector_source : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_source>;
    /// `data` is `samples` samples of type `dtype` in host memory, and is copied.
    static sptr make(const void* data, int64_t samples, bool repeat = false, int64_t vlen = 1,
                     const std::string& dtype = "cf32", const std::string& device = "");
};
"""

DECLARATIONS = Declarations(
    "Streams",
    "streams.h",
    [
        "ops/streams/ends.h",
        "ops/streams/passing.h",
        "ops/streams/picking.cuh",
        "ops/streams/ports.cuh",
    ],
    FAMILIES,
    VECTOR_SOURCE,
)
