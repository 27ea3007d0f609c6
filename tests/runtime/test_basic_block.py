"""Python blocks that count for themselves, beside the same classes on GNU Radio's bases."""

import gc
import json
import weakref
from pathlib import Path

import pmt
import pytest
from gnuradio import blocks, gpudsp, gr
from harness import (
    Sink,
    assert_close,
    connected,
    noise,
    python,
    run,
    running,
    source,
    tag,
    tags_of,
    wait_until,
)

IN, OUT = pmt.intern("in"), pmt.intern("out")


@pytest.fixture(autouse=True, params=["small_buffers", "large_buffers"])
def buffers(request):
    request.getfixturevalue(request.param)


@pytest.fixture(autouse=True)
def cupy_on_a_gpu(device):
    if device.startswith("cuda"):
        pytest.importorskip("cupy")


def gate(module):
    """The count depends on the samples, and a call takes only some of what it is offered."""

    class Gate(module.basic_block):
        def general_work(self, input_items, output_items):
            x = input_items[0][: min(len(output_items[0]), 3001)]
            kept = x[x > 0]
            output_items[0][: len(kept)] = kept
            self.consume(0, len(x))
            return len(kept)

    return Gate("gate", ["f4"], ["f4"])


def smoother(module):
    """Takes 30 for every 10, and trusts the forecast."""

    class Smoother(module.basic_block):
        def forecast(self, noutput_items, ninputs):
            return [3 * noutput_items + self.history() - 1]

        def general_work(self, input_items, output_items):
            x, count = input_items[0], len(output_items[0])
            assert count % 10 == 0
            output_items[0][:] = x[: 3 * count : 3] + x[6 : 3 * count + 6 : 3]
            self.consume_each(3 * count)
            return count

    block = Smoother("smoother", ["f4"], ["f4"])
    block.set_history(7)
    block.set_output_multiple(10)
    block.set_relative_rate(1, 3)
    return block


def splitter(module):
    """Each port has its own count."""

    class Splitter(module.basic_block):
        def forecast(self, noutput_items, ninputs):
            return [2 * noutput_items, noutput_items]

        def general_work(self, input_items, output_items):
            count = len(output_items[0])
            sums = input_items[0][: 2 * count : 2] + input_items[1][:count]
            for port, part in enumerate([sums[sums > 1], sums[sums <= 1]]):
                output_items[port][: len(part)] = part
                self.produce(port, len(part))
            self.consume(0, 2 * count)
            self.consume(1, count)
            return gr.WORK_CALLED_PRODUCE

    return Splitter("splitter", ["f4"] * 2, ["f4"] * 2)


def echo(module):
    class Echo(module.basic_block):
        def general_work(self, input_items, output_items):
            count = len(output_items[0])
            output_items[0][:] = input_items[0][:count]
            for seen in self.get_tags_in_window(0, 0, count, pmt.intern("mark")):
                self.add_item_tag(0, seen.offset, pmt.intern("echo"), seen.value, self.alias_pmt())
            before = self.nitems_read(0)
            self.consume(0, count)
            assert self.nitems_read(0) == before + count
            return count

    block = Echo("echo", ["f4"], ["f4"])
    block.set_tag_propagation_policy(gr.TPP_DONT)
    return block


def difference(module, base="sync_block", *rate):
    class Difference(getattr(module, base)):
        def work(self, input_items, output_items):
            x = input_items[0][4:] - input_items[0][:-4]
            output_items[0][:] = x.repeat(3) if base == "interp_block" else x[:: (*rate, 1)[0]]
            return len(output_items[0])

    block = Difference("difference", ["f4"], ["f4"], *rate)
    block.set_history(5)
    return block


def results(block, lengths, outputs, around):
    marks = [tag(at, key, at) for at in (0, 8, 20_000) for key in ("mark", "other")]
    sinks = [blocks.vector_sink_f() for _ in range(outputs)]
    chains = [
        [blocks.vector_source_f(noise(n, dtype="f4"), tags=marks), *around(), (block, port)]
        for port, n in enumerate(lengths)
    ]
    run(*chains, *([(block, port), *around(), sink] for port, sink in enumerate(sinks)))
    return [(sink.data(), sorted(tags_of(sink))) for sink in sinks]


