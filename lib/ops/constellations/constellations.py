"""Decisions by one of GNU Radio's constellations."""

from generator.common import CONSTELLATION, INTERPOLATES, LANES, SLICER, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Twin

QPSK = "digital.constellation_qpsk().base()"
SET_CONSTELLATION = Method("set_constellation", "void", None, [CONSTELLATION])
COMPANION = {
    "imports": ["from gnuradio import digital"],
    "callbacks": ["set_constellation(${constellation})"],
}

FAMILIES = [
    Family(
        "constellation_decoder_cb",
        "Gives the number of the point that `constellation` takes each sample for.",
        "hard_decoder_op(name, table, vlen, device)",
        [CONSTELLATION, LANES],
        {"": {"input": "complex", "output": "byte"}},
        [SET_CONSTELLATION],
        [like_stock("digital_constellation_decoder_cb", "Constellation Decoder", **COMPANION)],
        derived=[SLICER],
        twin=Twin("digital", PerByte(0.2, 0.15), [Example(QPSK, min_share_of_copy=0.6)]),
    ),
    Family(
        "constellation_soft_decoder_cf",
        "Gives, for each bit of each sample, the logarithm of the odds that it is 1, as "
        "`constellation` finds them. From GNU Radio 3.10.8 on, an `npwr` above 0 is the noise's "
        "power, unless the constellation has a table of decisions.",
        "soft_decoder_op(name, table, device)",
        [
            CONSTELLATION,
            Parameter("npwr", "float", -1.0, label="Noise Power"),
        ],
        {"": {"input": "complex", "output": "float"}},
        [
            SET_CONSTELLATION,
            Method("set_npwr", "void", None, [Parameter("npwr", "float")]),
            *INTERPOLATES,
        ],
        [
            like_stock(
                "digital_constellation_soft_decoder_cf", "Constellation Soft Decoder", **COMPANION
            )
        ],
        cpp_members="constellation_sptr d_constellation;",
        then="follow_soft_decisions(*made, made->d_constellation = constellation);",
        derived=[
            Parameter("table", "soft table", convert="soft_table_of(name, constellation, npwr)")
        ],
        twin=Twin(
            "digital",
            PerByte(8, 3, 0.02),
            [Example(QPSK, min_share_of_copy=None, tolerance=1e-5)],
        ),
    ),
]

DECLARATIONS = Declarations(
    "Bits and Symbols", "constellations.h", ["ops/constellations/decoders.cuh"], FAMILIES
)
