"""Taps and delays for each lane."""

import pickle

import numpy as np
import pytest
from gnuradio import gpudsp
from gnuradio.gpudsp import ops
from harness import Sink, assert_close, noise, run, source, through
from scipy import signal


def in_calls(op, x):
    return np.concatenate([op(part) for part in np.split(x, [1, 30, 31, 900])])


def filtered(x, taps, up=1, down=1):
    pairs = zip(taps.astype(complex), x.T, strict=True)
    lanes = [signal.upfirdn(row, lane, up, down)[: len(x) * up // down] for row, lane in pairs]
    return np.transpose(lanes)


def delayed(x, delays, length=None):
    lanes = [np.pad(x[:, k], (delay, max(delays))) for k, delay in enumerate(delays)]
    return np.transpose([lane[: length or len(x)] for lane in lanes])


@pytest.mark.parametrize("kind", ["ccf", "ccc", "fcc", "fff"])
@pytest.mark.parametrize(
    ("lanes", "length", "decimation"), [(100, 63, 1), (3, 1, 1), (2, 121, 5), (5, 7, 4), (1, 9, 1)]
)
def test_each_lane_has_its_own_taps(device, kind, lanes, length, decimation):
    types = {"c": "c8", "f": "f4"}
    x, taps = noise(2000, lanes, dtype=types[kind[0]]), noise(lanes, length, dtype=types[kind[2]])
    op = getattr(ops, f"fir_filter_{kind}")(decimation, taps, lanes)
    assert_close(in_calls(op, x), filtered(x, taps, down=decimation))
    assert_close(op.taps(), taps, 0)
    assert op.history() == length


def test_the_other_filters_take_them_too(device):
    x, taps = noise(1500, 4), noise(4, 50, dtype="f4")
    assert_close(through(gpudsp.fft_filter_ccf(2, taps, vlen=4), x), filtered(x, taps, down=2))
    assert_close(in_calls(ops.interp_fir_filter_ccf(3, taps, vlen=4), x), filtered(x, taps, 3))
    for make in (
        lambda taps, lanes: ops.rational_resampler_ccf(3, 2, taps, vlen=lanes),
        lambda taps, lanes: ops.rational_resampler_ccf(4, 6, taps, vlen=lanes),
        lambda taps, lanes: ops.freq_xlating_fir_filter_ccf(3, taps, 0.1, 1, lanes),
    ):
        for how in in_calls, lambda op, x: op.whole(x):
            alone = [how(make(row, 1), lane) for row, lane in zip(taps, x.T, strict=True)]
            assert_close(how(make(taps, 4), x), np.transpose(alone))


def test_new_taps_meet_the_samples_before_them(device):
    x, shared, own = noise(900, 3), noise(80, dtype="f4"), noise(3, 40, dtype="f4")
    op = ops.fir_filter_ccf(1, shared, 3)
    op(x[:300])
    op.set_taps(own.tolist())
    assert_close(op(x[300:600]), filtered(x, own)[300:600])
    op.set_taps(shared[:30])
    assert_close(op(x[600:]), filtered(x, np.tile(shared[:30], (3, 1)))[600:])


def test_a_nan_reaches_only_as_far_as_the_taps(device):
    x, taps = noise(500, 2), noise(2, 21, dtype="f4")
    x[200, 1] = np.nan
    spoilt = np.argwhere(np.isnan(ops.fir_filter_ccf(1, taps, 2)(x)))
    assert spoilt.tolist() == [[item, 1] for item in range(200, 221)]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: gpudsp.fir_filter_fff(1, np.ones((3, 4)), 2),
            "rows in taps is 3; it must be vlen",
        ),
        (lambda: gpudsp.fir_filter_fff(1, [[1], [np.inf]], 2), "finite"),
        (lambda: gpudsp.fir_filter_fff(1, np.ones((2, 70_000)), 2), "from 1 to 65536"),
        (lambda: gpudsp.delay(8, [1, 2, 3]), "divides an item's 8 bytes"),
        (lambda: gpudsp.delay(8, [1, -2]), r"delay\[1\] is -2"),
        (lambda: ops.delay(8, [1, 2])(np.ones((4, 2))), "each must have 8 bytes"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize("dtype", ["c8", "c16", "f4", "i2"])
def test_each_lane_has_its_own_delay(device, dtype):
    x, delays = (100 * noise(2000, 5, dtype="f4")).astype(dtype), np.array([7, 0, 450, 1, 31])
    op = pickle.loads(pickle.dumps(ops.delay(x[0].nbytes, delays)))
    assert_close(np.concatenate([in_calls(op, x), op.drain()]), delayed(x, delays, 2450), 0)
    assert_close(op.whole(x), delayed(x, delays), 0)
    assert_close(ops.delay(x.itemsize, 3).whole(x[:, 0]), delayed(x, [3]), 0)


def test_new_delays_keep_the_items_that_are_held(device):
    x, op = noise(100, 2), ops.delay(16, [10, 0])
    op(x[:43])
    op(x[43:47])
    op.set_dly([3, 15])
    expected = delayed(x, [3, 15])[47:]
    expected[:5, 1] = 0
    assert_close(op(x[47:]), expected, 0)


def test_lanes_are_delayed_in_each_stream_of_each_run(device, small_buffers):
    x, delays = noise(2, 9000, 3), [5, 4000, 0]
    block = gpudsp.delay(24, delays)
    assert block.dly() == 4000
    for _ in range(2):
        sinks = [Sink("c8", 24) for _ in x]
        run(*([source(x[k], 24), (block, k), sinks[k]] for k in range(2)))
        assert_close([sink.data() for sink in sinks], [delayed(each, delays) for each in x], 0)
