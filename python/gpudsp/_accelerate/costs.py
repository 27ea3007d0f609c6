"""Estimates of time, in nanoseconds for one unit of a graph's relative rates.

They are for a fast desktop with a modest card, and a calibration scales them to this machine. Those
of the CPU follow `gpudsp bench cpu cpu-twins`.
"""

from typing import NamedTuple

from .._twins import DotProducts
from .calibration import UPLOADED_BYTE, Calibration
from .graph import Node
from .placement import Machine
from .twinless import facts_of


class Cost(NamedTuple):
    stock: float
    cpu: float
    """Of the twin."""
    gpu: float
    """Of the twin, without its calls."""


_DOT_PRODUCT, _REAL_PRODUCT = 10, 0.1  # a call of VOLK's, and each multiply in it
_OUR_SHARE_OF_DIRECT = 0.65
_SAMPLE_BY_FFT = 6
GPU_BYTE = 0.005
"""Of a kernel, on a modest card."""
_GPU_SERIAL_SAMPLE = 1000
_CACHE_MISSES_BYTE = 0.07  # of the stock block at a crossing, whose buffer is enlarged


def machine_for(device: str, calibration: Calibration) -> Machine:
    cores, cpu = calibration.cores, calibration.cpu
    if device == "cpu":
        return Machine(
            cores, has_bus=False, crossing_byte=0.02 * cpu, call_byte=0, round_trip=25_000 * cpu
        )
    # Calls and trips are mostly the scheduler's and the driver's work on the host.
    crossing = UPLOADED_BYTE * calibration.bus + _CACHE_MISSES_BYTE * cpu
    return Machine(
        cores, has_bus=True, crossing_byte=crossing, call_byte=0.005 * cpu, round_trip=60_000 * cpu
    )


def of_block(node: Node) -> Cost:
    moved = sum(stream.bytes for stream in node.streams())
    if node.twin is None:
        facts = facts_of(node.block.name())
        taps = node.output_rate * node.block.history()
        return Cost(facts.item * node.input_rate + facts.tap * taps + facts.byte * moved, 0, 0)
    work, values = node.twin.cost, node.values
    if isinstance(work, DotProducts):
        each = _DOT_PRODUCT + _REAL_PRODUCT * work.multiplies * work.taps(**values)
        direct = node.output_rate * work.for_each_output * each
        ours = _OUR_SHARE_OF_DIRECT * direct
        if work.has_fft_form:
            ours = min(ours, _SAMPLE_BY_FFT * node.input_rate)
        return Cost(direct, ours, GPU_BYTE * moved)
    gpu = _GPU_SERIAL_SAMPLE * node.input_rate if work.is_serial(**values) else work.gpu * moved
    return Cost(work.stock(**values) * moved, work.cpu(**values) * moved, gpu)


def tuner_bank_on_cpu(filters: list[Node]) -> float:
    # For each input sample; for each input sample and channel; and for each output sample.
    forward_ffts, product, inverse_fft = 4, 0.15, 5
    first = filters[0]
    each_channel = product * first.input_rate + inverse_fft * first.output_rate
    return forward_ffts * first.input_rate + len(filters) * each_channel
