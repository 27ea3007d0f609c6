"""Ctrl-C and SIGTERM. They abandon a job, unless it reads a pipe, which cannot be read again."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType

_input_ended_by: int | None = None


class Terminated(KeyboardInterrupt):
    pass


def _terminate(_signal: int, _frame: FrameType | None) -> None:
    raise Terminated


def install() -> None:
    global _input_ended_by
    _input_ended_by = None
    signal.signal(signal.SIGTERM, _terminate)


def input_ended_by() -> int | None:
    """The signal that ended a pipe, if one has."""
    return _input_ended_by


@contextlib.contextmanager
def ending_input(end: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Inside, the first signal calls `end`, and the job goes on to finish its outputs."""
    usual = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}

    def restore() -> None:
        for each, handler in usual.items():
            signal.signal(each, handler)

    def end_input(received: int, _frame: FrameType | None) -> None:
        global _input_ended_by
        _input_ended_by = received
        restore()
        end()

    for each, handler in usual.items():
        if handler != signal.SIG_IGN:
            signal.signal(each, end_input)
    try:
        yield
    finally:
        restore()
