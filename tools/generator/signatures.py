"""The blocks' C++ signatures, from which python/gpudsp/_companion writes Companion's C++."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .common import DTYPE, VLEN
from .headers import DEVICE
from .kinds import KINDS
from .model import REQUIRED, Declarations, Family, Parameter, all_methods, python_parameters

# The C++ types and the conversions from Python that _companion/literals.py knows.
_PLAIN_TYPE = re.compile(
    r"(std::(vector|optional)<)*(bool|u?int(\d+_t)?|float|double|gr_complexd?|std::string|gr::tag_t)>*"
)
_PLAIN_CONVERSION = re.compile(
    r"\b(value|optional|numbers|integers|rows|axes|path|tags|tag_key|decimation|factors|weights)_from\b"
)
_INHERITED: dict[str, Sequence[Parameter]] = {
    "declare_sample_delay": [Parameter("delay", "int32")],
    "reset": [],
}
_RECORDING_SINK = [
    Parameter("path", "output path"),
    Parameter("sample_rate", "double"),
    Parameter("center_freq", "optional double"),
    DTYPE,
    VLEN,
    Parameter("overwrite", "bool"),
    Parameter("description", "str"),
]


def _is_plain(parameter: Parameter) -> bool:
    """Whether it is a number, a text or lists of them, and no object of GNU Radio's."""
    if parameter.parts:
        return all(map(_is_plain, parameter.parts))
    kind = KINDS[parameter.kind]
    conversion = parameter.convert or kind.convert
    return bool(_PLAIN_CONVERSION.search(conversion) and _PLAIN_TYPE.fullmatch(kind.cpp))


def methods_of(block: Family) -> dict[str, Sequence[Parameter]]:
    """Those that Companion's C++ can call."""
    public = {each.name: each.parameters for each in all_methods(block) if each.is_public}
    every: dict[str, Sequence[Parameter]] = {
        "make": [*block.parameters, replace(DEVICE, keyword_only=True)],
        **_INHERITED,
        **public,
    }
    return {name: taken for name, taken in every.items() if all(map(_is_plain, taken))}


def _described(parameter: Parameter) -> dict[str, Any]:
    return {
        "name": parameter.name,
        "type": KINDS[parameter.kind].cpp,
        "default": None if parameter.default in (REQUIRED, []) else parameter.default,
        "parts": [_described(each) for each in parameter.parts],
    }


def _class(header: str, methods: dict[str, Sequence[Parameter]]) -> dict[str, Any]:
    return {
        "header": header,
        "methods": {
            name: {
                "positional": [each.name for each in python_parameters(taken)],
                "parameters": [_described(each) for each in taken],
            }
            for name, taken in methods.items()
        },
    }


def files(declared_files: Sequence[Declarations]) -> dict[str, str]:
    classes = {
        block.name: _class(family.header or each.header, methods_of(block))
        for each in declared_files
        for family in each.families
        for block in family.blocks()
    }
    classes["recording_sink"] = _class("recording.h", {"make": _RECORDING_SINK})
    return {"companion/signatures.json": json.dumps(classes)}
