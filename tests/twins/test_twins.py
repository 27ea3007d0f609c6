"""Every twin beside its stock block: results, tags, setters, getters and the list of methods."""

import math

import numpy as np
import pmt
import pytest
from gnuradio import analog, blocks
from gnuradio.gpudsp._blocks import STOCK_MODULES
from harness import assert_close, run, tag, tags_of
from twins import NOISE_SOURCES, REPEATABLE, samples_for, stock_block, trial_of, twin

OSCILLATORS = ("freq_xlating", "rotator", "sig_source")
ITEMS, TAGGED = 6007, (0, 1, 2, 1001, 2002, 2503)
# The first is the scheduler's, and the second a constant for the message port's name.
NOT_FOR_USERS = {"work", "MSG_PORT_NAME_SET_A"}
GETTERS = (  # noqa: SIM905
    "k scale dly taps center_freq decimation interpolation history nthreads group_delay get_A "
    "length rate reference max_gain threshold ramp gate squelch_range sensitivity resamp_ratio "
    "amplitude frequency offset sampling_freq channel_map taps_per_filter decimation_rate "
    "interpolation_rate fractional_rate"
).split()


def comparable_tags(sink):
    return sorted(tags_of(sink), key=str)


def results(name, block, trial):
    """Each output's samples and tags."""
    chains, sinks = [], []
    for port, dtype in enumerate(trial.inputs.split()):
        size = block.input_signature().sizeof_stream_item(port)
        samples = samples_for(name, trial, dtype, ITEMS * size // np.dtype(dtype).itemsize, port)
        tags = [tag(offset, f"in{port}", offset) for offset in TAGGED]
        chains.append(
            [blocks.vector_source_b(samples.view("u1"), False, size, tags), (block, port)]
        )
    for port, _ in enumerate(trial.outputs.split()):
        size = block.output_signature().sizeof_stream_item(port)
        sinks.append(blocks.vector_sink_b(size))
        chains.append(
            [(block, port), *([] if trial.inputs else [blocks.head(size, ITEMS)]), sinks[-1]]
        )
        if name.startswith(OSCILLATORS):  # which round as stock's do only beside one of those
            both = blocks.null_sink(size)
            tone = analog.sig_source_c if size == 8 else analog.sig_source_f
            beside = [tone(1, analog.GR_COS_WAVE, 0, 1), blocks.head(size, 100 * ITEMS), (both, 1)]
            chains += [[chains[-1][-2], both], beside]
    run(*chains)
    return [
        (np.array(sink.data(), "u1").view(dtype), comparable_tags(sink))
        for sink, dtype in zip(sinks, trial.outputs.split(), strict=True)
    ]


def reported(block, getter):
    return np.ravel(np.asarray(getattr(block, getter)(), complex))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", REPEATABLE)
def test_against_stock(device, name, seed):
    trial = trial_of(name, seed)
    stock, ours = stock_block(name)(*trial.arguments), twin(name)(*trial.arguments)
    if seed % 2:
        ours.set_max_noutput_items(int(np.random.default_rng([seed, len(name)]).integers(7, 900)))
    for method, arguments in trial.calls.items():
        assert getattr(ours, method)(*arguments) == getattr(stock, method)(*arguments)
    expected, got = results(name, stock, trial), results(name, ours, trial)

    for port, ((values, tags), (wanted, wanted_tags)) in enumerate(zip(got, expected, strict=True)):
        each = ours.output_signature().sizeof_stream_item(port) // values.itemsize
        assert abs(len(values) - len(wanted)) <= trial.held_back * each
        common = min(len(values), len(wanted))
        assert common > 0
        assert_close(values[:common], wanted[:common], trial.tolerance)
        if name == "deinterleave":  # stock passes items on before their tags, so a sink misses some
            assert len(tags) == len(TAGGED) and set(wanted_tags) <= set(tags)
        elif trial.has_same_tags:
            assert tags == wanted_tags
    if not got:
        assert [ours.nitems_read(port) for port, _ in enumerate(trial.inputs.split())][-1] == ITEMS
    for getter in (each for each in GETTERS if hasattr(stock, each)):
        assert reported(ours, getter) == pytest.approx(
            reported(stock, getter), rel=1e-5, abs=1e-6
        ), getter


@pytest.mark.parametrize("name", STOCK_MODULES)
def test_methods_and_message_ports(name):
    arguments = (analog.GR_GAUSSIAN, 1) if name in NOISE_SOURCES else trial_of(name, 0).arguments
    stock, ours = stock_block(name)(*arguments), twin(name)(*arguments, device="cpu")
    assert {each for each in dir(stock) if each[0] != "_"} - set(dir(ours)) <= NOT_FOR_USERS
    ports = [set(pmt.to_python(each.message_ports_in())) for each in (stock, ours)]
    assert ports[0] <= ports[1]


def moments(block, dtype):
    sink = blocks.vector_sink_c() if dtype == "c" else blocks.vector_sink_f()
    run([block, blocks.head(8 if dtype == "c" else 4, 1 << 19), sink])
    x = np.array(sink.data())
    return x.mean(), np.mean(abs(x) ** 2), np.mean(abs(x) ** 4), np.mean(x[1:] * x[:-1].conj())


@pytest.mark.parametrize(
    ("dtype", "kind"),
    [
        *(("f", each) for each in ("UNIFORM", "GAUSSIAN", "LAPLACIAN", "IMPULSE")),
        ("c", "UNIFORM"),
        ("c", "GAUSSIAN"),
    ],
)
def test_noise_has_the_statistics_of_stock(device, dtype, kind):
    name, arguments = f"noise_source_{dtype}", (getattr(analog, f"GR_{kind}"), 2.0, 42)
    ours, stock = (moments(make(name)(*arguments), dtype) for make in (twin, stock_block))
    spread = 0.2 if kind == "IMPULSE" else 0.04  # only one sample in 600 is an impulse
    assert ours[1:3] == pytest.approx(stock[1:3], rel=spread)
    assert ours[0] == pytest.approx(stock[0], abs=0.01 * math.sqrt(stock[1]))
    assert abs(ours[3]) < 0.01 * stock[1]


def test_a_seed_repeats_its_noise_and_no_other(device):
    first, again, other = (
        moments(twin("noise_source_f")(analog.GR_GAUSSIAN, 1, seed), "f") for seed in (7, 7, 8)
    )
    assert first == again != other
