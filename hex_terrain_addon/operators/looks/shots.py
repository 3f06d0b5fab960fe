"""The button that frames and lights the active map."""

from dataclasses import replace
from typing import Any

from ...export.options import BuildOptions
from ...properties.from_specs import from_blender, property_of
from ...scene.chunks.part_materials import show_shading
from ...scene.roots import leave_edit_mode
from ...viewport.selection import selected
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

_SPECS = {name: BuildOptions.specs()[name] for name in ("view", "time", "side", "turn", "focus")}
_SPECS["view"] = replace(
    _SPECS["view"],
    default="hero",
    description="A hero view with sea to the horizon, a close-up, or a tilt-shift diorama",
    choices=("hero", "close_up", "diorama"),
)


class HEX_TERRAIN_OT_set_up_shot(MapOperator):
    """Add a camera, a sun and a sky that show the map off. A close-up looks at the selection"""

    bl_idname = "hex_terrain.set_up_shot"
    bl_label = "Set Up Shot"
    __annotations__ = {name: property_of(name, spec) for name, spec in _SPECS.items()}

    @reports_errors
    def execute(self, context: Any) -> set:
        from ...export.pictures.shots import set_up_around

        live = required_map(context)
        chosen = {name: from_blender(spec, getattr(self, name)) for name, spec in _SPECS.items()}
        if not chosen["focus"] and len(cells := selected(live)):
            middle = cells[abs(cells - cells.mean(axis=0)).sum(axis=1).argmin()]
            chosen["focus"] = "{},{}".format(*middle)
        leave_edit_mode(context)
        width = context.scene.render.resolution_x
        set_up_around(context.scene, live, BuildOptions(**chosen, width=min(max(width, 16), 8192)))
        if (space := context.space_data) and space.type == "VIEW_3D":
            space.region_3d.view_perspective = "CAMERA"
            space.shading.use_scene_lights = space.shading.use_scene_world = True
            overlay = space.overlay  # the floor's lines would show through the water
            overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = False
            show_shading(context)
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_set_up_shot,)
