"""The commands that find and hear signals: spectrum, demodulate and channelize."""

import os
import resource
import signal
import wave
from pathlib import Path

import definitions
import numpy as np
import pytest
from gnuradio import gpudsp
from harness import WMBUS, assert_close, command, noise, power_db, run, tone, wait_until
from test_capture_metadata import ANNOTATIONS, CAPTURES, annotated, metadata
from test_command import interruptible, needs_pictures

FM_BAND = "--rate", "2.4M", "--center", "100M"
FM_TONES = {99.1e6: 400, 99.5e6: 1000, 100.3e6: 2500, 100.9e6: 10_000}


def times(rate, seconds=0.4):
    return np.arange(round(rate * seconds)) / rate


def fm(t, carrier, audio, deviation):
    return np.exp(2j * np.pi * carrier * t + 1j * deviation / audio * np.sin(2 * np.pi * audio * t))


def save(x, name="x.cf32"):
    x.astype("c8").tofile(name)
    return name


def heard(hz):
    with wave.open(f"out/{hz:.0f}Hz.wav") as file:
        assert file.getparams()[:3] == (1, 2, 48_000)
        return np.frombuffer(file.readframes(file.getnframes()), "i2") / 32767


def amplitude_and_sinad(audio, hz):
    """After the first 0.15 s."""
    audio = audio[7200:]
    phases = 2 * np.pi * hz / 48e3 * np.arange(len(audio))
    basis = np.c_[np.cos(phases), np.sin(phases)]
    weights = np.linalg.lstsq(basis, audio, rcond=None)[0]
    return np.hypot(*weights), power_db(audio) - power_db(audio - basis @ weights)


def deemphasised(hz, seconds):
    return abs((1 + 2j * np.pi * 400 * seconds) / (1 + 2j * np.pi * hz * seconds))


def fm_band():
    t = times(2.4e6)
    stations = sum(fm(t, hz - 100e6, audio, 75e3) for hz, audio in FM_TONES.items())
    return save(stations / 5 + 1e-3 * noise(len(t)))


def test_four_fm_stations(device, say):
    flags = "--mode", "wfm", "--frequencies", "99.1M", "99.5M", "100.3M", "100.9M", "-o", "out"
    assert "wrote 4 WAV files" in say("demodulate", fm_band(), *FM_BAND, *flags)
    for hz, audio in FM_TONES.items():
        assert len(heard(hz)) == pytest.approx(0.4 * 48_000, abs=2)
        amplitude, sinad = amplitude_and_sinad(heard(hz), audio)
        assert sinad > 45
        assert amplitude == pytest.approx(0.5 * deemphasised(audio, 75e-6), rel=0.02)
    assert "give --force" in say("demodulate", "x.cf32", *FM_BAND, *flags, status=1)


def transmission(mode, t, carrier, audio):
    """And the amplitude at which it should be heard."""
    if mode == "nfm":
        return fm(t, carrier, audio, 2.5e3), 0.25 * deemphasised(audio, 750e-6)
    if mode == "am":
        return (1 + 0.6 * np.cos(2 * np.pi * audio * t)) * np.exp(2j * np.pi * carrier * t), 0.3
    return np.exp(2j * np.pi * (carrier + (audio if mode == "usb" else -audio)) * t), 0.5


@pytest.mark.parametrize("rate", [44_100, 1_234_567.8])
@pytest.mark.parametrize(
    ("mode", "spacing"), [("nfm", 15e3), ("am", 10e3), ("usb", 3e3), ("lsb", 3e3)]
)
def test_a_weak_station_beside_a_strong_one(device, say, mode, spacing, rate):
    t, carriers = times(rate), (-5e3, spacing - 5e3)
    (weak, weak_level), (strong, strong_level) = (
        transmission(mode, t, *each) for each in zip(carriers, (700, 1100), strict=True)
    )
    flags = "--rate", rate, "--mode", mode, "--frequencies", *carriers, "-o", "out"
    say("demodulate", save(0.01 * weak + 0.3 * strong), *flags)
    for hz, audio, level in zip(carriers, (700, 1100), (weak_level, strong_level), strict=True):
        assert len(heard(hz)) == pytest.approx(0.4 * 48_000, abs=20)
        amplitude, sinad = amplitude_and_sinad(heard(hz), audio)
        assert sinad > 45
        assert amplitude == pytest.approx(level, rel=0.02)


