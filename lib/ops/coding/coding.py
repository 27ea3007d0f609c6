"""Convolutional codes."""

from generator.common import DECIMATES, INTERPOLATES, like_stock
from generator.model import Declarations, Example, Family, Parameter, PerByte, Twin

BYTES = {"input": "byte", "output": "byte"}
CODE = "2048, 7, 2, [79, 109]"
ITEM_TYPES = {name: name.title() for name in ("complex", "float", "int", "short", "byte")}


def example(arguments: str = "") -> list[Example]:
    return [Example(arguments, min_share_of_copy=None, tolerance=0)]


def coder(role: str, doc: str, op: str, cost: PerByte, differences: str) -> Family:
    """`role` is encoder or decoder."""
    code = Parameter(
        f"my_{role}",
        "convolutional code",
        convert="code_from(block_name, {passed})",
        label=f"{role.title()} Object",
        stock_id=role,
        start=f"fec.cc_{role}.make({CODE})",
    )
    sizes = [Parameter(f"{side}_item_size", "int", 1, (1, 1)) for side in ("input", "output")]
    types = [
        Parameter(name, "str", choices=ITEM_TYPES, label=label, start="byte")
        for name, label in (("itype", "Input Type"), ("otype", "Output Type"))
    ]
    return Family(
        role,
        f"{doc}\n\n`my_{role}` is what fec.cc_{role}.make() returns. Import gpudsp before you call "
        "that, so that it sees the arguments. In C++ it is a convolutional_code. A frame may have "
        "up to 4,194,304 bits. As in stock, blocks that use one streaming object in turn go on "
        "from each other's state. The array form leaves the object alone.",
        op,
        [code, *sizes],
        {"": BYTES},
        companion=[
            like_stock(
                f"fec_generic_{role}",
                f"FEC {role.title()}",
                fields=types,
                given={each.name: "1" for each in sizes},
                asserts=["itype == 'byte' and otype == 'byte'"],
                imports=["from gnuradio import fec"],
            )
        ],
        twin=Twin(
            "fec",
            cost,
            example(f"fec.cc_{role}.make({CODE}), 1, 1"),
            f"It takes convolutional codes only. {differences}",
            stays_stock={
                f"its twin takes only a cc_{role}": f"'cc_{role}' not in my_{role}.alias()"
            },
            makes_tags=str(role == "decoder"),
        ),
        array_base="ViterbiOp" if role == "decoder" else "",
    )


PATTERN = [
    Parameter("puncsize", "int32", limits=(1, 32), label="Puncture Size", start="6"),
    Parameter("puncpat", "int32", label="Puncture Pattern", start="0b110110"),
    Parameter("delay", "int32", 0, (0, 1 << 20)),
]
KEPT = "puncsize, kept_places(name, puncsize, puncpat, delay)"

FAMILIES = [
    coder(
        "encoder",
        "Encodes with a convolutional code, with a bit in each byte. `k` may be from 2 to 31, and "
        "the code's `rate` from 2 to 32.",
        "encoding::encoder_op(name, my_encoder, false, device)",
        PerByte(2, 1, 0.02),
        "Padding is zeros, where stock leaves what its buffer held.",
    ),
    coder(
        "decoder",
        "A Viterbi decoder for codes with K = 7 and rate 1/2. It takes a byte for each coded bit, "
        "from 0 for a sure 0 to 255 for a sure 1, and gives a bit in each byte.",
        "viterbi_op(name, my_decoder, device)",
        PerByte(2.7, 2, 0.15),
        "Its metrics do not saturate, so in strong noise it makes fewer errors than stock does "
        "with VOLK 2. A GPU decodes in windows that overlap by 128 bits, which in strong noise can "
        "give other bits than the CPU's. If a streaming code ends 12 to 23 symbols after a frame, "
        "the lengths of stock's calls decide whether it gives that frame, and the twin gives what "
        "stock does with the whole stream at hand. With 11, stock may read past the stream's end "
        "for one more frame.",
    ),
    Family(
        "puncture_@suffix",
        "Of each `puncsize` items, keeps those whose bit in `puncpat` is set, from its highest bit "
        "down. `delay` rotates the pattern to the right.",
        f"puncturing_op<@item>(name, {KEPT}, std::nullopt, device)",
        PATTERN,
        {
            "bb": {"item": "uint8_t", **BYTES},
            "ff": {"item": "float", "input": "float", "output": "float"},
        },
        companion=[like_stock("fec_puncture_xx", "Puncture", menu={"byte": "bb", "float": "ff"})],
        twin=Twin("fec", PerByte(0.5, 0.4), example("6, 0b110110, 0")),
    ),
    Family(
        "depuncture_@suffix",
        "Puts `symbol` in the places that a puncture block with the same arguments has dropped.",
        f"puncturing_op<uint8_t>(name, {KEPT}, uint8_t(symbol), device)",
        [*PATTERN, Parameter("symbol", "int32", 127, (0, 255), stock_id="sym")],
        {"bb": BYTES},
        companion=[like_stock("fec_depuncture_bb", "Depuncture")],
        twin=Twin("fec", PerByte(0.6, 0.4), example("6, 0b110110, 0")),
    ),
    Family(
        "encode_ccsds_27_@suffix",
        "Encodes with K = 7, rate 1/2 and the polynomials 109 and 79. Each byte of eight bits "
        "gives 16 bytes of one.",
        "encoding::encoder_op(name, convolutional_code{8, 7, 2, {109, 79}}, true, device)",
        [],
        {"bb": BYTES},
        INTERPOLATES,
        [like_stock("fec_encode_ccsds_27_bb", "Encode CCSDS 27")],
        twin=Twin("fec", PerByte(0.5, 1, 0.02), example()),
    ),
    Family(
        "decode_ccsds_27_@suffix",
        "Decodes what encode_ccsds_27_bb gives, from symbols about -1 for a 0 and 1 for a 1. Its "
        "bytes have eight bits, and come four bytes late.",
        "ccsds::decoder_op(name, device)",
        [],
        {"fb": {"input": "float", "output": "byte"}},
        DECIMATES,
        [like_stock("fec_decode_ccsds_27_fb", "Decode CCSDS 27")],
        twin=Twin(
            "fec",
            PerByte(14, 3, 0.05),
            example(),
            "A GPU decodes in windows that overlap by 192 bits, which in strong noise can give "
            "other bits than the CPU's.",
        ),
        array_base="CcsdsDecoderOp",
    ),
]

DECLARATIONS = Declarations(
    "Codes",
    "coding.h",
    [f"ops/coding/{each}.cuh" for each in ("ccsds_decoder", "decoder", "encoder", "puncturing")],
    FAMILIES,
)
