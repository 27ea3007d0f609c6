"""The reference page."""

from collections.abc import Sequence

from .common import MAX_ITEM_BYTES, VLEN
from .model import REQUIRED, Declarations, Family, Parameter, all_methods, python_parameters
from .text import NOTICE, wrapped

_OPENING = f"""<!-- {NOTICE} -->
# Block reference

This page lists each block's arguments, limits and methods, as Python names them in
`gnuradio.gpudsp`. Every block here also takes the keyword [`device`](flowgraphs.md#devices) and has
`reset()`. An argument `vlen` is the length of the block's vectors, from 1 to {MAX_ITEM_BYTES:,}
unless stated. Each place in a vector is called a lane. [Blocks](blocks.md) explains the maths, and
also leads to `vector_source`, `recording_source`, `recording_sink` and `waterfall_sink`, which are
not listed here.
"""

_TWINS = """## From stock blocks to ours

A twin is our version of a stock block, one that comes with GNU Radio. It has the same name,
arguments, methods, results and tag offsets, so `blocks.add_cc` becomes `gpudsp.add_cc`. It
[differs](accelerate.md#how-results-differ) in rounding, and in a stream's last few items. Each
entry notes how it rounds, and what it refuses when you place it yourself.

| Stock block | Ours in Python | Ours in Companion |
|---|---|---|"""


def _signature(parameters: Sequence[Parameter]) -> str:
    def shown(parameter: Parameter) -> str:
        default = "" if parameter.default is REQUIRED else f"={parameter.default!r}"
        return parameter.name + default

    positional = [shown(each) for each in parameters if not each.keyword_only]
    keywords = [shown(each) for each in parameters if each.keyword_only]
    return ", ".join([*positional, "*", *keywords] if keywords else positional)


def _limits(parameter: Parameter) -> str:
    if isinstance(parameter.limits, tuple):
        return "`{}` from {:,} to {:,}".format(parameter.name, *parameter.limits)
    return f"`{parameter.name}` above 0"


def _has_own_limits(parameter: Parameter) -> bool:
    is_usual_vlen = (parameter.name, parameter.limits) == (VLEN.name, VLEN.limits)
    return bool(parameter.limits) and not parameter.choices and not is_usual_vlen


def _names(family: Family) -> list[str]:
    return [name for block in family.blocks() for name in (block.name, *block.aliases)]


def _module_of(family: Family) -> str:
    return family.twin.module if family.twin else ""


def _twin_row(family: Family) -> str:
    names = _names(family)
    stock, ours = (
        ", ".join(f"`{name}`" for name in [f"{module}.{names[0]}", *names[1:]])
        for module in (_module_of(family), "gpudsp")
    )
    labels = ", ".join(f"GPU {shown.label}" for shown in family.companion)
    return f"| {stock} | [{ours}](#{'-'.join(names)}) | {labels} |"


def _entry(family: Family) -> list[str]:
    blocks = family.blocks()
    parameters = python_parameters(blocks[0].parameters)
    names = _names(family)
    facts = {
        "Twin of": [f"`gnuradio.{family.twin.module}.{names[0]}`"] if family.twin else [],
        "Differences": [family.differences.rstrip(".")] if family.differences else [],
        "Limits": [_limits(each) for each in parameters if _has_own_limits(each)],
        "Methods": [
            f"`{each.name}`"
            for each in all_methods(blocks[0])
            if each.is_public and not each.name.startswith("_")
        ],
        "Message inputs": [f"`{port}`" for port in family.messages],
        "Message outputs": [f"`{port}`" for port in family.reports],
        "On arrays": [f"`gpudsp.ops.{names[0]}`"] if family.on_arrays else [],
        "Companion": [f"GPU {shown.label} (`gpudsp_{shown.id}`)" for shown in family.companion],
    }
    lines = [f"### {', '.join(names)}", "", f"`{names[0]}({_signature(parameters)})`", ""]
    lines += [line for each in family.doc.split("\n\n") for line in (*wrapped(each, ""), "")]
    for title, values in facts.items():
        fact = wrapped(f"{title}: {', '.join(values)}.", "  ") if values else []
        lines += [f"- {first.lstrip()}" for first in fact[:1]] + fact[1:]
    return [*lines, ""]


def files(declared_files: Sequence[Declarations]) -> dict[str, str]:
    twins = [family for each in declared_files for family in each.families if family.twin]
    rows = map(_twin_row, sorted(twins, key=lambda family: (_module_of(family), family.name)))
    lines = [_OPENING, _TWINS, *rows, ""]
    for category in dict.fromkeys(each.category for each in declared_files):
        families = [
            one for each in declared_files if each.category == category for one in each.families
        ]
        lines += [f"## {category}", "", *(line for family in families for line in _entry(family))]
    return {"docs/reference.md": "\n".join(lines)}
