"""The end of a flowgraph whose samples the command handles itself."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gnuradio import gr

from .._samples import Array


class CallbackSink(gr.sync_block):  # type: ignore[misc]
    """Hands each stretch of a stream to a function, and keeps its error for raise_any_error().

    A gpudsp.sync_block would carry the error too, but would first print its traceback.
    """

    def __init__(self, item: Any, take: Callable[[Array], None]) -> None:
        super().__init__("callback_sink", [np.dtype(item)], None)
        self._take = take
        self.items = 0
        self._error: Exception | None = None

    def work(self, input_items: list[Array], _output_items: list[Array]) -> int:
        try:
            self._take(input_items[0])
        except Exception as error:  # GNU Radio would hang on it
            self._error = error
            return -1
        self.items += len(input_items[0])
        return len(input_items[0])

    def raise_any_error(self) -> None:
        if self._error:
            raise self._error
