"""The ``Mesher`` of the Landscape: which module makes each part."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from .core.attribute_names import without_unused_weights
from .core.batch import Batch
from .core.parts import ChunkMesh, Paint
from .core.splitting import split_part
from .core.vertex_grid import origins_of
from .gameplay.navmesh import NAVMESH
from .landscape.ground import mesh_ground
from .landscape.navmesh import mesh_navmesh
from .landscape.pieces import Piece
from .landscape.props import mesh_props
from .landscape.roads import decks, mesh_roads
from .landscape.sheet import Sheet
from .landscape.walls import mesh_barriers, mesh_walls, stretches_of
from .landscape.water import mesh_water


def mesh(batch: Batch) -> list[ChunkMesh]:
    meshes = _empty(batch)
    if not batch.own.any():
        return meshes
    sheet = Sheet(batch)
    walls = stretches_of(sheet)
    pieces = dict(zip(("ground", "skirt"), mesh_ground(sheet), strict=True))
    pieces |= zip(("water", "river"), mesh_water(sheet), strict=True)
    _add(
        meshes,
        sheet,
        pieces | {"road": mesh_roads(sheet), "wall": mesh_walls(walls) if walls else None},
    )
    if props := mesh_props(sheet):
        for chunk, part in split_part(*props):
            meshes[chunk].parts["props"] = part
    return meshes


def paint(batch: Batch, shapes: tuple[str, ...]) -> list[dict[str, Paint]]:
    """Nothing: borders between colours are cut into the mesh, so colours count as shape."""
    return [{} for _ in shapes]


def mesh_gameplay(batch: Batch, collider: bool, navmesh: bool, gap: float) -> list[ChunkMesh]:
    meshes = _empty(batch)
    if collider and batch.own.any():
        sheet = Sheet(batch)
        walls, white = stretches_of(sheet), np.ones(4, np.float32)
        chunks = sheet.chunk_of(sheet.cells)
        bare, kept = sheet.cloth(sheet.positions).compacted(chunks)
        ground = Piece(bare.values, bare.triangles, np.ones((4, len(kept)), "f4"), chunks[kept])
        barriers = mesh_barriers(walls) if walls else None
        _add(meshes, sheet, {"collider": ground, "deck": decks(sheet, white), "barrier": barriers})
    if navmesh and (walkable := mesh_navmesh(batch, gap)):
        for chunk, part in split_part(*walkable):
            meshes[chunk].parts[NAVMESH] = part
    return meshes


def _empty(batch: Batch) -> list[ChunkMesh]:
    origins = origins_of(batch.settings, batch.first_cells)
    return [ChunkMesh((x, y, 0.0), {}) for x, y in origins.tolist()]


def _add(meshes: list[ChunkMesh], sheet: Sheet, pieces: Mapping[str, Piece | None]) -> None:
    for name, piece in pieces.items():
        if piece:
            for chunk, part in split_part(piece.as_part(sheet), piece.chunks):
                attributes = without_unused_weights(part.attributes)
                meshes[chunk].parts[name] = replace(part, attributes=attributes)
