"""Notes how stock blocks are made and set, and passes later calls on to their delegate.

The stock classes themselves are patched, so isinstance() and `from ... import` still hold.
"""

import functools
import os
import threading
import weakref
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from gnuradio import blocks, gr

from .. import _blocks, _native
from .._patching import Method, when_imported, wrap
from .._twins import TWINS
from . import hier_blocks, lengths, records
from .notices import say
from .records import CUMULATIVE, POSTS, Call, Record, file_identity, registry

_OF_LOOPS = ("frequency_limit", "phase_wrap", "squelch_enable", "update_gains", "update_taps")
_CHANGES = ("reset", "rewind", "open", "close", *_OF_LOOPS, *CUMULATIVE)
# What any block has. The scheduler's other settings only count from a start, which copies them.
_ABOUT_THE_RUN = ("active_thread_priority", "detail", "reset_perf_counters")
_ABOUT_MESSAGES = ("delete_head_nowait", "empty_handled_p", "empty_p", "get_msg_map", "nmsgs")
_ACT_AT_ONCE = (
    "declare_sample_delay",
    "set_processor_affinity",
    "set_thread_priority",
    "unset_processor_affinity",
)


def _with_absolute_path(record: Record, call: Call, names: Iterable[str]) -> Call:
    """The twin opens its file later, perhaps from another folder."""
    if record.twin.path not in names:
        return call
    given = call.named(*names)
    path = os.path.join(os.getcwd(), os.fsdecode(given[record.twin.path]))
    record.file = path, file_identity(path)
    return Call(call.method, (), given | {record.twin.path: path})


def _construct(
    stock: type, name: str, original: Method, block: Any, *arguments: Any, **keywords: Any
) -> None:
    original(block, *arguments, **keywords)
    if stock is not block.__class__:
        return
    twin, made = TWINS[name], Call.copied(name, arguments, keywords)
    if implied := twin.classes.get(stock.__name__):
        names = (each for each in twin.parameters if each not in implied)
        made = Call(name, (), made.named(*names) | implied)
    read_back = {key: read(block=block) for key, read in twin.read_back.items()}
    weak = _native.WeakBlock(block)
    inner = hier_blocks.wiring_of(block) if hier_blocks.is_hier(block) else None
    record = Record(
        made,
        weakref.ref(block),
        weak,
        *(_native.WeakBlock(inner.exit) if inner else weak).scheduler_settings(),
        twin.defaults | made.named(*twin.parameters) | read_back,
        [each.unique_id() for each in inner.blocks] if inner else [],
    )
    record.made = _with_absolute_path(record, made, twin.parameters)
    for method, changed in twin.setters.items():
        if all(each in read_back for each in changed.values()):
            record.note(Call(method, tuple(read_back[each] for each in changed.values()), {}))
    registry.add(record)


def _follow(block: Any, record: Record, delegate: Any, call: Call) -> None:
    """The stock block has had every setter too, so it can take over from one that refuses."""
    try:
        call.make_on(delegate)
    except (ValueError, TypeError) as error:
        record.refusal = f"its twin cannot follow {call.method}(): {error}"
        say(f"gpudsp: {block.alias()} goes back to stock, as {record.refusal}")
        record.plan_again()


def _change(name: str, original: Method, block: Any, *arguments: Any, **keywords: Any) -> Any:
    record = registry.get(block.unique_id())
    if record is None or record.has_run_as_stock:
        return original(block, *arguments, **keywords)
    call = Call(name, arguments, keywords)
    if record.has_run_as_twin and record.twin.writes_a_file and name in ("open", "close"):
        result = call.make_on(record.delegate)
        blocks.file_sink_base.close(block)  # or the first file would stay open
        blocks.file_sink_base.do_update(block)
        return result
    if record.has_run_as_twin and name in CUMULATIVE:  # the stock block would only fall behind
        record.before_change(call)
        return call.make_on(record.delegate)
    # The stock block goes first, so that a bad argument raises what it always did.
    is_unheard = record.delegate and name in POSTS
    result = None if is_unheard else original(block, *arguments, **keywords)
    with records.lock:
        kept = Call.copied(*call)
        record.note(_with_absolute_path(record, kept, record.twin.setters.get(name, ())))
        delegate = record.delegate
    if delegate:
        record.before_change(call)
        _follow(block, record, delegate, call)
        if record.has_run_as_twin:
            record.place_tags_as(block)
    return result


