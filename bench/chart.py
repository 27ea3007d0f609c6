"""Draws the manual's chart: python3 bench/chart.py RESULTS.json OUT.png"""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure

SHOWN = (
    "FFT 4096",
    "window + FFT + shift 4096",
    "spectrometer 4096, from cf32",
    "channelizer 64",
    "channelizer 1024",
    "FIR, 127 taps",
    "transpose 411 x 301",
    "correlator, 2 inputs, 1024 channels",
)

results = json.loads(Path(sys.argv[1]).read_text())
rows = {row["work"]: row for row in results["rows"] if row["peer"]}
figure = Figure((8, 4), 100, layout="constrained")
axes = figure.subplots()
for shift, key, label in (-0.2, "value", "gpudsp"), (0.2, "peer_value", "cuFFT or CuPy"):
    places = [index + shift for index in range(len(SHOWN))]
    axes.bar_label(
        axes.barh(places, [rows[work][key] for work in SHOWN], 0.4, label=label), fmt=" %.0f"
    )
axes.set_yticks(range(len(SHOWN)), SHOWN)
axes.invert_yaxis()
axes.set(xlabel="GS/s", title=results["device"], xmargin=0.1)
axes.legend(loc="lower right")
figure.savefig(sys.argv[2])
