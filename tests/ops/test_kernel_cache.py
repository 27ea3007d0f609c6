"""Kernels that are compiled at run time are kept on disk, and the cache can do no harm."""

import os
from pathlib import Path

import pytest
from harness import python

pytestmark = pytest.mark.usefixtures("gpu")

SCRIPT = """
import numpy as np
from gnuradio.gpudsp import ops
x = np.arange(60).astype("c8")
assert np.allclose(ops.fft(60)(x), np.fft.fft(x), atol=1e-3)
"""


def transform(**variables):
    assert python(SCRIPT, env={**os.environ, **variables}) == ""


def test_a_kernel_is_compiled_once_and_again_if_its_file_is_damaged(tmp_path):
    transform(XDG_CACHE_HOME=str(tmp_path))
    _trial, kept = sorted((tmp_path / "gpudsp").iterdir(), key=lambda path: path.stat().st_size)
    whole, first_file = kept.read_bytes(), kept.stat().st_ino
    transform(XDG_CACHE_HOME=str(tmp_path))
    assert kept.stat().st_ino == first_file
    middle = len(whole) // 2
    for damaged in b"", whole[:middle], whole[:middle] + b"damage" + whole[middle + 6 :]:
        kept.write_bytes(damaged)
        transform(XDG_CACHE_HOME=str(tmp_path))
        assert kept.read_bytes() == whole


def test_a_cache_that_cannot_be_written():
    Path("file").touch()
    transform(XDG_CACHE_HOME=str(Path("file").resolve()))
    transform(XDG_CACHE_HOME="", HOME="")
    assert os.listdir() == ["file"]


def test_the_kernels_used_longest_ago_make_room(tmp_path):
    (folder := tmp_path / "gpudsp").mkdir()
    for age in 1, 2, 3:
        with open(folder / f"{age}.kernel", "wb") as sparse:
            sparse.truncate(200 << 20)
        os.utime(sparse.name, (0, 10**9 - age))
    transform(XDG_CACHE_HOME=str(tmp_path))
    kept = {path.stem for path in folder.iterdir()}
    assert len(kept) == 4 and kept & {"1", "2", "3"} == {"1", "2"}
