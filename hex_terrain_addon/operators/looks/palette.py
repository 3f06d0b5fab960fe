"""The buttons beside the palette. Cells hold ids, so only a removal can repaint, and it asks."""

import colorsys
import functools
import itertools
from typing import Any

import bpy
from bpy.props import EnumProperty

from ...model.colors import format_color, from_srgb
from ...model.errors import HexTerrainError
from ...model.notices import inform
from ...scene.live import active_map
from ...translation.messages import dialog_texts
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

_GOLDEN_TURN = 0.381966  # steps round the hues so that no two new terrains look alike


class HEX_TERRAIN_OT_add_terrain(MapOperator):
    """Add a terrain to the palette"""

    bl_idname = "hex_terrain.add_terrain"
    bl_label = "Add Terrain"
    bl_options = {"UNDO", "INTERNAL"}

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        names = itertools.chain(["Terrain"], (f"Terrain {n}" for n in itertools.count(2)))
        name = next(name for name in names if name not in hex_map.palette)
        rgb = colorsys.hsv_to_rgb(hex_map.palette.next_id * _GOLDEN_TURN % 1, 0.45, 0.75)
        hex_map.palette = hex_map.palette.added(name, format_color(int(from_srgb(rgb))))
        live.write(hex_map)
        live.active_terrain = name
        return {"FINISHED"}


class HEX_TERRAIN_OT_move_terrain(MapOperator):
    """Move the active terrain in the list. No cell changes; new cells take the first terrain"""

    bl_idname = "hex_terrain.move_terrain"
    bl_label = "Move Terrain"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {
        "direction": EnumProperty(
            name="Direction",
            description="Which way to move it",
            items=[("UP", "Up", ""), ("DOWN", "Down", "")],
        )
    }

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map, terrain = live.read(), live.active_terrain
        position = hex_map.palette.terrains.index(terrain) + (-1 if self.direction == "UP" else 1)
        if not 0 <= position < len(hex_map.palette):
            return {"CANCELLED"}
        hex_map.palette = hex_map.palette.moved(terrain.id, position)
        live.write(hex_map)
        live.active_terrain = terrain
        return {"FINISHED"}


def _replacements(_operator: Any, context: bpy.types.Context | None) -> Any:
    live = active_map(context or bpy.context)
    if live is None or not live.is_readable:
        return ()
    going = live.active_terrain
    return _kept_alive(tuple((t.name, t.name, "", t.id) for t in live.read().palette if t != going))


@functools.lru_cache(maxsize=16)
def _kept_alive(items: tuple) -> tuple:
    """Blender reads an enum's strings after its callback returns, and holds no reference."""
    return items


class HEX_TERRAIN_OT_remove_terrain(MapOperator):
    """Remove the active terrain. If any cells have it, you are asked what they should become"""

    bl_idname = "hex_terrain.remove_terrain"
    bl_label = "Remove Terrain"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {
        "replacement": EnumProperty(
            name="Repaint As",
            description="The terrain that its cells become",
            items=_replacements,
            options={"SKIP_SAVE"},
        )
    }

    @reports_errors
    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        live = required_map(context)
        terrain, others = live.active_terrain, _replacements(self, context)
        hex_map = live.read()
        self.share = "It may cover any part of this endless map."
        used = hex_map.is_endless or len(hex_map.cells_with(terrain.id))
        if not hex_map.is_endless:
            self.share = f"It covers {used:,} of the map's cells."
        if not used or not others:
            return self.execute(context)
        self.replacement = others[0][0]
        return context.window_manager.invoke_props_dialog(
            self, **dialog_texts(title=f"Remove {terrain.name}", confirm_text="Repaint and Remove")
        )

    def draw(self: Any, context: bpy.types.Context) -> None:
        self.layout.label(text=self.share)
        self.layout.prop(self, "replacement")

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map, terrain = live.read(), live.active_terrain
        if len(hex_map.palette) == 1:
            raise HexTerrainError("a palette must keep at least one terrain")
        position = hex_map.palette.terrains.index(terrain)
        if self.properties.is_property_set("replacement") and self.replacement:
            hex_map.replace_terrain(terrain.id, self.replacement)
            inform(f"Repainted {terrain.name} as {self.replacement}")
        hex_map.palette = hex_map.palette.without(terrain.id)
        live.write(hex_map)
        live.active_terrain = hex_map.palette.terrains[max(position - 1, 0)]
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_add_terrain, HEX_TERRAIN_OT_move_terrain, HEX_TERRAIN_OT_remove_terrain)
