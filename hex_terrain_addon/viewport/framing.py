"""Moves a viewport so that a map fills the part of it that no toolbar or sidebar covers."""

from typing import Any

import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

from ..model.grid import shapes
from ..model.grid.hexes import Cells
from ..model.surface import top_heights
from ..scene.artwork.geometry import transformed
from ..scene.live import LiveMap

_SENSOR = 72.0  # in mm, across the longer side of every viewport
_FILL = 0.94
_ENDLESS_RADIUS = 18  # of the part of an endless map that is framed
_MOST_SAMPLES = 4000
_AROUND = np.exp(2j * np.pi * np.arange(12) / 12).view(float).reshape(-1, 2)


def frame(area: Any, live: LiveMap, cells: Cells | None = None, view: Any = None) -> None:
    """Show these cells, or the whole map, from the direction in which the view looks now.

    ``view`` is one of the four in Quad View. The default is the main one.
    """
    space = area.spaces.active
    view = view or space.region_3d
    if view.view_perspective == "CAMERA":
        view.view_perspective = "PERSP"
    turn = np.array(view.view_rotation.to_matrix())
    seen = _outline(live, cells) @ turn  # x to the right, y up, z towards the eye
    low, high = _uncovered(area, view) * _SENSOR / space.lens
    across, middle = seen[:, :2], (seen[:, 2].min() + seen[:, 2].max()) / 2
    nearness = (seen[:, 2:] - middle) * (view.view_perspective == "PERSP")
    # The eye stands where the planes through opposite sides of the view both touch the map.
    upper, lower = (across + high * nearness).max(axis=0), (across + low * nearness).min(axis=0)
    distance = float(((upper - lower) / (high - low)).max())
    centre = (upper + lower - (high + low) * distance) / 2
    view.view_location, view.view_distance = Vector(turn @ (*centre, middle)), distance
    space.clip_end = max(space.clip_end, 3 * distance)
    area.tag_redraw()


def _outline(live: LiveMap, cells: Cells | None) -> NDArray:
    """(N, 3) points in the world, round enough of the cells to hold them all."""
    hex_map = live.read_terrain()
    if cells is None and hex_map.is_endless:
        cells = shapes.hexagon(_ENDLESS_RADIUS) + (live.stream.viewed_cell if live.stream else 0)
    cells = hex_map.cells() if cells is None else cells
    if not len(cells):
        cells = shapes.hexagon(1)
    centres = hex_map.layout.to_world(cells)
    outermost = [np.argmax(centres @ direction) for direction in _AROUND]
    chosen = np.r_[outermost, 0 : len(cells) : len(cells) // _MOST_SAMPLES + 1]
    tops = np.column_stack([centres[chosen], top_heights(hex_map, cells[chosen])])
    rim = np.pad(_AROUND * hex_map.layout.size, ((0, 0), (0, 1)))
    return transformed((tops[:, None] + rim).reshape(-1, 3), live.root.matrix_world)


def _uncovered(area: Any, view: Any) -> NDArray:
    """The bottom left and top right of what shows, from the view's middle, in its longer side."""
    window = next(
        region for region in area.regions if region.type == "WINDOW" and region.data == view
    )
    size = np.array([window.width, window.height], float)
    low, high = np.zeros(2), size.copy()
    for region in area.regions:
        axis = int(region.type in ("HEADER", "TOOL_HEADER"))
        if not axis and region.type not in ("TOOLS", "UI"):
            continue
        start = (region.x - window.x, region.y - window.y)[axis]
        end = start + (region.width, region.height)[axis]
        if end < size[axis] / 2:
            low[axis] = max(low[axis], end)
        elif start > size[axis] / 2:
            high[axis] = min(high[axis], start)
    middle, half = (low + high - size) / 2, (high - low) / 2 * _FILL
    return np.array([middle - half, middle + half]) / size.max()
