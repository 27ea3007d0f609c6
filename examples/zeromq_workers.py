"""Channelizes in one process, and demodulates each channel in another, here or elsewhere.

    python3 zeromq_workers.py work tcp://127.0.0.1:5555 &
    python3 zeromq_workers.py work tcp://127.0.0.1:5556 &
    python3 zeromq_workers.py split tcp://127.0.0.1:5555 tcp://127.0.0.1:5556

Request and reply sockets lose nothing: a slow or late worker holds the splitter back. ZeroMQ's
blocks mark no end of a stream, so the workers count their samples.
"""

import argparse

import numpy as np
from gnuradio import blocks, gpudsp, gr, zeromq

CHANNELS = 8
SAMPLES = 100_000  # of each channel
ITEM = gr.sizeof_gr_complex


def split(addresses: list[str]) -> None:
    # The carrier of channel k lies k / 1000 cycles a sample off its centre.
    kept, time = range(1, len(addresses) + 1), np.arange(1000 * CHANNELS)
    band = np.sum([np.exp(2j * np.pi * (k / CHANNELS + k / 1000) * time) for k in kept], axis=0)
    bank = gpudsp.channelizer(CHANNELS, select=kept, ports=True)
    flowgraph = gr.top_block()
    flowgraph.connect(gpudsp.vector_source(band, repeat=True), bank)
    for port, address in enumerate(addresses):
        flowgraph.connect((bank, port), zeromq.rep_sink(ITEM, 1, address))
    flowgraph.start()
    input("serving; press Enter to stop\n")
    flowgraph.stop()
    flowgraph.wait()


def work(addresses: list[str]) -> None:
    steps = blocks.vector_sink_f()
    flowgraph = gr.top_block()
    flowgraph.connect(
        zeromq.req_source(ITEM, 1, addresses[0]),
        gpudsp.head(ITEM, SAMPLES),
        gpudsp.quadrature_demod_cf(1 / (2 * np.pi * CHANNELS)),
        steps,
    )
    flowgraph.run()
    settled = np.array(steps.data()[20:])  # a lost sample would show as a jump in phase
    print(
        f"{len(steps.data())} samples, offset {settled.mean():.4f}, jumps "
        f"{np.sum(abs(settled - settled.mean()) > 1e-4)}"
    )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("role", choices=("split", "work"))
parser.add_argument("addresses", nargs="+")
arguments = parser.parse_args()
(split if arguments.role == "split" else work)(arguments.addresses)
