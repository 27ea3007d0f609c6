"""The Python package's lists of blocks, and their type stubs."""

import json
from collections.abc import Sequence

from .kinds import KINDS
from .model import REQUIRED, Family, Method, Parameter, all_methods, python_parameters
from .text import NOTICE, call, wrapped

_HEAD = f"# {NOTICE}\n# fmt: off\n"
_OPS_DOC = '''"""Every block's maths as an object to call on NumPy, CuPy or PyTorch arrays.

>>> low_pass = ops.fir_filter_ccf(1, taps)
>>> first, second = low_pass(x[:1000]), low_pass(x[1000:])  # one stream, in two calls
>>> last = low_pass.drain()  # what it still holds
>>> y = low_pass.whole(x)  # a stream of its own, lined up with x

Each takes its block's arguments and has its methods.
"""
'''
_TYPES = """from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike, NDArray
"""
_OPS_IMPORTS = """from ._arrays import endings, loops
from ._arrays.arguments import SampleType, Window, WindowType
from ._arrays.declared import DeclaredOp
from ._arrays.op import Op
"""
# By a parameter's name and kind: the wider types that an op converts for its block.
_ON_ARRAYS = {
    **{(name, "str"): "SampleType" for name in ("dtype", "source", "target")},
    ("window", "float list"): "Window",
    ("window", "int32"): "WindowType",
}


def _listed(names: Sequence[str], quote: str = '"') -> str:
    return "".join(f"    {quote}{name}{quote},\n" for name in sorted(names))


def _annotated(parameter: Parameter, on_arrays: bool) -> str:
    default, annotation = parameter.default, KINDS[parameter.kind].python
    if parameter.by_lane and annotation != "ArrayLike":
        annotation += " | ArrayLike"
    if on_arrays:
        annotation = _ON_ARRAYS.get((parameter.name, parameter.kind), annotation)
    text = f"{parameter.name}: {annotation}"
    if default is REQUIRED:
        return text
    if default is None:
        return f"{text} | None = None"
    if isinstance(default, str):
        return f"{text} = {json.dumps(default)}"
    return f"{text} = {tuple(default) if isinstance(default, list) else default}"


def _constructor(block: Family, ending: str, on_arrays: bool = False) -> list[str]:
    parameters = python_parameters(block.parameters)
    arguments = [
        "self",
        *(_annotated(each, on_arrays) for each in parameters if not each.keyword_only),
        "*",
        *(_annotated(each, on_arrays) for each in parameters if each.keyword_only),
        "device: str | None = None",
    ]
    return call("    def __init__", arguments, f" -> None:{ending}")


def _method(method: Method, ending: str, on_arrays: bool = False) -> list[str]:
    kind = KINDS[method.result]
    result = "NDArray[Any]" if method.as_array_by_lane else kind.python_result or kind.python
    arguments = ["self", *(_annotated(each, on_arrays) for each in method.parameters)]
    return call(f"    def {method.name}", arguments, f" -> {result}:{ending}")


def _stub(block: Family) -> list[str]:
    lines = [f"class {block.name}(block):", *_constructor(block, " ...")]
    lines += [
        line for each in all_methods(block) if each.is_public for line in _method(each, " ...")
    ]
    return [*lines, "", *(f"{alias} = {block.name}\n" for alias in block.aliases)]


def _docstring(doc: str, indent: str) -> list[str]:
    escaped = doc.replace("\\", "\\\\") + " " * doc.endswith('"')
    paragraphs = f'"""{escaped}"""'.split("\n\n") if doc else []
    return [line for each in paragraphs for line in ("", *wrapped(each, indent))][1:]


def _op_class(block: Family) -> list[str]:
    ending = block.array_base or ("ReportingOp" if block.reports else "")
    base = f"endings.{ending}" if ending and "." not in ending else ending
    lines = ["", "", f"class {block.name}({base or 'DeclaredOp'}):"]
    lines += _docstring(block.doc, "    ")
    lines += [*_constructor(block, "", on_arrays=True), "        self._make(locals())"]
    for each in all_methods(block):
        if each.is_public and not each.name.startswith("_"):
            called = f'self._call("{each.name}", locals())'
            lines += [*_method(each, "", on_arrays=True), *_docstring(each.doc, " " * 8)]
            lines.append(f"        {'' if each.result == 'void' else 'return '}{called}")
    return lines


def _ops(blocks: Sequence[Family]) -> str:
    text = f'{_HEAD}# mypy: disable-error-code="no-any-return"\n{_OPS_DOC}\n'
    text += f"from __future__ import annotations\n\n{_TYPES}\n{_OPS_IMPORTS}\n"
    text += f"__all__ = [\n{_listed(['Op', *(block.name for block in blocks)])}]\n"
    return text + "".join(f"{line}\n" for block in blocks for line in _op_class(block))


def files(families: Sequence[Family]) -> dict[str, str]:
    blocks = [block for family in families for block in family.blocks()]
    aliases = {alias: block.name for block in blocks for alias in block.aliases}
    names = [block.name for block in blocks]
    exported = f"__all__ = [\n{_listed([*names, *aliases])}]\n"
    module = (
        f'{_HEAD}"""The declared blocks."""\n\nfrom ._native import (\n{_listed(names, "")})\n\n'
    )
    module += "".join(f"{alias} = {name}\n" for alias, name in aliases.items()) + f"\n{exported}"

    stubs = f"{_HEAD}{_TYPES}\nfrom ._native import block\n\n{exported}\n"
    stubs += "\n".join(line for block in blocks for line in _stub(block))

    return {
        "python/gpudsp/_blocks.py": module,
        "python/gpudsp/_blocks.pyi": stubs,
        "python/gpudsp/ops.py": _ops([block for block in blocks if block.on_arrays]),
    }
