"""The tests of every size again, with the kernels that a smaller card would get."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TURING = 64 << 10
AS_WITHOUT_NVRTC = 0


@pytest.mark.parametrize("shared_bytes", [TURING, AS_WITHOUT_NVRTC])
@pytest.mark.parametrize("kind", ["fft", "spectrometer", "channelizer", "filter"])
def test_every_size_with_less_shared_memory(gpu, kind, shared_bytes, tmp_path):
    tests = Path(__file__).with_name("test_every_size.py")
    lowered = {"GPUDSP_KERNEL_SHARED_BYTES": str(shared_bytes), "XDG_CACHE_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", tests, "-k", kind],
        env={**os.environ, **lowered},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert (tmp_path / "gpudsp").exists() == (shared_bytes > 0)
