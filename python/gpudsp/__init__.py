"""GNU Radio blocks whose samples stay on the GPU from one to the next."""

import importlib as _importlib
import typing as _typing

from . import _blocks, _coders, _constellations, _flowgraph, _native
from ._accelerate import accelerate
from ._blocks import *  # noqa: F403
from ._native import block, channel_of, recording_sink
from ._transfers import transferred
from ._user_blocks.basic import basic_block
from ._user_blocks.sync import decim_block, interp_block, sync_block

# Imported at their first use, since every program under `gpudsp run` waits for this file.
if _typing.TYPE_CHECKING:
    from . import ops
    from ._antennas import beam_powers, minimum_variance_weights, steering_weights
    from ._fields.api import Solution, evolve, ground_state
    from ._fields.propagate import propagate
    from ._recordings import Recording, open_recording
    from ._sources import recording_source, vector_source
    from ._waterfall.sink import waterfall_sink
else:
    _LAZY = {
        "ops": (),
        "_antennas": ("beam_powers", "minimum_variance_weights", "steering_weights"),
        "_fields.api": ("Solution", "evolve", "ground_state"),
        "_fields.propagate": ("propagate",),
        "_recordings": ("Recording", "open_recording"),
        "_sources": ("recording_source", "vector_source"),
        "_waterfall.sink": ("waterfall_sink",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name == module or name in names:
                loaded = _importlib.import_module(f".{module}", __name__)
                return loaded if name == module else getattr(loaded, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = _native.version
__all__ = [
    "Recording",
    "Solution",
    "accelerate",
    "basic_block",
    "beam_powers",
    "block",
    "channel_of",
    "decim_block",
    "evolve",
    "ground_state",
    "interp_block",
    "minimum_variance_weights",
    "open_recording",
    "ops",
    "propagate",
    "recording_sink",
    "recording_source",
    "steering_weights",
    "sync_block",
    "transferred",
    "vector_source",
    "waterfall_sink",
]
__all__ += _blocks.__all__

_flowgraph.install()
_coders.install()
_constellations.install()
