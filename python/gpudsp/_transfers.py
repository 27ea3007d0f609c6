"""The count of bytes that have crossed the bus."""

from typing import NamedTuple

from . import _native


class Transfers(NamedTuple):
    uploaded: int
    downloaded: int


def transferred() -> Transfers:
    """The bytes uploaded to and downloaded from GPUs so far, by this process."""
    return Transfers(*_native.transferred())
