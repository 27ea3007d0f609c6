"""Moves an unmodified program's stock blocks to the GPU. docs/design.md tells how."""


def accelerate(
    *,
    explain: bool = False,
    move_all: bool = False,
    move_noise: bool = False,
    device: str | None = None,
    check: bool = False,
) -> None:
    """Moves the stock blocks of each flowgraph that starts from now on, where that pays.

    Call it before the blocks are made. `explain` prints where each one runs and why, `move_all`
    moves all that can move, and `move_noise` lets noise move even where its samples would change.
    `check` runs the stock blocks beside the moved ones, and prints how their results compare.
    """
    from . import listener, plan  # only now, since other programs need none of it

    listener.enable(plan.Options(explain, move_all, move_noise, device, check))
