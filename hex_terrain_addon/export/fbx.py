"""FBX: Y up, in metres, with no scale or rotation on any node."""

from pathlib import Path

import bpy

from ..model.hexmap import HexMap
from .navmesh import export_with_navmesh
from .options import BuildOptions
from .stage import require_addon


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    require_addon("io_scene_fbx", "FBX")
    export_with_navmesh(
        hex_map,
        options,
        bpy.ops.export_scene.fbx,
        filepath=str(path),
        apply_scale_options="FBX_SCALE_ALL",
        bake_space_transform=True,
        colors_type="SRGB",
        mesh_smooth_type="FACE",
        bake_anim=False,
        path_mode="STRIP",
    )
