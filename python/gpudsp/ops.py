# Generated from the declarations in lib/ops by ./run generate. Do not edit.
# fmt: off
"""Every block's maths as an object to call on NumPy, CuPy or PyTorch arrays.

>>> low_pass = ops.fir_filter_ccf(1, taps)
>>> first, second = low_pass(x[:1000]), low_pass(x[1000:])  # one stream, in two calls

Each takes its block's arguments and has its methods.
"""

from . import _blocks
from ._arrays.op import Op, op_of

__all__ = [
    "Op",
    "abs_ff",
    "add_cc",
    "add_const_cc",
    "add_const_ff",
    "add_const_vcc",
    "add_const_vff",
    "add_ff",
    "agc3_cc",
    "agc_cc",
    "agc_ff",
    "argmax_fs",
    "burst_detector",
    "canceller",
    "channelizer",
    "char_to_float",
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
    "convert",
    "corr_est_cc",
    "correlator",
    "dc_blocker_cc",
    "dc_blocker_ff",
    "divide_cc",
    "divide_ff",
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
    "pfb_arb_resampler_ccc",
    "pfb_arb_resampler_ccf",
    "pfb_arb_resampler_fff",
    "pfb_interpolator_ccf",
    "phase_modulator_fc",
    "pwr_squelch_cc",
    "pwr_squelch_ff",
    "quadrature_demod_cf",
    "rail_ff",
    "rational_resampler_ccc",
    "rational_resampler_ccf",
    "rational_resampler_fcc",
    "rational_resampler_fff",
    "rls_lattice",
    "rms_cf",
    "rms_ff",
    "rotator_cc",
    "short_to_float",
    "simple_squelch_cc",
    "single_pole_iir_filter_cc",
    "single_pole_iir_filter_ff",
    "spectrometer",
    "split_step",
    "squared_error",
    "sub_cc",
    "sub_ff",
    "synthesizer",
    "template_search",
    "threshold_ff",
    "transpose",
    "tuner_bank",
    "twiddle",
    "uchar_to_float",
    "vco_c",
    "vco_f",
]