def test_a_narrow_station_in_a_wide_band(device, say):
    x = 0.01 * tone(-3_001_000 / 12e6, 3_000_000) + tone(0.1, 3_000_000)
    say(
        "demodulate", save(x), "--rate", "12M", "--mode", "lsb", "--frequencies", "-3M", "-o", "out"
    )
    amplitude, sinad = amplitude_and_sinad(heard(-3e6), 1000)
    assert sinad > 45
    assert amplitude == pytest.approx(0.5, rel=0.02)


@pytest.mark.parametrize(("flag", "seconds"), [(0, 0), (50, 50e-6)])
def test_deemphasis_of_a_mistuned_station(say, flag, seconds):
    flags = "--rate", "200k", "--mode", "wfm", "--frequencies", 0, "--deemphasis", flag
    say("demodulate", save(fm(times(2e5), 5e3, 5000, 30e3)), *flags, "-o", "out")
    amplitude, sinad = amplitude_and_sinad(heard(0), 5000)
    assert sinad > 45
    assert amplitude == pytest.approx(0.2 * deemphasised(5000, seconds), rel=0.02)


@pytest.mark.parametrize("mode", ["nfm", "am", "usb"])
def test_the_squelch_mutes_noise_and_keeps_time(device, say, mode):
    t = times(96e3, 1)
    station, level = transmission(mode, t, 10e3, 1000)
    x = 0.1 * station * (t >= 0.5) + 1e-4 * noise(len(t))
    flags = "--rate", "96k", "--mode", mode, "--frequencies", "10k", "-20k", "--squelch", -50
    say("demodulate", save(x), *flags, "-o", "out")
    assert not heard(-20e3).any()
    assert not heard(10e3)[:24_000].any()
    assert amplitude_and_sinad(heard(10e3)[24_000:], 1000)[0] == pytest.approx(level, rel=0.02)


def test_demodulate_a_pipe():
    x = fm(times(48e3), 0, 1000, 2.5e3).astype("c8")
    flags = "--format", "cf32", "--rate", "48k", "--mode", "nfm", "--frequencies", 0, "20k"
    said = command("demodulate", "-", *flags, "-o", "out", input=x.tobytes())
    assert "edge cuts the channel at 20 kHz" in said
    assert amplitude_and_sinad(heard(0), 1000)[1] > 45


AM = "--mode", "am", "-o", "out", "--frequencies"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["demodulate", *AM, 0], "give --rate"),
        (["demodulate", *AM, "101.3M", *FM_BAND], "outside the band from 98.8 MHz to 101.2 MHz"),
        (["demodulate", *AM, "100M", "--rate", "1M"], "give --center"),
        (["demodulate", *AM, 0, "--rate", "2k"], "cannot hold a channel of 9 kHz"),
        (["demodulate", *AM, 0, "--rate", "1G"], "too few"),
        (["demodulate", *AM, 0, "--rate", "1M", "--bandwidth", 0], "from 900 Hz to 36 kHz"),
        (["demodulate", *AM, 0, "--rate", "1M", "--deemphasis", 50], "is for FM"),
        (["demodulate", *AM, *range(4097), "--rate", "1M"], "the most is 4096"),
        (["spectrum", "--start", 1], "give --rate"),
        (["spectrum", "--start", 2, "--rate", "1k"], "from 0 to under 2 seconds"),
        (["spectrum", "--duration", -1, "--rate", "1k"], "--duration is -1"),
        (["spectrum", "--band", 0, "1k", *FM_BAND], "outside the band"),
        (["spectrum", "--band", 2, 1, "--rate", "1k"], "lower frequency first"),
        (["spectrum", "--band", 1, 2, "--rate", "1M"], "raise --fft-size"),
        (["channelize", "-n", 4, "-o", "out", "--exact"], "needs --frequencies"),
    ],
)
def test_errors_name_the_cause_and_leave_nothing(say, arguments, words):
    assert words in say(arguments[0], save(noise(2000)), *arguments[1:], status=1)
    assert not list(Path().glob("out/*"))


@pytest.mark.parametrize("mode", ["wfm", "am", "lsb"])
def test_a_nan_is_not_passed_off_as_silence(device, say, mode):
    x = noise(100_000)
    x[90_000] = np.nan
    flags = "--rate", "1M", "--mode", mode, "--frequencies", 0, "1k", "--squelch", -20, "-o", "out"
    assert "holds a NaN" in say("demodulate", save(x), *flags, status=1)
    assert os.listdir("out") == []


