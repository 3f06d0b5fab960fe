"""The second UV set that ``--lightmap-uvs`` adds."""

from dataclasses import replace

from ...scene.chunks.meshes import UV_MAP
from ..meshes.export_mesh import ExportMesh
from ..meshes.submeshes import Submesh
from ..temporary_scene import Stage
from .uv_unwrapping import unwrapped

_LIGHTMAP = "Lightmap"
_LIGHTMAP_GAP = 2 / 256  # two texels of a small lightmap


def with_lightmap(stage: Stage, mesh: ExportMesh) -> list[Submesh]:
    """The submeshes of one mesh, with islands that do not overlap as their second UV set."""
    mapped, sets = [], unwrapped(stage, mesh.submeshes, _LIGHTMAP_GAP)
    for submesh, islands in zip(mesh.submeshes, sets, strict=True):
        first, *others = submesh.uvs.items() or [(UV_MAP, islands)]
        others = [(name, uvs) for name, uvs in others if name != _LIGHTMAP]
        mapped.append(replace(submesh, uvs=dict([first, (_LIGHTMAP, islands), *others])))
    return mapped
