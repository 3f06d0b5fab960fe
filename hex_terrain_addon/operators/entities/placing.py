"""Adding entities, flagging obstacles, and putting entities back on the ground."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatVectorProperty, IntProperty, StringProperty

from ...editing.entities.queries import add_entity
from ...formats.document import strict_json
from ...formats.messages import counted, located
from ...model.entities.catalog import OBSTACLE
from ...model.entities.entity import Entity, as_dicts, numbered
from ...model.errors import HexTerrainError
from ...model.notices import inform
from ...model.surface.riding import grounded
from ...properties.entities import type_names
from ...scene.chunks.objects import is_chunk
from ...scene.entities.outlines import SHAPED_TYPES, outline_of
from ...scene.entities.records import is_entity, to_map
from ...scene.entities.writing import flag, unflag
from ...scene.live import LiveMap
from ...scene.roots import leave_edit_mode, select_only
from ..brush.scripted import CELL, FORGOTTEN
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


def _vector(name: str, description: str, default: float) -> Any:
    return FloatVectorProperty(
        name=name, description=description, default=[default] * 3, subtype="XYZ", options=FORGOTTEN
    )


def _text(name: str, description: str, **details: Any) -> Any:
    return StringProperty(name=name, description=description, options=FORGOTTEN, **details)


def select_entity(context: Any, live: LiveMap, entity: Entity) -> Any:
    """Make an entity's object the only selected one, if it can be seen, and return it."""
    [(item, _)] = live.roster.pairs([entity.id])
    context.view_layer.update()
    if item.name in context.view_layer.objects:
        select_only(context, item)
    return item


def _selected_entities(context: Any, live: LiveMap) -> list[Entity]:
    roster = live.roster
    return list(filter(None, map(roster.entity_of, context.view_layer.objects.selected)))


class HEX_TERRAIN_OT_add_entity(MapOperator):
    """Add an entity to the active map: on a cell, at a position, or else at the 3D cursor"""

    bl_idname = "hex_terrain.add_entity"
    bl_label = "Add Entity"
    __annotations__ = {
        "type": _text("Type", "A type of the catalog. Empty for its first", search=type_names),
        "cell": CELL,
        "position": _vector("Position", "Where it is in map space, in place of a cell", 0),
        "rotation": _vector("Rotation", "XYZ angles, in degrees", 0),
        "scale": _vector("Scale", "Its scale along its own axes", 1),
        "size": _vector("Size", "The full extents of its box, if not its type's", 1),
        "name": _text("Name", "A name for people, and for the game"),
        "table_id": IntProperty(
            name="Table ID", description="Its row in the game's own tables", options=FORGOTTEN
        ),
        "function_name": _text("Function", "What the game calls for it. It is never run here"),
        "components": _text("Components", 'Its fields as JSON, as in {"door": {"locked": true}}'),
    }

    def draw(self: Any, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        for name in ("type", "name", "table_id", "function_name"):
            self.layout.prop(self, name)

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        live, given = required_map(context), self.properties.is_property_set
        hex_map = live.read()
        values: dict[str, Any] = {
            name: tuple(getattr(self, name))
            for name in ("cell", "position", "rotation", "scale", "size")
            if given(name)
        }
        values |= {
            name: getattr(self.properties, name) for name in ("name", "table_id", "function_name")
        }
        if not values.keys() & {"cell", "position"}:
            cursor = live.root.matrix_world.inverted_safe() @ context.scene.cursor.location
            values["position"] = grounded(hex_map, tuple(cursor))
        if self.components:
            with located("components"):
                values["components"] = strict_json.parse(self.components)
        first = next((kind.name for kind in hex_map.catalog.types), "spawn")
        entity = add_entity(hex_map, self.type or first, **values)
        leave_edit_mode(context)
        live.write(hex_map)
        select_entity(context, live, entity)
        return {"FINISHED"}


class HEX_TERRAIN_OT_drop_entities(MapOperator):
    """Put the selected entities on the ground below or above them"""

    bl_idname = "hex_terrain.drop_entities"
    bl_label = "Drop to Ground"
    bl_options = {"REGISTER", "UNDO", "INTERNAL"}

    @reports_errors
    def execute(self, context: Any) -> set[Any]:
        live = required_map(context)
        hex_map, chosen = live.read(), {entity.id for entity in _selected_entities(context, live)}
        if not chosen:
            raise HexTerrainError("no entity of this map is selected")
        hex_map.entities = numbered(
            replace(e, position=grounded(hex_map, e.position)) if e.id in chosen else e
            for e in hex_map.entities
        )
        live.write(hex_map)
        return {"FINISHED"}


class HEX_TERRAIN_OT_flag_obstacle(MapOperator):
    """Have the selected meshes and curves block each cell whose centre they cover"""

    bl_idname = "hex_terrain.flag_obstacle"
    bl_label = "Flag as Obstacle"
    __annotations__ = {
        "clear": BoolProperty(
            name="Clear", description="Make them ordinary objects again", options=FORGOTTEN
        )
    }

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        clear = "Make the selected obstacles ordinary objects again"
        return clear if properties.clear else cls.__doc__ or ""

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        live = required_map(context)
        live.check_editable()
        leave_edit_mode(context)
        shapes = [item for item in context.view_layer.objects.selected if item.type in SHAPED_TYPES]
        shapes = [item for item in shapes if not is_chunk(item) and not item.library]
        chosen = [item for item in shapes if is_entity(item) == self.clear]
        if not chosen:
            state = "flagged" if self.clear else "not flagged yet"
            raise HexTerrainError(f"select a mesh or a curve that is {state}")
        if self.clear:
            unflag(chosen)
        else:
            _flag(live, chosen)
        inform(f"{'Cleared' if self.clear else 'Flagged'} {counted(len(chosen), 'obstacle')}")
        return {"FINISHED"}


def _flag(live: LiveMap, items: list[Any]) -> None:
    hex_map, to_root = live.read(), to_map(live.root, None).inverted_safe()
    for item in items:
        if live.root in item.children_recursive:
            raise HexTerrainError(f"{item.name} is a parent of the map, so it cannot be part of it")
        if not len(outline_of(item, to_root @ to_map(item, None))):
            raise HexTerrainError(f"{item.name} covers no ground as seen from above")
    live.write(hex_map)  # gives objects to any entities that still wait for them
    kinds = [kind for kind in hex_map.catalog.types if OBSTACLE in as_dicts(kind.components)]
    kind = next((kind for kind in kinds if kind.name == OBSTACLE), kinds[0] if kinds else None)
    own: Any = {} if kind else {OBSTACLE: {}}
    for item in items:
        name = "".join(filter(str.isprintable, item.name))[:200]
        entity = Entity(type=kind.name if kind else OBSTACLE, name=name, components=own)
        flag(item, live.root, live.store, entity)


classes = (HEX_TERRAIN_OT_add_entity, HEX_TERRAIN_OT_drop_entities, HEX_TERRAIN_OT_flag_obstacle)
