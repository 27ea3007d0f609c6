"""The table of twins that the accelerator, the tests and the benchmark read."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence

from .model import REQUIRED, DotProducts, Example, Family, Twin, all_methods, python_parameters
from .text import NOTICE

_IMPORTED = {"analog", "digital", "firdes", "noise_file", "pmt", "_native"}
_ALWAYS_KNOWN = {"block", "inputs", "outputs"}
_HEAD = f'''# {NOTICE}
# fmt: off
# ruff: noqa: E501
"""What the declarations say of each twin, by its name."""

import pmt

from .. import _native
from .facts import DotProducts, Example, Lazy, PerByte, Twin, noise_file

analog, firdes = Lazy("gnuradio.analog"), Lazy("gnuradio.filter:firdes")
digital, fec, gr = Lazy("gnuradio.digital"), Lazy("gnuradio.fec"), Lazy("gnuradio.gr")

'''


def _setters(block: Family) -> dict[str, dict[str, str]]:
    """For each method, its arguments' names and the values that they change."""
    setters = {
        method: {argument: each.name}
        for each in block.parameters
        if each.apply is not None
        for method, argument in [each.set_by()]
    }
    for method in block.methods:
        if method.parameters:
            setters[method.name] = {each.name: each.name for each in method.parameters}
    return setters


def _function(block: Family, twin: Twin, expression: object) -> str:
    """A lambda that takes the values that `expression` uses. Any but an argument may be missing."""
    tree = ast.parse(str(expression), mode="eval")
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    always = _ALWAYS_KNOWN | {each.name for each in block.parameters} | set(twin.read_back)
    once_set = {name for each in _setters(block).values() for name in each.values()} - always
    if unknown := used - always - once_set - _IMPORTED - set(dir(builtins)):
        raise ValueError(f"{block.name}: {expression!r} uses {', '.join(unknown)}, which it lacks")
    taken = [*sorted(used & always), *(f"{name}=None" for name in sorted(used & once_set)), "**_"]
    return f"lambda {', '.join(taken)}: {expression}"


def _example(example: Example, is_timed: bool) -> str:
    def packed(arguments: str) -> str:
        return f"[{arguments}]"

    setters = ", ".join(f"{name!r}: {packed(each)}" for name, each in example.setters.items())
    values = example.inputs, example.outputs, is_timed, example.min_share_of_copy
    listed = ", ".join(map(repr, (*values, example.share_read, example.tolerance)))
    return f"Example(lambda: {packed(example.arguments)}, lambda: {{{setters}}}, {listed})"


def _fields(family: Family, suffix: str, block: Family, twin: Twin) -> Iterator[tuple[str, str]]:
    def function(expression: object) -> str:
        return _function(block, twin, expression)

    def functions(expressions: dict[str, str]) -> str:
        return f"{{{', '.join(f'{key!r}: {function(each)}' for key, each in expressions.items())}}}"

    parameters = python_parameters(block.parameters)
    yield "family", repr(re.sub("_?@suffix", "", family.name))
    yield "module", repr(twin.module)
    yield "parameters", repr([each.name for each in parameters if not each.keyword_only])
    yield "defaults", repr({p.name: p.default for p in parameters if p.default is not REQUIRED})
    yield "setters", repr(_setters(block))
    getters = [m for m in all_methods(block) if not m.parameters and m.result != "void"]
    yield "getters", repr([each.name for each in getters])
    if enumerations := [each.got_by() for each in parameters if each.choices and each.getter]:
        yield "enumerations", repr(enumerations)
    if paths := [each.name for each in parameters if each.kind == "path"]:
        yield "path", repr(paths[0])

    if isinstance(cost := twin.cost, DotProducts):
        work = cost.multiplies, function(cost.taps), cost.for_each_output, cost.has_fft_form
        yield "cost", f"DotProducts({', '.join(map(str, work))})"
    else:
        times = function(cost.stock), function(cost.cpu), str(cost.gpu), function(cost.is_serial)
        yield "cost", f"PerByte({', '.join(times)})"
    if not twin.examples:
        raise ValueError(f"{block.name}: a twin needs an example")
    first = next(iter(family.types))
    examples = (_example(each, (each.suffix or first) == suffix) for each in twin.examples)
    yield "examples", f"[{', '.join(examples)}]"

    usual = vars(Twin(twin.module, twin.cost, twin.examples, twin.differences))
    for name, value in vars(twin).items():
        if value == usual[name]:
            continue
        if name in ("first_calls", "read_back", "stays_stock"):
            yield name, functions(value)
        else:
            yield name, function(value) if isinstance(value, str) else repr(value)


def files(families: Sequence[Family]) -> dict[str, str]:
    lines = []
    for family in families:
        for suffix, block in zip(family.types, family.blocks(), strict=True):
            if block.twin:
                fields = _fields(family, suffix, block, block.twin)
                listed = ", ".join(f"{name}={value}" for name, value in fields)
                lines.append(f"    {block.name!r}: Twin({listed}),\n")
    return {"python/gpudsp/_twins/table.py": f"{_HEAD}TWINS = {{\n{''.join(lines)}}}\n"}
