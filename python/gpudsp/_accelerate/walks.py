"""Walks over any graph."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def reachable(first: Iterable[Item], next_to: Callable[[Item], Iterable[Item]]) -> list[Item]:
    """Breadth first, beginning with `first`."""
    found = list(dict.fromkeys(first))
    seen = set(found)
    for item in found:
        for other in next_to(item):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def connected_sets(
    items: Iterable[Item], next_to: Callable[[Item], Iterable[Item]]
) -> Iterator[list[Item]]:
    seen: set[Item] = set()
    for item in items:
        if item not in seen:
            found = reachable([item], next_to)
            seen.update(found)
            yield found
