"""What a game needs to work out costs and sight itself, so that they follow its own changes.

Everything that depends on more than the two cells of an edge is worked out here. The kits in
``runtime/`` do the rest as ``gameplay/`` does. See docs/engines.md.
"""

from typing import Any

import numpy as np

from ...gameplay.obstacles import obstacle_tops
from ...gameplay.sight import LANDFORM_STEPS
from ...model.cells.landforms import STEEP_LANDFORMS
from ...model.grid.hexes import Cells, pack_directions
from ...model.hexmap import HexMap
from ...model.surface import surface_of
from ...model.surface.bridges import bridge_crowns
from ...model.surroundings import Surroundings
from ..presets import Space
from .placements import rounded


def rules_of(hex_map: HexMap) -> dict[str, Any]:
    """Heights are in steps. No number is rounded, or a game would break ties another way."""
    movement, settings = hex_map.movement, hex_map.settings
    return {
        "terrain_costs": [[t.id, movement.cost_of(t.id)] for t in hex_map.palette],
        "road_cost": movement.road_cost,
        "slope_cost": movement.slope_cost,
        "hills_cost": movement.hills_cost,
        "river_cost": movement.river_cost,
        "cliff_steps": settings.cliff_steps,
        "wall_steps": settings.wall_height / settings.step,
        "landform_steps": LANDFORM_STEPS.tolist(),
        "steep_landforms": [int(landform) for landform in STEEP_LANDFORMS],
    }


def built_columns(hex_map: HexMap, cells: Cells, space: Space) -> dict[str, list[Any]]:
    """What is built, as against drawn, on (N, 2) cells. A column of nothing is left out."""
    around = Surroundings.of(hex_map, cells)
    columns = {
        "landform": around.landforms[:, 6],
        "rivers": pack_directions(around.rivers),
        "edge_rivers": pack_directions(around.edge_rivers),
        "roads": pack_directions(around.roads),
        "walls": pack_directions(around.walls),
    }
    plain = {name: column.tolist() for name, column in columns.items() if column.any()}
    tops = obstacle_tops(hex_map, cells) / hex_map.settings.step_height
    if np.isfinite(tops).any():
        plain["obstacle"] = [top if top > -np.inf else None for top in tops.tolist()]
    crowns = bridge_crowns(hex_map, cells)
    if len(bridged := np.flatnonzero(np.isfinite(crowns[:, 0]))):
        places = np.c_[crowns[bridged], surface_of(hex_map).ground_heights(crowns[bridged])]
        by_cell = dict(zip(bridged.tolist(), rounded(space.points(places), 4), strict=True))
        plain["bridge"] = [*map(by_cell.get, range(len(cells)))]
    return plain
