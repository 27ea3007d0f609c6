"""gpudsp run, and the GPU Accelerate block."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gnuradio.gpudsp._bench.workloads import PROGRAMS
from harness import command, command_line, python
from test_companion import companion, new_graph, place  # noqa: F401

DOUBLING = """
from gnuradio import blocks, gr
top, sink = gr.top_block(), blocks.vector_sink_f()
top.connect(blocks.vector_source_f([1, 2]), blocks.multiply_const_ff(2), sink)
top.run()
print(sink.data())
"""


def finished(*arguments, **options):
    return subprocess.run(
        command_line("run", *arguments), capture_output=True, text=True, timeout=200, **options
    )


@pytest.mark.parametrize("options", [["--all"], []], ids=["all", "by cost"])
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda each: each.name)
def test_a_stock_program_gives_the_same_output(device, program, options):
    script = program.script
    program.stretch()[:-12_345].tofile("in")
    subprocess.run([sys.executable, script, "in", "stock"], check=True, capture_output=True)
    said = command("run", *options, script, "in", "ours")
    assert "moved 0 " not in said
    assert program.agree(Path("ours"), Path("stock"))


def test_arguments_streams_and_status_are_the_program_s(device):
    Path("folder").mkdir()
    Path("folder/beside.py").write_text("word = 'found'")
    ending = "import beside, sys; print(beside.word, __name__, sys.argv, input()); sys.exit(5)"
    Path("folder/program.py").write_text(DOUBLING + ending)
    done = finished("--all", "folder/program.py", "--all", "-m", "a b", "--", "-h", input="typed")
    arguments = ["folder/program.py", "--all", "-m", "a b", "--", "-h"]
    assert done.stdout == f"[2.0, 4.0]\nfound __main__ {arguments} typed\n"
    assert done.stderr.startswith("gpudsp: moved 2 of 3 blocks") and done.stderr.count("\n") == 1
    assert done.returncode == 5


def test_a_module(device):
    Path("doubling.py").write_text(DOUBLING + "import sys; print(sys.argv[1:])")
    done = finished("--all", "-m", "doubling", "--explain", "--", "-1")
    assert done.stdout == "[2.0, 4.0]\n['--explain', '--', '-1']\n"
    assert done.stderr.startswith("gpudsp: moved 2 of 3 blocks") and done.stderr.count("\n") == 1


@pytest.mark.parametrize("words", [["lasting.py"], ["-m", "lasting"]])
def test_the_program_s_globals_outlast_its_last_line(words):
    Path("lasting.py").write_text("""
import atexit, os, pickle, weakref
class Kept: pass
kept = Kept()
atexit.register(lambda *given: print(*(each() for each in given)), weakref.ref(kept))
atexit.register(pickle.dumps, Kept)
print(os.path.isabs(__file__))
""")
    done = finished(*words)
    assert done.stdout.startswith("True\n<__main__.Kept object") and done.stderr == ""


DESCRIBES_ITSELF = """
import os, sys
print(sorted(sys.modules), sys.path, sys.argv, globals().get("__file__"), __name__, __spec__)
print(sorted(os.environ.items()), sys.flags)
"""


@pytest.mark.parametrize(
    "words",
    [
        ["it.py", "-x"],
        ["app"],
        ["app.zip"],
        ["-m", "it"],
        ["-c", DESCRIBES_ITSELF, "a"],
        ["-"],
        ["-u", "-O", "it.py"],
    ],
    ids=["script", "folder", "archive", "module", "code", "input", "options"],
)
def test_a_program_starts_as_under_python(words):
    Path("it.py").write_text(DESCRIBES_ITSELF.replace(", __spec__", ""))
    Path("app").mkdir()
    shutil.copy("it.py", "app/__main__.py")
    shutil.make_archive("app", "zip", "app")
    options = {"input": Path("it.py").read_text(), "capture_output": True, "text": True}
    stock = subprocess.run([sys.executable, *words], **options)
    ours = subprocess.run(["gpudsp", "run", "--all", *words], **options)
    assert (ours.stdout, ours.stderr) == (stock.stdout, "") and stock.stdout


def test_a_script_on_the_path(device, monkeypatch):
    Path("bin").mkdir()
    Path("bin/receiver").write_text(f"#!{sys.executable}\n{DOUBLING}")
    Path("bin/receiver").chmod(0o755)
    monkeypatch.setenv("PATH", os.path.abspath("bin"), prepend=os.pathsep)
    assert "moved 2 of 3" in command("run", "--all", "receiver")


@pytest.mark.parametrize("first", ["import wave", "from gnuradio import filter"])
def test_the_program_s_own_modules_and_settings_count(device, first):
    Path("own").mkdir()
    Path("own/wave.py").write_text("HZ = 440")
    Path("own/argparse.py").write_text("raise SystemExit('not for gpudsp')")
    quiet = "import os; os.environ['GR_CONF_LOG_LOG_LEVEL'] = 'off'"
    ending = "import wave; print(wave.HZ); gr.logger('rx').warn('noise')"
    Path("own/program.py").write_text(f"{quiet}\n{first}\n{DOUBLING}{ending}")
    done = finished("--all", "own/program.py")
    assert done.stdout == "[2.0, 4.0]\n440\n" and "moved 2 of 3" in done.stderr


@pytest.mark.parametrize("way", ["spawn", "forkserver"])
def test_a_spawned_worker_is_accelerated_too(device, way):
    Path("spawning.py").write_text(f"""
