"""The blocks' Python bindings, written into the build folder."""

import json
from collections.abc import Mapping, Sequence

from .glue import public_headers, source
from .kinds import KINDS
from .model import REQUIRED, Declarations, Family, Method, Parameter, all_methods, python_parameters

_NAMESPACE = "gr::gpudsp::python"


def _converted(parameter: Parameter) -> str:
    kind = KINDS[parameter.kind]
    if parameter.parts:
        fields = " ".join(f"made.{each.name} = {_converted(each)};" for each in parameter.parts)
        return f"[&] {{ {kind.cpp} made{{}}; {fields} return made; }}()"
    return (parameter.convert or kind.convert).format(
        name=parameter.name, passed=f"passed_{parameter.name}", longest=parameter.longest
    )


def _conversions(parameters: Sequence[Parameter]) -> str:
    return " ".join(f"const auto {each.name} = {_converted(each)};" for each in parameters)


def _keyword(parameter: Parameter) -> str:
    default = parameter.default
    if default is REQUIRED:
        return f'"{parameter.name}"_a'
    value = (
        "py::none()"
        if default is None
        else f"py::list(py::make_tuple({json.dumps(default)[1:-1]}))"
        if isinstance(default, list)
        else json.dumps(default)
    )
    return f'"{parameter.name}"_a = {value}'


def _is_by_lane(parameter: Parameter) -> str:
    return f"is_deeper_than({int(parameter.kind.endswith('list'))}, passed_{parameter.name})"


def _set_by_lane(block: Family, parameter: Parameter, target: str, passed: str) -> str:
    [taken] = next(each for each in block.methods if each.name == parameter.by_lane).parameters
    value = _converted(taken).replace(f"passed_{taken.name}", passed)
    return (
        f"const auto lanes = {value}; "
        f"while_python_runs([&] {{ {target}{parameter.by_lane}(lanes); }});"
    )


def _construction(block: Family) -> str:
    """A block with a value for each lane is made with the first lane's, and then gets them all."""
    before, after = "", ""
    for each in block.parameters:
        if each.by_lane:
            all_lanes, first = f"lanes_of_{each.name}", f"passed_{each.name}"
            before += f"py::object {all_lanes}; if ({_is_by_lane(each)}) "
            before += f"{all_lanes} = std::exchange({first}, py::object({first}[py::int_(0)])); "
            after += f"if ({all_lanes}) {{ {_set_by_lane(block, each, 'made->', all_lanes)} }} "
    arguments = "".join(f"{each.name}, " for each in block.parameters)
    return (
        f"{before}{_conversions(block.parameters)}\n"
        f"auto made = gpudsp::{block.name}::make({arguments}"
        f'or_empty(optional_from<std::string>(block_name, "device", passed_device)));\n'
        f"{after}return made;"
    )


def _method(block: Family, method: Method) -> str:
    passed = "".join(f", given passed_{each.name}" for each in method.parameters)
    names = ", ".join(each.name for each in method.parameters)
    result = f"while_python_runs([&] {{ return self.{method.name}({names}); }})"
    if method.result == "void":
        result = f"({result}, py::none())"
    else:
        result = f"by_lane(self, {result})" if method.as_array_by_lane else f"py::cast({result})"
    by_lane = "".join(
        f"if ({_is_by_lane(each)}) {{ {_set_by_lane(block, each, 'self.', f'passed_{each.name}')} "
        "return py::none(); }\n"
        for each in method.parameters
        if each.by_lane
    )
    return (
        f'add_method(type, "{method.name}", {json.dumps(method.doc)}, +[](block& any{passed}) -> '
        f"py::object {{\n"
        f"auto& self = dynamic_cast<gpudsp::{block.name}&>(any); {by_lane}"
        f"{_conversions(method.parameters)}\n"
        f"return {result}; }}{''.join(f', {_keyword(each)}' for each in method.parameters)});\n"
    )


def _class(block: Family) -> str:
    parameters = python_parameters(block.parameters)
    passed = "".join(
        f"{'py::object' if each.by_lane else 'given'} passed_{each.name}, " for each in parameters
    )
    keywords = [_keyword(each) for each in parameters if not each.keyword_only]
    keywords += ["py::kw_only()", *(_keyword(each) for each in parameters if each.keyword_only)]
    doc = block.doc
    if block.twin:
        doc += f"\n\nThe twin of {block.twin.module}.{block.name}. {block.differences}".rstrip()
    return (
        f'{{\nstatic const char* const block_name = "{block.name}";\n'
        f"block_class<gpudsp::{block.name}> type(module, block_name, {json.dumps(doc)});\n"
        f"type.def(py::init(+[]({passed}given passed_device) {{ {_construction(block)} }}), "
        f'{", ".join(keywords)}, "device"_a = py::none());\n'
        + "".join(_method(block, each) for each in all_methods(block) if each.is_public)
        + "}\n"
    )


def files(declared_files: Mapping[str, Declarations]) -> dict[str, str]:
    written = {}
    signatures = {
        stem: f"void bind_declared_{stem}(py::module_& module)" for stem in declared_files
    }
    for stem, each in declared_files.items():
        classes = "".join(_class(block) for family in each.families for block in family.blocks())
        written[f"bindings/{stem}.cc"] = source(
            ["bindings/arguments.h", *public_headers(each)],
            f"{signatures[stem]}\n{{\n{classes}}}",
            _NAMESPACE,
        )
    code = "".join(f"{each};\n" for each in signatures.values())
    calls = "".join(f"bind_declared_{stem}(module);\n" for stem in declared_files)
    code += f"void bind_declared_blocks(py::module_& module)\n{{\n{calls}}}"
    return {**written, "bindings/all.cc": source(["bindings/common.h"], code, _NAMESPACE)}
