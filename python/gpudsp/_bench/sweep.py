"""Running flowgraphs at the sizes that users run, as shares of the memory's limit.

A source on the GPU feeds each chain. It is a copy, whose time is measured alone and taken off.
A chain may overlap with it, and so pass the limit; each row also has the rate with its source.
"""

import dataclasses
import statistics
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ... import gpudsp
from .._arrays.op import Op
from .everyday import Make, maker, samples_to_check
from .harness import Bench, Row, agrees, rate_row
from .receivers import low_pass


class _Chain(NamedTuple):
    work: str
    makers: list[Make]
    written: float
    """The bytes that it moves for each sample, beyond reading it."""
    min_share: float | None = None
    copies: int = 1
    """Of the chain, all on the one source."""
    min_rate: float | None = None


def _windowed(size: int) -> Make:
    return maker(gpudsp.fft_vcc, size, True, np.hanning(size), True)


def _spectra() -> Iterator[_Chain]:
    for size in 1000, 4096, 8192, 16384, 65536, 1 << 20:
        yield _Chain(f"window + FFT + shift {size}", [_windowed(size)], 8)
    for size in 1000, 1024, 4096, 8192, 16384, 65536, 1 << 20:
        yield _Chain(
            f"spectrometer {size}", [maker(gpudsp.spectrometer, size, average=256)], 4 / 256
        )
    yield _Chain(
        "spectrometer 1024, of 4, in dB", [maker(gpudsp.spectrometer, 1024, 4, db=True)], 1
    )
    for size, taps in (4096, 4), (4096, 8), (32768, 4):
        make = maker(gpudsp.spectrometer, size, average=256, taps=taps)
        yield _Chain(f"spectrometer {size}, {taps} taps", [make], 0)
    yield _Chain(
        "spectrometer 8192, real", [maker(gpudsp.spectrometer, 8192, average=256, dtype="rf32")], 0
    )


