"""Filter banks and spectra on signals with known answers."""

import definitions
import numpy as np
import pytest
from gnuradio import gpudsp
from gnuradio.gpudsp import ops
from harness import WMBUS, Sink, assert_close, noise, power_db, run, through, tone
from scipy import signal


@pytest.mark.parametrize("taps", [1, 4, 8])
def test_full_scale_tone_reads_one(device, taps):
    x = tone(5 / 64, 64 * 20)
    assert ops.spectrometer(64, 3, taps=taps)(x)[:, 32 + 5] == pytest.approx(1, abs=1e-5)
    assert ops.spectrometer(64, 3, taps=taps, dtype="rf32", db=True)(x.real)[:, 5] == pytest.approx(
        0, abs=0.01
    )


def test_spectrometer_on_a_long_call(gpu):
    x = np.tile(noise(1 << 20), 40)
    for size, average in (64, 1), (1024, 100), (4096, 3):
        assert_close(
            ops.spectrometer(size, average)(x), ops.spectrometer(size, average, device="cpu")(x)
        )


def test_very_thin_transposes(device):
    x = noise(2, 3_000_000)
    there = through(gpudsp.transpose(2, 3_000_000), x)
    assert_close(there, x.T, 0)
    assert_close(through(gpudsp.transpose(3_000_000, 2), there), x, 0)


def test_868_mhz_recording(device, recordings):
    spectrum, channels = Sink("f4", 4096), Sink(itemsize=64)
    first = gpudsp.recording_source(recordings / WMBUS)
    run(
        [first, gpudsp.spectrometer(1024, 100), spectrum],
        [first, gpudsp.channelizer(8, signal.firwin(65, 1 / 8)), channels],
    )
    offsets = np.fft.fftshift(np.fft.fftfreq(1024, 1 / 2400))
    assert offsets[spectrum.data().argmax()] == pytest.approx(229.7, abs=0.1)
    assert offsets[(spectrum.data() * (offsets > 280)).argmax()] == pytest.approx(330.5, abs=0.1)
    assert channels.data().size == 8 * 12_800
    assert (abs(channels.data().reshape(-1, 8)) ** 2).sum(axis=0).argmax() == 1


def test_silence_has_finite_decibels(device, recordings):
    x = gpudsp.open_recording(recordings / "ft8_20m_busy_12k.sigmf-meta").read()
    levels = ops.spectrometer(512, 1, db=True)(x)
    assert np.isfinite(levels).all()
    assert levels[-1] == pytest.approx(-300)
    assert np.isfinite(ops.nlog10_ff(10)(ops.complex_to_mag_squared()(x))).all()


def test_effelsberg_polarisations(device, recordings):
    first, product, sink = (
        gpudsp.recording_source(recordings / "sample.dada"),
        gpudsp.correlator(2, 32, 500),
        Sink(itemsize=768),
    )
    banks = [gpudsp.channelizer(32) for _ in range(2)]
    run(*([(first, k), banks[k], (product, k)] for k in range(2)), [product, sink])
    x, y = (
        definitions.channelize(first.recording.read(channel=k), banks[k].taps(), 32, 32)
        for k in range(2)
    )
    assert_close(sink.data(), [(p * q.conj()).mean(axis=0) for p, q in ((x, x), (x, y), (y, y))])


def test_two_selected_tones(device):
    x = tone(1 / 16, 8000) + 0.5 * tone(-1 / 16, 8000)
    up, down = through(gpudsp.channelizer(16, select=[1, 15], ports=True), x, dtypes=["c8"] * 2)
    assert abs(up[20:]) == pytest.approx(1, abs=1e-3)
    assert abs(down[20:]) == pytest.approx(0.5, abs=1e-3)


def test_default_filter(device):
    response = abs(np.fft.rfft(gpudsp.channelizer(20).taps(), 20_000))
    assert response[:290] == pytest.approx(1, abs=2e-4)
    assert response[720:].max() < 1e-4


def test_channel_of():
    assert [
        gpudsp.channel_of(f, 8, 2.4e6, 100e6) for f in (100e6, 100.29e6, 99.7e6, 101.2e6, 98.8e6)
    ] == [0, 1, 7, 4, 4]
    with pytest.raises(ValueError, match="102000000.*from 98800000 to 101200000"):
        gpudsp.channel_of(102e6, 8, 2.4e6, 100e6)


@pytest.mark.parametrize(
    ("channels", "decimation"), [(2, 1), (5, 2), (16, 8), (16, 3), (200, 100), (1024, 512)]
)
def test_synthesizer_undoes_the_channelizer(device, channels, decimation):
    x, join = noise(60 * channels + 2000), ops.synthesizer(channels, decimation=decimation)
    y = join(ops.channelizer(channels, decimation=decimation)(x))[join.delay() :]
    assert power_db(y - x[: len(y)]) < -60


@pytest.mark.parametrize(
    ("make", "turns"),
    [
        (lambda: gpudsp.channelizer(200, decimation=100, select=[7]), 100 * (151 / 4096 - 7 / 200)),
        (
            lambda: gpudsp.freq_xlating_fir_filter_ccf(100, signal.firwin(401, 0.02), 35, 1000),
            100 * (151 / 4096 - 0.035),
        ),
    ],
)
def test_a_tone_stays_true_past_2_to_the_32(gpu, make, turns):
    sink = Sink()
    run(
        [
            gpudsp.vector_source(tone(151 / 4096, 4096), True),
            gpudsp.head(8, 4_400_000_000),
            make(),
            gpudsp.fir_filter_ccf(1000, [1]),
            sink,
        ]
    )
    y = sink.data()[1:]
    assert len(y) == 44_000 - 1
    assert_close(y, y[0] * np.exp(2j * np.pi * (1000 * turns % 1) * np.arange(len(y))), 1e-4)


def test_a_spectrometer_takes_a_new_window(device):
    x, window = noise(4, 100), noise(100, dtype="f4") + 2
    spectra = np.fft.fftshift(np.mean(abs(np.fft.fft(x * window.astype(float))) ** 2, axis=0))
    op = gpudsp.ops.spectrometer(100, 4)
    op.set_window(window)
    assert_close(op(x.ravel()), spectra / window.sum(dtype=float) ** 2)
    op.set_window(window, normalize=False)
    with pytest.raises(ValueError, match="length of window is 3"):
        op.set_window([1, 2, 3])
    assert_close(op(x.ravel()), spectra)
