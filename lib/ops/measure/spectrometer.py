"""The spectrometer."""

from generator.common import DTYPE, DTYPE_FROM_MENU, WINDOW, dtype_menu
from generator.model import CompanionBlock, Declarations, Family, Method, Parameter, Port

SPECTROMETER = Family(
    "spectrometer",
    "Power spectra of a stream, with DC in the middle; a full-scale tone reads 1, or 0 dB.\n\n"
    'Each is the "mean" or "max" of `average` transforms, which share `overlap` samples. The '
    "window is Hann by default. `taps` above 1 makes it a polyphase filter bank, with a window "
    "that many times as long; 4 to 8 give far less leakage. `dtype` is cf32, ci8, cu8, ci16, "
    "or rf32, which gives the bins from DC up.\n\n"
    'The mode "density" is a mean in which noise reads its power for each cycle a sample, with any '
    'window. "kurtosis" is the spectral kurtosis: 1 for noise, less for a carrier, and more for '
    "pulses. A new `average` drops the unfinished one.",
    "spectrometer_op::make({fft_size, average, window, taps, overlap, dtype, mode, db}, device)",
    [
        Parameter("fft_size", "int", label="FFT Size", start="1024"),
        Parameter("average", "int", apply="op.set_average(value)", getter=True, start="16"),
        Parameter("window", "float list", None, longest="max_fft_size"),
        Parameter("taps", "int", 1, label="Taps per Bin"),
        Parameter("overlap", "int", 0),
        DTYPE,
        Parameter(
            "mode",
            "str",
            "mean",
            choices={"mean": "Mean", "max": "Max", "density": "Density", "kurtosis": "Kurtosis"},
        ),
        Parameter("db", "bool", False, label="In dB", start="False"),
    ],
    methods=[
        Method(
            "set_window",
            "void",
            "op.set_window(window, normalize)",
            [
                Parameter("window", "float list", longest="max_fft_size"),
                Parameter("normalize", "bool", True),
            ],
            "Without `normalize`, the weights are not scaled.",
        )
    ],
    companion=[
        CompanionBlock(
            "spectrometer",
            "Spectrometer",
            outputs=[Port("float", "fft_size // 2 + 1 if type == 'rf32' else fft_size")],
            menu=dtype_menu("cf32", "rf32", "ci8", "cu8", "ci16"),
            given=DTYPE_FROM_MENU,
            asserts=[
                "fft_size >= 1",
                "average >= 1",
                "mode != 'kurtosis' or (average >= 2 and not db)",
                "1 <= taps <= 64",
                "0 <= overlap < fft_size",
                "len(window) in (0, taps * fft_size)",
            ],
            imports=[WINDOW],
            callbacks=["set_window(${window})", "set_average(${average})"],
            doc="Connect it to a QT GUI Vector Sink whose Vector Size is FFT Size. With the "
            "Type rf32, it is FFT Size / 2 + 1.\n\n"
            "A spectrum comes out every Average * (FFT Size - Overlap) samples. An empty "
            "Window is Hann; any other has Taps per Bin * FFT Size weights.",
        )
    ],
    array_base="AveragingOp",
)

DECLARATIONS = Declarations(
    "Spectra and Filter Banks", "spectral.h", ["ops/measure/spectrometer.h"], [SPECTROMETER]
)
