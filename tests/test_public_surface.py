"""Nothing that public_surface.txt lists may go away. Running this file prints today's list."""

import argparse
import ast
import dataclasses
import inspect
import re
from pathlib import Path

from gnuradio import gpudsp
from gnuradio.gpudsp._cli import build_parser
from harness import ROOT

STUBS = ast.parse(Path(gpudsp.__file__).with_name("_native.pyi").read_text())


def bound_parameters(function):
    """Names and defaults, from the signature that pybind11 writes into a docstring."""
    text = re.search(r"\((.*)\) ->", function.__doc__)[1]
    while (simpler := re.sub(r"(?<=\w)\[[^\[\]]*\]", "", text)) != text:
        text = simpler
    parts = [part.strip() for part in text.split(",")]
    return [re.sub(r":[^=]*(= )?", "=" if "=" in part else "", part) for part in parts if part]


def parameters(function):
    if not inspect.isfunction(function):
        return [each for each in bound_parameters(function) if each != "self"]
    listed = []
    for each in inspect.signature(function).parameters.values():
        if each.kind == each.KEYWORD_ONLY and "*" not in listed:
            listed.append("*")
        listed.append(each.name + ("" if each.default is each.empty else f"={each.default!r}"))
    return [each for each in listed if each != "self"]


def callable_entries(name, function):
    """A keyword may be added anywhere after the star, and nothing may move before it."""
    positional, _, keywords = ", ".join(parameters(function)).partition("*")
    yield f"python {name}({positional.strip(', ')}"
    yield from (
        f"python {name} keyword {each.strip()}" for each in keywords.split(",") if each.strip()
    )


def python_entries():
    yield from (f"python ops.{name}" for name in gpudsp.ops.__all__)
    for name in gpudsp.__all__:
        thing = getattr(gpudsp, name)
        if not inspect.isclass(thing):
            yield from callable_entries(name, thing) if callable(thing) else ()
            continue
        ours = [base for base in thing.__mro__ if "gpudsp" in base.__module__]
        members = {
            key for base in ours if base is thing or base is not gpudsp.block for key in vars(base)
        }
        if dataclasses.is_dataclass(thing):
            members |= {field.name for field in dataclasses.fields(thing)}
        elif thing is not gpudsp.block:
            yield from callable_entries(name, thing.__init__)
        yield from (f"python {name}.{key}" for key in sorted(members) if not key.startswith("_"))


def companion_entries():
    for path in sorted((ROOT / "grc").iterdir()):
        block, *ids = re.findall(r"^(?:- )?id: (\w+)", path.read_text(), re.MULTILINE)
        yield from (f"grc {block} {each}" for each in ids)


def command_entries():
    choices = next(
        a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction)
    ).choices
    for name, parser in choices.items():
        flags = (flag for action in parser._actions for flag in action.option_strings)
        yield from (f"command {name} {flag}" for flag in flags if flag not in ("-h", "--help"))


def header_entries():
    for path in sorted((ROOT / "include/gnuradio/gpudsp").iterdir()):
        public = re.sub(
            r"namespace detail \{.*?// namespace detail", "", path.read_text(), flags=re.DOTALL
        )
        names = re.findall(
            r"^(?:class|struct|using) (?:GPUDSP_API |alignas\S+ \* \S+ )?(\w+)",
            public,
            re.MULTILINE,
        )
        names += re.findall(r"^(?:GPUDSP_API|GPUDSP_HD|void) [^(]*?(\w+)\(", public, re.MULTILINE)
        yield from (f"c++ {path.name} {name}" for name in dict.fromkeys(names))


def surface():
    return [*python_entries(), *companion_entries(), *command_entries(), *header_entries()]


def test_nothing_public_has_gone():
    today = surface()
    promised = Path(__file__).with_name("public_surface.txt").read_text().splitlines()

    def kept(entry):
        return entry in today or (
            "(" in entry and any(each.startswith(entry + ", ") for each in today)
        )

    assert len(promised) > 400
    assert [entry for entry in promised if not kept(entry)] == []


def test_the_stubs_name_the_real_arguments():
    stubs = {node.name: node for node in STUBS.body if isinstance(node, ast.ClassDef)}
    for name in set(stubs) & set(gpudsp.__all__) - {"block"}:
        for method in stubs[name].body:
            declared = [each.arg for each in method.args.args[1:] + method.args.kwonlyargs]
            real = parameters(getattr(getattr(gpudsp, name), method.name))
            assert declared == [each.partition("=")[0] for each in real if each != "*"]


if __name__ == "__main__":
    print("\n".join(surface()))
