"""Every block's maths as an object to call on NumPy, CuPy or PyTorch arrays.

>>> low_pass = ops.fir_filter_ccf(1, taps)
>>> first, second = low_pass(x[:1000]), low_pass(x[1000:])  # one stream, in two calls

Each takes its block's arguments and has its methods.
"""

from . import _native
from ._array_op import Op, op_of

__all__ = [
    "Op",
    "add_cc",
    "canceller",
    "channelizer",
    "complex_to_mag_squared",
    "convert",
    "correlator",
    "fft",
    "fft_vcc",
    "fft_vfc",
    "fibre",
    "fir_filter_ccc",
    "fir_filter_ccf",
    "fir_filter_fff",
    "freq_xlating_fir_filter_ccc",
    "freq_xlating_fir_filter_ccf",
    "lattice",
    "multiply_cc",
    "multiply_conjugate_cc",
    "multiply_const_cc",
    "nlog10_ff",
    "quadrature_demod_cf",
    "rational_resampler_ccf",
    "spectrometer",
    "split_step",
    "squared_error",
    "sub_cc",
    "synthesizer",
    "transpose",
    "twiddle",
]

add_cc = op_of(_native.add_cc)
canceller = op_of(_native.canceller)
channelizer = op_of(_native.channelizer)
complex_to_mag_squared = op_of(_native.complex_to_mag_squared)
convert = op_of(_native.convert)
correlator = op_of(_native.correlator)
fft = op_of(_native.fft)
fft_vcc = op_of(_native.fft_vcc)
fft_vfc = op_of(_native.fft_vfc)
fibre = op_of(_native.fibre)
fir_filter_ccc = op_of(_native.fir_filter_ccc)
fir_filter_ccf = op_of(_native.fir_filter_ccf)
fir_filter_fff = op_of(_native.fir_filter_fff)
freq_xlating_fir_filter_ccc = op_of(_native.freq_xlating_fir_filter_ccc)
freq_xlating_fir_filter_ccf = op_of(_native.freq_xlating_fir_filter_ccf)
lattice = op_of(_native.lattice)
multiply_cc = op_of(_native.multiply_cc)
multiply_conjugate_cc = op_of(_native.multiply_conjugate_cc)
multiply_const_cc = op_of(_native.multiply_const_cc)
nlog10_ff = op_of(_native.nlog10_ff)
quadrature_demod_cf = op_of(_native.quadrature_demod_cf)
rational_resampler_ccf = op_of(_native.rational_resampler_ccf)
spectrometer = op_of(_native.spectrometer)
split_step = op_of(_native.split_step)
squared_error = op_of(_native.squared_error)
sub_cc = op_of(_native.sub_cc)
synthesizer = op_of(_native.synthesizer)
transpose = op_of(_native.transpose)
twiddle = op_of(_native.twiddle)
