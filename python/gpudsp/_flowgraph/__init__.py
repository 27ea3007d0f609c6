"""What we add to the methods of gr.top_block."""

from . import draining, failures


def install() -> None:
    failures.install()
    draining.install()
