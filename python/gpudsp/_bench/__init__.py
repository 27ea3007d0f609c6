"""The benchmark. Each group's module has rows(bench), which times its work beside the peers."""

import importlib.util
import warnings
from collections.abc import Callable, Iterator, Sequence

from . import (
    adaptive,
    antennas,
    bursts,
    chains,
    channels,
    codes,
    cpu,
    everyday,
    fields,
    flowgraphs,
    listening,
    live,
    loops,
    memory,
    network,
    programs,
    propagation,
    receivers,
    search,
    sizes,
    slowest,
    start_up,
    sweep,
    transforms,
    twins,
)
from .harness import Bench, Row

__all__ = ["GROUPS", "Row", "rows_for"]

GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "programs": programs.rows,
    "chains": chains.rows,
    "start-up": start_up.rows,
    "sweep": sweep.rows,
    "sweep-large": sweep.rows_in_a_large_flowgraph,
    "everyday": everyday.rows,
    "transforms": transforms.rows,
    "adaptive": adaptive.rows,
    "receivers": receivers.rows,
    "antennas": antennas.rows,
    "loops": loops.rows,
    "bursts": bursts.rows,
    "search": search.rows,
    "codes": codes.rows,
    "channels": channels.rows,
    "propagation": propagation.rows,
    "fields": fields.rows,
    "flowgraphs": flowgraphs.rows,
    "live": live.rows,
    "network": network.rows,
    "listening": listening.rows,
    "memory": memory.rows,
    "twins": twins.rows,
    "slowest": slowest.rows,
    "cpu": cpu.rows,
    "cpu-twins": twins.rows,
    "cpu-codes": codes.rows,
    "cpu-loops": loops.rows,
    "cpu-programs": programs.rows,
    "cpu-start-up": start_up.rows,
    "sizes": sizes.rows,
}


def rows_for(
    device: str, groups: Sequence[str], quick: bool, command: Callable[[list[str]], int]
) -> Iterator[Row]:
    if unknown := [name for name in groups if name not in GROUPS]:
        raise ValueError(f"there is no group {unknown[0]}; the groups are {', '.join(GROUPS)}")
    chosen = list(groups) or [name for name in GROUPS if name != "sizes"]
    on_cpu = [name for name in chosen if name.startswith("cpu")]
    if chosen != on_cpu and not (device.startswith("cuda") and importlib.util.find_spec("cupy")):
        cause = "every group whose name does not begin with cpu needs a GPU, and CuPy as the peer"
        if groups:
            raise RuntimeError(cause)
        warnings.warn(cause, stacklevel=1)
        chosen = on_cpu
    for name in chosen:
        bench = Bench("cpu" if name in on_cpu else device, quick, command)
        yield from GROUPS[name](bench)
        bench.release_memory()
