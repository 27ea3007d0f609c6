"""VITA 49 into the UDP source: its count and context, its frames, and real senders' dialects."""

import socket
import struct

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from harness import assert_close, connected, running, wait_until
from udp_streams import (
    EPOCH,
    FIRST_TAGS,
    RATE,
    SAMPLES,
    SIZE,
    WORDS,
    again_after_a_stall,
    assert_fails,
    check,
    context,
    data,
    framed,
    gap,
    listening,
    send,
    time_at,
    vita49,
    without,
    word_swapped,
)


@pytest.mark.parametrize("settings", [{}, {"stamps": 0b1001}, {"trailer": b"\1\2\3\4"}])
@again_after_a_stall
def test_vita49_with_losses_longer_than_its_count(device, settings):
    order = [0, 1, 3, 2, 3, *range(4, 80), *range(96, 100), *range(135, 300), 280, *range(900, 910)]
    source = listening("vita49")
    send(source, [context(), *data(order, **settings), context(1000)])
    expected = without(910, *range(80, 96), *range(100, 135), *range(300, 900))
    tags = [*FIRST_TAGS, gap(80, 16), gap(100, 35), gap(300, 600)]
    tags += [time_at(packet * SIZE) for packet in (96, 135, 900)]
    check(source, expected, tags, lost_packets=651, lost_samples=651 * SIZE, discarded_packets=2)


def test_vita49_without_context_and_with_timestamps_that_drift(device):
    source = listening("vita49")
    send(source, data([*range(5), *range(25, 30)], drift=-0.125))
    tags = [time_at(0), gap(5, 20), (25 * SIZE, *time_at(25 * (SIZE - 0.125))[1:])]
    check(source, without(30, *range(5, 25)), tags, lost_packets=20, lost_samples=20 * SIZE)


@again_after_a_stall
def test_vita49_without_timestamps(device):
    source = listening("vita49")
    send(source, [context(), *data([*range(14), 15, 14, *range(26, 40)], stamps=0)])
    tags = [*FIRST_TAGS, gap(16, 10)]
    check(source, without(40, *range(16, 26)), tags, lost_packets=10, lost_samples=10 * SIZE)


def test_vita49_retuning_is_tagged_at_its_sample(device):
    source = listening("vita49")
    send(source, [*data([0]), context(), *data(range(1, 80)), context(4120, 2e9)])
    send(source, [*data(range(80, 90)), context(4500, 2e9, 2e6), *data([90])])
    tags = [(4120, "rx_freq", 2e9), time_at(4120), (4500, "rx_rate", 2e6), time_at(4500)]
    check(source, SAMPLES[:91], FIRST_TAGS + tags)


def test_vita49_packets_of_uneven_size_and_a_jump_in_time(device):
    words, source = WORDS[:10].ravel().astype(">i2"), listening("vita49")
    spans = {0: (0, 50), 1: (50, 120), 3: (150, 200), 4: (200, 260), 5: (260, 300)}
    packets = [
        vita49(1, count, words[2 * begin : 2 * end].tobytes(), begin + 123_456 * (count == 5))
        for count, (begin, end) in spans.items()
    ]
    send(source, [context(), *packets])
    x = SAMPLES.ravel()
    tags = [*FIRST_TAGS, (120, "udp_gap", 30), time_at(150), (260, "rx_time", 0.123716)]
    check(source, [x[:120], np.zeros(30), x[150:300]], tags, lost_packets=1, lost_samples=30)


@pytest.mark.parametrize("bits", [4, 8, 12])
def test_vita49_sample_depths_with_pad_bits(device, bits):
    values, packets = WORDS[:100] >> (16 - bits), [context(bits=bits)]
    for i, row in enumerate(values):
        stream = (row[:, None] >> np.arange(bits)[::-1] & 1).ravel()
        pad = -len(stream) % 32
        payload = np.packbits(np.pad(stream, (0, pad))).tobytes()
        packets.append(vita49(1, i, payload, i * SIZE, pad_bits=pad))
    source = listening("vita49", f"ci{bits}")
    send(source, packets)
    check(source, (values / 2 ** (bits - 1)).view("c16"), FIRST_TAGS)


