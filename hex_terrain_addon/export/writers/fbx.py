"""FBX: Y up, with no scale or rotation on any chunk."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..materials.material_kinds import is_see_through, principled_of
from ..options import BuildOptions
from ..presets import PRESETS
from ..temporary_scene import Stage, require_addon, run_operator, without_addon_properties
from .fbx_repeatable import repeatable_bytes

# Unity and Unreal take a material as opaque unless its own opacity is below 1, whatever its alpha
# is read from. Water's is one that looks right even where that alpha is lost.
_WATER_OPACITY, _OTHER_OPACITY = 0.9, 0.99


@without_addon_properties()
def export(stage: Stage, path: Path, options: BuildOptions) -> None:
    require_addon("io_scene_fbx", "FBX")
    preset = PRESETS[options.preset]
    stage.scene.unit_settings.scale_length = 1 / preset.fbx_scale
    with _opacity_below_one(stage), repeatable_bytes():
        run_operator(
            bpy.ops.export_scene.fbx,
            filepath=str(path),
            apply_scale_options="FBX_SCALE_ALL",
            use_space_transform=False,  # the stage has Y up already
            use_mesh_modifiers=False,
            use_custom_props=True,
            colors_type=preset.fbx_colors,
            mesh_smooth_type="FACE",
            bake_anim=False,
            path_mode="STRIP",
        )


@contextmanager
def _opacity_below_one(stage: Stage) -> Iterator[None]:
    """The exporter writes the value of the Alpha input, which a link hides in Blender."""
    nodes: Any = stage.scene.objects
    parts = {node.data: node.get("part") for node in nodes if node.data}
    with ExitStack() as restore:
        for mesh, part in parts.items():
            for material in filter(is_see_through, mesh.materials):
                alpha = principled_of(material).inputs["Alpha"]
                if alpha.default_value >= 1:
                    restore.callback(setattr, alpha, "default_value", alpha.default_value)
                    is_water = part in ("water", "river")
                    alpha.default_value = _WATER_OPACITY if is_water else _OTHER_OPACITY
        yield
