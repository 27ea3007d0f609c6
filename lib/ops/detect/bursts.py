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
    "`max_duration` seconds becomes part of the floor; 0 means 2^26 samples. Pulses on one "
    "frequency are one burst if at most `gap` seconds lie between them; 0 means 100 divided by "
    "their width in Hz, or 200 within a train of pulses, up to 0.1 s.\n\n"
    "A stream whose imaginary part is 0 has its bursts above the centre, or with "
    "`lower_sideband` below it.",
    "burst_detector_op::make("
    "{sample_rate, threshold_db, fft_size, max_duration, cut, gap, lower_sideband}, device)",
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
        Parameter(
            "threshold_db",
            "double",
            11.0,
            (3, 200),
            apply="op.set_threshold(value)",
            getter=True,
            label="Threshold (dB)",
            start="11",
        ),
        Parameter("fft_size", "int", 0, label="FFT Size"),
        Parameter("max_duration", "double", 0.0, label="Longest Burst (s)"),
        Parameter("cut", "bool", False, label="Cut Out PDUs", start="False"),
        Parameter("gap", "double", 0.0, label="Longest Gap (s)"),
        Parameter("lower_sideband", "bool", False, label="Lower Sideband", start="False"),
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
