"""gpudsp bursts."""

import json
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from burst_signals import RATE, band
from gnuradio import gpudsp
from gnuradio.gpudsp._cli import main
from harness import WMBUS, command, command_line, noise, tone
from scipy.io import wavfile


def listed(*arguments):
    text = command("bursts", *arguments, "--json")
    return json.JSONDecoder().raw_decode(text)[0]


def assert_meter_burst(got, start, end, offset):
    assert (got["start_s"], got["start_s"] + got["duration_s"]) == pytest.approx(
        (start, end), abs=3e-4
    )
    assert got["frequency_hz"] == pytest.approx(868.625e6 + offset, abs=10e3)


def test_the_command_on_two_meters(device, recordings):
    flags = "--rate", "2.4M", "--center", "868.625M"
    outputs = "--annotate", "marked", "--plot", "boxed.png", "--cut", "cuts"
    first, second = listed(recordings / WMBUS, *flags, *outputs)
    assert_meter_burst(first, 0, 5.1e-3, 870e3)
    assert_meter_burst(second, 30.3e-3, 37.5e-3, 280e3)

    marks = json.loads(Path("marked.sigmf-meta").read_text())["annotations"]
    for mark, burst, path in zip(
        marks, (first, second), sorted(Path("cuts").glob("*-meta")), strict=True
    ):
        assert mark["core:sample_start"] == round(burst["start_s"] * RATE)
        assert mark["core:sample_count"] == round(burst["duration_s"] * RATE)
        lower = burst["frequency_hz"] - burst["bandwidth_hz"] / 2
        assert mark["core:freq_lower_edge"] == pytest.approx(lower, abs=1)
        assert mark["core:freq_upper_edge"] == pytest.approx(lower + burst["bandwidth_hz"], abs=1)
        cut = gpudsp.open_recording(path)
        assert cut.center == pytest.approx(burst["frequency_hz"], abs=1)
        assert cut.samples / cut.rate == pytest.approx(burst["duration_s"], rel=0.01)
    assert gpudsp.open_recording("marked").samples == 102_400
    assert Path("boxed.png").stat().st_size > 10_000
    assert "exists" in command("bursts", recordings / WMBUS, *flags, "--cut", "cuts", status=1)


def test_the_command_lists_a_burst_in_real_samples_once(device):
    x = noise(600_000)
    x[400_000:450_000] += band(50_000, 500e3, 60e3, 25, 1)
    x.real.tofile("real.f32")
    (found,) = listed("real.f32", "--rate", "2.4M", "--cut", "cuts")
    assert found["frequency_hz"] == pytest.approx(500e3, abs=3e3)
    assert len(list(Path("cuts").glob("*-meta"))) == 1


def test_the_defaults_on_other_recordings(device, recordings):
    table = command("bursts", recordings / "homematic.complex32s")
    assert "first sample" in table and "2 bursts" in table
    slots = listed(recordings / "dmr_call_48k.sigmf-meta")
    assert np.diff([each["start_s"] for each in slots]) == pytest.approx(0.06, abs=0.004)
    assert [each["duration_s"] for each in slots[:-1]] == pytest.approx([0.029] * 25, abs=0.004)


@pytest.fixture
def list_here(capsys):
    """As listed(), in this process, which saves the start-up."""

    def run(*arguments, status=0):
        usual = signal.getsignal(signal.SIGTERM)
        try:
            got = main(["bursts", *map(str, arguments), "--json"])
        finally:
            signal.signal(signal.SIGTERM, usual)
        out, err = capsys.readouterr()
        assert got == status, err
        return err if status else json.loads(out)

    return run


def tones_at(*seconds):
    """A second at 250 kS/s. Each tone lasts for 20 ms."""
    x = noise(250_000)
    for start in seconds:
        x[round(start * 250e3) :][:5000] += 3 * tone(0.1, 5000)
    x.tofile("x.cf32")
    return "x.cf32", "--rate", "250k"


def starts(bursts):
    return [each["start_s"] for each in bursts]


def test_the_gap(list_here):
    flags = tones_at(0.3, 0.33, 0.6)
    assert starts(list_here(*flags)) == pytest.approx([0.3, 0.6], abs=1e-3)
    for gap in 0, 0.005:
        assert starts(list_here(*flags, "--gap", gap)) == pytest.approx([0.3, 0.33, 0.6], abs=1e-3)
    assert starts(list_here(*flags, "--gap", 0.3)) == pytest.approx([0.3], abs=1e-3)


def test_times_in_a_span_count_from_the_files_start(list_here):
    flags = *tones_at(0.1, 0.5, 0.9), "--start", 0.3, "--duration", 0.4
    (found,) = list_here(*flags, "--cut", "cuts", "--annotate", "marked")
    assert found["start_s"] == pytest.approx(0.5, abs=1e-3)
    (cut,) = Path("cuts").glob("*-meta")
    assert int(cut.name.split("_")[1]) == round(found["start_s"] * 250e3)
    assert gpudsp.open_recording("marked").samples == 100_000
    (mark,) = json.loads(Path("marked.sigmf-meta").read_text())["annotations"]
    assert mark["core:sample_start"] == pytest.approx(50_000, abs=250)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--gap", 1], "give --rate"),
        (["--gap", -1, "--rate", "1M"], "gap is -1"),
        (["--start", 1, "--rate", "1M"], "from 0 to under 0.25 seconds"),
        (["--duration", 1e-4, "--rate", "1M"], "100 samples are too few"),
    ],
)
@pytest.mark.filterwarnings("ignore:the sample rate is unknown")
def test_errors_name_the_cause(list_here, flags, words):
    assert words in list_here(tones_at()[0], *flags, status=1)


@pytest.mark.parametrize(("rate", "seconds"), [(48_000, 4), (8000, 0.5), (16_000, 20)])
def test_a_beep_in_a_wav_is_listed_and_marked_once(list_here, rate, seconds):
    x = 0.003 * noise(round(rate * seconds), dtype="f4")
    first, count = len(x) // 2, round(0.1 * rate)
    x[first : first + count] += 0.3 * tone(3000 / rate, count).real
    wavfile.write("beep.wav", rate, (x * 32767).astype("i2"))
    (found,) = list_here("beep.wav", "--annotate", "marked", "--center", 0)
    assert found["frequency_hz"] == pytest.approx(3000, abs=50)
    assert (found["start_s"], found["duration_s"]) == pytest.approx((seconds / 2, 0.1), abs=0.01)
    (mark,) = json.loads(Path("marked.sigmf-meta").read_text())["annotations"]
    assert 2500 < mark["core:freq_lower_edge"] < 3000 < mark["core:freq_upper_edge"] < 3500


@pytest.mark.parametrize("as_json", [False, True])
def test_a_pipes_bursts_are_printed_while_it_is_open(as_json):
    path, *flags = tones_at(0.3)
    line = command_line("bursts", "-", "--format", "cf32", *flags, *["--json"][:as_json])
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as job:
        job.stdin.write(Path(path).read_bytes())
        job.stdin.flush()
        head, first = job.stdout.readline(), job.stdout.readline()
        rest = job.communicate(timeout=60)[0]
    assert job.returncode == 0
    if as_json:
        assert json.loads(head + first + rest) == [json.loads(first)]
    start = json.loads(first)["start_s"] if as_json else float(first.split()[0]) / 1e3
    assert start == pytest.approx(0.3, abs=1e-3)
