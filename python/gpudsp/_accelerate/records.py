"""Notes how stock blocks are made and set, and passes later calls on to their stand-ins.

The stock classes themselves are patched, so isinstance() and `from ... import` still hold.
"""

import functools
import importlib
import os
import re
import stat
import threading
import weakref
from collections.abc import Callable, Hashable, MutableSequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from gnuradio import gr

from .. import _blocks, _native
from .._patching import Method, wrap
from .notices import say

_CHANGES = ("reset", "open", "close", "seek", "_post")
_CUMULATIVE = ("seek", "_post")
_GIVE_ENUMERATIONS = {"waveform", "type"}  # so the stock block answers, where ours gives a number

lock = threading.RLock()
"""Keeps setters out while blocks are being replaced."""


class Call(NamedTuple):
    method: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    @classmethod
    def copied(cls, method: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> "Call":
        """The program may change a list of taps after it has passed it."""

        def kept(value: Any) -> Any:
            is_list = isinstance(value, MutableSequence | tuple | np.ndarray)
            return np.array(value) if is_list else value

        return cls(method, tuple(map(kept, arguments)), {k: kept(v) for k, v in keywords.items()})

    def named(self, *names: str) -> dict[str, Any]:
        """The arguments by name, given the names of the first positional ones."""
        return dict(zip(names, self.arguments, strict=False)) | self.keywords


class Replacement(NamedTuple):
    key: Hashable
    blocks: list[Any]


@dataclass(eq=False)
class Record:
    """Of one stock block that has a twin."""

    made: Call
    """Its `method` is the class's name."""
    python_object: Callable[[], Any]
    block: _native.WeakBlock
    tag_policy: Any
    sample_delay: int
    taps_an_output: int = 0
    file: tuple[str, Hashable] | None = None
    calls: dict[Hashable, Call] = field(default_factory=dict)
    has_run_as_stock: bool = False
    has_run_as_twin: bool = False
    replacement: Replacement | None = None
    stand_in: Any = None

    @property
    def family(self) -> str:
        """The class's name without its sample types."""
        return re.sub(r"_(v?)[cfsdz]{1,3}$", lambda end: "_v" * len(end[1]), self.made.method)

    def note(self, call: Call) -> None:
        if self.has_run_as_stock or self.has_run_as_twin:
            return
        key = object() if call.method in _CUMULATIVE and not self.stand_in else call.method
        self.calls.pop(key, None)
        self.calls[key] = call

    def replay(self, target: Any) -> None:
        for call in self.calls.values():
            if hasattr(target, call.method):
                getattr(target, call.method)(*call.arguments, **call.keywords)


class _Registry(dict[int, Record]):
    """By unique_id()."""

    size_when_pruned = 0

    def prune(self) -> None:
        with lock:
            for id in [id for id, record in self.items() if record.block.expired()]:
                del self[id]
            self.size_when_pruned = len(self)

    def add(self, id: int, record: Record) -> None:
        with lock:
            self[id] = record
            if len(self) > 2 * self.size_when_pruned:
                self.prune()


registry = _Registry()


def file_identity(path: str) -> Hashable:
    """None unless it is a regular file."""
    try:
        facts = os.stat(path)
    except OSError:
        return None
    return (facts.st_dev, facts.st_ino, facts.st_size) if stat.S_ISREG(facts.st_mode) else None


def _with_absolute_path(record: Record, call: Call, *names: str) -> Call:
    """The twin opens its file later, perhaps from another folder."""
    given = call.named(*names, "filename", "repeat", "offset", "len")
    path = os.path.join(os.getcwd(), os.fsdecode(given["filename"]))
    record.file = path, file_identity(path)
    return Call(call.method, (), given | {"filename": path})


def _construct(
    stock: type, name: str, original: Method, block: Any, *arguments: Any, **keywords: Any
) -> None:
    original(block, *arguments, **keywords)
    if stock is not block.__class__:
        return
    record = Record(
        Call.copied(name, arguments, keywords),
        weakref.ref(block),
        _native.WeakBlock(block),
        gr.gr_python.block.tag_propagation_policy(block),
        block.sample_delay(0),
    )
    if record.family == "file_source":
        record.made = _with_absolute_path(record, record.made, "itemsize")
    elif record.family == "fft_v":
        given = record.made.named("fft_size", "window", "shift", "nthreads")
        record.made = Call(name, (), given | {"forward": stock.__name__.endswith("fwd")})
    elif record.family == "agc":  # GNU Radio's versions differ in the default
        record.note(Call("set_max_gain", (block.max_gain(),), {}))
    elif record.family == "rational_resampler":
        record.taps_an_output = len(block.taps()) // block.interpolation()
    registry.add(block.unique_id(), record)


def _change(name: str, original: Method, block: Any, *arguments: Any, **keywords: Any) -> Any:
    record = registry.get(block.unique_id())
    if record is None or record.has_run_as_stock:
        return original(block, *arguments, **keywords)
    if record.has_run_as_twin and name in _CUMULATIVE:  # the stock block would only fall behind
        return getattr(record.stand_in, name)(*arguments, **keywords)
    # The stock block goes first, so that a bad argument raises what it always did.
    is_unheard = record.stand_in and name == "_post"
    result = None if is_unheard else original(block, *arguments, **keywords)
    with lock:
        call = Call.copied(name, arguments, keywords)
        record.note(_with_absolute_path(record, call) if name == "open" else call)
        forward = getattr(record.stand_in, name, None)
    try:
        if forward:
            forward(*arguments, **keywords)
    except (ValueError, TypeError) as error:
        say(f"gpudsp: {block.alias()}.{name}() has no effect: {error}")
    return result


def _ask(name: str, original: Method, block: Any, *arguments: Any, **keywords: Any) -> Any:
    record = registry.get(block.unique_id())
    if forward := record and getattr(record.stand_in, name, None):
        return forward(*arguments, **keywords)
    return original(block, *arguments, **keywords)


def _watch(stock: type, twin: type) -> None:
    wrap(stock, "__init__", functools.partial(_construct, stock, twin.__name__))
    own = {name for name in vars(twin) if name[0] != "_"} - _GIVE_ENUMERATIONS
    for name in {*own, "reset", "nitems_read", "nitems_written"} & set(dir(stock)):
        is_change = name.startswith("set_") or name in _CHANGES
        wrap(stock, name, functools.partial(_change if is_change else _ask, name))


_inherited: list[Record] = []


def _keep_inherited_twins() -> None:
    """Destroying one in a forked process would wait for threads that only the parent has."""
    global lock
    lock = threading.RLock()
    _inherited.extend(registry.values())


def install() -> None:
    os.register_at_fork(after_in_child=_keep_inherited_twins)
    for name, module in _blocks.STOCK_MODULES.items():
        # What GNU Radio calls fft_vcc only chooses a class for the direction.
        classes = [f"{name}_fwd", f"{name}_rev"] if module == "fft" else [name]
        for each in classes:
            if stock := getattr(importlib.import_module(f"gnuradio.{module}"), each, None):
                _watch(stock, getattr(_blocks, name))
    wrap(gr.gr_python.basic_block, "_post", functools.partial(_change, "_post"))
