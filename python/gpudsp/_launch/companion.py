"""Turns a Companion file into the Python program that runs it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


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


def program_for(path: str) -> str:
    """Changes to the file's folder, as Companion does."""
    flowgraph = Path(path).absolute()
    _refuse_old_ids(flowgraph)
    program = _generated(flowgraph)
    os.chdir(flowgraph.parent)
    return str(program)
