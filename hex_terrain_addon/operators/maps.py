"""Making, rebuilding, recovering and purging maps."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..editing.orientation import reorient
from ..model.errors import HexTerrainError
from ..model.fields import Spec
from ..model.grid import shapes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.notices import inform
from ..model.settings import Settings
from ..model.styles import STYLES, styled
from ..properties.from_specs import properties_of, property_of
from ..scene.chunks.part_materials import light_solid_view
from ..scene.files import recovery
from ..scene.live import LiveMap, active_map, create_map
from ..scene.roots import leave_edit_mode
from ..translation.messages import dialog_texts
from ..viewport.first_view import present
from .reporting import reports_errors

_SETTINGS = properties_of(Settings)


def required_map(context: bpy.types.Context) -> LiveMap:
    if (live := active_map(context)) is None:
        raise HexTerrainError("there is no hex map in the scene")
    return live


def edit_active_map(context: bpy.types.Context, edit: Callable[[HexMap], object]) -> set:
    required_map(context).edit(edit)
    return {"FINISHED"}


class MapOperator(bpy.types.Operator):
    """Base of the operators that work on the active map."""

    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if active_map(context) is None:
            cls.poll_message_set("There is no hex map in the scene")
            return False
        return True


def _count(name: str, description: str, default: int, soft_min: int, soft_max: int) -> Any:
    # No hard limits: Blender would silently clamp a script's bad size, where we refuse it.
    return IntProperty(
        name=name, description=description, default=default, soft_min=soft_min, soft_max=soft_max
    )


def settings_of(operator: Any) -> Settings:
    """The orientation and the style that an operator that adds a map asks for."""
    return styled(Settings(orientation=operator.orientation.lower()), operator.style.lower())


def outline_of(operator: Any) -> tuple[Cells, Settings]:
    """What the shape, size and orientation of an operator that adds a map ask for."""
    given, settings = operator.properties.is_property_set, settings_of(operator)
    if not given("shape") and (given("width") or given("height") or operator.wrap):
        if given("radius"):
            raise HexTerrainError("give a radius, or a width and a height, or name the shape")
        operator.shape = "RECTANGLE"
    if operator.shape == "HEXAGON":
        return shapes.hexagon(operator.radius), settings
    cells = shapes.rectangle(operator.width, operator.height, settings.orientation)
    return cells, settings.replace(wrap_columns=operator.width * operator.wrap)


class HEX_TERRAIN_OT_new_map(bpy.types.Operator):
    """Add a flat hex map at the 3D cursor"""

    bl_idname = "hex_terrain.new_map"
    bl_label = "Add Hex Map"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {
        "shape": EnumProperty(
            name="Shape",
            description="The map's outline",
            items=[
                ("HEXAGON", "Hexagon", "Rings of cells around one in the middle"),
                ("RECTANGLE", "Rectangle", "Columns and rows of cells"),
            ],
        ),
        "radius": _count("Radius", "Rings of cells around the middle one", 10, 0, 80),
        "width": _count("Width", "Columns of cells", 20, 1, 160),
        "height": _count("Height", "Rows of cells", 15, 1, 160),
        "wrap": BoolProperty(name="Wrap", description="Join a rectangle's east edge to its west"),
        "orientation": _SETTINGS["orientation"],
        "style": property_of(
            "style", Spec("terraced", "The look of the ground", choices=tuple(STYLES))
        ),
        "grow": _count(
            "Grow", "Grow a random patch of this many cells in the shape. 0 fills it", 0, 0, 20_000
        ),
        "seed": property_of(
            "seed", Settings.specs()["seed"], description="Chooses the patch and the noise"
        ),
    }

    def draw(self: Any, context: bpy.types.Context) -> None:
        layout = self.layout
        layout.use_property_split = True
        layout.row().prop(self, "shape", expand=True)
        sizes = layout.column(align=True)
        for name in ("radius",) if self.shape == "HEXAGON" else ("width", "height", "wrap"):
            sizes.prop(self, name)
        layout.row().prop(self, "orientation", expand=True)
        layout.prop(self, "style")
        layout.prop(self, "grow")
        layout.prop(self, "seed")

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        cells, settings = outline_of(self)
        if self.grow:
            cells = shapes.grow(cells, self.grow, self.seed)
        present(self, context, create_map(context, HexMap(cells, settings.replace(seed=self.seed))))
        return {"FINISHED"}


class HEX_TERRAIN_OT_rebuild(MapOperator):
    """Make all of the map's chunks anew from its cells. Changes made to their meshes are lost"""

    bl_idname = "hex_terrain.rebuild"
    bl_label = "Rebuild Map"

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        leave_edit_mode(context)
        required_map(context).rebuild()
        return {"FINISHED"}


