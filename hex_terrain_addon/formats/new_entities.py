"""Gives heights to entities from a file that only says where they are from above."""

from dataclasses import replace

import numpy as np

from ..model.entities.entity import Entities, Entity, numbered
from ..model.hexmap import HexMap
from ..model.notices import warn
from ..model.surface import top_heights


def on_the_ground(hex_map: HexMap, entities: list[Entity]) -> Entities:
    """Each on the top of the cell that it is over."""
    points = np.array([entity.position[:2] for entity in entities]).reshape(-1, 2)
    cells = hex_map.layout.to_cell(points.clip(-1e8, 1e8))
    on_map = hex_map.contains(cells)
    if not on_map.all():
        warn(f"{np.count_nonzero(~on_map):,} of its {len(entities):,} objects are not over a cell")
    heights = np.zeros(len(entities))
    if on_map.any():
        heights[on_map] = top_heights(hex_map, cells[on_map])
    return numbered(
        replace(entity, position=(*entity.position[:2], height))
        for entity, height in zip(entities, heights.tolist(), strict=True)
    )
