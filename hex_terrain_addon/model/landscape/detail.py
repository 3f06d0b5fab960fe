"""How finely each cell is meshed: triangles are spent where the relief is."""

import numpy as np

from ..cells.landforms import DUNES, HILLS, MESA, MOUNTAIN, VOLCANO
from .field import Field
from .lattice import HERE
from .patch import Indices

_SEA_BED, _PLAIN, _ROLLING, _CARVED, _PEAK = range(5)
# The level of each of those, by the ``detail`` setting. A cell has 6 * level**2 triangles.
_LEVELS = np.array(
    [(1, 2, 3, 4, 4), (1, 3, 4, 6, 6), (2, 4, 6, 8, 12), (2, 6, 8, 12, 12), (3, 8, 12, 24, 24)],
    np.intp,
)
_BY_LANDFORM = np.zeros(6, np.int8)
_BY_LANDFORM[[HILLS, DUNES, MESA, MOUNTAIN, VOLCANO]] = _ROLLING, _CARVED, _PEAK, _PEAK, _PEAK
DRAFT = 0  # the detail that is shown during a stroke


def levels_of(field: Field, detail: int) -> Indices:
    """(W,), and 1 for a cell that is not on the map."""
    patch, around = field.patch, field.patch.surroundings
    needs = np.maximum(_BY_LANDFORM[patch.landforms], patch.dry * np.int8(_PLAIN))

    def need(flags: np.ndarray, kind: int) -> None:
        np.maximum(needs, flags * np.int8(kind), out=needs)

    need(patch.dry & (patch.count_around(needs == _PEAK) > 0), _ROLLING)
    need(patch.wet & (patch.count_around(patch.dry) > 0), _ROLLING)
    need(patch.dry & (patch.count_around(patch.wet) > 0), _ROLLING)
    need((around.cliffs & (patch.dry[:, None] | ~around.submerged[:, :HERE])).any(axis=1), _CARVED)
    steps = around.joined & around.submerged[:, :HERE] & patch.wet[:, None]
    need((steps & (around.levels[:, :HERE] != around.levels[:, HERE:])).any(axis=1), _CARVED)
    need((field.rivers.across | field.rivers.along).any(axis=0), _CARVED)
    if patch.columns["road"].any():
        need(around.roads.any(axis=1), _ROLLING)
    return np.where(patch.present, _LEVELS[detail].take(needs), 1)
