"""Show versions, paths and GPUs, run a kernel, and say what to do about any fault."""

import argparse
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from gnuradio import blocks, gr

from .. import __version__, _native, fft_vcc, multiply_const_cc

_PACKAGE = Path(__file__).resolve().parents[1]


def add_arguments(_parser: argparse.ArgumentParser) -> None:
    pass


def _show(label: str, text: object) -> None:
    print(f"{label:<12} {text}")


def _show_gpus() -> None:
    runtime, driver, architectures, gpus = _native.cuda_facts()
    _show("CUDA build", f"{runtime}, for architectures {architectures}" if runtime else "none")
    _show("driver", f"serves CUDA {driver}" if driver else "none found")
    if not gpus:
        _show("GPU", f"none, because {_native.cuda_obstacle()}")
    for index in range(gpus):
        try:
            gpu = _native.open_device(f"cuda:{index}")
            _show(
                gpu.name,
                f"{gpu.description}, {gpu.free_bytes >> 20} of {gpu.total_bytes >> 20} MiB free",
            )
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


def _run_a_kernel(device: str | None) -> str:
    samples = np.exp(1j * np.arange(64.0) ** 2)
    transform, sink = fft_vcc(64, True, [], device=device), blocks.vector_sink_c(64)
    flowgraph = gr.top_block()
    flowgraph.connect(
        blocks.vector_source_c(samples, False, 64),
        transform,
        multiply_const_cc(2, 64, device=device),
        sink,
    )
    flowgraph.run()
    if len(sink.data()) != 64 or not np.allclose(sink.data(), 2 * np.fft.fft(samples), atol=1e-4):
        raise RuntimeError(f"an FFT on {transform.device()} gave a wrong result")
    return transform.device()


def run(arguments: argparse.Namespace) -> int:
    _show("gpudsp", f"{__version__}, in {_PACKAGE}")
    _show("GNU Radio", f"{gr.version()}, in {gr.prefix()}")
    _show("Python", f"{sys.version.split()[0]}, {sys.executable}")
    for module, use in (
        ("matplotlib", "pictures"),
        ("cupy", "Python blocks and benchmarks on a GPU"),
    ):
        _show(
            module,
            "found"
            if importlib.util.find_spec(module)
            else f"not installed; needed only for {use}",
        )
    _show_gpus()
    _show_search_paths()
    try:
        _show("self-test", f"passed on {_run_a_kernel(arguments.device)}")
    except (RuntimeError, ValueError) as error:
        _show("self-test", f"FAILED: {error}")
        return 1
    return 0
