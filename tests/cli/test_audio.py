"""What demodulate makes of onsets, speech and squelch tones, and where its WAV can go."""

import io
import os
import subprocess
import wave
from concurrent import futures
from pathlib import Path

import numpy as np
import pytest
from harness import command, command_line, noise, power_db
from scipy import signal
from scipy.io import wavfile
from test_capture_metadata import annotated
from test_listening import amplitude_and_sinad, deemphasised, fm, heard, save, times

RATE = 48_000


@pytest.fixture
def hear(say):
    """Demodulates baseband samples that have been moved up to 5 kHz."""

    def demodulated(x, mode, *flags):
        moved = x * np.exp(2j * np.pi * 5e3 / RATE * np.arange(len(x)))
        where = "--rate", RATE, "--frequencies", "5k", "-o", "out", "--force"
        say("demodulate", save(moved), "--mode", mode, *where, *flags)
        return heard(5e3)

    return demodulated


def span(audio, first, last):
    return audio[round(first * RATE) : round(last * RATE)]


def level(audio, hz):
    window = np.blackman(len(audio))
    return (
        2
        * abs(audio * window @ np.exp(-2j * np.pi * hz * times(RATE, len(audio) / RATE)))
        / window.sum()
    )


@pytest.mark.parametrize("floor", [0, 1e-4])
@pytest.mark.parametrize(("mode", "side"), [("usb", 1), ("lsb", -1)])
def test_a_syllable_begins_as_it_goes_on(device, hear, mode, side, floor):
    t = times(RATE, 0.8)
    tones = np.exp(2j * np.pi * side * 700 * t) + np.exp(2j * np.pi * side * 1900 * t)
    audio = hear(0.1 * tones * (t > 0.5) + floor * noise(len(t)), mode)
    first, later = span(audio, 0.517, 0.537), span(audio, 0.7, 0.72)
    assert level(first, 700) == pytest.approx(level(later, 700), rel=0.05)
    assert level(first, 3100) < 3e-3 * level(first, 700)
    assert abs(span(audio, 0.49, 0.6)).max() < 1.2 * abs(later).max()


@pytest.mark.parametrize("flags", [(), ("--squelch", -50)])
@pytest.mark.parametrize("rise", [1e-5, 0.003, 0.02])
def test_a_keyed_carrier_makes_no_thump(device, hear, rise, flags):
    t = times(RATE, 0.9)
    keyed = (np.minimum(t - 0.3, 0.6 - t) / rise).clip(0, 1)
    audio = hear(
        0.1 * keyed * (1 + 0.3 * np.sin(2e3 * np.pi * t)) + 1e-4 * noise(len(t)), "am", *flags
    )
    below_the_tone = signal.sosfiltfilt(signal.butter(4, 300, fs=RATE, output="sos"), audio)
    assert abs(span(below_the_tone, 0.29, 0.62)).max() < 0.03
    assert abs(span(audio, 0.29, 0.62)).max() < 0.18
    assert level(span(audio, 0.312 + rise, 0.322 + rise), 1000) == pytest.approx(0.15, rel=0.05)


@pytest.mark.parametrize("hz", [50, 100, 990, 4000])
def test_full_modulation_is_not_taken_for_keying(hear, hz):
    audio = hear(0.1 + 0.1 * np.sin(2 * np.pi * hz * times(RATE, 0.5)), "am")
    amplitude, sinad = amplitude_and_sinad(span(audio, 0, 0.45), hz)
    assert sinad > 40
    assert amplitude == pytest.approx(0.5 * hz / np.hypot(hz, 20), rel=0.02)


def test_a_crash_of_static_does_not_silence_what_follows(hear):
    x = 1e-3 * np.exp(2e3j * np.pi * times(RATE, 0.6))
    x[14_400:14_450] += noise(50)
    audio = hear(x, "usb")
    assert abs(audio).max() < 1
    assert level(span(audio, 0.4, 0.45), 1000) == pytest.approx(0.5, rel=0.02)


def test_the_gain_recovers_slowly_after_a_loud_word(device, hear):
    t = times(RATE, 1.7)
    audio = hear(np.where(t < 0.5, 1, 0.01) * np.exp(2e3j * np.pi * t), "usb")
    assert level(span(audio, 1.49, 1.51), 1000) == pytest.approx(0.005 * np.e, rel=0.05)


@pytest.mark.parametrize("mode", ["usb", "am"])
def test_speech_comes_out_undistorted(device, hear, recordings, mode):
    spoken = signal.resample_poly(
        wavfile.read(recordings / "cmu_arctic_us_aew_a0001.wav")[1] / 1.0, 3, 1
    )
    speech = signal.fftconvolve(
        spoken, signal.firwin(1501, [400, 2900], pass_zero=False, fs=RATE), "same"
    )
    speech /= abs(speech).max()
    audio = hear(0.01 * (signal.hilbert(speech) if mode == "usb" else 1 + 0.9 * speech), mode)
    assert len(audio) == pytest.approx(len(speech), abs=8)
    assert 0.4 < abs(audio).max() < 0.9
    # The receiver delays the speech and turns its phase. Beyond that, its gain may drift slowly.
    analytic = signal.hilbert(speech[: len(audio)], 1 << 18)
    cross = np.fft.fft(audio, 1 << 18) * np.fft.fft(analytic).conj()
    finer = np.fft.ifft(cross, 1 << 21)
    lag = abs(finer[:8000]).argmax() / 8
    sent = np.fft.ifft(
        np.fft.fft(analytic) * np.exp(-2j * np.pi * lag * np.arange(1 << 18) / (1 << 18))
    )
    errors = []
    for first in range(0, len(audio) - 960, 960):
        parts = sent[first : first + 960, None] * np.vander(np.linspace(-1, 1, 960), 2)
        basis, got = np.c_[parts.real, parts.imag], audio[first : first + 960]
        errors.append(got - basis @ np.linalg.lstsq(basis, got, rcond=None)[0])
    assert power_db(np.ravel(errors)) - power_db(audio) < -35


