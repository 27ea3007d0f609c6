"""The base of the generated classes in ops.py."""

import inspect
from collections.abc import Mapping
from typing import Any

from .. import _blocks
from .arguments import converted, naming_wrong_keywords, shown, snapshot
from .op import Op

Arguments = dict[str, Any]


def _without_self(variables: Mapping[str, Any]) -> Arguments:
    return {name: value for name, value in variables.items() if name != "self"}


def _remade(
    kind: type["DeclaredOp"], arguments: Arguments, setters: list[tuple[str, Arguments]]
) -> Op:
    op = kind.__new__(kind)
    op._make(arguments | {"device": None})
    for name, values in setters:
        getattr(op, name)(**values)
    return op


class DeclaredOp(Op):
    """An op that knows its settings, and so can be shown and pickled."""

    _declared: type["DeclaredOp"]
    """The class in ops.py, from which a user's may derive."""

    def __init_subclass__(cls) -> None:
        if cls.__module__ != f"{_blocks.__package__}.ops":
            return
        cls._declared = cls
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member):
                setattr(cls, name, naming_wrong_keywords(member))

    def _make(self, variables: Mapping[str, Any]) -> None:
        arguments = converted(self._declared.__init__, _without_self(variables), {})
        Op.__init__(self, getattr(_blocks, self._declared.__name__)(**arguments))
        del arguments["device"]
        self._arguments = {name: snapshot(value) for name, value in arguments.items()}
        self._setters: dict[tuple[Any, ...], Arguments] = {}

    def _call(self, name: str, variables: Mapping[str, Any]) -> Any:
        method = getattr(self._declared, name)
        arguments = converted(method, _without_self(variables), self._arguments)
        if not name.startswith(("set_", "update_taps", "squelch_enable")):
            return getattr(self._block, name)(**arguments)
        self._before_a_setter()
        result = getattr(self._block, name)(**arguments)
        if result is not False:  # which is how some of stock's setters refuse
            # A call replaces the last one like it. Among several arguments, an integer may choose
            # what is set, such as a channel.
            chosen = [
                value
                for each, value in arguments.items()
                if len(arguments) > 1 and method.__annotations__[each] == "int"
            ]
            self._setters.pop((name, *chosen), None)
            self._setters[(name, *chosen)] = {each: snapshot(x) for each, x in arguments.items()}
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        setters = [(key[0], arguments) for key, arguments in self._setters.items()]
        return _remade, (type(self), self._arguments, setters)

    def __repr__(self) -> str:
        def listed(arguments: Arguments) -> str:
            return ", ".join(f"{name}={shown(value)}" for name, value in arguments.items())

        made = (
            f"ops.{self._declared.__name__}({listed(self._arguments | {'device': self._device})})"
        )
        later = [f"{key[0]}({listed(arguments)})" for key, arguments in self._setters.items()]
        return f"{made} after {', '.join(later)}" if later else made
