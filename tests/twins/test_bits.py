"""The blocks on bits and symbols: what test_twins.py's random trials do not reach."""

import itertools

import numpy as np
import pmt
import pytest
from beside_stock import WAYS, stock_and_ours
from gnuradio import blocks, digital, gpudsp, gr
from gnuradio.gpudsp import ops
from harness import accelerated, moved_count, run, running, tag, through, wait_until

CUTS = [0, 1, 2, 5, 70, 140, 400, 9001, 20_000]


def random_bytes(count=CUTS[-1], below=256):
    return np.random.default_rng(count).integers(below, size=count).astype("u1")


def in_uneven_calls(op, x):
    return np.concatenate([op(x[a:b]) for a, b in itertools.pairwise(CUTS)])


def repacked(x, bits_in, bits_out, order):
    bits = (x[:, None] >> np.arange(bits_in)[::order] & 1).ravel()
    whole = bits[: len(bits) // bits_out * bits_out].reshape(-1, bits_out)
    return whole @ (1 << np.arange(bits_out)[::order])


@pytest.mark.parametrize(("endianness", "order"), [(gr.GR_LSB_FIRST, 1), (gr.GR_MSB_FIRST, -1)])
def test_repacking_between_all_widths(device, endianness, order):
    x = random_bytes()
    for widths in itertools.product(range(1, 9), repeat=2):
        op = ops.repack_bits_bb(*widths, endianness=endianness)
        assert np.array_equal(in_uneven_calls(op, x), repacked(x, *widths, order)), widths


@WAYS
@pytest.mark.parametrize("widths", [(8, 3), (3, 8), (5, 7)])
def test_repacking_across_bytes_is_stock_s(device, way, widths):
    x = random_bytes(8 * 3 * 5 * 7 * 10)
    stock, ours = stock_and_ours(way, lambda m: through(m.repack_bits_bb(*widths), x, dtypes=["B"]))
    assert len(ours) == len(x) * widths[0] // widths[1] and np.array_equal(ours, stock)


def test_new_widths_go_on_from_the_bits_that_wait(device):
    op = ops.repack_bits_bb(8, 5)
    assert op(np.array([0b101_00011], "u1")).tolist() == [0b00011]
    op.set_k_and_l(8, 4)
    assert op(np.array([0b1111_0000], "u1")).tolist() == [0b0101, 0b1000]


def test_packets_stay_with_the_stock_repacker(device, capfd):
    first, last = blocks.vector_source_b([255] * 3, tags=[tag(0, "n", 3)]), blocks.vector_sink_b()
    with accelerated():
        run([first, blocks.repack_bits_bb(3, 8, "n"), last])
    assert last.data() == [255, 1] and "takes no packets" in capfd.readouterr().err
    with pytest.raises(ValueError, match="tsb_tag_key is n; it must be empty"):
        gpudsp.repack_bits_bb(3, 8, "n")


@pytest.mark.parametrize(("letter", "dtype"), [("b", "u1"), ("s", "i2"), ("i", "i4")])
def test_a_chunk_beyond_the_table_gives_zeros(device, letter, dtype):
    make = getattr(ops, f"chunks_to_symbols_{letter}f")
    x = np.array([1, 2, np.iinfo(dtype).max, -1, 0]).astype(dtype)
    assert make([5, 6])(x).tolist() == [6, 0, 0, 0, 5]
    assert make([5, 6, 7], 2)(x).tolist() == [7, 0, *[0] * 6, 5, 6]
    assert not make([])(x).any()


def table_tag(offset, value):
    return gr.tag_utils.python_to_tag((offset, pmt.intern("set_symbol_table"), value, pmt.PMT_F))


@WAYS
@pytest.mark.parametrize(("kind", "dimensions"), [("c", 1), ("f", 2)])
def test_tags_change_the_symbol_table(device, way, kind, dimensions):
    vector = pmt.init_c32vector if kind == "c" else pmt.init_f32vector
    tables = [[n + k * (1j if kind == "c" else 0.25) for k in range(4)] for n in range(4)]
    tags = [table_tag(at, vector(4, tables[n + 1])) for n, at in enumerate([0, 777, 15_000])]

    def program(m):
        block = getattr(m, f"chunks_to_symbols_b{kind}")(tables[0], dimensions)
        last = getattr(blocks, f"vector_sink_{kind}")()
        run([blocks.vector_source_b(random_bytes(below=2), tags=tags), block, last])
        return last.data(), [each.offset for each in last.tags()], block.symbol_table()

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and ours[2] == tables[3]


def test_a_tag_with_another_kind_of_table_is_an_error(device):
    first = blocks.vector_source_b([0] * 9, tags=[table_tag(3, pmt.init_f32vector(1, [1]))])
    with pytest.raises(Exception, match="set_symbol_table tag must hold a PMT c32vector"):
        run([first, gpudsp.chunks_to_symbols_bc([1]), blocks.null_sink(8)])


def test_a_message_changes_the_symbol_table(device):
    block, last = gpudsp.chunks_to_symbols_bc([1]), blocks.probe_signal_c()
    with running([blocks.null_source(1), block, last]):
        block._post(pmt.intern("set_symbol_table"), pmt.init_c32vector(1, [2j]))
        wait_until(lambda: last.level() == 2j)


def test_each_stream_needs_an_output(device):
    with pytest.raises(ValueError, match="number of inputs is 2"):
        ops.packed_to_unpacked_bb(1, gr.GR_MSB_FIRST)(random_bytes(), random_bytes())


@pytest.mark.parametrize("modulus", [1, 2, 3, 8, 129, 255, 256])
def test_differential_coding_is_a_running_sum(device, modulus):
    x = random_bytes()
    coded = in_uneven_calls(ops.diff_encoder_bb(modulus), x)
    assert np.array_equal(coded, np.cumsum(x, dtype=int) % modulus)
    decoded = in_uneven_calls(ops.diff_decoder_bb(modulus), coded)
    assert np.array_equal(decoded, x.astype(int) % modulus)


def test_a_stock_decoder_that_does_not_undo_its_encoder_stays(device):
    stock, ours = stock_and_ours(
        "moved", lambda m: through(m.diff_decoder_bb(3), random_bytes(below=3), dtypes=["u1"])
    )
    assert np.array_equal(ours, stock)


@pytest.mark.parametrize("register", [(0x21, 0, 16), (0x8A, 0xFFFF, 7), (2**64 - 1, 5, 63)])
def test_the_descrambler_in_calls_of_any_length(device, register):
    x = random_bytes()
    stock = through(digital.descrambler_bb(*register), x, dtypes=["u1"])
    assert np.array_equal(in_uneven_calls(ops.descrambler_bb(*register), x), stock)


@pytest.mark.parametrize("count", [0, 1, 70, 4096, 9000, 2**62])
def test_the_additive_scrambler_in_calls_of_any_length(device, count):
    x, arguments = random_bytes(), (0x4001, 0x1234, 14)
    stock = digital.additive_scrambler_bb(*arguments, min(count, 10**6), 3)
    ours = in_uneven_calls(ops.additive_scrambler_bb(*arguments, count, 3), x)
    assert np.array_equal(ours, through(stock, x, dtypes=["u1"]))


def test_the_additive_scrambler_gives_the_ccsds_sequence(device):
    bits = ops.additive_scrambler_bb(0xA9, 0xFF, 7)(np.zeros(40, "u1"))
    assert np.packbits(bits).tobytes().hex() == "ff480ec09a"


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("packed_to_unpacked_bb", (9, 0), "bits_per_chunk is 9; it must be from 1 to 8"),
        ("unpacked_to_packed_ss", (0, 0), "bits_per_chunk is 0"),
        ("diff_encoder_bb", (4, digital.DIFF_NRZI), "modulus is 4; it must be 2 for NRZI"),
        ("additive_scrambler_bb", (3, 0x7F, 3), "seed is 127"),
    ],
)
def test_refusals_name_the_argument(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(gpudsp, name)(*arguments, device="cpu")


def test_a_whole_chain_of_bit_blocks_moves(device, capfd):
    x, last = random_bytes(), blocks.vector_sink_b()
    with accelerated():
        chain = [
            blocks.packed_to_unpacked_bb(1, gr.GR_MSB_FIRST),
            digital.additive_scrambler_bb(0x8A, 0x7F, 7),
            digital.diff_encoder_bb(2),
            digital.map_bb([1, 0]),
            digital.chunks_to_symbols_bf([1, -1]),
            digital.binary_slicer_fb(),
            digital.diff_decoder_bb(2),
            digital.additive_scrambler_bb(0x8A, 0x7F, 7),
            blocks.pack_k_bits_bb(8),
        ]
        run([blocks.vector_source_b(x), *chain, last])
    assert moved_count(capfd)[0] >= len(chain) and last.data() == x.tolist()
