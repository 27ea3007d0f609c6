"""The twins: on a GPU beside a plain copy, and on the CPU beside their stock blocks."""

import importlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from gnuradio import analog, blocks, filter

from .. import _blocks, _peers
from .harness import Bench, Row, agrees, connected, rate_row

_MAP, _RECURSION = 0.85, 0.4
_CHECKED_ITEMS = 8192
_CALL_BYTES = 64 << 20  # the most that a flowgraph gives a block at once


class _Twin(NamedTuple):
    name: str
    arguments: tuple[Any, ...]
    least_of_copy: float | None
    inputs: int = 1
    outputs: int = 1


_TAPS = filter.firdes.low_pass(1, 1, 0.1, 0.04)
_TWINS = [
    _Twin("add_ff", (), _MAP, inputs=2),
    _Twin("divide_cc", (), _MAP, inputs=2),
    _Twin("add_const_ff", (2,), _MAP),
    _Twin("multiply_const_vcc", ([2j] * 64,), _MAP),
    _Twin("conjugate_cc", (), _MAP),
    _Twin("nlog10_ff", (10,), _MAP),
    _Twin("max_ff", (1,), _MAP, inputs=2),
    _Twin("argmax_fs", (1024,), _RECURSION, outputs=2),
    _Twin("multiply_matrix_cc", ([[1, 2j], [3, 4]],), _MAP, 2, 2),
    _Twin("rotator_cc", (0.1,), _MAP),
    _Twin("quadrature_demod_cf", (1,), _MAP),
    _Twin("complex_to_mag", (), _MAP),
    _Twin("complex_to_arg", (), _MAP),
    _Twin("complex_to_real", (), _MAP),
    _Twin("complex_to_float", (), _MAP, outputs=2),
    _Twin("float_to_complex", (), _MAP, inputs=2),
    _Twin("interleaved_short_to_complex", (), _MAP),
    _Twin("complex_to_interleaved_char", (False, 16), _MAP),
    _Twin("char_to_float", (), _MAP),
    _Twin("float_to_short", (1, 1024), _MAP),
    _Twin("delay", (8, 100), _MAP),
    _Twin("keep_m_in_n", (8, 512, 1024, 256), _MAP),
    _Twin("keep_m_in_n", (8, 3, 8, 2), _MAP),
    _Twin("keep_one_in_n", (8, 2), _MAP),
    _Twin("repeat", (8, 4), _MAP),
    _Twin("interleave", (4,), _MAP, inputs=3),
    _Twin("deinterleave", (8,), _MAP, outputs=3),
    _Twin("stream_to_streams", (8, 4), _MAP, outputs=4),
    _Twin("streams_to_vector", (4, 4), _MAP, inputs=4),
    _Twin("sig_source_c", (4096, analog.GR_COS_WAVE, 37, 1), _MAP, inputs=0),
    _Twin("integrate_cc", (64,), _RECURSION),
    _Twin("moving_average_ff", (1000, 1), _RECURSION),
    _Twin("rms_cf", (0.001,), _RECURSION),
    _Twin("single_pole_iir_filter_cc", (0.01,), _RECURSION),
    _Twin("iir_filter_ffd", ([0.2, 0.4, 0.2], [1, 0.4, -0.2]), _RECURSION),
    _Twin("dc_blocker_cc", (32, True), _RECURSION),
    _Twin("agc_cc", (0.001,), _RECURSION),
    _Twin("pwr_squelch_cc", (-20, 0.01), _RECURSION),
    _Twin("simple_squelch_cc", (-20, 0.01), _RECURSION),
    _Twin("frequency_modulator_fc", (0.1,), _RECURSION),
    _Twin("fft_filter_ccf", (1, _TAPS), None),
    _Twin("interp_fir_filter_ccf", (4, _TAPS), None),
    _Twin("rational_resampler_ccc", (3, 2), None),
    _Twin("hilbert_fc", (65,), None),
    _Twin("pfb_arb_resampler_ccf", (0.7, filter.firdes.low_pass(32, 32, 0.3, 0.2)), None),
    _Twin("mmse_resampler_cc", (0, 1.25), None),
]


def _title(twin: _Twin) -> str:
    is_ambiguous = sum(each.name == twin.name for each in _TWINS) > 1
    return f"{twin.name}{twin.arguments}" if is_ambiguous else twin.name


