"""Blocks on bits and symbols."""

from dataclasses import replace

from generator.common import (
    AMISS,
    ARITHMETIC,
    DECIMATES,
    INTERPOLATES,
    MAX_COUNT,
    MAX_PORTS,
    NUM_INPUTS,
    VLEN,
    history,
    like_stock,
)
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Port, Twin

INTEGERS = {
    letter: {"item": item, "bits": str(bits), "input": port, "output": port}
    for letter, item, bits, port in (
        ("b", "uint8_t", 8, "byte"),
        ("s", "int16_t", 16, "short"),
        ("i", "int32_t", 32, "int"),
    )
}
INTEGER_TYPES = {2 * letter: values for letter, values in INTEGERS.items()}
INTEGER_MENU = {"int": "ii", "short": "ss", "byte": "bb"}
BYTES = {"bb": INTEGERS["b"]}
NUM_PORTS = Parameter("num_ports", "int", 1, (1, MAX_PORTS))
DIGITAL = ["from gnuradio import digital"]


def example(arguments: str = "", inputs: int = 1, **setters: str) -> Example:
    return Example(arguments, inputs=inputs, min_share_of_copy=None, setters=setters, tolerance=0)


def logic(name: str, doc: str) -> Family:
    return Family(
        f"{name}_@suffix",
        doc,
        f"bit_combine_op<maths::bitwise_{name}<@item>>(name, vlen, 1, true, device)",
        [VLEN],
        INTEGER_TYPES,
        companion=[
            like_stock(
                f"blocks_{name}_xx",
                name.title(),
                inputs=[Port("@input", "vlen", "num_inputs")],
                menu=INTEGER_MENU,
                fields=[NUM_INPUTS],
            )
        ],
        twin=Twin("blocks", PerByte(0.3, 0.04), [example(inputs=2)], has_lanes=True),
    )


LOGIC = [
    logic("and", "The bitwise AND of its inputs."),
    logic("or", "The bitwise OR of its inputs."),
    logic("xor", "The bitwise exclusive OR of its inputs."),
    Family(
        "not_@suffix",
        "Inverts every bit.",
        "bit_map_op<maths::bitwise_not<@item>>(name, vlen, device)",
        [VLEN],
        INTEGER_TYPES,
        companion=[like_stock("blocks_not_xx", "Not", menu=INTEGER_MENU)],
        twin=Twin("blocks", ARITHMETIC, [example()], has_lanes=True),
    ),
]

ENDIANNESS = Parameter(
    "endianness",
    "int32",
    limits=(0, 1),
    choices={"gr.GR_MSB_FIRST": "MSB", "gr.GR_LSB_FIRST": "LSB"},
    start="gr.GR_MSB_FIRST",
)
WHOLE_ITEM, CHUNK = "bit_field{@bits, endianness == 1}", "bit_field{bits_per_chunk}"


def packing_op(item: str, fields: str, kind: str) -> str:
    return f"packing_op<{item}>(name, {fields}, packing_op<{item}>::kind::{kind}, device)"


def chunk_packer(name: str, label: str, doc: str, fields: str, cost: PerByte) -> Family:
    return Family(
        f"{name}_@suffix",
        f"{doc} It takes any number of streams.",
        packing_op("@item", fields, "many_streams"),
        [Parameter("bits_per_chunk", "int32", start="2"), ENDIANNESS],
        INTEGER_TYPES,
        companion=[
            like_stock(
                f"blocks_{name}_xx",
                label,
                inputs=[Port("@input", count="num_ports")],
                outputs=[Port("@output", count="num_ports")],
                menu=INTEGER_MENU,
                fields=[NUM_PORTS],
            )
        ],
        twin=Twin("blocks", cost, [example("2, gr.GR_MSB_FIRST")]),
        requires='check.range("bits_per_chunk", bits_per_chunk, 1, @bits);',
    )


K = Parameter("k", "int32", limits=(1, 32), start="8")
INPUT_BITS = Parameter("k", "int32", limits=(1, 8), label="Bits per Input Byte", start="1")
OUTPUT_BITS = Parameter("l", "int32", limits=(1, 8), label="Bits per Output Byte", start="8")

