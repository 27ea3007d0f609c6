"""What both the block's setters and the widget's menu change."""

import dataclasses

MAX_DB = 400


@dataclasses.dataclass
class Settings:
    db_range: tuple[float, float] | None = None
    """None follows the signal."""
    average: float = 0
    """The seconds over which the spectrum's mean is taken."""
    mode: str = "max"
    """What a cell of the waterfall shows of its time: "max" or "mean"."""
