"""The public C++ headers."""

import json
from collections.abc import Sequence

from .kinds import KINDS
from .model import REQUIRED, Declarations, Family, Method, Parameter, all_methods
from .text import NOTICE, call, wrapped

DEVICE = Parameter("device", "str", "")


def declared(parameter: Parameter, with_default: bool = False) -> str:
    kind = KINDS[parameter.kind]
    text = (
        f"const {kind.cpp}& {parameter.name}"
        if kind.by_reference
        else f"{kind.cpp} {parameter.name}"
    )
    if not with_default or parameter.default is REQUIRED:
        return text
    if isinstance(parameter.default, list):
        return f"{text} = {{{', '.join(map(json.dumps, parameter.default))}}}"
    return f"{text} = {'{}' if parameter.default is None else json.dumps(parameter.default)}"


def _method(method: Method) -> list[str]:
    arguments = [declared(each, with_default=True) for each in method.parameters]
    head = f"    {KINDS[method.result].cpp} {method.name}"
    return wrapped(method.doc, "    /// ") + call(
        head, arguments, " const;" if method.is_const else ";"
    )


def _class(block: Family) -> list[str]:
    name = block.template[1] if block.template else block.name
    methods = all_methods(block)
    lines = wrapped(block.doc, "/// ") + (["template <>"] if block.template else [])
    lines += [f"class GPUDSP_API {name} : public block {{", "public:", "    using block::block;"]
    lines += [f"    using sptr = std::shared_ptr<{name}>;", *wrapped(block.cpp_members, "    ")]
    arguments = [declared(each, with_default=True) for each in (*block.parameters, DEVICE)]
    lines += call("    static sptr make", arguments, ";")
    lines += [line for each in methods if each.is_public for line in _method(each)]
    private = [line for each in methods if not each.is_public for line in _method(each)]
    private += [
        f"    {KINDS[each.kind].cpp} d_{each.name}{{}};" for each in block.parameters if each.getter
    ]
    lines += ["", "private:", *private] if private else []
    lines += ["};", f"using {block.name} = {name};"] if block.template else ["};"]
    return [*lines, *(f"using {alias} = {block.name};" for alias in block.aliases), ""]


def _header(blocks: Sequence[Family], ending: str) -> str:
    lines = [
        f"// {NOTICE}",
        "// clang-format off",
        "#pragma once",
        "",
        "#include <gnuradio/gpudsp/block.h>",
    ]
    needed = {KINDS[each.kind].header for block in blocks for each in block.parameters}
    lines += [f"#include <gnuradio/gpudsp/{each}>" for each in sorted(needed) if each]
    lines += ["", "#include <optional>", "", "namespace gr::gpudsp {", ""]
    templates = {
        each.template[1].partition("<")[0]: each.template[0] for each in blocks if each.template
    }
    lines += [f"template <{parameters}>\nclass {name};\n" for name, parameters in templates.items()]
    lines += [line for block in blocks for line in _class(block)]
    return "\n".join([*lines, *filter(None, [ending]), "} // namespace gr::gpudsp", ""])


def files(declared_files: Sequence[Declarations]) -> dict[str, str]:
    blocks: dict[str, list[Family]] = {}
    for each in declared_files:
        for family in each.families:
            blocks.setdefault(family.header or each.header, []).extend(family.blocks())
    return {
        f"include/gnuradio/gpudsp/{header}": _header(
            its_blocks,
            "".join(each.header_text for each in declared_files if each.header == header),
        )
        for header, its_blocks in blocks.items()
    }
