"""Tests again, as on a smaller card and as without NVRTC."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


def passes_pretending(pretence, folder, file, selection):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", Path(__file__).with_name(file), "-k", selection],
        env={**os.environ, "GPUDSP_PRETEND": pretence, "XDG_CACHE_HOME": str(folder)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("pretence", ["small-card", "no-nvrtc"])
@pytest.mark.parametrize("kind", ["fft", "spectrometer", "channelizer", "filter"])
def test_every_size(gpu, kind, pretence, tmp_path):
    passes_pretending(pretence, tmp_path, "test_every_size.py", kind)
    compiled = len(list(tmp_path.glob("gpudsp/*")))
    # One entry is the empty kernel that shows whether NVRTC works.
    assert compiled > 1 if pretence == "small-card" else compiled == 0
