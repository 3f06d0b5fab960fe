"""glTF, as one .glb or as a .gltf with a .bin and its images."""

from pathlib import Path
from typing import Any

import bpy

from ..options import BuildOptions
from ..temporary_scene import require_addon, run_operator, without_addon_properties
from .gltf_document import GltfDocument
from .gltf_lean import put_geometry
from .gltf_repeated_nodes import replace_placeholders
from .repeated_nodes import Placeholders


@without_addon_properties()
def export(path: Path, options: BuildOptions, placeholders: Placeholders, step: float) -> None:
    """Compression rounds positions to multiples of ``step``."""
    require_addon("io_scene_gltf2", "glTF 2.0")
    run_operator(
        bpy.ops.export_scene.gltf,
        filepath=str(path),
        export_format="GLB" if path.suffix == ".glb" else "GLTF_SEPARATE",
        use_active_scene=True,
        export_yup=False,  # the stage has Y up already
        export_vertex_color="ACTIVE",
        export_all_vertex_colors=False,
        export_extras=True,
        export_animations=False,
        export_current_frame=True,
        # With nothing to share, the file is the same, and the exporter copies no mesh's corners.
        export_shared_accessors=_is_each_mesh_one_primitive(),
    )
    if options.lean or placeholders.nodes or placeholders.instances:
        document = GltfDocument(path)
        if options.lean:
            put_geometry(document, placeholders.meshes, options, step)
        replace_placeholders(document, placeholders)
        document.save()


def _is_each_mesh_one_primitive() -> bool:
    """The exporter makes one for each material, and for each tile of a UDIM image."""
    scene: Any = bpy.context.scene
    meshes = {item.data for item in scene.objects if item.type == "MESH"}
    has_tiles = any(image.source == "TILED" for image in bpy.data.images)
    return not has_tiles and all(len(mesh.materials) <= 1 for mesh in meshes)
