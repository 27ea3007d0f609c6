"""FFTs and matrix operations on each item."""

from generator.common import AMISS, DTYPE, DTYPE_FROM_MENU, NTHREADS, WINDOW, dtype_menu
from generator.model import (
    CompanionBlock,
    Declarations,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Port,
    Twin,
)

ARRAY = [Port("@input", "__import__('math').prod(shape)")]
MATRIX = [Port("@input", "rows * cols")]
WINDOW_TAPS = Parameter(
    "window", "float list", start="window.blackmanharris(1024)", longest="max_fft_size"
)
STOCK_FFT = CompanionBlock(
    "fft_vxx",
    "FFT",
    [Port("@input", "fft_size")],
    [Port("complex", "fft_size")],
    menu={"complex": "vcc", "float": "vfc"},
    asserts=["fft_size >= 1", "len(window) in (0, fft_size)"],
    imports=[WINDOW],
    callbacks=["set_window(${window})", "set_nthreads(${nthreads})"],
)
WEIGHTS = Parameter(
    "matrix",
    "complexd matrix",
    None,
    start="None",
    convert="weights_from(block_name, {passed}, {{channels, frame}})",
)
NEW_WEIGHTS = Parameter(
    "matrix",
    "complexd matrix",
    convert="weights_from(block_name, {passed}, self.op().shape().inputs[0].dims)",
)
MATRIX_SHAPE = "__import__('numpy').shape(matrix)"

FAMILIES = [
    Family(
        "fft_@suffix",
        "A windowed, unscaled FFT of any size. `window` has `fft_size` values, or is empty. "
        "`shift` puts DC in the middle. `nthreads` changes nothing.",
        "windowed_fft_op::make(@real, fft_size, forward, window, shift, device)",
        [
            Parameter("fft_size", "int", label="FFT Size", start="1024"),
            Parameter("forward", "bool", start="True"),
            WINDOW_TAPS,
            Parameter("shift", "bool", False, start="True"),
            NTHREADS,
        ],
        {
            "vcc": {"input": "complex", "sample": "gr_complex", "real": "false"},
            "vfc": {"input": "float", "sample": "float", "real": "true"},
        },
        [
            Method(
                "set_window",
                "bool",
                "(window.empty() || int64_t(window.size()) == op.shape().outputs[0].dims[0]) && "
                "(op.set_window(window), true)",
                [WINDOW_TAPS],
                "False, and no change, unless `window` is empty or has fft_size values.",
            )
        ],
        [STOCK_FFT],
        twin=Twin(
            "fft",
            PerByte(0.3, "0.2 if _native.is_measured_by_fftw(fft_size) else 0.4"),
            [Example("1024, True, [1] * 1024, True", min_share_of_copy=None)],
            classes={"fft_@suffix_fwd": {"forward": True}, "fft_@suffix_rev": {"forward": False}},
            stays_stock={
                AMISS: "'@suffix'.startswith('vf') and not forward and shift and fft_size % 2"
            },
            differences="The shifted inverse of real samples at an odd size equals NumPy's.",
        ),
        template=("class Sample", "fft_v<@sample>", ("vcc", "vfc")),
    ),
    Family(
        "fft",
        "An unscaled FFT over each item, a row-major array of `shape`, along `axes` or along all, "
        "times `scale`. `remove_mean` first takes away the mean along those axes.",
        "make_fft(shape, forward, axes, dtype, remove_mean, scale, device)",
        [
            Parameter("shape", "int list", start="[32, 32]"),
            Parameter("forward", "bool", True, start="True"),
            Parameter("axes", "axes", None),
            DTYPE,
            Parameter("remove_mean", "bool", False),
            Parameter("scale", "double", 1.0),
        ],
        companion=[
            CompanionBlock(
                "fft",
                "FFT (N-D)",
                ARRAY,
                ARRAY,
                menu=dtype_menu("cf32", "cf64"),
                fields=[Parameter("axes", "axes", None)],
                given={**DTYPE_FROM_MENU, "axes": "list(${axes}) or None"},
                asserts=[
                    "1 <= len(shape) <= 3",
                    "min(shape) >= 1",
                    "len(axes) == 0 or -len(shape) <= min(axes) <= max(axes) < len(shape)",
                ],
            )
        ],
    ),
    Family(
        "transpose",
        "Transposes each item, a row-major matrix. Conjugation comes before the swap of I and Q.",
        "make_transpose(rows, cols, dtype, conjugate, swap_iq, device)",
        [
            Parameter("rows", "int", start="32"),
            Parameter("cols", "int", label="Columns", start="32"),
            DTYPE,
            Parameter("conjugate", "bool", False),
            Parameter("swap_iq", "bool", False, label="Swap I and Q"),
        ],
        companion=[
            CompanionBlock(
                "transpose",
                "Transpose",
                MATRIX,
                MATRIX,
                menu=dtype_menu("cf32", "cf64", "rf32", "rf64"),
                given=DTYPE_FROM_MENU,
                asserts=["rows >= 1", "cols >= 1", "not swap_iq or type in ('cf32', 'cf64')"],
            )
        ],
    ),
    Family(
        "twiddle",
        "A matrix times each item, which is `channels` rows of `frame` samples.\n\n"
        "`matrix` is a list of rows with `channels` values each, such as the weights of beams, and "
        "is the DFT's by default. An array of the shape (frame, outputs, channels) gives each "
        "place in the frame a matrix of its own. In C++, each row then has `channels` times "
        "`frame` values, which lie as an item's samples do. The message port takes a new matrix.",
        "twiddle_op::make(channels, frame, matrix, dtype, device)",
        [
            Parameter("channels", "int", start="8"),
            Parameter("frame", "int", 1, start="1"),
            WEIGHTS,
            DTYPE,
        ],
        methods=[
            Method(
                "set_matrix",
                "void",
                "op.set_matrix(matrix)",
                [NEW_WEIGHTS],
                "It has as many rows as the old one, and holds from the next item on.",
            )
        ],
        companion=[
            CompanionBlock(
                "twiddle",
                "Twiddle Matrix",
                [Port("@input", "channels * frame")],
                [Port("@input", f"(channels if matrix is None else {MATRIX_SHAPE}[-2]) * frame")],
                menu=dtype_menu("cf32", "cf64"),
                given=DTYPE_FROM_MENU,
                asserts=[
                    "channels >= 1",
                    "frame >= 1",
                    f"matrix is None or {MATRIX_SHAPE}[-1] == channels",
                    f"matrix is None or {MATRIX_SHAPE}[:-2] in ((), (frame,))",
                ],
                callbacks=["set_matrix(${matrix})"],
            )
        ],
        messages={"matrix": "self.set_matrix(weights_in(message, self.op().shape()));"},
        cpp_members="using matrix_type = std::vector<std::vector<gr_complexd>>;",
    ),
]

DECLARATIONS = Declarations(
    "Transforms",
    "transforms.h",
    [f"ops/transforms/{each}.h" for each in ("fft", "transpose", "twiddle")],
    FAMILIES,
)
