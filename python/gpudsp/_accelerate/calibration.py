"""How slow this machine's CPU, bus and card are, beside those that the costs assume."""

import contextlib
import functools
import json
import os
import time
from collections.abc import Callable
from typing import NamedTuple

from .. import _native

# What the declared costs give for the work that `_native` times, in nanoseconds.
_STOCK_SAMPLE, UPLOADED_BYTE, _COPIED_BYTE = 34, 0.08, 0.005
# A busy machine gives times that are too long, so they are bounded, and do not last.
_MIN_FACTOR, _MAX_FACTOR = 0.1, 8
_MAX_AGE_SECONDS = 7 * 24 * 3600


class Calibration(NamedTuple):
    """All but `cores` are factors on times."""

    cores: int = 4
    cpu: float = 1
    bus: float = 1
    card: float = 1
    start: float = 1


def _path(device: str) -> str:
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(caches, "gpudsp", f"{device}.calibration")


def _machine() -> str:
    """Several may share a home folder."""
    return f"{os.uname().nodename} {os.environ.get('CUDA_VISIBLE_DEVICES', '')}"


def _stored(device: str, count: int) -> list[float]:
    """Empty unless the cache has so many factors that are fresh and sound."""
    path = _path(device)
    with contextlib.suppress(OSError, ValueError):
        if os.path.isfile(path) and abs(time.time() - os.path.getmtime(path)) < _MAX_AGE_SECONDS:
            with open(path) as file:
                machine, *lines, rest = file.read(1024).split("\n")
            factors = [each for each in map(float, lines) if _MIN_FACTOR <= each <= _MAX_FACTOR]
            if (machine, len(lines), len(factors), rest) == (_machine(), count, count, ""):
                return factors
    return []


def _store(device: str, factors: list[float]) -> None:
    path = _path(device)
    draft = f"{path}.{os.getpid()}"  # others may be reading
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        try:
            with open(draft, "w") as file:
                file.writelines(f"{each}\n" for each in (_machine(), *factors))
            os.replace(draft, path)
        except OSError:
            os.remove(draft)


def _cached(device: str, count: int, measure: Callable[[], list[float]]) -> list[float]:
    if not (factors := _stored(device, count)):
        factors = [min(max(each, _MIN_FACTOR), _MAX_FACTOR) for each in measure()]
        _store(device, factors)
    return factors


@functools.cache
def _of_cpu() -> Calibration:
    (cpu,) = _cached("cpu", 1, lambda: [_native.time_stock_kernels() / _STOCK_SAMPLE])
    return Calibration(len(os.sched_getaffinity(0)), cpu)


@functools.cache
def _of_gpu(device: str, is_open: bool) -> Calibration:
    def measure() -> list[float]:
        upload, on_device = _native.time_copies(_native.open_device(device))
        return [upload / UPLOADED_BYTE, on_device / _COPIED_BYTE]

    bus, card = _cached(device, 2, measure) if is_open else _stored(device, 2) or [1, 1]
    return _of_cpu()._replace(bus=bus, card=card)


def calibration_for(device: str, is_open: bool) -> Calibration:
    """A GPU that has never been open counts as a modest one."""
    if fixed := os.environ.get("GPUDSP_CALIBRATION"):
        return Calibration(**json.loads(fixed))
    return _of_gpu(device, is_open) if device.startswith("cuda") else _of_cpu()
