"""The Python examples, the code in the manual, and the C++ tests."""

import importlib.util
import re
import shutil
import socket
import subprocess
import sys

import pytest
from harness import ROOT, python

EXAMPLES = ROOT / "examples"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_first_flowgraph(device):
    assert "150000 Hz at -6.0 dBFS" in python((EXAMPLES / "first_flowgraph.py").read_text())


def test_torch_classifier(device):
    if not importlib.util.find_spec("torch") or device.startswith("fake"):
        pytest.skip("needs PyTorch, and a device that it knows")
    assert "right in 200 of 200 frames" in python((EXAMPLES / "torch_classifier.py").read_text())


def test_zeromq_workers_lose_no_sample(device):
    pytest.importorskip("gnuradio.zeromq")
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        addresses = [f"tcp://127.0.0.1:{each.getsockname()[1]}" for each in (a, b)]

    def start(*arguments):
        line = [sys.executable, EXAMPLES / "zeromq_workers.py", *arguments]
        return subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    jobs = [start("work", addresses[0]), start("split", *addresses), start("work", addresses[1])]
    try:
        assert "100000 samples, offset 0.0010, jumps 0" in jobs[0].communicate(timeout=60)[0]
        assert "100000 samples, offset 0.0020, jumps 0" in jobs[2].communicate(timeout=60)[0]
        jobs[1].communicate("\n", timeout=60)
        assert [job.returncode for job in jobs] == [0, 0, 0]
    finally:
        for job in jobs:
            job.kill()


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in p.read_text()], ids=lambda p: p.name
)
def test_the_manual_s_code_prints_what_it_says(device, page):
    code = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
    if device.startswith("cuda") and "sync_block" in code:
        pytest.importorskip("cupy")
    printed = python(code)
    promised = re.findall(r"# prints: (.*)", code)
    assert promised
    assert all(line in printed for line in promised), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_the_manual_s_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("program", ["gpudsp-test-ops", "gpudsp-test-flowgraphs"])
def test_cpp(device, program):
    assert shutil.which(program), "run the tests with ./run test, which puts it on PATH"
    done = subprocess.run([program], capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stdout + done.stderr
