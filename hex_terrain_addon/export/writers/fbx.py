"""FBX: Y up, with no scale or rotation on any chunk."""

from pathlib import Path

import bpy

from ..options import BuildOptions
from ..presets import PRESETS
from ..temporary_scene import Stage, require_addon, run_operator, without_addon_properties


@without_addon_properties()
def export(stage: Stage, path: Path, options: BuildOptions) -> None:
    require_addon("io_scene_fbx", "FBX")
    preset = PRESETS[options.preset]
    stage.scene.unit_settings.scale_length = 1 / preset.fbx_scale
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