@pytest.mark.parametrize("tone", [67, 100, 162.2, 241.8, 254.1])
def test_narrow_fm_takes_out_squelch_tones(device, hear, tone):
    t = times(RATE, 0.6)
    x = 0.3 * fm(t, 0, 1000, 3000) * fm(t, 0, tone, 750)
    audio, data = (span(hear(x, "nfm", *flags), 0.25, 0.6) for flags in ((), ("--deemphasis", 0)))
    assert level(audio, tone) < 0.02 * level(audio, 1000)
    assert level(data, tone) == pytest.approx(0.075, rel=0.05)


@pytest.mark.parametrize("hz", [300, 400, 3000])
def test_narrow_fm_keeps_the_voice_s_band(hear, hz):
    audio = hear(fm(times(RATE), 0, hz, 1000), "nfm")
    high_pass = signal.cheby2(10, 40, 254.1, "highpass", analog=True)
    kept = abs(signal.freqs(*high_pass, [hz])[1][0])
    assert kept > 0.87
    expected = 0.1 * deemphasised(hz, 750e-6) * kept
    assert amplitude_and_sinad(audio, hz)[0] == pytest.approx(expected, rel=0.04)


NFM = "--rate", RATE, "--mode", "nfm", "--frequencies", 0


def frames_of(wav):
    with wave.open(io.BytesIO(wav)) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return np.frombuffer(file.readframes(len(wav)), "i2") / 32767


@pytest.mark.parametrize(("pipe", "output"), [("piped/0Hz.wav", "piped"), ("player", "player")])
def test_a_wav_goes_into_a_named_pipe(say, pipe, output):
    say("demodulate", save(fm(times(RATE, 2), 0, 1000, 2500)), *NFM, "-o", "out")
    os.mkdir("piped")
    os.mkfifo(pipe)
    with futures.ThreadPoolExecutor() as reader:
        got = reader.submit(Path(pipe).read_bytes)
        say("demodulate", "x.cf32", *NFM, "-o", output)
    assert frames_of(got.result()) == pytest.approx(heard(0), abs=1e-4)
    assert len(wavfile.read("out/0Hz.wav")[1]) == pytest.approx(2 * RATE, abs=8)


def test_a_wav_goes_to_standard_output_while_the_input_flows():
    line = command_line("demodulate", "-", "--format", "cf32", *NFM, "-o", "-")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(line, bufsize=0, **pipes) as job:
        job.stdin.write(fm(times(RATE), 0, 1000, 2500).astype("c8").tobytes())
        early = b""
        while len(early) < 20_000:
            early += (part := job.stdout.read(20_000))
            assert part
        rest, said = job.communicate(timeout=60)
    assert job.returncode == 0
    assert b"wrote 1 WAV file to standard output" in said
    assert len(frames_of(early + rest)) == pytest.approx(0.4 * RATE, abs=8)
    assert amplitude_and_sinad(frames_of(early + rest), 1000)[1] > 45


def test_a_player_that_quits_ends_the_job():
    os.mkfifo("player")
    with futures.ThreadPoolExecutor() as reader:
        reader.submit(lambda: open("player", "rb").close())
        said = command("demodulate", save(noise(2 * RATE)), *NFM, "-o", "player", status=1)
    assert "player: Broken pipe" in said


def test_a_pipe_takes_one_station(say):
    said = say("demodulate", save(noise(2000)), *NFM, "1k", "-o", "-", status=1)
    assert "standard output takes one station" in said


def test_start_and_duration_choose_what_is_heard(device, hear):
    t = times(RATE, 1)
    x = np.r_[fm(t, 0, 500, 2500), fm(t, 0, 1000, 2500), fm(t, 0, 2000, 2500)]
    audio = hear(x, "nfm", "--start", 1.2, "--duration", 0.7)
    assert len(audio) == pytest.approx(0.7 * RATE, abs=8)
    assert amplitude_and_sinad(audio, 1000)[1] > 45
    assert len(hear(x, "nfm", "--start", 2.5, "--duration", 99)) == pytest.approx(RATE / 2, abs=8)


def test_a_span_of_a_retuned_recording_has_its_own_band(say):
    flags = "demodulate", annotated(), "--mode", "wfm", "--start", 0.0008, "--duration", 0.0002
    assert "outside the band" in say(*flags, "--frequencies", "100M", "-o", "out", status=1)
    say(*flags, "--frequencies", "200M", "-o", "out")
    assert len(heard(200e6)) == pytest.approx(0.0002 * RATE, abs=2)
