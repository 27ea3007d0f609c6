"""Companion's Output Language C++. One program holds every block, so there is one build."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from gnuradio import gpudsp
from harness import assert_close
from test_companion import BLOCKS, companion, new_graph, place, usable_types  # noqa: F401

NAME = "True 'a' \"b\" \\ é gr.sizeof_x"


def cpp_graph(platform, name):
    graph = new_graph(platform, name)
    graph.options_block.params["output_language"].set_value("cpp")
    place(graph, "parameter", id="rate", type="intx", value=48001)
    return graph


def add_receiver(graph):
    """Its fields are arithmetic, a design, a computed list, a complex number and text."""
    chain = [
        place(graph, "gpudsp_analog_sig_source_x", samp_rate="rate", freq="rate / 8", offset="1j"),
        place(graph, "gpudsp_low_pass_filter", samp_rate="rate", cutoff_freq=6e3, width=2e3),
        place(graph, "gpudsp_fir_filter_xxx", type="ccc", taps="[k * 1j ** k for k in range(5)]"),
        place(graph, "gpudsp_blocks_multiply_const_vxx", const="samp_rate // 3e5"),
        place(graph, "gpudsp_blocks_head", num_items="rate"),
        place(graph, "gpudsp_recording_sink", path=repr(NAME), sample_rate="rate / 2"),
    ]
    for first, second in zip(chain, chain[1:], strict=False):
        graph.connect(first.sources[0], second.sinks[0])
    graph.rewrite()
    graph.validate()
    assert graph.get_error_messages() == []


def add_every_block(platform, graph):
    """Unconnected, so they are made and do not run. Returns those that have no C++."""
    Path("in.rf32").write_bytes(bytes(400))
    files = {"gpudsp_blocks_file_source": {"file": "in.rf32"}, "gpudsp_udp_source": {"port": 0}}
    files["gpudsp_blocks_file_sink"] = {"file": "out"}
    for key in (each for each in BLOCKS if "cpp" in platform.blocks[each].flags):
        for dtype in usable_types(platform, key):
            block = graph.new_block(key)  # place() would rewrite the whole graph each time
            settings = {"id": f"block_{len(graph.blocks)}", "type": dtype, **files.get(key, {})}
            for name in settings.keys() & block.params.keys():
                block.params[name].set_value(str(settings[name]))
    place(graph, "gpudsp_blocks_multiply_const_vxx", const="[1, rate]", vlen=2)
    tags = "[gr.tag_utils.python_to_tag((1, pmt.intern('a'), pmt.from_long(2)))]"
    place(graph, "gpudsp_blocks_vector_source_x", tags=tags)
    graph.rewrite()


def test_every_block_builds_and_a_receiver_gives_what_python_does(companion):  # noqa: F811
    if not shutil.which("cmake"):
        pytest.skip("needs CMake")
    graph = cpp_graph(companion, "program")
    add_receiver(graph)
    add_every_block(companion, graph)
    companion.Generator(graph, os.getcwd()).write()
    cached = ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"] if shutil.which("ccache") else []
    environment = {**os.environ, "CCACHE_BASEDIR": os.getcwd(), "GPUDSP_DEVICE": "cpu"}
    for step in (
        ["cmake", "-S", "program", "-B", "program/build", *cached],
        ["cmake", "--build", "program/build"],
        ["program/build/program", "--rate", "40001"],
    ):
        done = subprocess.run(step, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, (done.stdout + done.stderr)[:5000]
    recorded = gpudsp.open_recording(NAME)
    assert recorded.rate == 20000.5
    from_cpp = recorded.read()

    graph = cpp_graph(companion, "script")
    graph.options_block.params["output_language"].set_value("python")
    add_receiver(graph)
    companion.Generator(graph, os.getcwd()).write()
    for path in Path().glob("*.sigmf-*"):
        path.unlink()
    runpy.run_path("script.py")["script"](rate=40001).run()
    assert len(from_cpp) == 40001 and np.abs(from_cpp[-100:]).min() > 1
    assert_close(from_cpp, gpudsp.open_recording(NAME).read(), 1e-5)


def test_a_variable_s_setter_reaches_the_block(companion):  # noqa: F811
    graph = cpp_graph(companion, "setter")
    block = place(graph, "gpudsp_analog_sig_source_x", id="tone", freq="rate / 8")
    graph.rewrite()
    calls = [each for each in block.get_cpp_callbacks() if "rate / 8" in each or "(rate)" in each]
    assert calls == ["this->tone->set_frequency(double((double(rate) / 8)))"]


def test_a_value_that_cpp_cannot_follow_is_refused(companion):  # noqa: F811
    graph = cpp_graph(companion, "stale")
    place(graph, "gpudsp_fir_filter_xxx", taps="[1] * (rate // 1000)")
    graph.rewrite()
    with pytest.raises(Exception, match=r"C\+\+ cannot compute .* when rate changes"):
        companion.Generator(graph, os.getcwd()).write()


def test_a_block_without_cpp_says_so(companion):  # noqa: F811
    ours = (key for key in companion.blocks if key.startswith("gpudsp_"))
    without = [key for key in ours if "cpp" not in companion.blocks[key].flags]
    assert "gpudsp_accelerate" in without and len(without) < len(BLOCKS) / 8
    for key in without:
        assert "Output Language C++" in companion.blocks[key].documentation[""]
        block = place(cpp_graph(companion, "none"), key)
        block.validate()
        assert "This block does not support C++ output." in block.get_error_messages()
