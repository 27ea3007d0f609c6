"""Time each block beside its peer, and check its output."""

import argparse
import json
import os
import sys

from .. import __version__, _native
from .._bench import GROUPS, Row, rows_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "only",
        nargs="*",
        metavar="GROUP",
        help=f"{', '.join(GROUPS)} (default: all but sizes)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument(
        "--quick", action="store_true", help="use little data: checks the benchmark, not the speed"
    )


def _line(row: Row) -> str:
    verdicts = [{True: "met", False: "MISSED", None: ""}[row.met]]
    if row.gross:
        verdicts.append(f"({row.gross:.4g} with its source)")
    if not row.correct:
        verdicts = [*verdicts, "(unchecked)"] if row.correct is None else ["WRONG OUTPUT"]
    verdict = " ".join(filter(None, verdicts))
    peer = f"{row.peer_value:9.4g}  {row.peer:<28}" if row.peer_value else " " * 39
    ratio = f"{row.ratio:8.3g} x" if row.ratio else " " * 10
    ours = f"{row.work:<52}{row.value:9.4g} {row.unit:<5}"
    return f"{ours}{peer}{ratio}  {row.target:<22} {verdict}".rstrip()


def run(arguments: argparse.Namespace) -> int:
    from . import main  # which has imported this module

    device = _native.open_device(arguments.device)
    host = _native.open_device("cpu").description
    if arguments.json:
        # GNU Radio logs to standard output, which must hold the JSON alone.
        json_output = os.dup(sys.stdout.fileno())
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    else:
        print(f"gpudsp {__version__} on {device.name} ({device.description}); host: {host}")
        print(f"{'work':<52}{'gpudsp':>9}{'peer':>15}{'ratio':>40}  target")
    rows = []
    for row in rows_for(device.name, arguments.only, arguments.quick, main):
        rows.append(row)
        print(_line(row), flush=True)
    if arguments.json:
        facts = {"version": __version__, "device": device.description, "host": host}
        with open(json_output, "w") as file:
            print(
                json.dumps({**facts, "rows": [row.as_dict() for row in rows]}, indent=1), file=file
            )
    return 1 if any(row.correct is False for row in rows) else 0
