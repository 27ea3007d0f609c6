"""Prints, as a CMake list, where modules go under a prefix and GNU Radio's pybind11 ABI."""

import re
import site
import sys
from pathlib import Path

from gnuradio.gr import gr_python


def site_dir(prefix: Path) -> Path:
    # A folder that this Python searches already needs no PYTHONPATH.
    for folder in map(Path, [*site.getsitepackages(), site.getusersitepackages()]):
        if folder.is_relative_to(prefix / "lib"):
            return folder.relative_to(prefix)
    return Path("lib/python{}.{}/site-packages".format(*sys.version_info))


abi = re.findall(rb"__pybind11_internals_v\w+", Path(gr_python.__file__).read_bytes())[0]
print(f"{site_dir(Path(sys.argv[1]))};{abi.decode()}")
