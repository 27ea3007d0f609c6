"""Blocks that keep a reading for the program."""

from dataclasses import replace

from generator.common import (
    COMPLEX,
    FLOAT,
    RECURSION_SHARE,
    VLEN,
    like_stock,
)
from generator.model import (
    REQUIRED,
    Declarations,
    Example,
    Family,
    Method,
    Parameter,
    PerByte,
    Port,
    Twin,
)

PROBED = {
    suffix: {"input": port, "sample": sample, "value": kind, "result": result}
    for suffix, port, sample, kind, result in (
        ("c", "complex", "cf32", "complex", "gr_complex"),
        ("f", "float", "float", "float", "float"),
        ("i", "int", "int32_t", "int", "int64_t"),
        ("s", "short", "int16_t", "int", "int64_t"),
        ("b", "byte", "uint8_t", "int", "int64_t"),
    )
}
PROBED_MENU = {values["input"]: suffix for suffix, values in PROBED.items()}
LAST_ITEM = "op.last_item<@result>()"
READS_ONE_ITEM = PerByte(0.01, 0.01, 0)


FAMILIES = [
    Family(
        "probe_signal_@suffix",
        "Keeps the last sample for level().",
        "signal_probe_op<@sample>(name, 1, device)",
        [],
        PROBED,
        [Method("level", "@value", f"{LAST_ITEM}[0]")],
        [like_stock("blocks_probe_signal_x", "Probe Signal", menu=PROBED_MENU, outputs=[])],
        twin=Twin("blocks", READS_ONE_ITEM, [Example(outputs=0)]),
        on_arrays=False,
    ),
    Family(
        "probe_signal_v@suffix",
        "Keeps the last vector for level().",
        "signal_probe_op<@sample>(name, size, device)",
        [replace(VLEN, name="size", default=REQUIRED, stock_id="vlen", start="1")],
        PROBED,
        [Method("level", "@value list", LAST_ITEM)],
        [like_stock("blocks_probe_signal_vx", "Probe Signal Vector", menu=PROBED_MENU, outputs=[])],
        twin=Twin("blocks", READS_ONE_ITEM, [Example("16", outputs=0)]),
        on_arrays=False,
    ),
]

POWER_PROBE = Family(
    "probe_avg_mag_sqrd_@suffix",
    "Smooths the power by `alpha`, for level(). unmuted() says whether that has reached "
    "`threshold_db`.",
    "power_probe_op<@sample>(name, false, device)",
    [
        Parameter(
            "threshold_db",
            "double",
            apply="op.set_threshold(value)",
            setter="set_threshold(decibels)",
            getter="threshold",
            label="Threshold (dB)",
            stock_id="threshold",
            start="0",
        ),
        Parameter("alpha", "double", 1e-4, (0, 1), apply="op.set_alpha(value)", start="1"),
    ],
    {"c": COMPLEX, "f": FLOAT},
    [
        Method("level", "double", "op.last_reading().level"),
        Method("unmuted", "bool", "op.last_reading().is_unmuted"),
    ],
    [
        like_stock(
            "analog_probe_avg_mag_sqrd_x",
            "Probe Avg Mag^2",
            menu={
                option: {"suffix": option, "input": port}
                for option, port in (("c", "complex"), ("f", "float"), ("cf", "complex"))
            },
            outputs=[Port("float", hide="type != 'cf'")],
            callbacks=["set_alpha(${alpha})", "set_threshold(${threshold})", "reset()"],
        )
    ],
    twin=Twin("analog", PerByte(0.3, 0.25), [Example("0, 0.01", outputs=0)]),
    on_arrays=False,
)
POWER_PROBE_WITH_OUTPUT = replace(
    POWER_PROBE,
    doc=f"{POWER_PROBE.doc} The output is the level before each sample.",
    op="power_probe_op<@sample>(name, true, device)",
    types={"cf": COMPLEX},
    companion=[],
    twin=Twin(
        "analog", PerByte(0.2, 0.17), [Example("0, 0.01", min_share_of_copy=RECURSION_SHARE)]
    ),
)

DECLARATIONS = Declarations(
    "Levels",
    "levels.h",
    ["ops/levels/probes.cuh"],
    [*FAMILIES, POWER_PROBE, POWER_PROBE_WITH_OUTPUT],
)
