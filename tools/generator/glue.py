"""The blocks' C++, written into the build folder.

nvcc cannot read GNU Radio's headers, so a block reaches its op through plain functions: those are
in ops/, and the classes that call them in blocks/.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from .headers import DEVICE, declared
from .kinds import KINDS
from .model import POSITIVE, Declarations, Family, Method, Parameter
from .text import NOTICE

Function = tuple[str, str]
"""A signature and a body."""


def _list(parameters: Sequence[Parameter], *before: str) -> str:
    return ", ".join([*before, *map(declared, parameters)])


def _names(parameters: Sequence[Parameter], *before: str) -> str:
    return ", ".join([*before, *(each.name for each in parameters)])


def _checks(parameters: Sequence[Parameter], is_setter: bool = False) -> str:
    lines = []
    for each in parameters:
        kind, subject = KINDS[each.kind], f'"{each.name}", {each.name}'
        if each.limits == POSITIVE:
            lines.append(f"check.positive({subject});")
        elif each.limits:
            test = "real_range" if kind.is_real_or_complex else "range"
            lines.append(f"check.{test}({subject}, {each.limits[0]}, {each.limits[1]});")
        elif kind.is_real_or_complex:
            # A moved block's setter takes all that the stock block's does.
            guard = "if (!state_of(*this).role.is_moved) " if is_setter else ""
            lines.append(f"{guard}check.finite({subject});")
    return " ".join(lines)


def _op_functions(block: Family) -> Iterator[Function]:
    maker, _, arguments = block.op.partition("(")
    made = f"std::make_unique<{maker}>({arguments}" if maker == block.op_type else block.op
    scope = f"const std::string name = {json.dumps(block.name)}; const checks check(name);"
    with_op = f"{scope} [[maybe_unused]] auto& op = static_cast<{block.op_type}&>(any);"
    parameters = [*block.parameters, *block.derived, DEVICE]
    yield f"std::unique_ptr<op> make({_list(parameters)})", f"{scope} return {made};"
    for each in block.parameters:
        if each.apply:
            value = Parameter("value", each.kind)
            yield f"void apply_{each.name}({_list([value], 'op& any')})", f"{with_op} {each.apply};"
    for method in block.op_methods:
        signature = (
            f"{KINDS[method.result].cpp} {method.name}({_list(method.parameters, 'op& any')})"
        )
        yield signature, f"{with_op} return {method.code};"


def _make(block: Family) -> Function:
    parameters = [*block.parameters, DEVICE]
    body = [f"const std::string name = {json.dumps(block.name)}; const checks check(name);"]
    body += [_checks(block.parameters), block.requires]
    body += [f"const auto {each.name} = {each.convert};" for each in block.derived]
    arguments = _names([*block.parameters, *block.derived, DEVICE])
    its_op, is_twin = f"{block.name}_glue::make({arguments})", json.dumps(bool(block.twin))
    body.append(f"auto made = make_block<gpudsp::{block.name}>({its_op}, {is_twin});")
    for each in block.parameters:
        if each.apply and not re.search(rf"\b{each.name}\b", block.op):
            body.append(f"made->{each.set_by()[0]}({each.name});")
        elif each.getter:
            body.append(f"made->d_{each.name} = {each.name};")
    body += [
        f'on_message(*made, "{port}", [&self = *made](const pmt::pmt_t& message) {{ {code} }});'
        for port, code in block.messages.items()
    ]
    return f"{block.name}::sptr {block.name}::make({_list(parameters)})", "\n".join(
        [*body, block.then, "return made;"]
    )


def _accessors(block: Family, parameter: Parameter) -> Iterator[Function]:
    name = parameter.name
    if parameter.apply is not None:
        setter, argument = parameter.set_by()
        taken = Parameter(argument, parameter.kind, limits=parameter.limits)
        body = f"const checks check(name()); {_checks([taken], is_setter=True)}"
        body += " const auto lock = op().pause();"
        if parameter.apply:
            body += f" {block.name}_glue::apply_{name}(op(), {argument});"
        if parameter.getter:
            body += f" d_{name} = {argument};"
        yield f"void {block.name}::{setter}({_list([taken])})", body
    if parameter.getter:
        signature = f"{KINDS[parameter.kind].cpp} {block.name}::{parameter.got_by()}()"
        if parameter.apply is None:
            yield f"{signature} const", f"return d_{name};"
        else:
            yield signature, f"const auto lock = op().hold(); return d_{name};"


def _method(block: Family, method: Method) -> Function:
    signature = (
        f"{KINDS[method.result].cpp} {block.name}::{method.name}({_list(method.parameters)})"
    )
    body = f"const checks check(name()); {_checks(method.parameters)}"
    if not method.is_const:
        body += " const auto lock = op().pause();"
    called = f"{block.name}_glue::{method.name}({_names(method.parameters, 'op()')});"
    stores = "".join(f" d_{each.name} = {each.name};" for each in method.parameters)
    body += f" {called}{stores}" if method.stores else f" return {called}"
    return f"{signature} const" if method.is_const else signature, body


def _defined(functions: Sequence[Function]) -> str:
    return "".join(f"{signature}\n{{\n{body}\n}}\n" for signature, body in functions)


def source(includes: Sequence[str], code: str, namespace: str = "gr::gpudsp") -> str:
    """A whole file. Not all declared code uses all that is in its scope."""
    lines = [f"// {NOTICE}", *(f"#include <{each}>" for each in includes)]
    lines += [
        f'#pragma GCC diagnostic ignored "-Wunused-{each}"' for each in ("parameter", "variable")
    ]
    return "\n".join([*lines, f"namespace {namespace} {{", code, "}", ""])


def public_headers(declared_file: Declarations) -> list[str]:
    return sorted(
        {
            f"gnuradio/gpudsp/{each.header or declared_file.header}"
            for each in declared_file.families
        }
    )


def files(declared_files: Mapping[str, Declarations]) -> dict[str, str]:
    written = {}
    for stem, each in declared_files.items():
        ops = "using gr_complex = std::complex<float>;\nusing gr_complexd = std::complex<double>;\n"
        classes = ""
        for block in (block for family in each.families for block in family.blocks()):
            functions = list(_op_functions(block))
            ops += f"namespace {block.name}_glue {{\n{_defined(functions)}}}\n"
            prototypes = "".join(f"{signature};\n" for signature, _ in functions)
            classes += f"namespace {block.name}_glue {{\n{prototypes}}}\n"
            accessors = [made for one in block.parameters for made in _accessors(block, one)]
            classes += _defined(
                [_make(block), *accessors, *(_method(block, one) for one in block.op_methods)]
            )
        has_device_code = any(header.endswith(".cuh") for header in each.includes)
        written[f"ops/{stem}.{'cu' if has_device_code else 'cc'}"] = source(
            ["core/checks.h", "gnuradio/gpudsp/constellation.h", *each.includes], ops
        )
        helpers = ["blocks/designs.h", "blocks/make.h", "blocks/messages.h", "core/checks.h"]
        helpers += ["blocks/constellations.h", "blocks/loop_designs.h", "blocks/stock_noise.h"]
        written[f"blocks/{stem}.cc"] = source([*public_headers(each), *helpers], classes)
    return written
