"""What it costs to move over a map."""

from dataclasses import dataclass

from .fields import Checked, setting


@dataclass(frozen=True, kw_only=True)
class Movement(Checked):
    slope_cost: float = setting(1.0, "Added for each step up or down", (0, 1000))
