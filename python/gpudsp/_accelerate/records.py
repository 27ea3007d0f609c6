"""How each stock block that has a twin was made and set, and what runs in its place."""

import os
import stat
import threading
from collections.abc import Callable, Hashable, MutableSequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from gnuradio import gr

from .. import _native
from .._twins import TWINS, Twin

POSTS = ("_post", "post", "insert_tail")
CUMULATIVE = ("seek", "sample", "sample_unbiased", "advance_loop", "phase_error_tracking", *POSTS)
"""Each of these calls counts, where of a setter's only the last does."""
WITHOUT_EFFECT = ("set_nthreads",)

lock = threading.RLock()
"""Keeps setters out while blocks are being replaced."""


class Call(NamedTuple):
    method: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    @classmethod
    def copied(cls, method: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> "Call":
        """The program may change a list of taps, or a tag, after it has passed it."""

        def kept(value: Any) -> Any:
            is_list = isinstance(value, MutableSequence | tuple | np.ndarray)
            if isinstance(value, list | tuple) and value and isinstance(value[0], gr.tag_t):
                return [gr.tag_t(each) for each in value]
            return np.array(value) if is_list else value

        return cls(method, tuple(map(kept, arguments)), {k: kept(v) for k, v in keywords.items()})

    def make_on(self, target: Any) -> Any:
        """Raises ValueError or TypeError if `target` cannot follow it."""
        if hasattr(target, self.method):
            return getattr(target, self.method)(*self.arguments, **self.keywords)
        if self.method not in WITHOUT_EFFECT:
            raise ValueError(f"it has no {self.method}()")
        return None

    def named(self, *names: str) -> dict[str, Any]:
        """The arguments by name, given the names of the first positional ones."""
        return dict(zip(names, self.arguments, strict=False)) | self.keywords


class FileIdentity(NamedTuple):
    device: int
    inode: int
    size: int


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
    own_longest_call: int
    """The max_noutput_items that the stock block has set for itself, or 0."""
    first_values: dict[str, Any]
    """Its arguments by the twin's names, and what was read back from it."""
    inner_ids: list[int] = field(default_factory=list)
    """Of the blocks within it, if it is a hier block."""
    changed_values: dict[str, Any] = field(default_factory=dict)
    file: tuple[str, FileIdentity | None] | None = None
    calls: dict[Hashable, Call] = field(default_factory=dict)
    has_run_as_stock: bool = False
    has_run_as_twin: bool = False
    replacement: Replacement | None = None
    delegate: Any = None
    buffer_items: int = 0
    """Of its first output, as stock would have had it in the latest run."""
    refusal: str = ""
    """Why it went back to stock: a call that its delegate could not follow."""
    plan_again: Callable[[], None] = lambda: None
    before_change: Callable[[Call], None] = lambda _: None

    @property
    def twin(self) -> Twin:
        return TWINS[self.made.method]

    @property
    def values(self) -> dict[str, Any]:
        """As the setters have left them."""
        return self.first_values | self.changed_values

    def note(self, call: Call) -> None:
        names = self.twin.setters.get(call.method, {})
        self.changed_values |= {names.get(k, k): value for k, value in call.named(*names).items()}
        if self.has_run_as_stock or self.has_run_as_twin:
            return
        counts = call.method in CUMULATIVE or self.twin.counts_every_call
        key = object() if counts and not self.delegate else call.method
        self.calls.pop(key, None)
        self.calls[key] = call

    def place_tags_as(self, stock: Any) -> None:
        if rule := self.twin.tag_rule(**self.values, block=stock):
            _native.place_tags(self.delegate, float(rule[0]), int(rule[1]))

    def replay(self, target: Any) -> None:
        for call in self.calls.values():
            call.make_on(target)


class _OfBlock(Protocol):
    block: _native.WeakBlock


_Entry = TypeVar("_Entry", bound=_OfBlock)


class Registry(dict[int, _Entry]):
    """By unique_id()."""

    size_when_pruned = 0

    def prune(self) -> None:
        with lock:
            for id in [id for id, record in self.items() if record.block.expired()]:
                del self[id]
            self.size_when_pruned = len(self)

    def add(self, record: _Entry) -> None:
        with lock:
            self[record.block.unique_id()] = record
            if len(self) > 2 * self.size_when_pruned:
                self.prune()


registry = Registry[Record]()


def file_identity(path: str) -> FileIdentity | None:
    """None unless it is a regular file."""
    try:
        facts = os.stat(path)
    except OSError:
        return None
    is_regular = stat.S_ISREG(facts.st_mode)
    return FileIdentity(facts.st_dev, facts.st_ino, facts.st_size) if is_regular else None