def test_a_retuned_recording_is_refused(say):
    assert "retuned after 0.0008 s" in say("demodulate", annotated(), *AM, "100M", status=1)


def test_a_full_disk_leaves_no_wav():
    said = command(
        *("demodulate", save(noise(400_000)), *AM, 0, "--rate", "9k", "--device", "cpu"),
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3 << 20,) * 2),
    )
    assert "File too large" in said
    assert os.listdir("out") == []


def test_an_interrupt_leaves_no_wav(device):
    with open("x.ci8", "wb") as sparse:
        sparse.truncate(1 << 40)
    with interruptible("demodulate", "x.ci8", *AM, 0, "--rate", "20M") as job:
        wait_until(lambda: any(each.stat().st_size for each in Path().glob("out/*")))
        job.send_signal(signal.SIGTERM)
        assert job.wait(30) == 143
    assert os.listdir("out") == []


@pytest.mark.parametrize("samples", [3000, 200_003])
def test_the_tables_equal_their_definition(device, say, samples):
    x = noise(samples)
    x[-70:] *= 30  # past the last whole average
    say("spectrum", save(x), *FM_BAND, "--fft-size", 32, "-o", "t.csv", "-o", "t.npy")
    frames = np.lib.stride_tricks.sliding_window_view(x.astype(complex), 32)[::16]
    powers = abs(np.fft.fftshift(np.fft.fft(frames * np.hanning(32) / 15.5), axes=1)) ** 2
    levels = 10 * np.log10([powers[::2].mean(axis=0), powers.max(axis=0)])
    expected = np.c_[100e6 + 75e3 * np.arange(-16, 16), levels.T]
    assert np.load("t.npy") == pytest.approx(expected, abs=1e-4)
    assert Path("t.csv").read_text().startswith("frequency_hz,mean_dbfs,max_dbfs\n")
    assert np.loadtxt("t.csv", delimiter=",", skiprows=1) == pytest.approx(expected, abs=1e-3)


def test_max_hold_and_spans(device, say):
    x = 0.1 * tone(0.25, 400_000)
    x[301_000:301_200] += tone(-0.125, 200)
    flags = "spectrum", save(x), "--rate", "64k", "--center", "1M", "--fft-size", 64, "--peaks", 1
    assert "1.016000 MHz    -20.0 dBFS" in say(*flags)
    assert "0.992000 MHz" in say(*flags, "--max-hold")
    assert "0.992000 MHz" in say(*flags, "--start", 4.7, "--duration", 0.01)
    assert "1.016000 MHz" in say(*flags, "--max-hold", "--duration", 4.7)
    assert "1.016000 MHz" in say(*flags, "--max-hold", "--start", 4.8, "--duration", 99)
    assert "0.992000 MHz" in say(*flags, "--band", "990k", "1M", "-o", "t.npy")
    assert list(np.load("t.npy")[:, 0]) == list(range(990_000, 1_000_001, 1000))


def test_a_span_takes_the_tuning_of_its_time(say):
    say("spectrum", annotated(), "--start", 0.001, "--fft-size", 16, "-o", "t.npy")
    assert np.load("t.npy")[8, 0] == 2e8


@needs_pictures
def test_the_burst_once_in_a_minute_of_noise_is_visible(device, say, recordings, monkeypatch):
    from gnuradio.gpudsp._cli.waterfall_picture import Waterfall
    from matplotlib import image

    recorded = np.fromfile(recordings / WMBUS, "u1")
    spread = recorded[2 * 24_000 : 2 * 60_000].std()  # between its two bursts
    second = (127.5 + spread * noise(4_800_000, dtype="f4")).round().clip(0, 255).astype("u1")
    with open("x.cu8", "wb") as file:
        file.writelines([second.data] * 60)
        file.seek(2 * round(41.3 * 2.4e6))
        file.write(recorded[2 * 72_000 : 2 * 91_000].data)
    drawn, draw = [], Waterfall.draw
    monkeypatch.setattr(Waterfall, "draw", lambda *given: drawn.extend(draw(*given)))
    say("spectrum", "x.cu8", "--rate", "2.4M", "--center", "868.625M", "-o", "out.png")
    os.remove("x.cu8")

    axes, factor = drawn
    green = image.imread("out.png")[::-1, :, 1]
    (left, bottom), (right, top) = axes.bbox.get_points().round().astype(int)
    rows, columns = np.nonzero(green[bottom + 1 : top - 1, left + 1 : right - 1] > 0.7)
    places = np.c_[columns + left + 1.5, rows + bottom + 1.5]
    x, seconds = axes.transData.inverted().transform(places).T
    assert len(seconds) >= 20
    assert seconds == pytest.approx(41.3, abs=0.6)
    assert x / factor == pytest.approx(868.905e6, abs=150e3)


