"""public_surface.txt lists all that is public. Running this file prints today's list."""

import argparse
import ast
import dataclasses
import inspect
import re
from pathlib import Path

from gnuradio import gpudsp
from gnuradio.gpudsp._cli import build_parser
from harness import ROOT

STUBS = ast.parse("".join(path.read_text() for path in Path(gpudsp.__file__).parent.glob("*.pyi")))
# Visible, because the library's own layers need them, and not promised.
INTERNAL = re.compile(
    r"device::(allocate_ring|ring_granule|pin|takes_host_pointers)|queue::(crosses_bus|\w+_dry_run)"
    r"|block_state|_block\.(consume|produce)|_take_warnings|recording_sink::recording_sink"
    r"|\bop_(counts|fields|message|offer|tag|time|traits)\b|op::operator="
    r"|\bop::(accept|add_tag|connect|is_live|items_carried_over|items_for|items_left|needs"
    r"|outputs_for|passes_tags|place_tag|prepare|reshape|restart|run|send|serve|set_frame|tags"
    r"|take_messages|taken|traits|warm_up|work|\w*discarded_items|\w+_tags_read)\b"
)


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
        block, *ids = re.findall(r"^(?:- )?id: '?(\w+)", path.read_text(), re.MULTILINE)
        yield from (f"grc {block} {each}" for each in ids)


def command_entries():
    choices = next(
        a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction)
    ).choices
    for name, parser in choices.items():
        flags = (flag for action in parser._actions for flag in action.option_strings)
        yield from (f"command {name} {flag}" for flag in flags if flag not in ("-h", "--help"))


def declared(code):
    """The names that a stretch of C++ declares at its own level, each with its body."""
    depth, head, body = 0, "", ""
    for character in code:
        if depth:
            body += character
        else:
            head, body = head + character, ""
        depth += (character in "({") - (character in ")}")
        if depth or character not in ";}":
            continue
        head = re.sub(r"template <.*?>|alignas\(|GPUDSP_\w+", "", head)
        if kind := re.search(r"\b(class|struct|using) +(\w+)(?![\w:])", head):
            yield kind[2], "private:" * (kind[1] == "class") + body[:-1]
        elif function := re.search(r"(operator\S+?|~?\w+)\(", head):
            yield function[1], ""
        elif "using" not in head:
            yield from ((name, "") for name in re.findall(r"(\w+) *(?:=[^,]*|[,;{])", head))
        head = ""


def header_entries():
    for path in sorted((ROOT / "include/gnuradio/gpudsp").iterdir()):
        code = re.sub(
            r"namespace detail \{.*?// namespace detail", "", path.read_text(), flags=re.DOTALL
        )
        code = re.sub(r"//.*|#.*|namespace gr::gpudsp \{", "", code).rstrip("}\n ")
        for name, body in declared(code):
            yield f"c++ {path.name} {name}"
            open_part = re.sub(r"private:.*?(public:|protected:|\Z)", "", body, flags=re.DOTALL)
            for member, _ in declared(re.sub(r"public:|protected:", "", open_part)):
                if not member.startswith("~"):
                    yield f"c++ {path.name} {name}::{member}"


def surface():
    entries = *python_entries(), *companion_entries(), *command_entries(), *header_entries()
    return [entry for entry in dict.fromkeys(entries) if not INTERNAL.search(entry)]


def listed():
    return Path(__file__).with_name("public_surface.txt").read_text().splitlines()


def test_nothing_is_public_by_accident():
    generated = (path for path in (ROOT / "grc").iterdir() if "Do not edit" in path.read_text())
    declared_names = {*gpudsp._blocks.__all__, *(path.name.split(".")[0] for path in generated)}
    unlisted = set(surface()) - set(listed())
    assert {
        each for each in unlisted if declared_names.isdisjoint(re.findall(r"\w+", each)[:4])
    } == set()


def test_nothing_public_has_gone():
    today, promised = surface(), listed()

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
