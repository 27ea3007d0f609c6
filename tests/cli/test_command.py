"""The gpudsp command, as a user runs it."""

import importlib.util
import json
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import definitions
import numpy as np
import pytest
from gnuradio import gpudsp
from harness import (
    WMBUS,
    assert_close,
    command,
    command_line,
    noise,
    power_db,
    residual_db,
    tone,
    wait_until,
)
from test_adaptive import lte_scene

needs_pictures = pytest.mark.skipif(
    not importlib.util.find_spec("matplotlib"), reason="needs Matplotlib"
)


def figure(label, text):
    return float(re.search(rf"{label}:? ([-+.\de]+)", text)[1])


def is_picture(path):
    return Path(path).read_bytes().startswith(b"\x89PNG")


@needs_pictures
def test_spectrum_of_the_868_mhz_recording(device, recordings):
    said = command(
        "spectrum", recordings / WMBUS, "--rate", "2.4M", "--center", "868.625M", "-o", "out.png"
    )
    assert re.search(r"peaks:\n +\+229.7 kHz +at 868.85468. MHz.* 33.6 dB.*\n +\+330.5 kHz", said)
    assert f"102,400 samples in {figure('samples in', said):.3g} s on {device}" in said
    assert is_picture("out.png")


def test_spectrum_of_standard_input(device):
    said = command(
        "spectrum",
        "-",
        "--format",
        "cf32",
        "--rate",
        "64k",
        "--fft-size",
        64,
        input=tone(-0.25, 300_000).tobytes(),
    )
    assert re.search(r"peaks:\n +-16.0 kHz +-?0.0 dBFS", said)


@pytest.mark.parametrize(("flags", "expected"), [([], 79), (["--method", "lattice"], 22)])
def test_cancel_the_lte_case(device, recordings, flags, expected):
    x, desired = lte_scene(recordings)
    np.save("x.npy", x)
    desired.tofile("d.cf32")
    said = command("cancel", "x.npy", "d.cf32", "-o", "out", *flags)
    assert figure("suppression", said) == pytest.approx(expected, abs=1)
    assert residual_db(gpudsp.open_recording("out").read(), desired) == pytest.approx(
        -expected, abs=1
    )


@pytest.mark.parametrize(
    ("offset", "length"), [(0, 30_001), (5, 20_003), (700, 25_000), (-900, 30_000), (-3, 5000)]
)
def test_cancel_finds_the_offset_and_keeps_alignment(device, offset, length):
    interferer, wanted = noise(40_000), 0.01 * tone(0.01, length)
    np.save("x.npy", interferer[2000 + offset :][:length])
    np.save("d.npy", (interferer + 0.3j * np.roll(interferer, 2))[2000:][:length] + wanted)
    said = command("cancel", "x.npy", "d.npy", "-o", "out.npy", "--interval", 10_000)
    assert figure("offset", said) == offset
    residual = np.load("out.npy")
    assert len(residual) == length
    covered = slice(max(0, offset) + 32, length + min(0, offset))
    assert power_db((residual - wanted)[covered]) < -56


@needs_pictures
def test_cancel_draws_its_curve():
    np.save("x.npy", noise(5000))
    command(
        "cancel", "x.npy", "x.npy", "-o", "out.cf32", "--method", "lattice", "--plot", "curve.png"
    )
    assert is_picture("curve.png")


def test_compare(device):
    x = np.random.default_rng(0).integers(-100, 100, 20_000, "i1")
    np.save("b.npy", (x / 128).view(complex) + 0.25j)
    assert (
        figure("RMSE", command("compare", "-", "b.npy", "--format", "ci8", input=x.tobytes()))
        == 0.25
    )


@pytest.mark.parametrize("other", ["b.cf32", "b", "b.sigmf-data"])
def test_the_format_is_for_the_input_that_needs_it(other):
    x = np.arange(2000, dtype="i2")
    x.tofile("a.bin")
    for name in "b.cf32", "b.sigmf-data":
        (x / 32768).astype("f4").tofile(name)
    Path("b.sigmf-meta").write_text('{"global": {"core:datatype": "cf32_le"}}')
    assert figure("RMSE", command("compare", "a.bin", other, "--format", "ci16")) == 0


def test_the_format_stands_in_for_lost_metadata():
    for name in "a.sigmf-data", "b.cf32":
        noise(100).tofile(name)
    assert figure("RMSE", command("compare", "a.sigmf-data", "b.cf32", "--format", "cf32")) == 0


def test_channelize_keeps_what_a_killed_run_left():
    for name in "x.cf32", "channel_0.sigmf-data.partial":
        noise(100).tofile(name)
    assert "partial exists" in command("channelize", "x.cf32", "-n", 2, "-o", ".", status=1)


