"""Keeps text that is too long or too varied for a layer, as entities on its cells."""

import re
from dataclasses import replace

from ...model.entities.catalog import Component, EntityType, Field
from ...model.entities.entity import MAX_TEXT_LENGTH, Entity, check_entity_count
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.limits import MAX_NAME_LENGTH
from ..new_entities import on_the_ground

MAX_NOTES = 20_000  # from one column: each is an object in Blender

_COMPONENT = Component("note", (Field("text", "text"),))
_TYPE = EntityType("note", (("note", ()),), (0.5, 0.5, 0.5))


def add_notes(hex_map: HexMap, cells: Cells, columns: dict[str, list[str]]) -> None:
    """Each note is named for its column. A text that one cannot hold goes on in the next."""
    points = hex_map.layout.to_world(cells).tolist()
    notes = dict.fromkeys(
        (re.sub(r"\s+", " ", title)[:MAX_NAME_LENGTH], x, y, text)
        for title, entries in columns.items()
        for (x, y), entry in zip(points, entries, strict=True)
        if (text := entry.strip())
    )
    check_entity_count(len(notes))
    entities = [
        Entity(
            type=_TYPE.name,
            name=title,
            position=(x, y, 0),
            size=_TYPE.size,
            components=(("note", (("text", text[start : start + MAX_TEXT_LENGTH]),)),),
        )
        for title, x, y, text in notes
        for start in range(0, len(text), MAX_TEXT_LENGTH)
    ]
    old = hex_map.catalog
    hex_map.catalog = replace(
        old, types=(*old.types, _TYPE), components=(*old.components, _COMPONENT)
    )
    hex_map.entities = on_the_ground(hex_map, entities)
