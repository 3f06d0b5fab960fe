"""The settings of the brush and of the region tool.

Like those of Blender's own tools they belong to the workspace: saved with the file, never undone.
"""

from collections.abc import Callable, Container
from typing import Any

import bpy

from ..editing.brush.modes import MODES
from ..editing.brush.settings import Brush, Footprint, Symmetry, density_layers
from ..editing.regions import Placement
from ..model.fields import Checked
from ..model.hexmap import HexMap
from ..properties.from_specs import from_blender, properties_of, property_of
from ..scene.live import LiveMap, active_map
from .toolbox import jobs
from .toolbox.choices import PICTURED_CHOICES, kept_alive

REGION_TOOL = "hex_terrain.region_tool"
PATH_TOOL = "hex_terrain.path_tool"
ENTITY_TOOL = "hex_terrain.entity_tool"
ANY_TERRAIN = "Any Terrain"

# For the choices of these settings: an icon and a tooltip each.
_CHOICES = {
    "shape": {
        "free": ("GREASEPENCIL", "Follow the pointer"),
        "line": ("IPO_LINEAR", "Drag a straight line"),
        "rectangle": ("MESH_PLANE", "Drag from one corner to the other"),
        "fill": ("SNAP_FACE", "Click to cover all the connected cells that are alike"),
    },
    "falloff": {
        "constant": ("NOCURVE", "The same right to the rim"),
        "smooth": ("SMOOTHCURVE", "A rolling hill"),
        "sphere": ("SPHERECURVE", "A dome"),
        "linear": ("LINCURVE", "A cone"),
        "sharp": ("SHARPCURVE", "A peak"),
    },
}


def editable_map(context: Any) -> LiveMap | None:
    """The active map, if the tools can work on it."""
    live = active_map(context)
    return live if live and live.is_editable and live.is_readable else None


def active_tool(context: Any) -> str:
    return jobs.tool_of(context.workspace, context.mode)


def mode_property(default: str = "RAISE", among: Container[str] = MODES, **extra: Any) -> Any:
    """The brush's modes, or those ``among`` them, in a column for each group."""
    items: list[tuple] = []
    for group in dict.fromkeys(mode.group for mode in MODES.values()):
        items.append(("", group, ""))
        items += [
            (name.upper(), mode.label, mode.description, mode.icon, jobs.saved_number(name))
            for name, mode in MODES.items()
            if mode.group == group and name in among
        ]
    return bpy.props.EnumProperty(
        name="Mode", description="What the brush does", items=items, default=default, **extra
    )


def redraw_viewports(_owner: Any, context: Any) -> None:
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()


def current_brush(context: Any, live: LiveMap) -> Brush:
    """The brush as the tool's settings describe it for this map."""
    settings, hex_map = context.workspace.hex_terrain_brush, live.read_terrain()
    values = _values(Brush, settings)
    values["terrain"] = live.active_terrain.name
    # The settings outlive the map that they were chosen for.
    if values["mask_terrain"] not in hex_map.palette:
        values["mask_terrain"] = ""
    if values["layer"] not in density_layers(hex_map):
        values["layer"] = density_layers(hex_map)[0]
    return Brush(**values)


def current_placement(context: Any) -> Placement:
    workspace = context.workspace
    symmetry = _values(Symmetry, workspace.hex_terrain_brush)
    return Placement(**_values(Placement, workspace.hex_terrain_region) | symmetry)


def current_footprint(context: Any) -> Footprint:
    return Footprint(**_values(Footprint, context.workspace.hex_terrain_region))


def _values(checked: type[Checked], owner: Any) -> dict[str, Any]:
    specs = checked.specs().items()
    return {n: from_blender(spec, getattr(owner, n)) for n, spec in specs if hasattr(owner, n)}


