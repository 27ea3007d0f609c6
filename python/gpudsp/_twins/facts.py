"""The form of the table of twins."""

import functools
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple

import numpy as np

Expression = Callable[..., Any]
"""It takes a stock block's values as keywords."""


def _never(**_: Any) -> None:
    return None


class Lazy:
    """A module, or "module:member", that is imported only when an example uses it."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __getattr__(self, name: str) -> Any:
        return getattr(pkgutil.resolve_name(self._path), name)


class PerByte(NamedTuple):
    stock: Expression
    cpu: Expression
    gpu: float
    is_serial: Expression


class DotProducts(NamedTuple):
    multiplies: int
    taps: Expression
    for_each_output: int
    has_fft_form: bool


class Example(NamedTuple):
    arguments: Callable[[], list[Any]]
    setters: Callable[[], dict[str, list[Any]]]
    inputs: int
    outputs: int
    is_timed: bool
    min_share_of_copy: float | None
    share_read: float
    tolerance: float


@dataclass(frozen=True)
class Twin:
    family: str
    module: str
    parameters: list[str]
    """Those that may be given by position."""
    defaults: dict[str, Any]
    setters: dict[str, dict[str, str]]
    """For each method, its arguments' names and the values that they change."""
    getters: list[str]
    cost: PerByte | DotProducts
    examples: list[Example]
    enumerations: list[str] = field(default_factory=list)
    """The getters that give one in stock, and a number in ours."""
    path: str = ""
    """The parameter that names a file to read."""
    classes: dict[str, dict[str, Any]] = field(default_factory=dict)
    read_back: dict[str, Expression] = field(default_factory=dict)
    rate: Expression | None = None
    has_lanes: bool = False
    length: Expression = _never
    stays_stock: dict[str, Expression] = field(default_factory=dict)
    drifts: Expression = _never
    draws_noise: bool = False
    counts_every_call: bool = False
    first_calls: dict[str, Expression] = field(default_factory=dict)
    ends_its_stream: bool = False
    makes_tags: Expression = _never
    reads_tags: bool = False
    tag_rule: Expression = _never
    numbers_its_tags: bool = False
    counts_its_ports: bool = False
    writes_a_file: bool = False
    delays_its_tags: bool = False


@functools.cache
def _noise_file() -> IO[bytes]:
    import tempfile  # only now, since it is slow to import

    file = tempfile.NamedTemporaryFile(prefix="gpudsp-example-")  # noqa: SIM115
    np.random.default_rng(0).standard_normal(1 << 22, "f4").tofile(file)
    return file


def noise_file() -> str:
    """For examples. It lasts as long as the process."""
    return _noise_file().name