@pytest.mark.parametrize("around", [list, lambda: [gpudsp.multiply_const_ff(1)]], ids=["a", "b"])
@pytest.mark.parametrize(
    ("make", "arguments", "lengths", "outputs"),
    [
        (gate, (), [100_001], 1),
        (smoother, (), [100_001], 1),
        (splitter, (), [100_001, 45_000], 2),
        (echo, (), [50_000], 1),
        (difference, (), [50_000], 1),
        (difference, ("decim_block", 4), [50_000], 1),
        (difference, ("interp_block", 3), [50_000], 1),
    ],
)
def test_as_in_gnu_radio(make, arguments, lengths, outputs, around):
    stock = make(gr, *arguments)
    expected = results(stock, lengths, outputs, list)
    found = results(make(gpudsp, *arguments), lengths, outputs, around)
    for (data, tags), (stock_data, stock_tags) in zip(found, expected, strict=True):
        assert len(stock_data) > 1000
        assert_close(data, stock_data, 0)
        if make is not splitter:  # in GNU Radio, tags race with the items that produce() sends
            assert tags == stock_tags


class Reverser(gpudsp.basic_block):
    """Gives nothing until the end, and then more than one call has room for."""

    def start(self):
        self.held = self.xp.empty(0, "f4")

    def general_work(self, input_items, output_items):
        count = min(map(len, input_items))
        self.held = self.xp.concatenate([sum(x[:count] for x in input_items)[::-1], self.held])
        self.consume_each(count)
        return 0

    def drain(self, output_items):
        if not output_items:
            return self.message_port_pub(OUT, pmt.from_long(len(self.held)))
        count = min(len(self.held), len(output_items[0]))
        output_items[0][:count], self.held = self.held[:count], self.held[count:]
        return count


@pytest.mark.parametrize("outputs", [["f4"], None])
@pytest.mark.parametrize("lengths", [[1], [70_001], [70_001, 50_000], [3, 70_001]])
def test_drain_comes_after_every_item(lengths, outputs):
    streams, count = [noise(n, dtype="f4") for n in lengths], min(lengths)
    block = Reverser("reverser", ["f4"] * len(lengths), outputs)
    sink, heard = Sink("f4"), blocks.message_debug()
    block.message_port_register_out(OUT)
    chains = [[source(x), (block, port)] for port, x in enumerate(streams)]
    flowgraph = connected(*chains, *([[block, sink]] if outputs else []))
    flowgraph.msg_connect(block, "out", heard, "store")
    flowgraph.run()
    if outputs:
        assert_close(sink.data(), sum(x[:count] for x in streams)[::-1], 0)
    else:
        assert (heard.num_messages(), pmt.to_long(heard.get_message(0))) == (1, count)


class Sender(gpudsp.basic_block):
    """Turns each message into that many ones, and passes it on."""

    def __init__(self, in_sig=None, out_sig=None):
        super().__init__("sender", in_sig, out_sig)
        self.left = 0
        self.message_port_register_in(IN)
        self.message_port_register_out(OUT)
        self.set_msg_handler(IN, self.handle)

    def handle(self, message):
        self.left += {7: 7, 30_000: 30_000}[pmt.to_long(message)]
        self.message_port_pub(OUT, message)

    def general_work(self, input_items, output_items):
        count = min(self.left, len(output_items[0]))
        output_items[0][:count] = 1
        self.left -= count
        return count


def test_an_idle_source_takes_messages():
    sender, sink = Sender(None, ["f4"]), blocks.vector_sink_f()
    with running([sender, sink]):
        for count, total in (7, 7), (30_000, 30_007), (7, 30_014):
            sender._post(IN, pmt.from_long(count))
            wait_until(lambda total=total: len(sink.data()) == total)
    assert set(sink.data()) == {1}


def test_a_block_of_messages_alone_passes_them_on_and_is_freed():
    flowgraph, sender, heard = gr.top_block(), Sender(), blocks.message_debug()
    flowgraph.msg_connect(sender, "out", heard, "store")
    flowgraph.start()
    sender._post(IN, pmt.from_long(7))
    wait_until(heard.num_messages)
    flowgraph.stop()
    flowgraph.wait()
    assert (sender.left, pmt.to_long(heard.get_message(0))) == (7, 7)
    alive = weakref.ref(sender)
    del flowgraph, sender
    gc.collect()
    Sender()
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("out_sig", [None, ["f4"]])
def test_a_handlers_error_ends_the_flowgraph(out_sig):
    sender = Sender(None, out_sig)
    flowgraph = connected(*([[sender, blocks.null_sink(4)]] if out_sig else []))
    flowgraph.msg_connect(blocks.message_strobe(pmt.from_long(13), 10), "strobe", sender, "in")
    with pytest.raises(KeyError, match="13"):
        flowgraph.run()


