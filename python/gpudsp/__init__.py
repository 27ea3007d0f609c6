"""GNU Radio blocks whose samples stay on the GPU from one to the next."""

from . import _blocks, _flowgraph, _native, ops
from ._accelerate import accelerate
from ._blocks import *  # noqa: F403
from ._fields.api import Solution, evolve, ground_state
from ._fields.propagate import propagate
from ._native import block, channel_of, recording_sink
from ._recordings import Recording, open_recording
from ._sources import recording_source, vector_source
from ._transfers import transferred
from ._user_blocks.basic import basic_block
from ._user_blocks.sync import decim_block, interp_block, sync_block
from ._waterfall.sink import waterfall_sink

__version__ = _native.version
__all__ = [
    "Recording",
    "Solution",
    "accelerate",
    "basic_block",
    "block",
    "channel_of",
    "decim_block",
    "evolve",
    "ground_state",
    "interp_block",
    "open_recording",
    "ops",
    "propagate",
    "recording_sink",
    "recording_source",
    "sync_block",
    "transferred",
    "vector_source",
    "waterfall_sink",
]
__all__ += _blocks.__all__

_flowgraph.install()
