"""The reference page."""

from collections.abc import Sequence

from .model import REQUIRED, Declarations, Family, Parameter, all_methods, python_parameters
from .text import NOTICE, wrapped

_OPENING = f"""<!-- {NOTICE} -->
# Block reference

Every block also takes the keyword `device`. A twin has its stock block's name, arguments, methods,
results and tag offsets, except as noted here. Where stock approximates or drifts, the twin follows
the float64 definition. [blocks.md](blocks.md) has the sources and sinks for recordings, and
explains the blocks that have no stock twin.
"""


def _signature(parameters: Sequence[Parameter]) -> str:
    def shown(parameter: Parameter) -> str:
        default = "" if parameter.default is REQUIRED else f"={parameter.default!r}"
        return parameter.name + default

    positional = [shown(each) for each in parameters if not each.keyword_only]
    keywords = [shown(each) for each in parameters if each.keyword_only]
    return ", ".join([*positional, *["*"] * bool(keywords), *keywords])


def _limits(parameter: Parameter) -> str:
    if isinstance(parameter.limits, tuple):
        return "`{}` from {:,} to {:,}".format(parameter.name, *parameter.limits)
    return f"`{parameter.name}` above 0"


def _entry(family: Family) -> list[str]:
    blocks = family.blocks()
    parameters = python_parameters(blocks[0].parameters)
    names = [name for block in blocks for name in (block.name, *block.aliases)]
    facts = {
        "Twin in": [f"`gnuradio.{family.stock}`"] * bool(family.stock),
        "Differences": [family.differences.rstrip(".")] * bool(family.differences),
        "Limits": [_limits(each) for each in parameters if each.limits and not each.choices],
        "Methods": [
            f"`{each.name}`"
            for each in all_methods(blocks[0])
            if each.is_public and not each.name.startswith("_")
        ],
        "Message ports": [f"`{port}`" for port in family.messages],
        "Companion": [f"`gpudsp_{face.id}`" for face in family.faces if face.label],
    }
    lines = [f"### {', '.join(names)}", "", f"`{names[0]}({_signature(parameters)})`", ""]
    lines += [line for each in family.doc.split("\n\n") for line in (*wrapped(each, ""), "")]
    for title, values in facts.items():
        fact = wrapped(f"{title}: {', '.join(values)}.", "  ") if values else []
        lines += [f"- {first.lstrip()}" for first in fact[:1]] + fact[1:]
    return [*lines, ""]


def files(declared_files: Sequence[Declarations]) -> dict[str, str]:
    lines = [_OPENING]
    for category in dict.fromkeys(each.category for each in declared_files):
        families = [
            one for each in declared_files if each.category == category for one in each.families
        ]
        lines += [f"## {category}", "", *(line for family in families for line in _entry(family))]
    return {"docs/reference.md": "\n".join(lines)}
