"""gpudsp cancel, from WAV files to a WAV file."""

import pytest
from gnuradio import gpudsp
from harness import noise, power_db
from scipy.io import wavfile


@pytest.mark.parametrize(("dtype", "scale"), [("i2", 1 << 15), ("f4", 1)])
@pytest.mark.parametrize("shape", [(20_000,), (20_000, 2)])
def test_the_residual_is_a_wav_like_the_input(say, shape, dtype, scale):
    echo, voice = 0.1 * noise(*shape, dtype="f4"), 0.01 * noise(*shape, seed=1, dtype="f4")
    wavfile.write("far.wav", 16000, (scale * echo).astype(dtype))
    wavfile.write("near.wav", 16000, (scale * (voice + 0.7 * echo)).astype(dtype))
    assert "wrote out.wav" in say("cancel", "far.wav", "near.wav", "-o", "out.wav")
    rate, residual = wavfile.read("out.wav")
    assert (rate, residual.dtype, residual.shape) == (16000, dtype, shape)
    assert power_db(residual / scale - voice) < -65
    assert "exists" in say("cancel", "far.wav", "near.wav", "-o", "out.wav", status=1)


def test_it_needs_a_rate_and_keeps_the_centre(say):
    noise(2000).tofile("x.cf32")
    line = "cancel", "x.cf32", "x.cf32", "-o", "out.wav"
    assert "give --rate" in say(*line, status=1)
    say(*line, "--rate", "2.4M", "--center", "868M")
    written = gpudsp.open_recording("out.wav")
    assert (written.rate, written.center, written.samples) == (2.4e6, 868e6, 2000)
