"""What we add to the methods of gr.top_block."""

from . import failures, hooks, stock_buffers


def install() -> None:
    failures.install()
    hooks.install()
    hooks.listeners += [failures.Failures(), stock_buffers.StockBuffers()]
