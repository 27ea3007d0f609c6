"""Every block's YAML and every example, compiled by grcc and run.

Where there is no grcc, $GPUDSP_COMPILED_GRC may name a folder that a run elsewhere has filled.
"""

import ast
import importlib.util
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gnuradio import gpudsp
from gnuradio.gpudsp import _peers
from harness import IMPORTS_TESTS, ROOT, assert_close, noise, python, wait_until

BLOCKS = sorted(path.name.removesuffix(".block.yml") for path in (ROOT / "grc").iterdir())
BLOCKS.remove("gpudsp_accelerate")  # it has no ports; test_run_command.py runs it
BLOCKS.remove("gpudsp_waterfall_sink")  # it needs a window; the examples have it
EXAMPLES = sorted((ROOT / "examples").glob("*.grc"))
SAMPLE_TYPES = {
    "complex": "cf32",
    "fc64": "cf64",
    "float": "rf32",
    "f64": "rf64",
    "sc8": "ci8",
    "sc16": "ci16",
    "sc32": "ci32",
    "byte": "ri8",
    "short": "ri16",
    "int": "ri32",
}


@pytest.fixture(scope="module")
def companion():
    if not shutil.which("grcc") or not importlib.util.find_spec("gnuradio.grc"):
        pytest.skip("this GNU Radio has no Companion")
    from gnuradio import gr
    from gnuradio.grc.core.platform import Platform

    platform = Platform(
        name="test", prefs=gr.prefs(), version=gr.version(), version_parts=("3", "10", "0")
    )
    platform.build_library()
    return platform


def place(graph, key, **parameters):
    block = graph.new_block(key)
    for name, value in {"id": f"block_{len(graph.blocks)}", **parameters}.items():
        block.params[name].set_value(str(value))
    graph.rewrite()
    return block


def new_graph(platform, name):
    graph = platform.make_flow_graph()
    for key, value in ("id", name), ("generate_options", "no_gui"), ("run_options", "run"):
        graph.options_block.params[key].set_value(value)
    place(graph, "variable", id="samp_rate", value=1e6)
    return graph


def usable_types(platform, key):
    definition = platform.blocks[key]
    options = next((p["options"] for p in definition.parameters_data if p["id"] == "type"), [None])
    limited = re.search(r"type in (\[.*?\])", " ".join(definition.asserts))
    return ast.literal_eval(limited[1]) if limited else options


def type_settings(platform, key):
    if "chunks_to_symbols" in key:
        chunks, symbols = ("int", "short", "byte"), ("complex", "float")
        return [{"in_type": first, "out_type": second} for first in chunks for second in symbols]
    return [{"type": dtype} if dtype else {} for dtype in usable_types(platform, key)]


