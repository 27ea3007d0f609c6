"""drain() and whole(): the ends of finite arrays."""

import numpy as np
import pytest
from gnuradio import gpudsp
from gnuradio.gpudsp import ops
from harness import assert_close, noise, power_db, tone
from scipy import signal

TAPS = noise(23, dtype="f4")


@pytest.mark.parametrize("length", [0, 1, 1000, 1001])
@pytest.mark.parametrize("make", [ops.fir_filter_ccf, ops.fft_filter_ccf])
def test_a_filter_is_lfilter_each_time(device, make, length):
    x, op = noise(length), make(4, TAPS)
    expected = signal.lfilter(TAPS, 1, x)[::4] if length else x
    for _ in range(2):
        assert_close(op.whole(x), expected)
        assert_close(np.concatenate([op(x[:7]), op(x[7:]), op.drain()]), expected)
    assert op.drain().shape == (0,)


@pytest.mark.parametrize(("up", "down"), [(3, 2), (2, 7), (5, 1), (1, 4)])
def test_a_rational_resampler_is_resample_poly(device, up, down):
    x = noise(1001)
    expected = signal.resample_poly(x.astype(complex), up, down, window=TAPS.astype(float) / up)
    assert_close(ops.rational_resampler_ccf(up, down, TAPS).whole(x), expected)


@pytest.mark.parametrize(
    ("make", "rate", "within"),
    [
        (lambda: ops.rational_resampler_ccf(6, 4), 1.5, 0.01),
        (lambda: ops.mmse_resampler_cc(0, 1.25), 0.8, 0.01),
        (lambda: ops.pfb_arb_resampler_ccf(1.3, 32 * signal.firwin(641, 0.8 / 32)), 1.3, 0.5),
        (lambda: ops.dc_blocker_cc(200), 1, 0.01),
        (lambda: ops.feedforward_agc_cc(100, 1), 1, 0.01),
        (lambda: ops.corr_est_cc([1, 1j, -1, 1], 1, 0), 1, 0.01),
        (lambda: ops.fibre(64e9, 1, gamma=0, dispersion=0), 1, 0.01),
    ],
)
def test_the_output_is_as_long_as_the_input_and_in_step(device, make, rate, within):
    got = make().whole(tone(0.01, 3000))
    got = got[0] if isinstance(got, tuple) else got
    assert len(got) == round(3000 * rate)
    turned = np.vdot(tone(0.01 / rate, len(got))[500:-500], got[500:-500])
    assert abs(np.angle(turned)) / (2 * np.pi * 0.01 / rate) < within


def test_a_new_rate_counts_from_its_setter(device):
    op, x = ops.mmse_resampler_cc(0, 2), noise(1000)
    first = op(x)
    op.set_resamp_ratio(0.5)
    assert len(first) + len(op(x)) + len(op.drain()) == 2500


def test_the_analytic_signal_keeps_its_real_part(device):
    x = noise(500, dtype="f4")
    assert_close(ops.hilbert_fc(64, "hann").whole(x).real, x)


def test_channels_join_into_their_input(device):
    x = noise(4001)
    x[-100:] = 0  # the channels end with the input, and so lack the filter's tail
    joined = ops.synthesizer(8, decimation=4).whole(ops.channelizer(8, decimation=4).whole(x))
    assert power_db(joined[:4001] - x) < -60


def test_a_fibre_gives_a_short_array(device):
    x = 0.03 * signal.resample(noise(1024), 4096) * np.hanning(4096)
    assert_close(ops.fibre(64e9, 80).whole(x), gpudsp.propagate(x, 64e9, 80), 2e-3)


@pytest.mark.parametrize("lead", [0, 3])
@pytest.mark.parametrize("length", [1500, 8192, 8195, 10_000])
def test_the_canceller_s_last_samples_are_as_clean_as_the_rest(device, length, lead):
    references, wanted = noise(2, length), 1e-3 * noise(length)
    references[:, :lead] = references[:, length - lead :] = 0
    path = np.convolve(references[0], [1, 0.5j, 0.2, 0, 0.1])[lead:][:length]
    desired, op = path + 0.3 * references[1] + wanted, ops.canceller(8, 4096, lead, 2)
    residual = op.whole(*references, desired)
    assert len(residual) == length
    assert abs(residual - wanted).max() < 5e-4
    assert np.ravel(op.taps())[1] == pytest.approx(0.5j, abs=1e-3)
    parts = [
        op(*references[:, at : at + 999], desired[at : at + 999]) for at in range(0, length, 999)
    ]
    assert abs(np.concatenate([*parts, op.drain()])[lead:] - residual).max() < 1e-5


def test_an_unfinished_average_is_left_out(device):
    x = noise(1000)
    assert_close(ops.integrate_cc(300).whole(x), x[:900].reshape(3, -1).sum(axis=1))
    _, _, powers = signal.spectrogram(
        x, 1, "hann", 64, 16, detrend=False, return_onesided=False, scaling="spectrum"
    )
    spectra = ops.spectrometer(64, 1, "hann", overlap=16).whole(x)
    assert_close(spectra, np.fft.fftshift(powers.T, 1))


def test_a_gate_owes_nothing(device):
    x = np.concatenate([noise(500), np.zeros(500, "c8")])
    streamed = ops.pwr_squelch_cc(-20, 0.5, 0, True)(x)
    assert 400 < len(streamed) < 600
    assert_close(ops.pwr_squelch_cc(-20, 0.5, 0, True).whole(x), streamed, 0)


def test_all_reports_come_at_once(device):
    pattern, x = noise(200), 0.1 * noise(5000)
    x[-200:] += pattern
    search = ops.template_search(pattern, 1e6)
    assert len(search.whole(x)) == 1
    assert search.whole(x) == search(x) + search.drain()
