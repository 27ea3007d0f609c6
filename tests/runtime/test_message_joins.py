"""A block that gets messages from several branches, which our blocks run at other speeds."""

import threading

import pmt
import pytest
from beside_stock import WAYS, in_way
from gnuradio import blocks, gpudsp, gr
from harness import connected

IN, OUT = pmt.intern("in"), pmt.intern("out")


class Decoder(gr.sync_block):
    """Sends its name at its first samples, once `ready` returns."""

    def __init__(self, name, ready=lambda: None):
        super().__init__(name, ["f4"], None)
        self.message_port_register_out(OUT)
        self._ready = ready

    def work(self, input_items, output_items):
        if self.nitems_read(0) == 0:
            self._ready()
            self.message_port_pub(OUT, pmt.intern(self.name()))
        return len(input_items[0])


class Printer(gr.basic_block):
    """Keeps each message, and passes it on the first time."""

    def __init__(self, out_sig=None):
        super().__init__("printer", None, out_sig)
        self.heard, self.has_ended = set(), threading.Event()
        self.message_port_register_in(IN)
        self.message_port_register_out(OUT)
        self.set_msg_handler(IN, self.hear)

    def hear(self, message):
        if str(message) not in self.heard:
            self.heard.add(str(message))
            self.message_port_pub(OUT, message)

    def stop(self):
        self.has_ended.set()
        return True


def fork(m, decoders, message_edges):
    first, gain = blocks.vector_source_f([1] * 100), m.multiply_const_ff(2)
    flowgraph = connected([first, gain], *([gain, each] for each in decoders))
    for sender, receiver in message_edges:
        flowgraph.msg_connect(sender, "out", receiver, "in")
    return flowgraph


@WAYS
@pytest.mark.parametrize("has_relay", [False, True])
def test_the_first_branch_to_end_does_not_cut_off_the_other(device, way, has_relay):
    def program(m):
        printer, relay = Printer(), Printer()
        fast, slow = Decoder("fast"), Decoder("slow", lambda: printer.has_ended.wait(0.3))
        route = [(slow, relay), (relay, printer)] if has_relay else [(slow, printer)]
        fork(m, [fast, slow], [(fast, printer), *route]).run()
        return printer.has_ended.is_set() and "slow" in printer.heard

    assert in_way(way, program)


class Streamer(Printer):
    """Its stream stays empty."""

    def __init__(self):
        super().__init__(["f4"])

    def general_work(self, _input_items, _output_items):
        return 0


@WAYS
@pytest.mark.parametrize("leads_to", ["a stream", "itself"])
def test_a_receiver_that_leads_on_hears_both_branches(device, way, leads_to):
    def program(m):
        join, other = (Streamer(), None) if leads_to == "a stream" else (Printer(), Printer())
        fast, slow = Decoder("fast"), Decoder("slow", lambda: join.has_ended.wait(0.3))
        loop = [(join, other), (other, join)] if other else []
        flowgraph = fork(m, [fast, slow], [(fast, join), (slow, join), *loop])
        if not other:
            flowgraph.connect(join, blocks.null_sink(4))
        flowgraph.run()
        return join.has_ended.is_set() and "slow" in join.heard

    assert in_way(way, program)


class Relay(gr.sync_block):
    """Passes its stream on, and has a message port."""

    def __init__(self):
        super().__init__("relay", ["f4"], ["f4"])
        self.message_port_register_out(OUT)

    def work(self, input_items, output_items):
        output_items[0][:] = input_items[0]
        return len(output_items[0])


def test_a_sender_that_waits_for_the_receiver_s_stream_is_not_awaited(device):
    join, fast, held, adder = Streamer(), Decoder("fast"), Relay(), blocks.add_ff()
    flowgraph = fork(gpudsp, [fast], [(fast, join), (held, join)])
    flowgraph.connect(blocks.vector_source_f([1] * 100), blocks.repeat(4, 10_000), held, adder)
    flowgraph.connect(join, (adder, 1))
    flowgraph.connect(adder, blocks.null_sink(4))
    flowgraph.run()
    assert join.has_ended.is_set() and held.nitems_read(0) < 1_000_000


def test_a_branch_that_goes_on_is_not_awaited(device):
    printer, gain = Printer(), gpudsp.multiply_const_ff(2)
    short, endless = Decoder("short"), Decoder("endless")
    flowgraph = connected([blocks.null_source(4), gain, blocks.head(4, 9), short], [gain, endless])
    for each in short, endless:
        flowgraph.msg_connect(each, "out", printer, "in")
    flowgraph.start()
    has_ended = printer.has_ended.wait(60)
    flowgraph.stop()
    flowgraph.wait()
    assert has_ended


def test_receivers_that_feed_each_other_end(device):
    decoders, printers = [Decoder("a"), Decoder("b")], [Printer(), Printer()]
    edges = [*zip(decoders, printers, strict=True), printers, printers[::-1]]
    fork(gpudsp, decoders, edges).run()
    assert all(each.has_ended.is_set() for each in printers)


def test_a_receiver_does_not_wait_for_an_earlier_flowgraph(device):
    printer, decoders = Printer(), [Decoder(name) for name in "abcde"]
    earlier = fork(gpudsp, decoders[:4], [(each, printer) for each in decoders[:4]])
    earlier.run()
    printer.has_ended.clear()
    fork(blocks, decoders[4:], [(decoders[4], printer)]).run()
    assert printer.has_ended.is_set()
