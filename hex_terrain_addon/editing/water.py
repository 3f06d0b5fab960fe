"""Lakes and the sea."""

import numpy as np
from numpy.typing import NDArray

from ..model.cells.layers import NO_WATER, Layer
from ..model.errors import HexTerrainError
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.limits import MAX_ELEVATION
from ..model.props.tree_line import with_tree_line_moved
from .flood import enclosed, flood, on_rim

_SEA_SHARE = 0.2  # water along less of the rim than this is a lake that happens to touch it
_DROWNED = Layer("drowned_lakes", "level", "Levels of the lakes that the sea has covered")


def basin_at(hex_map: HexMap, cell: Cells) -> tuple[Cells, int] | None:
    """The cells and level of the highest lake over ``cell`` that would not run off the map."""
    holds, spills = int(hex_map.get(cell, "elevation")), MAX_ELEVATION + 1
    basin, rise = None, 1
    while spills - holds > 1:
        level = min(holds + rise, (holds + spills) // 2)
        lake = _lake(hex_map, cell, level)
        if lake is None:
            spills = level
        else:
            basin, holds, rise = (lake, level), level, rise * 2
    return basin


def water_body_at(hex_map: HexMap, cell: Cells) -> Cells:
    """(N, 2): the connected cells under the same water as ``cell``."""
    level = hex_map.get(cell, "water")

    def is_under(cells: Cells) -> NDArray[np.bool_]:
        found = hex_map.read(cells, ("water", "elevation"))
        return (found["water"] == level) & (found["elevation"] < level)

    return flood(hex_map, cell, is_under) if is_under(cell) else np.empty((0, 2), np.int64)


def sea_level(hex_map: HexMap) -> int | None:
    """The level of the water along the map's rim, if it has a sea."""
    if hex_map.endless:
        return hex_map.endless.sea_level
    cells = hex_map.cells()
    rim = hex_map.get(cells[on_rim(hex_map, cells)], "water")
    levels, counts = np.unique(rim[rim != NO_WATER], return_counts=True)
    if not len(levels) or counts.max() < _SEA_SHARE * len(rim):
        return None
    return int(levels[counts.argmax()])


def set_sea_level(hex_map: HexMap, level: int | None) -> None:
    """Flood all ground below ``level``, or with ``None`` drain the sea. Higher lakes stay.

    Lakes that it covers wait in the layer ``drowned_lakes``, and return when it falls again.
    The biomes' tree line moves with it, unless the artist has chosen one.
    """
    hex_map.require_finite("a new sea level")
    if level is not None and np.ndim(level):
        raise HexTerrainError("the sea level must be one whole number")
    new = NO_WATER if level is None else hex_map.layers["water"].checked(level)
    cells = hex_map.cells()
    water = hex_map.get(cells, "water")
    old = sea_level(hex_map)
    is_sea = water == old
    lakes = np.where(is_sea, _drowned(hex_map, cells), water)
    drowned = np.where(lakes <= new, lakes, NO_WATER)
    if (drowned != NO_WATER).any():
        if not _has_drowned_lakes(hex_map):
            hex_map.add_layer(_DROWNED)
        hex_map.set(cells, **{_DROWNED.name: drowned})
    elif _has_drowned_lakes(hex_map):
        hex_map.remove_layer(_DROWNED.name)
    hex_map.set(cells, water=np.maximum(lakes, new))
    if new != NO_WATER:
        hex_map.settings = with_tree_line_moved(hex_map.settings, old, int(new))


def _has_drowned_lakes(hex_map: HexMap) -> bool:
    layer = hex_map.layers.get(_DROWNED.name)
    return layer is not None and layer.kind == _DROWNED.kind


def _drowned(hex_map: HexMap, cells: Cells) -> NDArray | int:
    return hex_map.get(cells, _DROWNED.name) if _has_drowned_lakes(hex_map) else NO_WATER


def _lake(hex_map: HexMap, cell: Cells, level: int) -> Cells | None:
    def is_lower(cells: Cells) -> NDArray[np.bool_]:
        return hex_map.get(cells, "elevation") < level

    return enclosed(hex_map, cell, is_lower, leaks=lambda ring: on_rim(hex_map, ring))