def test_vita49_skips_what_is_not_its_stream(device, capfd):
    good, source = data(range(100)), listening("vita49")
    bad = [b"", b"\x18", good[0][:-4], good[0] + b"more", b"\x18\x60\0\1", b"\xf0\0\0\1"]
    bad += [vita49(4, 0, b"\xfb\xb9\x80\0", 0), vita49(1, 0, b"", 0)]
    others = [vita49(5, 0, bytes(16), 0), *data([5], stream=8), context(bits=8, stream=8)]
    send(source, [context(), *good[:80], *bad, *others, *good[80:]])
    check(source, SAMPLES[:100], FIRST_TAGS, malformed_packets=len(bad), discarded_packets=2)
    assert "following VITA 49 stream 7, and discarding stream 8" in capfd.readouterr().err


def test_vita49_of_another_format_is_an_error(device):
    source = listening("vita49")
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(context(bits=12), ("127.0.0.1", source.port()))
    with pytest.raises(RuntimeError, match="samples are ci12, but format is ci16"):
        connected([source, gpudsp.null_sink(8)]).run()


@pytest.mark.parametrize("has_context", [True, False])
@again_after_a_stall
def test_vita49_with_random_faults(device, has_context):
    random, count = np.random.default_rng(2), 1000
    copies = random.choice(3, count, p=[0.1, 0.8, 0.1])
    copies[:3], copies[400:440], copies[-1] = 1, 0, 1
    sent = np.repeat(np.arange(count), copies)
    sent = sent[np.argsort(sent + (sent > 2) * random.uniform(0, 20, len(sent)))]
    source, sink = listening("vita49"), blocks.vector_sink_c()
    send(source, [context()] * has_context + data(sent.tolist()))
    with running([source, sink]):
        wait_until(lambda: sink.nitems_read(0) >= count * SIZE)
    assert_close(sink.data(), (SAMPLES[:count] * (copies > 0)[:, None]).ravel(), 0)
    assert source.lost_packets() == np.sum(copies == 0)


def test_a_chosen_stream(device, capfd):
    source = listening("vita49", stream_id=0xFFFF0007)
    ours, others = data(range(10), stream=0xFFFF0007), data(range(600, 1200), stream=8)
    send(source, [context(bits=8, stream=8), *others[:40], *ours[:5], *others[40:], *ours[5:]])
    check(source, SAMPLES[:10], [time_at(0)], discarded_packets=601)
    printed = capfd.readouterr().err
    assert "discarding" not in printed and "check that" not in printed


def test_it_says_when_only_other_streams_come(capfd):
    send(listening("vita49", stream_id=1), data(range(200)))
    assert capfd.readouterr().err.count("stream_id is 1, but only other VITA 49 streams") == 1


