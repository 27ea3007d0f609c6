"""Hard and soft decisions, beside stock's, for each kind of constellation that GNU Radio has."""

import numpy as np
import pytest
from gnuradio import digital, gpudsp
from gnuradio.gpudsp import ops
from harness import assert_close, noise, through

SQUARE = [-1 - 1j, -1 + 1j, 1 + 1j, 1 - 1j]
QAM = [complex(re, im) for re in (-3, -1, 1, 3) for im in (-3, -1, 1, 3)]
CONSTELLATIONS = {
    **{
        name: getattr(digital, f"constellation_{name}")
        for name in ("bpsk", "qpsk", "dqpsk", "8psk", "8psk_natural", "16qam")
    },
    "PSK by sectors": lambda: digital.psk_constellation(16),
    "too few sectors": lambda: digital.constellation_psk(
        digital.psk_constellation(8).points(), [], 5
    ),
    "QAM": lambda: digital.qam_constellation(64),
    "QAM by quadrant": lambda: digital.qam_constellation(16, large_ampls_to_corners=True),
    "a grid that misses its points": lambda: digital.constellation_rect(QAM, [], 4, 4, 4, 1.3, 2.5),
    "nearest": lambda: digital.constellation_calcdist(noise(32).tolist(), [], 1, 1),
    "turned a little": lambda: digital.constellation_calcdist(
        (np.exp(2e-3j) * np.array(SQUARE)).tolist(), [0, 1, 3, 2], 4, 1
    ),
    "two dimensions": lambda: digital.constellation_calcdist(noise(16).tolist(), [], 1, 2),
}


@pytest.mark.parametrize("name", CONSTELLATIONS)
def test_hard_decisions_are_stock_s(device, name):
    constellation = CONSTELLATIONS[name]()
    x = np.concatenate([noise(30_000), 100 * noise(500), np.zeros(10, "c8")])
    wanted = through(digital.constellation_decoder_cb(constellation), x, dtypes=("u1",))
    assert np.array_equal(ops.constellation_decoder_cb(constellation)(x), wanted)


@pytest.mark.parametrize("name", ["bpsk", "qpsk", "dqpsk", "8psk", "8psk_natural", "16qam", "QAM"])
def test_samples_on_an_axis_are_decided_as_by_stock(device, name):
    constellation, x = CONSTELLATIONS[name](), noise(300, dtype="f4")
    x = np.concatenate([x, 1j * x]).astype("c8")
    wanted = through(digital.constellation_decoder_cb(constellation), x, dtypes=("u1",))
    assert np.array_equal(ops.constellation_decoder_cb(constellation)(x), wanted)


@pytest.mark.parametrize("precision", [0, 5])
@pytest.mark.parametrize("name", ["bpsk", "dqpsk", "8psk", "QAM", "nearest"])
def test_soft_decisions_are_stock_s(device, name, precision):
    constellation, x = CONSTELLATIONS[name](), noise(3000)
    if hasattr(constellation, "set_npwr"):
        constellation.set_npwr(0.3)
    if precision:
        constellation.gen_soft_dec_lut(precision)
    wanted = through(digital.constellation_soft_decoder_cf(constellation), x, dtypes=("f4",))
    assert_close(ops.constellation_soft_decoder_cf(constellation)(x), wanted, 1e-5)


@pytest.mark.parametrize("noise_power", [0.01, 0.1, 1, 30])
@pytest.mark.parametrize("name", ["qpsk", "16qam"])
def test_soft_decisions_follow_a_change_to_the_constellation(device, name, noise_power):
    constellation, x = CONSTELLATIONS[name](), noise(1000) / 2
    decoder = ops.constellation_soft_decoder_cf(constellation)
    before = decoder(x)
    if hasattr(constellation, "set_npwr"):
        constellation.set_npwr(noise_power * 1.1)
    else:
        constellation.gen_soft_dec_lut(4, noise_power)
    wanted = through(digital.constellation_soft_decoder_cf(constellation), x, dtypes=("f4",))
    assert not np.allclose(wanted, before)
    got, is_finite = decoder(x), np.isfinite(wanted)
    assert_close(got[is_finite], wanted[is_finite], 1e-4)
    assert np.array_equal(got[~is_finite], wanted[~is_finite], equal_nan=True)


def test_a_decoder_takes_another_constellation(device):
    decoder, x = gpudsp.constellation_decoder_cb(digital.constellation_bpsk(), vlen=2), noise(50, 2)
    decoder.set_constellation(digital.constellation_qpsk())
    assert np.array_equal(
        through(decoder, x, dtypes=("u1",)), (2 * (x.imag > 0) + (x.real > 0)).ravel()
    )
