"""Limiters, gain controls and oscillators beside stock, on long and awkward streams."""

import numpy as np
import pytest
from beside_stock import WAYS, stock_and_ours
from gnuradio import analog, blocks, gpudsp
from gnuradio.gpudsp import _native, ops
from harness import assert_close, connected, noise, through, tone

ODD_VALUES = np.array([np.nan, np.inf, -np.inf, 0, 1e-42, 1e-20, 1e8, -1e12, 1e30], "f4")


def with_odd_values(x):
    x[1000 : 1000 + 100 * len(ODD_VALUES) : 100] = ODD_VALUES
    return x


def stock_and_op(module, name, arguments, x, dtype):
    """The op gets all in one call."""
    stock = through(getattr(module, name)(*arguments), x, dtypes=[dtype])
    return stock, getattr(ops, name)(*arguments)(x)


@pytest.mark.parametrize(
    ("module", "name", "arguments"),
    [
        (blocks, "threshold_ff", (-0.1, 0.1)),
        (blocks, "threshold_ff", (-4.2, 4.2, 0.5)),  # its state lasts for many thread blocks
        (blocks, "threshold_ff", (1, -1)),
        (analog, "rail_ff", (-0.3, 1.1)),
        (analog, "rail_ff", (1, -1)),
    ],
)
def test_a_limit_gives_stock_s_very_samples(device, module, name, arguments):
    x = with_odd_values(noise(300_001, dtype="f4"))
    stock, ours = stock_and_op(module, name, arguments, x, "f4")
    assert np.array_equal(ours, stock, equal_nan=True)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("threshold_ff", (-2, 2, 1)), ("rail_ff", (-1, 0.5)), ("phase_modulator_fc", (3,))],
)
def test_each_lane_is_a_stream_of_its_own(device, name, arguments):
    x, make = noise(20_000, 5, dtype="f4"), getattr(ops, name)
    assert_close(make(*arguments, vlen=5)(x).T, [make(*arguments)(lane.copy()) for lane in x.T])


@pytest.mark.parametrize("sensitivity", [1e-3, np.pi, 1000])
def test_an_oscillator_never_drifts_from_stock_s(device, sensitivity):
    x = with_odd_values(noise(1_000_000, dtype="f4") + 1)
    x[5000:6000] = 1
    stock, ours = stock_and_op(blocks, "vco_c", (1, sensitivity, 1), x, "c8")
    assert abs(ours - stock).max() < 1e-5


@WAYS
def test_a_phase_modulator_reports_its_last_phase(device, way):
    def program(m):
        block = m.phase_modulator_fc(2.5)
        block.set_phase(0.5)
        before = block.phase()
        through(block, np.arange(5000, dtype="f4"))
        return before, block.phase()

    assert stock_and_ours(way, program) == ((0.5, 12497.5),) * 2


def bursts(count):
    return noise(count) * np.repeat(10 ** (2 * noise(count // 1000, dtype="f4")), 1000)


def with_gaps(count):
    x = with_odd_values(noise(count))
    x[20_000:21_000] = 0
    return x


@pytest.mark.parametrize("window", [1, 5, 64, 1000])
@pytest.mark.parametrize("signal", [bursts, with_gaps])
def test_a_feedforward_gain_control_scales_each_sample_as_stock_s(device, signal, window):
    stock, ours = stock_and_op(analog, "feedforward_agc_cc", (window, 2), signal(40_000), "c8")
    assert np.allclose(ours, stock, rtol=1e-6, atol=1e-37, equal_nan=True)


RATES = pytest.mark.parametrize(
    "rates", [(0.1, 0.01), (1e-3, 1e-4), (1e-3, 0.5), (1, 1e-3), (0.02, 0.02)]
)


@RATES
def test_on_a_pure_tone_stock_s_gain_stalls_within_its_rounding_of_ours(device, rates):
    stock, ours = stock_and_op(analog, "agc3_cc", rates, tone(0.01, 200_000), "c8")
    assert abs(ours - stock).max() <= 2**-24 / min(rates)


@RATES
@pytest.mark.parametrize("signal", [noise, bursts, with_gaps])
def test_a_gain_control_with_two_rates_follows_stock_s(device, signal, rates):
    stock, ours = stock_and_op(analog, "agc3_cc", rates, signal(200_000), "c8")
    finite = np.isfinite(stock)
    assert np.array_equal(np.isfinite(ours), finite)
    assert np.allclose(ours[finite], stock[finite], rtol=1e-4, atol=1e-37)


@RATES
@pytest.mark.parametrize("signal", [noise, bursts])
def test_a_gain_control_settles_a_long_call_in_a_few_rounds(fake, signal, rates):
    x, before = signal(200_000), _native.transferred()[1]
    ops.agc3_cc(*rates)(x)
    first_frame, flag = 32, 4  # bytes, and a flag comes down in each round
    assert 2 <= (_native.transferred()[1] - before - x.nbytes - first_frame) / flag <= 20


@WAYS
def test_a_gain_control_acquires_only_in_its_first_run(device, way):
    def program(m):
        first, last = blocks.vector_source_c(bursts(4000)), blocks.vector_sink_c()
        flowgraph = connected([first, block := m.agc3_cc(0.01, 0.001, 1, 1, 4), last])
        for _ in range(2):
            first.rewind()
            flowgraph.run()
            block.set_gain(2 * block.gain())
        return np.array(last.data())

    stock, ours = stock_and_ours(way, program)
    assert_close(ours, stock, 1e-5)


@pytest.mark.parametrize("rates", [(1.5, 0.1), (0.1, 0), (-1, 0.1)])
def test_a_rate_beyond_its_range_is_refused(rates):
    with pytest.raises(ValueError, match="rate is"):
        gpudsp.agc3_cc(*rates)
