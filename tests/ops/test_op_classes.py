"""What ops show of themselves, the arguments that they take, and pickling."""

import inspect
import math
import pickle
import pydoc
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pytest
from gnuradio import digital, gpudsp
from gnuradio.gpudsp import ops
from gnuradio.gpudsp._twins import TWINS
from harness import ROOT, assert_close, noise, tone
from scipy import signal
from test_arrays import OnlyDlpack
from twins import samples_for, trial_of


def copied(thing):
    return pickle.loads(pickle.dumps(thing))


def write_sigmf(name, samples):
    samples.tofile(f"{name}.sigmf-data")
    Path(f"{name}.sigmf-meta").write_text(
        '{"global": {"core:datatype": "cf32_le", "core:sample_rate": 1024000},'
        '"captures": [{"core:sample_start": 0, "core:frequency": 1e8}],'
        '"annotations": [{"core:sample_start": 5}]}'
    )


def test_each_op_shows_its_block_s_arguments_methods_and_doc():
    for name in set(ops.__all__) - {"Op"}:
        op, block = getattr(ops, name), getattr(gpudsp, name)
        assert all(
            f"{each}: " in block.__init__.__doc__ for each in inspect.signature(op).parameters
        )
        assert {each for each in vars(block) if each[0] != "_"} <= set(dir(op))
        assert " ".join(block.__doc__.split()).startswith(" ".join(op.__doc__.split()))
    text = pydoc.plain(pydoc.render_doc(ops.rls_lattice))
    assert all(word in text for word in ("stages: 'int'", "fir_taps(self)", "drain(self)"))


