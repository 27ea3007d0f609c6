"""Running a long job: progress, interruption and its speed."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from typing import Any

from .. import _native, recording_sink, recording_source
from .._units import with_prefix
from . import interrupts


class Progress:
    """A line on standard error: often on a terminal, seldom in a log, never for a short job."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._began = self._shown = time.monotonic()

    def show(self, text: str) -> None:
        if time.monotonic() - self._shown > (0.25 if self._on_terminal else 2):
            self._shown = time.monotonic()
            print(
                f"\r\033[K{text}" if self._on_terminal else f"{text}\n",
                end="",
                file=sys.stderr,
                flush=True,
            )

    def show_samples(self, done: int, total: int | None) -> None:
        self.show(f"{done / total:.0%} of {total:,} samples" if total else f"{done:,} samples")

    def end(self) -> float:
        """Returns the seconds that the job took."""
        if self._on_terminal and self._shown != self._began:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
        return time.monotonic() - self._began


def device_text(name: str | None) -> str:
    device = _native.open_device(name)
    return f"{device.name} ({device.description})"


def speed_text(samples: int, seconds: float, rate: float | None, device: str | None) -> str:
    speed = samples / seconds
    against = f", {speed / rate:.3g} x real time" if rate else ""
    return (
        f"{samples:,} samples in {seconds:.3g} s on {device_text(device)}: "
        f"{with_prefix(speed, 'S/s', 3)}{against}"
    )


def run_flowgraph(
    flowgraph: Any,
    position: Callable[[], int],
    total: int | None,
    sinks: Sequence[recording_sink] = (),
) -> float:
    """Returns the seconds taken. If it fails or is interrupted, `sinks` leave no files."""
    progress = Progress()
    # top_block.wait() would swallow Ctrl-C, and pass part of a result for the whole.
    with futures.ThreadPoolExecutor(1) as waiter:
        try:
            flowgraph.start()
            waiting = waiter.submit(flowgraph.wait)
            while not futures.wait([waiting], 0.1).done:
                progress.show_samples(position(), total)
            waiting.result()
        except BaseException:
            for sink in sinks:
                sink.discard()
            flowgraph.stop()
            raise
        finally:
            seconds = progress.end()
    return seconds


def run_on_recording(
    flowgraph: Any, source: recording_source, sinks: Sequence[recording_sink] = ()
) -> float:
    """Returns the seconds taken.

    A job on a file can be repeated, so if it does not finish, `sinks` leave no files. A pipe's
    samples are kept whatever happens, and an interrupt only ends the pipe.
    """
    total = source.recording.samples
    if total is None:
        with interrupts.ending_input(source._end_pipe):
            return run_flowgraph(flowgraph, source.position, total)
    return run_flowgraph(flowgraph, source.position, total, sinks)
