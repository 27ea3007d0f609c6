"""The burst detector."""

from generator.model import POSITIVE, CompanionBlock, Declarations, Family, Method, Parameter, Port

BURST_DETECTOR = Family(
    "burst_detector",
    "Finds bursts above each frequency's own noise floor. Each becomes a message on `bursts`, and "
    'a "burst" tag on the optional output, which repeats the input. Both are dictionaries of '
    "start_s, duration_s, frequency_hz, offset_hz, bandwidth_hz, snr_db, sample_start and "
    "sample_count.\n\n"
    "With `cut`, each burst's samples go to `pdus`, tuned and decimated to the sample_rate that "
    "the PDU names. An `fft_size` of 0 is chosen from the rate. A signal that outlasts "
    "`max_duration` seconds becomes part of the floor; 0 means 2^26 samples.",
    "burst_detector_op::make({sample_rate, threshold_db, fft_size, max_duration, cut}, device)",
    [
        Parameter("sample_rate", "double", limits=POSITIVE, start="samp_rate"),
        Parameter(
            "center_freq",
            "double",
            0.0,
            apply="op.center_freq = value",
            getter=True,
            label="Centre Frequency",
        ),
        Parameter("threshold_db", "double", 11.0, (3, 200), label="Threshold (dB)", start="11"),
        Parameter("fft_size", "int", 0, label="FFT Size"),
        Parameter("max_duration", "double", 0.0, label="Longest Burst (s)"),
        Parameter("cut", "bool", False, label="Cut Out PDUs", start="False"),
    ],
    methods=[Method("fft_size", "int", "op.fft_size()", is_const=True)],
    reports=["bursts", "pdus"],
    companion=[
        CompanionBlock(
            "burst_detector",
            "Burst Detector",
            [Port("complex")],
            [Port("complex", optional=True)],
            asserts=["fft_size == 0 or (64 <= fft_size <= 65536 and fft_size % 16 == 0)"],
        )
    ],
)

DECLARATIONS = Declarations(
    "Detection", "bursts.h", ["ops/detect/burst_detector.h"], [BURST_DETECTOR]
)
