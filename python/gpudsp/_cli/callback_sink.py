"""The end of a flowgraph whose samples the command handles itself."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gnuradio import gr

from .._samples import Array

_CALL_BYTES = 4 << 20


class CallbackSink(gr.sync_block):  # type: ignore[misc]
    """Hands each stretch of a stream to a function, and keeps its error for raise_any_error().

    A gpudsp.sync_block would carry the error too, but would first print its traceback.
    """

    def __init__(self, item: Any, take: Callable[[Array], None]) -> None:
        super().__init__("callback_sink", [np.dtype(item)], None)
        self._take = take
        self.items = 0
        self._error: Exception | None = None

    def follow(self, flowgraph: Any, writer: Any) -> None:
        """Connects it, with calls long enough for Python to keep up with a GPU."""
        item_bytes = self.input_signature().sizeof_stream_item(0)
        writer.set_min_output_buffer(0, _CALL_BYTES // item_bytes)
        flowgraph.connect(writer, self)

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
