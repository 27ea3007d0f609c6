"""GNU Radio's own examples under gpudsp run: the same samples, and sliders that work.

Files take the place of their hardware. Each is played by play_example.py, once without gpudsp.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import DEVICES
from gnuradio import gr
from harness import ROOT, SUPPORT, assert_close, command_line, noise
from test_companion import companion, place  # noqa: F401

FOLDER = Path(gr.prefix()) / "share/gnuradio/examples"
DEVICE = "fake" if len(DEVICES) > 1 else DEVICES[0]  # one is enough, and each takes minutes
WITH_STAND_INS = ("dtv", "fec", "vocoder")
HARDWARE = re.compile("audio|ctrlport|file|soapy|uhd")
NEEDS_THE_OUTSIDE = re.compile("iio|network|osmo|socket|tcp|tuntap|udp|video|xmlrpc|zeromq")
DOES_NO_WORK = {"blocks_file_source", "blocks_head", "blocks_null_sink"}
TAKES_PACKETS = {"blocks_repack_bits_bb"}  # in the examples, and so stays stock
# Feedback or a decision makes more of a twin's rounding, from these blocks on. The level that
# corr_est finds, also inside packet_rx, varies from one run of stock to the next.
MAGNIFIES = re.compile(
    "agc2|agc3|clock|corr_est|costas|equalizer|fll|fpll|mod_fc|modulator_fc|_mod$|ofdm_rx|peak|pll|"
    "packet_rx|quantizer|sync|vocoder_.*(encode|tx)"
)
# In the first, two threads share one encoder's state. The second hangs on noise.
UNRELIABLE_IN_STOCK = ("fecapi_async_encoders", "uhd_atsc_rx")
NUMPY_TYPES = {"complex": "c8", "float": "f4", "int": "i4", "short": "i2", "byte": "u1"}


def ids_in(path):
    return frozenset(re.findall(r"^  id: (\w+)", path.read_text(), re.MULTILINE))


def is_suitable(path):
    if path.stem in UNRELIABLE_IN_STOCK:
        return False
    ids = ids_in(path)
    twins = {id for id in ids if (ROOT / f"grc/gpudsp_{id}.block.yml").exists()}
    is_program = not re.search(
        r"generate_options: (hb|bokeh)|output_language: cpp", path.read_text()
    )
    may_run = path.parent.name in WITH_STAND_INS or not any(map(HARDWARE.search, ids))
    return (
        is_program
        and twins - DOES_NO_WORK - TAKES_PACKETS
        and may_run
        and not any(map(NEEDS_THE_OUTSIDE.search, ids))
    )


# Of examples that differ only in their settings, one is enough.
EXAMPLES = sorted(
    {ids_in(path): path for path in sorted(FOLDER.rglob("*.grc")) if is_suitable(path)}.values()
)


def signal_for(dtype):
    """A transport stream, speech-like audio, or noise."""
    if dtype == "byte":
        packets = np.random.default_rng(0).integers(0, 256, (4000, 188), "u1")
        packets[:, 0] = 0x47
        return packets
    if dtype == "short":
        return (1000 * noise(200_000, dtype="f4")).astype("i2")
    return noise(200_000, dtype=NUMPY_TYPES[dtype]) / 10


def replace_hardware(graph, signal):
    for block in [each for each in graph.get_enabled_blocks() if HARDWARE.search(each.key)]:
        edges = [
            each
            for each in graph.get_enabled_connections()
            if block in (each.source_block, each.sink_block)
        ]
        for edge in (each for each in edges if each.source_port.domain == "stream"):
            port = edge.source_port if edge.source_block is block else edge.sink_port
            form = {
                "type": {"fc32": "complex", "sc16": "int"}.get(port.dtype, port.dtype),
                "vlen": port.vlen,
            }
            if edge.source_block is block:
                path = os.path.abspath(f"{block.name}.in")
                (signal if signal is not None else signal_for(form["type"])).tofile(path)
                delegate = place(graph, "blocks_file_source", file=path, repeat=True, **form)
                graph.connect(delegate.sources[0], edge.sink_port)
            else:
                graph.connect(edge.source_port, place(graph, "blocks_null_sink", **form).sinks[0])
        block.state = "disabled"


def generate(platform, graph, name):
    """Its Python file, or None if Companion finds fault with it."""
    graph.options_block.params["id"].set_value(name)
    for block in graph.blocks:
        if "seed" in block.params and block.params["seed"].get_value() == "0":
            block.params["seed"].set_value("42")  # 0 means the time of day
    graph.rewrite()
    graph.validate()
    if not graph.is_valid():
        return None
    try:
        platform.Generator(graph, os.getcwd()).write()
    except AssertionError:  # as for a bypassed block with several inputs
        return None
    return os.path.abspath(f"{name}.py")


def broadcast(platform):
    """What the DVB-T transmitter's example sends, in the 16-QAM that the receiver's expects."""
    graph = platform.make_flow_graph(str(FOLDER / "dtv/dvbt_tx_8k.grc"))
    last = next(each for each in graph.blocks if each.key == "digital_ofdm_cyclic_prefixer")
    replace_hardware(graph, None)
    head = place(graph, "blocks_head", type="complex", num_items=300 * 8448)
    graph.connect(last.sources[0], head.sinks[0])
    graph.connect(
        head.sources[0], place(graph, "blocks_file_sink", type="complex", file="sent").sinks[0]
    )
    for key, value in ("generate_options", "no_gui"), ("run_options", "run"):
        graph.options_block.params[key].set_value(value)
    for block in graph.blocks:
        if "constellation" in block.params:
            block.params["constellation"].set_value("16qam")
        if "qtgui" in block.key and block.sinks:
            block.state = "disabled"
        elif block.key == "variable_qtgui_range":
            block.state = "disabled"
            place(graph, "variable", id=block.name, value=block.params["value"].get_value())
    subprocess.run(
        [sys.executable, generate(platform, graph, "transmitter")], check=True, timeout=200
    )
    return np.fromfile("sent", "c8")


def comparable_ports(graph):
    """By a name for each: the outputs that no block before them makes sensitive to rounding."""
    edges = [
        each for each in graph.get_enabled_connections() if each.source_port.domain == "stream"
    ]
    writers = {}
    for edge in edges:
        for port in (
            edge.source_port.resolve_virtual_source()
            if edge.source_block.key == "virtual_source"
            else [edge.source_port]
        ):
            writers.setdefault(edge.sink_block, []).append(port.parent_block)

    def is_sensitive(block):
        return bool(MAGNIFIES.search(block.key)) or any(map(is_sensitive, writers.get(block, [])))

    return {
        f"{edge.source_block.name}-{edge.source_port.key}": edge.source_port
        for edge in edges
        if not (edge.source_block.key == "virtual_source" or edge.source_block.get_bypassed())
        and not is_sensitive(edge.source_block)
    }


def play(start, *arguments):
    done = subprocess.run(
        [*start, SUPPORT / "play_example.py", *arguments],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": os.getcwd()},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=200,
    )
    return done.stdout.partition("errors of sliders:")[2].partition("\n")[0], done.stderr


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_example(companion, example, record_property):  # noqa: F811
    graph = companion.make_flow_graph(str(example))
    replace_hardware(graph, broadcast(companion) if example.stem == "dvbt_rx_8k" else None)
    if not (program := generate(companion, graph, "example")):
        pytest.skip("Companion finds fault with it here")
    ports = comparable_ports(graph)
    awaited = {name: example.stem == "dvbt_rx_8k" and "descramble" in name for name in ports}
    Path("taps.json").write_text(json.dumps(awaited))

    stock_errors, said = play([sys.executable], program, "taps.json", "stock.npz")
    if not stock_errors:
        pytest.skip("it fails here without gpudsp: " + said[-200:])
    ours = command_line("run", "--all", "--device", DEVICE)
    errors, said = play(ours, program, "taps.json", "ours.npz", "stock.npz")
    assert errors == stock_errors, said[-3000:]  # a few sliders call setters that do not exist
    assert re.search("moved [1-9]", said) and "back to stock" not in said

    stock, moved = np.load("stock.npz"), np.load("ours.npz")
    for name, wanted in stock.items():
        dtype = np.dtype(NUMPY_TYPES.get(ports[name].dtype, "u1"))
        assert len(moved[name]) >= len(wanted) * 7 // 8, name
        common = min(len(wanted), len(moved[name]))
        got, wanted = moved[name][:common].view(dtype), wanted[:common].view(dtype)
        if dtype == "i2":  # rounded from a float
            assert abs(got.astype(int) - wanted).max() <= 1, name
        elif "nlog10" in name:  # stock's has an error of its own size, even at 0 dB
            assert abs(got - wanted).max() < 1e-3, name
        elif not np.array_equal(got.view("u1"), wanted.view("u1")):
            print("comparing", name)
            assert_close(got, wanted, 1e-4 if dtype.kind in "cf" else 0)
    record_property("streams compared", len(stock))
    assert len(stock) > 0
    if example.stem == "dvbt_rx_8k":
        (received,) = (moved[name] for name in stock if awaited[name])
        packets = received[: len(received) // 188 * 188].reshape(-1, 188)
        sent = set(map(bytes, signal_for("byte")))
        assert len(packets) > 70 and set(map(bytes, packets)) <= sent