def _banks() -> Iterator[_Chain]:
    critical = [(count, count) for count in (10, 64, 100, 4096, 16384)]
    oversampled = [(count, count // 2) for count in (20, 64, 200, 400, 800, 1024)]
    for count, step in sorted([(5, 4), *critical, *oversampled]):
        make = maker(gpudsp.channelizer, count, None, step)
        yield _Chain(f"channelizer {count} by {step}", [make], 8 * count / step)
    make = maker(gpudsp.channelizer, 400, None, 200, list(range(10)))
    yield _Chain("channelizer 400 by 200, 10 kept", [make], 0.4)
    yield _Chain("synthesizer 64 by 32", [maker(gpudsp.synthesizer, 64, None, 32)], 4)


def _tuner(length: int, step: int) -> Make:
    return maker(gpudsp.freq_xlating_fir_filter_ccf, step, low_pass(length, 0.5 / step), 1e5, 1e7)


def _filters() -> Iterator[_Chain]:
    yield _Chain("FIR, 127 taps, real", [maker(gpudsp.fir_filter_fff, 1, low_pass(127, 0.05))], 4)
    for length, step, lanes in (8191, 1, 1), (65535, 1, 1), (63, 1, 100), (121, 5, 100):
        work = f"FIR, {length} taps" + (f" by {step}" if step > 1 else "")
        work += f", {lanes} lanes" if lanes > 1 else ""
        yield _Chain(
            work, [maker(gpudsp.fir_filter_ccf, step, low_pass(length, 0.05), lanes)], 8 / step
        )
    for length, step in (61, 5), (241, 10), (1201, 50), (9639, 400):
        yield _Chain(f"translating FIR, {length} taps by {step}", [_tuner(length, step)], 8 / step)
    yield _Chain(
        "32 translating FIRs, 2401 taps by 200",
        [_tuner(2401, 200)],
        32 * 8 / 200,
        copies=32,
        min_rate=30,
    )
    for up, down in (3, 4), (24, 25), (160, 147), (1, 10), (4, 1), (48, 625):
        make = maker(gpudsp.rational_resampler_ccf, up, down)
        yield _Chain(f"resampler {up}/{down}", [make], 8 * up / down)


def _others() -> Iterator[_Chain]:
    def in_db(vlen: int) -> list[Make]:
        return [maker(gpudsp.complex_to_mag_squared, vlen), maker(gpudsp.nlog10_ff, 10, vlen)]

    spectrum = [maker(gpudsp.stream_to_vector, 8, 4096), _windowed(4096), *in_db(4096)]
    yield _Chain("FFT 4096, power, log", spectrum, 4, 0.75)
    gains = [maker(gpudsp.multiply_const_cc, gain) for gain in (2, 1j, 0.5)]
    yield _Chain("five element-wise blocks", gains + in_db(1), 4, 0.8)
    along_rows = maker(gpudsp.fft, (1024, 1024), axes=[1])
    transposed = [along_rows, maker(gpudsp.transpose, 1024, 1024)]
    yield _Chain("FFT, transpose, FFT", [*transposed, along_rows], 8, min_rate=90)
    band = [
        maker(gpudsp.channelizer, 100),
        maker(gpudsp.quadrature_demod_cf, 1, 100),
        maker(gpudsp.fir_filter_fff, 5, low_pass(121, 0.075), 100),
    ]
    yield _Chain("100 FM channels to audio", band, 0.8)
    yield _Chain(
        "correlator, 16 inputs", [maker(gpudsp.correlator, 16, 1024, average=1000)], 120, 0.5
    )
    matrix = np.random.default_rng(0).standard_normal((4, 16)) + 0j
    yield _Chain("twiddle, 16 to 4", [maker(gpudsp.twiddle, 16, 1024, matrix)], 2)


def _item_bytes(signature: Any) -> int:
    return int(signature.sizeof_stream_item(0))


def _wiring(bench: Bench, source: Any, chains: list[list[Any]]) -> list[list[Any]]:
    first = chains[0][0]
    wiring = [[source, (first, port)] for port in range(1, first.input_signature().min_streams())]
    for chain in chains:
        if chain[-1].output_signature().max_streams():
            size = _item_bytes(chain[-1].output_signature())
            wiring.append([*chain, gpudsp.null_sink(size, device=bench.device)])
        wiring.append([source, chain[0]])
    return wiring


def _seconds_a_sample(
    bench: Bench, samples: Any, sources: int, makers: list[Make], copies: int = 1
) -> float:
    """In one flowgraph, where each of the sources feeds its own `copies` of the chain."""
    chains_by_source = [
        [[make(device=bench.device) for make in makers] for _ in range(copies)]
        for _ in range(sources)
    ]
    readers = [chains[0][0] for chains in chains_by_source]
    vlen = _item_bytes(readers[0].input_signature()) // int(samples.itemsize)
    table = samples[: len(samples) // vlen * vlen]
    dtype = "cf32" if np.iscomplexobj(samples) else "rf32"
    wiring = []
    for chains in chains_by_source:
        source = gpudsp.vector_source(table, True, vlen, dtype, device=bench.device)
        wiring += _wiring(bench, source, chains)
    return 1 / (vlen * bench.items_a_second_into(readers, wiring))


def _agrees_with_cpu(bench: Bench, chain: _Chain, samples: Any) -> bool:
    """Each block gets the CPU's result of the one before, since a logarithm magnifies errors."""
    for index, make in enumerate(chain.makers):
        quicker = {"average": 33} if "average" in make.keywords else {}
        ours, on_cpu = (Op(make(device=device, **quicker)) for device in (bench.device, "cpu"))
        if index == 0:
            samples = np.resize(samples, samples_to_check(ours))
        inputs = [samples.ravel().view(ours._inputs[0][0])] * len(ours._inputs)
        samples = on_cpu(*inputs)
        if not agrees(ours(*inputs), samples, 1e-4):
            return False
    return True


def rows(bench: Bench, sources: int = 1) -> Iterator[Row]:
    noise = bench.noise(1 << 23).get()
    signals = {8: noise, 4: noise.real.copy()}
    source_seconds = {
        size: _seconds_a_sample(bench, x, sources, [maker(gpudsp.null_sink, size)])
        for size, x in signals.items()
    }
    byte_seconds, shares, gross_shares = bench.copy_seconds(1), [], []
    for chain in (*_spectra(), *_banks(), *_filters(), *_others()):
        size = 4 if chain.work.endswith("real") else 8
        gross = _seconds_a_sample(bench, signals[size], sources, chain.makers, chain.copies)
        net, limit = gross - source_seconds[size], byte_seconds * (size + chain.written)
        correct = _agrees_with_cpu(bench, chain, signals[size])
        shares.append(limit / net)
        gross_shares.append((limit + 2 * size * byte_seconds) / gross)
        work = f"flowgraph: {chain.work}"
        row = rate_row(work, 1, net, correct, "the limit", limit, chain.min_share, chain.min_rate)
        yield dataclasses.replace(row, gross=row.value * net / gross)
    mean, gross_mean = map(statistics.geometric_mean, (shares, gross_shares))
    work = f"the geometric mean of those {len(shares)} rows"
    yield Row(work, mean, "share", True, limit=0.6, gross=gross_mean)


def rows_in_a_large_flowgraph(bench: Bench) -> Iterator[Row]:
    """Ten streams at full rate leave no memory to spare for longer calls."""
    for row in rows(bench, sources=10):
        yield dataclasses.replace(row, work=f"ten at once: {row.work.removeprefix('flowgraph: ')}")
