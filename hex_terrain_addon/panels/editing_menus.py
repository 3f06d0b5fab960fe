"""The menus of the commands on selected cells and on the artist's own objects."""

from typing import Any

import bpy

from ..scene.live import active_map

# Label, operator and its properties. None is a separator.
_CELL_COMMANDS: tuple[tuple[str, str, dict] | None, ...] = (
    ("Select All Cells", "select_cells", {"action": "ALL"}),
    ("Select No Cells", "select_cells", {"action": "NONE"}),
    None,
    ("Move Cells", "move_cells", {}),
    ("Turn Cells Counter-Clockwise", "move_cells", {"turns": 1}),
    ("Turn Cells Clockwise", "move_cells", {"turns": -1}),
    ("Mirror Cells", "move_cells", {"flip": True}),
    None,
    ("Copy Cells", "copy_cells", {}),
    ("Cut Cells", "cut_cells", {}),
    None,
    ("Dissolve Cells", "delete_cells", {"leave": "GROUND"}),
    ("Delete Cells", "delete_cells", {}),
)
_ARTWORK_COMMANDS: tuple[tuple[str, str, dict] | None, ...] = (
    ("River from Curve", "from_curve", {"mode": "RIVER", "carve": True}),
    ("Edge River from Curve", "from_curve", {"mode": "EDGE_RIVER"}),
    ("Road from Curve", "from_curve", {"mode": "ROAD"}),
    ("Wall from Curve", "from_curve", {"mode": "WALL"}),
    ("Mountain Range from Curve", "from_curve", {"mode": "LANDFORM", "landform": "MOUNTAIN"}),
    None,
    ("Heights from Mesh", "from_mesh", {"hide": True}),
    None,
    ("Reference Image...", "add_reference", {}),
)


def _draw_commands(layout: Any, commands: tuple) -> None:
    layout.operator_context = "INVOKE_REGION_WIN"
    for command in commands:
        if command is None:
            layout.separator()
            continue
        label, operator, properties = command
        button = layout.operator(f"hex_terrain.{operator}", text=label)
        for name, value in properties.items():
            setattr(button, name, value)


class HEX_TERRAIN_MT_cells(bpy.types.Menu):
    """Move, turn, mirror, cut or delete the selected cells"""

    bl_label = "Hex Cells"

    def draw(self, _context: Any) -> None:
        _draw_commands(self.layout, _CELL_COMMANDS)


class HEX_TERRAIN_MT_artwork(bpy.types.Menu):
    """Shape the map by the active curve, Grease Pencil object or mesh, or trace an image"""

    bl_label = "Bring into Hex Map"

    def draw(self, _context: Any) -> None:
        _draw_commands(self.layout, _ARTWORK_COMMANDS)


class HEX_TERRAIN_MT_looks(bpy.types.Menu):
    """Save the map's look, or give it a saved one"""

    bl_label = "Hex Map Look"

    def draw(self: Any, _context: Any) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.menu("HEX_TERRAIN_MT_styles")
        self.layout.operator("hex_terrain.save_style", text="Save Look...")
        self.layout.operator("hex_terrain.open_look", text="Open Look...")
        self.layout.separator()
        self.layout.operator("hex_terrain.make_editable")


classes = (HEX_TERRAIN_MT_cells, HEX_TERRAIN_MT_artwork, HEX_TERRAIN_MT_looks)


def _draw_in_object_menu(menu: Any, context: Any) -> None:
    if active_map(context):
        menu.layout.separator()
        for each in classes:
            menu.layout.menu(each.__name__)


def register() -> None:
    bpy.types.VIEW3D_MT_object.append(_draw_in_object_menu)


def unregister() -> None:
    bpy.types.VIEW3D_MT_object.remove(_draw_in_object_menu)
