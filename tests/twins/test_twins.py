"""Every twin beside its stock block: results, tags, setters, getters and the list of methods."""

import numpy as np
import pmt
import pytest
from gnuradio import analog, blocks, gpudsp, gr
from gnuradio.gpudsp import ops
from gnuradio.gpudsp._bench.twins import timed_twins
from gnuradio.gpudsp._twins import TWINS
from harness import assert_close, noise, run, source, tag, tags_of
from loop_trials import CLOCKS
from twins import Trial, samples_for, stock_block, trial_of, twin

OSCILLATORS = ("freq_xlating", "rotator", "sig_source")
ITEMS, TAGGED = 6007, (0, 1, 2, 1001, 2002, 2503)
# The first is the scheduler's, and the second a constant for the message port's name.
NOT_FOR_USERS = {"work", "MSG_PORT_NAME_SET_A"}
OF_HIER_BLOCKS = set(dir(gr.gr_python.hier_block2_pb))
# They depend on how far a block has run ahead, or on the last samples, which it may hold back.
GETTERS_OF_STATE = {"mu", "phase", "sample", "sample_unbiased"}
GETTERS_OF_A_LOOP = {"clock_rate", "error", "get_phase", "rate"}  # which match as its outputs do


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
    value = getattr(block, getter)()
    return np.ravel(np.asarray(list(value.encode()) if isinstance(value, str) else value, complex))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", TWINS)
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
    of_state = GETTERS_OF_STATE | ({"gain"} if trial.held_back else set())
    for getter in set(TWINS[name].getters) & set(dir(stock)) - of_state:
        drifts = name.startswith((*CLOCKS, "fll")) and getter in GETTERS_OF_A_LOOP
        assert reported(ours, getter) == pytest.approx(
            reported(stock, getter), rel=trial.tolerance if drifts else 1e-5, abs=1e-6
        ), getter


@pytest.mark.parametrize("name", TWINS)
def test_methods_and_message_ports(name):
    arguments = TWINS[name].examples[0].arguments()
    stock, ours = stock_block(name)(*arguments), twin(name)(*arguments, device="cpu")
    missing = {each for each in dir(stock) if each[0] != "_"} - set(dir(ours))
    assert missing <= NOT_FOR_USERS | (
        OF_HIER_BLOCKS if hasattr(stock, "primitive_connect") else set()
    )
    ports = [set(pmt.to_python(each.message_ports_in())) for each in (stock, ours)]
    assert ports[0] <= ports[1]


def test_every_family_has_a_row_in_the_benchmark():
    timed = {TWINS[each.name].family for each in timed_twins()}
    assert timed == {each.family for each in TWINS.values()}


@pytest.mark.parametrize("ramp", [0, 1, 20])
@pytest.mark.parametrize("longest_call", [0, 37])
@pytest.mark.parametrize(("name", "dtype"), [("pwr_squelch_cc", "c8"), ("pwr_squelch_ff", "f4")])
def test_a_gate_drops_the_samples_that_stock_drops(device, name, dtype, longest_call, ramp):
    trial = Trial((0, 0.1, ramp, True), dtype, dtype)
    stock, ours = stock_block(name)(*trial.arguments), twin(name)(*trial.arguments)
    if longest_call:
        ours.set_max_noutput_items(longest_call)
    ((wanted, wanted_tags),), ((got, tags),) = (
        results(name, each, trial) for each in (stock, ours)
    )
    assert ITEMS // 4 < len(wanted) < ITEMS - 100 and len(wanted_tags) > 50
    assert_close(got, wanted)
    assert tags == wanted_tags
    on_arrays, x = getattr(ops, name)(*trial.arguments), samples_for(name, trial, dtype, ITEMS, 0)
    assert_close(np.concatenate([on_arrays(x[:1000]), on_arrays(x[1000:])]), wanted)


@pytest.mark.parametrize("ramp", [0, 3])
@pytest.mark.parametrize("gate", [False, True])
def test_a_squelch_whose_tags_nothing_reads_gives_the_same_samples(device, gate, ramp):
    x, sink = noise(500_001), blocks.vector_sink_c()
    run([source(x), analog.pwr_squelch_cc(0, 0.1, ramp, gate), sink])
    squelch = gpudsp.pwr_squelch_cc(0, 0.1, ramp, gate)
    run([source(x), squelch, blocks.file_sink(8, "passed")])
    assert_close(np.fromfile("passed", "c8")[: len(sink.data())], sink.data())


def test_a_squelch_takes_up_a_ramp_from_where_it_is(device):
    squelch, x = ops.pwr_squelch_ff(-10, 1), np.ones(10, "f4")
    assert squelch(x).tolist() == [1] * 10 and squelch.unmuted()
    squelch.set_ramp(2)
    assert squelch(0.25 * x) == pytest.approx([0.25, 0.125] + [0] * 8)
    assert not squelch.unmuted()
