"""--explain: the names that it gives blocks, and their shares of the time."""

import re

import numpy as np
import pytest
from gnuradio import blocks, channels, fft, gr
from harness import accelerated, noise, run, source


class Halver(gr.sync_block):
    def __init__(self):
        super().__init__("halver", [np.float32], [np.float32])

    def work(self, input_items, output_items):
        output_items[0][:] = input_items[0] / 2
        return len(output_items[0])


class Volume(gr.hier_block2):
    def __init__(self):
        super().__init__("volume", gr.io_signature(1, 1, 4), gr.io_signature(1, 1, 4))
        self.gain = blocks.multiply_const_ff(2)
        self.connect(self, self.gain, self)


class AsCompanionWrites(gr.top_block):
    def __init__(self, *others):
        super().__init__()
        self.blocks_abs_xx_0, self.epy_block_0, self.volume_0 = blocks.abs_ff(), Halver(), Volume()
        self.connect(others[0], self.blocks_abs_xx_0, self.epy_block_0, self.volume_0, *others[1:])


def test_blocks_have_the_names_of_the_canvas_and_the_program(device, capfd):
    with accelerated():
        ramp, aliased = blocks.vector_source_f(range(100)), blocks.abs_ff()
        offsets = [blocks.add_const_ff(k) for k in range(2)]
        ends = {"left": blocks.vector_sink_f()}
        aliased.set_block_alias(f"rectifier-{device}")
        AsCompanionWrites(ramp, *offsets, aliased, blocks.nlog10_ff(), ends["left"]).run()
    names = [line.split()[0] for line in capfd.readouterr().err.splitlines()[1:10]]
    assert re.fullmatch(r"nlog10_ff\(\d+\)", names.pop(7))
    assert names == [
        "ramp",
        "blocks_abs_xx_0",
        "epy_block_0",
        "volume_0.gain",
        "offsets[0]",
        "offsets[1]",
        f"rectifier-{device}",
        "ends['left']",
    ]


def test_it_ends_with_each_block_s_share_and_counts_a_pattern_once(device, capfd):
    with accelerated():
        file, framer, sink = (
            source(noise(6400)),
            blocks.stream_to_vector(8, 64),
            blocks.null_sink(256),
        )
        later = fft.fft_vcc(64, True, [], True), blocks.complex_to_mag_squared(64)
        run([file, framer, *later, blocks.integrate_ff(5, 64), sink])
    table = capfd.readouterr().err.partition("share of the time at work:\n")[2]
    shares = {name: int(share) for name, share in re.findall(r"  (.+?)  +\S+ +(\d+)%\n", table)}
    assert set(shares) == {"file", "framer and 3 more", "sink"}
    assert sum(shares.values()) == pytest.approx(100, abs=2)
    assert list(shares.values()) == sorted(shares.values(), reverse=True)


def test_a_block_that_cpp_made_is_not_denied_its_twin(device, capfd):
    class Subclass(channels.channel_model):
        pass

    with accelerated():
        run([blocks.vector_source_c([1] * 100), Subclass(), blocks.vector_sink_c()])
    lines = [each for each in capfd.readouterr().err.splitlines() if re.search(" stock +it ", each)]
    made_in_cpp = [each for each in lines if "fir_filter" in each or "sig_source" in each]
    assert len(made_in_cpp) == 2 and all("made in C++" in each for each in made_in_cpp)
