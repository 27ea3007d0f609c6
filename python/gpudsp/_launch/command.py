"""Run an unmodified Python or Companion program, with its stock blocks moved to the GPU."""

# The gpudsp command imports this folder by itself, to spare the program a second import of GNU
# Radio. The program waits for every import here, so the slow ones come only where they are needed.

import os
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Sequence

_HOOK_FOLDER = os.path.join(os.path.dirname(__file__), "hook")
_FLAGS = {
    "--explain": ("explain", "list where each block ran and why, and the slowest"),
    "--check": ("check", "run the stock blocks too, and compare the results"),
    "--all": ("move_all", "move all that can move, for testing"),
    "--noise": ("move_noise", "move noise even where its samples would change"),
}


def add_arguments(parser: "ArgumentParser") -> None:
    parser.usage = "gpudsp run [OPTIONS] (PROGRAM | -m MODULE | -c CODE | -) [ARGS ...]"
    parser.epilog = (
        "PROGRAM is a .grc file, a command on PATH, or anything that python3 starts. "
        "Python's own options may come before it."
    )
    for flag, (keyword, meaning) in _FLAGS.items():
        parser.add_argument(flag, dest=keyword, action="store_true", help=meaning)
    parser.add_argument("-m", metavar="MODULE", help="run a module, as python3 -m does")


def _split(words: "Sequence[str]") -> tuple[list[str], list[str]]:
    """Our options, and the words that start the program."""
    count = 0
    while count < len(words) and (
        words[count] == "-h" or words[count].startswith("--") and words[count][2:3].islower()
    ):
        count += 2 if words[count] == "--device" else 1
    rest = list(words[count:])
    return list(words[:count]), rest[1:] if rest[:1] == ["--"] else rest


def _options(words: list[str]) -> tuple[set[str], str]:
    """The keywords of the flags, and the device."""
    flags, device = (words[:-2], words[-1]) if words[-2:-1] == ["--device"] else (words, "")
    if all(each in _FLAGS for each in flags):
        return {_FLAGS[each][0] for each in flags}, device
    import argparse

    parser = argparse.ArgumentParser("gpudsp run", description=__doc__, allow_abbrev=False)
    add_arguments(parser)
    parser.add_argument(
        "--device", help="auto, cpu, cuda or cuda:N (default: $GPUDSP_DEVICE, else auto)"
    )
    given = vars(parser.parse_args(words))
    return {keyword for keyword, _ in _FLAGS.values() if given[keyword]}, given["device"] or ""


def _command_for(words: list[str]) -> list[str]:
    if not words:
        raise ValueError("name a Python file, a .grc file or -m MODULE")
    first = words[0]
    if first.startswith("-"):
        if first[1:].lstrip("bBdiOPqsuvx").startswith(("E", "I", "S")):
            print(f"gpudsp: with {first}, the program runs as it is", file=sys.stderr)
        return [sys.executable, *words]
    if not os.path.exists(first):
        import shutil

        if on_path := shutil.which(first):
            return [on_path, *words[1:]]
    os.stat(first)
    if first.lower().endswith(".grc"):
        from .companion import program_for

        return [sys.executable, program_for(first), *words[1:]]
    return [sys.executable, *words]


def main(words: "Sequence[str]") -> int:
    """Returns only if the program cannot be started."""
    ours, program = _split(words)
    keywords, device = _options(ours)
    folders = filter(None, [_HOOK_FOLDER, os.environ.get("PYTHONPATH")])
    hook = {"GPUDSP_RUN": f"{','.join(keywords)};{device}", "PYTHONPATH": os.pathsep.join(folders)}
    try:
        command = _command_for(program)
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execve(command[0], command, os.environ | hook)
    except OSError as error:
        cause = f"{error.filename or program[0]}: {error.strerror}"
    except ValueError as error:
        cause = str(error)
    print(f"gpudsp: error: {cause}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[2:]))
