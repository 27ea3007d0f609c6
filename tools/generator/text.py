"""Laying out generated code."""

import textwrap
from collections.abc import Sequence

NOTICE = "Generated from the declarations in lib/ops by ./run generate. Do not edit."
WIDTH = 100


def wrapped(text: str, prefix: str) -> list[str]:
    """Each paragraph, with `prefix` before each line."""
    return [
        line
        for paragraph in text.split("\n\n")
        for line in textwrap.wrap(paragraph, WIDTH, initial_indent=prefix, subsequent_indent=prefix)
    ]


def call(head: str, arguments: Sequence[str], tail: str) -> list[str]:
    """head(arguments)tail, on as many lines as it needs."""
    if len(whole := f"{head}({', '.join(arguments)}){tail}") <= WIDTH:
        return [whole]
    indent = " " * (len(head) - len(head.lstrip()))
    lines = [f"{head}(", indent + "   "]
    for argument in [f"{each}," for each in arguments[:-1]] + [f"{arguments[-1]}){tail}"]:
        if len(lines[-1]) + len(argument) >= WIDTH:
            lines.append(indent + "   ")
        lines[-1] += f" {argument}"
    return lines
