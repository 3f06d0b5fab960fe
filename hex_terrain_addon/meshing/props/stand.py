"""The props of one layer and rule in a batch, while their places are being found."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...model.props.rules import MAX_PROPS_IN_CELL, PropRule

if TYPE_CHECKING:  # it would load the stepped mesher while Blender starts
    from .spots import Pattern

OPEN_GROUND, BANK, AFLOAT = range(3)  # the zones
SLOT_STRIDE = np.array([MAX_PROPS_IN_CELL, 1])  # cells times this, plus a slot, are keys to hash


@dataclass(frozen=True)
class Stand:
    """N props that share a layer and a rule, as in a stand of trees."""

    rule: PropRule
    kind: str  # of its built-in models, or empty for the artist's own
    pattern: "Pattern"
    cells: NDArray[np.intp]  # (N,) along the batch's strip, in order
    spots: NDArray[np.intp]  # (N,) of the pattern
    zones: NDArray[np.intp]  # (N,)
    picks: NDArray[np.float64]  # (N,) from 0 to 1: where among the weights its model lies
    is_scatter: bool = False

    def only(self, kept: NDArray[np.bool_]) -> "Stand":
        if kept.all():
            return self
        columns = ("cells", "spots", "zones", "picks")
        return replace(self, **{name: getattr(self, name)[kept] for name in columns})

    @property
    def places(self) -> NDArray[np.complex128]:
        """(N,) in the flat drawing of a top."""
        return self.pattern.spots[self.spots]

    @property
    def is_of_plots(self) -> bool:
        return self.kind == "biome farms"
