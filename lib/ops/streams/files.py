"""The twins of the stock file source and file sink."""

from generator.common import ITEM_MENU, MAX_COUNT, MAX_ITEM_BYTES, VLEN, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Twin

ITEMSIZE = Parameter("itemsize", "int", limits=(1, MAX_ITEM_BYTES))
FILENAME = Parameter("filename", "path", label="File", stock_id="file")
WRITTEN = Parameter("filename", "output path", label="File", stock_id="file")
OFFSET = Parameter("offset", "int", 0, (0, MAX_COUNT))
LENGTH = Parameter("len", "int", 0, (0, MAX_COUNT), label="Length", stock_id="length")
OPEN = "open(${file}, ${repeat}, ${offset}, ${length})"

FILE_SOURCE = Family(
    "file_source",
    "Reads a file's items with several threads, and uploads them as they are stored. `offset` and "
    "`len` count items, and a `len` of 0 reads to the end.",
    "file_source_op(name, itemsize, filename, repeat, offset, len, device)",
    [
        ITEMSIZE,
        FILENAME,
        Parameter("repeat", "bool", False, start="True"),
        OFFSET,
        LENGTH,
    ],
    methods=[
        Method(
            "seek",
            "bool",
            "op.seek(seek_point, whence)",
            [Parameter("seek_point", "int"), Parameter("whence", "int32")],
            "Returns false for a place outside the file.",
        ),
        Method(
            "open",
            "void",
            "op.open(filename, repeat, offset, len)",
            [FILENAME, Parameter("repeat", "bool"), OFFSET, LENGTH],
        ),
        Method("close", "void", "op.close()"),
        Method(
            "set_begin_tag",
            "void",
            "op.set_begin_tag(val)",
            [Parameter("val", "str", convert="tag_key_from(block_name, {passed})")],
            "The key of a tag at the start of each pass, whose value counts the repeats.",
        ),
    ],
    companion=[
        like_stock(
            "blocks_file_source",
            "File Source",
            menu=ITEM_MENU,
            inputs=[],
            fields=[
                VLEN,
                Parameter(
                    "begin_tag", "tag", convert="raw", label="Begin Tag", start="pmt.PMT_NIL"
                ),
            ],
            given={"itemsize": "@size * ${vlen}"},
            imports=["import pmt"],
            then=["set_begin_tag(${begin_tag})"],
            callbacks=[OPEN],
        )
    ],
    twin=Twin(
        "blocks",
        PerByte(0.15, 0.2, gpu=0.05),
        [Example("8, noise_file(), True", inputs=0, min_share_of_copy=None)],
        makes_tags="val is not None and not pmt.is_null(val)",
        numbers_its_tags=True,
        differences="After close() it waits for open(), where stock fails. A begin tag's key is a "
        "symbol.",
    ),
    on_arrays=False,
)

FILE_SINK = Family(
    "file_sink",
    "Writes items to a file as they are, and downloads the next ones meanwhile.",
    "file_sink_op(name, itemsize, filename, append, device)",
    [ITEMSIZE, WRITTEN, Parameter("append", "bool", False, label="Append File", start="False")],
    methods=[
        Method("open", "bool", None, [WRITTEN], "If it returns false, the old file stays open."),
        Method("close", "void", None, doc="Items are dropped until the next open()."),
        Method(
            "set_unbuffered",
            "void",
            "void()",
            [Parameter("unbuffered", "bool")],
            "It never buffers, so this changes nothing.",
            is_const=True,
        ),
        Method("do_update", "void", "void()", doc="Does nothing.", is_const=True),
    ],
    companion=[
        like_stock(
            "blocks_file_sink",
            "File Sink",
            menu=ITEM_MENU,
            outputs=[],
            fields=[VLEN, Parameter("unbuffered", "bool", False)],
            given={"itemsize": "@size * ${vlen}"},
            then=["set_unbuffered(${unbuffered})"],
            callbacks=["open(${file})"],
        )
    ],
    twin=Twin(
        "blocks",
        PerByte(0.2, 0.15, gpu=0.15),
        [Example("8, '/dev/null'", outputs=0, min_share_of_copy=None)],
        stays_stock={"it does not write a regular file": "_native.observes_its_input(block)"},
        writes_a_file=True,
        differences="open() and close() first write the items that wait for it, and then act at "
        "once. A write that fails ends the flowgraph with an error.",
    ),
    on_arrays=False,
)

DECLARATIONS = Declarations(
    "Streams",
    "streams.h",
    ["ops/streams/file_sink.h", "ops/streams/file_source.h"],
    [FILE_SOURCE, FILE_SINK],
)
