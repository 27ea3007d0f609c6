"""A USRP's CHDR packets into the UDP source, in the forms of UHD 3 and UHD 4."""

from functools import partial

import numpy as np
import pytest
from udp_streams import (
    SAMPLES,
    SIZE,
    WORDS,
    again_after_a_stall,
    chdr3,
    chdr4,
    check,
    gap,
    listening,
    send,
    without,
)

FORMS = {
    "UHD 3": ("chdr", chdr3),
    "UHD 4": ("chdr", chdr4),
    "metadata": ("chdr", partial(chdr4, metadata=2)),
    **{
        str(bits): (f"chdr{bits}", partial(chdr4, width=bits, metadata=1))
        for bits in (128, 256, 512)
    },
}
TICKS = 4 * SIZE  # in a packet, with a decimation of 4


def ticks_at(packet, ticks=None):
    return packet * SIZE, "chdr_ticks", packet * TICKS if ticks is None else ticks


@pytest.mark.parametrize("has_time", [True, False])
@pytest.mark.parametrize("form", FORMS)
@again_after_a_stall
def test_lost_doubled_and_reordered_packets_as_the_count_wraps(form, has_time):
    (header, pack), order = FORMS[form], [1, 0, *range(2, 90), 91, 90, 90, *range(192, 300)]
    source = listening(header, device="cpu")
    send(source, [pack(i - 100, WORDS[i], i * TICKS if has_time else None) for i in order])
    tags = [gap(92, 100), *([ticks_at(0), ticks_at(192)] if has_time else [])]
    counts = {"lost_packets": 100, "lost_samples": 100 * SIZE, "discarded_packets": 1}
    check(source, without(300, *range(92, 192)), tags, **counts)


@pytest.mark.parametrize("pack", [chdr3, chdr4])
def test_a_length_that_reads_alike_in_both_byte_orders(device, pack):
    words, source = WORDS.ravel()[: 5 * 1024].reshape(5, -1), listening("chdr")
    packets = [pack(i, row) for i, row in enumerate(words)]
    assert len(packets[0]) == 0x0808
    send(source, packets)
    check(source, [SAMPLES.ravel()[: 5 * 512]])


def test_a_loss_longer_than_the_count(device):
    source, lost = listening("chdr"), 7000
    numbers = [*range(5), *range(5 + lost, 10 + lost)]
    send(source, [chdr3(n, WORDS[i], n * TICKS) for i, n in enumerate(numbers)])
    expected = [SAMPLES[:5], np.zeros(lost * SIZE), SAMPLES[5:10]]
    tags = [ticks_at(0), gap(5, lost), ticks_at(5 + lost)]
    check(source, expected, tags, lost_packets=lost, lost_samples=lost * SIZE)


@pytest.mark.parametrize("pack", [chdr3, chdr4])
def test_a_stray_a_jump_in_time_and_a_new_stream_invent_nothing(device, pack):
    jump, source = 65536 * TICKS, listening("chdr")
    packets = [pack(i, WORDS[i], i * TICKS + jump * (i >= 10)) for i in range(20)]
    packets.insert(5, pack(1000, WORDS[0], 5 * TICKS))
    send(source, packets + [pack(500 + i, WORDS[i], (i - 20) * TICKS) for i in range(20, 30)])
    tags = [ticks_at(0), ticks_at(10, jump + 10 * TICKS), ticks_at(20, 0)]
    tags += [(20 * SIZE, "udp_restart", None)]
    check(source, SAMPLES[:30], tags, discarded_packets=1, restarts=1)


@pytest.mark.parametrize(("pack", "control"), [(chdr3, 3), (chdr4, 2)])
def test_it_skips_what_is_not_its_stream(device, pack, control):
    good, source = [pack(i, WORDS[i], stream=5) for i in range(10)], listening("chdr", stream_id=5)
    bad = [b"", good[0][:7], good[0][:-4], good[0] + bytes(64)]
    others = [pack(0, WORDS[0], stream=6), pack(77, WORDS[0, :8], stream=5, kind=control)]
    send(source, [*others, *good[:5], *bad, *good[5:]])
    check(source, SAMPLES[:10], malformed_packets=len(bad), discarded_packets=1)
