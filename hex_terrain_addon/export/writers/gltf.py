"""glTF, as one .glb or as a .gltf with a .bin and its images."""

from pathlib import Path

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
    )
    if options.lean or placeholders.nodes or placeholders.instances:
        document = GltfDocument(path)
        if options.lean:
            put_geometry(document, placeholders.meshes, options, step)
        replace_placeholders(document, placeholders)
        document.save()
