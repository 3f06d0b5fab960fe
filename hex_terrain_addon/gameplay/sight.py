"""What can be seen from where. Heights are in elevation steps, so noise changes nothing."""

from dataclasses import dataclass
from math import isfinite
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ..model.errors import HexTerrainError
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.surroundings import Surroundings
from .obstacles import obstacle_tops
from .routes import cell_on

_GRAZE = 1e-9  # a line that only touches something passes it
# What each landform adds to its cell, in every style: none, hills, mountain, dunes, mesa, volcano.
LANDFORM_STEPS = np.array([0, 1, 5, 0.5, 3, 5])
_LONGEST_ENDLESS = 2_000  # steps, each of which has to be generated


@dataclass(frozen=True, eq=False)
class Sight:
    """True if the line is clear."""

    cells: Cells  # (N, 2) along the whole line, with both of its ends
    blocked_at: tuple[int, int] | None  # the first cell that is in the way, or behind a wall

    def __bool__(self) -> bool:
        return self.blocked_at is None


def line_of_sight(
    hex_map: HexMap, start: ArrayLike, end: ArrayLike, eye_height: float = 0.5
) -> Sight:
    """Whether two cells see each other, from ``eye_height`` steps above both.

    Ground, landforms, walls and obstacles are in the way where they rise above the line. Gates
    are not. A landform also raises the eye of one who stands on it.
    A line that runs along the borders of cells is clear if it is so on either side of them.
    """
    first, last = cell_on(hex_map, start, "start"), cell_on(hex_map, end, "end")
    if not isinstance(eye_height, Real) or not isfinite(eye_height) or eye_height < 0:
        raise HexTerrainError(f"eye_height must be a number of 0 or more, not {eye_height!r:.40}")
    if hex_map.layout.distance(last, first) < hexes.distance(last, first):
        last = hex_map.layout.nearest(last, first)
    if hex_map.is_endless and hexes.distance(first, last) > _LONGEST_ENDLESS:
        raise HexTerrainError(f"on an endless map, sight reaches {_LONGEST_ENDLESS:,} steps")
    line = hexes.line(first, last)
    one_side = _look_along(hex_map, line, float(eye_height))
    return (
        one_side or _look_along(hex_map, first + last - line[::-1], float(eye_height)) or one_side
    )


def _look_along(hex_map: HexMap, line: Cells, eye_height: float) -> Sight:
    settings, around = hex_map.settings, Surroundings.of(hex_map, line)
    levels = around.levels[:, 6]
    tops = levels + LANDFORM_STEPS[around.landforms[:, 6]]
    ray = np.linspace(tops[0], tops[-1], len(line)) + eye_height + _GRAZE
    ground = np.where(hex_map.contains(line), tops, -np.inf)
    blocked = np.maximum(ground, obstacle_tops(hex_map, line) / settings.step_height) > ray
    blocked[[0, -1]] = False

    crossed = (np.diff(line, axis=0)[:, None] == hexes.DIRECTIONS).all(axis=2)
    walled = ((around.walls & ~around.gates)[:-1] & crossed).any(axis=1)
    wall_tops = np.maximum(levels[:-1], levels[1:]) + settings.wall_height / settings.step
    blocked[1:] |= walled & (wall_tops > (ray[:-1] + ray[1:]) / 2)
    line = hex_map.layout.wrapped(line)
    q, r = line[blocked.argmax()].tolist()
    return Sight(line, (q, r) if blocked.any() else None)
