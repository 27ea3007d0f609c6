"""Run an unmodified Python or Companion program, with its stock blocks moved to the GPU."""

# The gpudsp command runs this file by itself, to spare the program a second import of GNU Radio.

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

_HOOK_FOLDER = Path(__file__).with_name("hook")
_FLAGS = {
    "--explain": ("explain", "list where each block ran and why, and the slowest"),
    "--check": ("check", "run the stock blocks too, and compare the results"),
    "--all": ("move_all", "move all that can move, for testing"),
    "--noise": ("move_noise", "move noise sources too, though their samples change"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "gpudsp run [OPTIONS] (PROGRAM | -m MODULE | -c CODE | -) [ARGS ...]"
    parser.epilog = (
        "PROGRAM is a .grc file, a command on PATH, or anything that python3 starts. "
        "Python's own options may come before it."
    )
    for flag, (keyword, meaning) in _FLAGS.items():
        parser.add_argument(flag, dest=keyword, action="store_true", help=meaning)
    parser.add_argument("-m", metavar="MODULE", help="run a module, as python3 -m does")


def _split(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our options, and the words that start the program."""
    count = 0
    while count < len(words) and re.fullmatch("-h|--[a-z].*", words[count]):
        count += 2 if words[count] == "--device" else 1
    rest = list(words[count:])
    return list(words[:count]), rest[1:] if rest[:1] == ["--"] else rest


def _put_beside(flowgraph: Path, generated: Path, folder: Path) -> Path:
    target = folder / generated.name
    if target.exists():
        if target.read_bytes() == generated.read_bytes():
            return target
        if target.stat().st_mtime > flowgraph.stat().st_mtime:  # so somebody may have edited it
            handle, kept = tempfile.mkstemp(".bak", f"{target.name}.", folder)
            os.close(handle)
            os.replace(target, kept)
            print(
                f"gpudsp: {target.name} was newer than {flowgraph.name}; it is now {kept}",
                file=sys.stderr,
            )
    return Path(shutil.copy(generated, target))


def _refuse_old_ids(flowgraph: Path) -> None:
    """grcc would leave such blocks out."""
    if b"gpudsp_" in flowgraph.read_bytes():
        from gnuradio.gpudsp._cli.upgrade import require_current

        require_current(flowgraph)


def _generated(flowgraph: Path) -> Path:
    """The Python program, where Companion would write it."""
    with tempfile.TemporaryDirectory(prefix="gpudsp-") as scratch:
        done = subprocess.run(
            ["grcc", "-o", scratch, flowgraph],
            cwd=flowgraph.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        # Embedded Python blocks are written there too, but only the program can be executed.
        files = list(Path(scratch).glob("*.py"))
        programs = [each for each in files if each.stat().st_mode & 0o100]
        if done.returncode or len(programs) != 1:
            raise ValueError(f"grcc made no Python program of {flowgraph}:\n{done.stdout.strip()}")
        is_writable = os.access(flowgraph.parent, os.W_OK)
        folder = flowgraph.parent if is_writable else Path(tempfile.mkdtemp(prefix="gpudsp-"))
        return {each: _put_beside(flowgraph, each, folder) for each in files}[programs[0]]


def _command_for(words: list[str]) -> list[str]:
    if not words:
        raise ValueError("name a Python file, a .grc file or -m MODULE")
    first = words[0]
    if first.startswith("-"):
        if re.match("-[bBdiOPqsuvx]*[EIS]", first):
            print(f"gpudsp: with {first}, the program runs as it is", file=sys.stderr)
        return [sys.executable, *words]
    if not os.path.exists(first) and (on_path := shutil.which(first)):
        return [on_path, *words[1:]]
    os.stat(first)
    if first.lower().endswith(".grc"):
        flowgraph = Path(first).absolute()
        _refuse_old_ids(flowgraph)
        program = _generated(flowgraph)
        os.chdir(flowgraph.parent)
        return [sys.executable, str(program), *words[1:]]
    return [sys.executable, *words]


def main(words: Sequence[str]) -> int:
    """Returns only if the program cannot be started."""
    parser = argparse.ArgumentParser("gpudsp run", description=__doc__, allow_abbrev=False)
    add_arguments(parser)
    parser.add_argument(
        "--device", help="auto, cpu, cuda or cuda:N (default: $GPUDSP_DEVICE, else auto)"
    )
    ours, program = _split(words)
    options = vars(parser.parse_args(ours))
    chosen = ",".join(keyword for keyword, _ in _FLAGS.values() if options[keyword])
    folders = filter(None, [str(_HOOK_FOLDER), os.environ.get("PYTHONPATH")])
    hook = {
        "GPUDSP_RUN": f"{chosen};{options['device'] or ''}",
        "PYTHONPATH": os.pathsep.join(folders),
    }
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
