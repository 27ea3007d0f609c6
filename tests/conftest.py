import os
from pathlib import Path

import pytest
from gnuradio.gpudsp import _native

pytest.register_assert_rewrite("harness")

REQUIRED = os.environ.get("GPUDSP_DEVICE", "auto")
DEVICES = ["cpu", "fake", "cuda"] if REQUIRED == "auto" else [REQUIRED]


def require(available, reason):
    """What a GPU run needs is an error to lack there, and a reason to skip elsewhere."""
    if not available:
        (pytest.fail if REQUIRED.startswith("cuda") else pytest.skip)(reason)


@pytest.fixture(params=DEVICES)
def device(request, monkeypatch):
    """Each device in turn, as the blocks' default."""
    if request.param.startswith("cuda"):
        require(not _native.cuda_obstacle(), _native.cuda_obstacle())
    monkeypatch.setenv("GPUDSP_DEVICE", request.param)
    return _native.open_device(request.param).name


@pytest.fixture
def gpu(monkeypatch):
    require(not _native.cuda_obstacle(), _native.cuda_obstacle())
    monkeypatch.setenv("GPUDSP_DEVICE", "cuda")
    return "cuda:0"


@pytest.fixture
def fake(monkeypatch):
    monkeypatch.setenv("GPUDSP_DEVICE", "fake")
    yield "fake:0"
    _native.fail_fake_operation(0)


@pytest.fixture
def small_buffers(monkeypatch):
    monkeypatch.setenv("GPUDSP_BUFFER_BYTES", "65536")


@pytest.fixture
def large_buffers(device, monkeypatch):
    """A GPU's defaults, and on other devices the size that a large card has."""
    if not device.startswith("cuda"):
        monkeypatch.setenv("GPUDSP_BUFFER_BYTES", str(32 << 20))


@pytest.fixture
def recordings():
    folder = os.environ.get("GPUDSP_RECORDINGS")
    if not folder:
        pytest.skip("GPUDSP_RECORDINGS does not name the folder of recordings")
    return Path(folder)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert [failure.message for failure in _native.failed_blocks()] == []