def _ours(twin: _Twin, device: str) -> Any:
    return getattr(_blocks, twin.name)(*twin.arguments, device=device)


def _stock(twin: _Twin) -> Any:
    module = importlib.import_module(f"gnuradio.{_blocks.STOCK_MODULES[twin.name]}")
    return getattr(module, twin.name)(*twin.arguments)


def _sizes(signature: Any, ports: int) -> list[int]:
    return [signature.sizeof_stream_item(port) for port in range(ports)]


def _first_output(twin: _Twin, block: Any, dtype: str) -> Any:
    chains, sinks = [], []
    for port, size in enumerate(_sizes(block.input_signature(), twin.inputs)):
        floats = np.random.default_rng(port).uniform(0.5, 2, _CHECKED_ITEMS * size).astype("f4")
        chains.append([blocks.vector_source_b(floats.view("u1"), False, size), (block, port)])
    for port, size in enumerate(_sizes(block.output_signature(), twin.outputs)):
        sinks.append(blocks.vector_sink_b(size))
        chains.append([(block, port), blocks.head(size, _CHECKED_ITEMS // 32), sinks[-1]])
    connected(*chains).run()
    return np.array(sinks[0].data(), "u1").view(dtype).astype(float)


def _agrees_with_stock(twin: _Twin, device: str) -> bool:
    ours = _ours(twin, device)
    dtype = "f4" if "f32" in ours._op().outputs[0][0] else "u1"
    expected = _first_output(twin, _stock(twin), dtype)
    return bool(expected.any()) and agrees(_first_output(twin, ours, dtype), expected, 1e-4)


def _beside_copy(bench: Bench, twin: _Twin) -> Row:
    block = _ours(twin, bench.device)
    block.check_topology(twin.inputs, twin.outputs)  # some rates depend on the ports
    op = block._op()
    sizes = (
        _sizes(block.input_signature(), twin.inputs),
        _sizes(block.output_signature(), twin.outputs),
    )
    ratio = op.outputs_for(op.step << 16) / (op.step << 16)
    widest = max(*sizes[0], ratio * sum(sizes[1]), 1)
    items = int(min(_CALL_BYTES, 8 * bench.samples) / widest) // op.step * op.step
    inputs = [bench.noise(items * size // 8 + 1) for size in sizes[0]]
    produced = op.outputs_for(items)
    # A resampler's calls differ by an item or so, and its first by the length of its taps.
    outputs = [bench.xp.empty((produced + len(_TAPS)) * size, "u1") for size in sizes[1]]
    addresses = [[each.data.ptr for each in arrays] for arrays in (inputs, outputs)]
    bench.synchronise()
    seconds = bench.seconds(lambda: op.run_on_device(*addresses, items, op.outputs_for(items)))
    # Memory is read in sectors, so only long runs of dropped items are not.
    needed = produced if twin.name == "keep_m_in_n" and twin.arguments[2] > 16 else items
    moved = needed * sum(sizes[0]) + produced * sum(sizes[1])
    correct, copy = _agrees_with_stock(twin, bench.device), bench.copy_seconds(moved)
    return rate_row(
        _title(twin), moved, seconds, correct, "copy", copy, twin.least_of_copy, unit="GB/s"
    )


def _outputs_a_second(bench: Bench, twin: _Twin, block: Any) -> float:
    sources = map(_peers.IdleSource, _sizes(block.input_signature(), twin.inputs))
    sinks = list(map(blocks.null_sink, _sizes(block.output_signature(), twin.outputs)))
    others = [[source, (block, port)] for port, source in enumerate(sources)]
    others += [[(block, port), sink] for port, sink in enumerate(sinks)][1:]
    return bench.items_a_second(block, sinks[0], also=others)


def _beside_stock(bench: Bench, twin: _Twin) -> Row:
    ours, stock = (
        1 / _outputs_a_second(bench, twin, each) for each in (_ours(twin, "cpu"), _stock(twin))
    )
    correct = _agrees_with_stock(twin, "cpu")
    return rate_row(
        f"CPU: {_title(twin)}", 1, ours, correct, "the stock block", stock, 0.9, unit="MS/s"
    )


def rows(bench: Bench) -> Iterator[Row]:
    for twin in _TWINS:
        yield _beside_copy(bench, twin) if bench.on_gpu else _beside_stock(bench, twin)
