"""The Python block that says itself how many items it takes and gives."""

import math
import operator
from typing import Any

from gnuradio import gr

from .hooks import Hooks, count_from
from .sync import Signature, UserBlock

_DONE, _CALLED_PRODUCE = -1, -2


class _Counts:
    """The items that one call has consumed or produced on each port, of `most`."""

    def __init__(self, verb: str, side: str, most: list[int]) -> None:
        self._verb, self._side, self._most = verb, side, most
        self.items = [0] * len(most)

    def add(self, port: int, items: int) -> None:
        if not 0 <= port < len(self.items):
            raise ValueError(f"the block {self._verb} on {self._side} {port}, which it lacks")
        total = self.items[port] + operator.index(items)
        if items < 0 or total > self._most[port]:
            raise ValueError(
                f"the block {self._verb} {items if items < 0 else total} items on {self._side} "
                f"{port}; this call allows from 0 to {self._most[port]}"
            )
        self.items[port] = total

    def add_to_each(self, items: int) -> None:
        for port in range(len(self.items)):
            self.add(port, items)


class _GeneralHooks(Hooks):
    def __init__(self, block: "basic_block") -> None:
        super().__init__(block)
        self.drains = type(block).drain is not basic_block.drain
        self.rate = 1.0
        self.counts: tuple[_Counts, _Counts] | None = None
        """Consumed and produced, during a call."""
        self._is_draining = False

    def start(self) -> None:
        self._is_draining = False
        super().start()

    def set_output_multiple(self, multiple: int) -> None:
        self.block.gateway.set_pace(self.rate, multiple)
        self.output_multiple = multiple

    def needs(self, inputs: int) -> list[int]:
        with self._calling():
            return self._new_items_for(self.output_multiple, inputs)

    def _new_items_for(self, room: int, inputs: int) -> list[int]:
        if not inputs:
            return []
        wanted = self.block.forecast(room, inputs)
        if not hasattr(wanted, "__len__") or len(wanted) != inputs or min(wanted) < 0:
            raise ValueError(
                f"forecast() returned {wanted!r}; it must return a count for each of the "
                f"{inputs} inputs"
            )
        return [max(math.ceil(items) - self.history.items, 0) for items in wanted]

    def _room_served_by(self, available: list[int], room: int) -> int:
        """The most whole multiples, within `room`, for which forecast() is content."""

        def is_served(multiples: int) -> bool:
            needed = self._new_items_for(multiples * self.output_multiple, len(available))
            return all(map(operator.le, needed, available))

        served, too_many = 0, room // self.output_multiple
        if is_served(too_many):
            return room
        while too_many - served > 1:
            middle = (served + too_many) // 2
            served, too_many = (middle, too_many) if is_served(middle) else (served, middle)
        return served * self.output_multiple

    def serve(
        self, inputs: list[int], outputs: list[int], available: list[int], room: int, is_last: bool
    ) -> tuple[list[int], list[int], bool]:
        """The items taken and given on each port, and whether the block has ended."""
        with self.at_work():
            served = self._room_served_by(available, room if outputs else self.output_multiple)
            is_starved = not served or not (outputs or any(available))
            self._is_draining |= is_last and is_starved
            if is_starved and not self._is_draining:
                return [0] * len(inputs), [0] * len(outputs), False
            if self._is_draining:
                available, served = [0] * len(inputs), room
            taken = _Counts("consumed", "input", available)
            given = _Counts("produced", "output", [served] * len(outputs))
            self.counts = taken, given
            try:
                output_items = self.output_items(outputs, served)
                if self._is_draining:
                    result = self.block.drain(output_items)
                else:
                    input_items = self.input_items(inputs, available)
                    result = self.block.general_work(input_items, output_items)
            finally:
                self.counts = None
            self.history.advance(taken.items)
        has_ended = self._note_result(result, given)
        return taken.items, given.items, has_ended or (self._is_draining and not any(given.items))

    def _note_result(self, result: Any, given: _Counts) -> bool:
        """Returns whether it ends the block."""
        if self._is_draining and not given.items:  # a sink has nothing to count
            return True
        method = "drain" if self._is_draining else "general_work"
        count = count_from(method, result)
        if count < _CALLED_PRODUCE:
            raise ValueError(
                f"{method}() returned {count}; it must return a number of items, "
                "gr.WORK_DONE or gr.WORK_CALLED_PRODUCE"
            )
        given.add_to_each(max(count, 0))
        return count == _DONE


