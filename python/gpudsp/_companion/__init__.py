"""Companion's C++ output. Our blocks' cpp_templates call this, with their `id` field.

It translates the Python that Companion would write for the block, so the two cannot differ.
"""

import ast
import functools
import json
from pathlib import Path
from typing import Any

from .expressions import Expressions


@functools.cache
def _classes() -> Any:
    """Each one's header and methods, from tools/generator/signatures.py."""
    return json.loads(Path(__file__).with_name("signatures.json").read_text())


def _call_in(statement: ast.stmt) -> tuple[str, ast.Call]:
    """The method's or the class's name, and its call."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr=name) | ast.Name(id=name)) as call):
            return name, call
    raise ValueError(f"{ast.unparse(statement)} is no call")


class Cpp:
    def __init__(self, id_field: Any) -> None:
        self._block = id_field._param.parent_block
        made, *self._then = ast.parse(self._block.templates.render("make")).body
        self._class, self._made = _call_in(made)
        self._methods = _classes()[self._class]["methods"]

    def include(self) -> str:
        return f"#include <gnuradio/gpudsp/{_classes()[self._class]['header']}>"

    def declaration(self) -> str:
        return f"gr::gpudsp::{self._class}::sptr {self._block.name};"

    def make(self) -> str:
        member, expressions = f"this->{self._block.name}", Expressions(self._block)
        made = (
            f"{member} = gr::gpudsp::{self._class}::{self._call('make', self._made, expressions)};"
        )
        then = (f"{member}->{self._call(*_call_in(each), expressions)};" for each in self._then)
        return "\n".join([made, *then])

    def callback(self, index: int) -> str:
        """Empty if no variable enters the call."""
        (statement,) = ast.parse(self._block.templates.render("callbacks")[index]).body
        expressions = Expressions(self._block)
        call = self._call(*_call_in(statement), expressions)
        return call if expressions.uses_variables else ""

    def _call(self, method: str, call: ast.Call, expressions: Expressions) -> str:
        signature = self._methods[method]
        given = dict(zip(signature["positional"], call.args, strict=False))
        given |= {each.arg: each.value for each in call.keywords}

        def argument(parameter: Any) -> str:
            if parts := parameter.get("parts"):
                fields = " ".join(f"made.{each['name']} = {argument(each)};" for each in parts)
                return f"[&] {{ gr::gpudsp::{parameter['type']} made; {fields} return made; }}()"
            code = given.get(parameter["name"]) or ast.Constant(parameter["default"])
            return expressions.cpp(code, parameter["type"], parameter["name"])

        return f"{method}({', '.join(map(argument, signature['parameters']))})"
