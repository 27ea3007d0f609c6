"""Every case, as an op and in a flowgraph, on every device."""

import itertools

import numpy as np
import pytest
from cases import CASES
from gnuradio import gpudsp
from harness import assert_close, through

pytestmark = pytest.mark.parametrize("name", CASES)


def check(case, results):
    assert len(results) == len(case.outputs)
    for result, expected in zip(results, case.outputs, strict=True):
        assert_close(result, expected, case.tolerance)


def as_list(results):
    return list(results) if isinstance(results, tuple | list) else [results]


def test_op_whole_then_in_uneven_calls(device, name):
    case = CASES[name]()
    op = gpudsp.ops.Op(case.block())
    assert op.device() == device
    check(case, as_list(op(*case.inputs)))

    op.reset()
    length = len(case.inputs[0])
    cuts = sorted({0, 1, 2, min(99, length), length // 3, min(length // 3 + 1, length), length})
    calls = [as_list(op(*(x[a:b] for x in case.inputs))) for a, b in itertools.pairwise(cuts)]
    check(case, [np.concatenate(port) for port in zip(*calls, strict=True)])


def test_flowgraph_then_again_in_small_calls(device, name, monkeypatch):
    case = CASES[name]()
    block = case.block()
    dtypes = [dtype for dtype, _ in gpudsp.ops.Op(block)._outputs]
    check(case, as_list(through(block, *case.inputs, dtypes=dtypes)))

    monkeypatch.setenv("GPUDSP_BUFFER_BYTES", "20000")
    block.reset()
    block.set_max_noutput_items(97)
    check(case, as_list(through(block, *case.inputs, dtypes=dtypes)))
