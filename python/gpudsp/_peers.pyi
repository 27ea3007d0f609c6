from typing import Any

from gnuradio import gr
from numpy.typing import ArrayLike, NDArray

def scalar_lattice(reference: ArrayLike, desired: ArrayLike, stages: int, /) -> NDArray[Any]: ...

class IdleSource(gr.sync_block):  # type: ignore[misc]
    def __init__(self, itemsize: int, /) -> None: ...