def graph_around(platform, key):
    """The block with its defaults, once for each of its sample types, between sources and sinks."""
    graph = new_graph(platform, key)
    for settings in type_settings(platform, key):
        dtype = settings.get("type")
        if "recording" in key:
            settings["path"] = "in.rf32" if "source" in key else f"out_{dtype}"
        if "file_source" in key:
            settings["file"] = "in.rf32"
        if "file_sink" in key:
            settings["file"] = f"out_{dtype}"
        if "vector_source" in key or "file_source" in key:
            settings["repeat"] = False
        if "udp" in key:
            settings["port"] = 0
        block = place(graph, key, **settings)
        for port in (each for each in block.sinks if each.domain == "stream"):
            form = {"type": port.dtype, "vlen": port.vlen}
            ones = {"type": SAMPLE_TYPES[port.dtype], "data": f"[1] * {2 * port.vlen}"}
            first = place(graph, "gpudsp_vector_source", **form | ones)
            limit = place(
                graph, "gpudsp_blocks_head", num_items=max(2, 70_000 // port.vlen), **form
            )
            graph.connect(first.sources[0], limit.sinks[0])
            graph.connect(limit.sources[0], port)
        for port in (each for each in block.active_sources if each.domain == "stream"):
            form = {"type": port.dtype, "vlen": port.vlen}
            if re.search("(analog.*|null|udp)_source", key):  # which never ends
                limit = place(graph, "gpudsp_blocks_head", **form)
                graph.connect(port, limit.sinks[0])
                port = limit.sources[0]
            graph.connect(port, place(graph, "gpudsp_blocks_null_sink", **form).sinks[0])
    graph.rewrite()
    return graph


@pytest.fixture(scope="module")
def compiled(request, tmp_path_factory):
    folder = Path(os.environ.get("GPUDSP_COMPILED_GRC") or tmp_path_factory.mktemp("grc"))
    if not any(folder.glob("*.py")):
        platform = request.getfixturevalue("companion")
        for key in BLOCKS:
            platform.save_flow_graph(str(folder / f"{key}.grc"), graph_around(platform, key))
        done = subprocess.run(
            ["grcc", "-o", folder, *folder.glob("*.grc"), *EXAMPLES], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    return folder


def test_every_block_has_a_definition(compiled):
    classes = {getattr(gpudsp, name) for name in gpudsp.__all__} - {gpudsp.block}
    classes = {each for each in classes if hasattr(each, "message_ports_in")}
    code = "".join((compiled / f"{key}.py").read_text() for key in BLOCKS)
    # These need a Vector Length above 1, which a test below gives them.
    by_lane = {f"{name}_const_v{suffix}" for name in ("add", "multiply") for suffix in ("cc", "ff")}
    assert classes == {
        getattr(gpudsp, name) for name in {*re.findall(r"gpudsp\.(\w+)\(", code), *by_lane}
    }
    assert all(each.__doc__ for each in classes)


def test_companion_finds_no_fault_in_the_files(companion):
    import yaml
    from gnuradio.grc.core import schema_checker

    checker = schema_checker.Validator(schema_checker.BLOCK_SCHEME)
    for path in (ROOT / "grc").iterdir():
        checker.run(yaml.safe_load(path.read_text()))
        assert checker.messages == [], path.name


def stock_ids(platform):
    return [id for key in BLOCKS if (id := key.removeprefix("gpudsp_")) in platform.blocks]


def test_a_stock_id_keeps_every_field_and_option(companion):
    assert len(stock_ids(companion)) > 70
    graph = new_graph(companion, "fields")
    for id in stock_ids(companion):
        stock, ours = place(graph, id), place(graph, f"gpudsp_{id}")
        # The others only change how the block is drawn.
        for name in set(stock.params) - {"bus_structure_sink", "bus_structure_source", "showports"}:
            assert name in ours.params, (id, name)
            if stock.params[name].dtype == "enum" and ours.params[name].dtype == "enum":
                assert set(stock.params[name].options) <= set(ours.params[name].options), (id, name)


@pytest.mark.parametrize(
    ("id", "settings"),
    [
        ("fir_filter_xxx", {"type": "ccf", "decim": 5, "taps": "[1, 2, 3]", "samp_delay": 1}),
        ("rational_resampler_xxx", {"type": "ccc", "interp": 3, "decim": 7}),
        ("blocks_multiply_const_vxx", {"type": "float", "const": 0.25}),
        ("blocks_multiply_const_vxx", {"type": "complex", "const": "[1j, 2]", "vlen": 2}),
        ("blocks_add_const_vxx", {"type": "float", "const": "[1, 2]", "vlen": 2}),
        ("blocks_head", {"type": "float", "num_items": 77}),
        ("blocks_copy", {"type": "float"}),
        ("blocks_throttle", {"type": "float"}),
        (
            "low_pass_filter",
            {"type": "interp_fir_filter_fff", "interp": 3, "cutoff_freq": 1e5, "width": 5e4},
        ),
        (
            "band_pass_filter",
            {
                "type": "fir_filter_fcc",
                "decim": 2,
                "high_cutoff_freq": 2e5,
                "low_cutoff_freq": 1e5,
                "width": 5e4,
            },
        ),
        ("pfb_arb_resampler_xxx", {"type": "ccf", "rrate": 0.5, "taps": ""}),
        ("pfb_decimator_ccf", {"decim": 3, "channel": 1, "taps": "[]", "fft_filts": False}),
        ("pfb_interpolator_ccf", {"interp": 3, "taps": "[1, 2, 3, 4]"}),
        ("blocks_threshold_ff", {"low": 3, "high": 9}),
        ("analog_agc3_xx", {"attack_rate": 0.1, "decay_rate": 0.01}),
        ("analog_feedforward_agc_cc", {"num_samples": 5}),
    ],
)
def test_a_stock_file_with_our_id_gives_the_same_stream(companion, device, id, settings):
    graph = new_graph(companion, "both")
    stock = place(graph, id, **settings)
    saved = {name: each.get_value() for name, each in stock.params.items() if name != "id"}
    ours = place(
        graph, f"gpudsp_{id}", **{name: saved[name] for name in saved if name != "showports"}
    )
    for name, block in ("stock", stock), ("ours", ours):
        taken, given = block.sinks[0], block.sources[0]
        source = place(
            graph,
            "blocks_vector_source_x",
            type=taken.dtype,
            vlen=taken.vlen,
            repeat=False,
            vector="[n % 17 for n in range(6000)]",
        )
        sink = place(graph, "blocks_vector_sink_x", id=name, type=given.dtype, vlen=given.vlen)
        graph.connect(source.sources[0], taken)
        graph.connect(given, sink.sinks[0])
    graph.rewrite()
    graph.validate()
    assert graph.get_error_messages() == []
    companion.Generator(graph, os.getcwd()).write()
    flowgraph = runpy.run_path("both.py")["both"]()
    flowgraph.run()
    got, expected = flowgraph.ours.data(), flowgraph.stock.data()
    assert len(got) == pytest.approx(len(expected), rel=0.02)
    common = min(len(got), len(expected))
    assert_close(got[:common], np.array(expected[:common]), 1e-5)


def test_a_slider_takes_effect_or_the_block_says_that_it_cannot(companion, capfd):
    graph = new_graph(companion, "slider")
    place(graph, "variable", id="knob", value=2)
    block = place(graph, "gpudsp_fir_filter_xxx", id="fir", decim="knob", taps="[knob]")
    graph.connect(place(graph, "blocks_null_source").sources[0], block.sinks[0])
    graph.connect(block.sources[0], place(graph, "blocks_null_sink").sinks[0])
    graph.rewrite()
    companion.Generator(graph, os.getcwd()).write()
    flowgraph = runpy.run_path("slider.py")["slider"]()
    flowgraph.set_knob(3)
    assert flowgraph.fir.taps() == [3]
    assert "Decimation cannot change" in capfd.readouterr().err


@pytest.mark.parametrize("key", BLOCKS)
def test_block(compiled, device, small_buffers, key):
    noise(100, dtype="f4").tofile("in.rf32")
    flowgraph = runpy.run_path(str(compiled / f"{key}.py"))[key]()
    for each in vars(flowgraph).values():
        if isinstance(each, gpudsp.udp_source):
            _peers.send_udp(each.port(), np.zeros(8200, "u1"), 8200, 2)
    flowgraph.run()
    sinks = [
        each
        for each in vars(flowgraph).values()
        if isinstance(each, gpudsp.template_search | gpudsp.recording_sink)
        or (isinstance(each, gpudsp.block) and not each.output_signature().max_streams())
    ]
    assert sinks
    in_use = sum(sink.nitems_read(0) > 0 for sink in sinks)
    assert in_use == (len(sinks) / 2 if "selector" in key else len(sinks))  # one of two outputs


@pytest.mark.parametrize(
    ("key", "settings", "message"),
    [
        ("gpudsp_lattice", {"stages": 2000}, "1 <= stages <= 1024"),
        ("gpudsp_channelizer", {"select": "[9]"}, "max(select) < channels"),
        ("gpudsp_fft_vxx", {"fft_size": 512}, "len(window) in (0, fft_size)"),
        ("gpudsp_twiddle", {"matrix": "[[1, 2]]"}, "shape(matrix)[-1] == channels"),
        ("gpudsp_blocks_add_xx", {"type": "short"}, "type in ['complex', 'float']"),
        ("gpudsp_blocks_add_xx", {"device": "gpu"}, "'auto', 'cpu', 'cuda'"),
    ],
)
def test_a_bad_parameter_turns_the_block_red(companion, key, settings, message):
    block = place(new_graph(companion, "bad"), key, **settings)
    block.validate()
    assert any(message in text for text in block.get_error_messages())


def test_selected_channels_show_as_ports(companion):
    block = place(
        new_graph(companion, "two"), "gpudsp_channelizer", channels=16, select="[1, 15]", ports=True
    )
    assert [port.vlen for port in block.sources] == [1, 1]


def output_of(script):
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    return [float(number) for number in re.findall(r"-?\d+\.\d+", done.stdout)]


def test_cancel_interferer(compiled, device):
    curve = output_of(compiled / "cancel_interferer.py")
    assert len(curve) == 10
    assert curve[-1] < curve[0] / 3


def test_fm_band(compiled, device):
    output_of(compiled / "fm_band.py")
    audio = gpudsp.open_recording(*Path().glob("stations_*.sigmf-meta"))
    assert (audio.channels, audio.samples, audio.rate) == (20, 40_000, 40e3)
    for station in range(20):
        amplitude = 2 * abs(np.fft.rfft(audio.read(20_000, channel=station).real)) / 20_000
        assert 2 * amplitude.argmax() == 500 * (station + 1)
        assert amplitude.max() == pytest.approx(1 / 3, rel=0.02)


def test_fibre_link(compiled, device):
    received, recovered = output_of(compiled / "fibre_link.py")
    assert received > 0
    assert recovered < -20


def test_python_block(compiled, device):
    if device.startswith("cuda"):
        pytest.importorskip("cupy")
    assert output_of(compiled / "python_block.py") == [2]


def run_with_a_window(path):
    """Runs a Qt example until it has plotted."""
    from PyQt5 import Qt
    from test_waterfall_sink import click

    application = Qt.QApplication([])
    sys.path.append(os.path.dirname(path))  # for its embedded blocks
    program = runpy.run_path(path)
    flowgraph = program[Path(path).stem]()
    if "snippets_main_after_init" in program:
        program["snippets_main_after_init"](flowgraph)
    if path.endswith("live_radio.py"):
        flowgraph.limit.samples = 50_000
    flowgraph.start()
    flowgraph.show()

    def until(condition):
        wait_until(lambda: application.processEvents() or condition())

    plots_spectra = path.endswith(("spectrum.py", "accelerated.py"))
    until(lambda: flowgraph.plot.nitems_read(0) > (5 if plots_spectra else 10**6))
    scrolled = flowgraph.top_scroll
    assert scrolled.verticalScrollBar().maximum() == scrolled.horizontalScrollBar().maximum() == 0
    if path.endswith("live_radio.py"):
        until(lambda: flowgraph.limit.nitems_read(0) > 300_000)
    if path.endswith("waterfall.py"):
        until(lambda: flowgraph.plot._view.image.image is not None)
        click(flowgraph.plot, 100.4e6)
        until(lambda: abs(flowgraph.tuner.center_freq() - 2.4e6) < 1e5)
    flowgraph.stop()
    flowgraph.wait()
    return flowgraph  # dropped here, it would leave GNU Radio's Qt sinks with freed widgets


@pytest.mark.parametrize("name", ["spectrum", "accelerated", "live_radio", "waterfall"])
def test_qt_examples_need_no_radio(compiled, device, name):
    if not all(map(importlib.util.find_spec, ("gnuradio.qtgui", "pyqtgraph"))):
        pytest.skip("needs GNU Radio's Qt sinks, and pyqtgraph")
    script = (
        f"from test_companion import *; kept = run_with_a_window({str(compiled / f'{name}.py')!r})"
    )
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": os.getcwd()}
    python(f"{IMPORTS_TESTS}; {script}", env=environment)
    if name == "live_radio":
        recorded = gpudsp.open_recording(*Path().glob("channel_1_*.sigmf-meta"))
        assert recorded.samples == 50_000
        assert abs(recorded.read(100)) == pytest.approx(1, abs=1e-3)


def test_no_example_overwrites_a_capture():
    assert [path.name for path in EXAMPLES if "overwrite" in path.read_text()] == []


HIER_WATERFALL = """
from PyQt5 import Qt
from gnuradio import gpudsp, gr
from harness import noise, wait_until
application = Qt.QApplication([])
from inner import inner
display, flowgraph = inner(), gr.top_block()
x = noise(1_000_000, dtype="f4") / 1000
x[::4] += 1
flowgraph.connect(gpudsp.vector_source(x, dtype="rf32"), display)
flowgraph.run()
display.show()
wait_until(lambda: application.processEvents() or display.plot._view.image.image is not None)
hz, levels = display.plot._view.hold.getData()
level = levels[abs(hz - 25e4) < 5e3].max().round()
print(display.isAncestorOf(display.plot.qwidget()), display.plot.db_range(), level)
"""


def test_the_waterfall_works_in_a_qt_hier_block(companion, monkeypatch):
    pytest.importorskip("PyQt5.QtCore")  # first, or pyqtgraph may choose another Qt for good
    pytest.importorskip("pyqtgraph")
    monkeypatch.setattr(companion.config, "hier_block_lib_dir", os.getcwd())  # not the user's
    graph = new_graph(companion, "inner")
    graph.options_block.params["generate_options"].set_value("hb_qt_gui")
    sink = place(graph, "gpudsp_waterfall_sink", id="plot", type="rf32", auto_range=False)
    graph.connect(place(graph, "pad_source", type="float").sources[0], sink.sinks[0])
    graph.rewrite()
    graph.validate()
    assert graph.get_error_messages() == []
    companion.Generator(graph, os.getcwd()).write()
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    assert "True (-100.0, 0.0) -6.0" in python(IMPORTS_TESTS + HIER_WATERFALL, env=environment)
