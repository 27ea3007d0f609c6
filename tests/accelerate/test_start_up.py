"""A GPU is opened only for a run that repays it, by a calibration whose cache can do no harm."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from gnuradio.gpudsp import _native
from gnuradio.gpudsp._accelerate import calibration
from harness import command, python

# Stock's filter is estimated at 0.21 us a sample. The head ends the run before it reads any.
FILTERING = """
from gnuradio import analog, blocks, filter, gr
def filter_for(samples, *pace):
    top, head = gr.top_block(), blocks.head(4, samples)
    top.connect(analog.sig_source_f(1, analog.GR_COS_WAVE, 0.1, 1), *pace, head,
                filter.fir_filter_fff(1, [1] * 2000), blocks.null_sink(4))
    top.start()
    top.stop()
    top.wait()
"""
UNOPENABLE = "fake:none"


def said_of(code, *options):
    return command("run", *options, "-c", FILTERING + code).splitlines()


@pytest.fixture
def with_start_up(monkeypatch):
    """On a device that says so if it is opened."""
    monkeypatch.setenv("GPUDSP_CALIBRATION", "{}")
    monkeypatch.setenv("GPUDSP_DEVICE", UNOPENABLE)


@pytest.mark.parametrize(
    ("code", "options", "opens"),
    [
        ("filter_for(100)", [], False),
        ("filter_for(2_000_000)", [], False),
        ("filter_for(20_000_000)", [], True),
        ("filter_for(1 << 50, blocks.throttle(4, 48e3))", [], False),
        ("filter_for(1 << 50, blocks.throttle(4, 1e7))", [], True),
        ("filter_for(100)", ["--device", UNOPENABLE], False),
        ("filter_for(100_000)", ["--device", UNOPENABLE], True),
        ("filter_for(100)", ["--all"], True),
    ],
)
def test_the_gpu_is_opened_only_for_a_run_that_gains(with_start_up, code, options, opens):
    (line,) = said_of(code, *options)
    assert ("the GPU cannot be used" if opens else "too short or light to gain") in line


def test_a_series_of_runs_shares_the_cost_of_opening(with_start_up, fake):
    lines = said_of("for samples in [2_000_000] * 3 + [100_000]: filter_for(samples)")
    assert ["moved 0 " not in each for each in lines] == [False, True, True, False]


def test_a_short_run_leaves_the_driver_alone(gpu, monkeypatch):
    monkeypatch.setenv("GPUDSP_CALIBRATION", "{}")
    monkeypatch.delenv("GPUDSP_DEVICE")
    lines = said_of("""
import os, sys
for samples in 100, 1 << 40:
    filter_for(samples)
    files = [os.path.realpath(f"/proc/self/fd/{each}") for each in os.listdir("/proc/self/fd")]
    print(any(each.startswith(("/dev/nvidia", "/dev/dxg")) for each in files))
""")
    assert lines[:2] == ["False", "True"]


def test_a_program_waits_only_for_the_modules_that_it_uses():
    program = """
import sys
from gnuradio import blocks, gr
print(*sys.modules)
from gnuradio import filter
top = gr.top_block()
top.connect(blocks.vector_source_f([1]), filter.fir_filter_fff(1, [1]), blocks.null_sink(4))
top.run()
"""
    done = subprocess.run(["gpudsp", "run", "--all", "-c", program], capture_output=True, text=True)
    unused = "analog", "filter", "gpudsp.ops", "gpudsp._fields", "gpudsp._recordings"
    assert {f"gnuradio.{each}" for each in unused}.isdisjoint(done.stdout.split())
    assert "gnuradio.gpudsp" in done.stdout.split()
    assert "moved" in done.stderr and "moved 0" not in done.stderr


def test_the_install_has_compiled_the_package():
    assert (
        Path(calibration.__file__)
        .with_name("__pycache__")
        .joinpath(f"calibration.{sys.implementation.cache_tag}.pyc")
        .exists()
    )


def test_a_device_s_copies_can_be_timed(device):
    before = _native.transferred()
    assert min(_native.time_copies(_native.open_device(device))) > 0
    assert _native.transferred() == before


def test_a_gpu_s_calibration_serves_later_processes_before_they_open_it(gpu, monkeypatch):
    monkeypatch.delenv("GPUDSP_CALIBRATION")
    monkeypatch.setenv("XDG_CACHE_HOME", os.getcwd())
    asking = "from gnuradio.gpudsp._accelerate.calibration import *; print(calibration_for({}))"
    unknown, measured, later = (
        python(asking.format(f"{gpu!r}, {is_open}")) for is_open in (False, True, False)
    )
    assert unknown != measured == later


@pytest.fixture
def cpu_factor(monkeypatch):
    """Gives the factor that a new process would find, on a CPU that gets slower at each timing."""
    monkeypatch.delenv("GPUDSP_CALIBRATION")
    monkeypatch.setenv("XDG_CACHE_HOME", os.getcwd())
    times = iter(range(1, 9))
    monkeypatch.setattr(
        _native, "time_stock_kernels", lambda: next(times) * calibration._STOCK_SAMPLE
    )

    def factor():
        calibration._of_cpu.cache_clear()
        return calibration.calibration_for("cpu", is_open=True).cpu

    yield factor
    calibration._of_cpu.cache_clear()


def test_the_calibration_is_measured_once(cpu_factor):
    assert (cpu_factor(), cpu_factor()) == (1, 1)


def replaced(old, new):
    return lambda path: path.write_text(path.read_text().replace(old, new))


DAMAGES = {
    "empty": lambda path: path.write_text(""),
    "cut short": lambda path: path.write_text(path.read_text()[:-1]),
    "not text": lambda path: path.write_bytes(b"\xff\xfe\n\0\n"),
    "not a number": replaced("\n1.0\n", "\nnan\n"),
    "out of bounds": replaced("\n1.0\n", "\n1e9\n"),
    "another machine's": lambda path: path.write_text("other " + path.read_text()),
    "old": lambda path: os.utime(path, (0, 0)),
    "a pipe": lambda path: (path.unlink(), os.mkfifo(path)),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_calibration_is_replaced(cpu_factor, damage):
    cpu_factor()
    DAMAGES[damage](Path("gpudsp/cpu.calibration"))
    assert (cpu_factor(), cpu_factor()) == (2, 2)


@pytest.mark.parametrize(
    "obstruct", [lambda: Path("gpudsp").touch(), lambda: os.makedirs("gpudsp/cpu.calibration")]
)
def test_a_cache_that_cannot_be_written_is_done_without(cpu_factor, obstruct):
    obstruct()
    before = sorted(Path().rglob("*"))
    assert (cpu_factor(), cpu_factor()) == (1, 2)
    assert sorted(Path().rglob("*")) == before


def test_the_real_calibration_moves_a_long_filter(device, monkeypatch):
    monkeypatch.delenv("GPUDSP_CALIBRATION")
    monkeypatch.setenv("XDG_CACHE_HOME", os.getcwd())
    short, long = said_of("filter_for(100); filter_for(1 << 40)")
    assert "moved 0 " in short and "moved 0 " not in long
    assert Path("gpudsp/cpu.calibration").exists()
