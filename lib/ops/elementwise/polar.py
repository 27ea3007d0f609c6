"""Magnitude and phase, and the modulators that set the phase."""

from generator.common import COMPLEX, FLOAT, LANES, RECURSION_SHARE, VLEN, like_stock
from generator.model import Declarations, Example, Family, Method, Parameter, PerByte, Port, Twin

POLAR = [Port("float", "vlen", label="mag"), Port("float", "vlen", label="phase")]
TO_COMPLEX = {**COMPLEX, "input": "float"}

FAMILIES = [
    Family(
        "magphase_to_complex",
        "Joins a magnitude and an angle in radians.",
        "from_polar_op(name, vlen, device)",
        [VLEN],
        {"": TO_COMPLEX},
        companion=[
            like_stock("blocks_magphase_to_complex", "Magnitude and Phase to Complex", inputs=POLAR)
        ],
        twin=Twin("blocks", PerByte(0.6, 0.1), [Example(inputs=2)]),
    ),
    Family(
        "complex_to_magphase",
        "The magnitude, and the angle from -pi to pi.",
        "to_polar_op(name, vlen, device)",
        [VLEN],
        {"": {**FLOAT, "input": "complex"}},
        companion=[like_stock("blocks_complex_to_magphase", "Complex to Mag Phase", outputs=POLAR)],
        # It reads its input twice.
        twin=Twin("blocks", PerByte(0.25, 0.15), [Example(outputs=2, min_share_of_copy=0.6)]),
    ),
    Family(
        "phase_modulator_@suffix",
        "A phasor whose angle is `sensitivity` times the sample, in radians.",
        "phase_modulator_op(name, vlen, device)",
        [
            Parameter(
                "sensitivity",
                "double",
                apply="op.sensitivity = value",
                setter="set_sensitivity(s)",
                getter=True,
                start="1",
            ),
            LANES,
        ],
        {"fc": TO_COMPLEX},
        [
            Method("phase", "double", "op.phase()", doc="The last one, of the first lane."),
            Method(
                "set_phase",
                "void",
                "op.set_phase(p)",
                [Parameter("p", "double")],
                "As in stock, it changes only what phase() gives.",
            ),
        ],
        [like_stock("analog_phase_modulator_fc", "Phase Mod")],
        twin=Twin("analog", PerByte(0.7, 0.12), [Example("0.5")], has_lanes=True),
    ),
    Family(
        "vco_@suffix",
        "An oscillator whose frequency is `sensitivity` times the sample, in radians a second.",
        "vco_op<@sample>(name, sensitivity / sampling_rate, amplitude, device)",
        [
            Parameter(
                "sampling_rate",
                "double",
                label="Sample Rate",
                stock_id="samp_rate",
                start="samp_rate",
            ),
            Parameter("sensitivity", "double", start="samp_rate"),
            Parameter("amplitude", "double", start="1"),
        ],
        {"c": TO_COMPLEX, "f": FLOAT},
        companion=[
            like_stock("blocks_vco_c", "VCO (complex)", menu={"": "c"}),
            like_stock("blocks_vco_f", "VCO", menu={"": "f"}),
        ],
        twin=Twin(
            "blocks",
            PerByte(0.4, 0.2),
            [Example("48e3, 3e4, 2", min_share_of_copy=RECURSION_SHARE)],
        ),
        requires='check.that(sampling_rate != 0, "sampling_rate", sampling_rate, "other than 0");',
    ),
]

DECLARATIONS = Declarations("Maths", "arithmetic.h", ["ops/elementwise/polar.cuh"], FAMILIES)
