"""Rewrites the generated files in the repository."""

import argparse
import runpy
import sys
from pathlib import Path

from . import bindings, fusion, glue, headers, package, reference, signatures, twins
from .model import Declarations
from .text import NOTICE

ROOT = Path(__file__).resolve().parents[2]


def _committed_files(declared_files: list[Declarations]) -> dict[str, str]:
    from . import companion  # which needs PyYAML, and a build does not

    families = [family for each in declared_files for family in each.families]
    return (
        headers.files(declared_files)
        | package.files(families)
        | twins.files(families)
        | fusion.files(families)
        | companion.files(declared_files)
        | reference.files(declared_files)
    )


def _stale(root: Path, wanted: dict[str, str]) -> list[Path]:
    """The files that differ or are missing, and generated ones that nothing declares any more."""
    paths = {root / name: text for name, text in wanted.items()}
    present = {
        path: path.read_text()
        for folder in {path.parent for path in paths}
        for path in folder.glob("*.*")
        if path.suffix in {each.suffix for each in paths}
    }
    changed = [path for path, text in paths.items() if present.get(path) != text]
    return changed + [
        path for path, text in present.items() if path not in paths and NOTICE in text[:100]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run generate", description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if any is stale"
    )
    parser.add_argument(
        "--glue", type=Path, metavar="FOLDER", help="write the build's C++ there instead"
    )
    options = parser.parse_args()
    declared = {
        path.stem: runpy.run_path(str(path))["DECLARATIONS"]
        for path in sorted(ROOT.glob("lib/ops/*/*.py"))
    }
    root = options.glue or ROOT
    wanted = (
        glue.files(declared) | bindings.files(declared) | signatures.files(list(declared.values()))
        if options.glue
        else _committed_files(list(declared.values()))
    )
    stale = _stale(root, wanted)
    if options.check and stale:
        sys.exit("\n".join(["These are stale; ./run generate rewrites them:", *map(str, stale)]))
    for path in stale:
        if (text := wanted.get(str(path.relative_to(root)))) is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)


if __name__ == "__main__":
    main()
