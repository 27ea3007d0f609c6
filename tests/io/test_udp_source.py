"""The UDP source, fed on the loopback interface by sockets and our own sender."""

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
    noise,
    python,
    run,
    running,
    tone,
    wait_until,
)
from udp_streams import (
    SAMPLES,
    SIZE,
    WORDS,
    again_after_a_stall,
    chdr4,
    check,
    data,
    gap,
    listening,
    numbered,
    send,
    without,
)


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


@pytest.mark.parametrize("first", [0, 2**32 - 100, 2**63 - 100, 2**64 - 100])
@again_after_a_stall
def test_lost_doubled_and_reordered_packets_as_the_counter_wraps(device, first):
    order = [1, 0, *range(2, 70), 69, 3, *range(71, 98), 101, 99, 101, 100, 98]
    order += [*range(105, 150), *range(151, 200), 150, 70, *range(500, 600)]
    source = listening("sequence")
    send(source, numbered(order, first))
    expected = without(600, 70, 102, 103, 104, *range(200, 500))
    tags = [gap(70), gap(102, 3), gap(200, 300)]
    check(source, expected, tags, lost_packets=304, lost_samples=304 * SIZE, discarded_packets=4)


@pytest.mark.serial  # on a busy machine, so long a sender would stall in every attempt
@again_after_a_stall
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

    def has_restarted():  # until the pause is long enough, these are doubles, which do not end it
        send(source, numbered([10, 11], -10))
        return source.restarts()

    wait_until(has_restarted)
    doubles = source.received_packets() - 12
    send(source, numbered(range(12, 20), -10))
    tags = [(10 * SIZE, "udp_restart", None)]
    check(source, SAMPLES[:20], tags, restarts=1, discarded_packets=doubles)


@pytest.mark.parametrize("header", ["none", "sequence"])
def test_what_overflows_the_buffers_becomes_a_gap(device, header):
    """Nothing reads while more is sent than the ring and the socket hold."""
    source, sink = listening(header, "cf64"), blocks.vector_sink_c()
    size, packets = 64_000, 12_000
    payload, samples = np.ones(size, "u1"), size // 16

    def flood(count, first=0):
        if header == "sequence":
            _peers.send_udp(source.port(), payload, size, count, first=first)
            return
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            for _ in range(count):
                sender.sendto(payload, ("127.0.0.1", source.port()))

    flood(packets)
    with running([source, gpudsp.keep_one_in_n(8, samples), sink]):
        while source.received_packets() + source.lost_packets() < packets:
            flood(2, packets)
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


@pytest.mark.parametrize("header", ["sequence", "vita49", "chdr"])
def test_damaged_headers_neither_stop_it_nor_fill_without_bound(device, header):
    random, source = np.random.default_rng(3), listening(header)
    senders = {
        "sequence": numbered,
        "vita49": data,
        "chdr": lambda indices: [chdr4(i, WORDS[i], i * SIZE) for i in indices],
    }
    packets = [bytearray(each) for each in senders[header](range(2000))]
    for packet in packets[100:1800:3]:
        packet[random.integers(1, 28)] = random.integers(256)
    send(source, packets)
    sink = blocks.vector_sink_c()
    with running([source, sink]):
        wait_until(lambda: np.array_equal(sink.data()[-SIZE:], SAMPLES[-1]))
    assert_close(sink.data()[-100 * SIZE :], SAMPLES[-100:], 0)
    assert len(sink.data()) < 2 * SAMPLES.size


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


def test_it_binds_an_ipv6_address():
    try:
        source = gpudsp.udp_source("::1", 0, "ci16", "sequence")
    except RuntimeError as error:
        pytest.skip(f"no IPv6 loopback: {error}")
    with pytest.raises(RuntimeError, match="Address already in use"):
        gpudsp.udp_source("::1", source.port(), "ci16")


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
        send(source, [bytes(4)])
        wait_until(lambda source=source: source.nitems_written(0) == 1)
    del source
    assert gpudsp.udp_source("127.0.0.1", port, "ci16").port() == port


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["", 0, "ci16"], "address is empty"),
        (["127.0.0.1", 65536, "ci16"], "port is 65536"),
        (["127.0.0.1", 0, "sc16"], 'format is "sc16"'),
        (["127.0.0.1", 0, "ci12_le"], "highest bit comes first"),
        (["127.0.0.1", 0, "ci16", "sdds"], 'header is "sdds"'),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(ValueError, match=words):
        gpudsp.udp_source(*arguments, device="cpu")


@pytest.mark.parametrize(
    ("header", "stream_id", "words"),
    [("sequence", 1, "has no stream ids"), ("vita49", 2**32, "stream_id is 4294967296")],
)
def test_a_bad_stream_id(header, stream_id, words):
    with pytest.raises(ValueError, match=words):
        listening(header, stream_id=stream_id, device="cpu")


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
