"""Show versions, paths and GPUs, run self-tests, and say what to do about any fault."""

import argparse
import importlib.metadata
import importlib.util
import os
import platform
import subprocess
import sys
from pathlib import Path

from gnuradio import gr

from .. import __version__, _native
from . import self_tests

_PACKAGE = Path(__file__).resolve().parents[1]


def add_arguments(_parser: argparse.ArgumentParser) -> None:
    pass


def _show(label: str, text: object) -> None:
    print(f"{label:<12} {text}")


def _show_gpus() -> None:
    runtime, driver, architectures, gpus = _native.cuda_facts()
    _show("CUDA build", f"{runtime}, for architectures {architectures}" if runtime else "none")
    _show("driver", f"serves CUDA {driver}" if driver else "none found")
    if obstacle := _native.compiler_obstacle():
        _show("NVRTC", f"the built-in kernels run, because {' '.join(obstacle.split())}")
    else:
        _show("NVRTC", "compiles kernels")
    if not gpus:
        _show("GPU", f"none, because {_native.cuda_obstacle()}")
    for index in range(gpus):
        try:
            gpu = _native.open_device(f"cuda:{index}")
            _show(
                gpu.name,
                f"{gpu.description}, {gpu.free_bytes >> 20} of {gpu.total_bytes >> 20} MiB free",
            )
            architecture, multiprocessors, shared, compiles = gpu.resources()
            _show("", f"sm_{architecture}, {multiprocessors} multiprocessors")
            _show("", f"{shared >> 10} KiB of shared memory for a thread block")
            _show("", f"kernels {'' if gpu.takes_host_pointers else 'do not '}reach pinned memory")
            _show("", "NVRTC compiles for it" if compiles else "no NVRTC, so many sizes are slower")
        except RuntimeError as error:
            _show(f"cuda:{index}", error)


def _show_search_paths() -> None:
    probe = [sys.executable, "-c", "import gnuradio.gpudsp"]
    if subprocess.run(probe, capture_output=True, cwd="/", check=False).returncode:
        _show("to do", f"so that Python finds the module: export PYTHONPATH={_PACKAGE.parents[1]}")
    candidates = (prefix / "share/gnuradio/grc/blocks" for prefix in _PACKAGE.parents)
    folder = next((each for each in candidates if (each / "gpudsp_fft.block.yml").exists()), None)
    _show("GRC blocks", folder or "not found")
    searched = os.environ.get("GRC_BLOCKS_PATH", "").split(":")
    for key in "global_blocks_path", "local_blocks_path":
        searched += gr.prefs().get_string("grc", key, "").split(":")
    if folder and folder not in (Path(each).resolve() for each in searched if each):
        _show("to do", f"so that Companion finds the blocks: export GRC_BLOCKS_PATH={folder}")


def _show_libraries() -> None:
    """Which copies were loaded matters when another package brings its own."""
    mapped = {
        line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()
    }
    for path in sorted(mapped):
        if os.path.basename(path).startswith(
            ("libcuda", "libnvrtc.", "libcufft", "libgnuradio-gpudsp")
        ):
            _show("loaded", path)


def _show_optional_modules() -> None:
    for module, use in (
        ("matplotlib", "pictures"),
        ("pyqtgraph", "the waterfall sink"),
        ("cupy", "Python blocks and benchmarks on a GPU"),
        ("torch", "your own PyTorch code"),
    ):
        if not importlib.util.find_spec(module):
            _show(module, f"not installed; needed only for {use}")
            continue
        names = (
            each
            for each in importlib.metadata.distributions()
            if each.name.lower().partition("-")[0] == module
        )
        _show(module, next((each.version for each in names), "found"))


def _passes_self_tests(device: str | None) -> bool:
    failures = []
    for name, test in self_tests.ALL.items():
        try:
            _show("test", f"{name}: {test(device) or 'passed'}")
        except Exception as error:  # CuPy and PyTorch raise classes of their own
            _show("test", f"{name}: FAILED")
            failures.append(error)
    _show(
        "self-test",
        f"FAILED: {failures[0]}" if failures else f"passed on {_native.open_device(device).name}",
    )
    return not failures


def run(arguments: argparse.Namespace) -> int:
    _show("gpudsp", f"{__version__}, in {_PACKAGE}")
    _show("GNU Radio", f"{gr.version()}, in {gr.prefix()}")
    _show("Python", f"{sys.version.split()[0]}, {sys.executable}")
    _show("system", f"{platform.platform()}, {os.cpu_count()} cores")
    for name, value in sorted(os.environ.items()):
        if name.startswith("GPUDSP_") or name == "CUDA_VISIBLE_DEVICES":
            _show("set", f"{name}={value}")
    _show_optional_modules()
    _show_gpus()
    _show_search_paths()
    is_well = _passes_self_tests(arguments.device)
    _show_libraries()
    return 0 if is_well else 1