@pytest.mark.parametrize(
    ("method", "code", "cause"),
    [
        ("general_work", lambda self, i, o: self.consume(0, len(i[0]) + 1), "consumed .* input 0"),
        ("general_work", lambda self, i, o: self.consume(1, 1), "input 1, which it lacks"),
        ("general_work", lambda self, i, o: self.produce(0, -1), "produced -1 items"),
        ("general_work", lambda self, i, o: len(o[0]) + 1, "produced .* output 0"),
        ("general_work", lambda self, i, o: None, "general_work.. returned None"),
        ("general_work", lambda self, i, o: -3, "general_work.. returned -3"),
        ("forecast", lambda self, n, ports: None, "forecast.. returned None"),
        ("forecast", lambda self, n, ports: [10**9], "needs 1000000000 items at once"),
        ("forecast", lambda self, n, ports: self.reset(), "would wait"),
        ("start", lambda self: self.consume_each(1), "only general_work"),
    ],
)
def test_mistakes_are_named(method, code, cause):
    block = type("Faulty", (gpudsp.basic_block,), {method: code})("faulty", ["f4"], ["f4"])
    with pytest.raises((TypeError, ValueError, RuntimeError), match=cause):
        run([blocks.null_source(4), block, blocks.null_sink(4)])


@pytest.mark.parametrize("after_ours", [False, True])
def test_a_forecast_of_most_of_the_buffer_is_met(after_ours):
    class Frames(gpudsp.basic_block):
        def forecast(self, noutput_items, ninputs):
            return [12_000]

        def general_work(self, input_items, output_items):
            output_items[0][0] = input_items[0][11_999]
            self.consume(0, 12_000)
            return 1

    x, sink = noise(100_000, dtype="f4"), Sink("f4")
    run(
        [
            source(x),
            *[gpudsp.multiply_const_ff(1)] * after_ours,
            Frames("frames", ["f4"], ["f4"]),
            sink,
        ]
    )
    assert_close(sink.data(), x[11_999::12_000], 0)


@pytest.mark.parametrize(("make", "rate"), [(gate, None), (smoother, 1e6)])
def test_a_recording_trusts_only_a_declared_rate(make, rate):
    radio = blocks.vector_source_f(noise(3000, dtype="f4"), tags=[tag(0, "rx_rate", 3e6)])
    run([radio, make(gpudsp), gpudsp.recording_sink("out", dtype="rf32")])
    metadata = json.loads(Path("out.sigmf-meta").read_text())
    assert metadata["global"].get("core:sample_rate") == rate


@pytest.mark.parametrize("imported_early", [True, False])
def test_work_that_initialises_torch_is_on_the_blocks_stream(device, imported_early):
    if not device.startswith("cuda"):
        pytest.skip("only a GPU has streams")
    pytest.importorskip("torch")
    python(f"""
import numpy as np
from gnuradio import blocks, gpudsp, gr
{"import torch" * imported_early}
class Slow(gpudsp.sync_block):
    def work(self, input_items, output_items):
        import torch
        x, y = torch.from_dlpack(input_items[0]), torch.from_dlpack(output_items[0])
        streams.append(torch.cuda.current_stream().cuda_stream)
        torch.neg(x + 1, out=y)
        torch.cuda._sleep(10_000_000)
        torch.neg(x, out=y)
        return len(y)
streams, x = [], np.arange(100_000, dtype="f4")
flowgraph, slow, sink = gr.top_block(), Slow("slow", ["f4"], ["f4"]), blocks.vector_sink_f()
flowgraph.connect(blocks.vector_source_f(x), slow, sink)
flowgraph.run()
assert np.array_equal(sink.data(), -x)
assert set(streams[{int(not imported_early)}:]) == {{slow._op().stream}}
""")
