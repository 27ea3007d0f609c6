"""Print the root-mean-square difference of two recordings."""

import argparse
import math
import warnings

import numpy as np
from gnuradio import gr

from .. import recording_source, squared_error
from . import inputs, jobs
from .callback_sink import CallbackSink


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", help="a recording, or - for standard input")
    parser.add_argument("b", help="another")
    inputs.add_recording_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    with inputs.seekable_pair(arguments.a, arguments.b, arguments) as (a, b):
        for each in a, b:
            inputs.say_what_is_read(each, arguments.input_channel)
        length_a, length_b = a.samples or 0, b.samples or 0
        length = min(length_a, length_b)
        if length_a != length_b:
            warnings.warn(
                f"the lengths are {length_a} and {length_b}; comparing the first {length} samples",
                stacklevel=1,
            )
        error = squared_error(length, dtype="cf64", device=arguments.device)
        sources = [
            recording_source(
                each,
                length=length,
                channel=arguments.input_channel,
                dtype="cf64",
                device=arguments.device,
            )
            for each in (a, b)
        ]
        results: list[float] = []
        sink = CallbackSink(np.float64, results.extend)
        flowgraph = gr.top_block()
        flowgraph.connect(sources[0], (error, 0))
        flowgraph.connect(sources[1], (error, 1))
        flowgraph.connect(error, sink)
        seconds = jobs.run_flowgraph(flowgraph, sources[0].position, length)
    sink.raise_any_error()
    if not math.isfinite(results[0]):
        raise inputs.not_finite(a, b)
    print(f"RMSE {results[0]:.9g}")
    print(jobs.speed_text(length, seconds, a.rate, error.device()))
