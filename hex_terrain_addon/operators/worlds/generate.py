"""Making a world from a seed, and making parts of a map anew."""

from itertools import groupby
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ...generate.settings import STAGES, WorldSettings
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...properties.from_specs import properties_of, read_properties, to_blender
from ...scene.live import create_map
from ...viewport import selection
from ...viewport.first_view import present
from ..maps import HEX_TERRAIN_OT_new_map, MapOperator, outline_of, required_map, settings_of
from ..reporting import reports_errors

_WORLD_PROPERTIES = {
    **properties_of(WorldSettings),
    "last_preset": StringProperty(
        description="The preset that the other settings last took their values from",
        options={"HIDDEN"},
    ),
}
_SHAPES = [
    *HEX_TERRAIN_OT_new_map.__annotations__["shape"].keywords["items"],
    ("ENDLESS", "Endless", "A world with no rim, of which only your edits are stored"),
]
_SIZES = {"HEXAGON": ("radius",), "RECTANGLE": ("width", "height", "wrap"), "ENDLESS": ()}


def _outline_property(name: str, **changes: Any) -> Any:
    """A property of Add Hex Map, with a default that suits a world."""
    declared = HEX_TERRAIN_OT_new_map.__annotations__[name]
    return declared.function(**{**declared.keywords, **changes})


def _world_of(operator: Any) -> WorldSettings:
    """The operator's settings, once those that the user left alone have followed the preset."""
    preset = WorldSettings(preset=operator.preset.lower())
    last = operator.last_preset and WorldSettings(preset=operator.last_preset)
    current = read_properties(WorldSettings, operator)
    for name, spec in WorldSettings.specs().items():
        if last:
            is_left_alone = getattr(current, name) == getattr(last, name) and name != "preset"
        else:
            is_left_alone = not operator.properties.is_property_set(name)
        if is_left_alone and getattr(current, name) != getattr(preset, name):
            setattr(operator, name, to_blender(spec, getattr(preset, name)))
    operator.last_preset = preset.preset
    return read_properties(WorldSettings, operator)


def _showing_realms(hex_map: HexMap, world: WorldSettings) -> HexMap:
    if world.realms and "realm" in hex_map.layers and not hex_map.borders.layer:
        hex_map.borders = hex_map.borders.replace(layer="realm")
    return hex_map


def _draw_world(operator: Any) -> None:
    for group, specs in groupby(WorldSettings.specs().items(), lambda item: item[1].group):
        operator.layout.separator(factor=0.5)
        column = operator.layout.column(align=bool(group))
        for name, _ in specs:
            column.prop(operator, name)


class HEX_TERRAIN_OT_generate(bpy.types.Operator):
    """Add a hex map with a whole world on it: coasts, mountains, rivers, forests and towns"""

    bl_idname = "hex_terrain.generate"
    bl_label = "Generate Hex World"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {
        "shape": _outline_property("shape", items=_SHAPES),
        "radius": _outline_property("radius", default=18),
        "width": _outline_property("width", default=48),
        "height": _outline_property("height", default=36),
        "wrap": _outline_property("wrap"),
        "orientation": _outline_property("orientation"),
        "style": _outline_property(
            "style",
            description="The look of the ground. Landscape also makes its own kind of world",
        ),
        **_WORLD_PROPERTIES,
    }

    def draw(self: Any, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.row().prop(self, "shape", expand=True)
        column = self.layout.column(align=True)
        for name in _SIZES[self.shape]:
            column.prop(self, name)
        self.layout.row().prop(self, "orientation", expand=True)
        self.layout.prop(self, "style")
        _draw_world(self)

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        from ...generate.endless import endless_map
        from ...generate.world import generate

        world = _world_of(self)
        if self.shape == "ENDLESS":
            hex_map = endless_map(world, settings_of(self))
        else:
            cells, settings = outline_of(self)
            hex_map = _showing_realms(generate(cells, world, settings), world)
        present(self, context, create_map(context, hex_map, world.preset.title()))
        return {"FINISHED"}


class HEX_TERRAIN_OT_regenerate(MapOperator):
    """Make some parts of the map anew from a seed, such as rivers and biomes over its relief"""

    bl_idname = "hex_terrain.regenerate"
    bl_label = "Regenerate Map"
    __annotations__ = {
        "stages": EnumProperty(
            name="Parts",
            description="What to make anew. The rest is kept",
            items=[(name.upper(), name.title(), text) for name, text in STAGES.items()],
            default={"WATER", "RIVERS", "BIOMES", "FORESTS"},
            options={"ENUM_FLAG"},
        ),
        "only_selected": BoolProperty(
            name="Only Selected",
            description="Leave other cells as they are. On by default if any cell is selected",
            options={"SKIP_SAVE"},
        ),
        **_WORLD_PROPERTIES,
    }

    def draw(self: Any, context: bpy.types.Context) -> None:
        self.layout.grid_flow(row_major=True, columns=3, align=True).prop(self, "stages")
        self.layout.use_property_split = True
        self.layout.prop(self, "only_selected")
        _draw_world(self)

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        from ...generate.world import regenerate, sea_level_of

        live = required_map(context)
        hex_map, cells = live.read(), selection.selected(live)
        if not self.properties.is_property_set("only_selected"):
            self.only_selected = len(cells) > 0
        if self.only_selected and not hex_map.contains(cells).any():
            raise HexTerrainError("no cells are selected")
        has_sea_level = self.properties.is_property_set("sea_level")
        world = _world_of(self)
        if not has_sea_level:
            self.sea_level = sea_level_of(hex_map)
            world = world.replace(sea_level=self.sea_level)
        stages = [name.lower() for name in self.stages]
        made = regenerate(hex_map, world, stages, cells if self.only_selected else None)
        live.write(_showing_realms(made, world))
        return {"FINISHED"}


def _draw_add_menu_entry(menu: Any, _context: bpy.types.Context) -> None:
    layout = menu.layout.column()
    layout.operator_context = "INVOKE_REGION_WIN"
    entry = layout.operator(HEX_TERRAIN_OT_generate.bl_idname, text="Hex World", icon="WORLD")
    entry.style = "LANDSCAPE"


classes = (HEX_TERRAIN_OT_generate, HEX_TERRAIN_OT_regenerate)


def register() -> None:
    bpy.types.VIEW3D_MT_add.append(_draw_add_menu_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_add.remove(_draw_add_menu_entry)
