from typing import Any

from gnuradio import gr
from numpy.typing import ArrayLike, NDArray

def scalar_lattice(reference: ArrayLike, desired: ArrayLike, stages: int, /) -> NDArray[Any]: ...

class IdleSource(gr.sync_block):  # type: ignore[misc]
    def __init__(self, itemsize: int, /) -> None: ...

def send_udp(
    port: int,
    payload: NDArray[Any],
    packet_bytes: int,
    packets: int,
    bytes_a_second: float = 0,
    first: int = 0,
) -> float:
    """Loops `payload` to 127.0.0.1, and returns the seconds taken.

    Each packet has a 64-bit counter, from `first`, and `packet_bytes` of the payload.
    `bytes_a_second` counts the payload alone, and 0 means as fast as it can.
    """

class BareUdpReceiver:
    def port(self) -> int: ...
    def received_packets(self) -> int: ...
    def receive(self, packet_bytes: int, /) -> None:
        """Returns after 0.3 s of silence."""
