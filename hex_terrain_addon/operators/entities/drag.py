"""The entity tool's click: it places an entity or takes hold of one, and slides it along."""

from typing import Any

import bpy
import numpy as np

from ...editing.entities.queries import add_entity
from ...editing.picking import Picker
from ...model.entities.catalog import Catalog, EntityType
from ...model.entities.entity import Entity, numbered
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.surface import top_heights
from ...properties.entities import type_names
from ...scene.entities.records import move
from ...scene.live import LiveMap
from ...scene.references import Reference
from ...viewport import pointer
from ..brush.stroke_drag import over_editable_map, pressed_map
from ..reporting import reports_errors
from .placing import select_entity

_GRAB_PIXELS = 14
_DRAG_PIXELS = 4  # below this, a click on an entity only selects it


class HexTerrainEntityTool(bpy.types.PropertyGroup):
    """What the entity tool places"""

    __annotations__ = {
        "stored_type": bpy.props.StringProperty(options={"HIDDEN"}),
        "type": bpy.props.StringProperty(
            name="Type",
            description="The type that a click places, and that the catalog shows",
            search=type_names,
            search_options=set(),
            get=lambda self: _shown_type(self),
            set=lambda self, name: setattr(self, "stored_type", name),
        ),
        "table_id": bpy.props.IntProperty(
            name="Table ID", description="The new entity's row in the game's own tables"
        ),
        "snap": bpy.props.BoolProperty(
            name="Cell Centers",
            description="Put entities in the middle of cells. Hold Ctrl for the opposite",
            default=True,
        ),
    }


def _shown_type(tool: Any) -> str:
    names = type_names(tool, bpy.context, "")
    return tool.stored_type if tool.stored_type in names else next(iter(names), "")


def chosen_type(context: Any, catalog: Catalog) -> EntityType | None:
    return catalog.find(context.workspace.hex_terrain_entity.type)


class HEX_TERRAIN_OT_entity_drag(bpy.types.Operator):
    """Click to place an entity, or drag one along the ground"""

    bl_idname = "hex_terrain.entity_drag"
    bl_label = "Place Entity"
    bl_options = {"UNDO", "INTERNAL", "BLOCKING"}

    _live: LiveMap
    _picker: Picker

    @classmethod
    def poll(cls, context: Any) -> bool:
        return over_editable_map(context)

    @reports_errors
    def invoke(self: Any, context: Any, event: Any) -> set:
        self._live = pressed_map(context, event)
        hex_map = self._live.read()
        self._picker = pointer.picker_for(self._live.read_terrain())
        self._button, self._press = event.type, (event.mouse_x, event.mouse_y)
        self._is_dragging = False
        entity = _entity_under(context, self._live, event)
        if entity is None:
            if (position := self._ground_at(context, event)) is None:
                return {"CANCELLED"}
            entity = _add(context, hex_map, position)
            self._live.write(hex_map)
        item = select_entity(context, self._live, entity)
        self._item, self._start = Reference("objects", item), item.location.copy()
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    @reports_errors
    def modal(self: Any, context: Any, event: Any) -> set:
        item = self._item.find()
        if item is None or (event.type == self._button and event.value == "RELEASE"):
            return {"FINISHED"}
        if event.type in ("ESC", "RIGHTMOUSE") and event.value == "PRESS":
            item.location = self._start
            return {"FINISHED"}  # the press may have made an object, which needs its undo step
        if event.type == "MOUSEMOVE" and context.region_data:
            away = np.subtract((event.mouse_x, event.mouse_y), self._press)
            self._is_dragging |= np.abs(away).max() > _DRAG_PIXELS
            if self._is_dragging and (position := self._ground_at(context, event)):
                move(item, self._live.root, position)
        return {"RUNNING_MODAL"}

    def _ground_at(self, context: Any, event: Any) -> tuple | None:
        hit = pointer.hit_at(context, self._live, self._picker, (event.mouse_x, event.mouse_y))
        if hit is None or context.workspace.hex_terrain_entity.snap == event.ctrl:
            return hit.point if hit else None
        hex_map = self._picker.hex_map
        return *hex_map.layout.to_world(hit.cell).tolist(), top_heights(hex_map, hit.cell).item()


def _add(context: Any, hex_map: HexMap, position: tuple) -> Entity:
    if (kind := chosen_type(context, hex_map.catalog)) is None:
        raise HexTerrainError("the catalog has no types: add one in the sidebar")
    table_id = context.workspace.hex_terrain_entity.table_id
    return add_entity(hex_map, kind.name, position=position, table_id=table_id)


def _entity_under(context: Any, live: LiveMap, event: Any) -> Entity | None:
    roster, region = live.roster, context.region
    entities = numbered(roster.entities)
    to_screen = np.array(context.region_data.perspective_matrix @ live.root.matrix_world)
    clip = entities.positions @ to_screen[:, :3].T + to_screen[:, 3]
    ahead = np.flatnonzero(clip[:, 3] > 0)
    pixels = (clip[ahead, :2] / clip[ahead, 3:] + 1) / 2 * (region.width, region.height)
    gaps = np.hypot(*(pixels - (event.mouse_x - region.x, event.mouse_y - region.y)).T)
    near = np.flatnonzero(gaps <= _GRAB_PIXELS * context.preferences.system.ui_scale)
    for index in ahead[near[np.argsort(gaps[near])]]:
        for item, entity in roster.pairs([entities[index].id]):
            if item.visible_get() and not item.hide_select:
                return entity
    return None


classes = (HexTerrainEntityTool, HEX_TERRAIN_OT_entity_drag)
_WORKSPACE: Any = bpy.types.WorkSpace


def register() -> None:
    _WORKSPACE.hex_terrain_entity = bpy.props.PointerProperty(type=HexTerrainEntityTool)


def unregister() -> None:
    del _WORKSPACE.hex_terrain_entity
