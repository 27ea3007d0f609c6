"""The stock UDP Sink's headers, and what the UDP source says of a wrong `header`."""

import itertools
import struct

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from harness import connected, noise, run, wait_until
from udp_streams import (
    SAMPLES,
    SIZE,
    WORDS,
    assert_fails,
    chdr3,
    chdr4,
    check,
    data,
    framed,
    gap,
    listening,
    numbered,
    send,
    without,
)

STOCK_HEADER_BYTES = {"none": 0, "sequence": 8, "sequence_size": 16}


def send_by_stock(source, x, header, payload_bytes=1024):
    """With a size in its header, the sink of GNU Radio 3.10.5 overruns a buffer of its own, and
    crashes in its second call. So `x` must then fit one call."""
    network = pytest.importorskip("gnuradio.network")
    kind, size = list(STOCK_HEADER_BYTES).index(header), payload_bytes + STOCK_HEADER_BYTES[header]
    run(
        [
            blocks.vector_source_c(x),
            network.udp_sink(8, 1, "127.0.0.1", source.port(), kind, size, False),
        ]
    )
    wait_until(lambda: source.received_packets() == x.nbytes // payload_bytes)


@pytest.mark.parametrize("header", STOCK_HEADER_BYTES)
def test_the_stock_sink_as_the_sender(device, header):
    x, source = noise(128 * (16 if header == "sequence_size" else 40)), listening(header, "cf32")
    send_by_stock(source, x, header)
    check(source, [x])


@pytest.mark.parametrize(("sent", "named"), itertools.permutations(STOCK_HEADER_BYTES, 2))
def test_the_stock_sink_with_another_header(device, sent, named):
    source = listening(named, "cf32")
    send_by_stock(source, noise(16 * 60), sent, 128)
    with pytest.raises(RuntimeError, match=f'header is "{named}", .* must be "{sent}"'):
        connected([source, gpudsp.null_sink(8)]).run()


def sized(i):
    payload = WORDS[i].astype("<i2").tobytes()
    return struct.pack("<QH", i, 16 + len(payload)) + b"unused" + payload


def test_a_size_beyond_15_bits(device):
    source, payload = listening("sequence_size"), WORDS[:200].astype("<i2").tobytes()
    send(source, [struct.pack("<QH6x", 1, 16 + len(payload)) + payload])
    check(source, SAMPLES[:200])


def test_a_packet_that_is_not_of_its_stated_size_is_lost(device):
    source = listening("sequence_size")
    send(source, [sized(0), sized(1)[:-4], sized(2), sized(3)[:9]])
    counts = {"lost_packets": 1, "lost_samples": SIZE, "malformed_packets": 2}
    check(source, without(3, 1), [gap(1)], **counts)


SENDERS = [
    ("sequence", lambda i: numbered([i])[0]),
    ("sequence_size", sized),
    ("vita49", lambda i: data([i])[0]),
    ("vita49", lambda i: framed(data([i // 2], stream=i % 2))),
    ("chdr", lambda i: chdr3(i, WORDS[i], i * SIZE)),
    ("chdr", lambda i: chdr4(i, WORDS[i], i * SIZE)),
    ("chdr128", lambda i: chdr4(i, WORDS[i], width=128)),
    ("chdr512", lambda i: chdr4(i, WORDS[i], i * SIZE, width=512)),
]


@pytest.mark.parametrize(
    ("sent", "pack", "named"),
    [
        (sent, pack, named)
        for sent, pack in SENDERS
        for named in ("none", "sequence", "sequence_size", "vita49", "chdr")
        if named != sent
    ],
)
def test_a_wrong_header_is_an_error_that_names_the_right_one(sent, pack, named):
    source = listening(named, device="cpu")
    send(source, [pack(i) for i in range(6)])
    assert_fails(source, f'header is "{named}", .* must be "{sent}"')


@pytest.mark.parametrize(
    "words",
    [
        np.zeros((100, 100)),
        np.full((100, 100), 200),
        np.arange(100 * 100).reshape(100, 100),
        np.arange(100).repeat(100).reshape(100, 100),
        np.random.default_rng(0).normal(0, 0.3, (100, 100)).round(),
    ],
    ids=["silence", "the datagram's size", "a ramp", "stairs", "quiet noise"],
)
def test_plain_signals_are_not_taken_for_headers(words):
    payloads = [row.astype("<i2").tobytes() for row in words]
    counters = [struct.pack("<Q", i) + each[8:] for i, each in enumerate(payloads)]
    for header, packets, skipped in ("none", payloads, 0), ("sequence", counters, 4):
        source = listening(header, device="cpu")
        send(source, packets)
        check(source, [(words[:, skipped:] / 32768).view("c16")])


@pytest.mark.parametrize(
    ("header", "format", "is_wrong"),
    [
        ("sequence", "ci16", True),
        ("vita49", "ci16", True),
        ("none", "cf64", True),
        ("none", "ci16", False),
    ],
)
def test_it_says_once_that_the_header_or_format_is_wrong(capfd, header, format, is_wrong):
    source = listening(header, format)
    send(source, [row.astype("<i2").tobytes() for row in WORDS[:200]])
    del source  # which ends its thread
    assert capfd.readouterr().err.count("check that header and format") == is_wrong
