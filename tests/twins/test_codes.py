"""Convolutional codes, beside stock, a plain Viterbi decoder, and the code's known error rates."""

import itertools
import math
import pickle
import re

import numpy as np
import pytest
from beside_stock import WAYS, stock_and_ours
from gnuradio import blocks, fec, gpudsp
from gnuradio.gpudsp import ops
from harness import accelerated, command, moved_count, noise, run, through

POLYS = [79, 109]
MODES = {
    name: getattr(fec, f"CC_{name.upper()}")
    for name in ("streaming", "terminated", "truncated", "tailbiting")
}
IN_EACH_MODE = pytest.mark.parametrize("mode", MODES.values(), ids=MODES)


def random_bits(count):
    return np.random.default_rng(count).integers(2, size=count, dtype="u1")


def received(coded, ebn0_db, rate=0.5):
    deviation = (2 * rate * 10 ** (ebn0_db / 10)) ** -0.5
    return (2.0 * coded - 1 + deviation * noise(len(coded), dtype="f4")).astype("f4")


def soft_bytes(x):
    return (48 * x + 128).round().clip(0, 255).astype("u1")


def encoded(bits, frame, mode, polys=POLYS, start=0, padded=False):
    return ops.encoder(fec.cc_encoder.make(frame, 7, 2, polys, start, mode, padded))(bits)


def by_stock(block, x):
    return through(block, x, dtypes=["u1"])


