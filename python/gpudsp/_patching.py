"""Wrapping the methods of GNU Radio's classes."""

import functools
from collections.abc import Callable
from typing import Any

Method = Callable[..., Any]


def wrap(owner: Any, name: str, wrapper: Method) -> None:
    """From now on `wrapper` is called instead, with the original method as its first argument."""
    method = getattr(owner, name)

    @functools.wraps(method)
    def wrapped(*arguments: Any, **keywords: Any) -> Any:
        return wrapper(method, *arguments, **keywords)

    setattr(owner, name, wrapped)
