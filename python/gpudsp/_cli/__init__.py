"""The gpudsp command. Each subcommand's module has add_arguments(parser) and run(arguments)."""

import argparse
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence

from .. import __version__
from .._launch import command as run
from . import (
    bench,
    bursts,
    cancel,
    channelize,
    compare,
    demo,
    demodulate,
    doctor,
    fibre,
    flags,
    ground_state,
    interrupts,
    spectrum,
    upgrade,
)

_SUBCOMMANDS = (
    run,
    spectrum,
    bursts,
    cancel,
    compare,
    channelize,
    demodulate,
    ground_state,
    fibre,
    demo,
    bench,
    doctor,
    upgrade,
)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gpudsp", description="Signal processing on the GPU.")
    parser.add_argument("--version", action="version", version=f"gpudsp {__version__}")
    choices = parser.add_subparsers(required=True, metavar="COMMAND", parser_class=flags.Parser)
    for module in _SUBCOMMANDS:
        name = "run" if module is run else module.__name__.rpartition(".")[2].replace("_", "-")
        chosen = choices.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(chosen)
        if module is not upgrade:
            chosen.add_argument(
                "--device", help="auto, cpu, cuda or cuda:N (default: $GPUDSP_DEVICE, else auto)"
            )
        if module is not run:  # which reads its own words, as most of them are the program's
            chosen.set_defaults(run=module.run)
    return parser


def _cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error) or type(error).__name__


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if words and words[0] == "run":
        return run.main(words[1:])
    return _run_ours(build_parser().parse_args(words))


def _failed(error: Exception) -> int:
    print(f"gpudsp: error: {_cause_of(error)}", file=sys.stderr)
    return 1


def _run_ours(arguments: argparse.Namespace) -> int:
    warnings.formatwarning = lambda message, *_, **__: f"gpudsp: warning: {message}\n"
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file's name need not be in its encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    interrupts.install()
    try:
        status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
        if received := interrupts.input_ended_by():
            print("gpudsp: interrupted; the results are for the input so far", file=sys.stderr)
            return 128 + received
        return status
    except KeyboardInterrupt as interrupt:
        print("gpudsp: interrupted", file=sys.stderr)
        is_terminated = isinstance(interrupt, interrupts.Terminated)
        return 128 + (signal.SIGTERM if is_terminated else signal.SIGINT)
    except (
        ValueError,
        TypeError,
        OSError,
        RuntimeError,
        ArithmeticError,
        MemoryError,
        ImportError,
    ) as error:
        if isinstance(error, BrokenPipeError):  # or Python would try to flush again on its way out
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _failed(error)
