"""Adding, changing, removing and finding the entities of a map."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...model.entities.entity import Entities, Entity, as_dicts, axes, clean_values, numbered
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.names import fold
from ...model.surface import top_heights

_SETTABLE = {field.name for field in fields(Entity)} - {"id"}


def add_entity(hex_map: HexMap, type: str, cell: ArrayLike | None = None, **values: Any) -> Entity:
    """Add an entity with a new id: on the ground of ``cell``, or at a ``position``."""
    entities = numbered(hex_map.entities)
    bare = Entity(id=entities.next_id, type=type)
    bare = replace(bare, size=hex_map.catalog.require(type).size)
    if "polygon" in values and cell is None and "position" not in values:
        middle = np.mean(replace(bare, polygon=values["polygon"]).polygon or [(0, 0)], axis=0)
        values["position"] = (*middle, top_heights(hex_map, hex_map.layout.to_cell(middle)).item())
    entity = _changed(hex_map, bare, cell, {"type": type, **values})
    hex_map.entities = entities.spliced(len(entities), len(entities), entity)
    return entity


def change_entity(
    hex_map: HexMap, entity: Entity | int, /, cell: ArrayLike | None = None, **values: Any
) -> Entity:
    """Change some of an entity's values. Fields that ``components`` does not name are kept."""
    entities, index = _located(hex_map, entity)
    new = _changed(hex_map, entities[index], cell, values)
    hex_map.entities = entities.spliced(index, index + 1, new)
    return new


def remove_entity(hex_map: HexMap, entity: Entity | int) -> None:
    """Take an entity off the map. Its id is not given out again."""
    entities, index = _located(hex_map, entity)
    hex_map.entities = entities.spliced(index, index + 1)


def find_entities(
    hex_map: HexMap,
    *,
    component: str | Iterable[str] = (),
    type: str | None = None,
    cell: ArrayLike | None = None,
    radius: int = 0,
) -> list[Entity]:
    """Those with every ``component``, of this ``type``, and within ``radius`` steps of ``cell``."""
    found = list(hex_map.entities)
    if cell is not None:
        near = hex_map.layout.distance(entity_cells(hex_map), _one_cell(cell)) <= radius
        found = [found[index] for index in np.flatnonzero(near)]
    elif radius:
        raise HexTerrainError("a radius needs a cell to measure from")
    if type is not None:
        found = [entity for entity in found if fold(entity.type) == fold(type)]
    for name in [component] if isinstance(component, str) else component:
        found = [entity for entity in found if hex_map.catalog.has(entity, name)]
    return found


def entity_cells(hex_map: HexMap) -> Cells:
    """(N, 2): the cell under each of the map's entities, which need not be on the map."""
    positions = np.reshape([e.position for e in hex_map.entities], (-1, 3))
    return hex_map.layout.wrapped(hex_map.layout.to_cell(positions[:, :2]))


def _located(hex_map: HexMap, entity: Entity | int) -> tuple[Entities, int]:
    """The map's entities, and the index of one among them."""
    entities, wanted = (
        numbered(hex_map.entities),
        entity.id if isinstance(entity, Entity) else entity,
    )
    index = entities.index_of(wanted) if isinstance(wanted, int | float | np.number) else None
    if index is None:
        raise HexTerrainError(f"the map has no entity with the id {wanted!r}")
    return entities, index


def _one_cell(cell: ArrayLike) -> Cells:
    if (cells := hexes.as_cells(cell)).shape != (2,):
        raise HexTerrainError("cell must be one (q, r)")
    return cells


def _changed(hex_map: HexMap, old: Entity, cell: Any, values: Mapping[str, Any]) -> Entity:
    if unknown := values.keys() - _SETTABLE:
        raise HexTerrainError(f"{min(unknown)!r} is not something that can be set on an entity")
    changes = dict(values)
    if cell is not None:
        if "position" in changes:
            raise HexTerrainError("give a cell or a position, not both")
        if not hex_map.contains(_one_cell(cell)):
            raise HexTerrainError(f"cell {tuple(_one_cell(cell).tolist())} is not on the map")
        changes["position"] = (*hex_map.layout.to_world(cell), top_heights(hex_map, cell).item())
    if "components" in changes:
        merged = as_dicts(old.components)
        for name, given in hex_map.catalog.checked(clean_values(changes["components"])):
            merged.setdefault(name, {}).update(given)
        changes["components"] = merged
    new = replace(old, **changes)
    if "type" in changes:
        new = replace(new, type=hex_map.catalog.require(new.type).name)
    if (
        old.polygon
        and "polygon" not in changes
        and changes.keys() & {"position", "rotation", "scale"}
    ):
        level = np.pad(np.subtract(old.polygon, old.position[:2]), ((0, 0), (0, 1)))
        carried = level @ (axes(new) @ np.linalg.pinv(axes(old))).T + new.position
        new = replace(new, polygon=carried[:, :2].tolist())
    return new