def test_channelize_says_how_far_each_frequency_lies(say):
    flags = "channelize", save(noise(1200)), *FM_BAND, "-n", 12, "--force", "-o", "out"
    with pytest.warns(match="100.3 MHz is outside its channel's passband.*--exact") as warned:
        said = say(*flags, "--frequencies", "100.3M", "100.45M", "100.4M")
    assert len(warned) == 1
    assert "100.3 MHz is 100 kHz below the centre of channel 2, 100.4 MHz" in said
    assert "100.45 MHz is 50 kHz above" in said
    assert "100.4 MHz is at the centre" in said
    taps = gpudsp.channelizer(12).taps()
    assert abs(taps @ tone(1 / 36, len(taps))) == pytest.approx(1, abs=0.012)  # at its edge


def test_channelize_tunes_exactly(device, say):
    flags = "-n", 12, "--frequencies", "100.3M", "99.1M", "--select", 1, "--exact", "-o", "."
    say("channelize", fm_band(), *FM_BAND, *flags)
    x, taps = np.fromfile("x.cf32", "c8")[:12_000], gpudsp.channelizer(12).taps()
    for name, offset in ("100300000Hz", 3e5), ("99100000Hz", -9e5), ("01", 2e5):
        channel = gpudsp.open_recording(f"channel_{name}")
        assert (channel.rate, channel.tunings) == (2e5, [(0, 100e6 + offset)])
        assert metadata(f"channel_{name}")["annotations"] == []
        moved = x * np.exp(-2j * np.pi * offset / 2.4e6 * (np.arange(len(x)) + len(taps) // 2))
        assert_close(channel.read(0, 1000), np.convolve(moved, taps)[: len(x) : 12], 1e-5)


def test_exact_channels_keep_times_and_annotations(device, say):
    say("channelize", annotated(), "-n", 4, "--frequencies", "100.1M", "--exact", "-o", ".")
    kept = metadata("channel_100100000Hz")
    assert [tuple(map(each.get, CAPTURES[0])) for each in kept["captures"]] == [
        (start // 4, hz + 1e5, date)
        for start, hz, date in (map(each.get, CAPTURES[0]) for each in CAPTURES)
    ]
    first = {**ANNOTATIONS[0], "core:sample_start": 100, "core:sample_count": 200}
    assert kept["annotations"][0] == first


@pytest.mark.parametrize(("path", "count", "files"), [("x.cf32", 1600, 1024), ("-", 40, 160)])
def test_more_channels_than_may_be_open(path, count, files):
    x = noise(10 * count)
    save(x)
    command(
        *("channelize", path, "--format", "cf32", "--rate", 1000 * count, "-n", count, "-o", "out"),
        input=x.tobytes(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (files, files)),
    )
    names = sorted(Path("out").glob("*-data"))
    expected = definitions.channelize(x, gpudsp.channelizer(count).taps(), count, count)
    assert_close([np.fromfile(name, "c8") for name in names], expected.T)
    assert gpudsp.open_recording(names[-1]).center == pytest.approx(-1000)
    assert len(os.listdir("out")) == 2 * count


def test_a_recording_through_our_translating_filter(device):
    source = gpudsp.recording_source(save(tone(0.125, 2400)), rate="2.4M", center="100M")
    tuner = gpudsp.freq_xlating_fir_filter_ccf(10, [1], 300e3, 2.4e6)
    run([source, tuner, gpudsp.recording_sink("out")])
    recorded = gpudsp.open_recording("out")
    assert (recorded.rate, recorded.tunings) == (240e3, [(0, 100.3e6)])
    assert_close(recorded.read(), np.ones(240))