def test_repr_has_the_settings():
    op = ops.fir_filter_ccf(2, np.ones(63), device="cpu")
    assert repr(op) == "ops.fir_filter_ccf(decimation=2, taps=<63 values>, vlen=1, device='cpu')"
    op.set_taps([1, 2])
    assert repr(op).endswith("after set_taps(taps=[1, 2])")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: ops.rls_lattice(stage=3),
            "rls_lattice has no argument stage; did you mean stages",
        ),
        (lambda: ops.fft(8, size=3), r"no argument size; (did you mean|it takes \(shape, forward)"),
        (lambda: ops.fir_filter_ccf(1, [1]).set_taps(tap=[1]), "set_taps has no .* mean taps"),
        (lambda: ops.fft(), "missing .* 'shape'"),
        (lambda: ops.fft(8.5), "shape is 8.5; it must be a whole number"),
        (lambda: ops.fft(8, dtype=np.float16), "dtype is"),
        (lambda: ops.fft(8, dtype="nothing"), "dtype is"),
        (lambda: ops.spectrometer(8, 1, "nothing"), "[wW]indow"),
        (lambda: ops.spectrometer(-8, 1, "hann"), "fft_size is -8"),
        (lambda: ops.hilbert_fc(9, "nothing"), "one of hamming"),
        (lambda: copied(ops.Op(gpudsp.abs_ff())), r"ops.abs_ff\(...\) instead"),
    ],
)
def test_refusals(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_what_scipy_users_write(device):
    x = noise(3, 1000, dtype="c16")
    for dtype in np.complex128, complex, "complex128", x.dtype:
        assert_close(ops.fft([1e3], dtype=dtype)(x), np.fft.fft(x), 1e-13)
    assert ops.convert(np.int16, np.float32)(np.array([1 << 14], "i2")) == 0.5
    op = ops.fft_vcc(1e3, True, "hann")
    assert_close(op(x), np.fft.fft(x * signal.get_window("hann", 1000)))
    op.set_window(("kaiser", 8))
    assert_close(op(x), np.fft.fft(x * signal.get_window(("kaiser", 8), 1000)))
    assert ops.fir_filter_fff(1, OnlyDlpack(np.arange(3.0))).taps() == [0, 1, 2]


def test_a_named_window_suits_a_filter_bank(device):
    spectrum = ops.spectrometer(64, 1, "hamming", taps=8).whole(tone(3.25 / 64, 512))[0]
    assert spectrum[35] == pytest.approx(1, abs=0.03)
    assert spectrum[36] < 1e-4


def test_an_op_arrives_with_its_settings_at_a_stream_s_start(device):
    x, taps = noise(1001), noise(9, dtype="f4")
    expected = ops.tuner_bank(4, taps, [0.3, 0.2, -0.1], 1)(x)
    op = ops.tuner_bank(4, [1], [0, 0.2, 0], 1, device="cpu")
    op.set_taps(taps)
    taps[:] = 0
    for hz in np.linspace(0, 0.3, 200):
        op.set_frequency(0, hz)
    op.set_frequency(2, -0.1)
    first = op(x)
    assert_close(abs(first), abs(expected))  # retuning keeps a channel's phase
    assert len(pickle.dumps(op)) < 1500
    assert copied(op).device() == device
    assert_close(copied(copied(op))(x), first)


def test_a_refused_setting_does_not_travel():
    op = ops.fft_vcc(2, True, None)
    assert op.set_window([1, 0])
    assert not op.set_window([1])
    assert_close(copied(op)([3, 4]), [3, 3])


@pytest.mark.parametrize("name", ["x.sigmf-meta", "x.sigmf.gz"])
def test_a_recording_arrives_in_another_folder(name, monkeypatch):
    write_sigmf("x", x := noise(100))
    with tarfile.open("x.sigmf.gz", "w:gz") as archive:
        for each in "x.sigmf-meta", "x.sigmf-data":
            archive.add(each)
    pickled = pickle.dumps(gpudsp.open_recording(name, center=5))
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    arrived = pickle.loads(pickled)
    assert (arrived.rate, arrived.center) == (1024000, 5)
    assert [sample for sample, _ in arrived._annotations()] == [5]
    assert_close(arrived.read(), x, 0)


@pytest.mark.parametrize(
    "make",
    [
        digital.constellation_qpsk,
        lambda: digital.psk_constellation(8),
        lambda: digital.qam_constellation(16),
        lambda: digital.constellation_calcdist([2, 1j, -1, -3j], [3, 1, 0, 2], 1, 1),
    ],
)
def test_a_constellation_can_travel_with_its_op(make):
    sent = make().base()
    sent.set_pre_diff_code(False)
    sent.gen_soft_dec_lut(3)
    arrived = copied(copied(sent))
    assert type(arrived) is type(sent)
    for getter in "points", "apply_pre_diff_code", "soft_dec_lut":
        assert getattr(arrived, getter)() == getattr(sent, getter)()
    assert all(arrived.decision_maker_v([x]) == sent.decision_maker_v([x]) for x in noise(100))


def test_a_pipe_cannot_be_pickled():
    with pytest.raises(TypeError, match="is a pipe"):
        copied(gpudsp.open_recording("-", "cf32"))


def test_dask_s_workers_give_the_answers_of_one_process():
    pytest.importorskip("distributed")
    for k in range(1, 5):
        write_sigmf(k, tone(10 * k / 1024, 20_000) / 10**k)

    def answers(workers):
        line = [sys.executable, ROOT / "examples/dask_workers.py", ".", "--workers", workers]
        return subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True).stdout

    expected = [f"{k}.sigmf-meta: 1000{k}0000 Hz at -{20 * k}.00 dBFS" for k in range(1, 5)]
    assert answers("2").splitlines() == answers("0").splitlines() == expected


@pytest.mark.parametrize("name", sorted(set(TWINS) & set(ops.__all__) - {"delay"}))
def test_each_twin_s_op_travels_and_gives_a_whole_array(name):
    trial = trial_of(name, 0)
    op = getattr(ops, name)(*trial.arguments)
    inputs = []
    for kind, (dtype, item) in zip(trial.inputs.split(), op._inputs, strict=False):
        count = 6007 * math.prod(item) * dtype.itemsize // np.dtype(kind).itemsize
        inputs.append(samples_for(name, trial, kind, count, 0).view(dtype))
    op(*inputs)
    op.drain()
    np.testing.assert_equal(op.whole(*inputs), copied(op).whole(*inputs))
