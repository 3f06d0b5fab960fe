"""Merges two maps that began as one. Where they disagree, ours is kept, so the result is valid.

Terrains, layers and choices that one side removed stay until the cells are merged. Only then is
it known whether the other side still needs them.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ..model.cells.layers import BUILT_IN_LAYERS, Layer
from ..model.cells.palette import Palette
from ..model.entities.entity import Entity, describe, numbered
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap, ridden
from ..model.names import fold
from ..model.notices import warn
from .cells import merge_cells, named_cells
from .records import merge_lists, merge_records
from .renumbering import renumbered

_ROUNDING = 3e-4  # of a position that has followed the ground twice


@dataclass(frozen=True)
class Merged:
    hex_map: HexMap
    conflicts: list[str]


def merge_maps(base: HexMap, ours: HexMap, theirs: HexMap) -> Merged:
    if base in (ours, theirs):
        return Merged((theirs if ours == base else ours).copy(), [])
    conflicts: list[str] = []
    base, theirs = _with_layers_apart(base, ours, theirs, conflicts)
    theirs = renumbered(base, ours, theirs)
    sides = base, ours, theirs
    recipe = merge_records(
        base.endless, ours.endless, theirs.endless, "the endless world", conflicts
    )
    palette = _all_items([side.palette.terrains for side in sides], "terrain", conflicts)
    layers = _all_layers(sides, conflicts)
    widened = [_widened(side, base, layers, _palette(palette, sides)) for side in sides]
    result = widened[2 if ours.endless != recipe == theirs.endless else 1].copy()
    merge_cells(widened[0], widened[1], widened[2], result, conflicts)
    if recipe and recipe != result.endless:
        result.endless = recipe
    _drop_removed_layers(sides, widened, result, conflicts)
    _drop_removed_terrains(sides, result, conflicts)
    _merge_attributes(sides, result, conflicts)
    _merge_entities(sides, result, conflicts)
    return Merged(result, conflicts)


def _own_layers(hex_map: HexMap) -> dict[str, Layer]:
    return {name: layer for name, layer in hex_map.layers.items() if layer not in BUILT_IN_LAYERS}


def _with_layers_apart(
    base: HexMap, ours: HexMap, theirs: HexMap, conflicts: list[str]
) -> tuple[HexMap, HexMap]:
    """Copies in which a layer's name means one kind of layer, spelled as in ``ours``."""
    base, theirs = base.copy(), theirs.copy()
    own = {fold(name): layer for name, layer in ours.layers.items()}
    for side in (theirs, base):
        for name, layer in _own_layers(side).items():
            twin = own.setdefault(fold(name), layer)
            if (twin.kind, twin.on) != (layer.kind, layer.on):
                other_name = f"{name[:180]} ({'theirs' if side is theirs else 'base'})"
                side.replace_layer(name, replace(layer, name=other_name))
                if side is theirs:
                    conflicts.append(f"layer {name} is of two kinds; kept apart as {other_name}")
            elif twin.name != name:
                side.replace_layer(name, replace(layer, name=twin.name))
    for name in _own_layers(ours).keys() & theirs.layers.keys() - _own_layers(theirs).keys():
        conflicts.append(f"their built-in {name} was left out: ours has its own layer of that name")
    return base, theirs


def _all_items(three: list[tuple], place: str, conflicts: list[str]) -> tuple:
    """Terrains or choices, the removed ones too. Two that come to share a name are told apart."""
    base, ours, theirs = three
    own, other = (_with_removed(base, side) for side in (ours, theirs))
    items, names = [], set()
    for item in merge_lists(base, own, other, place, conflicts):
        if fold(item.name) in names:
            if all(item.id in {each.id for each in side} for side in (ours, theirs)):
                conflicts.append(f"{place} {item.name} is the name of two")
            item = item.replace(name=f"{item.name[:180]} ({item.id})")
        names.add(fold(item.name))
        items.append(item)
    return tuple(items)


def _with_removed(base: tuple, side: tuple) -> tuple:
    kept = {item.id for item in side}
    items = list(side)
    for place, item in enumerate(base):
        if item.id not in kept:
            items.insert(place, item)
    return tuple(items)


def _palette(terrains: tuple, sides: tuple[HexMap, ...]) -> Palette:
    return Palette(terrains, max(side.palette.next_id for side in sides))


def _all_layers(sides: tuple[HexMap, ...], conflicts: list[str]) -> list[Layer]:
    base, ours, theirs = map(_own_layers, sides)
    layers = []
    for name, layer in {**ours, **theirs, **base}.items():
        old = base.get(name, replace(layer, choices=(), description=""))
        three, place = (old, ours.get(name, old), theirs.get(name, old)), f"layer {name}"
        words = merge_records(
            old.description, three[1].description, three[2].description, place, conflicts
        )
        choices = _all_items([each.choices for each in three], f"{place}: choice", conflicts)
        layers.append(replace(layer, description=words, choices=choices))
    return layers


