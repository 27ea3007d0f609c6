import contextlib
import fcntl
import os
import signal
import tempfile
from pathlib import Path

import pytest
from gnuradio.gpudsp import _native

pytest.register_assert_rewrite("harness", "udp_streams")

# Placement must not depend on the machine, and the tests' short flowgraphs must count as long ones.
os.environ["GPUDSP_CALIBRATION"] = '{"start": 0}'

REQUIRED = os.environ.get("GPUDSP_DEVICE", "auto")
DEVICES = ["cpu", "fake", "cuda"] if REQUIRED == "auto" else [REQUIRED]


@contextlib.contextmanager
def locked(run, name, how):
    """Among the workers of one run, of which pytest-xdist gives each the same id."""
    with open(Path(tempfile.gettempdir()) / f"gpudsp-tests-{run}.{name}", "w") as file:
        fcntl.flock(file, how)
        try:
            yield
        finally:
            fcntl.flock(file, fcntl.LOCK_UN)  # a child that a test forked may still have it open


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_protocol(item):
    """A serial test has the machine to itself. The wait for that is outside its timeout."""
    with contextlib.ExitStack() as held:
        # Not from the environment: a pytest that a test starts would wait for its parent's lock.
        if run := getattr(item.config, "workerinput", {}).get("testrunuid"):
            how = fcntl.LOCK_EX if item.get_closest_marker("serial") else fcntl.LOCK_SH
            with locked(run, "queue", fcntl.LOCK_EX):  # or others could keep it waiting for ever
                held.enter_context(locked(run, "machine", how))
        yield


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


@pytest.fixture
def say(capsys):
    """As harness.command(), in this process, which saves the start-up."""
    from gnuradio.gpudsp._cli import main

    def run_command(*arguments, status=0):
        usual = signal.getsignal(signal.SIGTERM)
        try:
            got = main(list(map(str, arguments)))
        finally:
            signal.signal(signal.SIGTERM, usual)
        text = "".join(capsys.readouterr())
        assert got == status, text
        return text

    return run_command


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert [failure.message for failure in _native.failed_blocks()] == []