def test_cancel_one_channel_of_a_file_from_another():
    x = noise(20_000)
    np.save("both.npy", np.stack([x, 0.5j * x + 0.005 * noise(20_000, seed=1)], axis=1))
    channels = "--reference-channel", 0, "--input-channel", 1
    said = command("cancel", "both.npy", "both.npy", "-o", "out.npy", *channels)
    assert figure("suppression", said) == pytest.approx(40, abs=0.2)


def test_a_special_file_is_written_to_and_kept():
    noise(2000).tofile("x.cf32")
    os.mkfifo("pipe")
    with subprocess.Popen(["wc", "-c", "pipe"], stdout=subprocess.PIPE) as reader:
        command("cancel", "x.cf32", "x.cf32", "-o", "pipe")
        assert reader.stdout.read() == b"16000 pipe\n"


def test_spectrum_says_what_it_leaves_out():
    noise(3048).tofile("x.cf32")
    assert "the last 1000 samples" in command("spectrum", "x.cf32")


def test_channelize_the_868_mhz_recording(device, recordings):
    flags = (
        recordings / WMBUS,
        "--rate",
        "2.4M",
        "--center",
        "868.625M",
        "--channels",
        8,
        "-o",
        "out",
    )
    command("channelize", *flags)
    files = [gpudsp.open_recording(f"out/channel_{k}") for k in range(8)]
    assert [(f.rate, f.center) for f in files] == [
        (3e5, 868.625e6 + 3e5 * k) for k in (0, 1, 2, 3, -4, -3, -2, -1)
    ]
    expected = definitions.channelize(
        gpudsp.open_recording(recordings / WMBUS).read(), gpudsp.channelizer(8).taps(), 8, 8
    )
    assert_close([f.read() for f in files], expected.T)
    assert "give --force" in command("channelize", *flags, status=1)
    assert "wrote 2 channels" in command(
        "channelize", *flags, "--force", "--select", -1, "--frequencies", "868.95M"
    )
    assert "from 867.425 MHz to 869.825 MHz" in command(
        "channelize", *flags, "--frequencies", "-300k", status=1
    )


@needs_pictures
def test_ground_state(device):
    flags = "ground-state", "--grid", 32, 32, 32, "--trap", 1, 2, 3
    assert "did not converge" in command(
        *flags, "--max-steps", 3, "--no-plot", "-o", "early.npy", status=1
    )
    assert figure("energy", command(*flags, "--start", "early.npy")) == pytest.approx(3, abs=1e-5)
    assert np.load("ground-state.npy").shape == (32, 32, 32)
    assert is_picture("ground-state.png")


def test_ground_state_of_a_given_potential(device):
    np.save("v.npy", -1 / np.cosh(np.linspace(-15, 15, 301)) ** 2)
    said = command("ground-state", "--potential", "v.npy", "--spacing", 0.1, "--no-plot")
    assert figure("energy", said) == pytest.approx(-0.5, abs=1e-5)
    assert "bytes needed" in command(
        "ground-state", "--grid", *[4096] * 3, "--trap", 1, "--force", status=1
    )


def test_ctrl_c_keeps_the_state_reached(device):
    flags = (
        "--grid",
        64,
        64,
        "--trap",
        1,
        "--dt",
        1e-7,
        "--tolerance",
        1e-15,
        "--max-steps",
        "1G",
        "--no-plot",
    )
    with subprocess.Popen(
        command_line("ground-state", *flags), stderr=subprocess.PIPE, text=True
    ) as job:
        while "step" not in job.stderr.readline():
            assert job.poll() is None
        job.send_signal(signal.SIGINT)
        assert job.wait(5) == 130
    assert np.isfinite(np.load("ground-state.npy")).all()


def test_fibre_there_and_back(device):
    x = np.pad(np.convolve(0.02 * noise(20_000), np.hanning(7)), 500).astype("c8")
    np.save("x.npy", x)
    link = "--length-km", 80, "--step-km", 4, "--rate", "64G"
    said = command("fibre", "x.npy", "-o", "far", *link)
    assert figure("power", said) - figure("in,", said) == pytest.approx(16, abs=0.02)
    command("fibre", "far.sigmf-meta", "-o", "back.npy", "--backward", *link)
    assert_close(np.load("back.npy"), x, 1e-4)


def test_fibre_chooses_its_steps(device):
    pulse = 2 * np.sqrt(20 / 1.3 / 25) / np.cosh(np.arange(-512, 512) * 0.4 / 5)
    np.save("x.npy", pulse.astype("c8"))
    link = "--length-km", np.pi / 2 * 25 / 20, "--beta2=-20", "--loss-db-km", 0, "--rate", 2.5e12
    said = command("fibre", "x.npy", "-o", "far.npy", "--tolerance", 0.005, *link)
    assert_close(np.load("far.npy"), pulse * np.exp(0.25j * np.pi), 0.005)
    assert 20 < figure("steps", said) < 400


@needs_pictures
def test_demo(device):
    said = command("demo")
    assert "14 bursts" in said
    assert re.findall(r"tone of (\d+)", said) == ["440", "660", "880"]
    assert device in said
    assert is_picture("demo.png")