def _tool_properties(checked: type[Checked], **extras: dict[str, Any]) -> dict[str, Any]:
    properties = properties_of(checked)
    for name, spec in checked.specs().items():
        extra = extras.get(name, {})
        if name in _CHOICES:
            items = [
                (choice.upper(), choice.title(), *_CHOICES[name][choice][::-1], number)
                for number, choice in enumerate(spec.choices)
            ]
            properties[name] = bpy.props.EnumProperty(
                name=name.title(), description=spec.description, items=items, **extra
            )
        elif extra:
            properties[name] = property_of(name, spec, **extra)
    return properties


def _choice_of_names(
    label: str,
    description: str,
    names_in: Callable[[HexMap], list[str]],
    get: Callable[[Any, LiveMap], str],
    put: Callable[[Any, LiveMap, str], None],
) -> Any:
    """A menu of names that the active map has. The choice is kept by name, not by position."""

    def found() -> tuple[Any, list[str]]:
        live = editable_map(bpy.context)
        return live, names_in(live.read_terrain()) if live else []

    def items(_self: Any, _context: Any) -> list:
        return kept_alive(label, ((name, name[0].upper() + name[1:], "") for name in found()[1]))

    def position(self: Any) -> int:
        live, names = found()
        return names.index(name) if live and (name := get(self, live)) in names else 0

    def choose(self: Any, index: int) -> None:
        live, names = found()
        put(self, live, names[index])

    return bpy.props.EnumProperty(
        name=label,
        description=description,
        items=items,
        get=position,
        set=choose,
        update=redraw_viewports,
    )


def _terrain_names(hex_map: HexMap) -> list[str]:
    return [terrain.name for terrain in hex_map.palette]


class BrushSettings(bpy.types.PropertyGroup):
    __annotations__ = {
        **_tool_properties(
            Brush,
            radius=jobs.for_each_job("radius", lambda job: job.radius),
            shape=jobs.for_each_job("shape", lambda _job: 0),
        ),
        **PICTURED_CHOICES,
        "mode": mode_property(get=jobs.get_mode, set=jobs.set_mode),
        "use_pressure": bpy.props.BoolProperty(
            name="Pen Pressure", description="Press harder for a wider brush, up to the radius"
        ),
        "terrain_choice": _choice_of_names(
            "Terrain",
            "The terrain to paint: the one selected in the palette",
            _terrain_names,
            lambda _, live: live.active_terrain.name,
            lambda _, live, name: setattr(live, "active_terrain", name),
        ),
        "mask_choice": _choice_of_names(
            "Only On",
            "Change only the cells of this terrain",
            lambda hex_map: [ANY_TERRAIN, *_terrain_names(hex_map)],
            lambda self, _: self.mask_terrain,
            lambda self, _, name: setattr(self, "mask_terrain", name),
        ),
        "layer_choice": _choice_of_names(
            "Layer",
            "The layer of props to paint",
            density_layers,
            lambda self, _: self.layer,
            lambda self, _, name: setattr(self, "layer", name),
        ),
    }


class RegionSettings(bpy.types.PropertyGroup):
    __annotations__ = {
        **_tool_properties(Footprint, shape={"default": "RECTANGLE"}, radius={"default": 1}),
        **{n: p for n, p in properties_of(Placement).items() if n not in Symmetry.specs()},
        "action": bpy.props.EnumProperty(
            name="Action",
            description="What a click or a drag does",
            items=[
                ("SELECT", "Select", "Drag to select cells. Shift adds and Ctrl subtracts"),
                ("STAMP", "Stamp", "Click to put the copied region down"),
            ],
        ),
    }


classes = (BrushSettings, RegionSettings)
_WORKSPACE: Any = bpy.types.WorkSpace


def register() -> None:
    _WORKSPACE.hex_terrain_brush = bpy.props.PointerProperty(type=BrushSettings)
    _WORKSPACE.hex_terrain_region = bpy.props.PointerProperty(type=RegionSettings)


def unregister() -> None:
    del _WORKSPACE.hex_terrain_brush, _WORKSPACE.hex_terrain_region