class basic_block(UserBlock):
    """As gr.basic_block, but `general_work` gets arrays on the block's device, as in sync_block.

    It may also have a `drain`, for what it still holds when its input ends.
    """

    def __init__(
        self, name: str, in_sig: Signature, out_sig: Signature, *, device: str | None = None
    ) -> None:
        self.__general_hooks = _GeneralHooks(self)
        self.__tag_policy = gr.TPP_ALL_TO_ALL
        super().__init__(name, in_sig, out_sig, self.__general_hooks, None, device)

    def forecast(self, noutput_items: int, ninputs: int) -> list[int]:
        """The items, with the history, that each input must have for so many outputs."""
        return [noutput_items + self.history() - 1] * ninputs

    def general_work(self, input_items: list[Any], output_items: list[Any]) -> int:
        """Consumes, and returns the items written, gr.WORK_CALLED_PRODUCE or gr.WORK_DONE.

        The arrays are valid during this call only.
        """
        raise NotImplementedError(f"{type(self).__name__} has no general_work()")

    def drain(self, output_items: list[Any]) -> int:
        """Called once an input has ended short of the forecast, and again until it writes none."""
        return 0

    def __counts(self) -> tuple[_Counts, _Counts]:
        if self.__general_hooks.counts is None or not self.__general_hooks.is_calling():
            raise RuntimeError("only general_work() and drain() can consume and produce")
        return self.__general_hooks.counts

    def consume(self, which_input: int, how_many_items: int) -> None:
        self.__counts()[0].add(which_input, how_many_items)

    def consume_each(self, how_many_items: int) -> None:
        self.__counts()[0].add_to_each(how_many_items)

    def produce(self, which_output: int, how_many_items: int) -> None:
        self.__counts()[1].add(which_output, how_many_items)

    def __in_this_call(self, side: int, port: int) -> int:
        counts = self.__general_hooks.counts
        return counts[side].items[port] if counts and self.__general_hooks.is_calling() else 0

    def nitems_read(self, which_input: int) -> int:
        return int(self.gateway.nitems_read(which_input)) + self.__in_this_call(0, which_input)

    def nitems_written(self, which_output: int) -> int:
        return int(self.gateway.nitems_written(which_output)) + self.__in_this_call(1, which_output)

    def set_relative_rate(self, interpolation: float, decimation: float = 1) -> None:
        """The outputs for each input, by which tags move and buffers are sized."""
        rate = interpolation / decimation if decimation else math.inf
        if not 2**-32 <= rate <= 2**32:
            raise ValueError(f"the relative rate is {rate}; it must be from 2^-32 to 2^32")
        self.gateway.set_pace(rate, self.output_multiple())
        self.__general_hooks.rate = rate

    def set_tag_propagation_policy(self, policy: Any) -> None:
        # The C++ half passes tags on itself, before their items, while its policy is TPP_CUSTOM.
        passes = policy in (gr.TPP_ALL_TO_ALL, gr.TPP_ONE_TO_ONE)
        self.gateway.set_tag_propagation_policy(gr.TPP_CUSTOM if passes else gr.TPP_DONT)
        self.gateway.keep_tags_apart(policy == gr.TPP_ONE_TO_ONE)
        self.__tag_policy = policy

    def tag_propagation_policy(self) -> Any:
        return self.__tag_policy
