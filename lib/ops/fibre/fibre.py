"""The optical fibre."""

from generator.common import DTYPE, DTYPE_FROM_MENU, dtype_menu
from generator.model import CompanionBlock, Declarations, Family, Method, Parameter, Port

POLARISED = [Port("@input", count="polarisations")]

LINK = [
    Parameter("length_km", "double", label="Length (km)", start="80"),
    Parameter("loss_db_km", "double", 0.2, label="Loss (dB/km)", start="0.2"),
    Parameter("dispersion", "double", 17.0, label="D (ps/nm/km)", start="17"),
    Parameter("beta2", "optional double", None, label="Beta 2 (ps^2/km)", tab="Model"),
    Parameter("beta3", "double", 0.0, label="Beta 3 (ps^3/km)", tab="Model"),
    Parameter("gamma", "double", 1.3, label="Gamma (1/W/km)", start="1.3"),
    Parameter("wavelength_nm", "double", 1550.0, label="Wavelength (nm)", tab="Model"),
    Parameter("step_km", "double", 0.0, label="Step (km, 0 chooses)", tab="Model"),
    Parameter("span_km", "double", 0.0, label="Span (km)", tab="Amplifiers"),
    Parameter(
        "noise_figure_db", "optional double", None, label="Noise Figure (dB)", tab="Amplifiers"
    ),
    Parameter("seed", "unsigned", 0, tab="Amplifiers"),
    Parameter("polarisations", "int32", 1),
    Parameter("backward", "bool", False, start="False"),
    Parameter("tolerance", "double", 1e-3, keyword_only=True, tab="Model"),
]

FAMILIES = [
    Family(
        "fibre",
        "An optical link with loss, dispersion and the Kerr effect, and a port for each "
        "polarisation. Samples are in sqrt(W).\n\n"
        "`dispersion` is D in ps/(nm km); `beta2`, in ps^2/km, replaces it. `beta3` is in ps^3/km "
        "and `gamma` in 1/(W km). With a `span_km`, an amplifier makes good the loss after each "
        "span. A `step_km` of 0 chooses steps that keep the output's relative RMS error within "
        "`tolerance`, and steps() counts them. "
        "`backward` undoes the link. A `frame` of 0 is sized from the dispersion. With "
        "`periodic`, frames do not overlap, and each is taken as one period of a signal. The "
        "output comes hop() samples at a time, and delay() samples late.",
        "fibre_op::make(sample_rate, link, frame, periodic, dtype, device)",
        [
            Parameter("sample_rate", "double", start="samp_rate"),
            Parameter("link", "fibre link", parts=LINK),
            Parameter("frame", "int", 0, tab="Model"),
            Parameter("periodic", "bool", False, tab="Model"),
            DTYPE,
        ],
        methods=[
            Method("delay", "int", "op.shape().delay", is_const=True),
            Method("hop", "int", "op.shape().step", is_const=True),
            Method("steps", "int", "op.steps()", doc="Through the whole link, as now chosen."),
            Method("_take_warnings", "str", "op.take_warnings()"),
        ],
        companion=[
            CompanionBlock(
                "fibre",
                "Optical Fibre",
                POLARISED,
                POLARISED,
                menu=dtype_menu("cf32", "cf64"),
                given=DTYPE_FROM_MENU,
                asserts=[
                    "sample_rate > 0",
                    "length_km >= 0",
                    "loss_db_km >= 0",
                    "step_km >= 0",
                    "polarisations in (1, 2)",
                    "noise_figure_db is None or span_km > 0",
                ],
            )
        ],
    ),
]

DECLARATIONS = Declarations("Propagation", "propagation.h", ["ops/fibre/fibre.h"], FAMILIES)
