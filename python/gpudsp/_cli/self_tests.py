"""Small jobs with known answers, one for each path that differs between systems.

Each takes a device's name, and returns why it was skipped, or None.
"""

import importlib
import importlib.util
from collections.abc import Callable
from typing import Any

import numpy as np
from gnuradio import blocks, gr

from .. import _native, fft_vcc, multiply_const_cc, ops, stream_to_streams, sync_block
from .._samples import Array


def _chirp(count: int) -> Array:
    return np.asarray(np.exp(1j * np.arange(float(count)) ** 2), np.complex64)


def _require_close(result: Any, expected: Array) -> None:
    values = np.ravel(result)
    if values.size != expected.size or not np.allclose(values, expected, atol=1e-3):
        raise RuntimeError("the result is wrong")


def _through(samples: Array, vlen: int, *chain: Any) -> Any:
    flowgraph, sink = gr.top_block(), blocks.vector_sink_c(vlen)
    flowgraph.connect(blocks.vector_source_c(samples, False, vlen), *chain, sink)
    flowgraph.run()
    return sink.data()


def _flowgraph(device: str | None) -> None:
    chain = fft_vcc(64, True, [], device=device), multiply_const_cc(2, 64, device=device)
    _require_close(_through(_chirp(64), 64, *chain), 2 * np.fft.fft(_chirp(64)))


def _fft_of(size: int) -> Callable[[str | None], None]:
    def test(device: str | None) -> None:
        _require_close(ops.fft(size, device=device)(_chirp(size)), np.fft.fft(_chirp(size)))

    return test


def _many_ports(device: str | None) -> None:
    flowgraph, split = gr.top_block(), stream_to_streams(8, 16, device=device)
    flowgraph.connect(blocks.vector_source_c(_chirp(1024)), split)
    sinks = [blocks.vector_sink_c() for _ in range(16)]
    for port, sink in enumerate(sinks):
        flowgraph.connect((split, port), sink)
    flowgraph.run()
    _require_close(np.transpose([sink.data() for sink in sinks]), _chirp(1024))


def _lattice(device: str | None) -> None:
    x = _chirp(1 << 16)
    error, _ = ops.lattice(2, mu_ladder=0.05, device=device)(x, 2 * x)
    _require_close(error[-100:] / 100, np.zeros(100))


class _Doubler(sync_block):
    def __init__(self, device: str | None) -> None:
        super().__init__("doubler", [np.complex64], [np.complex64], device=device)

    def work(self, input_items: list[Any], output_items: list[Any]) -> int:
        output_items[0][:] = 2 * input_items[0]
        return len(output_items[0])


def _python_block(device: str | None) -> str | None:
    if _native.open_device(device).name.startswith("cuda") and not importlib.util.find_spec("cupy"):
        return "skipped, without CuPy"
    _require_close(_through(_chirp(64), 1, _Doubler(device)), 2 * _chirp(64))
    return None


def _pytorch(device: str | None) -> str | None:
    if not importlib.util.find_spec("torch"):
        return "skipped, without PyTorch"
    torch, place = importlib.import_module("torch"), _native.open_device(device).name
    is_shared = place.startswith("cuda") and torch.cuda.is_available()
    tensor = torch.from_numpy(_chirp(64)).to(place if is_shared else "cpu")
    _require_close(ops.multiply_const_cc(2, device=device)(tensor).cpu().numpy(), 2 * _chirp(64))
    return None


ALL: dict[str, Callable[[str | None], str | None]] = {
    "a flowgraph, with built-in kernels and mapped buffers": _flowgraph,
    "an FFT of a size that needs compiling": _fft_of(1000),
    "an FFT of a prime size, by the FFT library": _fft_of(1009),
    "many ports to the host": _many_ports,
    "a scan between thread blocks": _lattice,
    "a Python block": _python_block,
    "a PyTorch tensor": _pytorch,
}