def _moved(block: Any) -> Record | None:
    record = registry.get(block.unique_id())
    return record if record and record.delegate else None


def _ask(name: str, original: Method, block: Any, *arguments: Any, **keywords: Any) -> Any:
    record = _moved(block)
    if forward := record and getattr(record.delegate, name, None):
        return forward(*arguments, **keywords)
    return original(block, *arguments, **keywords)


def _schedule(name: str, original: Method, block: Any, *arguments: Any, **keywords: Any) -> Any:
    result = original(block, *arguments, **keywords)
    if record := _moved(block):
        record.before_change(call := Call(name, arguments, keywords))
        _follow(block, record, record.delegate, call)
    return result


def _set_tag_policy(original: Method, block: Any, *arguments: Any, **keywords: Any) -> None:
    original(block, *arguments, **keywords)
    if not (record := _moved(block)):
        return
    policy = gr.gr_python.block.tag_propagation_policy(block)
    record.before_change(Call("set_tag_propagation_policy", (policy,), {}))
    _follow(block, record, _TagPolicy(record), Call("set_tag_propagation_policy", (policy,), {}))


class _TagPolicy:
    """A twin moves tags as its stock block does by default, or not at all."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def set_tag_propagation_policy(self, policy: Any) -> None:
        twin, usual = self._record.delegate, self._record.tag_policy
        passing = {gr.TPP_ALL_TO_ALL, gr.TPP_ONE_TO_ONE}
        if not self._record.has_run_as_twin:
            if policy != usual:
                raise ValueError("it shares its tags with other blocks")
            return
        is_single = (
            twin.input_signature().max_streams() == twin.output_signature().max_streams() == 1
        )
        if policy == usual or (is_single and {policy, usual} == passing):
            gr.gr_python.block.set_tag_propagation_policy(twin, gr.TPP_CUSTOM)
        elif policy in passing:
            raise ValueError("it has no such policy")
        elif usual in passing:  # else the stock block moves them itself, whatever the policy
            gr.gr_python.block.set_tag_propagation_policy(twin, gr.TPP_DONT)


def _max_noutput_items(original: Method, block: Any) -> int:
    """A start sets it to the size of the first output's buffer, unless the program has set it."""
    record = _moved(block)
    asked: int = original(block)
    return asked or (record.buffer_items if record else 0)


def _watch(stock: type, twin: type) -> None:
    wrap(stock, "__init__", functools.partial(_construct, stock, twin.__name__))
    own = {name for name in vars(twin) if name[0] != "_"} - {*TWINS[twin.__name__].enumerations}
    for name in {*own, "reset", "nitems_read", "nitems_written"}:
        if hasattr(stock, name):
            is_change = name.startswith("set_") or name in _CHANGES
            wrap(stock, name, functools.partial(_change if is_change else _ask, name))


def _watch_what_all_blocks_have() -> None:
    block, basic_block = gr.gr_python.block, gr.gr_python.basic_block
    counters = [name for name in vars(block) if name.startswith("pc_")]
    for owner, names, wrapper in (
        (block, [*counters, *_ABOUT_THE_RUN], _ask),
        (block, _ACT_AT_ONCE, _schedule),
        (basic_block, _ABOUT_MESSAGES, _ask),
        (basic_block, POSTS, _change),
    ):
        for name in set(names) & set(dir(owner)):
            wrap(owner, name, functools.partial(wrapper, name))
    wrap(block, "set_tag_propagation_policy", _set_tag_policy)
    wrap(block, "max_noutput_items", _max_noutput_items)


_inherited: list[Record] = []


def _keep_inherited_twins() -> None:
    """Destroying one in a forked process would wait for threads that only the parent has."""
    records.lock = threading.RLock()
    _inherited.extend(registry.values())


def _watch_module(short_name: str, module: ModuleType) -> None:
    for name, twin in TWINS.items():
        for each in (twin.classes or [name]) if twin.module == short_name else ():
            if stock := getattr(module, each, None):
                _watch(stock, getattr(_blocks, name))
    if short_name == "blocks":
        lengths.watch(module)


def install() -> None:
    os.register_at_fork(after_in_child=_keep_inherited_twins)
    for name in {twin.module for twin in TWINS.values()}:
        when_imported(f"gnuradio.{name}", functools.partial(_watch_module, name))
    _watch_what_all_blocks_have()