PACKERS = [
    chunk_packer(
        "packed_to_unpacked",
        "Packed to Unpacked",
        "Cuts the input's bits into chunks of `bits_per_chunk`, and gives each chunk an item.",
        f"{WHOLE_ITEM}, {CHUNK}",
        PerByte(1.2, 0.5),
    ),
    chunk_packer(
        "unpacked_to_packed",
        "Unpacked to Packed",
        "Fills whole items with the lowest `bits_per_chunk` bits of each input item.",
        f"{CHUNK}, {WHOLE_ITEM}",
        PerByte(2, 0.5),
    ),
    Family(
        "pack_k_bits_@suffix",
        "Packs the lowest bits of `k` bytes into one, with the first bit highest.",
        packing_op("uint8_t", "bit_field{1}, bit_field{k}", "one_stream_with_earlier_tags"),
        [K],
        BYTES,
        DECIMATES,
        [like_stock("blocks_pack_k_bits_bb", "Pack K Bits")],
        twin=Twin("blocks", PerByte(0.8, 0.5), [example("8")]),
    ),
    Family(
        "unpack_k_bits_@suffix",
        "Gives a byte to each of a byte's lowest `k` bits, from the highest down.",
        packing_op("uint8_t", "bit_field{k}, bit_field{1}", "one_stream"),
        [K],
        BYTES,
        INTERPOLATES,
        [like_stock("blocks_unpack_k_bits_bb", "Unpack K Bits")],
        twin=Twin("blocks", PerByte(0.5, 0.5), [example("8")]),
    ),
    Family(
        "repack_bits_@suffix",
        "Takes `k` bits from each input byte, and puts `l` bits into each output byte.",
        packing_op(
            "uint8_t", "bit_field{k, endianness == 1}, bit_field{l, endianness == 1}", "one_stream"
        ),
        [
            INPUT_BITS,
            replace(OUTPUT_BITS, default=8),
            Parameter("tsb_tag_key", "str", "", label="Length Tag Key", stock_id="len_tag_key"),
            Parameter("align_output", "bool", False, label="Packet Alignment"),
            replace(ENDIANNESS, default=1, start="gr.GR_LSB_FIRST"),
        ],
        BYTES,
        [Method("set_k_and_l", "void", "op.set_widths(k, l)", [INPUT_BITS, OUTPUT_BITS])],
        [like_stock("blocks_repack_bits_bb", "Repack Bits", callbacks=["set_k_and_l(${k}, ${l})"])],
        twin=Twin(
            "blocks",
            PerByte("1.5 * k", 0.6),
            [example("1, 8", set_k_and_l="8, 2")],
            differences="It takes no packets, so `tsb_tag_key` must be empty.",
            stays_stock={"its twin takes no packets": "bool(tsb_tag_key)"},
        ),
        requires='check.that(tsb_tag_key.empty(), "tsb_tag_key", tsb_tag_key, '
        '"empty, since only the stock block takes packets");',
    ),
]

SYMBOL_TYPES = {
    f"{letter}{suffix}": {**chunk, "symbol": symbol, "table": table, "vector": vector}
    for letter, chunk in INTEGERS.items()
    for suffix, symbol, table, vector in (
        ("c", "gr_complex", "complex list", "c32vector"),
        ("f", "float", "float list", "f32vector"),
    )
}
CHUNK_TYPE = Parameter(
    "in_type",
    "str",
    choices={"int": "Int", "short": "Short", "byte": "Byte"},
    attributes={"letter": ["i", "s", "b"]},
    label="Input Type",
    start="byte",
)
SYMBOL_TYPE = Parameter(
    "out_type",
    "str",
    choices={"complex": "Complex", "float": "Float"},
    attributes={"letter": ["c", "f"], "table": ["complex_vector", "real_vector"]},
    label="Output Type",
    start="complex",
)

MODULUS = Parameter("modulus", "int", limits=(1, 256), start="2")
CODING = Parameter(
    "coding",
    "int32",
    0,
    (0, 1),
    choices={"digital.DIFF_DIFFERENTIAL": "Differential", "digital.DIFF_NRZI": "NRZI"},
    start="digital.DIFF_DIFFERENTIAL",
)
MODULUS_OR_TWO = {"modulus": "(2 if ${coding} == digital.DIFF_NRZI else ${modulus})"}

