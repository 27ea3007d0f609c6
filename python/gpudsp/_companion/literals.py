"""Python values as C++ constants."""

import math
import os
import re
from typing import Any

import numpy as np
import pmt


def element_of(type: str, template: str) -> str | None:
    """T, if `type` is template<T>."""
    return type[len(template) + 1 : -1] if type.startswith(template + "<") else None


def real(value: float) -> str:
    if math.isfinite(value):
        return repr(float(value))
    return "NAN" if math.isnan(value) else "INFINITY" if value > 0 else "-INFINITY"


def _string(text: bytes) -> str:
    """Companion rewrites True, False, gr.sizeof and single quotes, even inside a string."""
    unsafe = rb"[^ -~]|[\\\"'?]|T(?=rue)|F(?=alse)|g(?=r\.)"
    escaped = re.sub(unsafe, lambda found: rb"\%03o" % found[0][0], text)
    return f'"{escaped.decode()}"'


def _pmt(value: Any) -> str:
    data = pmt.serialize_str(value)
    return f"pmt::deserialize_str(std::string({_string(data)}, {len(data)}))"


def _tag(tag: Any) -> str:
    fields = "".join(
        f"tag.{key} = {_pmt(getattr(tag, key))}; " for key in ("key", "value", "srcid")
    )
    return f"[] {{ gr::tag_t tag; tag.offset = {tag.offset}; {fields}return tag; }}()"


def _items(value: Any, element: str) -> list[Any]:
    if value is None or element == "gr::tag_t":
        return list(value or [])
    if not element_of(element, "std::vector"):
        return list(np.ravel(value))
    if len(value) and np.ndim(value[0]) == 2:  # a twiddle's matrix for each place
        return list(np.transpose(value, (1, 2, 0)))
    return [value] if len(value) and np.ndim(value[0]) == 0 else list(value)


def literal(value: Any, type: str) -> str:
    """None is the type's empty value, which C++ takes for the default."""
    if inner := element_of(type, "std::optional"):
        return "std::nullopt" if value is None else literal(value, inner)
    if element := element_of(type, "std::vector"):
        return f"{type}{{{', '.join(literal(each, element) for each in _items(value, element))}}}"
    if type == "gr::tag_t":
        return _tag(value)
    if type == "std::string":
        if isinstance(value, pmt.pmt_base):
            value = None if pmt.is_null(value) else pmt.symbol_to_string(value)
        return _string(os.fsencode(value or ""))
    if type == "bool":
        return "true" if value else "false"
    if type.startswith("gr_complex"):
        return f"{type}({real(complex(value).real)}, {real(complex(value).imag)})"
    if np.iscomplexobj(value):
        raise TypeError(f"{value} is complex")
    if type in ("float", "double"):
        return real(float(value))
    if isinstance(value, float | np.floating) and not float(value).is_integer():
        raise TypeError(f"{value} is no whole number")
    return f"{int(value or 0)}{'u' if type == 'uint64_t' else ''}"
