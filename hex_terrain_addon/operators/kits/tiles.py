"""Tagging a kit's tiles and pinning them to cells, by script and by clicking."""

import re
from typing import Any

import bpy
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d

from ...editing.pinning import pin, unpin
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.kits.kit import EDGE_TAGS, PIN_LAYER_NAMES, Tile
from ...model.tiling.matching import Tiling
from ...model.tiling.pins import pin_layers
from ...properties.from_specs import from_blender
from ...scene.kits.collections import tile_objects
from ...scene.roots import select_only
from ...viewport.kit_edges import edge_at
from ...viewport.pointer import hit_at, picker_for
from ..brush.scripted import CELL, FORGOTTEN, action_property, call_property
from ..maps import MapOperator, edit_active_map, required_map
from ..reporting import reports_errors

_SPECS = {name: Tile.specs()[name] for name in ("role", "terrain", "weight", "rise")}


def _text(name: str, description: str) -> Any:
    return bpy.props.StringProperty(name=name, description=description, options=FORGOTTEN)


def _edges(tag: str, text: str) -> list[int]:
    words = re.sub(r"[][(),]", " ", text).split()
    if not set(words) <= set("012345"):
        raise HexTerrainError(f'{tag} must be edges from 0 to 5, as in "0 3", not {text[:60]!r}')
    return [int(word) for word in words]


class HEX_TERRAIN_OT_tag_tile(MapOperator):
    """Say what a tile of the active map's kit shows. Tags that are not given stay as they are"""

    bl_idname = "hex_terrain.tag_tile"
    bl_label = "Tag Tile"
    bl_options = {"UNDO"}
    __annotations__ = {
        "tile": _text("Tile", "The name of the tile's object"),
        **{tag: _text(tag.title(), f'Its {tag} edges, as in "0 3"') for tag in EDGE_TAGS},
        **{name: call_property(name, spec) for name, spec in _SPECS.items()},
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        given = self.properties.is_property_set
        tags = {n: from_blender(spec, getattr(self, n)) for n, spec in _SPECS.items() if given(n)}
        tags |= {tag: _edges(tag, getattr(self, tag)) for tag in EDGE_TAGS if given(tag)}

        def edit(hex_map: HexMap) -> None:
            if tags.get("terrain"):
                tags["terrain"] = hex_map.palette.find(tags["terrain"]).name
            hex_map.kit = hex_map.kit.tagged(self.tile, **tags)

        return edit_active_map(context, edit)


class HEX_TERRAIN_OT_pin_tile(MapOperator):
    """Make a cell of the active map always show one tile, at one turn"""

    bl_idname = "hex_terrain.pin_tile"
    bl_label = "Pin Tile"
    __annotations__ = {
        "cell": CELL,
        "tile": _text("Tile", "The name of the tile's object. Empty removes the pin"),
        "turn": bpy.props.IntProperty(
            name="Turn",
            description="Sixths of a turn, counter-clockwise",
            soft_min=0,
            soft_max=5,
            options=FORGOTTEN,
        ),
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        def edit(hex_map: HexMap) -> None:
            if not hex_map.contains(cell := tuple(self.cell)):
                raise HexTerrainError(f"cell {cell} is not on the map")
            if self.tile:
                pin(hex_map, cell, self.tile, self.turn)
            else:
                unpin(hex_map, cell)

        return edit_active_map(context, edit)


class HEX_TERRAIN_OT_tag_click(MapOperator):
    """Tag the edge of a tile that is under the pointer, or take its tag away"""

    bl_idname = "hex_terrain.tag_click"
    bl_label = "Tag Tile Edge"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {
        "action": action_property(("TAG", "Tag", ""), ("SELECT", "Select", "Only select the tile"))
    }

    @reports_errors
    def invoke(self: Any, context: Any, event: Any) -> set:
        live = required_map(context)
        hex_map = live.read()
        place = context.region, context.region_data, (event.mouse_region_x, event.mouse_region_y)
        found = edge_at(hex_map.kit, region_2d_to_origin_3d(*place), region_2d_to_vector_3d(*place))
        if found is None:
            return {"CANCELLED"}
        (name, edge), tag = found, context.workspace.hex_terrain_kit.tag.lower()
        if self.action == "TAG":
            edges = {edge} ^ set(getattr(hex_map.kit.tile(name), tag))
            hex_map.kit = hex_map.kit.tagged(name, **{tag: edges})
            live.write(hex_map)
        select_only(context, tile_objects(hex_map.kit)[name])
        context.area.tag_redraw()
        return {"FINISHED"}


class HEX_TERRAIN_OT_pin_click(MapOperator):
    """Pin a tile to the cell under the pointer. Click again to turn it"""

    bl_idname = "hex_terrain.pin_click"
    bl_label = "Pin Tile"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {"action": action_property(("PIN", "Pin", ""), ("UNPIN", "Unpin", ""))}

    @reports_errors
    def invoke(self: Any, context: Any, event: Any) -> set:
        live = required_map(context)
        hex_map = live.read()
        hit = hit_at(context, live, picker_for(hex_map), (event.mouse_x, event.mouse_y))
        if hit is None or not hex_map.kit.enabled:
            return {"CANCELLED"}
        if self.action == "UNPIN":
            unpin(hex_map, hit.cell)
        else:
            tiling, layer = Tiling.of(hex_map, hit.cell), PIN_LAYER_NAMES[0]
            shown = hex_map.kit.tiles[tiling.tiles[0]].name
            tile = context.workspace.hex_terrain_kit.tile or shown
            again = tile == shown and layer in pin_layers(hex_map) and hex_map.get(hit.cell, layer)
            pin(hex_map, hit.cell, tile, (int(tiling.poses[0]) + bool(again)) % 6)
        live.write(hex_map)
        return {"FINISHED"}


classes = (
    HEX_TERRAIN_OT_tag_tile,
    HEX_TERRAIN_OT_pin_tile,
    HEX_TERRAIN_OT_tag_click,
    HEX_TERRAIN_OT_pin_click,
)
