"""The blocks' files for GNU Radio Companion."""

import re
from collections.abc import Sequence
from typing import Any

import yaml

from .common import MAX_FRAME
from .kinds import KINDS
from .model import (
    POSITIVE,
    REQUIRED,
    CompanionBlock,
    Declarations,
    Family,
    Parameter,
    Port,
    Values,
    filled,
    python_parameters,
)
from .signatures import methods_of
from .text import NOTICE

Entry = dict[str, Any]

_DEVICE = {
    "id": "device",
    "label": "Device",
    "category": "Advanced",
    "dtype": "string",
    "default": "",
    "hide": "${ 'none' if device else 'part' }",
}
_DEVICE_ASSERT = "device.split(':')[0] in ('', 'auto', 'cpu', 'cuda')"
_DEVICE_DOC = (
    "Device (Advanced tab): auto, cpu, cuda or cuda:N. Left empty, it is $GPUDSP_DEVICE, else auto."
)
_NO_CPP_DOC = "It cannot be used with the Output Language C++."
_CPP = "<%! from gnuradio.gpudsp._companion import Cpp %>"


class _Block:
    def __init__(self, family: Family, shown: CompanionBlock) -> None:
        self.family, self.shown = family, shown
        menu = shown.menu or {"": next(iter(family.types))}
        usable = next(each for each in menu.values() if each is not None)
        self.options = {
            option: self._values(usable if meaning is None else meaning)
            for option, meaning in menu.items()
        }
        self.attributes: dict[str, list[str]] = {}
        self.parameters = python_parameters(family.parameters)
        fields = {self._id(each): each for each in self.parameters if each.name not in shown.given}
        self.fields = fields | {each.name: each for each in shown.fields}

    def _values(self, meaning: str | Values) -> Values:
        return self.family.values_of(meaning) if isinstance(meaning, str) else meaning

    def _id(self, parameter: Parameter) -> str:
        return (self.shown.has_stock_ids and parameter.stock_id) or parameter.name

    def _by_type(self, attribute: str, values: list[str]) -> str:
        """The value itself if the Type menu does not change it."""
        if len(set(values)) == 1:
            return values[0]
        self.attributes[attribute] = values
        return f"${{type.{attribute}}}"

    def _filled(self, template: str) -> str:
        def by_type(key: re.Match[str]) -> str:
            return self._by_type(key[1], [each[key[1]] for each in self.options.values()])

        return re.sub(r"@([a-z]+)", by_type, template)

    def _field(self, id: str, parameter: Parameter) -> Entry:
        entry: Entry = {"id": id, "label": parameter.label or id.replace("_", " ").title()}
        if parameter.tab:
            entry["category"] = parameter.tab
        if parameter.choices:
            entry |= {"dtype": "enum" if parameter.kind == "str" else "raw"}
            entry |= {
                "options": list(parameter.choices),
                "option_labels": list(parameter.choices.values()),
            }
            if parameter.attributes:
                entry["option_attributes"] = dict(parameter.attributes)
        elif parameter.kind in KINDS or "@" in parameter.kind:
            dtypes = [
                KINDS[filled(parameter.kind, each)].companion for each in self.options.values()
            ]
            entry["dtype"] = self._by_type(f"{id}_type", dtypes)
        else:
            entry["dtype"] = self._filled(parameter.convert)
        is_empty_list = parameter.default is None and entry["dtype"].endswith("_vector")
        has_default = parameter.default is not REQUIRED
        entry["default"] = parameter.start or (
            "[]" if is_empty_list else str(parameter.default) * has_default
        )
        if id == "vlen":
            entry["hide"] = "${ 'part' if vlen == 1 else 'none' }"
        elif parameter.tab or (has_default and not parameter.start and parameter.apply is None):
            entry["hide"] = "part"
        return entry

    def _ports(self, ports: Sequence[Port] | None, dtype: str) -> list[Entry]:
        entries = []
        for port in (
            [Port(dtype, "vlen" if "vlen" in self.fields else "")] if ports is None else ports
        ):
            entry = {
                "label": port.label,
                "domain": "stream",
                "dtype": self._filled(port.dtype),
                "vlen": port.vlen and f"${{ {port.vlen} }}",
                "multiplicity": port.count and f"${{ {port.count} }}",
                "optional": port.optional,
                "hide": port.hide and f"${{ {port.hide} }}",
            }
            entries.append({key: value for key, value in entry.items() if value})
        return entries

    def _asserts(self) -> list[str]:
        found = []
        for id, parameter in self.fields.items():
            if parameter.limits == POSITIVE:
                found.append(f"{id} > 0")
            elif isinstance(parameter.limits, tuple) and not parameter.choices:
                lowest, highest = parameter.limits
                found.append(
                    f"{id} >= {lowest}"
                    if highest >= MAX_FRAME
                    else f"{lowest} <= {id} <= {highest}"
                )
        if None in self.shown.menu.values():
            found.append(
                f"type in {[key for key, each in self.shown.menu.items() if each is not None]}"
            )
        return [f"${{ {each} }}" for each in (*found, *self.shown.asserts, _DEVICE_ASSERT)]

    def _argument(self, parameter: Parameter) -> str:
        if parameter.name in self.shown.given:
            return self.shown.given[parameter.name]
        field = f"${{{self._id(parameter)}}}"
        return f'"{field}"' if parameter.choices and parameter.kind == "str" else field

    def _make(self) -> str:
        arguments = [
            (f"{each.name}=" if each.keyword_only else "") + self._argument(each)
            for each in self.parameters
        ]
        arguments.append("device=${device}")
        made = f"gpudsp.{self.shown.make or self.family.name}({', '.join(arguments)})"
        return self._filled(
            "\n".join([made, *(f"self.${{id}}.{each}" for each in self.shown.then)])
        )

    def _callbacks(self) -> list[str]:
        settable = [
            each for each in self.parameters if each.apply is not None and each.setter is not None
        ]
        calls = [f"{each.set_by()[0]}({self._argument(each)})" for each in settable]
        calls = [
            *(calls if self.shown.callbacks is None else self.shown.callbacks),
            *self.shown.then,
        ]
        for id, parameter in self.fields.items():
            is_followed = any(re.search(rf"\$\{{ ?{id}\b", each) for each in calls)
            if not is_followed and not (parameter.choices and parameter.kind == "str"):
                calls.append(
                    f'warn_not_settable("{self._field(id, parameter)["label"]}", ${{{id}}})'
                )
        return [self._filled(each) for each in calls]

    def _cpp_templates(self, callbacks: list[str]) -> Entry:
        """Empty if the block takes an object that only Python can make."""
        known = set.intersection(*(set(methods_of(each)) for each in self.family.blocks()))
        names = [each.partition("(")[0] for each in callbacks]
        if not known >= {"make", *names} - {"warn_not_settable"}:
            return {}
        includes, links = [f"{_CPP}${{ Cpp(id).include() }}"], ["gnuradio::gnuradio-gpudsp"]
        # Any list may be given as a design.
        if any(
            re.search("list|matrix|grid", each.kind) for each in self.family.blocks()[0].parameters
        ):
            includes.append("#include <gnuradio/filter/firdes.h>")
            links += ["gnuradio::gnuradio-filter", "gnuradio::gnuradio-fft"]
        templates = {
            "includes": includes,
            "declarations": f"{_CPP}${{ Cpp(id).declaration() }}",
            "make": f"{_CPP}${{ Cpp(id).make() }}",
            "callbacks": [
                f"{_CPP}${{ Cpp(id).callback({index}) }}"
                for index, name in enumerate(names)
                if name in known
            ],
            "link": links,
            "packages": ["gnuradio-gpudsp"],
        }
        return {key: value for key, value in templates.items() if value}

    def described(self, category: str) -> Entry:
        shown, family = self.shown, self.family
        parameters = [*(self._field(id, each) for id, each in self.fields.items()), _DEVICE]
        messages, reports = (
            [{"domain": "message", "id": port, "optional": True} for port in ports]
            for ports in (family.messages, family.reports)
        )
        inputs, outputs = (
            self._ports(shown.inputs, "@input") + messages,
            self._ports(shown.outputs, "@output") + reports,
        )
        callbacks = self._callbacks()
        cpp_templates = self._cpp_templates(callbacks)
        templates = {
            "imports": "\n".join(["from gnuradio import gpudsp", *shown.imports]),
            "make": self._make(),
            "callbacks": callbacks,
        }
        if len(self.options) > 1:
            menu = {"id": "type", "label": "Type", "dtype": "enum", "options": list(self.options)}
            if any("label" in each for each in self.options.values()):
                menu["option_labels"] = [
                    "Stock only" if shown.menu[option] is None else each["label"]
                    for option, each in self.options.items()
                ]
            attributes = {"option_attributes": self.attributes} if self.attributes else {}
            parameters.insert(0, {**menu, **attributes, "hide": "part"})
        limit = "" if cpp_templates else _NO_CPP_DOC
        paragraphs = shown.doc or family.doc, family.differences, limit, _DEVICE_DOC
        doc = "\n\n".join(filter(None, paragraphs))
        entry = {
            "id": f"gpudsp_{shown.id}",
            "label": f"GPU {shown.label}",
            "category": f"[GPU DSP]/{category}",
            "flags": ["python", "cpp"] if cpp_templates else ["python"],
            "parameters": parameters,
            "inputs": inputs,
            "outputs": outputs,
            "asserts": self._asserts(),
            "templates": templates,
            "cpp_templates": cpp_templates,
            "documentation": doc.replace("`", ""),
            "file_format": 1,
        }
        return {key: value for key, value in entry.items() if value}


def files(declared_files: Sequence[Declarations]) -> dict[str, str]:
    return {
        f"grc/gpudsp_{shown.id}.block.yml": f"# {NOTICE}\n"
        + yaml.safe_dump(_Block(family, shown).described(each.category), sort_keys=False, width=100)
        for each in declared_files
        for family in each.families
        for shown in family.companion
    }
