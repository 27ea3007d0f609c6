# Generated from the declarations in lib/ops by ./run generate. Do not edit.
# fmt: off
# mypy: disable-error-code="no-any-return"
"""Every block's maths as an object to call on NumPy, CuPy or PyTorch arrays.

>>> low_pass = ops.fir_filter_ccf(1, taps)
>>> first, second = low_pass(x[:1000]), low_pass(x[1000:])  # one stream, in two calls
>>> last = low_pass.drain()  # what it still holds
>>> y = low_pass.whole(x)  # a stream of its own, lined up with x

Each takes its block's arguments and has its methods.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike, NDArray

from ._arrays import endings, loops
from ._arrays.arguments import SampleType, Window, WindowType
from ._arrays.declared import DeclaredOp
from ._arrays.op import Op

__all__ = [
    "Op",
    "abs_ff",
    "add_cc",
    "add_const_cc",
    "add_const_ff",
    "add_const_vcc",
    "add_const_vff",
    "add_ff",
    "additive_scrambler_bb",
    "agc2_cc",
    "agc2_ff",
    "agc3_cc",
    "agc_cc",
    "agc_ff",
    "and_bb",
    "and_ii",
    "and_ss",
    "argmax_fs",
    "binary_slicer_fb",
    "burst_detector",
    "canceller",
    "channel_model",
    "channelizer",
    "char_to_float",
    "chunks_to_symbols_bc",
    "chunks_to_symbols_bf",
    "chunks_to_symbols_ic",
    "chunks_to_symbols_if",
    "chunks_to_symbols_sc",
    "chunks_to_symbols_sf",
    "clock_recovery_mm_cc",
    "clock_recovery_mm_ff",
    "complex_to_arg",
    "complex_to_float",
    "complex_to_imag",
    "complex_to_interleaved_char",
    "complex_to_interleaved_short",
    "complex_to_mag",
    "complex_to_mag_squared",
    "complex_to_magphase",
    "complex_to_real",
    "conjugate_cc",
    "constellation_decoder_cb",
    "constellation_receiver_cb",
    "constellation_soft_decoder_cf",
    "convert",
    "corr_est_cc",
    "correlator",
    "costas_loop_cc",
    "dc_blocker_cc",
    "dc_blocker_ff",
    "decode_ccsds_27_fb",
    "decoder",
    "delay",
    "depuncture_bb",
    "descrambler_bb",
    "diff_decoder_bb",
    "diff_encoder_bb",
    "divide_cc",
    "divide_ff",
    "encode_ccsds_27_bb",
    "encoder",
    "fading_model",
    "feedforward_agc_cc",
    "fft",
    "fft_filter_ccc",
    "fft_filter_ccf",
    "fft_filter_fff",
    "fft_vcc",
    "fft_vfc",
    "fibre",
    "fir_filter_ccc",
    "fir_filter_ccf",
    "fir_filter_fcc",
    "fir_filter_fff",
    "fll_band_edge_cc",
    "float_to_char",
    "float_to_complex",
    "float_to_int",
    "float_to_short",
    "float_to_uchar",
    "freq_xlating_fir_filter_ccc",
    "freq_xlating_fir_filter_ccf",
    "freq_xlating_fir_filter_fcc",
    "freq_xlating_fir_filter_fcf",
    "frequency_modulator_fc",
    "hilbert_fc",
    "iir_filter_ccc",
    "iir_filter_ccd",
    "iir_filter_ccf",
    "iir_filter_ccz",
    "iir_filter_ffd",
    "int_to_float",
    "integrate_cc",
    "integrate_ff",
    "interleaved_char_to_complex",
    "interleaved_short_to_complex",
    "interp_fir_filter_ccc",
    "interp_fir_filter_ccf",
    "interp_fir_filter_fcc",
    "interp_fir_filter_fff",
    "lattice",
    "magphase_to_complex",
    "map_bb",
    "max_ff",
    "min_ff",
    "mmse_resampler_cc",
    "mmse_resampler_ff",
    "moving_average_cc",
    "moving_average_ff",
    "multiply_cc",
    "multiply_conjugate_cc",
    "multiply_const_cc",
    "multiply_const_ff",
    "multiply_const_vcc",
    "multiply_const_vff",
    "multiply_ff",
    "multiply_matrix_cc",
    "multiply_matrix_ff",
    "nlog10_ff",
    "not_bb",
    "not_ii",
    "not_ss",
    "or_bb",
    "or_ii",
    "or_ss",
    "pack_k_bits_bb",
    "packed_to_unpacked_bb",
    "packed_to_unpacked_ii",
    "packed_to_unpacked_ss",
    "pfb_arb_resampler_ccc",
    "pfb_arb_resampler_ccf",
    "pfb_arb_resampler_fff",
    "pfb_clock_sync_ccf",
    "pfb_clock_sync_fff",
    "pfb_interpolator_ccf",
    "phase_modulator_fc",
    "pll_carriertracking_cc",
    "pll_freqdet_cf",
    "pll_refout_cc",
    "puncture_bb",
    "puncture_ff",
    "pwr_squelch_cc",
    "pwr_squelch_ff",
    "quadrature_demod_cf",
    "rail_ff",
    "rational_resampler_ccc",
    "rational_resampler_ccf",
    "rational_resampler_fcc",
    "rational_resampler_fff",
    "repack_bits_bb",
    "rls_lattice",
    "rms_cf",
    "rms_ff",
    "rotator_cc",
    "selective_fading_model",
    "short_to_float",
    "simple_squelch_cc",
    "single_pole_iir_filter_cc",
    "single_pole_iir_filter_ff",
    "spectrometer",
    "split_step",
    "squared_error",
    "sub_cc",
    "sub_ff",
    "symbol_sync_cc",
    "symbol_sync_ff",
    "synthesizer",
    "template_search",
    "threshold_ff",
    "transpose",
    "tuner_bank",
    "twiddle",
    "uchar_to_float",
    "unpack_k_bits_bb",
    "unpacked_to_packed_bb",
    "unpacked_to_packed_ii",
    "unpacked_to_packed_ss",
    "vco_c",
    "vco_f",
    "xor_bb",
    "xor_ii",
    "xor_ss",
]


class lattice(DeclaredOp):
    """A gradient adaptive lattice with a normalised ladder, parallel in time. It tracks the part of
    the desired signal that the reference explains, and gives what is left.

    Inputs: reference, desired. Outputs: error and, optionally, estimate. `beta` is how slowly the
    stages' energies forget. `floor` regularises the steps; without one, it follows a hundredth of
    the reference's power. `vlen` runs that many independent filters."""
    def __init__(
        self, stages: int, mu_lattice: float = 0.0001, mu_ladder: float = 0.001,
        beta: float = 0.999, floor: float | None = None, vlen: int = 1, dtype: SampleType = "cf32",
        *, device: str | None = None) -> None:
        self._make(locals())
    def set_mu_lattice(self, mu_lattice: float) -> None:
        self._call("set_mu_lattice", locals())
    def mu_lattice(self) -> float:
        return self._call("mu_lattice", locals())
    def set_mu_ladder(self, mu_ladder: float) -> None:
        self._call("set_mu_ladder", locals())
    def mu_ladder(self) -> float:
        return self._call("mu_ladder", locals())
    def reflection(self) -> NDArray[Any]:
        """Each stage's forward reflection coefficient. By lane, then stage."""
        return self._call("reflection", locals())
    def taps(self) -> NDArray[Any]:
        """The stages + 1 ladder taps. By lane, then stage."""
        return self._call("taps", locals())
    def error_power(self) -> NDArray[Any]:
        """The error's running power after each ladder tap. By lane, then stage."""
        return self._call("error_power", locals())
    def fir_taps(self) -> NDArray[Any]:
        """The FIR filter that turns the reference into the estimate. By lane, then delay."""
        return self._call("fir_taps", locals())
    def prediction_error_filter(self) -> NDArray[Any]:
        """The FIR filter that whitens the reference; its first tap is 1. By lane, then delay."""
        return self._call("prediction_error_filter", locals())
    def set_frozen(self, frozen: bool) -> None:
        """A frozen lattice filters without adapting."""
        self._call("set_frozen", locals())
    def frozen(self) -> bool:
        return self._call("frozen", locals())


class rls_lattice(DeclaredOp):
    """Recursive least squares with `stages` + 1 taps, as a lattice that is parallel in time. It
    tracks the part of the desired signal that the reference explains, down to the noise floor, and
    gives what is left.

    Inputs: reference, desired. Outputs: error and, optionally, estimate. It remembers about 1 / (1
    - `forgetting`) samples. `vlen` runs that many independent filters."""
    def __init__(
        self, stages: int, forgetting: float = 0.999, vlen: int = 1, dtype: SampleType = "cf32", *,
        device: str | None = None) -> None:
        self._make(locals())
    def forgetting(self) -> float:
        return self._call("forgetting", locals())
    def reflection(self) -> NDArray[Any]:
        """Each stage's forward reflection coefficient. By lane, then stage."""
        return self._call("reflection", locals())
    def taps(self) -> NDArray[Any]:
        """The stages + 1 ladder taps. By lane, then stage."""
        return self._call("taps", locals())
    def error_power(self) -> NDArray[Any]:
        """The error's running power after each ladder tap. By lane, then stage."""
        return self._call("error_power", locals())
    def fir_taps(self) -> NDArray[Any]:
        """The FIR filter that turns the reference into the estimate. By lane, then delay."""
        return self._call("fir_taps", locals())
    def prediction_error_filter(self) -> NDArray[Any]:
        """The FIR filter that whitens the reference; its first tap is 1. By lane, then delay."""
        return self._call("prediction_error_filter", locals())
    def set_frozen(self, frozen: bool) -> None:
        """A frozen lattice filters without adapting."""
        self._call("set_frozen", locals())
    def frozen(self) -> bool:
        return self._call("frozen", locals())


class canceller(endings.CancellerOp):
    """What a least-squares fit of `taps` delays of each reference leaves of the desired signal. It
    reaches the noise floor.

    Inputs: the references, which are fitted jointly, then desired. Each `interval` samples get a
    fit of their own. `lead` delays the desired input, and so the output, for a reference that
    arrives late."""
    def __init__(
        self, taps: int, interval: int, lead: int = 0, references: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())
    def taps(self) -> NDArray[Any]:
        """The last interval's FIR filters, one reference's after another."""
        return self._call("taps", locals())


class and_bb(DeclaredOp):
    """The bitwise AND of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class and_ss(DeclaredOp):
    """The bitwise AND of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class and_ii(DeclaredOp):
    """The bitwise AND of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class or_bb(DeclaredOp):
    """The bitwise OR of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class or_ss(DeclaredOp):
    """The bitwise OR of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class or_ii(DeclaredOp):
    """The bitwise OR of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class xor_bb(DeclaredOp):
    """The bitwise exclusive OR of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class xor_ss(DeclaredOp):
    """The bitwise exclusive OR of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class xor_ii(DeclaredOp):
    """The bitwise exclusive OR of its inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class not_bb(DeclaredOp):
    """Inverts every bit."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class not_ss(DeclaredOp):
    """Inverts every bit."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class not_ii(DeclaredOp):
    """Inverts every bit."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class packed_to_unpacked_bb(DeclaredOp):
    """Cuts the input's bits into chunks of `bits_per_chunk`, and gives each chunk an item. It takes
    any number of streams."""
    def __init__(self, bits_per_chunk: int, endianness: int, *, device: str | None = None) -> None:
        self._make(locals())


class packed_to_unpacked_ss(DeclaredOp):
    """Cuts the input's bits into chunks of `bits_per_chunk`, and gives each chunk an item. It takes
    any number of streams."""
    def __init__(self, bits_per_chunk: int, endianness: int, *, device: str | None = None) -> None:
        self._make(locals())