abs_ff = op_of(_blocks.abs_ff)
add_cc = op_of(_blocks.add_cc)
add_const_cc = op_of(_blocks.add_const_cc)
add_const_ff = op_of(_blocks.add_const_ff)
add_const_vcc = op_of(_blocks.add_const_vcc)
add_const_vff = op_of(_blocks.add_const_vff)
add_ff = op_of(_blocks.add_ff)
agc3_cc = op_of(_blocks.agc3_cc)
agc_cc = op_of(_blocks.agc_cc)
agc_ff = op_of(_blocks.agc_ff)
argmax_fs = op_of(_blocks.argmax_fs)
burst_detector = op_of(_blocks.burst_detector)
canceller = op_of(_blocks.canceller)
channelizer = op_of(_blocks.channelizer)
char_to_float = op_of(_blocks.char_to_float)
complex_to_arg = op_of(_blocks.complex_to_arg)
complex_to_float = op_of(_blocks.complex_to_float)
complex_to_imag = op_of(_blocks.complex_to_imag)
complex_to_interleaved_char = op_of(_blocks.complex_to_interleaved_char)
complex_to_interleaved_short = op_of(_blocks.complex_to_interleaved_short)
complex_to_mag = op_of(_blocks.complex_to_mag)
complex_to_mag_squared = op_of(_blocks.complex_to_mag_squared)
complex_to_magphase = op_of(_blocks.complex_to_magphase)
complex_to_real = op_of(_blocks.complex_to_real)
conjugate_cc = op_of(_blocks.conjugate_cc)
convert = op_of(_blocks.convert)
corr_est_cc = op_of(_blocks.corr_est_cc)
correlator = op_of(_blocks.correlator)
dc_blocker_cc = op_of(_blocks.dc_blocker_cc)
dc_blocker_ff = op_of(_blocks.dc_blocker_ff)
divide_cc = op_of(_blocks.divide_cc)
divide_ff = op_of(_blocks.divide_ff)
feedforward_agc_cc = op_of(_blocks.feedforward_agc_cc)
fft = op_of(_blocks.fft)
fft_filter_ccc = op_of(_blocks.fft_filter_ccc)
fft_filter_ccf = op_of(_blocks.fft_filter_ccf)
fft_filter_fff = op_of(_blocks.fft_filter_fff)
fft_vcc = op_of(_blocks.fft_vcc)
fft_vfc = op_of(_blocks.fft_vfc)
fibre = op_of(_blocks.fibre)
fir_filter_ccc = op_of(_blocks.fir_filter_ccc)
fir_filter_ccf = op_of(_blocks.fir_filter_ccf)
fir_filter_fcc = op_of(_blocks.fir_filter_fcc)
fir_filter_fff = op_of(_blocks.fir_filter_fff)
float_to_char = op_of(_blocks.float_to_char)
float_to_complex = op_of(_blocks.float_to_complex)
float_to_int = op_of(_blocks.float_to_int)
float_to_short = op_of(_blocks.float_to_short)
float_to_uchar = op_of(_blocks.float_to_uchar)
freq_xlating_fir_filter_ccc = op_of(_blocks.freq_xlating_fir_filter_ccc)
freq_xlating_fir_filter_ccf = op_of(_blocks.freq_xlating_fir_filter_ccf)
freq_xlating_fir_filter_fcc = op_of(_blocks.freq_xlating_fir_filter_fcc)
freq_xlating_fir_filter_fcf = op_of(_blocks.freq_xlating_fir_filter_fcf)
frequency_modulator_fc = op_of(_blocks.frequency_modulator_fc)
hilbert_fc = op_of(_blocks.hilbert_fc)
iir_filter_ccc = op_of(_blocks.iir_filter_ccc)
iir_filter_ccd = op_of(_blocks.iir_filter_ccd)
iir_filter_ccf = op_of(_blocks.iir_filter_ccf)
iir_filter_ccz = op_of(_blocks.iir_filter_ccz)
iir_filter_ffd = op_of(_blocks.iir_filter_ffd)
int_to_float = op_of(_blocks.int_to_float)
integrate_cc = op_of(_blocks.integrate_cc)
integrate_ff = op_of(_blocks.integrate_ff)
interleaved_char_to_complex = op_of(_blocks.interleaved_char_to_complex)
interleaved_short_to_complex = op_of(_blocks.interleaved_short_to_complex)
interp_fir_filter_ccc = op_of(_blocks.interp_fir_filter_ccc)
interp_fir_filter_ccf = op_of(_blocks.interp_fir_filter_ccf)
interp_fir_filter_fcc = op_of(_blocks.interp_fir_filter_fcc)
interp_fir_filter_fff = op_of(_blocks.interp_fir_filter_fff)
lattice = op_of(_blocks.lattice)
magphase_to_complex = op_of(_blocks.magphase_to_complex)
max_ff = op_of(_blocks.max_ff)
min_ff = op_of(_blocks.min_ff)
mmse_resampler_cc = op_of(_blocks.mmse_resampler_cc)
mmse_resampler_ff = op_of(_blocks.mmse_resampler_ff)
moving_average_cc = op_of(_blocks.moving_average_cc)
moving_average_ff = op_of(_blocks.moving_average_ff)
multiply_cc = op_of(_blocks.multiply_cc)
multiply_conjugate_cc = op_of(_blocks.multiply_conjugate_cc)
multiply_const_cc = op_of(_blocks.multiply_const_cc)
multiply_const_ff = op_of(_blocks.multiply_const_ff)
multiply_const_vcc = op_of(_blocks.multiply_const_vcc)
multiply_const_vff = op_of(_blocks.multiply_const_vff)
multiply_ff = op_of(_blocks.multiply_ff)
multiply_matrix_cc = op_of(_blocks.multiply_matrix_cc)
multiply_matrix_ff = op_of(_blocks.multiply_matrix_ff)
nlog10_ff = op_of(_blocks.nlog10_ff)
pfb_arb_resampler_ccc = op_of(_blocks.pfb_arb_resampler_ccc)
pfb_arb_resampler_ccf = op_of(_blocks.pfb_arb_resampler_ccf)
pfb_arb_resampler_fff = op_of(_blocks.pfb_arb_resampler_fff)
pfb_interpolator_ccf = op_of(_blocks.pfb_interpolator_ccf)
phase_modulator_fc = op_of(_blocks.phase_modulator_fc)
pwr_squelch_cc = op_of(_blocks.pwr_squelch_cc)
pwr_squelch_ff = op_of(_blocks.pwr_squelch_ff)
quadrature_demod_cf = op_of(_blocks.quadrature_demod_cf)
rail_ff = op_of(_blocks.rail_ff)
rational_resampler_ccc = op_of(_blocks.rational_resampler_ccc)
rational_resampler_ccf = op_of(_blocks.rational_resampler_ccf)
rational_resampler_fcc = op_of(_blocks.rational_resampler_fcc)
rational_resampler_fff = op_of(_blocks.rational_resampler_fff)
rls_lattice = op_of(_blocks.rls_lattice)
rms_cf = op_of(_blocks.rms_cf)
rms_ff = op_of(_blocks.rms_ff)
rotator_cc = op_of(_blocks.rotator_cc)
short_to_float = op_of(_blocks.short_to_float)
simple_squelch_cc = op_of(_blocks.simple_squelch_cc)
single_pole_iir_filter_cc = op_of(_blocks.single_pole_iir_filter_cc)
single_pole_iir_filter_ff = op_of(_blocks.single_pole_iir_filter_ff)
spectrometer = op_of(_blocks.spectrometer)
split_step = op_of(_blocks.split_step)
squared_error = op_of(_blocks.squared_error)
sub_cc = op_of(_blocks.sub_cc)
sub_ff = op_of(_blocks.sub_ff)
synthesizer = op_of(_blocks.synthesizer)
template_search = op_of(_blocks.template_search)
threshold_ff = op_of(_blocks.threshold_ff)
transpose = op_of(_blocks.transpose)
tuner_bank = op_of(_blocks.tuner_bank)
twiddle = op_of(_blocks.twiddle)
uchar_to_float = op_of(_blocks.uchar_to_float)
vco_c = op_of(_blocks.vco_c)
vco_f = op_of(_blocks.vco_f)
