"""UDP on the loopback interface, from a sender in this process."""

import threading
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import pmt
from gnuradio import blocks

from .. import _peers, burst_detector, keep_one_in_n, udp_source
from .._samples import Array
from .bursts import burst_scene
from .harness import Bench, Row, connected, running

_PACKET_BYTES = 8192
_PACKET_SAMPLES = _PACKET_BYTES // 4
_STRIDE = 100_003  # between the samples that are checked
_MARGIN = 1.005  # a paced sender always ends a little late


def _source(bench: Bench) -> Any:
    return udp_source("127.0.0.1", 0, "ci16", "sequence", device=bench.device)


def _wait_while_it_moves(source: Any) -> None:
    before = -1
    while before != (now := source.nitems_written(0)):
        before = now
        time.sleep(0.25)


def _receive(bench: Bench, payload: Array, packets: int, pace: float) -> tuple[float, bool, bool]:
    """The bytes a second that came in, whether their samples were right, and whether all came."""
    source, sink = _source(bench), blocks.vector_sink_c()
    with running([source, keep_one_in_n(8, _STRIDE, device=bench.device), sink]):
        seconds = _peers.send_udp(source.port(), payload, _PACKET_BYTES, packets, pace)
        in_time = source.received_packets()
        _wait_while_it_moves(source)
        is_whole = source.nitems_written(0) == packets * _PACKET_SAMPLES
    kept = np.array(sink.data())
    looped = payload.astype("f4").view("c8") / 32768
    sent = looped[(_STRIDE * np.arange(1, len(kept) + 1) - 1) % len(looped)]
    is_right = len(kept) > 0 and bool(np.all((kept == sent) | (kept == 0)) and kept.any())
    return in_time * _PACKET_BYTES / seconds, is_right, is_whole and source.lost_samples() == 0


def _bare_rate(payload: Array, packets: int) -> float:
    receiver = _peers.BareUdpReceiver()
    thread = threading.Thread(target=receiver.receive, args=[_PACKET_BYTES])
    thread.start()
    seconds = _peers.send_udp(receiver.port(), payload, _PACKET_BYTES, packets)
    in_time = receiver.received_packets()
    thread.join()
    return in_time * _PACKET_BYTES / seconds


def _sustained(bench: Bench, payload: Array) -> Row:
    least, seconds = 15e9 / 8, 0.1 if bench.quick else 30
    packets = int(_MARGIN * least * seconds / _PACKET_BYTES)
    rate, is_right, is_whole = _receive(bench, payload, packets, _MARGIN * least)
    work = f"UDP, 8192-byte packets: no loss for {seconds} s"
    return Row(work, rate / 1e9, "GB/s", is_right and is_whole, limit=least / 1e9)


def _flooded(bench: Bench, payload: Array) -> Row:
    packets = 20_000 if bench.quick else 1_000_000
    rate, is_right, _ = _receive(bench, payload, packets, 0)
    bare = _bare_rate(payload, packets)
    work = "UDP, 8192-byte packets: the most taken in"
    return Row(work, rate / 1e9, "GB/s", is_right, "a bare recvmmsg loop", bare / 1e9, 0.9)


def _bursts(bench: Bench) -> Row:
    """The flowgraph of examples/udp_bursts.py."""
    rate, samples, loops = 400e6, 1 << 25, 1 if bench.quick else 60
    scene, starts = burst_scene(bench, samples)
    payload = (scene.view("f4") * 1000).round().astype("i2")
    payload = payload.get() if bench.on_gpu else payload
    source, store = _source(bench), blocks.message_debug()
    detector = burst_detector(rate, device=bench.device)
    flowgraph = connected([source, detector])
    flowgraph.msg_connect(detector, "bursts", store, "store")
    flowgraph.start()
    try:
        packets = loops * samples // _PACKET_SAMPLES
        seconds = _peers.send_udp(
            source.port(), payload, _PACKET_BYTES, packets, _MARGIN * 4 * rate
        )
        _wait_while_it_moves(source)
    finally:
        flowgraph.stop()
        flowgraph.wait()
    found = [pmt.to_python(store.get_message(i)) for i in range(store.num_messages())]
    planted = np.add.outer(samples * np.arange(loops), starts).ravel()
    listed = [each["sample_start"] for each in found]
    correct = (
        source.lost_samples() == 0
        and source.received_packets() == packets
        and len(listed) == len(planted)
        and np.allclose(listed, planted, rtol=0, atol=2 * detector.fft_size())
    )
    work = f"flowgraph: ci16 over UDP, all {len(planted)} bursts listed"
    return Row(work, loops * samples / seconds / 1e6, "MS/s", correct, limit=rate / 1e6)


def rows(bench: Bench) -> Iterator[Row]:
    payload = np.random.default_rng(0).integers(1, 1 << 15, 127 * _PACKET_BYTES // 2, "i2")
    yield _sustained(bench, payload)
    yield _flooded(bench, payload)
    yield _bursts(bench)