class packed_to_unpacked_ii(DeclaredOp):
    """Cuts the input's bits into chunks of `bits_per_chunk`, and gives each chunk an item. It takes
    any number of streams."""
    def __init__(self, bits_per_chunk: int, endianness: int, *, device: str | None = None) -> None:
        self._make(locals())


class unpacked_to_packed_bb(DeclaredOp):
    """Fills whole items with the lowest `bits_per_chunk` bits of each input item. It takes any
    number of streams."""
    def __init__(self, bits_per_chunk: int, endianness: int, *, device: str | None = None) -> None:
        self._make(locals())


class unpacked_to_packed_ss(DeclaredOp):
    """Fills whole items with the lowest `bits_per_chunk` bits of each input item. It takes any
    number of streams."""
    def __init__(self, bits_per_chunk: int, endianness: int, *, device: str | None = None) -> None:
        self._make(locals())


class unpacked_to_packed_ii(DeclaredOp):
    """Fills whole items with the lowest `bits_per_chunk` bits of each input item. It takes any
    number of streams."""
    def __init__(self, bits_per_chunk: int, endianness: int, *, device: str | None = None) -> None:
        self._make(locals())


class pack_k_bits_bb(DeclaredOp):
    """Packs the lowest bits of `k` bytes into one, with the first bit highest."""
    def __init__(self, k: int, *, device: str | None = None) -> None:
        self._make(locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class unpack_k_bits_bb(DeclaredOp):
    """Gives a byte to each of a byte's lowest `k` bits, from the highest down."""
    def __init__(self, k: int, *, device: str | None = None) -> None:
        self._make(locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class repack_bits_bb(DeclaredOp):
    """Takes `k` bits from each input byte, and puts `l` bits into each output byte."""
    def __init__(
        self, k: int, l: int = 8, tsb_tag_key: str = "", align_output: bool = False,
        endianness: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_k_and_l(self, k: int, l: int) -> None:
        self._call("set_k_and_l", locals())


class chunks_to_symbols_bc(DeclaredOp):
    """For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
    set_symbol_table changes the table from its item on. It takes any number of streams."""
    def __init__(self, symbol_table: ArrayLike, D: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_symbol_table(self, symbol_table: ArrayLike) -> None:
        self._call("set_symbol_table", locals())
    def D(self) -> int:
        return self._call("D", locals())
    def symbol_table(self) -> list[complex]:
        return self._call("symbol_table", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class chunks_to_symbols_bf(DeclaredOp):
    """For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
    set_symbol_table changes the table from its item on. It takes any number of streams."""
    def __init__(self, symbol_table: ArrayLike, D: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_symbol_table(self, symbol_table: ArrayLike) -> None:
        self._call("set_symbol_table", locals())
    def D(self) -> int:
        return self._call("D", locals())
    def symbol_table(self) -> list[float]:
        return self._call("symbol_table", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class chunks_to_symbols_sc(DeclaredOp):
    """For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
    set_symbol_table changes the table from its item on. It takes any number of streams."""
    def __init__(self, symbol_table: ArrayLike, D: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_symbol_table(self, symbol_table: ArrayLike) -> None:
        self._call("set_symbol_table", locals())
    def D(self) -> int:
        return self._call("D", locals())
    def symbol_table(self) -> list[complex]:
        return self._call("symbol_table", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class chunks_to_symbols_sf(DeclaredOp):
    """For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
    set_symbol_table changes the table from its item on. It takes any number of streams."""
    def __init__(self, symbol_table: ArrayLike, D: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_symbol_table(self, symbol_table: ArrayLike) -> None:
        self._call("set_symbol_table", locals())
    def D(self) -> int:
        return self._call("D", locals())
    def symbol_table(self) -> list[float]:
        return self._call("symbol_table", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class chunks_to_symbols_ic(DeclaredOp):
    """For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
    set_symbol_table changes the table from its item on. It takes any number of streams."""
    def __init__(self, symbol_table: ArrayLike, D: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_symbol_table(self, symbol_table: ArrayLike) -> None:
        self._call("set_symbol_table", locals())
    def D(self) -> int:
        return self._call("D", locals())
    def symbol_table(self) -> list[complex]:
        return self._call("symbol_table", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class chunks_to_symbols_if(DeclaredOp):
    """For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
    set_symbol_table changes the table from its item on. It takes any number of streams."""
    def __init__(self, symbol_table: ArrayLike, D: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_symbol_table(self, symbol_table: ArrayLike) -> None:
        self._call("set_symbol_table", locals())
    def D(self) -> int:
        return self._call("D", locals())
    def symbol_table(self) -> list[float]:
        return self._call("symbol_table", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class binary_slicer_fb(DeclaredOp):
    """Gives 1 for a sample of 0 or more, and 0 for any other."""
    def __init__(self, *, device: str | None = None) -> None:
        self._make(locals())


class map_bb(DeclaredOp):
    """Gives `map`[n] for each byte n, or n itself if `map` is too short."""
    def __init__(self, map: ArrayLike, *, device: str | None = None) -> None:
        self._make(locals())
    def set_map(self, map: ArrayLike) -> None:
        self._call("set_map", locals())
    def map(self) -> list[int]:
        """For all 256 bytes."""
        return self._call("map", locals())


class diff_encoder_bb(DeclaredOp):
    """Adds each symbol to the last output, modulo `modulus`. With digital.DIFF_NRZI as `coding`, a
    0 changes the output and a 1 keeps it."""
    def __init__(self, modulus: int, coding: int = 0, *, device: str | None = None) -> None:
        self._make(locals())


class diff_decoder_bb(DeclaredOp):
    """Subtracts the last symbol from each, modulo `modulus`. With digital.DIFF_NRZI as `coding`, a
    change gives 0 and no change gives 1."""
    def __init__(self, modulus: int, coding: int = 0, *, device: str | None = None) -> None:
        self._make(locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class descrambler_bb(DeclaredOp):
    """Undoes digital.scrambler_bb, on the lowest bit of each byte. Its shift register has `len` + 1
    bits, begins with `seed`, and has the taps in `mask`."""
    def __init__(self, mask: int, seed: int, len: int, *, device: str | None = None) -> None:
        self._make(locals())


class additive_scrambler_bb(DeclaredOp):
    """Adds a shift register's output to the lowest `bits_per_byte` bits of each byte, modulo 2. The
    register returns to `seed` at each tag with the key `reset_tag_key`. Without a key, it does so
    every `count` bytes, or never if that is 0."""
    def __init__(
        self, mask: int, seed: int, len: int, count: int = 0, bits_per_byte: int = 1,
        reset_tag_key: str = "", *, device: str | None = None) -> None:
        self._make(locals())
    def mask(self) -> int:
        return self._call("mask", locals())
    def seed(self) -> int:
        return self._call("seed", locals())
    def len(self) -> int:
        return self._call("len", locals())
    def bits_per_byte(self) -> int:
        return self._call("bits_per_byte", locals())
    def count(self) -> int:
        """-1 if it follows tags."""
        return self._call("count", locals())


class channel_model(endings.InterpolatorOp):
    """Takes an output for every `epsilon` inputs, filters with `taps`, shifts by `frequency_offset`
    cycles a sample, and adds Gaussian noise whose RMS is `noise_voltage`. Every `noise_seed` gives
    stock's samples. As in stock, the output is three samples early."""
    def __init__(
        self, noise_voltage: float = 0, frequency_offset: float = 0, epsilon: float = 1,
        taps: ArrayLike = (1,), noise_seed: float = 0, block_tags: bool = False, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_noise_voltage(self, noise_voltage: float) -> None:
        self._call("set_noise_voltage", locals())
    def set_frequency_offset(self, frequency_offset: float) -> None:
        self._call("set_frequency_offset", locals())
    def frequency_offset(self) -> float:
        return self._call("frequency_offset", locals())
    def set_timing_offset(self, epsilon: float) -> None:
        self._call("set_timing_offset", locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def noise_voltage(self) -> float:
        """Of each part of a sample, as in stock."""
        return self._call("noise_voltage", locals())
    def timing_offset(self) -> float:
        return self._call("timing_offset", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())


class fading_model(DeclaredOp):
    """Flat fading by a sum of `N` sinusoids, whose largest Doppler shift is `fDTs` cycles a sample.
    With `LOS` there is also a line of sight, with `K` times their power. Every `seed` gives stock's
    fades."""
    def __init__(
        self, N: int, fDTs: float = 0.01, LOS: bool = True, K: float = 4, seed: int = 0, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_fDTs(self, fDTs: float) -> None:
        self._call("set_fDTs", locals())
    def fDTs(self) -> float:
        return self._call("fDTs", locals())
    def set_K(self, K: float) -> None:
        self._call("set_K", locals())
    def K(self) -> float:
        return self._call("K", locals())
    def step(self) -> float:
        """The most that the rays' angles walk in a sample."""
        return self._call("step", locals())
    def set_step(self, step: float) -> None:
        self._call("set_step", locals())


class selective_fading_model(DeclaredOp):
    """Paths that each fade as in `fading_model`, with `delays` in samples and the magnitudes
    `mags`. A filter of `ntaps` interpolates the delays. Only the first path can have a line of
    sight. Every `seed` gives stock's fades."""
    def __init__(
        self, N: int, fDTs: float, LOS: bool, K: float, seed: int, delays: ArrayLike,
        mags: ArrayLike, ntaps: int, *, device: str | None = None) -> None:
        self._make(locals())
    def set_fDTs(self, fDTs: float) -> None:
        self._call("set_fDTs", locals())
    def fDTs(self) -> float:
        return self._call("fDTs", locals())
    def set_K(self, K: float) -> None:
        self._call("set_K", locals())
    def K(self) -> float:
        return self._call("K", locals())
    def step(self) -> float:
        """The most that the rays' angles walk in a sample."""
        return self._call("step", locals())
    def set_step(self, step: float) -> None:
        self._call("set_step", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class encoder(DeclaredOp):
    """Encodes with a convolutional code, with a bit in each byte. `k` may be from 2 to 31, and the
    code's `rate` from 2 to 32.

    `my_encoder` is what fec.cc_encoder.make() returns. Import gpudsp before you call that, so that
    it sees the arguments. In C++ it is a convolutional_code. A frame may have up to 4,194,304 bits.
    As in stock, blocks that use one streaming object in turn go on from each other's state. The
    array form leaves the object alone."""
    def __init__(
        self, my_encoder: Any, input_item_size: int = 1, output_item_size: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())


class decoder(endings.ViterbiOp):
    """A Viterbi decoder for codes with K = 7 and rate 1/2. It takes a byte for each coded bit, from
    0 for a sure 0 to 255 for a sure 1, and gives a bit in each byte.

    `my_decoder` is what fec.cc_decoder.make() returns. Import gpudsp before you call that, so that
    it sees the arguments. In C++ it is a convolutional_code. A frame may have up to 4,194,304 bits.
    As in stock, blocks that use one streaming object in turn go on from each other's state. The
    array form leaves the object alone."""
    def __init__(
        self, my_decoder: Any, input_item_size: int = 1, output_item_size: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())


class puncture_bb(DeclaredOp):
    """Of each `puncsize` items, keeps those whose bit in `puncpat` is set, from its highest bit
    down. `delay` rotates the pattern to the right."""
    def __init__(
        self, puncsize: int, puncpat: int, delay: int = 0, *, device: str | None = None) -> None:
        self._make(locals())


class puncture_ff(DeclaredOp):
    """Of each `puncsize` items, keeps those whose bit in `puncpat` is set, from its highest bit
    down. `delay` rotates the pattern to the right."""
    def __init__(
        self, puncsize: int, puncpat: int, delay: int = 0, *, device: str | None = None) -> None:
        self._make(locals())


class depuncture_bb(DeclaredOp):
    """Puts `symbol` in the places that a puncture block with the same arguments has dropped."""
    def __init__(
        self, puncsize: int, puncpat: int, delay: int = 0, symbol: int = 127, *,
        device: str | None = None) -> None:
        self._make(locals())


class encode_ccsds_27_bb(DeclaredOp):
    """Encodes with K = 7, rate 1/2 and the polynomials 109 and 79. Each byte of eight bits gives 16
    bytes of one."""
    def __init__(self, *, device: str | None = None) -> None:
        self._make(locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class decode_ccsds_27_fb(endings.CcsdsDecoderOp):
    """Decodes what encode_ccsds_27_bb gives, from symbols about -1 for a 0 and 1 for a 1. Its bytes
    have eight bits, and come four bytes late."""
    def __init__(self, *, device: str | None = None) -> None:
        self._make(locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class constellation_decoder_cb(DeclaredOp):
    """Gives the number of the point that `constellation` takes each sample for."""
    def __init__(self, constellation: Any, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_constellation(self, constellation: Any) -> None:
        self._call("set_constellation", locals())


class constellation_soft_decoder_cf(DeclaredOp):
    """Gives, for each bit of each sample, the logarithm of the odds that it is 1, as
    `constellation` finds them. From GNU Radio 3.10.8 on, an `npwr` above 0 is the noise's power,
    unless the constellation has a table of decisions."""
    def __init__(
        self, constellation: Any, npwr: float = -1.0, *, device: str | None = None) -> None:
        self._make(locals())
    def set_constellation(self, constellation: Any) -> None:
        self._call("set_constellation", locals())
    def set_npwr(self, npwr: float) -> None:
        self._call("set_npwr", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class burst_detector(endings.ReportingOp):
    """Finds bursts above each frequency's own noise floor. Each becomes a message on `bursts`, and
    a "burst" tag on the optional output, which repeats the input. Both are dictionaries of start_s,
    duration_s, frequency_hz, offset_hz, bandwidth_hz, snr_db, sample_start and sample_count.

    With `cut`, each burst's samples go to `pdus`, tuned and decimated to the sample_rate that the
    PDU names. An `fft_size` of 0 is chosen from the rate. A signal that outlasts `max_duration`
    seconds becomes part of the floor; 0 means 2^26 samples. Pulses on one frequency are one burst
    if at most `gap` seconds lie between them; 0 means 100 divided by their width in Hz, or 200
    within a train of pulses, up to 0.1 s.

    A stream whose imaginary part is 0 has its bursts above the centre, or with `lower_sideband`
    below it."""
    def __init__(
        self, sample_rate: float, center_freq: float = 0.0, threshold_db: float = 11.0,
        fft_size: int = 0, max_duration: float = 0.0, cut: bool = False, gap: float = 0.0,
        lower_sideband: bool = False, *, device: str | None = None) -> None:
        self._make(locals())
    def set_center_freq(self, center_freq: float) -> None:
        self._call("set_center_freq", locals())
    def center_freq(self) -> float:
        return self._call("center_freq", locals())
    def set_threshold_db(self, threshold_db: float) -> None:
        self._call("set_threshold_db", locals())
    def threshold_db(self) -> float:
        return self._call("threshold_db", locals())
    def fft_size(self) -> int:
        return self._call("fft_size", locals())


class corr_est_cc(DeclaredOp):
    """Delays the stream by the length of `symbols`, and tags each peak of their correlation with
    corr_start. The tags phase_est, time_est, corr_est and amp_est come `mark_delay` items later. An
    optional second output has the correlation.

    `threshold_method` is one of gnuradio.digital's. An absolute `threshold` is a share of a perfect
    match's power, and a dynamic one follows the mean power."""
    def __init__(
        self, symbols: ArrayLike, sps: float, mark_delay: int, threshold: float = 0.9,
        threshold_method: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_mark_delay(self, mark_delay: int) -> None:
        self._call("set_mark_delay", locals())
    def set_threshold(self, threshold: float) -> None:
        self._call("set_threshold", locals())
    def symbols(self) -> list[complex]:
        """Reversed and conjugated."""
        return self._call("symbols", locals())
    def set_symbols(self, symbols: ArrayLike) -> None:
        """As in stock, they must be reversed and conjugated already."""
        self._call("set_symbols", locals())
    def mark_delay(self) -> int:
        return self._call("mark_delay", locals())
    def threshold(self) -> float:
        """As a power of the correlation."""
        return self._call("threshold", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class template_search(endings.ReportingOp):
    """Finds known waveforms over delay and Doppler shift, and sends each peak over the threshold
    from the port "peaks": a dictionary of template, sample, time_s, doppler_hz and level_db.

    `templates` has a row for each waveform, all of one length. `dopplers` lists the shifts to try,
    in Hz; without any, only 0 is tried. A level is the peak's power over the mean of its map, or
    more if the samples under the template fit it better than that shows. With `periodic`, each
    stretch of a template's length is correlated circularly, and gives at most one peak for each
    template."""
    def __init__(
        self, templates: ArrayLike, sample_rate: float, dopplers: ArrayLike | None = None,
        threshold_db: float = 15.0, periodic: bool = False, *, device: str | None = None) -> None:
        self._make(locals())
    def set_threshold_db(self, threshold_db: float) -> None:
        self._call("set_threshold_db", locals())
    def threshold_db(self) -> float:
        return self._call("threshold_db", locals())


class add_cc(DeclaredOp):
    """The sum of the inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class add_ff(DeclaredOp):
    """The sum of the inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class sub_cc(DeclaredOp):
    """The first input less the others."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class sub_ff(DeclaredOp):
    """The first input less the others."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class multiply_cc(DeclaredOp):
    """The product of the inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class multiply_ff(DeclaredOp):
    """The product of the inputs."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class divide_cc(DeclaredOp):
    """The first input divided by the others."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class divide_ff(DeclaredOp):
    """The first input divided by the others."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class multiply_conjugate_cc(DeclaredOp):
    """The first input times the conjugate of the second."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class add_const_cc(DeclaredOp):
    """The input plus `k`."""
    def __init__(self, k: complex, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: complex) -> None:
        self._call("set_k", locals())
    def k(self) -> complex:
        return self._call("k", locals())


class add_const_ff(DeclaredOp):
    """The input plus `k`."""
    def __init__(self, k: float, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: float) -> None:
        self._call("set_k", locals())
    def k(self) -> float:
        return self._call("k", locals())


class add_const_vcc(DeclaredOp):
    """Each lane of the input plus its own constant."""
    def __init__(self, k: ArrayLike, *, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: ArrayLike) -> None:
        self._call("set_k", locals())
    def k(self) -> list[complex]:
        return self._call("k", locals())


class add_const_vff(DeclaredOp):
    """Each lane of the input plus its own constant."""
    def __init__(self, k: ArrayLike, *, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: ArrayLike) -> None:
        self._call("set_k", locals())
    def k(self) -> list[float]:
        return self._call("k", locals())


class multiply_const_cc(DeclaredOp):
    """The input times `k`."""
    def __init__(self, k: complex, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: complex) -> None:
        self._call("set_k", locals())
    def k(self) -> complex:
        return self._call("k", locals())


class multiply_const_ff(DeclaredOp):
    """The input times `k`."""
    def __init__(self, k: float, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: float) -> None:
        self._call("set_k", locals())
    def k(self) -> float:
        return self._call("k", locals())


class multiply_const_vcc(DeclaredOp):
    """Each lane of the input times its own constant."""
    def __init__(self, k: ArrayLike, *, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: ArrayLike) -> None:
        self._call("set_k", locals())
    def k(self) -> list[complex]:
        return self._call("k", locals())


class multiply_const_vff(DeclaredOp):
    """Each lane of the input times its own constant."""
    def __init__(self, k: ArrayLike, *, device: str | None = None) -> None:
        self._make(locals())
    def set_k(self, k: ArrayLike) -> None:
        self._call("set_k", locals())
    def k(self) -> list[float]:
        return self._call("k", locals())


class conjugate_cc(DeclaredOp):
    """The complex conjugate."""
    def __init__(self, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())


class abs_ff(DeclaredOp):
    """The absolute value."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class nlog10_ff(DeclaredOp):
    """n log10(x) + k. Zero and below count as 1.2e-38, and infinity as 3.4e38, so the result is
    finite."""
    def __init__(
        self, n: float = 1.0, vlen: int = 1, k: float = 0.0, *, device: str | None = None) -> None:
        self._make(locals())


class multiply_matrix_ff(DeclaredOp):
    """Each output is a row of `A` times the inputs. `A` has at most 128 rows and 128 columns."""
    def __init__(
        self, A: ArrayLike, tag_propagation_policy: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def get_A(self) -> list[list[float]]:
        return self._call("get_A", locals())
    def set_A(self, new_A: ArrayLike) -> bool:
        """False, and no change, unless the shape is the same."""
        return self._call("set_A", locals())


class multiply_matrix_cc(DeclaredOp):
    """Each output is a row of `A` times the inputs. `A` has at most 128 rows and 128 columns."""
    def __init__(
        self, A: ArrayLike, tag_propagation_policy: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def get_A(self) -> list[list[complex]]:
        return self._call("get_A", locals())
    def set_A(self, new_A: ArrayLike) -> bool:
        """False, and no change, unless the shape is the same."""
        return self._call("set_A", locals())


class rotator_cc(DeclaredOp):
    """Turns the phase on by `phase_inc` radians with each item."""
    def __init__(
        self, phase_inc: float = 0.0, tag_inc_updates: bool = False, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_phase_inc(self, phase_inc: float) -> None:
        self._call("set_phase_inc", locals())


class quadrature_demod_cf(DeclaredOp):
    """`gain` times the phase step from one sample to the next: an FM demodulator."""
    def __init__(self, gain: float, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_gain(self, gain: float) -> None:
        self._call("set_gain", locals())
    def gain(self) -> float:
        return self._call("gain", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class complex_to_mag(DeclaredOp):
    """The magnitude."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class complex_to_mag_squared(DeclaredOp):
    """The squared magnitude."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class complex_to_arg(DeclaredOp):
    """The angle, from -pi to pi."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class complex_to_real(DeclaredOp):
    """The real part."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class complex_to_imag(DeclaredOp):
    """The imaginary part."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class complex_to_float(DeclaredOp):
    """The real part and, optionally, the imaginary part."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class float_to_complex(DeclaredOp):
    """Joins a real part and, optionally, an imaginary part."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class interleaved_short_to_complex(DeclaredOp):
    """Pairs of I and Q, divided by `scale_factor`. With `vector_input`, a pair is one item."""
    def __init__(
        self, vector_input: bool = False, swap: bool = False, scale_factor: float = 1.0, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_swap(self, swap: bool) -> None:
        self._call("set_swap", locals())
    def set_scale_factor(self, new_value: float) -> None:
        self._call("set_scale_factor", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class complex_to_interleaved_short(DeclaredOp):
    """Pairs of I and Q, times `scale_factor`. With `vector`, a pair is one item. It rounds to the
    nearest and saturates, and NaN becomes 0."""
    def __init__(
        self, vector: bool = False, scale_factor: float = 1.0, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_scale_factor(self, new_value: float) -> None:
        self._call("set_scale_factor", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class interleaved_char_to_complex(DeclaredOp):
    """Pairs of I and Q, divided by `scale_factor`. With `vector_input`, a pair is one item."""
    def __init__(
        self, vector_input: bool = False, scale_factor: float = 1.0, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_scale_factor(self, new_value: float) -> None:
        self._call("set_scale_factor", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class complex_to_interleaved_char(DeclaredOp):
    """Pairs of I and Q, times `scale_factor`. With `vector`, a pair is one item. It rounds to the
    nearest and saturates, and NaN becomes 0."""
    def __init__(
        self, vector: bool = False, scale_factor: float = 1.0, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_scale_factor(self, new_value: float) -> None:
        self._call("set_scale_factor", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class short_to_float(DeclaredOp):
    """Each integer divided by `scale`."""
    def __init__(self, vlen: int = 1, scale: float = 1.0, *, device: str | None = None) -> None:
        self._make(locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())


class float_to_short(DeclaredOp):
    """Each sample times `scale`, as an integer. It rounds to the nearest and saturates, and NaN
    becomes 0."""
    def __init__(self, vlen: int = 1, scale: float = 1.0, *, device: str | None = None) -> None:
        self._make(locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())


class char_to_float(DeclaredOp):
    """Each integer divided by `scale`."""
    def __init__(self, vlen: int = 1, scale: float = 1.0, *, device: str | None = None) -> None:
        self._make(locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())


class float_to_char(DeclaredOp):
    """Each sample times `scale`, as an integer. It rounds to the nearest and saturates, and NaN
    becomes 0."""
    def __init__(self, vlen: int = 1, scale: float = 1.0, *, device: str | None = None) -> None:
        self._make(locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())


class uchar_to_float(DeclaredOp):
    """Each unsigned byte as a float."""
    def __init__(self, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())


class float_to_uchar(DeclaredOp):
    """Each sample times `scale`, plus `bias`, as an integer. It rounds to the nearest and
    saturates, and NaN becomes 0."""
    def __init__(
        self, vlen: int = 1, scale: float = 1.0, bias: float = 0.0, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())
    def set_bias(self, bias: float) -> None:
        self._call("set_bias", locals())
    def bias(self) -> float:
        return self._call("bias", locals())


class int_to_float(DeclaredOp):
    """Each integer divided by `scale`."""
    def __init__(self, vlen: int = 1, scale: float = 1.0, *, device: str | None = None) -> None:
        self._make(locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())


class float_to_int(DeclaredOp):
    """Each sample times `scale`, as an integer. It rounds to the nearest and saturates, and NaN
    becomes 0."""
    def __init__(self, vlen: int = 1, scale: float = 1.0, *, device: str | None = None) -> None:
        self._make(locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())


class convert(DeclaredOp):
    """Changes the sample type, scaling integers to -1 to 1 and saturating.

    A type is c for complex or r for real, then f32, f64, i8, i16, i32, u8, u16 or u32. Sending
    integers to the GPU and converting there spares the bus."""
    def __init__(
        self, source: SampleType, target: SampleType = "cf32", vlen: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())


class magphase_to_complex(DeclaredOp):
    """Joins a magnitude and an angle in radians."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class complex_to_magphase(DeclaredOp):
    """The magnitude, and the angle from -pi to pi."""
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class phase_modulator_fc(DeclaredOp):
    """A phasor whose angle is `sensitivity` times the sample, in radians."""
    def __init__(self, sensitivity: float, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_sensitivity(self, s: float) -> None:
        self._call("set_sensitivity", locals())
    def sensitivity(self) -> float:
        return self._call("sensitivity", locals())
    def phase(self) -> float:
        """The last one, of the first lane."""
        return self._call("phase", locals())
    def set_phase(self, p: float) -> None:
        """As in stock, it changes only what phase() gives."""
        self._call("set_phase", locals())


class vco_c(DeclaredOp):
    """An oscillator whose frequency is `sensitivity` times the sample, in radians a second."""
    def __init__(
        self, sampling_rate: float, sensitivity: float, amplitude: float, *,
        device: str | None = None) -> None:
        self._make(locals())


class vco_f(DeclaredOp):
    """An oscillator whose frequency is `sensitivity` times the sample, in radians a second."""
    def __init__(
        self, sampling_rate: float, sensitivity: float, amplitude: float, *,
        device: str | None = None) -> None:
        self._make(locals())


class fibre(DeclaredOp):
    """An optical link with loss, dispersion and the Kerr effect, and a port for each polarisation.
    Samples are in sqrt(W).

    `dispersion` is D in ps/(nm km); `beta2`, in ps^2/km, replaces it. `beta3` is in ps^3/km and
    `gamma` in 1/(W km). With a `span_km`, an amplifier makes good the loss after each span. A
    `step_km` of 0 chooses steps that keep the output's relative RMS error within `tolerance`, and
    steps() counts them. `backward` undoes the link. A `frame` of 0 is sized from the dispersion.
    With `periodic`, frames do not overlap, and each is taken as one period of a signal. The output
    comes hop() samples at a time, and delay() samples late."""
    def __init__(
        self, sample_rate: float, length_km: float, loss_db_km: float = 0.2,
        dispersion: float = 17.0, beta2: float | None = None, beta3: float = 0.0,
        gamma: float = 1.3, wavelength_nm: float = 1550.0, step_km: float = 0.0,
        span_km: float = 0.0, noise_figure_db: float | None = None, seed: int = 0,
        polarisations: int = 1, backward: bool = False, frame: int = 0, periodic: bool = False,
        dtype: SampleType = "cf32", *, tolerance: float = 0.001, device: str | None = None) -> None:
        self._make(locals())
    def delay(self) -> int:
        return self._call("delay", locals())
    def hop(self) -> int:
        return self._call("hop", locals())
    def steps(self) -> int:
        """Through the whole link, as now chosen."""
        return self._call("steps", locals())


class fir_filter_ccc(DeclaredOp):
    """A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen`
    lanes is filtered by itself."""
    def __init__(
        self, decimation: int, taps: ArrayLike, vlen: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class fir_filter_ccf(DeclaredOp):
    """A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen`
    lanes is filtered by itself."""
    def __init__(
        self, decimation: int, taps: ArrayLike, vlen: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class fir_filter_fcc(DeclaredOp):
    """A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen`
    lanes is filtered by itself."""
    def __init__(
        self, decimation: int, taps: ArrayLike, vlen: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class fir_filter_fff(DeclaredOp):
    """A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen`
    lanes is filtered by itself."""
    def __init__(
        self, decimation: int, taps: ArrayLike, vlen: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class fft_filter_ccc(DeclaredOp):
    """The same computation as fir_filter's, with the stock FFT filter's arguments."""
    def __init__(
        self, decimation: int, taps: ArrayLike, nthreads: int = 1, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def set_nthreads(self, n: int) -> None:
        self._call("set_nthreads", locals())
    def nthreads(self) -> int:
        return self._call("nthreads", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class fft_filter_ccf(DeclaredOp):
    """The same computation as fir_filter's, with the stock FFT filter's arguments."""
    def __init__(
        self, decimation: int, taps: ArrayLike, nthreads: int = 1, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def set_nthreads(self, n: int) -> None:
        self._call("set_nthreads", locals())
    def nthreads(self) -> int:
        return self._call("nthreads", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class fft_filter_fff(DeclaredOp):
    """The same computation as fir_filter's, with the stock FFT filter's arguments."""
    def __init__(
        self, decimation: int, taps: ArrayLike, nthreads: int = 1, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def set_nthreads(self, n: int) -> None:
        self._call("set_nthreads", locals())
    def nthreads(self) -> int:
        return self._call("nthreads", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class interp_fir_filter_ccc(DeclaredOp):
    """An interpolating FIR filter."""
    def __init__(
        self, interpolation: int, taps: ArrayLike, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class interp_fir_filter_ccf(DeclaredOp):
    """An interpolating FIR filter."""
    def __init__(
        self, interpolation: int, taps: ArrayLike, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class interp_fir_filter_fcc(DeclaredOp):
    """An interpolating FIR filter."""
    def __init__(
        self, interpolation: int, taps: ArrayLike, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class interp_fir_filter_fff(DeclaredOp):
    """An interpolating FIR filter."""
    def __init__(
        self, interpolation: int, taps: ArrayLike, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class freq_xlating_fir_filter_ccc(DeclaredOp):
    """Moves `center_freq` to 0 Hz, filters and decimates."""
    def __init__(
        self, decimation: int, taps: ArrayLike, center_freq: float, sampling_freq: float,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def set_center_freq(self, center_freq: float) -> None:
        self._call("set_center_freq", locals())
    def center_freq(self) -> float:
        return self._call("center_freq", locals())
    def sampling_freq(self) -> float:
        return self._call("sampling_freq", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class freq_xlating_fir_filter_ccf(DeclaredOp):
    """Moves `center_freq` to 0 Hz, filters and decimates."""
    def __init__(
        self, decimation: int, taps: ArrayLike, center_freq: float, sampling_freq: float,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def set_center_freq(self, center_freq: float) -> None:
        self._call("set_center_freq", locals())
    def center_freq(self) -> float:
        return self._call("center_freq", locals())
    def sampling_freq(self) -> float:
        return self._call("sampling_freq", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class freq_xlating_fir_filter_fcc(DeclaredOp):
    """Moves `center_freq` to 0 Hz, filters and decimates."""
    def __init__(
        self, decimation: int, taps: ArrayLike, center_freq: float, sampling_freq: float,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def set_center_freq(self, center_freq: float) -> None:
        self._call("set_center_freq", locals())
    def center_freq(self) -> float:
        return self._call("center_freq", locals())
    def sampling_freq(self) -> float:
        return self._call("sampling_freq", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class freq_xlating_fir_filter_fcf(DeclaredOp):
    """Moves `center_freq` to 0 Hz, filters and decimates."""
    def __init__(
        self, decimation: int, taps: ArrayLike, center_freq: float, sampling_freq: float,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def set_center_freq(self, center_freq: float) -> None:
        self._call("set_center_freq", locals())
    def center_freq(self) -> float:
        return self._call("center_freq", locals())
    def sampling_freq(self) -> float:
        return self._call("sampling_freq", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class rational_resampler_ccc(endings.RationalResamplerOp):
    """Changes the rate by interpolation / decimation. Empty `taps` are designed from
    `fractional_bw`, where 0 or less means 0.4."""
    def __init__(
        self, interpolation: int, decimation: int, taps: ArrayLike = (), fractional_bw: float = 0.0,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())


class rational_resampler_ccf(endings.RationalResamplerOp):
    """Changes the rate by interpolation / decimation. Empty `taps` are designed from
    `fractional_bw`, where 0 or less means 0.4."""
    def __init__(
        self, interpolation: int, decimation: int, taps: ArrayLike = (), fractional_bw: float = 0.0,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())


class rational_resampler_fcc(endings.RationalResamplerOp):
    """Changes the rate by interpolation / decimation. Empty `taps` are designed from
    `fractional_bw`, where 0 or less means 0.4."""
    def __init__(
        self, interpolation: int, decimation: int, taps: ArrayLike = (), fractional_bw: float = 0.0,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[complex]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())


class rational_resampler_fff(endings.RationalResamplerOp):
    """Changes the rate by interpolation / decimation. Empty `taps` are designed from
    `fractional_bw`, where 0 or less means 0.4."""
    def __init__(
        self, interpolation: int, decimation: int, taps: ArrayLike = (), fractional_bw: float = 0.0,
        vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())
    def set_lane_taps(self, taps: ArrayLike) -> None:
        """A row of taps for each lane. In Python, the constructor and set_taps() take that too.
        taps() then has one row after another."""
        self._call("set_lane_taps", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())


class hilbert_fc(endings.HilbertOp):
    """The analytic signal: the input, delayed by half of `ntaps`, plus j times its Hilbert
    transform."""
    def __init__(
        self, ntaps: int, window: WindowType = 0, param: float = 6.76, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class dc_blocker_cc(endings.GroupDelayOp):
    """A delay, less two moving averages of length `D` in a row, or with `long_form` four."""
    def __init__(
        self, D: int, long_form: bool = True, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def group_delay(self) -> int:
        return self._call("group_delay", locals())


class dc_blocker_ff(endings.GroupDelayOp):
    """A delay, less two moving averages of length `D` in a row, or with `long_form` four."""
    def __init__(
        self, D: int, long_form: bool = True, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def group_delay(self) -> int:
        return self._call("group_delay", locals())


class pfb_arb_resampler_ccf(endings.GroupDelayOp):
    """Gives `rate` outputs for each input. `taps` are designed for `filter_size` times the input's
    rate."""
    def __init__(
        self, rate: float, taps: ArrayLike, filter_size: int = 32, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_rate(self, rate: float) -> None:
        self._call("set_rate", locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[list[float]]:
        return self._call("taps", locals())
    def print_taps(self) -> None:
        self._call("print_taps", locals())
    def taps_per_filter(self) -> int:
        return self._call("taps_per_filter", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation_rate(self) -> int:
        return self._call("interpolation_rate", locals())
    def decimation_rate(self) -> int:
        return self._call("decimation_rate", locals())
    def fractional_rate(self) -> float:
        return self._call("fractional_rate", locals())
    def group_delay(self) -> int:
        return self._call("group_delay", locals())
    def phase(self) -> float:
        return self._call("phase", locals())
    def set_phase(self, ph: float) -> None:
        self._call("set_phase", locals())
    def phase_offset(self, freq: float, fs: float) -> float:
        return self._call("phase_offset", locals())


class pfb_arb_resampler_fff(endings.GroupDelayOp):
    """Gives `rate` outputs for each input. `taps` are designed for `filter_size` times the input's
    rate."""
    def __init__(
        self, rate: float, taps: ArrayLike, filter_size: int = 32, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_rate(self, rate: float) -> None:
        self._call("set_rate", locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[list[float]]:
        return self._call("taps", locals())
    def print_taps(self) -> None:
        self._call("print_taps", locals())
    def taps_per_filter(self) -> int:
        return self._call("taps_per_filter", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation_rate(self) -> int:
        return self._call("interpolation_rate", locals())
    def decimation_rate(self) -> int:
        return self._call("decimation_rate", locals())
    def fractional_rate(self) -> float:
        return self._call("fractional_rate", locals())
    def group_delay(self) -> int:
        return self._call("group_delay", locals())
    def phase(self) -> float:
        return self._call("phase", locals())
    def set_phase(self, ph: float) -> None:
        self._call("set_phase", locals())
    def phase_offset(self, freq: float, fs: float) -> float:
        return self._call("phase_offset", locals())


class pfb_arb_resampler_ccc(endings.GroupDelayOp):
    """Gives `rate` outputs for each input. `taps` are designed for `filter_size` times the input's
    rate."""
    def __init__(
        self, rate: float, taps: ArrayLike, filter_size: int = 32, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_rate(self, rate: float) -> None:
        self._call("set_rate", locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[list[complex]]:
        return self._call("taps", locals())
    def print_taps(self) -> None:
        self._call("print_taps", locals())
    def taps_per_filter(self) -> int:
        return self._call("taps_per_filter", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation_rate(self) -> int:
        return self._call("interpolation_rate", locals())
    def decimation_rate(self) -> int:
        return self._call("decimation_rate", locals())
    def fractional_rate(self) -> float:
        return self._call("fractional_rate", locals())
    def group_delay(self) -> int:
        return self._call("group_delay", locals())
    def phase(self) -> float:
        return self._call("phase", locals())
    def set_phase(self, ph: float) -> None:
        self._call("set_phase", locals())
    def phase_offset(self, freq: float, fs: float) -> float:
        return self._call("phase_offset", locals())


class mmse_resampler_cc(endings.InterpolatorOp):
    """Gives an output for every `resamp_ratio` inputs, from `phase_shift` of a sample on."""
    def __init__(
        self, phase_shift: float, resamp_ratio: float, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_resamp_ratio(self, resamp_ratio: float) -> None:
        self._call("set_resamp_ratio", locals())
    def resamp_ratio(self) -> float:
        return self._call("resamp_ratio", locals())
    def mu(self) -> float:
        return self._call("mu", locals())
    def set_mu(self, mu: float) -> None:
        self._call("set_mu", locals())


class mmse_resampler_ff(endings.InterpolatorOp):
    """Gives an output for every `resamp_ratio` inputs, from `phase_shift` of a sample on."""
    def __init__(
        self, phase_shift: float, resamp_ratio: float, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_resamp_ratio(self, resamp_ratio: float) -> None:
        self._call("set_resamp_ratio", locals())
    def resamp_ratio(self) -> float:
        return self._call("resamp_ratio", locals())
    def mu(self) -> float:
        return self._call("mu", locals())
    def set_mu(self, mu: float) -> None:
        self._call("set_mu", locals())


class channelizer(DeclaredOp):
    """A polyphase filter bank. Channel k lies at k / channels cycles a sample; channel_of() finds
    it.

    `decimation` is `channels` by default, and half that oversamples twice. Without `taps`, the
    filter reaches 80 dB. `select` keeps some channels, in its order. The output is one vector
    stream, or with `ports` a stream a channel."""
    def __init__(
        self, channels: int, taps: ArrayLike | None = None, decimation: int | None = None,
        select: int | Sequence[int] | None = None, ports: bool = False, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[float]:
        return self._call("taps", locals())


class synthesizer(DeclaredOp):
    """Joins a channelizer's channels into one stream.

    With both blocks' default taps, and `decimation` at most half of `channels`, the pair returns
    its input, delay() samples late."""
    def __init__(
        self, channels: int, taps: ArrayLike | None = None, decimation: int | None = None, *,
        device: str | None = None) -> None:
        self._make(locals())
    def delay(self) -> int:
        return self._call("delay", locals())


class tuner_bank(DeclaredOp):
    """Many translating filters on one stream. Each channel equals freq_xlating_fir_filter_ccf at
    its own frequency, or _ccc if the taps are complex.

    The output is one vector stream, or with `ports` a stream a channel. A message (channel . hz)
    retunes one."""
    def __init__(
        self, decimation: int, taps: ArrayLike, frequencies: ArrayLike, sample_rate: float,
        ports: bool = False, *, device: str | None = None) -> None:
        self._make(locals())
    def set_frequency(self, channel: int, hz: float) -> None:
        self._call("set_frequency", locals())
    def set_frequencies(self, frequencies: ArrayLike) -> None:
        """Retunes the channels whose frequency differs."""
        self._call("set_frequencies", locals())
    def frequencies(self) -> list[float]:
        return self._call("frequencies", locals())
    def set_taps(self, taps: ArrayLike, channel: int = -1) -> None:
        """Of one channel, or by default of all."""
        self._call("set_taps", locals())


class pfb_interpolator_ccf(DeclaredOp):
    """The same computation as interp_fir_filter_ccf's."""
    def __init__(self, interp: int, taps: ArrayLike, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, taps: ArrayLike) -> None:
        self._call("set_taps", locals())
    def taps(self) -> list[list[float]]:
        return self._call("taps", locals())
    def print_taps(self) -> None:
        self._call("print_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def interpolation(self) -> int:
        return self._call("interpolation", locals())
    def set_interpolation(self, interpolation: int) -> None:
        """Refuses any other."""
        self._call("set_interpolation", locals())


class threshold_ff(DeclaredOp):
    """Gives 1 from a sample above `hi` on, and 0 from one below `lo` on."""
    def __init__(
        self, lo: float, hi: float, initial_state: float = 0.0, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_lo(self, lo: float) -> None:
        self._call("set_lo", locals())
    def lo(self) -> float:
        return self._call("lo", locals())
    def set_hi(self, hi: float) -> None:
        self._call("set_hi", locals())
    def hi(self) -> float:
        return self._call("hi", locals())
    def last_state(self) -> float:
        """Of the first lane."""
        return self._call("last_state", locals())
    def set_last_state(self, last_state: float) -> None:
        self._call("set_last_state", locals())


class rail_ff(DeclaredOp):
    """Clips each sample to the range from `lo` to `hi`."""
    def __init__(self, lo: float, hi: float, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_lo(self, lo: float) -> None:
        self._call("set_lo", locals())
    def lo(self) -> float:
        return self._call("lo", locals())
    def set_hi(self, hi: float) -> None:
        self._call("set_hi", locals())
    def hi(self) -> float:
        return self._call("hi", locals())


class feedforward_agc_cc(endings.LookAheadOp):
    """Delays by `nsamples` - 1, and scales each sample so that the largest envelope among it and
    those after it would be `reference`."""
    def __init__(self, nsamples: int, reference: float, *, device: str | None = None) -> None:
        self._make(locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class agc3_cc(DeclaredOp):
    """Takes its first gain from the first 4 * `iir_update_decim` samples, up to `max_gain` if that
    is above 0. Every `iir_update_decim` samples the gain then moves towards `reference` / |x|: down
    at `attack_rate`, or up at `decay_rate`."""
    def __init__(
        self, attack_rate: float = 0.1, decay_rate: float = 0.01, reference: float = 1.0,
        gain: float = 1.0, iir_update_decim: int = 1, max_gain: float = 0.0, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_attack_rate(self, rate: float) -> None:
        self._call("set_attack_rate", locals())
    def attack_rate(self) -> float:
        return self._call("attack_rate", locals())
    def set_decay_rate(self, rate: float) -> None:
        self._call("set_decay_rate", locals())
    def decay_rate(self) -> float:
        return self._call("decay_rate", locals())
    def set_reference(self, reference: float) -> None:
        self._call("set_reference", locals())
    def reference(self) -> float:
        return self._call("reference", locals())
    def set_gain(self, gain: float) -> None:
        self._call("set_gain", locals())
    def set_max_gain(self, max_gain: float) -> None:
        self._call("set_max_gain", locals())
    def max_gain(self) -> float:
        return self._call("max_gain", locals())
    def gain(self) -> float:
        """The present one."""
        return self._call("gain", locals())


class pll_carriertracking_cc(loops.Loop):
    """A phase-locked loop. It turns its input so that the carrier lies on the real axis.
    Frequencies are in radians a sample."""
    def __init__(
        self, loop_bw: float, max_freq: float, min_freq: float, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def get_loop_bandwidth(self) -> float:
        return self._call("get_loop_bandwidth", locals())
    def set_max_freq(self, freq: float) -> None:
        self._call("set_max_freq", locals())
    def set_min_freq(self, freq: float) -> None:
        self._call("set_min_freq", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def set_frequency(self, freq: float) -> None:
        self._call("set_frequency", locals())
    def set_phase(self, phase: float) -> None:
        self._call("set_phase", locals())
    def get_damping_factor(self) -> float:
        return self._call("get_damping_factor", locals())
    def get_alpha(self) -> float:
        return self._call("get_alpha", locals())
    def get_beta(self) -> float:
        return self._call("get_beta", locals())
    def get_frequency(self) -> float:
        """Of the first lane."""
        return self._call("get_frequency", locals())
    def get_phase(self) -> float:
        """Of the first lane."""
        return self._call("get_phase", locals())
    def get_max_freq(self) -> float:
        return self._call("get_max_freq", locals())
    def get_min_freq(self) -> float:
        return self._call("get_min_freq", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def advance_loop(self, error: float) -> None:
        self._call("advance_loop", locals())
    def phase_wrap(self) -> None:
        self._call("phase_wrap", locals())
    def frequency_limit(self) -> None:
        self._call("frequency_limit", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())
    def lock_detector(self) -> bool:
        return self._call("lock_detector", locals())
    def squelch_enable(self, arg0: bool) -> bool:
        """Gives zeros while it is not locked."""
        return self._call("squelch_enable", locals())
    def set_lock_threshold(self, arg0: float) -> float:
        return self._call("set_lock_threshold", locals())


class pll_freqdet_cf(loops.Loop):
    """A phase-locked loop. It gives its frequency. Frequencies are in radians a sample."""
    def __init__(
        self, loop_bw: float, max_freq: float, min_freq: float, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def get_loop_bandwidth(self) -> float:
        return self._call("get_loop_bandwidth", locals())
    def set_max_freq(self, freq: float) -> None:
        self._call("set_max_freq", locals())
    def set_min_freq(self, freq: float) -> None:
        self._call("set_min_freq", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def set_frequency(self, freq: float) -> None:
        self._call("set_frequency", locals())
    def set_phase(self, phase: float) -> None:
        self._call("set_phase", locals())
    def get_damping_factor(self) -> float:
        return self._call("get_damping_factor", locals())
    def get_alpha(self) -> float:
        return self._call("get_alpha", locals())
    def get_beta(self) -> float:
        return self._call("get_beta", locals())
    def get_frequency(self) -> float:
        """Of the first lane."""
        return self._call("get_frequency", locals())
    def get_phase(self) -> float:
        """Of the first lane."""
        return self._call("get_phase", locals())
    def get_max_freq(self) -> float:
        return self._call("get_max_freq", locals())
    def get_min_freq(self) -> float:
        return self._call("get_min_freq", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def advance_loop(self, error: float) -> None:
        self._call("advance_loop", locals())
    def phase_wrap(self) -> None:
        self._call("phase_wrap", locals())
    def frequency_limit(self) -> None:
        self._call("frequency_limit", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class pll_refout_cc(loops.Loop):
    """A phase-locked loop. It gives its oscillator. Frequencies are in radians a sample."""
    def __init__(
        self, loop_bw: float, max_freq: float, min_freq: float, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def get_loop_bandwidth(self) -> float:
        return self._call("get_loop_bandwidth", locals())
    def set_max_freq(self, freq: float) -> None:
        self._call("set_max_freq", locals())
    def set_min_freq(self, freq: float) -> None:
        self._call("set_min_freq", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def set_frequency(self, freq: float) -> None:
        self._call("set_frequency", locals())
    def set_phase(self, phase: float) -> None:
        self._call("set_phase", locals())
    def get_damping_factor(self) -> float:
        return self._call("get_damping_factor", locals())
    def get_alpha(self) -> float:
        return self._call("get_alpha", locals())
    def get_beta(self) -> float:
        return self._call("get_beta", locals())
    def get_frequency(self) -> float:
        """Of the first lane."""
        return self._call("get_frequency", locals())
    def get_phase(self) -> float:
        """Of the first lane."""
        return self._call("get_phase", locals())
    def get_max_freq(self) -> float:
        return self._call("get_max_freq", locals())
    def get_min_freq(self) -> float:
        return self._call("get_min_freq", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def advance_loop(self, error: float) -> None:
        self._call("advance_loop", locals())
    def phase_wrap(self) -> None:
        self._call("phase_wrap", locals())
    def frequency_limit(self) -> None:
        self._call("frequency_limit", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class costas_loop_cc(loops.Loop):
    """Takes the carrier's phase off PSK of `order` 2, 4 or 8. Optional outputs have the frequency,
    the phase and the error. A phase_est tag sets the phase. With `use_snr` it decides softly, by
    the noise's power in dB from the message port."""
    def __init__(
        self, loop_bw: float, order: int, use_snr: bool = False, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def get_loop_bandwidth(self) -> float:
        return self._call("get_loop_bandwidth", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def set_frequency(self, freq: float) -> None:
        self._call("set_frequency", locals())
    def set_phase(self, phase: float) -> None:
        self._call("set_phase", locals())
    def get_damping_factor(self) -> float:
        return self._call("get_damping_factor", locals())
    def get_alpha(self) -> float:
        return self._call("get_alpha", locals())
    def get_beta(self) -> float:
        return self._call("get_beta", locals())
    def get_frequency(self) -> float:
        """Of the first lane."""
        return self._call("get_frequency", locals())
    def get_phase(self) -> float:
        """Of the first lane."""
        return self._call("get_phase", locals())
    def get_max_freq(self) -> float:
        return self._call("get_max_freq", locals())
    def get_min_freq(self) -> float:
        return self._call("get_min_freq", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def advance_loop(self, error: float) -> None:
        self._call("advance_loop", locals())
    def phase_wrap(self) -> None:
        self._call("phase_wrap", locals())
    def frequency_limit(self) -> None:
        self._call("frequency_limit", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())
    def set_max_freq(self, freq: float) -> None:
        self._call("set_max_freq", locals())
    def set_min_freq(self, freq: float) -> None:
        self._call("set_min_freq", locals())
    def error(self) -> float:
        return self._call("error", locals())
    def set_noise_db(self, db: float) -> None:
        self._call("set_noise_db", locals())


class constellation_receiver_cb(loops.Loop):
    """Follows the carrier by the angle from each sample to its point of `constellation`, and gives
    that point's number. Optional outputs have the error, the phase, the frequency and the turned
    sample. A tag acts as a message to the port of its name."""
    def __init__(
        self, constellation: Any, loop_bw: float, fmin: float, fmax: float, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def get_loop_bandwidth(self) -> float:
        return self._call("get_loop_bandwidth", locals())
    def set_min_freq(self, freq: float) -> None:
        self._call("set_min_freq", locals())
    def set_max_freq(self, freq: float) -> None:
        self._call("set_max_freq", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def set_frequency(self, freq: float) -> None:
        self._call("set_frequency", locals())
    def set_phase(self, phase: float) -> None:
        self._call("set_phase", locals())
    def get_damping_factor(self) -> float:
        return self._call("get_damping_factor", locals())
    def get_alpha(self) -> float:
        return self._call("get_alpha", locals())
    def get_beta(self) -> float:
        return self._call("get_beta", locals())
    def get_frequency(self) -> float:
        """Of the first lane."""
        return self._call("get_frequency", locals())
    def get_phase(self) -> float:
        """Of the first lane."""
        return self._call("get_phase", locals())
    def get_max_freq(self) -> float:
        return self._call("get_max_freq", locals())
    def get_min_freq(self) -> float:
        return self._call("get_min_freq", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def advance_loop(self, error: float) -> None:
        self._call("advance_loop", locals())
    def phase_wrap(self) -> None:
        self._call("phase_wrap", locals())
    def frequency_limit(self) -> None:
        self._call("frequency_limit", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())
    def phase_error_tracking(self, phase_error: float) -> None:
        self._call("phase_error_tracking", locals())
    def rotate_phase(self, radians: float) -> None:
        self._call("rotate_phase", locals())


class fll_band_edge_cc(loops.BandEdgeLoop):
    """Takes a frequency offset off a signal with root-raised-cosine pulses, by balancing the power
    at its band's two edges. The output is `filter_size` samples late. Optional outputs have the
    frequency, the phase and the error."""
    def __init__(
        self, samps_per_sym: float, rolloff: float, filter_size: int, bandwidth: float, *,
        vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_samples_per_symbol(self, sps: float) -> None:
        self._call("set_samples_per_symbol", locals())
    def samples_per_symbol(self) -> float:
        return self._call("samples_per_symbol", locals())
    def set_rolloff(self, rolloff: float) -> None:
        self._call("set_rolloff", locals())
    def rolloff(self) -> float:
        return self._call("rolloff", locals())
    def set_filter_size(self, filter_size: int) -> None:
        self._call("set_filter_size", locals())
    def filter_size(self) -> int:
        return self._call("filter_size", locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def get_loop_bandwidth(self) -> float:
        return self._call("get_loop_bandwidth", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def set_frequency(self, freq: float) -> None:
        self._call("set_frequency", locals())
    def set_phase(self, phase: float) -> None:
        self._call("set_phase", locals())
    def get_damping_factor(self) -> float:
        return self._call("get_damping_factor", locals())
    def get_alpha(self) -> float:
        return self._call("get_alpha", locals())
    def get_beta(self) -> float:
        return self._call("get_beta", locals())
    def get_frequency(self) -> float:
        """Of the first lane."""
        return self._call("get_frequency", locals())
    def get_phase(self) -> float:
        """Of the first lane."""
        return self._call("get_phase", locals())
    def get_max_freq(self) -> float:
        return self._call("get_max_freq", locals())
    def get_min_freq(self) -> float:
        return self._call("get_min_freq", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def advance_loop(self, error: float) -> None:
        self._call("advance_loop", locals())
    def phase_wrap(self) -> None:
        self._call("phase_wrap", locals())
    def frequency_limit(self) -> None:
        self._call("frequency_limit", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())
    def set_max_freq(self, freq: float) -> None:
        self._call("set_max_freq", locals())
    def set_min_freq(self, freq: float) -> None:
        self._call("set_min_freq", locals())
    def print_taps(self) -> None:
        self._call("print_taps", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class agc2_cc(DeclaredOp):
    """Multiplies by a gain that falls by a rate times the output's excess over `reference`. The
    rate is `attack_rate` where that excess is above the gain, and else `decay_rate`. A `max_gain`
    of 0 means no limit."""
    def __init__(
        self, attack_rate: float = 0.1, decay_rate: float = 0.01, reference: float = 1.0,
        gain: float = 1.0, max_gain: float = 0.0, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_attack_rate(self, rate: float) -> None:
        self._call("set_attack_rate", locals())
    def attack_rate(self) -> float:
        return self._call("attack_rate", locals())
    def set_decay_rate(self, rate: float) -> None:
        self._call("set_decay_rate", locals())
    def decay_rate(self) -> float:
        return self._call("decay_rate", locals())
    def set_reference(self, reference: float) -> None:
        self._call("set_reference", locals())
    def reference(self) -> float:
        return self._call("reference", locals())
    def set_gain(self, gain: float) -> None:
        self._call("set_gain", locals())
    def set_max_gain(self, max_gain: float) -> None:
        self._call("set_max_gain", locals())
    def max_gain(self) -> float:
        return self._call("max_gain", locals())
    def gain(self) -> float:
        """Of the first lane."""
        return self._call("gain", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class agc2_ff(DeclaredOp):
    """Multiplies by a gain that falls by a rate times the output's excess over `reference`. The
    rate is `attack_rate` where that excess is above the gain, and else `decay_rate`. A `max_gain`
    of 0 means no limit."""
    def __init__(
        self, attack_rate: float = 0.1, decay_rate: float = 0.01, reference: float = 1.0,
        gain: float = 1.0, max_gain: float = 0.0, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_attack_rate(self, rate: float) -> None:
        self._call("set_attack_rate", locals())
    def attack_rate(self) -> float:
        return self._call("attack_rate", locals())
    def set_decay_rate(self, rate: float) -> None:
        self._call("set_decay_rate", locals())
    def decay_rate(self) -> float:
        return self._call("decay_rate", locals())
    def set_reference(self, reference: float) -> None:
        self._call("set_reference", locals())
    def reference(self) -> float:
        return self._call("reference", locals())
    def set_gain(self, gain: float) -> None:
        self._call("set_gain", locals())
    def set_max_gain(self, max_gain: float) -> None:
        self._call("set_max_gain", locals())
    def max_gain(self) -> float:
        return self._call("max_gain", locals())
    def gain(self) -> float:
        """Of the first lane."""
        return self._call("gain", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class symbol_sync_cc(loops.SymbolClock):
    """Follows the symbol clock, and gives `osps` samples a symbol. `detector_type` and
    `interp_type` are gnuradio.digital's. Optional outputs have the error, and the present and the
    mean period. A time_est or clock_est tag sets the clock.

    With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
    are no optional outputs."""
    def __init__(
        self, detector_type: int, sps: float, loop_bw: float, damping_factor: float = 1.0,
        ted_gain: float = 1.0, max_deviation: float = 1.5, osps: int = 1, slicer: Any | None = None,
        interp_type: int = 0, n_filters: int = 128, taps: ArrayLike = (), *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_sps(self, sps: float) -> None:
        self._call("set_sps", locals())
    def sps(self) -> float:
        return self._call("sps", locals())
    def set_loop_bandwidth(self, omega_n_norm: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def loop_bandwidth(self) -> float:
        return self._call("loop_bandwidth", locals())
    def set_damping_factor(self, zeta: float) -> None:
        self._call("set_damping_factor", locals())
    def damping_factor(self) -> float:
        return self._call("damping_factor", locals())
    def set_ted_gain(self, ted_gain: float) -> None:
        self._call("set_ted_gain", locals())
    def ted_gain(self) -> float:
        return self._call("ted_gain", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def alpha(self) -> float:
        return self._call("alpha", locals())
    def beta(self) -> float:
        return self._call("beta", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class symbol_sync_ff(loops.SymbolClock):
    """Follows the symbol clock, and gives `osps` samples a symbol. `detector_type` and
    `interp_type` are gnuradio.digital's. Optional outputs have the error, and the present and the
    mean period. A time_est or clock_est tag sets the clock.

    With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
    are no optional outputs."""
    def __init__(
        self, detector_type: int, sps: float, loop_bw: float, damping_factor: float = 1.0,
        ted_gain: float = 1.0, max_deviation: float = 1.5, osps: int = 1, slicer: Any | None = None,
        interp_type: int = 0, n_filters: int = 128, taps: ArrayLike = (), *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_sps(self, sps: float) -> None:
        self._call("set_sps", locals())
    def sps(self) -> float:
        return self._call("sps", locals())
    def set_loop_bandwidth(self, omega_n_norm: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def loop_bandwidth(self) -> float:
        return self._call("loop_bandwidth", locals())
    def set_damping_factor(self, zeta: float) -> None:
        self._call("set_damping_factor", locals())
    def damping_factor(self) -> float:
        return self._call("damping_factor", locals())
    def set_ted_gain(self, ted_gain: float) -> None:
        self._call("set_ted_gain", locals())
    def ted_gain(self) -> float:
        return self._call("ted_gain", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def alpha(self) -> float:
        return self._call("alpha", locals())
    def beta(self) -> float:
        return self._call("beta", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class clock_recovery_mm_cc(loops.SymbolClock):
    """Follows a symbol clock of about `omega` samples a symbol by Mueller and Müller's detector,
    and gives a sample a symbol. The complex block can give its error.

    With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
    are no optional outputs."""
    def __init__(
        self, omega: float, gain_omega: float, mu: float, gain_mu: float,
        omega_relative_limit: float, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_omega(self, omega: float) -> None:
        self._call("set_omega", locals())
    def set_gain_omega(self, gain_omega: float) -> None:
        self._call("set_gain_omega", locals())
    def gain_omega(self) -> float:
        return self._call("gain_omega", locals())
    def set_mu(self, mu: float) -> None:
        self._call("set_mu", locals())
    def set_gain_mu(self, gain_mu: float) -> None:
        self._call("set_gain_mu", locals())
    def gain_mu(self) -> float:
        return self._call("gain_mu", locals())
    def omega(self) -> float:
        """The first lane's present one."""
        return self._call("omega", locals())
    def mu(self) -> float:
        """The first lane's present one."""
        return self._call("mu", locals())
    def set_verbose(self, verbose: bool) -> None:
        """Refuses True."""
        self._call("set_verbose", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class clock_recovery_mm_ff(loops.SymbolClock):
    """Follows a symbol clock of about `omega` samples a symbol by Mueller and Müller's detector,
    and gives a sample a symbol. The complex block can give its error.

    With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
    are no optional outputs."""
    def __init__(
        self, omega: float, gain_omega: float, mu: float, gain_mu: float,
        omega_relative_limit: float, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_omega(self, omega: float) -> None:
        self._call("set_omega", locals())
    def set_gain_omega(self, gain_omega: float) -> None:
        self._call("set_gain_omega", locals())
    def gain_omega(self) -> float:
        return self._call("gain_omega", locals())
    def set_mu(self, mu: float) -> None:
        self._call("set_mu", locals())
    def set_gain_mu(self, gain_mu: float) -> None:
        self._call("set_gain_mu", locals())
    def gain_mu(self) -> float:
        return self._call("gain_mu", locals())
    def omega(self) -> float:
        """The first lane's present one."""
        return self._call("omega", locals())
    def mu(self) -> float:
        """The first lane's present one."""
        return self._call("mu", locals())
    def set_verbose(self, verbose: bool) -> None:
        """Refuses True."""
        self._call("set_verbose", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class pfb_clock_sync_ccf(loops.SymbolClock):
    """Filters by `taps`, a matched filter at `filter_size` times the rate, and gives `osps` samples
    a symbol, from the arm at which the signal's slope is 0. Optional outputs have the error, the
    rate and the arm.

    With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
    are no optional outputs."""
    def __init__(
        self, sps: float, loop_bw: float, taps: ArrayLike, filter_size: int = 32,
        init_phase: float = 0.0, max_rate_deviation: float = 1.5, osps: int = 1, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def loop_bandwidth(self) -> float:
        return self._call("loop_bandwidth", locals())
    def update_taps(self, taps: ArrayLike) -> None:
        self._call("update_taps", locals())
    def set_max_rate_deviation(self, m: float) -> None:
        self._call("set_max_rate_deviation", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def damping_factor(self) -> float:
        return self._call("damping_factor", locals())
    def alpha(self) -> float:
        return self._call("alpha", locals())
    def beta(self) -> float:
        return self._call("beta", locals())
    def clock_rate(self) -> float:
        return self._call("clock_rate", locals())
    def error(self) -> float:
        return self._call("error", locals())
    def rate(self) -> float:
        return self._call("rate", locals())
    def phase(self) -> float:
        return self._call("phase", locals())
    def taps(self) -> list[list[float]]:
        """By arm."""
        return self._call("taps", locals())
    def diff_taps(self) -> list[list[float]]:
        return self._call("diff_taps", locals())
    def channel_taps(self, channel: int) -> list[float]:
        return self._call("channel_taps", locals())
    def diff_channel_taps(self, channel: int) -> list[float]:
        return self._call("diff_channel_taps", locals())
    def taps_as_string(self) -> str:
        return self._call("taps_as_string", locals())
    def diff_taps_as_string(self) -> str:
        return self._call("diff_taps_as_string", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class pfb_clock_sync_fff(loops.SymbolClock):
    """Filters by `taps`, a matched filter at `filter_size` times the rate, and gives `osps` samples
    a symbol, from the arm at which the signal's slope is 0. Optional outputs have the error, the
    rate and the arm.

    With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
    are no optional outputs."""
    def __init__(
        self, sps: float, gain: float, taps: ArrayLike, filter_size: int = 32,
        init_phase: float = 0.0, max_rate_deviation: float = 1.5, osps: int = 1, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_loop_bandwidth(self, bw: float) -> None:
        self._call("set_loop_bandwidth", locals())
    def loop_bandwidth(self) -> float:
        return self._call("loop_bandwidth", locals())
    def update_taps(self, taps: ArrayLike) -> None:
        self._call("update_taps", locals())
    def set_max_rate_deviation(self, m: float) -> None:
        self._call("set_max_rate_deviation", locals())
    def set_damping_factor(self, df: float) -> None:
        self._call("set_damping_factor", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_beta(self, beta: float) -> None:
        self._call("set_beta", locals())
    def update_gains(self) -> None:
        self._call("update_gains", locals())
    def damping_factor(self) -> float:
        return self._call("damping_factor", locals())
    def alpha(self) -> float:
        return self._call("alpha", locals())
    def beta(self) -> float:
        return self._call("beta", locals())
    def clock_rate(self) -> float:
        return self._call("clock_rate", locals())
    def taps(self) -> list[list[float]]:
        """By arm."""
        return self._call("taps", locals())
    def diff_taps(self) -> list[list[float]]:
        return self._call("diff_taps", locals())
    def channel_taps(self, channel: int) -> list[float]:
        return self._call("channel_taps", locals())
    def diff_channel_taps(self, channel: int) -> list[float]:
        return self._call("diff_channel_taps", locals())
    def taps_as_string(self) -> str:
        return self._call("taps_as_string", locals())
    def diff_taps_as_string(self) -> str:
        return self._call("diff_taps_as_string", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())
    def parallel_items(self) -> int:
        """How many input items it has solved in parallel in time, and not in order."""
        return self._call("parallel_items", locals())


class correlator(endings.AveragingOp):
    """The mean of x_i * conj(x_j) over `average` items, for i <= j in row order.

    Up to 64 inputs are vectors of `channels`; the output has such a row for each pair."""
    def __init__(
        self, inputs: int, channels: int, average: int, *, device: str | None = None) -> None:
        self._make(locals())


class squared_error(endings.AveragingOp):
    """The "sum", "mse" or "rmse" of two inputs' difference over each window, in each lane. A window
    may be far longer than a buffer."""
    def __init__(
        self, window: int, mode: str = "rmse", vlen: int = 1, dtype: SampleType = "cf32", *,
        device: str | None = None) -> None:
        self._make(locals())


class max_ff(DeclaredOp):
    """The largest sample over all inputs: in each lane, or with a `vlen_out` of 1 in the whole
    item."""
    def __init__(self, vlen: int, vlen_out: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class min_ff(DeclaredOp):
    """The smallest sample over all inputs: in each lane, or with a `vlen_out` of 1 in the whole
    item."""
    def __init__(self, vlen: int, vlen_out: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class argmax_fs(DeclaredOp):
    """Where each item's largest sample lies, over up to 64 inputs: the lane, and the input."""
    def __init__(self, vlen: int, *, device: str | None = None) -> None:
        self._make(locals())


class spectrometer(endings.AveragingOp):
    """Power spectra of a stream, with DC in the middle; a full-scale tone reads 1, or 0 dB.

    Each is the "mean" or "max" of `average` transforms, which share `overlap` samples. The window
    is Hann by default. `taps` above 1 makes it a polyphase filter bank, with a window that many
    times as long; 4 to 8 give far less leakage. `dtype` is cf32, ci8, cu8, ci16, or rf32, which
    gives the bins from DC up.

    The mode "density" is a mean in which noise reads its power for each cycle a sample, with any
    window. "kurtosis" is the spectral kurtosis: 1 for noise, less for a carrier, and more for
    pulses. A new `average` drops the unfinished one."""
    def __init__(
        self, fft_size: int, average: int, window: Window | None = None, taps: int = 1,
        overlap: int = 0, dtype: SampleType = "cf32", mode: str = "mean", db: bool = False, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_average(self, average: int) -> None:
        self._call("set_average", locals())
    def average(self) -> int:
        return self._call("average", locals())
    def set_window(self, window: Window, normalize: bool = True) -> None:
        """Without `normalize`, the weights are not scaled."""
        self._call("set_window", locals())


class integrate_cc(endings.AveragingOp):
    """The sum of every `decim` items."""
    def __init__(self, decim: int, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class integrate_ff(endings.AveragingOp):
    """The sum of every `decim` items."""
    def __init__(self, decim: int, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def decimation(self) -> int:
        return self._call("decimation", locals())
    def set_decimation(self, decimation: int) -> None:
        """Refuses any other."""
        self._call("set_decimation", locals())


class moving_average_cc(DeclaredOp):
    """The sum of the last `length` items, times `scale`."""
    def __init__(
        self, length: int, scale: complex, max_iter: int = 4096, vlen: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_length(self, length: int) -> None:
        self._call("set_length", locals())
    def length(self) -> int:
        return self._call("length", locals())
    def set_scale(self, scale: complex) -> None:
        self._call("set_scale", locals())
    def scale(self) -> complex:
        return self._call("scale", locals())
    def set_length_and_scale(self, length: int, scale: complex) -> None:
        self._call("set_length_and_scale", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class moving_average_ff(DeclaredOp):
    """The sum of the last `length` items, times `scale`."""
    def __init__(
        self, length: int, scale: float, max_iter: int = 4096, vlen: int = 1, *,
        device: str | None = None) -> None:
        self._make(locals())
    def set_length(self, length: int) -> None:
        self._call("set_length", locals())
    def length(self) -> int:
        return self._call("length", locals())
    def set_scale(self, scale: float) -> None:
        self._call("set_scale", locals())
    def scale(self) -> float:
        return self._call("scale", locals())
    def set_length_and_scale(self, length: int, scale: float) -> None:
        self._call("set_length_and_scale", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class rms_cf(DeclaredOp):
    """The root of the power, smoothed by one pole."""
    def __init__(self, alpha: float = 0.0001, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())


class rms_ff(DeclaredOp):
    """The root of the power, smoothed by one pole."""
    def __init__(self, alpha: float = 0.0001, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())


class single_pole_iir_filter_cc(DeclaredOp):
    """y[n] = alpha x[n] + (1 - alpha) y[n - 1]"""
    def __init__(self, alpha: float, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, alpha: float) -> None:
        self._call("set_taps", locals())


class single_pole_iir_filter_ff(DeclaredOp):
    """y[n] = alpha x[n] + (1 - alpha) y[n - 1]"""
    def __init__(self, alpha: float, vlen: int = 1, *, device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, alpha: float) -> None:
        self._call("set_taps", locals())


class iir_filter_ffd(DeclaredOp):
    """An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
    without it subtracted, as in SciPy. Its order may be up to 256."""
    def __init__(
        self, fftaps: ArrayLike, fbtaps: ArrayLike, oldstyle: bool = True, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, fftaps: ArrayLike, fbtaps: ArrayLike) -> None:
        """Also clears the state."""
        self._call("set_taps", locals())


class iir_filter_ccf(DeclaredOp):
    """An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
    without it subtracted, as in SciPy. Its order may be up to 256."""
    def __init__(
        self, fftaps: ArrayLike, fbtaps: ArrayLike, oldstyle: bool = True, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, fftaps: ArrayLike, fbtaps: ArrayLike) -> None:
        """Also clears the state."""
        self._call("set_taps", locals())


class iir_filter_ccd(DeclaredOp):
    """An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
    without it subtracted, as in SciPy. Its order may be up to 256."""
    def __init__(
        self, fftaps: ArrayLike, fbtaps: ArrayLike, oldstyle: bool = True, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, fftaps: ArrayLike, fbtaps: ArrayLike) -> None:
        """Also clears the state."""
        self._call("set_taps", locals())


class iir_filter_ccc(DeclaredOp):
    """An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
    without it subtracted, as in SciPy. Its order may be up to 256."""
    def __init__(
        self, fftaps: ArrayLike, fbtaps: ArrayLike, oldstyle: bool = True, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, fftaps: ArrayLike, fbtaps: ArrayLike) -> None:
        """Also clears the state."""
        self._call("set_taps", locals())


class iir_filter_ccz(DeclaredOp):
    """An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
    without it subtracted, as in SciPy. Its order may be up to 256."""
    def __init__(
        self, fftaps: ArrayLike, fbtaps: ArrayLike, oldstyle: bool = True, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_taps(self, fftaps: ArrayLike, fbtaps: ArrayLike) -> None:
        """Also clears the state."""
        self._call("set_taps", locals())


class agc_cc(DeclaredOp):
    """Steers the gain, at `rate`, so that the output's magnitude becomes `reference`. A `max_gain`
    of 0 means no limit."""
    def __init__(
        self, rate: float = 0.0001, reference: float = 1.0, gain: float = 1.0,
        max_gain: float = 0.0, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_rate(self, rate: float) -> None:
        self._call("set_rate", locals())
    def rate(self) -> float:
        return self._call("rate", locals())
    def set_reference(self, reference: float) -> None:
        self._call("set_reference", locals())
    def reference(self) -> float:
        return self._call("reference", locals())
    def set_gain(self, gain: float) -> None:
        self._call("set_gain", locals())
    def set_max_gain(self, max_gain: float) -> None:
        self._call("set_max_gain", locals())
    def max_gain(self) -> float:
        return self._call("max_gain", locals())
    def gain(self) -> float:
        """The present one, of the first lane."""
        return self._call("gain", locals())


class agc_ff(DeclaredOp):
    """Steers the gain, at `rate`, so that the output's magnitude becomes `reference`. A `max_gain`
    of 0 means no limit."""
    def __init__(
        self, rate: float = 0.0001, reference: float = 1.0, gain: float = 1.0,
        max_gain: float = 0.0, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_rate(self, rate: float) -> None:
        self._call("set_rate", locals())
    def rate(self) -> float:
        return self._call("rate", locals())
    def set_reference(self, reference: float) -> None:
        self._call("set_reference", locals())
    def reference(self) -> float:
        return self._call("reference", locals())
    def set_gain(self, gain: float) -> None:
        self._call("set_gain", locals())
    def set_max_gain(self, max_gain: float) -> None:
        self._call("set_max_gain", locals())
    def max_gain(self) -> float:
        return self._call("max_gain", locals())
    def gain(self) -> float:
        """The present one, of the first lane."""
        return self._call("gain", locals())


class pwr_squelch_cc(DeclaredOp):
    """Gives zeros while the power, smoothed by `alpha`, is under `db`, or with `gate` drops those
    samples. It opens and closes over `ramp` samples, and tags both."""
    def __init__(
        self, db: float, alpha: float = 0.0001, ramp: int = 0, gate: bool = False, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_threshold(self, db: float) -> None:
        self._call("set_threshold", locals())
    def threshold(self) -> float:
        return self._call("threshold", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_ramp(self, ramp: int) -> None:
        self._call("set_ramp", locals())
    def ramp(self) -> int:
        return self._call("ramp", locals())
    def set_gate(self, gate: bool) -> None:
        self._call("set_gate", locals())
    def gate(self) -> bool:
        return self._call("gate", locals())
    def unmuted(self) -> bool:
        return self._call("unmuted", locals())
    def squelch_range(self) -> list[float]:
        """A slider's ends and step, in dB."""
        return self._call("squelch_range", locals())


class pwr_squelch_ff(DeclaredOp):
    """Gives zeros while the power, smoothed by `alpha`, is under `db`, or with `gate` drops those
    samples. It opens and closes over `ramp` samples, and tags both."""
    def __init__(
        self, db: float, alpha: float = 0.0001, ramp: int = 0, gate: bool = False, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_threshold(self, db: float) -> None:
        self._call("set_threshold", locals())
    def threshold(self) -> float:
        return self._call("threshold", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def set_ramp(self, ramp: int) -> None:
        self._call("set_ramp", locals())
    def ramp(self) -> int:
        return self._call("ramp", locals())
    def set_gate(self, gate: bool) -> None:
        self._call("set_gate", locals())
    def gate(self) -> bool:
        return self._call("gate", locals())
    def unmuted(self) -> bool:
        return self._call("unmuted", locals())
    def squelch_range(self) -> list[float]:
        """A slider's ends and step, in dB."""
        return self._call("squelch_range", locals())


class simple_squelch_cc(DeclaredOp):
    """Gives zeros while the power, smoothed by `alpha`, is under `threshold_db`."""
    def __init__(
        self, threshold_db: float, alpha: float, *, vlen: int = 1,
        device: str | None = None) -> None:
        self._make(locals())
    def set_threshold(self, decibels: float) -> None:
        self._call("set_threshold", locals())
    def threshold(self) -> float:
        return self._call("threshold", locals())
    def set_alpha(self, alpha: float) -> None:
        self._call("set_alpha", locals())
    def unmuted(self) -> bool:
        return self._call("unmuted", locals())
    def squelch_range(self) -> list[float]:
        """A slider's ends and step, in dB."""
        return self._call("squelch_range", locals())


class frequency_modulator_fc(DeclaredOp):
    """A phasor that each sample turns on by `sensitivity` times its value, in radians."""
    def __init__(self, sensitivity: float, *, vlen: int = 1, device: str | None = None) -> None:
        self._make(locals())
    def set_sensitivity(self, sens: float) -> None:
        self._call("set_sensitivity", locals())
    def sensitivity(self) -> float:
        return self._call("sensitivity", locals())


class split_step(DeclaredOp):
    """Takes each item, a field of `components` arrays of `shape`, through `steps` Strang steps.

    `half_kinetic` is the half step's factor in FFT order, and `potential` the whole step's in
    space; each has one value a point, or one for all. `nonlinear` multiplies |field|^2 in the
    exponent. `renormalise` restores the norm each step."""
    def __init__(
        self, shape: int | Sequence[int], half_kinetic: ArrayLike, potential: ArrayLike, steps: int,
        nonlinear: complex = 0.0, renormalise: bool = False, dtype: SampleType = "cf64",
        components: int = 1, *, device: str | None = None) -> None:
        self._make(locals())


class delay(endings.DelayOp):
    """Puts `delay` zero items before each of its streams. With a list of delays, an item is that
    many equal lanes, and each has its own."""
    def __init__(self, itemsize: int, delay: int | ArrayLike, *, device: str | None = None) -> None:
        self._make(locals())
    def set_dly(self, d: int | ArrayLike) -> None:
        self._call("set_dly", locals())
    def dly(self) -> int:
        """Of several lanes, the longest."""
        return self._call("dly", locals())
    def set_lane_delays(self, delays: int | Sequence[int]) -> None:
        """In Python, the constructor and set_dly() take such a list too."""
        self._call("set_lane_delays", locals())
    def history(self) -> int:
        """The input items that one output depends on."""
        return self._call("history", locals())


class fft_vcc(DeclaredOp):
    """A windowed, unscaled FFT of any size. `window` has `fft_size` values, or is empty. `shift`
    puts DC in the middle. `nthreads` changes nothing."""
    def __init__(
        self, fft_size: int, forward: bool, window: Window, shift: bool = False, nthreads: int = 1,
        *, device: str | None = None) -> None:
        self._make(locals())
    def set_nthreads(self, n: int) -> None:
        self._call("set_nthreads", locals())
    def nthreads(self) -> int:
        return self._call("nthreads", locals())
    def set_window(self, window: Window) -> bool:
        """False, and no change, unless `window` is empty or has fft_size values."""
        return self._call("set_window", locals())


class fft_vfc(DeclaredOp):
    """A windowed, unscaled FFT of any size. `window` has `fft_size` values, or is empty. `shift`
    puts DC in the middle. `nthreads` changes nothing."""
    def __init__(
        self, fft_size: int, forward: bool, window: Window, shift: bool = False, nthreads: int = 1,
        *, device: str | None = None) -> None:
        self._make(locals())
    def set_nthreads(self, n: int) -> None:
        self._call("set_nthreads", locals())
    def nthreads(self) -> int:
        return self._call("nthreads", locals())
    def set_window(self, window: Window) -> bool:
        """False, and no change, unless `window` is empty or has fft_size values."""
        return self._call("set_window", locals())


class fft(DeclaredOp):
    """An unscaled FFT over each item, a row-major array of `shape`, along `axes` or along all,
    times `scale`. `remove_mean` first takes away the mean along those axes."""
    def __init__(
        self, shape: int | Sequence[int], forward: bool = True,
        axes: int | Sequence[int] | None = None, dtype: SampleType = "cf32",
        remove_mean: bool = False, scale: float = 1.0, *, device: str | None = None) -> None:
        self._make(locals())


class transpose(DeclaredOp):
    """Transposes each item, a row-major matrix. Conjugation comes before the swap of I and Q."""
    def __init__(
        self, rows: int, cols: int, dtype: SampleType = "cf32", conjugate: bool = False,
        swap_iq: bool = False, *, device: str | None = None) -> None:
        self._make(locals())


class twiddle(DeclaredOp):
    """A matrix times each item, which is `channels` rows of `frame` samples.

    `matrix` is a list of rows with `channels` values each, such as the weights of beams, and is the
    DFT's by default. An array of the shape (frame, outputs, channels) gives each place in the frame
    a matrix of its own. In C++, each row then has `channels` times `frame` values, which lie as an
    item's samples do. The message port takes a new matrix."""
    def __init__(
        self, channels: int, frame: int = 1, matrix: ArrayLike | None = None,
        dtype: SampleType = "cf32", *, device: str | None = None) -> None:
        self._make(locals())
    def set_matrix(self, matrix: ArrayLike) -> None:
        """It has as many rows as the old one, and holds from the next item on."""
        self._call("set_matrix", locals())