class HEX_TERRAIN_OT_set_chunk_size(MapOperator):
    """Choose how many cells lie along a side of each chunk object"""

    # Not a slider in the panel: dragging that through 1 would make an object for every cell.
    bl_idname = "hex_terrain.set_chunk_size"
    bl_label = "Set Chunk Size"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {"chunk_size": _SETTINGS["chunk_size"]}

    @reports_errors
    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        self.chunk_size = required_map(context).read().settings.chunk_size
        return context.window_manager.invoke_props_dialog(self)

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        def change(hex_map: HexMap) -> None:
            hex_map.settings = hex_map.settings.replace(chunk_size=self.chunk_size)

        return edit_active_map(context, change)


class HEX_TERRAIN_OT_set_orientation(MapOperator):
    """Choose whether a corner or an edge of each cell points north"""

    bl_idname = "hex_terrain.set_orientation"
    bl_label = "Set Orientation"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {"orientation": _SETTINGS["orientation"]}

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        return edit_active_map(context, lambda hex_map: reorient(hex_map, self.orientation))


class HEX_TERRAIN_OT_show_colors(bpy.types.Operator):
    """Have this Solid view show color attributes, which is where a map's colours are"""

    bl_idname = "hex_terrain.show_colors"
    bl_label = "Show Colors"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.space_data is not None and context.space_data.type == "VIEW_3D"

    def execute(self, context: Any) -> set[Any]:
        context.space_data.shading.color_type = "VERTEX"
        light_solid_view(context.space_data)
        return {"FINISHED"}


class _DeletedMapOperator(bpy.types.Operator):
    bl_options = {"UNDO"}
    __annotations__ = {
        "map": StringProperty(
            name="Map",
            description="The name that the deleted map had. Empty for every deleted map",
            options={"SKIP_SAVE"},
        )
    }

    def chosen(self: Any) -> list[Any]:
        if not (stores := recovery.deleted_maps(self.map)):
            raise HexTerrainError("there is no deleted map in the file")
        return stores


class HEX_TERRAIN_OT_recover_map(_DeletedMapOperator):
    """Bring back a map whose root object was deleted"""

    bl_idname = "hex_terrain.recover_map"
    bl_label = "Recover Deleted Map"

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        stores = self.chosen()
        for store in stores:
            store.read()  # refuse before anything is made: a cancelled operator has no undo step
        for store in stores:
            inform(f"Recovered {recovery.recover(context, store).root.name}")
        return {"FINISHED"}


class HEX_TERRAIN_OT_purge_map(_DeletedMapOperator):
    """Remove a deleted map's cells from the file, so that it can no longer be recovered"""

    bl_idname = "hex_terrain.purge_map"
    bl_label = "Purge Deleted Map"

    def invoke(self, context: Any, event: bpy.types.Event) -> set[Any]:
        return context.window_manager.invoke_confirm(
            self,
            event,
            **dialog_texts(message="Its cells will be gone for good.", confirm_text="Purge"),
        )

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        for store in self.chosen():
            inform(f"Purged {store.name}")
            store.remove()
        return {"FINISHED"}


classes = (
    HEX_TERRAIN_OT_new_map,
    HEX_TERRAIN_OT_rebuild,
    HEX_TERRAIN_OT_set_chunk_size,
    HEX_TERRAIN_OT_set_orientation,
    HEX_TERRAIN_OT_show_colors,
    HEX_TERRAIN_OT_recover_map,
    HEX_TERRAIN_OT_purge_map,
)
