"""Two people who each add a terrain, a choice or an entity give it the same id. Theirs moves."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from ..model.cells.layers import Layer
from ..model.cells.pages import Page, PageKey
from ..model.cells.palette import Palette
from ..model.entities.entity import describe, numbered
from ..model.hexmap import HexMap
from ..model.names import fold
from ..model.notices import inform


def renumbered(base: HexMap, ours: HexMap, theirs: HexMap) -> HexMap:
    """A copy of ``theirs`` in which an id means what it means in ``ours``, or is unused there."""
    result = _with_terrains_renumbered(base, ours, theirs)
    for name, layer in theirs.layers.items():
        if layer.choices and name in ours.layers:
            old = base.layers[name].choices if name in base.layers else ()
            ids = _new_ids(old, ours.layers[name].choices, layer.choices)
            result = _with_choices_renumbered(result, layer, ids)
    _renumber_entities(base, ours, result)
    return result


def _new_ids(base: Any, ours: Any, theirs: Any, next_id: int = 0) -> dict[int, int]:
    """For the items that theirs added. One that both added under the same name is one item."""
    old = {item.id for item in base}
    added = {fold(item.name): item.id for item in ours if item.id not in old}
    fresh = count(max(next_id, *(item.id + 1 for item in (*base, *ours, *theirs))))
    taken, ids = set(added.values()), {}
    for item in (item for item in theirs if item.id not in old):
        if fold(item.name) in added:
            ids[item.id] = added[fold(item.name)]
        elif item.id in taken:
            ids[item.id] = next(fresh)
            inform(f"their {item.name} now has the id {ids[item.id]}, in place of {item.id}")
    return {before: after for before, after in ids.items() if before != after}


def _with_terrains_renumbered(base: HexMap, ours: HexMap, theirs: HexMap) -> HexMap:
    next_id = max(side.palette.next_id for side in (base, ours, theirs))
    ids = _new_ids(base.palette, ours.palette, theirs.palette, next_id)
    result, recipe, movement = theirs.blank_copy(), theirs.endless, theirs.movement
    terrains = (terrain.replace(id=ids.get(terrain.id, terrain.id)) for terrain in theirs.palette)
    result.palette = Palette(tuple(terrains), theirs.palette.next_id)
    result.settings = theirs.settings
    if recipe:
        result.endless = recipe.replace(terrains=tuple(ids.get(t, t) for t in recipe.terrains))
    costs = (c.replace(terrain=ids.get(c.terrain, c.terrain)) for c in movement.terrain_costs)
    result.movement = movement.replace(terrain_costs=tuple(costs))
    result.props = tuple(r.replace(terrain=ids.get(r.terrain, r.terrain)) for r in theirs.props)
    result = result.with_pages(_renumbered_pages(theirs, ("terrain",), ids))
    result.entities = theirs.entities
    return result


def _with_choices_renumbered(theirs: HexMap, layer: Layer, ids: dict[int, int]) -> HexMap:
    result = theirs.with_pages({})
    choices = (choice.replace(id=ids.get(choice.id, choice.id)) for choice in layer.choices)
    result.replace_layer(layer.name, replace(layer, choices=tuple(choices)))
    return result.with_pages(_renumbered_pages(theirs, layer.columns, ids))


def _renumbered_pages(
    hex_map: HexMap, columns: tuple[str, ...], ids: dict[int, int]
) -> Mapping[PageKey, Page]:
    if not ids:
        return hex_map.pages
    table = np.arange(1 << 16, dtype=np.uint16)
    table[list(ids)] = list(ids.values())
    return {
        key: {name: table[held] if name in columns else held for name, held in page.items()}
        for key, page in hex_map.pages.items()
    }


def _renumber_entities(base: HexMap, ours: HexMap, theirs: HexMap) -> None:
    old, own, other = (numbered(side.entities) for side in (base, ours, theirs))
    fresh = count(max(old.next_id, own.next_id, other.next_id))
    entities = list(other)
    for place, entity in enumerate(other):
        twin = own.index_of(entity.id)
        if old.index_of(entity.id) is None and twin is not None and own[twin] != entity:
            entities[place] = replace(entity, id=next(fresh))
            inform(f"their {describe(entity)} now has the id {entities[place].id}")
    theirs.entities = numbered(entities, other.next_id)
