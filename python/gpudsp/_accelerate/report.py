"""What accelerate() says on standard error."""

import os
from collections.abc import Iterator, Sequence

from gnuradio import gr

from .graph import Node
from .plan import Plan
from .swaps import Twin


def summary(plan: Plan, remark: str) -> str:
    count = f"{len(plan.swap_of)} of {len(plan.graph.nodes)} blocks"
    place = "our CPU back end" if plan.target.name == "cpu" else plan.target.name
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


def _table(rows: Sequence[tuple[str, str, str]]) -> list[str]:
    names, places = (max((len(row[k]) for row in rows), default=0) for k in (0, 1))
    return [f"  {name:{names}}  {place:{places}}  {rest}" for name, place, rest in rows]


def explanation(plan: Plan) -> str:
    lines = _table([(n.name, _place(plan, n), plan.reasons[n]) for n in plan.graph.nodes])
    return "\n".join([*lines, *(list(_crossings(plan)) or ["  no stream crosses the bus"])])


def time_blocks() -> None:
    """Has GNU Radio count each block's time in work(), waits included, from the next start on."""
    os.putenv("GR_CONF_PERFCOUNTERS_ON", "True")  # os.environ is the program's
    os.putenv("GR_CONF_PERFCOUNTERS_CLOCK", "monotonic")
    gr.top_block()  # whose constructor sets the clock


def _stages(plan: Plan) -> Iterator[tuple[str, str, float]]:
    """The name, place and seconds of each block, or of several that moved as one."""
    for node in plan.graph.nodes:
        swap = plan.swap_of.get(node)
        nodes, blocks = (swap.nodes, plan.blocks[swap]) if swap else ([node], node.wiring.blocks)
        if node is nodes[0]:
            name = f"{node.name} and {len(nodes) - 1} more" if nodes[1:] else node.name
            # GNU Radio leaves the total unset until a block's first call.
            ticks = max(each.pc_work_time_avg() and each.pc_work_time_total() for each in blocks)
            yield name, plan.device_of(node) or "stock", ticks / gr.high_res_timer_tps()


def times(plan: Plan) -> str:
    stages = list(_stages(plan))
    seconds = [each for _, _, each in stages]
    if not any(seconds):
        return "gpudsp: no block's time was counted"
    total, longest = sum(seconds), max(seconds)
    ranked = sorted(stages, key=lambda stage: -stage[2])
    shares = _table([(name, place, f"{each / total:4.0%}") for name, place, each in ranked])
    # Blocks on a GPU wait for those before them, so of several busy ones it is the first.
    name, place, busy = next(stage for stage in stages if stage[2] >= 0.9 * longest)
    limit = f"gpudsp: the run was limited by {name} ({place}), which was at work for {busy:.3g} s"
    return "\n".join(["gpudsp: each block's share of the time at work:", *shares, limit])
