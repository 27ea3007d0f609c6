"""Sizes past the limits are refused cheaply, and those below them cost what the job needs.

Each case has a process of its own, which the system kills if it passes its caps.
"""

import json
import os
from pathlib import Path

import pytest
from harness import python

PREAMBLE = """
import re, resource
import numpy as np
from gnuradio import gpudsp
from gnuradio.gpudsp import ops

def status(key):
    return 1024 * int(re.search(key + r":\\s*(\\d+)", open("/proc/self/status").read())[1])

def cap(more_bytes, more_seconds):
    seconds = int(sum(resource.getrusage(resource.RUSAGE_SELF)[:2])) + more_seconds
    size = status("VmSize") + more_bytes
    for kind, most in (resource.RLIMIT_AS, size), (resource.RLIMIT_CPU, seconds):
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))

def huge(*shape):
    return np.broadcast_to(np.float32(1), shape)
"""


def on_the_cpu(script):
    """The checks are the same on every device, and CUDA does not start under a cap on memory."""
    # A library's thread that starts after the cap would reserve 64 MiB for an arena of its own.
    env = {**os.environ, "GPUDSP_DEVICE": "cpu", "MALLOC_ARENA_MAX": "1"}
    return python(PREAMBLE + script, env=env)


PAST_THE_LIMITS = {
    "transpose(2**14, 2**14)": "from 1 to 2147483647",
    "transpose(2**40, 2**40)": "from 1 to 2147483647",
    "stream_to_vector(8, 2**28)": "nitems_per_block",
    "twiddle(2**20, 2**20)": "from 1 to 2147483647",
    "twiddle(2**20 + 1)": "from 1 to 1048576",
    "twiddle(2**15, matrix=huge(2**15, 2**15))": "rows in matrix is 32768",
    "fft(2**27 + 1)": "from 1 to 134217728",
    "fft((2**27,) * 3)": "from 1 to 2147483647",
    "fft_vcc(2**27 + 1, True, [])": "from 1 to 134217728",
    "fft_vcc(1024, True, huge(2**32))": "window",
    "spectrometer(2**27 + 1, 1)": "from 1 to 134217728",
    "spectrometer(2**27, 1, taps=2)": "taps is 2",
    "spectrometer(2, 2**53)": "average",
    "spectrometer(1024, 1, huge(2**32))": "window",
    "fir_filter_ccf(1, huge(2**24 + 1))": "16777216",
    "fir_filter_ccc(1, huge(2**32))": "16777216",
    "fir_filter_fff(1, [1]).set_taps(huge(2**32))": "16777216",
    "fir_filter_ccf(1, huge(257), 2**20)": "from 1 to 256",
    "fir_filter_ccf(2**24 + 1, [1])": "from 1 to 16777216",
    "freq_xlating_fir_filter_ccf(1, huge(2**24 + 1), 0, 1)": "16777216",
    "rational_resampler_ccf(2**24 - 1, 2**24)": "filter to design",
    "channelizer(2**20 + 1)": "from 1 to 1048576",
    "channelizer(8, huge(2**32))": "16777216",
    "channelizer(4097, ports=True)": "from 1 to 4096",
    "synthesizer(2**20 + 1)": "from 1 to 1048576",
    "synthesizer(8, huge(2**32))": "16777216",
    "lattice(1025)": "from 1 to 1024",
    "lattice(8, vlen=2**40)": "vlen",
    "rls_lattice(1025)": "from 1 to 1024",
    "rls_lattice(8, vlen=2**30)": "vlen",
    "canceller(8, 10**4, references=9)": "from 1 to 8",
    "canceller(1025, 10**4, references=2)": "references times taps is 2050",
    "canceller(2049, 10**4)": "from 1 to 2048",
    "canceller(8, 2**26 + 1)": "from 1 to 67108864",
    "correlator(65, 8, 1)": "from 2 to 64",
    "correlator(16, 2**40, 1)": "channels",
    "squared_error(2**53 + 1)": "window",
    "split_step((2**10,) * 3, 1, 1, 1)": "points in shape",
    "split_step(8, huge(2**32), 1, 1)": "shape of half_kinetic",
    "fibre(1e15, 1e3)": "dispersion's memory",
    "fibre(1e9, 1, frame=2**27 + 1)": "to 134217728",
    "ground_state(huge(2**11, 2**11, 2**11), 1)": "bytes needed",
    "evolve(huge(2**11, 2**11, 2**11), 0, 1, 1)": "bytes needed",
    "open_recording('endless.sigmf-meta')": "limit of 64 MiB",
}


@pytest.mark.parametrize("call", PAST_THE_LIMITS)
def test_past_a_limit_comes_a_quick_refusal(call):
    with open("endless.sigmf-meta", "wb") as sparse:
        sparse.truncate(1 << 34)
    script = f"""
cap(128 << 20, 2)
try:
    gpudsp.{call}
except (ValueError, RuntimeError) as refusal:
    print(refusal)
"""
    assert PAST_THE_LIMITS[call] in on_the_cpu(script)


# An op of size n, the samples on each of its inputs, and the smaller n.
GROWING = [
    ("fft(n)", ["n"], 400_000),
    ("fft(n + 3)", ["n + 3"], 200_000),
    ("transpose(n, 1000)", ["1000 * n"], 400),
    ("twiddle(n, 4)", ["4 * n"], 100_000),
    ("fir_filter_ccf(1, huge(n))", ["8 * n"], 50_000),
    ("fir_filter_ccf(100, huge(n))", ["8 * n"], 50_000),
    ("rational_resampler_ccf(n + 1, n)", ["200 * n"], 2000),
    ("channelizer(n)", ["16 * n"], 20_000),
    ("synthesizer(n, None, n // 2)", ["16 * n"], 20_000),
    ("spectrometer(n, 4, taps=4)", ["8 * n"], 50_000),
    ("correlator(2, n, 4)", ["4 * n"] * 2, 100_000),
    ("canceller(8, n)", ["n"] * 2, 400_000),
    ("lattice(8, vlen=n)", ["40 * n"] * 2, 10_000),
    ("split_step(n, 1, 1, 2, dtype='cf32')", ["n"], 400_000),
    ("fibre(1e9, 1, frame=n)", ["n"], 400_000),
]


@pytest.mark.parametrize(("call", "lengths", "size"), GROWING)
def test_ten_times_the_size_takes_ten_times_the_memory(call, lengths, size):
    def peak_bytes(n):
        # The cap on time is one that only a quadratic cost would reach.
        script = f"""
n, before = {n}, status("VmRSS")
cap(1 << 30, 30)
assert np.size(ops.{call}(*(np.ones(length, "c8") for length in [{", ".join(lengths)}])))
print(status("VmHWM") - before)
"""
        return int(on_the_cpu(script))

    assert peak_bytes(10 * size) < 11 * peak_bytes(size)


def test_the_largest_metadata_file_opens():
    meta = {"global": {"core:datatype": "ci8"}, "captures": [], "annotations": []}
    for sample in range(500_000):
        meta["captures"].append({"core:sample_start": sample, "core:frequency": 1e9 + sample})
        meta["annotations"].append({"core:sample_start": sample, "core:sample_count": 1})
    Path("long.sigmf-meta").write_text(json.dumps(meta).ljust(64 << 20))
    Path("long.sigmf-data").write_bytes(bytes(1_000_000))
    assert os.path.getsize("long.sigmf-meta") == 64 << 20
    script = "cap(1 << 30, 30); print(gpudsp.open_recording('long.sigmf-meta').tunings[-1])"
    assert "(499999, 1000499999.0)" in on_the_cpu(script)
