"""gpudsp upgrade. tests/stored has the examples of each format version that changed them."""

import shutil
from pathlib import Path

import pytest
import yaml
from harness import ROOT, command
from test_companion import companion  # noqa: F401

STORED = sorted((ROOT / "tests/stored").glob("version_*/*.grc"))
FILTER = {"decimation": "3", "taps": "[1, 2]", "vlen": "5"}
TUNER = {**FILTER, "center_freq": "7", "sampling_freq": "48"}
FFT = {"fft_size": "2", "forward": "False", "window": "[1, 2]", "shift": "False", "nthreads": "3"}
RESAMPLER = {**FILTER, "interpolation": "4", "fractional_bw": "0.3"}
ITEM_BYTES = {"cf32": 8, "cf64": 16, "rf32": 4, "rf64": 8, "ci8": 2, "cu8": 2}
ITEM_BYTES |= {"ci16": 4, "ci32": 8, "ri8": 1, "ru8": 1, "ri16": 2, "ri32": 4}
# Each old id was its class's name. Here are its fields, and the arguments that it made of them.
OLD_BLOCKS = [
    *((id, {"vlen": "5", "num_inputs": "3"}, "5") for id in ("add_cc", "sub_cc", "multiply_cc")),
    *((id, {"vlen": "5"}, "5") for id in ("complex_to_mag_squared", "multiply_conjugate_cc")),
    *((f"fft_{each}", FFT, "2, False, [1, 2], False, 3") for each in ("vcc", "vfc")),
    *((f"fir_filter_{each}", FILTER, "3, [1, 2], 5") for each in ("ccc", "ccf", "fff")),
    *((f"freq_xlating_fir_filter_{t}", TUNER, "3, [1, 2], 7, 48, 5") for t in ("ccc", "ccf")),
    ("multiply_const_cc", {"k": "2j", "vlen": "5"}, "2j, 5"),
    ("nlog10_ff", {"n": "10", "vlen": "5", "k": "3"}, "10, 5, 3"),
    ("quadrature_demod_cf", {"gain": "2", "vlen": "5"}, "2, 5"),
    ("rational_resampler_ccf", RESAMPLER, "4, 3, [1, 2], 0.3, 5"),
    ("null_sink", {"type": "cf64", "num_inputs": "2", "vlen": "5"}, "16 * 5"),
    *(
        (id, {"type": name, "num_items": "7", "vlen": "5"}, f"{size} * 5, 7")
        for id in ("head", "stream_to_vector", "vector_to_stream")
        for name, size in ITEM_BYTES.items()
    ),
]


def opened(platform, path):
    graph = platform.make_flow_graph(str(path))
    graph.rewrite()
    graph.validate()
    return graph


def saved(path, *blocks):
    flowgraph = yaml.safe_load(STORED[0].read_text())
    flowgraph["connections"] = []
    flowgraph["blocks"] = [
        {"name": f"block_{at}", "id": f"gpudsp_{id}", "parameters": fields, "states": {}}
        for at, (id, fields) in enumerate(blocks)
    ]
    Path(path).write_text(yaml.safe_dump(flowgraph))


def test_each_old_id_makes_the_block_that_it_made(companion):  # noqa: F811
    saved("old.grc", *((id, {**fields, "device": "cpu"}) for id, fields, _ in OLD_BLOCKS))
    command("upgrade", "old.grc")
    graph = opened(companion, "old.grc")
    assert len({id for id, _, _ in OLD_BLOCKS}) == 20
    for at, (id, fields, arguments) in enumerate(OLD_BLOCKS):
        block = graph.get_block(f"block_{at}")
        made = block.templates.render("make").splitlines()[0]
        assert made.replace("(", "").replace(")", "") == f"gpudsp.{id}{arguments}, device='cpu'"
        if "num_inputs" in fields:
            assert len(block.sinks) == int(fields["num_inputs"])


@pytest.mark.parametrize("stored", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_example_opens_whole(companion, stored):  # noqa: F811
    path = Path(shutil.copy(stored, "."))
    command("upgrade", path)
    before, graph = yaml.safe_load(stored.read_text()), opened(companion, path)
    assert graph.get_error_messages() == []
    assert len(graph.connections) == len(before["connections"])
    for block in before["blocks"]:
        values = [each.get_value() for each in graph.get_block(block["name"]).params.values()]
        for name, value in block["parameters"].items():
            assert name == "type" or str(value) in values, (block["name"], name)


def test_the_original_is_kept_and_a_second_run_changes_nothing():
    saved("old.grc", ("head", {"num_items": "7", "comment": "größer: 'als'"}))
    path = Path("old.grc")
    path.write_bytes(original := b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    path.chmod(0o640)
    Path("old.grc.orig").write_text("somebody's")
    Path("link.grc").symlink_to(path)
    assert "upgraded block_0" in command("upgrade", "link.grc")
    upgraded = path.read_bytes()
    assert yaml.safe_load(upgraded)["blocks"][0]["parameters"]["comment"] == "größer: 'als'"
    assert Path("old.grc.orig").read_text() == "somebody's"
    assert Path("old.grc.orig1").read_bytes() == original
    assert path.stat().st_mode & 0o777 == 0o640
    assert "up to date" in command("upgrade", "old.grc")
    assert path.read_bytes() == upgraded


@pytest.mark.parametrize("text", ["", "<flow_graph/>", "a: [", "options: {}\nblocks: [1]"])
def test_another_kind_of_file_is_named_and_left(text):
    Path("x.grc").write_text(text)
    assert "error: x.grc " in command("upgrade", "x.grc", status=1)
    assert [path.read_text() for path in Path().glob("x.*")] == [text]


def test_run_names_the_upgrade_and_then_works(companion):  # noqa: F811
    shutil.copy(ROOT / "tests/stored/version_1/python_block.grc", "old.grc")
    assert "gpudsp upgrade" in command("run", "old.grc", status=1)
    command("upgrade", "old.grc")
    shutil.copy(ROOT / "examples/python_block.grc", "new.grc")
    assert command("run", "old.grc") == command("run", "new.grc")
