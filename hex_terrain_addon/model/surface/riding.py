"""Entities keep their cell, and their height above it, while the ground changes."""

import numpy as np
from numpy.typing import NDArray

from ..cells.pages import PRESENT
from ..entities.entity import Entities, Vector, moved_to
from ..grid import hexes
from ..grid.hexes import Cells
from ..paged_cells import PagedCells
from . import surface_of


def follow_ground(
    before: PagedCells, old: Entities, after: PagedCells, entities: Entities
) -> Entities:
    """``entities``, of which those that are still where ``old`` has them move with the ground."""
    if not entities or not old:
        return entities
    positions = entities.positions
    cells = before.layout.to_cell(positions[:, :2])
    chosen = _on_reshaped_ground(before, after, cells)
    if entities is not old:
        places = {entity.id: entity.position for entity in old}
        chosen = chosen[[places.get(entities[i].id) == entities[i].position for i in chosen]]
    if not len(chosen):
        return entities

    targets = positions[chosen]
    if before.layout != after.layout:
        targets[:, :2] = after.layout.to_world(before.layout.to_axial(targets[:, :2]))
    old_ground = _rounded(surface_of(before).ground_heights(positions[chosen, :2]))
    new_ground = _rounded(surface_of(after).ground_heights(targets[:, :2]))
    stays_on_map = before.contains(cells[chosen]) & after.contains(cells[chosen])
    targets[:, 2] += (new_ground - old_ground) * stays_on_map
    moved = (targets != positions[chosen]).any(axis=1)
    if not moved.any():
        return entities
    listed, positions = list(entities), positions.copy()
    for index, target in zip(chosen[moved], targets[moved].tolist(), strict=True):
        listed[index] = moved_to(entities[index], tuple(target))
        positions[index] = listed[index].position
    result = Entities(listed)
    result.next_id, result.positions = entities.next_id, positions
    return result


def _on_reshaped_ground(before: PagedCells, after: PagedCells, cells: Cells) -> NDArray[np.intp]:
    """Which of (N, 2) cells may have another height."""
    if before.settings != after.settings:
        return np.arange(len(cells))
    old_surface, new_surface = surface_of(before), surface_of(after)
    reach = max(old_surface.reach, new_surface.reach)
    suspects = np.arange(len(cells))
    if not (before.is_endless or after.is_endless or before.settings.wrap_columns):
        suspects = _near(cells, after.changes_since(before).cells, reach)
    near = hexes.within(cells[suspects], reach)
    layers = [PRESENT, *{*old_surface.layers, *new_surface.layers}]
    was, now = (state.read_built_in(near, layers) for state in (before, after))
    return suspects[np.any([was[name] != now[name] for name in layers], axis=(0, 2))]


def _near(cells: Cells, changed: Cells, reach: int) -> NDArray[np.intp]:
    """Which cells are within ``reach`` of the box round ``changed``."""
    if not len(changed):
        return np.zeros(0, np.intp)
    low, high = changed.min(axis=0) - reach, changed.max(axis=0) + reach
    return np.flatnonzero(((low <= cells) & (cells <= high)).all(axis=1))


def grounded(hex_map: PagedCells, position: Vector) -> Vector:
    """The point on the ground at a position. Off the map it is the position itself."""
    cell = hex_map.layout.to_cell(position[:2])
    if not hex_map.contains(cell):
        return position
    return (*position[:2], _rounded(surface_of(hex_map).ground_heights(position[:2])).item())


def _rounded(heights: NDArray) -> NDArray[np.float64]:
    # As positions are, so that raising and then lowering puts an entity back exactly.
    return heights.astype(np.float64).round(4)
