"""Run an unmodified Python or Companion program, with its stock blocks moved to the GPU."""

import argparse
import atexit
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import types
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .. import accelerate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "gpudsp run [OPTIONS] (PROGRAM | -m MODULE) [ARGS ...]"
    parser.add_argument(
        "--explain", action="store_true", help="list where each block ran and why, and the slowest"
    )
    parser.add_argument("--all", action="store_true", help="move all that can move, for testing")
    parser.add_argument(
        "--noise", action="store_true", help="move noise sources too, though their samples change"
    )
    parser.add_argument(
        "-m", dest="module", nargs=argparse.REMAINDER, help="a module to run, and its arguments"
    )
    parser.add_argument(
        "program", nargs=argparse.REMAINDER, help="a Python or .grc file, and its arguments"
    )


def _compiled(flowgraph: Path) -> Path:
    """The Python program, in a folder that lasts as long as this process."""
    folder, owner = tempfile.mkdtemp(prefix="gpudsp-"), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    done = subprocess.run(
        ["grcc", "-o", folder, flowgraph.absolute()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    # Embedded Python blocks are written there too, but only the program can be executed.
    programs = [each for each in Path(folder).glob("*.py") if each.stat().st_mode & 0o100]
    if done.returncode or len(programs) != 1:
        raise ValueError(f"grcc made no Python program of {flowgraph}:\n{done.stdout.strip()}")
    return programs[0]


def _execute(script: Path) -> None:
    main = vars(sys.modules["__main__"])
    main["__file__"] = str(script.absolute())
    exec(compile(script.read_bytes(), main["__file__"], "exec", dont_inherit=True), main)


def run(arguments: argparse.Namespace) -> Callable[[], object]:
    """Returns the program to call, with sys.argv and sys.path as Python would set them."""
    words = [*(arguments.module or []), *arguments.program]
    words = words[1:] if words[:1] == ["--"] else words
    if not words:
        raise ValueError("name a Python file, a .grc file or -m MODULE")
    if arguments.module:
        folders = [Path.cwd()]
        program = partial(runpy._run_module_as_main, words[0])  # type: ignore[attr-defined]
    else:
        path = Path(words[0]).resolve(strict=True)
        script = _compiled(path) if path.suffix == ".grc" else Path(words[0])
        folders = list(dict.fromkeys([script.resolve().parent, path.parent]))
        program = partial(_execute, script)
        if not script.is_file():
            raise ValueError(f"{words[0]} is not a file")
    # runpy's public functions drop the program's globals while its threads still run.
    sys.modules["__main__"] = types.ModuleType("__main__")
    sys.argv = words
    sys.path[:0] = map(str, folders)
    accelerate(
        explain=arguments.explain,
        move_all=arguments.all,
        move_noise=arguments.noise,
        device=arguments.device,
    )
    return program