@pytest.mark.parametrize(
    "wrap",
    [
        lambda packets, count: b"".join(packets),
        framed,
        lambda packets, count: framed(packets, count, b"\1\2\3\4"),
        lambda packets, count: b"".join(framed([each]) for each in packets),
    ],
    ids=["bare", "frame", "frame with a CRC", "frames"],
)
@pytest.mark.parametrize("together", [1, 5])
def test_several_packets_in_a_datagram(wrap, together):
    packets = [*data(range(200)), context(200 * SIZE, 2e9), *data(range(200, 399))]
    datagrams = [wrap(packets[i : i + together], i) for i in range(0, 400, together)]
    del datagrams[100 // together : 120 // together]
    datagrams[-3:-1] = datagrams[-2], datagrams[-3]
    cut_short = [datagrams[0][:-4], datagrams[0][:8], datagrams[0] + bytes(4)]
    source = listening("vita49", device="cpu")
    send(source, [wrap([context(), *data([9], stream=8)], 0), *datagrams, *cut_short])
    tags = [*FIRST_TAGS, gap(100, 20), time_at(120 * SIZE)]
    tags += [time_at(200 * SIZE), (200 * SIZE, "rx_freq", 2e9)]
    counts = {"lost_packets": 20, "lost_samples": 20 * SIZE, "malformed_packets": 3}
    check(source, without(399, *range(100, 120)), tags, discarded_packets=1, **counts)


def gr_difi(bits, is_short=False):
    """Its sink's context, in the 108-byte form or the 72-byte one, and 100 packets."""
    format, rate = {8: 0xA00003C7, 16: 0xA00007CF}[bits], int(RATE) << 20
    if is_short:
        fields = 0x49000012, 7, 0x7C386C, 1, 0x39A18000, 800_000 << 20, 0, 0, 0, rate
        first = struct.pack(">5I5q3I", *fields, 0xA00A0000, format, 0)
    else:
        fields = [0xFBB98000, 100, 800_000 << 20, 10**8 << 20, 7_500_000_000 << 20]
        fields += [-100_000 << 20, 20 << 7, 0xFF5A0719, rate, 10**10, EPOCH, 0xA00A0000, format, 0]
        first = vita49(4, 0, struct.pack(">IIqqqqIIqqIIII", *fields), 0, stamps=0b1110)
    values = (WORDS[:100] >> 16 - bits).astype(f"<i{bits // 8}")
    packets = [vita49(1, i, row.tobytes(), i * SIZE, stamps=0b1110) for i, row in enumerate(values)]
    return [first, *packets], (values / 2 ** (bits - 1)).view("c16")


@pytest.mark.parametrize(
    ("format", "bits", "is_short"),
    [("ci8", 8, False), ("ci16", 16, False), ("ci16_le", 16, False)]
    + [("ci8", 8, True), ("ci16_le", 16, True)],
)
def test_gr_difi(device, format, bits, is_short):
    source, (packets, expected) = listening("vita49", format), gr_difi(bits, is_short)
    send(source, packets)
    check(source, expected, [*FIRST_TAGS[:2], (0, "rx_freq", 0 if is_short else 7.5e9)])


def test_gr_difi_is_not_read_as_padded_samples(device):
    source = listening("vita49", "ci16")
    send(source, gr_difi(8)[0])
    assert_fails(source, "samples are ci8, but format is ci16")


def test_gr_difi_whose_context_comes_too_late_to_set_the_byte_order(device):
    source, (packets, _) = listening("vita49"), gr_difi(16)
    send(source, packets[1:] + packets[:1])
    assert_fails(source, "format must be ci16_le")


@pytest.mark.parametrize(("format", "stored"), [("ci8", "i1"), ("ci16", ">i2")])
def test_another_senders_doubled_field_may_mean_either(device, format, stored):
    fields = struct.pack(">5I", 0x40000005, 7, 1 << 15, 0xA00003C7, 0)
    values, source = WORDS[0].astype(stored), listening("vita49", format)
    send(source, [fields, vita49(1, 0, values.tobytes(), 0, stamps=0)])
    check(source, [(values / (np.iinfo(stored).max + 1)).view("c16")])


@pytest.mark.parametrize("format", ["ci16", "ci16_le"])
@pytest.mark.parametrize("ordered", [bytes, word_swapped], ids=["since 2024", "earlier"])
def test_vrt_iq_tools(device, format, ordered):
    """Its samples are little-endian, as its headers once were, and each channel is a stream."""
    fields = struct.pack(">IqqII", 0x08208000, 1_950_000_000 << 20, 10**6 << 20, 0xA00007CF, 0)

    def packet(flags, stream, sample, payload):
        size = 7 + len(payload) // 4
        header = flags | size, stream, 0xFF5454, 0, EPOCH, sample * 10**6
        return ordered(struct.pack(">5IQ", *header)) + payload

    packets = [packet(0x49E00000, stream, 0, ordered(fields)) for stream in (1, 2)]
    for i in (*range(80), *range(100, 200)):
        for stream in 1, 2:
            payload = WORDS[i + 1000 * (stream == 1)].astype("<i2").tobytes()
            packets.append(packet(0x18E00000 | i % 16 << 16, stream, i * SIZE, payload))
    source = listening("vita49", format, stream_id=2)
    send(source, packets)
    tags = [*FIRST_TAGS, gap(80, 20), time_at(100 * SIZE)]
    counts = {"lost_packets": 20, "lost_samples": 20 * SIZE, "discarded_packets": 181}
    check(source, without(200, *range(80, 100)), tags, **counts)
