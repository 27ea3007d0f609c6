"""VITA 49's timestamps: counts of samples, and steps of the sender's clock."""

import socket
import struct
import time

import numpy as np
import pytest
from harness import wait_until
from udp_streams import (
    EPOCH,
    FIRST_TAGS,
    RATE,
    SAMPLES,
    SIZE,
    WORDS,
    again_after_a_stall,
    check,
    context,
    data,
    gap,
    listening,
    send,
    time_at,
    vita49,
    without,
)

PICOSECONDS, SAMPLE_COUNT, FREE_RUNNING = 0b0110, 0b1001, 0b0011


def counted(count, words, position, stamps):
    """With no seconds and no class."""
    flags = 0x1000 | stamps << 4 | count % 16
    return (
        struct.pack(">HHIQ", flags, 4 + len(words) // 2, 7, position)
        + words.astype(">i2").tobytes()
    )


@pytest.mark.parametrize("stamps", [0b0001, FREE_RUNNING])
@pytest.mark.parametrize("lost", [12, 16, 20, 32, 100])
def test_a_count_of_samples_tells_a_gap_without_context(stamps, lost):
    source, order = listening("vita49", device="cpu"), [0, *range(1 + lost, 150)]
    send(source, [counted(i, WORDS[i], 2**40 + i * SIZE, stamps) for i in order])
    expected = without(150, *range(1, 1 + lost))
    check(source, expected, [gap(1, lost)], lost_packets=lost, lost_samples=lost * SIZE)


def test_a_count_of_samples_tells_a_gap_among_uneven_packets(device):
    words, x, source = WORDS.ravel(), SAMPLES.ravel(), listening("vita49")
    spans = {0: (0, 50), 1: (50, 120), 3: (150, 200), 4: (200, 260)}
    send(source, [counted(i, words[2 * a : 2 * b], a, 1) for i, (a, b) in spans.items()])
    expected = [x[:120], np.zeros(30), x[150:260]]
    check(source, expected, [(120, "udp_gap", 30)], lost_packets=1, lost_samples=30)


def test_a_count_of_samples_that_begins_again_each_second(device):
    """The first new second shows the rate, which then tells a gap across the next."""
    lost, packets = [*range(90, 122), *range(130, 150)], []
    for i in sorted(set(range(160)) - set(lost)):
        seconds, samples = divmod(i * SIZE, 2510)
        header = struct.pack(">HHIIQ", 0x1050 | i % 16, 5 + SIZE, 7, EPOCH + seconds, samples)
        packets.append(header + WORDS[i].astype(">i2").tobytes())
    source = listening("vita49")
    send(source, packets)
    tags = [gap(90, 32), gap(130, 20)]
    check(source, without(160, *lost), tags, lost_packets=52, lost_samples=52 * SIZE)


def stepped(words, step, stamps=PICOSECONDS):
    """The clock steps by so many packets' time, before packet 200."""
    return [
        vita49(
            1, i, row.astype(">i2").tobytes(), round((i + step * (i >= 200)) * SIZE), stamps=stamps
        )
        for i, row in enumerate(words)
    ]


HOUR = 3600 * RATE / SIZE


@pytest.mark.parametrize("step", [-HOUR, -1600, -208, -160, -16, -7.3, -1, 3, 21.5, HOUR])
@pytest.mark.parametrize(
    ("has_context", "stamps", "is_constant"),
    [(True, PICOSECONDS, False), (False, PICOSECONDS, True), (True, SAMPLE_COUNT, True)],
)
def test_a_step_of_the_clock_loses_and_invents_nothing(has_context, stamps, is_constant, step):
    rows = np.arange(230) * (not is_constant)  # a constant payload looks like a double
    source = listening("vita49", device="cpu")
    send(source, [context()] * has_context + stepped(WORDS[rows], step, stamps))
    tags = [*FIRST_TAGS[: 3 if has_context else 1], (200 * SIZE, *time_at((200 + step) * SIZE)[1:])]
    check(source, SAMPLES[rows], tags)


def paced(source, datagrams):
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        for each in datagrams:
            sender.sendto(each, ("127.0.0.1", source.port()))
            time.sleep(SIZE / RATE)
    wait_until(lambda: source.received_packets() >= len(datagrams))


@pytest.mark.parametrize("is_silent", [True, False])
def test_only_silence_tells_a_loss_of_whole_wraps_from_a_step(is_silent):
    packets, source = stepped(WORDS[:210], 320), listening("vita49", device="cpu")
    if is_silent:
        paced(source, packets[:200])
        time.sleep(320 * SIZE / RATE)  # the outage itself
        send(source, packets[200:])
        expected = [SAMPLES[:200], np.zeros(320 * SIZE), SAMPLES[200:210]]
        tags = [time_at(0), gap(200, 320), time_at(520 * SIZE)]
        check(source, expected, tags, lost_packets=320, lost_samples=320 * SIZE)
    else:  # no delay of the sender can part the packets of one datagram
        paced(source, [*packets[:199], b"".join(packets[199:])])
        check(source, SAMPLES[:210], [time_at(0), (200 * SIZE, *time_at(520 * SIZE)[1:])])


@pytest.mark.parametrize("run_length", [1, 3])
def test_doubles_whose_count_comes_next_are_no_step(device, run_length):
    source = listening("vita49")
    send(source, data([*range(100), *range(84, 84 + run_length), *range(100, 110)]))
    check(source, SAMPLES[:110], [time_at(0)], discarded_packets=run_length)


@again_after_a_stall
def test_late_packets_whose_count_comes_next_are_no_step(device):
    source = listening("vita49")
    send(source, data([*range(84), *range(90, 100), *range(84, 90), *range(100, 110)]))
    check(source, SAMPLES[:110], [time_at(0)])


def test_a_loss_just_after_a_step(device):
    packets, source = stepped(WORDS[:240], -7.3), listening("vita49")
    send(source, packets[:202] + packets[222:])
    tags = [time_at(0), gap(202, 20)]
    tags += [(i * SIZE, *time_at((i - 7.3) * SIZE)[1:]) for i in (200, 222)]
    check(source, without(240, *range(202, 222)), tags, lost_packets=20, lost_samples=20 * SIZE)
