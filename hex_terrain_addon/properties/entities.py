"""``object.hex_entity``: an entity's values as Blender properties. They hold nothing themselves."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatProperty, FloatVectorProperty, IntProperty, StringProperty

from ..editing.entities.queries import change_entity
from ..model.entities.catalog import BLANKS, Catalog, Field
from ..model.entities.entity import Entity, Value
from ..model.errors import HexTerrainError
from ..scene.alerts import alerting
from ..scene.entities.members import root_of
from ..scene.entities.records import is_entity
from ..scene.entities.roster import Roster
from ..scene.live import LiveMap, active_map
from .maps import write_outside_operator

# A catalog's fields are not known when classes are registered, so there is a row of each kind.
FIELD_SLOTS = 64
PROPERTY_OF_KIND: dict[str, Any] = {
    "boolean": BoolProperty,
    "integer": IntProperty,
    "float": FloatProperty,
    "text": StringProperty,
}


def entity_at(item: Any) -> tuple[LiveMap, Entity]:
    """The map and the entity that an object belongs to and is."""
    root: Any = root_of(item) if is_entity(item) else None
    entity = root and LiveMap(root).roster.entity_of(item)
    if not entity:
        raise HexTerrainError(f"{item.name} is not an entity of a map")
    return LiveMap(root), entity


def fields_of(entity: Entity, catalog: Catalog) -> list[tuple[str, Field, Value]]:
    """The component, field and value that each slot shows."""
    values = catalog.values_of(entity)
    parts = [part for part in catalog.components if part.name in values]
    return [(p.name, field, values[p.name][field.name]) for p in parts for field in p.fields]


def from_float32(value: Any) -> Any:
    """What the artist typed, without the digits that a property adds to it."""
    return float(f"{value:.7g}") if isinstance(value, float) else value


def _view(
    make: Any,
    blank: Any,
    get: Callable[[Entity, Catalog], Any],
    changes: Callable[[Entity, Catalog, Any], dict[str, Any]],
    **details: Any,
) -> Any:
    def getter(group: Any) -> Any:
        with suppress(HexTerrainError, IndexError):
            item = group.id_data.original
            root = root_of(item)
            # All that is shown here changes only by a write, so there is no need for a survey.
            entity = (root and Roster.last_seen(root).entity_of(item)) or entity_at(item)[1]
            value = get(entity, LiveMap(root).read_terrain().catalog)
            if type(value) is type(blank):
                return value
        return blank

    def setter(group: Any, value: Any) -> None:
        with alerting():
            live, entity = entity_at(group.id_data.original)
            hex_map = live.read()
            change_entity(hex_map, entity, **changes(entity, hex_map.catalog, value))
            write_outside_operator(live, hex_map)

    return make(get=getter, set=setter, options=set(), **details)


def _own(make: Any, key: str, blank: Any, description: str, **details: Any) -> Any:
    def changes(_entity: Entity, _catalog: Catalog, value: Any) -> dict[str, Any]:
        return {key: tuple(value) if isinstance(blank, tuple) else value}

    details = {"name": key.replace("_", " ").title(), "description": description, **details}
    return _view(make, blank, lambda entity, _: getattr(entity, key), changes, **details)


def _slot(kind: str, number: int) -> Any:
    def changes(entity: Entity, catalog: Catalog, value: Any) -> dict[str, Any]:
        if number >= len(fields := fields_of(entity, catalog)):
            raise HexTerrainError("this entity no longer has that field")
        component, field, _ = fields[number]
        return {"components": {component: {field.name: from_float32(value)}}}

    return _view(
        PROPERTY_OF_KIND[kind],
        BLANKS[kind],
        lambda entity, catalog: fields_of(entity, catalog)[number][2],
        changes,
        name="Field",
        description="This entity's value for a field of one of its components",
    )


def type_names(_owner: Any, context: Any, _text: str) -> list[str]:
    live = active_map(context)
    return [t.name for t in live.read_terrain().catalog.types] if live and live.is_readable else []


class HexTerrainEntityProperties(bpy.types.PropertyGroup):
    """The entity that this object is"""

    __annotations__ = {
        "type": _own(
            StringProperty,
            "type",
            "",
            "Its type in the map's catalog",
            search=type_names,
            search_options=set(),
        ),
        "entity_name": _own(StringProperty, "name", "", "A name for people, and for the game"),
        "table_id": _own(
            IntProperty, "table_id", 0, "Its row in the game's own tables", name="Table ID"
        ),
        "size": _own(
            FloatVectorProperty,
            "size",
            (1.0, 1.0, 1.0),
            "The full extents of its trigger or obstacle box",
            min=0,
            subtype="XYZ_LENGTH",
        ),
        "function_name": _own(
            StringProperty,
            "function_name",
            "",
            "What the game calls for it. It is never run here",
            name="Function",
        ),
        **{f"{kind}_{n}": _slot(kind, n) for kind in BLANKS for n in range(FIELD_SLOTS)},
    }


classes = (HexTerrainEntityProperties,)
_OBJECT: Any = bpy.types.Object


def register() -> None:
    _OBJECT.hex_entity = bpy.props.PointerProperty(
        type=HexTerrainEntityProperties, name="Hex Entity", description="An entity's values"
    )


def unregister() -> None:
    del _OBJECT.hex_entity
