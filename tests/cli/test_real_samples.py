"""A real recording has one side and true levels, and a command says which channel it read."""

import numpy as np
import pytest
from gnuradio import gpudsp, gr
from gnuradio.gpudsp._cli.waterfall_picture import Waterfall
from harness import noise, power_db, tone
from scipy import signal
from scipy.io import wavfile
from test_capture_metadata import metadata
from test_command import needs_pictures
from test_listening import amplitude_and_sinad, heard
from test_recorders import dada, stored


def mono(x):
    wavfile.write("x.wav", 48_000, np.rint(32767 * x).astype("i2"))
    return "x.wav"


def sine(hz, count=30_000):
    return np.cos(2 * np.pi * hz / 48e3 * np.arange(count))


def lower_sideband(x):
    """From 1600 MHz down to 1200 MHz."""
    return stored(dada(x.astype("f4"), NBIT=32, NDIM=1, BW=-400, TSAMP=0.00125))


@pytest.mark.parametrize("size", [64, 75])
def test_a_table_equals_scipy_s_one_sided_spectrum(device, say, recordings, size):
    path = recordings / "cmu_arctic_us_aew_a0001.wav"
    say("spectrum", path, "--fft-size", size, "-o", "t.npy")
    hz, power = signal.welch(
        wavfile.read(path)[1] / 32768,
        16e3,
        np.hanning(size),
        noverlap=0,
        detrend=False,
        scaling="spectrum",
    )
    # SciPy gives mean squares, and that of a full-scale sine is 1/2, except at the band's edges.
    expected = 10 * np.log10(power * np.where(hz % 8000, 2, 1))
    assert np.load("t.npy")[:, :2] == pytest.approx(np.c_[hz, expected], abs=0.01)


@pytest.mark.parametrize("hz", [0, 6000, 24_000])
def test_a_full_scale_sine_is_one_peak_at_0_dbfs(device, say, hz):
    said = say("spectrum", mono(sine(hz)), "--peaks", 2, "-o", "t.npy")
    first, second = (line.split() for line in said.splitlines()[1:3])
    assert (float(first[0]), float(first[2])) == (hz / 1000, 0)
    assert second[0] == "wrote" or float(second[2]) < -60
    table = np.load("t.npy")
    assert table[[0, -1], 0].tolist() == [0, 24_000]
    assert table[round(hz / 48e3 * 1024), 1:] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("channel", [0, 1])
def test_a_telescope_s_band_begins_at_its_edge(say, recordings, channel):
    path = recordings / "sample_meerkat.dada"
    said = say("spectrum", path, "--input-channel", channel, "-o", "t.npy")
    assert f"reading channel {channel} of 2" in said
    assert np.load("t.npy")[[0, -1], 0] == pytest.approx([1200e6, 1600e6])


@needs_pictures
@pytest.mark.parametrize("dtype", ["cf32", "rf32"])
def test_the_picture_of_a_lower_sideband(device, dtype):
    from gnuradio.gpudsp._cli import plots

    source = gpudsp.recording_source(lower_sideband(tone(1 / 16, 5000).real), dtype=dtype)
    flowgraph = gr.top_block()
    waterfall = Waterfall(flowgraph, source, 64)
    flowgraph.run()
    waterfall.finish()
    axes, factor = waterfall.draw(plots.new_figure("x.png", 9, 7))
    assert np.divide(axes.get_xlim(), factor) == pytest.approx([1193.75e6, 1606.25e6])
    cells = axes.images[0].get_array()
    assert set(cells.argmax(axis=1)) == {28}  # 1550 MHz
    assert cells.max() == pytest.approx(0, abs=0.01)


def test_channelize_leaves_out_mirror_images(device, say):
    assert "wrote 5 channels" in say("channelize", mono(sine(6500)), "-n", 8, "-o", "out")
    channels = [gpudsp.open_recording(f"out/channel_{k}") for k in range(5)]
    assert [each.center for each in channels] == [0, 6000, 12_000, 18_000, 24_000]
    assert abs(channels[1].read(100)) == pytest.approx(1, abs=0.012)
    say("channelize", "x.wav", "-n", 8, "--exact", "--frequencies", 6500, "-o", ".")
    assert abs(gpudsp.open_recording("channel_6500Hz").read(100)) == pytest.approx(1, abs=1e-3)


def test_channelize_a_lower_sideband(device, say):
    flags = "-n", 8, "--frequencies", "1510M", "1200M", "-o", "out"
    said = say("channelize", lower_sideband(tone(0.1125, 8000).real), *flags)
    assert "1.51 GHz is 10 MHz above the centre of channel 7, 1.5 GHz" in said
    assert gpudsp.open_recording("out/channel_4").center == pytest.approx(1200e6)
    x = gpudsp.open_recording("out/channel_7").read(100)
    assert x[1:] * x[:-1].conj() == pytest.approx(np.exp(0.2j * np.pi), abs=0.024)


@pytest.mark.parametrize(("squelch", "amplitude"), [(-21, 0.5), (-19, 0)])
def test_the_squelch_sees_a_real_sine_at_its_level(say, squelch, amplitude):
    flags = "--mode", "usb", "--frequencies", "9k", "--squelch", squelch, "-o", "out"
    say("demodulate", mono(0.1 * sine(10_000)), *flags)
    assert amplitude_and_sinad(heard(9000), 1000)[0] == pytest.approx(amplitude, abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["spectrum", "--band", "-5k", "5k"], "from 0 Hz to 24 kHz, as the samples are real"),
        (["demodulate", "--mode", "am", "--frequencies", "-9k", "-o", "."], "samples are real"),
        (["channelize", "-n", 8, "--frequencies", "-9k", "-o", "."], "samples are real"),
        (["channelize", "-n", 8, "--select", 7, "-o", "."], "mirror image of channel 1"),
    ],
)
def test_the_mirror_side_is_refused(say, arguments, words):
    assert words in say(arguments[0], mono(sine(6000)), *arguments[1:], status=1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["spectrum"], "channel 1 of 3"),
        (["demodulate", "--mode", "am", "--frequencies", 0, "-o", "."], "channel 1 of 3"),
        (["compare", "x.npy"], "channel 1 of 3"),
        (["cancel", "x.npy", "--reference-channel", 2, "--offset", 0, "-o", "y"], "channel 2 of 3"),
        (["fibre", "--length-km", 1, "--polarisations", 2, "-o", "y"], "channels 1 and 2 of 3"),
    ],
)
def test_a_command_says_which_channel_it_read(say, arguments, words):
    np.save("x.npy", 1e-3 * noise(20_000, 3))
    flags = "--input-channel", 1, "--rate", "1M", "--device", "cpu"
    assert f"reading {words} in x.npy" in say(arguments[0], "x.npy", *arguments[1:], *flags)


def test_a_channel_s_file_names_its_origin(say):
    np.save("x.npy", noise(2000, 3) * [1, 0.01, 1])
    say("channelize", "x.npy", "--input-channel", 1, "--rate", "1M", "-n", 2, "-o", ".")
    assert "input's channel 1 of 3" in metadata("channel_0")["global"]["core:description"]
    assert power_db(gpudsp.open_recording("channel_0").read()) < -40
