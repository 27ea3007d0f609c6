"""Finding NVRTC, which runs without a GPU."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from gnuradio.gpudsp import _native
from harness import command

ASKS = "from gnuradio.gpudsp import _native; print(_native.compiler_obstacle() or 'compiles')"


@pytest.fixture(autouse=True)
def nvrtc(tmp_path, monkeypatch):
    """Its two libraries. The cache is empty."""
    if obstacle := _native.compiler_obstacle():
        pytest.skip(obstacle)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    mapped = set(re.findall(r"/.*/libnvrtc.*", Path("/proc/self/maps").read_text()))
    return sorted(map(Path, mapped), key=lambda path: "builtins" in path.name)


def answer(*loader):
    return subprocess.check_output([*loader, sys.executable, "-c", ASKS], text=True).strip()


def toolkit_with(nvrtc, builtins, monkeypatch):
    """Puts another toolkit first on the path, with this as its builtins."""
    os.mkdir("toolkit")
    names = [re.match(r"libnvrtc\.so\.\d+|.*\.so\.\d+\.\d+", path.name)[0] for path in nvrtc]
    for name, target in zip(names, (nvrtc[0], builtins), strict=True):
        os.symlink(target, f"toolkit/{name}")
    monkeypatch.setenv("LD_LIBRARY_PATH", os.path.abspath("toolkit"), prepend=":")
    # Conda's linker writes an RPATH, which is searched before that path.
    monkeypatch.setenv("LD_PRELOAD", os.path.abspath(f"toolkit/{names[0]}"), prepend=":")


def test_a_toolkit_that_is_on_no_library_path(monkeypatch):
    folders = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    others = [each for each in folders if not any(Path(each).glob("libnvrtc*"))]
    monkeypatch.setenv("LD_LIBRARY_PATH", ":".join(others))
    (loader,) = set(re.findall(r"/.*/ld-linux.*", Path("/proc/self/maps").read_text()))
    assert answer(loader, "--inhibit-cache") == "compiles"


def test_each_nvrtc_has_its_own_entries_in_the_cache(nvrtc, monkeypatch):
    assert answer() == answer() == "compiles"
    assert len(os.listdir("cache/gpudsp")) == 1
    toolkit_with(nvrtc, nvrtc[1], monkeypatch)
    assert answer() == "compiles"
    assert len(os.listdir("cache/gpudsp")) == 2


def test_a_broken_nvrtc_counts_as_none_and_doctor_says_why(nvrtc, monkeypatch):
    assert answer() == "compiles"
    Path("empty.c").touch()
    subprocess.run(["c++", "-shared", "-xc++", "empty.c", "-o", "empty.so"], check=True)
    toolkit_with(nvrtc, os.path.abspath("empty.so"), monkeypatch)
    # CuPy needs NVRTC too, so with it a Python block cannot run on a GPU.
    breaks_cupy = _native.open_device().name.startswith("cuda") and bool(find_spec("cupy"))
    said = command("doctor", status=int(breaks_cupy))
    assert re.search("the built-in kernels run, because .*libnvrtc-builtins", said)
    assert re.findall("test +(.*): FAILED", said) == ["a Python block"] * breaks_cupy
    assert "an FFT of a size that needs compiling: passed" in said
