"""Finds the strongest frequency of each recording in a folder, on Dask's workers.

    python3 dask_workers.py FOLDER

It needs Dask's `distributed`. Each GPU gets one worker, and without a GPU two workers use the CPU.
The op and the opened recordings are made here, and reach the workers by pickle.
"""

import argparse
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from distributed import Client, LocalCluster
from gnuradio import gpudsp

BINS = 1024
PIECE = 1 << 22  # samples in memory at once


def strongest(recording: gpudsp.Recording, spectrometer: gpudsp.ops.Op) -> str:
    spectrometer.reset()  # a worker may have used it for another recording
    firsts = range(0, recording.samples or 0, PIECE)
    spectra = np.concatenate([spectrometer(recording.read(first, PIECE)) for first in firsts])
    if not len(spectra):
        return "too short"
    powers = spectra.mean(axis=0, dtype=float)
    offset = (powers.argmax() - BINS // 2) / BINS * (recording.rate or 1)
    return f"{(recording.center or 0) + offset:.10g} Hz at {10 * np.log10(powers.max()):.2f} dBFS"


def gpu_count() -> int:
    if not shutil.which("nvidia-smi"):
        return 0
    listed = subprocess.run(["nvidia-smi", "--list-gpus"], capture_output=True, text=True)
    return sum(line.startswith("GPU ") for line in listed.stdout.splitlines())


def take_own_gpu(gpus: int, dask_worker: Any) -> None:
    """An op arrives on its receiver's default device. Local workers are named 0, 1, and so on."""
    os.environ["GPUDSP_DEVICE"] = f"cuda:{dask_worker.name % gpus}"


def on_workers(recordings: list[gpudsp.Recording], op: gpudsp.ops.Op, count: int | None) -> Any:
    gpus = gpu_count()
    with (
        LocalCluster(
            n_workers=count or gpus or 2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster) as client,
    ):
        if gpus > 1:
            client.run(take_own_gpu, gpus)
        return client.gather(
            [client.submit(strongest, each, op, pure=False) for each in recordings]
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pattern", default="*.sigmf-meta", help="default: *.sigmf-meta")
    parser.add_argument("--workers", type=int, help="how many; 0 works in this process")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob(arguments.pattern))
    if not paths:
        parser.error(f"{arguments.folder} has no file like {arguments.pattern}")

    recordings = [gpudsp.open_recording(path) for path in paths]
    spectrometer = gpudsp.ops.spectrometer(BINS, 16)
    if arguments.workers == 0:
        answers = [strongest(each, spectrometer) for each in recordings]
    else:
        answers = on_workers(recordings, spectrometer, arguments.workers)
    for path, answer in zip(paths, answers, strict=True):
        print(f"{path.name}: {answer}")


if __name__ == "__main__":  # the workers import this file
    main()