def in_uneven_calls(op, x):
    cuts = [0, 1, 12, 13, 200, len(x) // 3, len(x) // 3 + 5, len(x)]
    return np.concatenate([op(x[a:b]) for a, b in itertools.pairwise(cuts)])


@IN_EACH_MODE
@pytest.mark.parametrize(
    ("frame", "polys", "start"),
    [(1, [1, 3], 1), (30, [0x5A5A5A5B, -0x7FFFFFFF], 12345), (5000, [0o557, -0o663, 0o711], 77)],
)
def test_the_encoder_is_stock_s(device, mode, frame, polys, start):
    arguments = frame, max(map(abs, polys)).bit_length(), len(polys), polys, start, mode
    bits = random_bits(15_000) | 6  # only the lowest bit counts
    stock = by_stock(fec.encoder(fec.cc_encoder_make(*arguments), 1, 1), bits)
    ours = in_uneven_calls(ops.encoder(fec.cc_encoder_make(*arguments)), bits)
    assert len(stock) >= len(polys) * len(bits) and np.array_equal(ours, stock)


def plain_viterbi(symbols, start_state, end_state=None):
    """The bits of the nearest path, by stock's branch metrics and ties."""
    metrics = np.where((np.arange(64) == start_state) | (start_state is None), 0, 63)
    registers = np.arange(128)
    sent = [np.array([255 * (bin(r & poly).count("1") % 2) for r in registers]) for poly in POLYS]
    # Stock rounds the distance of one branch in each butterfly, and takes the others from that.
    straight, is_crossed = registers & 62, (registers ^ registers >> 6) & 1
    choices = []
    for first, second in symbols.reshape(-1, 2).astype(int):
        branches = (((sent[0] ^ first) + (sent[1] ^ second) + 1) >> 3)[straight]
        lower, upper = (metrics[registers >> 1] + (branches ^ 63 * is_crossed)).reshape(2, 64)
        choices.append(upper <= lower)
        metrics = np.minimum(lower, upper)
    state, bits = metrics.argmin() if end_state is None else end_state, []
    for chosen in reversed(choices):
        bits.append(state & 1)
        state = state >> 1 | 32 * chosen[state]
    return np.array(bits[::-1], "u1")


def plainly_decoded(symbols, frame, mode):
    size = 2 * (frame + 6 * (mode == fec.CC_TERMINATED))
    ahead, state = 12 * (mode == fec.CC_STREAMING), None
    for start in range(0, len(symbols) - size - ahead + 1, size):
        own = symbols[start : start + size + ahead]
        if mode == fec.CC_TAILBITING:
            yield np.roll(plain_viterbi(np.r_[own, own[:72]], None)[30:-6], 30)
        elif mode == fec.CC_STREAMING:
            yield (bits := plain_viterbi(own, state)[:frame])
            state = np.packbits(bits[-6:])[0] >> 2
        else:
            yield plain_viterbi(own, 0, 0 if mode == fec.CC_TERMINATED else None)[:frame]


@IN_EACH_MODE
@pytest.mark.parametrize("frame", [37, 80, 512, 1501])
def test_in_strong_noise_the_decoder_finds_the_nearest_path(device, mode, frame):
    bits = random_bits(6100 // frame * frame)
    symbols = soft_bytes(received(encoded(bits, frame, mode), 1))
    op = ops.decoder(fec.cc_decoder.make(frame, 7, 2, POLYS, 0, 0, mode))
    expected = np.concatenate(list(plainly_decoded(symbols, frame, mode)))
    assert (expected != bits[: len(expected)]).sum() > 20
    assert np.array_equal(in_uneven_calls(op, symbols), expected)
    op.reset()
    assert np.array_equal(op(symbols), expected)


@IN_EACH_MODE
@pytest.mark.parametrize(
    ("frame", "polys", "start", "padded"),
    [(6, POLYS, 0, False), (250, [-109, 79], 41, True), (100_000, [91, -121], 0, False)],
)
def test_the_decoder_returns_what_was_encoded(device, mode, frame, polys, start, padded):
    frame = max(frame, 36 * (mode == fec.CC_TAILBITING))
    bits = random_bits(2 * frame + 1000 // frame * frame)
    symbols = 255 * encoded(bits, frame, mode, polys, start, padded)
    op = ops.decoder(fec.cc_decoder_make(frame, 7, 2, polys, start, start, mode, padded))
    assert np.array_equal(op(symbols), bits[:-frame] if mode == fec.CC_STREAMING else bits)


def union_bound(ebn0_db):
    """From the code's weights, at distances 10, 12 and so on."""
    weights = [36, 211, 1404, 11633, 77433, 502690, 3322763]
    snr = 10 ** (ebn0_db / 10) / 2
    return sum(w * math.erfc(((10 + 2 * n) * snr) ** 0.5) / 2 for n, w in enumerate(weights))


PUBLISHED_ERROR_RATES = {1: 4e-2, 2: 5.5e-3, 3: 4e-4}


@pytest.mark.parametrize("ebn0_db", range(1, 7))
def test_the_error_rate_is_the_code_s_and_no_worse_than_stock_s(device, ebn0_db):
    bits, mode = random_bits(4096 * (64 if ebn0_db < 3 else 256)), fec.CC_TERMINATED
    symbols = soft_bytes(received(encoded(bits, 4096, mode), ebn0_db))
    code = fec.cc_decoder.make(4096, 7, 2, POLYS, 0, 0, mode)
    ours = np.sum(ops.decoder(code)(symbols) != bits)
    stock = np.sum(by_stock(fec.decoder(code, 1, 1), symbols) != bits)
    # Errors come in bursts, and the two differ in a few of those either way.
    assert ours <= stock + stock**0.5
    if ebn0_db in PUBLISHED_ERROR_RATES:
        assert ours / len(bits) == pytest.approx(PUBLISHED_ERROR_RATES[ebn0_db], rel=0.35)
    else:
        assert ours <= 2 * union_bound(ebn0_db) * len(bits) + 5


@pytest.mark.parametrize(
    ("threading", "coders", "mode", "pattern"),
    [
        (None, 1, fec.CC_STREAMING, "11"),
        (None, 1, fec.CC_STREAMING, "110110"),
        ("capillary", 2, fec.CC_TERMINATED, "1101"),
        ("ordinary", 3, fec.CC_TAILBITING, "11"),
    ],
)
def test_the_extended_forms_move_whole(device, capfd, threading, coders, mode, pattern):
    bits = random_bits(600 * 48)

    def program(_):
        encoders = [fec.cc_encoder_make(600, 7, 2, POLYS, mode=mode) for _ in range(coders)]
        decoders = [fec.cc_decoder.make(600, 7, 2, POLYS, mode=mode) for _ in range(coders)]
        coded = by_stock(fec.extended_encoder(encoders, threading, pattern), bits)
        x = received(coded, 9, len(bits) / len(coded))
        return coded, by_stock(fec.extended_decoder(decoders, threading, puncpat=pattern), x)

    stock, ours = stock_and_ours("moved", program)
    moved, of = moved_count(capfd)
    assert moved == of and np.array_equal(ours[0], stock[0]) and np.array_equal(ours[1], stock[1])
    assert len(ours[1]) >= len(bits) - 600 and np.array_equal(ours[1], bits[: len(ours[1])])


def in_turns(role, coder, streams, makers):
    """Each stream goes through a new block, and all the blocks share `coder`."""
    pairs = zip(streams, itertools.cycle(makers))
    return np.concatenate([by_stock(getattr(maker, role)(coder, 1, 1), x) for x, maker in pairs])


TURNS = pytest.mark.parametrize("makers", [[gpudsp], [fec, gpudsp]], ids=["twins", "with stock"])


@TURNS
@pytest.mark.parametrize(
    ("frame", "k", "polys", "start"),
    [(64, 7, POLYS, 0), (4, 31, [-0x5A5A5A5B, 3], 12345), (1, 9, [0o57, -0o163, 0o11], 77)],
)
def test_encoders_that_share_an_object_go_on_from_each_other(
    device, makers, frame, k, polys, start
):
    streams = random_bits(9 * 64).reshape(9, -1)
    stock, ours = (fec.cc_encoder_make(frame, k, len(polys), polys, start) for _ in range(2))
    expected = by_stock(fec.encoder(stock, 1, 1), streams.ravel())
    assert np.array_equal(in_turns("encoder", ours, streams, makers), expected)


def half_erased_streams(frame, polys):
    """Each has one frame, which ends in another state. Its first symbols are erased, so that the
    state before it decides its first bits."""
    for state in 0, *range(1, 64), 1, 0, 1, 0, 0, 1:
        bits = np.r_[np.zeros(frame - 6), np.unpackbits(np.uint8(state))[2:], np.zeros(2 * frame)]
        symbols = 255 * encoded(bits.astype("u1"), frame, fec.CC_STREAMING, polys)
        symbols[1:12:2] = 128
        yield symbols[: 2 * frame + 24]


@TURNS
@pytest.mark.parametrize(("frame", "polys"), [(6, POLYS), (8, [-109, 79]), (200, [91, -121])])
def test_decoders_that_share_an_object_favour_the_last_one_s_state(device, makers, frame, polys):
    streams = list(half_erased_streams(frame, polys))
    stock, ours = (fec.cc_decoder_make(frame, 7, 2, polys) for _ in range(2))
    expected = in_turns("decoder", stock, streams, [fec])
    assert len(expected) >= len(streams) * frame
    assert np.array_equal(in_turns("decoder", ours, streams, makers), expected)


@pytest.mark.parametrize("frame", [7, 9, 37])
def test_a_shared_object_s_odd_frames_take_the_nearest_path(device, frame):
    """In these VOLK 2 does not, so stock is no judge."""
    streams, expected, state = list(half_erased_streams(frame, POLYS)), [], None
    for symbols in streams:
        expected.append(plain_viterbi(symbols[: 2 * frame + 12], state)[:frame])
        state = np.packbits(expected[-1][-6:])[0] >> 2
    got = in_turns("decoder", fec.cc_decoder_make(frame, 7, 2, POLYS), streams, [gpudsp])
    assert np.array_equal(got, np.concatenate(expected))


@pytest.mark.parametrize(
    "makers", [[fec, gpudsp], [gpudsp, fec]], ids=["stock first", "twin first"]
)
def test_a_new_decoder_differs_from_one_in_state_0(device, makers):
    # From state 0 these symbols mean zeros, and from another state they fit better.
    doubtful = 255 * encoded(np.ones(24, "u1"), 24, fec.CC_STREAMING, start=63)
    doubtful = np.where(doubtful, 130, 126).astype("u1")
    results = []
    for length in 3, 36, 48:  # stock decodes a frame only from the last, which leaves state 0
        first = np.zeros(length, "u1")
        stock, ours = (
            in_turns("decoder", fec.cc_decoder_make(12, 7, 2, POLYS), [first, doubtful], each)
            for each in ([fec], makers)
        )
        assert np.array_equal(ours, stock)
        results.append(stock[-12:])
    assert np.array_equal(*results[:2]) and not np.array_equal(*results[1:])


@pytest.mark.parametrize("check", [False, True])
def test_a_coder_object_serves_one_moved_flowgraph_after_another(device, capfd, check):
    streams = random_bits(3 * 500).reshape(3, -1)

    def program():
        coded = in_turns("encoder", fec.cc_encoder_make(100, 7, 2, POLYS), streams, [fec])
        symbols = 255 * coded.reshape(3, -1)
        return np.r_[
            coded, in_turns("decoder", fec.cc_decoder_make(100, 7, 2, POLYS), symbols, [fec])
        ]

    expected = program()
    with accelerated(check=check):
        assert np.array_equal(program(), expected)
    said = capfd.readouterr().err
    assert len(re.findall(r"moved (\d+) of \1", said)) == 6
    assert said.count("0.0e+00") == said.count("with the same length and tags") == 6 * check


def test_a_moved_decoder_tags_its_frames_as_stock_does(device):
    def program(_):
        code, last = fec.cc_decoder.make(100, 7, 2, POLYS), blocks.vector_sink_b()
        block = fec.decoder(code, 1, 1)
        run([blocks.vector_source_b([0] * 850), block, last])
        assert {(str(t.key), str(t.value), str(t.srcid)) for t in last.tags()} == {
            (code.alias(), "#t", block.alias())
        }
        return [each.offset for each in last.tags()]

    assert stock_and_ours("moved", program) == ([100, 200, 300],) * 2


@WAYS
@pytest.mark.parametrize(
    ("frame", "frames"),
    [
        (6, 2),
        (6, 4),
        (12, 1),
        (12, 4),
        (17, 5),
        (20, 6),
        (80, 4),
        (80, 8),
        (80, 16),
        (80, 47),
        (2048, 4),
    ],
)
def test_a_stream_that_ends_just_after_a_frame_gives_stock_s_frames(device, way, frame, frames):
    symbols = 255 * encoded(random_bits(frame * (frames + 2)), frame, fec.CC_STREAMING)

    def program(m):
        return [
            by_stock(
                m.decoder(fec.cc_decoder.make(frame, 7, 2, POLYS), 1, 1),
                symbols[: 2 * frame * frames + beyond],
            ).tolist()
            for beyond in range(25)
            if beyond % (2 * frame) != 11  # there stock may read past the stream's end
        ]

    stock, ours = stock_and_ours(way, program)
    assert ours == stock and len(ours[0]) < len(ours[-1])


def test_a_stream_may_arrive_a_symbol_at_a_time(device):
    """With frames of 11, stock gives 37 from 826 symbols, but 36 from 827."""
    bits, op = random_bits(11 * 42), ops.decoder(fec.cc_decoder.make(11, 7, 2, POLYS))
    symbols = 255 * encoded(bits, 11, fec.CC_STREAMING)
    assert np.array_equal(np.concatenate([op(each) for each in symbols[:, None]]), bits[:-11])


@pytest.mark.parametrize("frame", [6, 7, 80])
def test_the_shortest_calls_give_the_same_frames(device, frame):
    bits, block = random_bits(frame * 40), gpudsp.decoder(fec.cc_decoder.make(frame, 7, 2, POLYS))
    symbols = 255 * encoded(bits, frame, fec.CC_STREAMING)
    block.set_max_noutput_items(1)
    expected = ops.decoder(fec.cc_decoder.make(frame, 7, 2, POLYS))(symbols)
    assert len(expected) >= frame * 38 and np.array_equal(expected, bits[: len(expected)])
    assert np.array_equal(by_stock(block, symbols), expected)


def test_a_frame_size_that_was_set_counts(device):
    code = fec.cc_encoder.make(100, 7, 2, POLYS, mode=fec.CC_TERMINATED)
    code.set_frame_size(10)
    assert len(ops.encoder(code)(random_bits(20))) == 64


def test_whole_arrays_come_back_to_their_last_bit(device):
    bits, code = random_bits(1000), fec.cc_decoder.make(300, 7, 2, POLYS)
    decoder = pickle.loads(pickle.dumps(ops.decoder(code)))
    assert np.array_equal(decoder.whole(255 * encoded(bits, 100, fec.CC_STREAMING)), bits)
    symbols = 2.0 * ops.encode_ccsds_27_bb().whole(np.packbits(bits)) - 1
    assert np.array_equal(ops.decode_ccsds_27_fb().whole(symbols), np.packbits(bits))


def test_another_coder_stays_stock(device, capfd):
    with accelerated():
        out = by_stock(fec.encoder(fec.repetition_encoder_make(8, 3), 1, 1), random_bits(80))
    assert np.array_equal(out, random_bits(80).repeat(3))
    assert "its twin takes only a cc_encoder" in capfd.readouterr().err


def test_a_program_that_imports_fec_first_is_moved(device):
    with open("program.py", "w") as file:
        file.write(
            "from gnuradio.fec import cc_decoder_make, decoder\n"
            "from gnuradio import blocks, gr\n"
            "top, block = gr.top_block(), decoder(cc_decoder_make(64, 7, 2, [79, 109]), 1, 1)\n"
            "top.connect(blocks.null_source(1), blocks.head(1, 999), block, blocks.null_sink(1))\n"
            "top.run()\n"
        )
    assert "moved 4 of 4" in command("run", "--all", "--explain", "program.py")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gpudsp.decoder([79, 109]), "must come from fec.cc_decoder.make"),
        (lambda: gpudsp.decoder(fec.cc_encoder_make(8, 7, 2, POLYS)), "must come from"),
        (lambda: gpudsp.decoder(fec.cc_decoder_make(8, 7, 2, [78, 109])), "first and last taps"),
        (lambda: gpudsp.decoder(fec.cc_decoder_make(5, 7, 2, POLYS)), "frame_size is 5"),
        (lambda: gpudsp.decoder(fec.cc_decoder_make(8, 7, 2, POLYS), 4), "input_item_size is 4"),
        (lambda: gpudsp.encoder(fec.cc_encoder_make(8, 3, 2, POLYS)), "polys is 79"),
        (lambda: gpudsp.puncture_bb(4, 0b10000), "one that keeps an item"),
    ],
)
def test_refusals_name_the_cause(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


@WAYS
@pytest.mark.parametrize("ebn0_db", [1, 5])
def test_the_ccsds_pair_gives_stock_s_bytes(device, way, ebn0_db):
    data = np.packbits(random_bits(40_000))

    def program(m):
        coded = by_stock(m.encode_ccsds_27_bb(), data)
        return by_stock(m.decode_ccsds_27_fb(), received(coded, ebn0_db))

    stock, ours = stock_and_ours(way, program)
    assert np.array_equal(ours, stock)
    assert np.mean(ours[4:] != data[:-4]) < (0.3 if ebn0_db == 1 else 1e-3)
