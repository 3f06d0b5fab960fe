"""A hash of what a file is about to hold. It is known before the file is written."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import bpy

from ...package import addon_version
from ..contents.data_file import entity_in
from ..writers.mesh_file import MeshFile
from .asset_hash import asset_hash
from .input_hashes import hash_of

# The other options are in the meshes already.
_WRITERS_OPTIONS = (
    "preset",
    "unit_scale",
    "colors",
    "bake_detail",
    "lightmap_uvs",
    "max_vertices",
    "lean",
    "compress",
    "budget",
    "prop_distance",
)


def mesh_hash(file: MeshFile, suffix: str) -> str:
    hex_map, options = file.hex_map, file.options
    material_hash = cache(lambda material: material and asset_hash([material]))
    placements = [placed for placed in file.placements if placed.model in file.models]
    plain = [
        [addon_version(), bpy.app.version_string, suffix],
        [hex_map.settings.cell_size, hex_map.settings.surface],
        [getattr(options, name) for name in _WRITERS_OPTIONS],
        [entity_in(options.engine_space, hex_map, entity) for entity in file.entities],
        [(placed.model, len(placed.cells)) for placed in placements],
        [(mesh.name, [*map(float, mesh.origin)], len(mesh.submeshes)) for mesh in file.meshes],
        [
            (material_hash(s.material), s.has_colors, len(s), [*s.uvs], [*s.part.attributes])
            for mesh in file.meshes
            for s in mesh.submeshes
        ],
    ]
    poses = [array for p in placements for array in (p.positions, p.turns, p.scales)]
    return hash_of(plain, *_arrays(file), *poses)


def _arrays(file: MeshFile) -> Iterator[Any]:
    # Pictures are drawn from the full mesh, which the file need not have.
    for submesh in (s for mesh in file.meshes for s in (*mesh.submeshes, *mesh.full)):
        part = submesh.part
        yield from (part.positions, part.triangles, part.colors, *submesh.uvs.values())
        yield from part.attributes.values()  # a baked material may read them
        if part.normals is not None:
            yield part.normals