import multiprocessing
if __name__ == "__main__":
    child = multiprocessing.get_context({way!r}).Process(target=exec, args=({DOUBLING!r}, {{}}))
    child.start()
    child.join()
""")
    done = finished("--all", "spawning.py")
    assert done.stdout == "[2.0, 4.0]\n" and "moved 2 of 3" in done.stderr


def test_a_forked_worker_runs_too(device):
    worker = f"""
import gc, multiprocessing
exec({DOUBLING!r}, {{}})
gc.collect()
child = multiprocessing.get_context("fork").Process(target=exec, args=({DOUBLING!r}, {{}}))
child.start()
child.join()
"""
    Path("forking.py").write_text(worker)
    assert finished("--all", "forking.py").stdout == "[2.0, 4.0]\n" * 2


def test_an_exception_is_the_program_s():
    Path("program.py").write_text("raise ValueError('its own')")
    done = finished("program.py")
    assert done.returncode == 1
    assert done.stderr.startswith("Traceback") and done.stderr.endswith("ValueError: its own\n")


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_acts_as_without_us(device, sent):
    Path("endless.py").write_text(
        DOUBLING.replace("[1, 2])", "[1, 2], True), blocks.throttle(4, 1e4)").replace(
            "top.run()\nprint(sink.data())",
            "top.start()\nimport threading\n"
            "threading.Timer(1, print, ['waiting'], {'flush': True}).start()\ntop.wait()",
        )
    )
    statuses = []
    for start in [sys.executable], command_line("run", "--all"):
        with subprocess.Popen(
            [*start, "endless.py"],
            stdout=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # it may be ignored
        ) as process:
            process.stdout.readline()
            process.send_signal(sent)
            statuses.append(process.wait(60))
    assert statuses[0] == statuses[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "name a Python file"), (["absent.py"], "absent.py: No such file")],
)
def test_a_missing_program_is_named(arguments, cause):
    assert cause in command("run", *arguments, status=1)


def test_importing_patches_only_flowgraphs_and_accelerating_only_blocks():
    python("""
from gnuradio import analog, blocks, fft, filter, gr
def methods():
    modules = analog, blocks, fft, filter, gr, gr.gr_python
    kinds = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    return {(kind.__name__, name, id(each)) for kind in kinds for name, each in vars(kind).items()}
before = methods()
from gnuradio import gpudsp
imported = methods()
assert {kind for kind, _, _ in imported - before} == {"top_block", "hier_block2_pb"}
gpudsp.accelerate()
patched = {kind for kind, _, _ in methods() - imported}
assert "abs_ff" in patched and not patched & {"top_block", "hier_block2", "hier_block2_pb"}
""")


def doubling_graph(platform):
    graph = new_graph(platform, "doubling")
    chain = [
        place(graph, "blocks_vector_source_x", type="float", vector="[1, 2]", repeat=False),
        place(graph, "blocks_multiply_const_vxx", id="a_block", type="float", const=2),
        place(graph, "blocks_file_sink", type="float", file="doubled"),
    ]
    for first, second in zip(chain, chain[1:], strict=False):
        graph.connect(first.sources[0], second.sinks[0])
    return graph


@pytest.mark.parametrize("name", ["my graph.grc", "RX.GRC"])
def test_a_companion_file_runs_beside_itself(companion, device, name):  # noqa: F811
    graph = doubling_graph(companion)
    note = "import pathlib; pathlib.Path(__file__).with_name('note').touch()"
    place(graph, "snippet", section="main_after_stop", code=note)
    os.mkdir("folder")
    companion.save_flow_graph(f"folder/{name}", graph)
    assert "moved 3 of 3" in command("run", "--all", f"folder/{name}")
    assert np.fromfile("folder/doubled", "f4").tolist() == [2, 4]
    assert sorted(os.listdir("folder")) == sorted(["doubled", "doubling.py", "note", name])


def test_a_generated_program_that_was_edited_is_kept(companion):  # noqa: F811
    companion.save_flow_graph("graph.grc", doubling_graph(companion))
    os.utime("graph.grc", (0, 0))
    Path("doubling.py").write_text("my edits")
    assert "doubling.py was newer than graph.grc" in command("run", "graph.grc")
    assert [each.read_text() for each in Path().glob("doubling.py.*.bak")] == ["my edits"]


def test_a_companion_file_that_does_not_compile(companion):  # noqa: F811
    graph = doubling_graph(companion)
    graph.get_block("a_block").params["const"].set_value("no_such_variable")
    companion.save_flow_graph("broken.grc", graph)
    assert "no_such_variable" in command("run", "broken.grc", status=1)


def test_the_accelerate_block(companion, device):  # noqa: F811
    graph = doubling_graph(companion)
    place(graph, "gpudsp_accelerate", move_all=True, explain=True, check=True)
    graph.validate()
    assert graph.get_error_messages() == []
    companion.Generator(graph, os.getcwd()).write()
    said = python("import doubling; doubling.doubling().run()")
    assert "moved 3 of 3" in said and "limited by" in said and "check of" in said
    assert np.fromfile("doubled", "f4").tolist() == [2, 4]
