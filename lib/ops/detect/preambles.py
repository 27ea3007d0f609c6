"""The search for a packet's preamble."""

from generator.common import history, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Port, Twin

SYMBOLS = Parameter("symbols", "complex list", start="[1, 1, 1, -1, -1, 1, -1]")
METHODS = {"digital.THRESHOLD_ABSOLUTE": "Absolute", "digital.THRESHOLD_DYNAMIC": "Dynamic"}

ESTIMATOR = Family(
    "corr_est_cc",
    "Delays the stream by the length of `symbols`, and tags each peak of their correlation with "
    "corr_start. The tags phase_est, time_est, corr_est and amp_est come `mark_delay` items later. "
    "An optional second output has the correlation.\n\n"
    "`threshold_method` is one of gnuradio.digital's. An absolute `threshold` is a share of a "
    "perfect match's power, and a dynamic one follows the mean power.",
    "correlation_estimator::make(symbols, sps, threshold_method == 0, device)",
    [
        SYMBOLS,
        Parameter("sps", "float", limits=(0.5, 1 << 24), label="Samples per Symbol", start="4"),
        Parameter(
            "mark_delay", "int", limits=(0, 1 << 32), apply="op.set_mark_delay(value)", start="1"
        ),
        Parameter("threshold", "float", 0.9, apply="op.set_threshold(value)"),
        Parameter(
            "threshold_method", "int32", 1, (0, 1), choices=METHODS, start=next(iter(METHODS))
        ),
    ],
    {"": {"input": "complex"}},
    [
        Method("symbols", "complex list", "op.taps()", doc="Reversed and conjugated."),
        Method(
            "set_symbols",
            "void",
            "op.set_taps(symbols)",
            [SYMBOLS],
            "As in stock, they must be reversed and conjugated already.",
        ),
        Method("mark_delay", "int", "op.mark_delay()"),
        Method("threshold", "float", "op.least_power()", doc="As a power of the correlation."),
        history("op.shape().delay + 1"),
    ],
    [
        like_stock(
            "digital_corr_est_cc",
            "Correlation Estimator",
            outputs=[Port("complex"), Port("complex", label="corr", optional=True)],
            imports=["from gnuradio import digital"],
        )
    ],
    twin=Twin(
        "digital",
        PerByte(0.35, 0.45, 0.02),
        [Example("[1j ** (n * n / 32) for n in range(64)], 4, 1", min_share_of_copy=None)],
        makes_tags="True",
        delays_its_tags=True,
        differences="Stock takes amp_est and a dynamic threshold from each of its calls, whose "
        "lengths vary. The twin takes them from stretches of up to 4096 samples.",
    ),
)

DECLARATIONS = Declarations(
    "Detection", "search.h", ["ops/detect/correlation_estimator.h"], [ESTIMATOR]
)
