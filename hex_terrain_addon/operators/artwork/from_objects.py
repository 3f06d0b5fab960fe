"""Rivers and roads from curves, heights from meshes, and an image to trace."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ...editing.brush.modes import MODES
from ...editing.brush.settings import Brush
from ...editing.tracing import PATH_MODES, trace_lines
from ...formats.messages import counted
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, warn
from ...properties.from_specs import from_blender
from ...scene.artwork.heights import take_heights
from ...scene.artwork.lines import lines_of
from ...scene.artwork.reference import lay_reference
from ...viewport.tool_settings import editable_map, mode_property
from ..brush.scripted import FORGOTTEN, call_property
from ..file_browser import IMAGE_FILE, OpensFileBrowser, open_image
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

# The curve is the stroke's shape, and no mode that follows one places landmarks.
_BRUSH_SPECS = {n: s for n, s in Brush.specs().items() if n not in ("shape", "match", "landmark")}
_OBJECT = StringProperty(
    name="Object", description="The object's name. Empty is the active one", options=FORGOTTEN
)


def _switch(name: str, description: str, default: bool = False) -> Any:
    return BoolProperty(name=name, description=description, default=default, options=FORGOTTEN)


def _terrain_names(_operator: Any, context: Any, _typed: str) -> list[str]:
    live = editable_map(context)
    return [terrain.name for terrain in live.read_terrain().palette] if live else []


def _take_from(context: Any, name: str, edit: Callable[[HexMap, Any, Any, Any], object]) -> Any:
    """Call ``edit`` with the active map, an object, the depsgraph and the matrix to map space."""
    item = bpy.data.objects.get(name) if name else context.view_layer.objects.active
    if item is None:
        raise HexTerrainError(f"there is no object {name!r}" if name else "select an object first")
    live, depsgraph = required_map(context), context.evaluated_depsgraph_get()
    if not item.evaluated_get(depsgraph).is_evaluated:
        warn(
            f"{item.name} is disabled in viewports or not in the view layer, so Blender "
            "applies neither its modifiers nor its latest move"
        )
    before, to_map = live.read(), live.root.matrix_world.inverted_safe()
    try:
        edit(hex_map := before.copy(), item, depsgraph, to_map)
    except HexTerrainError as error:
        raise HexTerrainError(f"{item.name}: {error}") from None
    if change := live.write(hex_map):
        inform(f"{item.name} changed {counted(len(change.cells), 'cell')}")
    else:
        warn(f"{item.name} changed nothing")
    return item


class HEX_TERRAIN_OT_from_curve(MapOperator):
    """Run the brush along a curve or along Grease Pencil strokes, as seen from above"""

    bl_idname = "hex_terrain.from_curve"
    bl_label = "Cells from Curve"
    __annotations__ = {
        "object": _OBJECT,
        **{name: call_property(name, spec) for name, spec in _BRUSH_SPECS.items()},
        "terrain": call_property("terrain", _BRUSH_SPECS["terrain"], search=_terrain_names),
        "mode": mode_property(default="ROAD", among=PATH_MODES, options=FORGOTTEN),
        "fill": _switch("Fill Loops", "Cover the inside of a closed line. A wall always does"),
    }

    def draw(self: Any, _context: Any) -> None:
        layout, mode = self.layout, MODES[self.mode.lower()]
        layout.use_property_split = True
        area = ("radius", "scatter", "fill") if mode.covers == "area" else ()
        own_layer = ("layer",) if "value" in mode.options else ()
        for name in ("mode", *own_layer, *mode.options, *area, "invert"):
            layout.prop(self, name)

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        specs = _BRUSH_SPECS.items()
        brush = Brush(**{name: from_blender(spec, getattr(self, name)) for name, spec in specs})

        def trace(hex_map: HexMap, *source: Any) -> None:
            trace_lines(hex_map, lines_of(*source), brush, self.fill)

        _take_from(context, self.object, trace)
        return {"FINISHED"}


class HEX_TERRAIN_OT_from_mesh(MapOperator):
    """Give the cells under a mesh its heights, and its colours if it has any"""

    bl_idname = "hex_terrain.from_mesh"
    bl_label = "Heights from Mesh"
    __annotations__ = {
        "object": _OBJECT,
        "colors": _switch("Colors", "Paint the cells in the mesh's colours", default=True),
        "hide": _switch("Hide Mesh", "Hide the mesh afterwards, as it would cover the map"),
    }

    def draw(self: Any, _context: Any) -> None:
        self.layout.prop(self, "colors")
        self.layout.prop(self, "hide")

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        def drape(hex_map: HexMap, item: Any, depsgraph: Any, to_map: Any) -> None:
            take_heights(hex_map, item, depsgraph, to_map, self.colors)

        item = _take_from(context, self.object, drape)
        if self.hide and item.name in context.view_layer.objects:
            item.hide_set(True)
        return {"FINISHED"}


class HEX_TERRAIN_OT_add_reference(OpensFileBrowser, MapOperator):
    """Lay a see-through image over the map, to trace it with the brush"""

    bl_idname = "hex_terrain.add_reference"
    bl_label = "Add Reference Image"
    bl_options = {"UNDO"}
    __annotations__ = dict(IMAGE_FILE)

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        live.check_editable()
        cursor = live.root.matrix_world.inverted_safe() @ context.scene.cursor.location
        item = lay_reference(live.root, live.read_terrain(), open_image(self.filepath), cursor)
        inform(f"Added {item.name}. Move, scale, hide or delete it like any object")
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_from_curve, HEX_TERRAIN_OT_from_mesh, HEX_TERRAIN_OT_add_reference)