def _widened(side: HexMap, base: HexMap, layers: list[Layer], palette: Palette) -> HexMap:
    """A copy with these layers. One that the side removed has the base's values again."""
    wide, own = side.blank_copy(), _own_layers(side)
    for name in own:
        wide.remove_layer(name)
    for layer in layers:
        wide.add_layer(layer)
    taken = {layer.name for layer in layers} - own.keys()  # from built-in layers, if any
    pages = {
        key: page if taken.isdisjoint(page) else {n: page[n] for n in page if n not in taken}
        for key, page in side.pages.items()
    }
    wide.palette = palette
    wide = wide.with_pages(pages)
    if side.endless:
        wide.endless = side.endless
    for name in _own_layers(base).keys() - own.keys():
        wide.set(base.stored_cells(), **{name: base.get(base.stored_cells(), name)})
    return wide


def _drop_removed_layers(
    sides: tuple[HexMap, ...], widened: list[HexMap], result: HexMap, conflicts: list[str]
) -> None:
    base, ours, theirs = map(_own_layers, sides)
    for name, layer in base.items():
        if name in ours and name in theirs:
            for choice in layer.choices:
                if any(choice.id not in {c.id for c in s[name].choices} for s in (ours, theirs)):
                    _drop_choice(result, name, choice.id, conflicts)
            continue
        cells = result.stored_cells()
        differs = result.get(cells, name) != widened[0].get(cells, name)
        if len(edited := cells[np.nonzero(differs)[0]]):
            conflicts.append(
                f"layer {name} was kept: one side removed it, and the other changed "
                f"{named_cells(edited)}"
            )
        else:
            result.remove_layer(name)


def _drop_choice(result: HexMap, name: str, choice: int, conflicts: list[str]) -> None:
    layer, cells = result.layers[name], result.stored_cells()
    if len(used := np.nonzero(result.get(cells, name) == choice)[0]):
        conflicts.append(
            f"{name} {layer.choice(choice).name} was kept: one side removed it, and the other "
            f"painted it on {named_cells(cells[used])}"
        )
    else:
        rest = tuple(other for other in layer.choices if other.id != choice)
        result.replace_layer(name, replace(layer, choices=rest))


def _drop_removed_terrains(sides: tuple[HexMap, ...], result: HexMap, conflicts: list[str]) -> None:
    for terrain in sides[0].palette:
        if all(terrain.id in side.palette for side in sides):
            continue
        try:
            result.palette = result.palette.without(terrain.id)
        except HexTerrainError:
            cells = result.stored_cells()
            cells = cells[result.get(cells, "terrain") == terrain.id]
            where = f" at {named_cells(cells)}" if len(cells) else ""
            conflicts.append(
                f"terrain {terrain.name} was kept: one side removed it, and it is in use{where}"
            )
    for terrain in result.palette:  # a name that had to make way for a removed terrain's
        names = (
            side.palette.find(terrain.id).name for side in sides[1:] if terrain.id in side.palette
        )
        if terrain.name.endswith(f" ({terrain.id})"):
            with suppress(HexTerrainError, StopIteration):
                result.palette = result.palette.edited(terrain.id, name=next(names))


def _merge_attributes(sides: tuple[HexMap, ...], result: HexMap, conflicts: list[str]) -> None:
    for name in ("settings", *(name for name in vars(result) if not name.startswith("_"))):
        old, own, other = (getattr(side, name) for side in sides)
        # The last build's options are a convenience, and not worth a conflict.
        found = [] if name == "build" else conflicts
        value = merge_records(old, own, other, name, found)
        if name == "props" and value not in (own, other):
            value = tuple(sorted(value, key=lambda rule: rule.layer))
        try:
            setattr(result, name, value)
        except HexTerrainError as error:  # only a seam can be refused
            conflicts.append(f"the map no longer wraps: {error}")
            result.settings = value.replace(wrap_columns=0)


def _merge_entities(sides: tuple[HexMap, ...], result: HexMap, conflicts: list[str]) -> None:
    """All are first put on the merged ground, so that following the ground is not an edit."""
    base, ours, theirs = (_on_ground_of(result, side) for side in sides)
    for side in (ours, theirs):
        for key in side.keys() & base.keys():
            if side[key] != base[key] and _is_same_place(side[key], base[key]):
                side[key] = replace(side[key], position=base[key].position)
    entities = []
    either = numbered((theirs | ours).values())
    for entity, (q, r) in zip(
        either, result.layout.to_cell(either.positions[:, :2]).tolist(), strict=True
    ):
        key, cell = entity.id, (q, r)
        three = base.get(key), ours.get(key), theirs.get(key)
        entities.append(merge_records(*three, f"{describe(entity)} at cell {cell}", conflicts))
    next_id = max(numbered(side.entities).next_id for side in sides)
    result.entities = merged = numbered(filter(None, entities), next_id)
    cells = result.layout.to_cell(merged.positions[:, :2])
    adrift = ~result.contains(cells) & (sides[1].contains(cells) | sides[2].contains(cells))
    if adrift.any():
        warn(f"entities are left over the removed {named_cells(cells[adrift])}")


def _on_ground_of(result: HexMap, side: HexMap) -> dict[int, Entity]:
    ground = result.copy()
    ground.entities = side.entities
    return {entity.id: entity for entity in ridden(side, ground)}


def _is_same_place(one: Entity, other: Entity) -> bool:
    return all(abs(a - b) < _ROUNDING for a, b in zip(one.position, other.position, strict=True))
