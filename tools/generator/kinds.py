"""The types that a parameter or a result may have, in each language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    cpp: str
    python: str
    """As an argument."""
    companion: str
    convert: str
    """C++ that makes one from the Python value {passed}; `block_name` is in scope."""
    python_result: str = ""
    by_reference: bool = False
    is_real_or_complex: bool = False
    header: str = ""
    """The public one that defines it."""


def _scalar(cpp: str, python: str, companion: str) -> Kind:
    return Kind(
        cpp,
        python,
        companion,
        f'value_from<{cpp}>(block_name, "{{name}}", {{passed}})',
        by_reference=python == "str",
        is_real_or_complex=python in ("float", "complex"),
    )


def _vector(cpp: str, python: str, companion: str) -> Kind:
    convert = f'numbers_from<{cpp}>(block_name, "{{name}}", {{passed}}, {{longest}})'
    return Kind(f"std::vector<{cpp}>", "ArrayLike", companion, convert, f"list[{python}]", True)


def _matrix(cpp: str, python: str) -> Kind:
    convert = f'rows_from<{cpp}>(block_name, "{{name}}", {{passed}}, {{longest}})'
    rows = f"std::vector<std::vector<{cpp}>>"
    return Kind(rows, "ArrayLike", "raw", convert, f"list[list[{python}]]", True)


KINDS = {
    "void": Kind("void", "None", "", ""),
    "bool": _scalar("bool", "bool", "bool"),
    "int": _scalar("int64_t", "int", "int"),
    "int32": _scalar("int", "int", "int"),
    "unsigned": _scalar("uint64_t", "int", "int"),
    "float": _scalar("float", "float", "real"),
    "double": _scalar("double", "float", "real"),
    "complex": _scalar("gr_complex", "complex", "complex"),
    "complexd": _scalar("gr_complexd", "complex", "complex"),
    "str": _scalar("std::string", "str", "string"),
    "path": Kind("std::string", "str", "file_open", "path_from({passed})", by_reference=True),
    "output path": Kind(
        "std::string", "str", "file_save", "path_from({passed})", by_reference=True
    ),
    "tags": Kind(
        "std::vector<gr::tag_t>",
        "Sequence[Any]",
        "raw",
        "tags_from(block_name, {passed})",
        "list[Any]",
        by_reference=True,
    ),
    "optional double": Kind(
        "std::optional<double>",
        "float",
        "raw",
        'optional_from<double>(block_name, "{name}", {passed})',
    ),
    "int list": Kind(
        "std::vector<int64_t>",
        "int | Sequence[int]",
        "int_vector",
        'integers_from(block_name, "{name}", {passed})',
        "list[int]",
        by_reference=True,
    ),
    "axes": Kind(
        "std::optional<std::vector<int>>",
        "int | Sequence[int]",
        "int_vector",
        "axes_from(block_name, {passed})",
        by_reference=True,
    ),
    "byte list": _vector("uint8_t", "int", "int_vector"),
    "int16 list": _vector("int16_t", "int", "int_vector"),
    "int32 list": _vector("int32_t", "int", "int_vector"),
    "float list": _vector("float", "float", "real_vector"),
    "double list": _vector("double", "float", "real_vector"),
    "complex list": _vector("gr_complex", "complex", "complex_vector"),
    "complexd list": _vector("gr_complexd", "complex", "complex_vector"),
    "float matrix": _matrix("float", "float"),
    "complex matrix": _matrix("gr_complex", "complex"),
    "complexd matrix": _matrix("gr_complexd", "complex"),
    "grid": Kind("std::vector<gr_complexd>", "ArrayLike", "raw", "", by_reference=True),
    "fibre link": Kind("fibre_link", "", "", "", by_reference=True, header="fibre_link.h"),
    "convolutional code": Kind(
        "convolutional_code", "Any", "raw", "", by_reference=True, header="convolutional_code.h"
    ),
    "constellation": Kind(
        "constellation_sptr",
        "Any",
        "raw",
        'constellation_from(block_name, "{name}", {passed})',
        by_reference=True,
        header="constellation.h",
    ),
    "slicer": Kind("slicer_table", "", "", "", by_reference=True),
    "soft table": Kind("soft_table", "", "", "", by_reference=True),
    "filter arms": Kind("filter_arms", "", "", "", by_reference=True),
}
