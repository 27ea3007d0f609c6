"""The device that blocks move to. A GPU is opened only once a plan would gain by it."""

import functools
import os
from typing import NamedTuple

from .. import _native
from .calibration import Calibration, calibration_for

REFUSALS = (ValueError, TypeError, RuntimeError, MemoryError)
_MIN_FREE_BYTES = 512 << 20  # for the rings and the scratch memory of a few blocks
# Of Linux, WSL and Jetson. Asking CUDA whether there is a GPU is much of the cost of opening one.
_DRIVER_FILES = "/dev/nvidiactl", "/dev/dxg", "/dev/nvmap"
# In nanoseconds: for a process to open and close a GPU, and for a flowgraph's buffers and plans.
_OPENING, _GPU_SETUP, _CPU_SETUP = 0.6e9, 0.1e9, 0.02e9

_opened_by: int | None = None
"""The process that first opened a GPU."""
_forgone = 0.0
"""The time that flowgraphs would have saved so far, had the GPU been open."""


class Target(NamedTuple):
    name: str = ""
    """Empty if the program should run as it is."""
    remark: str = ""
    calibration: Calibration = Calibration()
    is_open: bool = True

    @property
    def setup_time(self) -> float:
        return self.calibration.start * (_CPU_SETUP if self.name == "cpu" else _GPU_SETUP)

    def repays(self, saved: float) -> bool:
        """Whether a flowgraph that saves so much time should move. Those that would gain by an open
        GPU share the cost of opening it, so that a long series of them comes to use it."""
        global _forgone
        if saved < self.setup_time:
            return False
        _forgone += 0 if self.is_open else saved - self.setup_time
        return self.is_open or bool(_opened_by) or _forgone >= self.calibration.start * _OPENING


@functools.cache
def _has_driver() -> bool:
    return any(map(os.path.exists, _DRIVER_FILES))


def _name_of(asked: str | None) -> str:
    return asked or os.environ.get("GPUDSP_DEVICE") or "auto"


def _is_forked() -> bool:
    return _opened_by not in (None, os.getpid())


def presumed(asked: str | None) -> Target:
    """What opened() is likely to give, without opening a GPU."""
    family, _, number = _name_of(asked).partition(":")
    may_exist = family == "fake" or (family in ("auto", "cuda") and _has_driver())
    if not may_exist or _is_forked():
        return opened(asked)
    name = f"{'cuda' if family == 'auto' else family}:{number or 0}"
    return Target(name, "", calibration_for(name, is_open=False), is_open=False)


def opened(asked: str | None) -> Target:
    global _opened_by
    name, remark = _name_of(asked), ""
    if name != "cpu" and _is_forked():
        name, remark = "cpu", "a forked process cannot use its parent's GPU"
    elif name == "auto" and (cause := _native.cuda_obstacle()):
        name, remark = "cpu", f"no GPU: {cause}"
    elif name != "cpu":
        _opened_by = os.getpid()
    try:
        device = _native.open_device(name)
        if device.name.startswith("cuda") and device.free_bytes < _MIN_FREE_BYTES:
            raise MemoryError(f"only {device.free_bytes >> 20} MiB of its memory are free")
        return Target(device.name, remark, calibration_for(device.name, is_open=True))
    except REFUSALS as error:
        return Target("", f"the GPU cannot be used, so the program runs as it is: {error}")