def test_doctor(device):
    assert f"passed on {device}" in command("doctor")
    assert "FAILED" in command("doctor", "--device", "cuda:99", status=1)


def test_bench_checks_what_it_times():
    done = subprocess.run(
        command_line("bench", "cpu", "--quick", "--json"), capture_output=True, check=True
    )
    rows = json.loads(done.stdout)["rows"]
    assert len(rows) >= 5
    assert all(row["correct"] and row["ratio"] > 0 for row in rows)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["spectrum", "gone.cu8"], "gone.cu8: No such file"),
        (["spectrum", "x.cf32", "--fft-size", "1M"], "fewer than --fft-size"),
        (["spectrum", "nan.cf32"], "nan.cf32 (read as cf32) holds a NaN"),
        (["spectrum", "x.cf32", "-o", "no/out.png"], "folder is missing"),
        (["cancel", "x.cf32", "x.cf32", "-o", "x.cf32"], "give --force"),
        (["cancel", "x.cf32", "nan.cf32", "-o", "out", "--offset", 0], "holds a NaN"),
        (["cancel", "x.cf32", "x.cf32", "-o", "out", "--interval", 16], "far above --taps"),
        (["cancel", "x.cf32", "x.cf32", "-o", "./"], "it is a folder"),
        (["cancel", "x.cf32", "x.cf32", "-o", "-"], "standard output has the report"),
        (["compare", "-", "-", "--format", "cf32"], "only one input"),
        (["compare", "x.cf32", "nan.cf32", "--input-channel", 1], "x.cf32 has no channel 1"),
        (["channelize", "x.cf32", "-n", 2, "-o", ".", "--center", "1M"], "give --rate"),
        (["channelize", "-", "-n", 2, "-o", ".", "--format", "cu8"], "holds no samples"),
        (["ground-state", "--trap", 1, "-o", "state.png"], "two outputs would be one file"),
        (["fibre", "x.cf32", "-o", "out", "--length-km", 1], "give --rate"),
        (["fibre", "x.cf32", "-o", "out", "--length-km", 1, "--power-dbm", 999], "--power-dbm"),
    ],
)
def test_errors_name_the_cause_and_leave_nothing(arguments, words):
    noise(2000).tofile("x.cf32")
    np.full(2000, np.nan, "c8").tofile("nan.cf32")
    assert words in command(*arguments, status=1, input=b"")
    assert sorted(os.listdir()) == ["nan.cf32", "x.cf32"]


def interruptible(*arguments):
    return subprocess.Popen(
        command_line(*arguments),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A test run in the background inherits SIGINT as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_job_on_a_file_leaves_no_output(device, sent):
    with open("x.ci8", "wb") as sparse:
        sparse.truncate(1 << 40)
    partial = Path("out/channel_0000.sigmf-data.partial")
    with interruptible("channelize", "x.ci8", "-n", 4096, "--select", 0, "-o", "out") as job:
        wait_until(lambda: partial.exists() and partial.stat().st_size)
        job.send_signal(sent)
        assert job.wait(30) == 128 + sent
    assert os.listdir("out") == []


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    ("job", "output", "samples"),
    [
        (["channelize", "-", "-n", 4, "-o", "."], "channel_0", 1 << 15),
        (["fibre", "-", "--length-km", 1, "--power-dbm", 0, "-o", "out"], "out", 1 << 17),
        (["spectrum", "-"], None, None),
    ],
)
def test_an_interrupt_ends_a_pipe_and_the_outputs_are_finished(device, sent, job, output, samples):
    with interruptible(*job, "--format", "cf32", "--rate", "1G") as process:
        process.stdin.write(noise(1 << 17).tobytes())  # more than a pipe holds, so it has begun
        process.stdin.flush()
        process.send_signal(sent)
        assert process.wait(60) == 128 + sent
        assert b"131,072 samples in" in process.stdout.read()
    if output:
        recording = gpudsp.open_recording(f"{output}.sigmf-meta")
        assert (recording.samples, recording.path) == (samples, f"{output}.sigmf-data")


@pytest.mark.parametrize(
    "job",
    [["channelize", "x.cf32", "-n", 2, "-o", "."], ["cancel", "x.cf32", "x.cf32", "-o", "out"]],
)
def test_a_disk_that_fills(job):
    noise(1 << 20).tofile("x.cf32")
    said = command(
        *job,
        "--device",
        "cpu",
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3 << 20,) * 2),
    )
    assert "File too large" in said
    assert os.listdir() == ["x.cf32"]


def test_a_closed_pipe():
    noise(2000).tofile("x.cf32")
    with subprocess.Popen(
        command_line("spectrum", "x.cf32"), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as job:
        job.stdout.close()
        assert b"Traceback" not in job.stderr.read()
    assert job.returncode == 1
