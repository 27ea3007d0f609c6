"""The UDP source, fed on the loopback interface by sockets, the stock sink and our own sender."""

import contextlib
import signal
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import _peers
from harness import (
    ROOT,
    Sink,
    assert_close,
    connected,
    noise,
    python,
    run,
    running,
    tone,
    wait_until,
)

SIZE = 50  # samples in a packet
WORDS = np.random.default_rng(0).integers(-32768, 32768, (2000, 2 * SIZE))
SAMPLES = (WORDS / 32768).view("c16")
COUNTS = "lost_packets", "lost_samples", "malformed_packets", "discarded_packets", "restarts"
RATE, EPOCH = 1e6, 1_700_000_000


def listening(header, format="ci16"):
    return gpudsp.udp_source("127.0.0.1", 0, format, header)


def send(source, packets, address="127.0.0.1"):
    """A few at a time, which even a capped socket buffer holds."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with socket.socket(family, socket.SOCK_DGRAM) as sender:
        for first in range(0, len(packets), 100):
            total = source.received_packets() + len(packets[first : first + 100])
            for packet in packets[first : first + 100]:
                sender.sendto(packet, (address, source.port()))
            wait_until(lambda total=total: source.received_packets() == total)


def check(source, expected, tags=(), **counts):
    """Runs it, and compares its samples, its tags and all of its counts."""
    expected, sink = np.concatenate([np.ravel(each) for each in expected]), blocks.vector_sink_c()
    with running([source, sink]):
        wait_until(lambda: sink.nitems_read(0) >= len(expected))
    assert_close(sink.data(), expected, 0)
    found = [(t.offset, str(t.key), pmt.to_python(t.value)) for t in sink.tags()]
    found = [
        (at, key, round(v[0] - EPOCH + v[1], 9) if key == "rx_time" else v) for at, key, v in found
    ]
    assert sorted(found) == sorted(tags)
    assert {name: getattr(source, name)() for name in COUNTS} == dict.fromkeys(COUNTS, 0) | counts


def numbered(indices, first=0):
    return [
        struct.pack("<Q", (first + i) % 2**64) + WORDS[i].astype("<i2").tobytes() for i in indices
    ]


def without(count, *lost):
    return [SAMPLES[i] * (i not in lost) for i in range(count)]


def gap(packet, packets=1):
    return packet * SIZE, "udp_gap", packets * SIZE


@pytest.mark.parametrize(
    ("format", "stored", "zero", "scale"),
    [
        ("ci16", "<i2", 0, 32768),
        ("ci16_be", ">i2", 0, 32768),
        ("ci8", "i1", 0, 128),
        ("cu8", "u1", 127.5, 127.5),
        ("cf32_be", ">f4", 0, 1),
        ("ri16", "<i2", 0, 32768),
    ],
)
def test_formats_without_a_header(device, format, stored, zero, scale):
    words, source = WORDS[:40].ravel().astype(stored), listening("none", format)
    send(source, [part.tobytes() for part in np.split(words, [2, 102, 202, 302, 1000, 1100])])
    size = 8 if format[0] == "c" else 4
    sink = Sink("f4", size)
    run([source, gpudsp.head(size, 4 * len(words) // size), sink])
    assert_close(sink.data(), (words.astype(float) - zero) / scale, 1e-7)


@pytest.mark.parametrize("header", ["none", "sequence"])
def test_the_stock_sink_as_the_sender(device, header):
    network = pytest.importorskip("gnuradio.network")
    x, source, has_header = noise(128 * 40), listening(header, "cf32"), int(header == "sequence")
    sink = network.udp_sink(
        8, 1, "127.0.0.1", source.port(), has_header, 1024 + 8 * has_header, False
    )
    run([blocks.vector_source_c(x), sink])
    check(source, [x])


@pytest.mark.parametrize("first", [0, 2**32 - 100, 2**63 - 100, 2**64 - 100])
def test_lost_doubled_and_reordered_packets_as_the_counter_wraps(device, first):
    order = [1, 0, *range(2, 70), 69, 3, *range(71, 98), 101, 99, 101, 100, 98]
    order += [*range(105, 150), *range(151, 200), 150, 70, *range(500, 600)]
    source = listening("sequence")
    send(source, numbered(order, first))
    expected = without(600, 70, 102, 103, 104, *range(200, 500))
    tags = [gap(70), gap(102, 3), gap(200, 300)]
    check(source, expected, tags, lost_packets=304, lost_samples=304 * SIZE, discarded_packets=4)


def test_random_faults_in_small_calls(device, small_buffers):
    random, count = np.random.default_rng(1), len(WORDS)
    copies = random.choice(3, count, p=[0.1, 0.8, 0.1])
    copies[[0, -1]] = 1
    sent = np.repeat(np.arange(count), copies)
    source = listening("sequence")
    send(source, numbered(sent[np.argsort(sent + random.uniform(0, 30, len(sent)))].tolist()))
    edges = np.flatnonzero(np.diff(copies == 0)).reshape(-1, 2) + 1
    lost = int(np.sum(copies == 0))
    check(
        source,
        SAMPLES * (copies > 0)[:, None],
        [gap(begin, end - begin) for begin, end in edges],
        lost_packets=lost,
        lost_samples=lost * SIZE,
        discarded_packets=np.sum(copies == 2),
    )


def test_short_and_malformed_packets(device, capfd):
    packets, expected = numbered(range(100)), np.array(without(100, 80))
    for index, kept in (0, 10), (75, 1), (76, 49):
        packets[index] = packets[index][: 8 + 4 * kept]
        expected[index, kept:] = 0
    packets[80:81] = [packets[80][:-1], b"", b"short", packets[80][:8]]
    source = listening("sequence")
    send(source, packets)
    tags = [(10, "udp_gap", 40), (75 * SIZE + 1, "udp_gap", 49), (77 * SIZE - 1, "udp_gap", 1)]
    check(source, expected, [*tags, gap(80)], lost_packets=1, lost_samples=140, malformed_packets=4)
    assert "lost 1, malformed 4; samples zeroed 140" in capfd.readouterr().err


def test_gaps_in_unsigned_samples_are_true_zeros(device):
    source = listening("sequence", "cu8")
    send(source, [struct.pack("<Q", i) + b"\xff\0" * SIZE for i in (0, 2)])
    expected = np.repeat([1 - 1j, 0, 1 - 1j], SIZE)
    check(source, [expected], [gap(1)], lost_packets=1, lost_samples=SIZE)


def test_strays_are_dropped_and_a_far_jump_is_a_restart(device):
    source = listening("sequence")
    strays = [numbered([0], first)[0] for first in (2**50, 5000, 2**63, 2**64 - 5000)]
    send(source, [strays[0], *numbered(range(100)), *strays[1:], *numbered(range(100, 110))])
    send(source, [*numbered(range(110, 120), 10**6), *numbered(range(120, 130), -120)])
    tags = [(110 * SIZE, "udp_restart", None), (120 * SIZE, "udp_restart", None)]
    check(source, SAMPLES[:130], tags, discarded_packets=4, restarts=2)


def test_a_sender_that_begins_again_after_a_pause(device):
    source = listening("sequence")
    send(source, numbered(range(10)))
    time.sleep(1)
    send(source, numbered(range(10, 20), -10))
    check(source, SAMPLES[:20], [(10 * SIZE, "udp_restart", None)], restarts=1)


@pytest.mark.parametrize("header", ["none", "sequence"])
def test_what_overflows_the_buffers_becomes_a_gap(device, header):
    """Nothing reads while more is sent than the ring and the socket hold."""
    source, sink = listening(header, "cf64"), blocks.vector_sink_c()
    size, packets = 64_000, 12_000
    payload = np.ones(size - 8 * (header == "none"), "u1")
    samples = size // 16
    _peers.send_udp(source.port(), payload, len(payload), packets)
    with running([source, gpudsp.keep_one_in_n(8, samples), sink]):
        while source.received_packets() + source.lost_packets() < packets:
            _peers.send_udp(source.port(), payload, len(payload), 2, first=packets)
            packets += 2
            before = -1
            while before != (before := source.received_packets()):
                time.sleep(0.1)
        wait_until(lambda: sink.nitems_read(0) == packets)
    assert source.received_packets() + source.lost_packets() == packets
    gaps = [pmt.to_python(each.value) for each in sink.tags()]
    assert sum(gaps) == source.lost_samples() == source.lost_packets() * samples > 0


def test_a_stream_longer_than_the_ring(device):
    words = np.random.default_rng(2).integers(-128, 128, 7 * 6000, "i1")
    source, sink, packets = listening("sequence", "ci8"), blocks.vector_sink_c(), 0
    with running([source, gpudsp.keep_one_in_n(8, 997), sink]):
        while packets * 6000 < (300 if device.startswith("cuda") else 40) << 20:
            _peers.send_udp(source.port(), words, 6000, 21, first=packets)
            packets += 21
            while source.received_packets() < packets:
                time.sleep(1e-4)
        wait_until(lambda: sink.nitems_read(0) == packets * 3000 // 997)
    kept = np.arange(996, packets * 3000, 997) % (len(words) // 2)
    assert_close(sink.data(), (words / 128).view("c16")[kept], 0)


def test_nothing_is_lost_across_a_lock_or_a_stop(device):
    source, sink = listening("sequence"), blocks.vector_sink_c()
    with running([source, sink]) as flowgraph:
        for turn in range(16):  # lock() returns while the source may still be in a call
            flowgraph.lock() if turn < 15 else (flowgraph.stop(), flowgraph.wait())
            send(source, numbered(range(100 * turn, 100 * turn + 100)))
            flowgraph.unlock() if turn < 15 else flowgraph.start()
            wait_until(lambda turn=turn: len(sink.data()) == 100 * (turn + 1) * SIZE)
    assert_close(sink.data(), SAMPLES[:1600], 0)


def test_reset_forgets_the_stream(device):
    source = listening("sequence")
    send(source, [b"", *numbered([0, 1, 5])])
    source.reset()
    send(source, numbered([20, 21]))
    check(source, SAMPLES[20:22])


def vita49(kind, count, payload, sample, stream=7, stamps=0b0110, pad_bits=0, trailer=b""):
    """With DIFI's class, and by default UTC seconds and picoseconds."""
    seconds, fraction = divmod(round(sample * 1e12 / RATE), 10**12)
    if stamps == 0b1001:  # GPS seconds and a count of samples
        seconds, fraction = seconds - 315_964_782, int(sample % RATE)
    body = struct.pack(">3I", stream, pad_bits << 27 | 0x6A621E, 0)
    body += struct.pack(">IQ", EPOCH + seconds, fraction) if stamps else b""
    body += payload + trailer
    flags = kind << 4 | 8 | 4 * bool(trailer), stamps << 4 | count % 16
    return struct.pack(">BBH", *flags, len(body) // 4 + 1) + body


def data(indices, drift=0, **settings):
    return [
        vita49(1, i, WORDS[i].astype(">i2").tobytes(), i * (SIZE + drift), **settings)
        for i in indices
    ]


def context(sample=0, frequency=1.95e9, rate=RATE, bits=16, **settings):
    """DIFI's standard one."""
    fields = [0xFBB98000, 100, 800_000 << 20, 0, int(frequency) << 20, 0, 1, 2, int(rate) << 20]
    fields += [3, 4, 5, 0xA0000000 | (bits - 1) * 65, 0]
    return vita49(4, 0, struct.pack(">IIqqqqIIqqIIII", *fields), sample, **settings)


def time_at(sample):
    return sample, "rx_time", round(sample / RATE, 9)


FIRST_TAGS = [time_at(0), (0, "rx_rate", RATE), (0, "rx_freq", 1.95e9)]


@pytest.mark.parametrize("settings", [{}, {"stamps": 0b1001}, {"trailer": b"\1\2\3\4"}])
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


@pytest.mark.parametrize("header", ["sequence", "vita49"])
def test_damaged_headers_neither_stop_it_nor_fill_without_bound(device, header):
    random, source = np.random.default_rng(3), listening(header)
    packets = [bytearray(each) for each in (data if header == "vita49" else numbered)(range(2000))]
    for packet in packets[100:1800:3]:
        packet[random.integers(1, 28)] = random.integers(256)
    send(source, packets)
    sink = blocks.vector_sink_c()
    with running([source, sink]):
        wait_until(lambda: np.array_equal(sink.data()[-SIZE:], SAMPLES[-1]))
    assert_close(sink.data()[-100 * SIZE :], SAMPLES[-100:], 0)
    assert len(sink.data()) < 2 * SAMPLES.size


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


@pytest.mark.parametrize("has_context", [True, False])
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


def test_it_says_once_how_to_raise_a_capped_buffer():
    printed = python("""
import os
from gnuradio import gpudsp
if os.getuid() == 0:
    os.setuid(65534)  # root is not held to the cap
for _ in range(2):
    gpudsp.udp_source("127.0.0.1", 0, "ci16", device="cpu")
""")
    is_capped = int(Path("/proc/sys/net/core/rmem_max").read_text()) < 128 << 20
    assert printed.count("sysctl -w net.core.rmem_max=134217728") == is_capped


def test_ipv6(device):
    try:
        source = gpudsp.udp_source("::1", 0, "ci16", "sequence")
    except RuntimeError as error:
        pytest.skip(f"no IPv6 loopback: {error}")
    send(source, numbered([0, 1]), "::1")
    check(source, SAMPLES[:2])


@pytest.mark.serial
def test_it_holds_only_its_own_address_and_only_while_it_lives(device):
    source = listening("none")
    port = source.port()
    with open("/proc/net/udp") as table:
        bound = [line.split()[1] for line in table if f":{port:04X} " in line]
    assert bound == [f"0100007F:{port:04X}"]
    with pytest.raises(RuntimeError, match=f"127.0.0.1, port {port}: Address already in use"):
        gpudsp.udp_source("127.0.0.1", port, "ci16")
    with running([source, gpudsp.null_sink(8)]):
        time.sleep(0.05)
        began = time.monotonic()
    del source
    assert time.monotonic() - began < 2
    assert gpudsp.udp_source("127.0.0.1", port, "ci16").port() == port


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["", 0, "ci16"], "address is empty"),
        (["127.0.0.1", 65536, "ci16"], "port is 65536"),
        (["127.0.0.1", 0, "sc16"], 'format is "sc16"'),
        (["127.0.0.1", 0, "ci12_le"], "highest bit comes first"),
        (["127.0.0.1", 0, "ci16", "chdr"], 'header is "chdr"'),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(ValueError, match=words):
        gpudsp.udp_source(*arguments, device="cpu")


def test_the_example_lists_the_bursts(device):
    x, starts = 0.01 * noise(1 << 19), [150_000, 300_000]
    for start in starts:
        x[start : start + 30_000] += 0.05 * tone(0.125, 30_000) * np.hanning(30_000) ** 0.1
    line = [sys.executable, ROOT / "examples/udp_bursts.py", "--port", "0", "--rate", "1e6"]

    def hear_interrupts():  # a shell's background job ignores them, and so would the example
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with (
        subprocess.Popen(
            line, stdout=subprocess.PIPE, text=True, preexec_fn=hear_interrupts
        ) as job,
        contextlib.ExitStack() as end,
    ):
        end.callback(job.kill)
        port = int(job.stdout.readline().split()[-1])
        _peers.send_udp(port, np.round(x.view("f4") * 32768).astype("i2"), 8192, 256, 2e6)
        for start in starts:
            words = job.stdout.readline().split()
            assert float(words[0]) * 1e6 == pytest.approx(start, abs=1000)
            assert float(words[6]) == pytest.approx(125e3, abs=2e3)
        time.sleep(0.2)
        job.send_signal(signal.SIGINT)
        assert job.communicate(timeout=60)[0] == "256 packets received, 0 lost\n"
