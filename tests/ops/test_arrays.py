"""gpudsp.ops on each library's arrays."""

import numpy as np
import pytest
from gnuradio import gpudsp
from gnuradio.gpudsp import ops
from harness import assert_close, noise


def test_strided_and_wider_arrays_are_converted(device):
    x = noise(64, 10, dtype="c16").T[::2]
    assert_close(ops.fft(64)(x), np.fft.fft(x))
    assert_close(ops.fft(4)([1, 2, 3, 4]), np.fft.fft([1, 2, 3, 4]))
    assert_close(ops.fft(64)(x.astype(">c8")), np.fft.fft(x))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (
            lambda: ops.fir_filter_fff(1, [1])(noise(8)),
            TypeError,
            "holds complex64; it must hold float32",
        ),
        (
            lambda: ops.convert("ci8")(np.zeros((4, 2), "i2")),
            TypeError,
            "holds int16; it must hold int8",
        ),
        (
            lambda: ops.transpose(2, 3)(noise(5, 3, 2)),
            ValueError,
            r"\(5, 3, 2\); it must be \(items, 2, 3\)",
        ),
        (lambda: ops.fft(8)(noise(9)), ValueError, "shape is"),
        (lambda: ops.fir_filter_ccf(1, [1])(noise(4, 4)), ValueError, "shape is"),
        (lambda: ops.add_cc()(noise(4), noise(5)), ValueError, "equally many"),
        (lambda: ops.lattice(2)(noise(4)), TypeError, "takes 2 arrays"),
        (lambda: ops.fft(8)(noise(8), out=noise(16)), ValueError, "out must hold 8"),
        (lambda: ops.fft(8)(noise(8), out=noise(16)[::2]), ValueError, "contiguous"),
        (lambda: ops.fft(8)(x := noise(8), out=x), ValueError, "overlaps"),
    ],
)
def test_refusals(device, call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_gpu_arrays_stay_there_and_in_order(gpu, library):
    xp = pytest.importorskip(library)
    upload = xp.asarray if library == "cupy" else lambda x: xp.from_numpy(x).cuda()
    x, taps = noise(2_000_003), noise(50, dtype="f4")
    op, on_gpu = ops.fir_filter_ccf(3, taps), upload(x)
    before = gpudsp.transferred()
    with (
        xp.cuda.Stream(non_blocking=True) if library == "cupy" else xp.cuda.stream(xp.cuda.Stream())
    ):
        parts = [2 * op(part.conj()) for part in (on_gpu[:1001] * 1, on_gpu[1001:] * 1)]
        result = np.concatenate([p.get() if library == "cupy" else p.cpu().numpy() for p in parts])
    assert gpudsp.transferred() == before
    assert_close(result, 2 * ops.fir_filter_ccf(3, taps, device="cpu")(x.conj()))
    assert type(gpudsp.propagate(upload(x[:2048].reshape(2, -1)) / 100, 1e9, 1)) is type(on_gpu)

    with pytest.raises(ValueError, match="array is on cuda:0, and the op on cpu"):
        ops.fft(8, device="cpu")(on_gpu[:8])
    with pytest.raises(ValueError, match="one library"):
        ops.add_cc()(on_gpu, x)


def test_torch_on_the_host(device):
    torch, x = pytest.importorskip("torch"), noise(3, 16)
    assert_close(ops.fft(16)(torch.from_numpy(x)).numpy(), np.fft.fft(x))


class OnlyDlpack:
    """Stands for a library that we know nothing of, such as JAX."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


def test_any_dlpack_array_is_taken(device):
    xp = pytest.importorskip("cupy") if device.startswith("cuda") else np
    x, op = noise(48), ops.fir_filter_ccf(2, [1, 1])
    parts = [op(OnlyDlpack(xp.asarray(part))) for part in (x[:7], x[7:])]
    assert all(type(part) is xp.ndarray for part in parts)
    assert_close(xp.concatenate(parts).tolist(), np.convolve(x, [1, 1])[:48:2])
    with pytest.raises(ValueError, match="out must be a contiguous"):
        ops.fft(8)(xp.asarray(x), out=OnlyDlpack(xp.asarray(x.copy())))
    elsewhere = OnlyDlpack(x)
    elsewhere.__dlpack_device__ = lambda: (10, 0)
    with pytest.raises(ValueError, match="device type 10"):
        op(elsewhere)


def test_out_must_be_writable_and_each_result_s_own():
    x, same = noise(4), np.empty(4, "c8")
    with pytest.raises(ValueError, match="read-only"):
        ops.multiply_const_cc(2)(x, out=np.frombuffer(bytes(32), "c8"))
    with pytest.raises(ValueError, match="another result"):
        ops.lattice(2)(x, x, out=(same, same))


def test_taps_may_be_a_model_s_parameters(device):
    torch = pytest.importorskip("torch")
    place = device if device.startswith("cuda") else "cpu"
    taps = torch.nn.Parameter(torch.arange(3.0, device=place))
    assert ops.fir_filter_ccf(1, taps).taps() == [0, 1, 2]


def test_taps_may_lie_on_the_gpu(gpu):
    taps = pytest.importorskip("cupy").arange(3, dtype="f4")
    assert ops.fir_filter_ccf(1, taps).taps() == [0, 1, 2]
