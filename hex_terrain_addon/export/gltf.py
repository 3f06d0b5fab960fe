"""glTF, as one .glb or as a .gltf with a .bin."""

from pathlib import Path

import bpy

from ..model.hexmap import HexMap
from .navmesh import export_with_navmesh
from .options import BuildOptions
from .stage import require_addon


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    require_addon("io_scene_gltf2", "glTF 2.0")
    export_with_navmesh(
        hex_map,
        options,
        bpy.ops.export_scene.gltf,
        filepath=str(path),
        export_format="GLB" if path.suffix == ".glb" else "GLTF_SEPARATE",
        use_active_scene=True,
        export_vertex_color="ACTIVE",
        export_all_vertex_colors=False,
        export_animations=False,
        export_current_frame=True,
    )
