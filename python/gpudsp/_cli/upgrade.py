"""Rewrite the block ids of earlier releases in Companion files, and keep the originals."""

import argparse
import itertools
import shlex
import shutil
from pathlib import Path
from typing import Any

from .outputs import whole_file

# By old id: today's id, and the Type to choose there. Both ids are without gpudsp_.
_SUCCESSORS = {
    "add_cc": ("blocks_add_xx", "complex"),
    "complex_to_mag_squared": ("blocks_complex_to_mag_squared", None),
    "fft_vcc": ("fft_vxx", "complex"),
    "fft_vfc": ("fft_vxx", "float"),
    "fir_filter_ccc": ("fir_filter_xxx", "ccc"),
    "fir_filter_ccf": ("fir_filter_xxx", "ccf"),
    "fir_filter_fff": ("fir_filter_xxx", "fff"),
    "freq_xlating_fir_filter_ccc": ("freq_xlating_fir_filter_xxx", "ccc"),
    "freq_xlating_fir_filter_ccf": ("freq_xlating_fir_filter_xxx", "ccf"),
    "head": ("blocks_head", None),
    "multiply_cc": ("blocks_multiply_xx", "complex"),
    "multiply_conjugate_cc": ("blocks_multiply_conjugate_cc", None),
    "multiply_const_cc": ("blocks_multiply_const_xx", "complex"),
    "nlog10_ff": ("blocks_nlog10_ff", None),
    "null_sink": ("blocks_null_sink", None),
    "quadrature_demod_cf": ("analog_quadrature_demod_cf", None),
    "rational_resampler_ccf": ("rational_resampler_xxx", "ccf"),
    "stream_to_vector": ("blocks_stream_to_vector", None),
    "sub_cc": ("blocks_sub_xx", "complex"),
    "vector_to_stream": ("blocks_vector_to_stream", None),
}
# By today's id.
_RENAMED_FIELDS = {
    "blocks_multiply_const_xx": {"k": "const"},
    "fir_filter_xxx": {"decimation": "decim"},
    "freq_xlating_fir_filter_xxx": {"decimation": "decim", "sampling_freq": "samp_rate"},
    "rational_resampler_xxx": {
        "interpolation": "interp",
        "decimation": "decim",
        "fractional_bw": "fbw",
    },
}
# The old blocks that had a Type menu used SigMF's names in it.
_PORT_TYPES = {
    "cf32": "complex",
    "cf64": "fc64",
    "rf32": "float",
    "rf64": "f64",
    "ci8": "sc8",
    "cu8": "sc8",
    "ci16": "sc16",
    "ci32": "sc32",
    "ri8": "byte",
    "ru8": "byte",
    "ri16": "short",
    "ri32": "int",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.grc")


def _read(path: Path) -> dict[str, Any]:
    import yaml  # as Companion does; the other commands work without it

    try:
        flowgraph = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not a Companion file: {error}") from error
    if not isinstance(flowgraph, dict) or "options" not in flowgraph:
        raise ValueError(f"{path} is not a Companion file of GNU Radio 3.8 or later")
    blocks = flowgraph.get("blocks") or []
    if not isinstance(blocks, list) or not all(
        isinstance(each, dict) and isinstance(each.get("parameters") or {}, dict) for each in blocks
    ):
        raise ValueError(f"{path} has a damaged list of blocks")
    return flowgraph


def _write(flowgraph: dict[str, Any], path: Path) -> None:
    import yaml

    with whole_file(path) as file:
        yaml.safe_dump(flowgraph, file, encoding="utf-8", allow_unicode=True, sort_keys=False)


def _old_blocks(flowgraph: dict[str, Any]) -> list[dict[str, Any]]:
    old_ids = [f"gpudsp_{id}" for id in _SUCCESSORS]
    return [each for each in flowgraph.get("blocks") or [] if each.get("id") in old_ids]


def require_current(path: Path) -> None:
    if old := _old_blocks(_read(path)):
        remedy = shlex.join(["gpudsp", "upgrade", str(path)])
        raise ValueError(f"{old[0]['id']} is a block id of an earlier release; run: {remedy}")


def _upgrade(block: dict[str, Any]) -> None:
    id, chosen_type = _SUCCESSORS[block["id"].removeprefix("gpudsp_")]
    renamed = _RENAMED_FIELDS.get(id, {})
    fields = {
        renamed.get(key, key): value for key, value in (block.get("parameters") or {}).items()
    }
    if chosen_type := chosen_type or _PORT_TYPES.get(str(fields.get("type"))):
        fields["type"] = chosen_type
    block.update(id=f"gpudsp_{id}", parameters=fields)


def _keep_original(path: Path) -> Path:
    names = (Path(f"{path}.orig{count or ''}") for count in itertools.count())
    return Path(shutil.copy2(path, next(each for each in names if not each.exists())))


def run(arguments: argparse.Namespace) -> None:
    for path in arguments.files:
        flowgraph = _read(path)
        old = _old_blocks(flowgraph)
        if not old:
            print(f"{path}: up to date")
            continue
        for block in old:
            _upgrade(block)
        target = path.resolve() if path.is_symlink() else path
        original = _keep_original(target)
        _write(flowgraph, target)
        shutil.copymode(original, target)
        names = ", ".join(str(each.get("name")) for each in old)
        print(f"{path}: upgraded {names}; the original is {original}")
