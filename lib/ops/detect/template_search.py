"""The search for known waveforms."""

from generator.model import POSITIVE, CompanionBlock, Declarations, Family, Parameter, Port

# A flat list is one template.
AS_ROWS = """[&] {{
    const py::array rows = py::module_::import("numpy").attr("atleast_2d")(
        array_for<gr_complex>(block_name, "{name}", {passed}));
    return rows_from<gr_complex>(
        block_name, "{name}", rows, std::clamp<int64_t>(rows.shape(1), 1, max_channels));
}}()"""

FAMILIES = [
    Family(
        "template_search",
        "Finds known waveforms over delay and Doppler shift, and sends each peak over the "
        'threshold from the port "peaks": a dictionary of template, sample, time_s, doppler_hz and '
        "level_db.\n\n"
        "`templates` has a row for each waveform, all of one length. `dopplers` lists the shifts "
        "to try, in Hz; without any, only 0 is tried. A level is the peak's power over the mean "
        "of its map, or more if the samples under the template fit it better than that shows. "
        "With `periodic`, each stretch of a template's length is correlated "
        "circularly, and gives at most one peak for each template.",
        "make_template_search({templates, sample_rate, dopplers, threshold_db, periodic}, device)",
        [
            Parameter("templates", "complex matrix", start="[[1, 1j, -1] * 32]", convert=AS_ROWS),
            Parameter("sample_rate", "double", limits=POSITIVE, start="samp_rate"),
            Parameter("dopplers", "double list", None, label="Dopplers (Hz)", start="[0]"),
            Parameter(
                "threshold_db",
                "double",
                15.0,
                (0, 200),
                apply="set_search_threshold(op, value)",
                getter=True,
                label="Threshold (dB)",
            ),
            Parameter("periodic", "bool", False, start="False"),
        ],
        companion=[CompanionBlock("template_search", "Template Search", [Port("complex")], [])],
        reports=["peaks"],
    ),
]

DECLARATIONS = Declarations("Detection", "search.h", ["ops/detect/template_search.h"], FAMILIES)
