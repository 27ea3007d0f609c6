"""What accelerate() says on standard error."""

import os
from collections.abc import Iterator

from gnuradio import gr

from .graph import Node
from .plan import Plan
from .swaps import Twin


def summary(plan: Plan, remark: str) -> str:
    count = f"{len(plan.swap_of)} of {len(plan.graph.nodes)} blocks"
    place = "our CPU back end" if plan.device == "cpu" else plan.device
    moved = f"{count} to {place}" if plan.swap_of else count
    return f"gpudsp: moved {moved} ({remark})" if remark else f"gpudsp: moved {moved}"


def _place(plan: Plan, node: Node) -> str:
    swap = plan.swap_of.get(node)
    within = f", in {swap.name}" if swap and not isinstance(swap, Twin) else ""
    return (plan.device_of(node) or "stock") + within


def _crossings(plan: Plan) -> Iterator[str]:
    def gpu_of(node: Node) -> str:
        return "" if plan.device_of(node) == "cpu" else plan.device_of(node)

    for stream in plan.graph.streams():
        writer, port = stream.writer
        others = {gpu_of(each.node) for each in stream.readers} - {gpu_of(writer)}
        subject = f"output {port} of {writer.name}, in items of {stream.item_bytes} bytes"
        if gpu_of(writer) and writer.twin and writer.twin.path:
            yield f"  upload: {subject}"
        if gpu_of(writer) and others:
            yield f"  download: {subject}"
        yield from (f"  upload: {subject}" for other in others if other)


def explanation(plan: Plan) -> str:
    rows = [(n.name, _place(plan, n), plan.reasons[n]) for n in plan.graph.nodes]
    names, places = (max((len(row[k]) for row in rows), default=0) for k in (0, 1))
    lines = [f"  {name:{names}}  {place:{places}}  {reason}" for name, place, reason in rows]
    return "\n".join([*lines, *(list(_crossings(plan)) or ["  no stream crosses the bus"])])


def time_blocks() -> None:
    """Has GNU Radio count each block's time in work(), waits included, from the next start on."""
    os.putenv("GR_CONF_PERFCOUNTERS_ON", "True")  # os.environ is the program's
    os.putenv("GR_CONF_PERFCOUNTERS_CLOCK", "monotonic")
    gr.top_block()  # whose constructor sets the clock


def limit(plan: Plan) -> str:
    seconds = {
        node: max(block.pc_work_time_total() for block in blocks) / gr.high_res_timer_tps()
        for node in plan.graph.nodes
        for blocks in [plan.blocks[plan.swap_of[node]] if node in plan.swap_of else [node.block]]
    }
    if not any(seconds.values()):
        return "gpudsp: no block's time was counted"
    # Blocks on a GPU wait for those before them, so of several busy ones it is the first.
    slowest = next(node for node in seconds if seconds[node] >= 0.9 * max(seconds.values()))
    return (
        f"gpudsp: the run was limited by {slowest.name} ({_place(plan, slowest)}), "
        f"which was at work for {seconds[slowest]:.3g} s"
    )