SYMBOLS = [
    Family(
        "chunks_to_symbols_@suffix",
        "For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the "
        "key set_symbol_table changes the table from its item on. It takes any number of streams.",
        "symbol_table_op<@item, @symbol>(name, D, device)",
        [
            Parameter("symbol_table", "@table", apply="op.set_symbols(value)"),
            Parameter(
                "D", "int", 1, (1, 1 << 16), getter=True, label="Dimension", stock_id="dimension"
            ),
        ],
        SYMBOL_TYPES,
        [Method("symbol_table", "@table", "op.symbols()"), *INTERPOLATES],
        [
            like_stock(
                "digital_chunks_to_symbols_xx",
                "Chunks to Symbols",
                inputs=[Port("${ in_type }", count="num_ports")],
                outputs=[Port("${ out_type }", count="num_ports")],
                fields=[
                    CHUNK_TYPE,
                    SYMBOL_TYPE,
                    Parameter("symbol_table", "", convert="${ out_type.table }", start="[-1, 1]"),
                    NUM_PORTS,
                ],
                make="chunks_to_symbols_${in_type.letter}${out_type.letter}",
            )
        ],
        twin=Twin(
            "digital",
            PerByte(0.08, 0.08),
            [example("[n - 127.5 for n in range(256)]", set_symbol_table="[*range(256, 0, -1)]")],
            differences="An input beyond the table gives zeros, where stock reads other memory.",
            reads_tags=True,
        ),
        messages={"set_symbol_table": "self.set_symbol_table(pmt::@vector_elements(message));"},
    ),
    Family(
        "binary_slicer_@suffix",
        "Gives 1 for a sample of 0 or more, and 0 for any other.",
        "bit_map_op<maths::sliced>(name, 1, device)",
        [],
        {"fb": {"input": "float", "output": "byte"}},
        companion=[like_stock("digital_binary_slicer_fb", "Binary Slicer")],
        twin=Twin("digital", PerByte(0.04, 0.04), [example()]),
    ),
    Family(
        "map_@suffix",
        "Gives `map`[n] for each byte n, or n itself if `map` is too short.",
        "byte_map_op(name, device)",
        [Parameter("map", "int32 list", apply="op.set_map(value)", start="[1, 0]")],
        BYTES,
        [Method("map", "int32 list", "op.map()", doc="For all 256 bytes.")],
        [like_stock("digital_map_bb", "Map")],
        twin=Twin(
            "digital", PerByte(0.25, 0.2), [example("[0, 1, 3, 2]", set_map="[*range(300, 0, -1)]")]
        ),
    ),
    Family(
        "diff_encoder_@suffix",
        "Adds each symbol to the last output, modulo `modulus`. With digital.DIFF_NRZI as "
        "`coding`, a 0 changes the output and a 1 keeps it.",
        "differential_encoder_op(name, modulus, coding == 1, device)",
        [MODULUS, CODING],
        BYTES,
        companion=[
            like_stock(
                "digital_diff_encoder_bb",
                "Differential Encoder",
                fields=[MODULUS],
                given=MODULUS_OR_TWO,
                imports=DIGITAL,
            )
        ],
        twin=Twin("digital", PerByte("0.4 if modulus == 2 else 2", 0.4, 0.01), [example("4")]),
    ),
    Family(
        "diff_decoder_@suffix",
        "Subtracts the last symbol from each, modulo `modulus`. With digital.DIFF_NRZI as "
        "`coding`, a change gives 0 and no change gives 1.",
        "differential_decoder_op(name, modulus, coding == 1, device)",
        [MODULUS, CODING],
        BYTES,
        [history("2")],
        [
            like_stock(
                "digital_diff_decoder_bb",
                "Differential Decoder",
                fields=[MODULUS],
                given=MODULUS_OR_TWO,
                imports=DIGITAL,
            )
        ],
        twin=Twin(
            "digital",
            PerByte("0.05 if modulus == 2 else 1", 0.05),
            [example("4")],
            differences="It undoes the encoder for every `modulus`. Stock does so only for powers "
            "of two.",
            stays_stock={AMISS: "modulus & (modulus - 1) != 0"},
        ),
    ),
]

REGISTER = [
    Parameter("mask", "unsigned", start="0x8A"),
    Parameter("seed", "unsigned", start="0x7F"),
    Parameter("len", "int32", limits=(0, 63), label="Length", start="7"),
]
SHIFTS = "maths::shift_register{mask, len}"

SCRAMBLERS = [
    Family(
        "descrambler_@suffix",
        "Undoes digital.scrambler_bb, on the lowest bit of each byte. Its shift register has "
        "`len` + 1 bits, begins with `seed`, and has the taps in `mask`.",
        f"descrambler_op(name, {SHIFTS}, seed, device)",
        REGISTER,
        BYTES,
        companion=[like_stock("digital_descrambler_bb", "Descrambler")],
        twin=Twin("digital", PerByte(1, 0.06), [example("0x21, 0, 16")]),
    ),
    Family(
        "additive_scrambler_@suffix",
        "Adds a shift register's output to the lowest `bits_per_byte` bits of each byte, modulo 2. "
        "The register returns to `seed` at each tag with the key `reset_tag_key`. Without a key, "
        "it does so every `count` bytes, or never if that is 0.",
        f"additive_scrambler_op(name, {SHIFTS}, seed, reset_tag_key.empty() ? count : -1, "
        "bits_per_byte, reset_tag_key, device)",
        [
            *(replace(each, getter=True) for each in REGISTER),
            Parameter("count", "int", 0, (-1, MAX_COUNT)),
            Parameter("bits_per_byte", "int32", 1, (1, 8), getter=True),
            Parameter("reset_tag_key", "str", ""),
        ],
        BYTES,
        [Method("count", "int", "op.period()", doc="-1 if it follows tags.", is_const=True)],
        [like_stock("digital_additive_scrambler_bb", "Additive Scrambler")],
        twin=Twin(
            "digital",
            PerByte("1.2 * bits_per_byte", "0.5 + 0.3 * bits_per_byte", 0.01),
            [example("0x8A, 0x7F, 7, 1000, 8")],
            differences="A `seed` of more than `len` + 1 bits is refused.",
            reads_tags=True,
        ),
    ),
]

DECLARATIONS = Declarations(
    "Bits and Symbols",
    "bits.h",
    [
        f"ops/bits/{each}.cuh"
        for each in ("differential", "logic", "packing", "scramblers", "tables")
    ],
    [*LOGIC, *PACKERS, *SYMBOLS, *SCRAMBLERS],
)
