"""The Python package's lists of blocks, and their type stubs."""

import json
from collections.abc import Sequence

from .kinds import KINDS
from .model import REQUIRED, Family, Parameter, all_methods, python_parameters
from .text import NOTICE, call

_HEAD = f"# {NOTICE}\n# fmt: off\n"
_OPS_DOC = '''"""Every block's maths as an object to call on NumPy, CuPy or PyTorch arrays.

>>> low_pass = ops.fir_filter_ccf(1, taps)
>>> first, second = low_pass(x[:1000]), low_pass(x[1000:])  # one stream, in two calls

Each takes its block's arguments and has its methods.
"""
'''


def _listed(names: Sequence[str], quote: str = '"') -> str:
    return "".join(f"    {quote}{name}{quote},\n" for name in sorted(names))


def _annotated(parameter: Parameter) -> str:
    default = parameter.default
    text = f"{parameter.name}: {KINDS[parameter.kind].python}"
    if default is REQUIRED:
        return text
    if default is None:
        return f"{text} | None = None"
    if isinstance(default, str):
        return f"{text} = {json.dumps(default)}"
    return f"{text} = {'...' if default == [] else default}"


def _stub(block: Family) -> list[str]:
    parameters = python_parameters(block.parameters)
    arguments = ["self", *(_annotated(each) for each in parameters if not each.keyword_only), "*"]
    arguments += [
        *(_annotated(each) for each in parameters if each.keyword_only),
        "device: str | None = None",
    ]
    lines = [f"class {block.name}(block):", *call("    def __init__", arguments, " -> None: ...")]
    for method in all_methods(block):
        kind = KINDS[method.result]
        result = "NDArray[Any]" if method.as_array_by_lane else kind.python_result or kind.python
        if method.is_public:
            arguments = ["self", *map(_annotated, method.parameters)]
            lines += call(f"    def {method.name}", arguments, f" -> {result}: ...")
    return [*lines, "", *(f"{alias} = {block.name}\n" for alias in block.aliases)]


def files(families: Sequence[Family]) -> dict[str, str]:
    blocks = [block for family in families for block in family.blocks()]
    aliases = {alias: block.name for block in blocks for alias in block.aliases}
    names = [block.name for block in blocks]
    exported = f"__all__ = [\n{_listed([*names, *aliases])}]\n"
    module = (
        f'{_HEAD}"""The declared blocks."""\n\nfrom ._native import (\n{_listed(names, "")})\n\n'
    )
    module += "".join(f"{alias} = {name}\n" for alias, name in aliases.items()) + f"\n{exported}"

    stubs = f"{_HEAD}from collections.abc import Sequence\nfrom typing import Any\n\n"
    stubs += "from numpy.typing import ArrayLike, NDArray\n\nfrom ._native import block\n\n"
    stubs += f"{exported}\n"
    stubs += "\n".join(line for block in blocks for line in _stub(block))

    on_arrays = sorted(block.name for block in blocks if block.on_arrays)
    ops = f"{_HEAD}{_OPS_DOC}\nfrom . import _blocks\nfrom ._arrays.op import Op, op_of\n\n"
    ops += f"__all__ = [\n{_listed(['Op', *on_arrays])}]\n\n"
    ops += "".join(f"{name} = op_of(_blocks.{name})\n" for name in on_arrays)
    return {
        "python/gpudsp/_blocks.py": module,
        "python/gpudsp/_blocks.pyi": stubs,
        "python/gpudsp/ops.py": ops,
    }
