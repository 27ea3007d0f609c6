"""A block's fields as C++: arithmetic and filter designs as they stand, and the rest by value."""

import ast
import re
from typing import Any

from .literals import element_of, literal, real

_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_DESIGNERS = {"firdes": "gr::filter::firdes", "window": "gr::fft::window"}


class _Untranslatable(Exception):
    pass


def _names_in(code: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*", code))


class Expressions:
    def __init__(self, block: Any) -> None:
        self._block, self._graph = block, block.parent_flowgraph
        self._variables = {
            each.name: each
            for each in self._graph.iter_enabled_blocks()
            if each.is_variable or each.key == "parameter"
        }
        self.uses_variables = False

    def cpp(self, code: ast.expr, type: str, label: str) -> str:
        names = {each.id for each in ast.walk(code) if isinstance(each, ast.Name)}
        try:
            if names & set(self._variables):
                translated = self._translated(code, type)
                self.uses_variables = True
                return translated
        except _Untranslatable:
            if changing := self._changing(names):
                raise ValueError(
                    f"{self._block.name}: C++ cannot compute {ast.unparse(code)} when "
                    f"{min(changing)} changes; make {min(changing)} a Variable, or simplify {label}"
                ) from None
        try:
            return literal(self._value(code), type)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{self._block.name}: {label} must be a C++ {type}: {error}") from None

    def _value(self, code: ast.expr) -> Any:
        return self._graph.evaluate(ast.unparse(code))

    def _changing(self, names: set[str]) -> set[str]:
        """The Parameters and widgets on which these variables depend."""
        found = set()
        for name in names & set(self._variables):
            variable = self._variables[name]
            if variable.key == "parameter" or "qtgui" in variable.key:
                found.add(name)
            else:
                found |= self._changing(_names_in(variable.get_var_make()) - {name})
        return found

    def _translated(self, code: ast.expr, type: str) -> str:
        type = element_of(type, "std::optional") or type
        if element := element_of(type, "std::vector"):
            return self._vector(code, type, element)
        if type == "std::string":
            return self._variable(code, str)
        if type.startswith("gr_complex") and isinstance(self._value(code), complex):
            return f"{type}({self._variable(code, complex)})"
        return f"{type}({self._real(code)})"

    def _variable(self, code: ast.expr, *kinds: type) -> str:
        is_variable = isinstance(code, ast.Name) and code.id in self._variables
        if not is_variable or type(self._value(code)) not in kinds:
            raise _Untranslatable
        return ast.unparse(code)

    def _real(self, code: ast.expr) -> str:
        """In double, since Python's integers do not overflow, and their quotient is a float."""
        match code:
            case ast.Name(name) if name in self._variables:
                return self._variable(code, bool, int, float)
            case ast.BinOp(left, ast.Div() | ast.Add() | ast.Sub() | ast.Mult() as operator, right):
                sign = _OPERATORS.get(type(operator), "/")
                return f"(double({self._real(left)}) {sign} {self._real(right)})"
            case ast.BinOp(left, ast.FloorDiv(), right):
                return f"std::floor({self._real(ast.BinOp(left, ast.Div(), right))})"
            case ast.BinOp(left, ast.Pow(), right):
                return f"std::pow({self._real(left)}, {self._real(right)})"
            case ast.UnaryOp(ast.USub(), operand):
                return f"(-{self._real(operand)})"
            case ast.Call(ast.Name("int"), [argument], []):
                return f"std::trunc({self._real(argument)})"
            case ast.Call(ast.Name("bool"), [argument], []):
                return f"bool({self._real(argument)})"
            case ast.Attribute(ast.Name("window"), name) if name.startswith("WIN_"):
                return f"gr::fft::window::{name}"
        is_constant = not _names_in(ast.unparse(code)) & set(self._variables)
        if not is_constant or not isinstance(value := self._value(code), int | float):
            raise _Untranslatable
        return str(int(value)) if isinstance(value, int) else real(value)

    def _vector(self, code: ast.expr, type: str, element: str) -> str:
        match code:
            case ast.List(items) | ast.Tuple(items) if element != "gr::tag_t":
                return f"{type}{{{', '.join(self._translated(each, element) for each in items)}}}"
            case ast.Call(ast.Attribute(ast.Name(designer), design), arguments, []) if (
                designer in _DESIGNERS and not element_of(element, "std::vector")
            ):
                made = f"{_DESIGNERS[designer]}::{design}({', '.join(map(self._real, arguments))})"
                return f"[](const auto& all) {{ return {type}(all.begin(), all.end()); }}({made})"
        raise _Untranslatable
