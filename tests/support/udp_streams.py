"""Packets with each header that the UDP source reads, and checks of what it makes of them."""

import functools
import socket
import struct
import threading
import time

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gpudsp
from harness import assert_close, connected, running, wait_until

SIZE = 50  # samples in a packet
WORDS = np.random.default_rng(0).integers(-32768, 32768, (2000, 2 * SIZE))
SAMPLES = (WORDS / 32768).view("c16")
COUNTS = "lost_packets", "lost_samples", "malformed_packets", "discarded_packets", "restarts"
RATE, EPOCH = 1e6, 1_700_000_000


def listening(header, format="ci16", **options):
    return gpudsp.udp_source("127.0.0.1", 0, format, header, **options)


sender_stalled = threading.Event()


def again_after_a_stall(test):
    """If a busy machine holds the sender up, the source rightly takes a late packet for lost. Only
    such an attempt may fail and be repeated."""

    @functools.wraps(test)
    def attempts(**fixtures):
        for _ in range(4):
            sender_stalled.clear()
            try:
                return test(**fixtures)
            except AssertionError:
                if not sender_stalled.is_set():
                    raise
        return test(**fixtures)

    return attempts


def send(source, packets):
    """A few at a time, which even a capped socket buffer holds."""
    times = []
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        for first in range(0, len(packets), 100):
            total = source.received_packets() + len(packets[first : first + 100])
            for packet in packets[first : first + 100]:
                sender.sendto(packet, ("127.0.0.1", source.port()))
                times.append(time.monotonic())
            wait_until(lambda total=total: source.received_packets() == total)
    # The source waits for a packet until 64 more have come, or for 0.1 s, which it counts coarsely.
    if any(now - times[max(i - 64, 0)] > 0.07 for i, now in enumerate(times)):
        sender_stalled.set()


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


def assert_fails(source, words):
    """Before any sample has come out."""
    sink = blocks.vector_sink_c()
    with pytest.raises(RuntimeError, match=words):
        connected([source, sink]).run()
    assert not sink.data()


def numbered(indices, first=0):
    return [
        struct.pack("<Q", (first + i) % 2**64) + WORDS[i].astype("<i2").tobytes() for i in indices
    ]


def without(count, *lost):
    return [SAMPLES[i] * (i not in lost) for i in range(count)]


def gap(packet, packets=1):
    return packet * SIZE, "udp_gap", packets * SIZE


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


def word_swapped(packet):
    return np.frombuffer(packet, "u4").byteswap().tobytes()


def framed(packets, count=0, trailer=b"VEND"):
    """A VITA 49.1 frame."""
    body = b"".join(packets)
    return b"VRLP" + struct.pack(">I", count % 4096 << 20 | len(body) // 4 + 3) + body + trailer


def chdr3(count, words, ticks=None, stream=0x02300000, kind=0):
    """As UHD 3 has it on Ethernet."""
    body = (b"" if ticks is None else struct.pack(">Q", ticks)) + words.astype(">i2").tobytes()
    flags = kind << 14 | (ticks is not None) << 13 | count % 4096
    return struct.pack(">HHI", flags, 8 + len(body), stream) + body


def chdr4(count, words, ticks=None, stream=2, kind=None, width=64, metadata=0):
    """As UHD 4 has it, padded to whole lines."""
    line, stamp = width // 8, b"" if ticks is None else struct.pack("<Q", ticks)
    body = stamp.ljust(line - 8, b"\0") + b"\x55" * line * metadata + words.astype("<i2").tobytes()
    flags = (6 + len(stamp) // 8 if kind is None else kind) << 5 | metadata
    packet = struct.pack("<4H", stream, 8 + len(body), count % 65536, flags) + body
    return packet + bytes(-len(packet) % line)
